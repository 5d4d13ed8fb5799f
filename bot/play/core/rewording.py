"""Rewords what a command gives back, in a campaign whose game has its own words."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.report import Form, RefusalWithButtons, Report, Result
from bot.play.core.texts import reworded
from bot.rules.refusal import Refusal
from bot.rules.wording import ANY_WORD, WORDS, Wording, is_writing
from bot.store import user_text

T = TypeVar("T")


@dataclass(frozen=True)
class Reworded(Result):
    """A view that is reworded once the ui has laid it out and added words of its own."""

    view: Result
    wording: Wording


class Rewording:
    """Rewords one command's replies."""

    def __init__(self, ctx: CampaignContext) -> None:
        self._ctx = ctx

    @cached_property
    def wording(self) -> Wording | None:
        ctx = self._ctx
        # A refused command may have left changes that could not be written.
        with ctx.session.no_autoflush:
            wording = ctx.game.wording(ctx)
            return wording and wording.quoting(self._user_text)

    @cached_property
    def _user_text(self) -> list[str]:
        session = self._ctx.session
        names = user_text.names_with(session, self._ctx.campaign.id, WORDS)
        texts = (*self._ctx.caller.typed, *names, *user_text.read_so_far(session))
        return [text for text in dict.fromkeys(texts) if is_writing(text)]

    def remember(self, card: Card) -> None:
        """Keep people's text with the card that shows it, since its source may be deleted."""
        lines = "\n".join(str(fact) for fact in card.log if isinstance(fact, Line))
        if ANY_WORD.search(lines) and self.wording:
            shown = (text for text in self._user_text if text in lines)
            card.quoted = tuple(sorted({*card.quoted, *shown}))

    def text(self, text: str) -> str:
        return self.wording(text) if self.wording and ANY_WORD.search(text) else text

    def result(self, result: T) -> T | Reworded:
        if not (isinstance(result, Result) and self.wording):
            return result
        if isinstance(result, Report | Form):
            return reworded(result, self.text)
        return Reworded(result, self.wording)

    def refusal(self, refusal: Refusal) -> None:
        refusal.args = (self.text(str(refusal)),)
        if isinstance(refusal, RefusalWithButtons):
            refusal.controls = reworded(refusal.controls, self.text)
