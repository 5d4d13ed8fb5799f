"""A result that is not already a report has a presenter, which lays it out as one."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import singledispatch

from bot.play.core.report import Report, Result


@dataclass(frozen=True)
class Picture:
    # Gives PNG bytes. It runs in a thread, after the transaction.
    draw: Callable[[], bytes]
    alt: str


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


@dataclass(frozen=True)
class Shown:
    report: Report
    picture: Picture | None = None
    portrait: str = ""
    attachments: Sequence[Attachment] = ()


@singledispatch
def present(result: object) -> Report | Shown | Awaitable[Report | Shown]:
    """A cog's `setup` registers its feature's presenters. Slow work belongs in an async one."""
    raise TypeError(f"No presenter for {type(result).__name__}")


@present.register
def _report(result: Report) -> Report:
    return result


async def shown(result: Result | None) -> Shown:
    """Any result, laid out."""
    laid_out = present(result)
    if isinstance(laid_out, Awaitable):
        laid_out = await laid_out
    return laid_out if isinstance(laid_out, Shown) else Shown(laid_out)
