"""Keeps the interpreter's own pauses short, since every server waits through them."""

import gc
import sys
import time
from typing import Any

# What survives a collection of this many seconds is frozen, so that the next one skips it.
_LONG_SECONDS = 0.010
# Frozen objects are still freed, unless they are in a cycle. To find those, everything is collected
# again if this many seconds have passed and the frozen objects have grown by this factor.
_THAW_SECONDS, _THAW_GROWTH = 600, 1.25


def tune_python() -> None:
    """Call this once start-up has loaded everything."""
    gc.collect()
    gc.freeze()
    # This tells the collector how little is left, or it would put off the next full collection.
    gc.collect()
    # Most of a command's objects are freed as it ends, so the default of 700 collects in vain. The
    # older generations are collected as soon as they can be, while they are still small.
    gc.set_threshold(7_000, 0, 0)
    gc.callbacks[:] = [*(f for f in gc.callbacks if not isinstance(f, Freezer)), Freezer()]
    # A command changes threads dozens of times, and waits this long at each behind a busy thread.
    sys.setswitchinterval(0.0002)


class Freezer:
    """A callback for `gc` that keeps full collections from growing with the caches."""

    def __init__(self) -> None:
        self._began = 0.0
        self._thawed_at = time.monotonic()
        self._frozen = gc.get_freeze_count()
        self._is_thawed = False

    def __call__(self, phase: str, info: dict[str, Any]) -> None:
        if info["generation"] < 2:
            return
        if phase == "start":
            self._began = time.thread_time()
            self._thaw_if_due()
        elif self._is_thawed:
            gc.freeze()
            self._frozen, self._is_thawed = gc.get_freeze_count(), False
        elif time.thread_time() - self._began > _LONG_SECONDS:
            gc.freeze()

    def _thaw_if_due(self) -> None:
        if time.monotonic() - self._thawed_at > _THAW_SECONDS:
            self._thawed_at = time.monotonic()
            self._is_thawed = gc.get_freeze_count() > self._frozen * _THAW_GROWTH
            if self._is_thawed:
                gc.unfreeze()
