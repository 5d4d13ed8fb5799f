"""A result that is not already a report has a presenter, which lays it out as one."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, replace
from functools import partial, singledispatch

from bot.play.core.facts import Fact
from bot.play.core.follow import Whole
from bot.play.core.handlers import Stale
from bot.play.core.report import Report, Result, Section, Tone
from bot.play.core.rewording import Reworded
from bot.play.core.texts import reworded


@dataclass(frozen=True)
class Picture:
    # This returns a PNG, in a thread. Its arguments are positional and hashable, and their
    # `repr` identifies the picture.
    draw: partial[bytes]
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

    @property
    def is_private(self) -> bool:
        return self.report.private or self.report.secret

    def public(self) -> "Shown":
        """Return it without its secret facts."""
        if not self._secret_facts():
            return self
        report = self.report
        facts = [fact for fact in report.facts if not fact.secret]
        sections = [replace(s, facts=[f for f in s.facts if not f.secret]) for s in report.sections]
        return replace(self, report=replace(report, facts=facts, sections=sections))

    def secrets(self) -> "Shown | None":
        """Return the secret facts as a report for the GM."""
        secret = self._secret_facts()
        if not secret:
            return None
        return Shown(Report("For the GM only", secret, tone=Tone.SPENT, private=True))

    def _secret_facts(self) -> list[Fact]:
        parts: tuple[Report | Section, ...] = (self.report, *self.report.sections)
        return [fact for part in parts for fact in part.facts if fact.secret]


@singledispatch
def present(result: object) -> Report | Shown | Awaitable[Report | Shown]:
    """Lay out a result. Each cog registers its presenters, and a slow one should be async."""
    raise TypeError(f"No presenter for {type(result).__name__}")


@present.register
async def _whole(result: Whole) -> Shown:
    laid_out = await shown(result.view)
    if laid_out.is_private:
        raise Stale
    report = laid_out.public().report
    return Shown(replace(report, controls=[], private=True, replaces=False))


@present.register
async def _reworded(result: Reworded) -> Shown:
    return reworded(await shown(result.view), result.wording)


async def shown(result: Result | None) -> Shown:
    if isinstance(result, Report):
        return Shown(result)
    laid_out = present(result)
    if not isinstance(laid_out, Report | Shown):
        laid_out = await laid_out
    return laid_out if isinstance(laid_out, Shown) else Shown(laid_out)
