"""Long work, such as reading or writing an export, kept off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")

# One at a time: large files then neither add up in memory nor take the threads that draw.
_WORKER = ThreadPoolExecutor(1, "labour")


async def in_turn(work: Callable[[A], T], argument: A) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, work, argument)
