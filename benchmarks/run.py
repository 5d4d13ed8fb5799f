"""Measures speed and memory, each as a ratio from this one run. docs/figures.md has the method."""

import argparse
import asyncio
import json
import os
import platform
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[1])

from benchmarks import commands, memory, rules  # noqa: E402


async def measure(folder, shrink):
    rounds = 500 // shrink
    crowd = (10_000 // shrink, 100_000 // shrink)
    return [
        *await commands.against_a_bare_transaction(folder, rounds),
        *await commands.in_a_crowded_database(folder, rounds, *crowd),
        *await commands.all_at_once(folder),
        *rules.dice_notation(2_000 // shrink),
        *rules.attack_splits(max(20 // shrink, 1)),
        *(memory.measure(folder, 10_000 // shrink) if sys.platform == "linux" else ()),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the work, to try it")
    options = parser.parse_args()
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=".") as folder:
        found = asyncio.run(measure(Path(folder).resolve(), 50 if options.quick else 1))
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    if options.json:
        measures = [asdict(each) | {"holds": each.holds} for each in found]
        print(json.dumps({"machine": machine, "measures": measures}, indent=2))
    else:
        print(machine, *found, sep="\n")


if __name__ == "__main__":
    main()
