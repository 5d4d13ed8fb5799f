"""What survives a long collection is frozen, and its garbage is still found in the end."""

import subprocess
import sys
from pathlib import Path

# Freezing changes the whole process, so this runs in one of its own.
SCRIPT = """
import gc, weakref
from bot.hosting import interpreter

class Node:
    pass

interpreter.tune_python()
interpreter._LONG_SECONDS, interpreter._THAW_GROWTH = 60, 1.01
node = Node()
node.cycle, node.load, alive = node, [[] for _ in range(50_000)], weakref.ref(node)
gc.collect()
print(any(each is node for each in gc.get_objects()))
interpreter._LONG_SECONDS = -1
gc.collect()
print(any(each is node for each in gc.get_objects()))
del node
gc.collect()
print(alive() is not None)
interpreter._THAW_SECONDS = 0
gc.collect()
print(alive() is not None)
"""


def test_only_a_long_collection_freezes_and_a_thaw_frees_cycles():
    line, root = [sys.executable, "-c", SCRIPT], Path(__file__).parents[2]
    ran = subprocess.run(line, cwd=root, capture_output=True, text=True, check=True)
    scanned_after_short, scanned_after_long, kept_frozen, kept_thawed = ran.stdout.split()
    assert (scanned_after_short, scanned_after_long) == ("True", "False")
    assert (kept_frozen, kept_thawed) == ("True", "False")
