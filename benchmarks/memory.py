"""Resident memory, in a process of its own. Linux only.

Run as a module, it prints the kilobytes after the imports, halfway, and at the end.
"""

import asyncio
import gc
import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

from benchmarks.measure import Measure


def measure(folder, commands):
    here = Path(__file__).parents[1]
    line = [sys.executable, "-m", "benchmarks.memory", folder, str(commands)]
    imports, halfway, end = json.loads(subprocess.check_output(line, cwd=here))
    return [
        Measure(name, end / base, "×", at_most=most, detail=f"{end >> 10} MiB / {base >> 10} MiB")
        for name, base, most in (
            (f"Memory after {commands:,} commands / imports alone", imports, 1.5),
            ("Memory at the end / halfway", halfway, 1.02),
        )
    ]


def _resident():
    gc.collect()
    return int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1])


async def _play(folder, commands):
    from benchmarks.wire import Wire
    from bot.app import EXTENSIONS

    for extension in EXTENSIONS:
        importlib.import_module(extension)
    marks = [_resident()]
    round_of_play = [
        ("clock tick", {"name": "Alert", "ticks": 3}),
        ("roll action", {"action": "prowl", "push": "die"}),
        ("stress", {"amount": -2}),
        ("roll dice", {"expression": "4d6kh3+2"}),
        ("character show", {}),
        ("clock tick", {"name": "Alert", "ticks": -3}),
        ("consequence", {"character": "Vex", "kind": "harm", "level": 1}),
        ("undo", {}),
        ("odds action", {"action": "prowl"}),
        ("log", {}),
    ]
    async with Wire(f"sqlite+aiosqlite:///{folder}/memory.db") as wire:
        await wire.set_the_table()
        for _half in range(2):
            for command, options in round_of_play * (commands // len(round_of_play) // 2):
                await wire.slash(command, **options)
            marks.append(_resident())
    return marks


if __name__ == "__main__":
    print(json.dumps(asyncio.run(_play(sys.argv[1], int(sys.argv[2])))))
