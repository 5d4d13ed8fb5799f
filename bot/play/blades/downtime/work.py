"""The base class of the downtime activities, and the request that each one reads."""

from dataclasses import dataclass
from typing import ClassVar, TypeVar

from pydantic import BaseModel

from bot.play.blades.context import BladesContext
from bot.play.blades.sheet.effects import offer_choices
from bot.play.core.facts import Note
from bot.play.core.report import Choice, FormField, Report
from bot.rules.blades.activities import Activity
from bot.rules.blades.downtime import effects_on
from bot.rules.blades.effect import Push
from bot.rules.blades.sheet import Sheet
from bot.store.blades.characters import BladesCharacter

W = TypeVar("W", bound="Work")

ACTIVITIES: dict[Activity, type["Work"]] = {}


class Request(BaseModel):
    """An activity as it was asked for. Cards store this, so never rename a field."""

    activity: Activity
    action: str | None = None
    bonus: int = 0
    contact: bool = False
    ignore_harm: bool = False
    overindulge: bool = False
    pushes: list[Push] = []
    use: list[str] = []
    # These two describe the healer.
    dice: int | None = None
    healer: str = ""
    # This names an asset, a ritual, or a project that is not yet started.
    asset: str = ""
    # The id is set once the asset has been acquired.
    asset_id: int | None = None
    restricted: bool = False
    question: Note | None = None
    clock_id: int | None = None
    # A new project has this many segments.
    segments: int | None = None
    track: str | None = None
    # A ritual costs this much stress, in place of the price on the sheet.
    stress: int | None = None
    # This cohort is tended, or does the work.
    cohort_id: int | None = None
    flashback: bool = False


@dataclass
class Work:
    """A character at one activity."""

    activity: ClassVar[Activity]
    title: ClassVar[str]

    ctx: BladesContext
    who: BladesCharacter
    request: Request

    @staticmethod
    def register(work: type[W]) -> type[W]:
        ACTIVITIES[work.activity] = work
        return work

    @property
    def name(self) -> str:
        return self.title

    @property
    def sheet(self) -> Sheet:
        return self.ctx.sheet(self.who)

    def require_possible(self) -> None:
        """Refuse an activity that could do nothing now, before its form opens or it is taken."""

    def fields(self) -> list[FormField]:
        """Return the form's own fields. Refuse here if there is nothing to choose."""
        return []

    def extras(self) -> list[Choice]:
        """List the form's checkboxes, each for a request's flag, a push or an ability."""
        return []

    def warning(self) -> str:
        """Say above the checkboxes what the player should know before they submit the form."""
        return ""

    def takes_bonus(self) -> bool:
        return False

    def check(self) -> None:
        """Refuse before anything is paid or rolled, and work out what the later steps need."""

    def require_worth_paying(self) -> None:
        """Refuse an activity that is harmless when it is free, but not worth coin or rep."""

    def help_on_offer(self, *actions: str) -> list[Choice]:
        """Offer a contact, and the abilities that fit with any of these actions."""
        found = (effects_on(self.sheet, self.activity, action) for action in (None, *actions))
        offers = {each.label: each for one in found for each in offer_choices(one)}
        choices = [Choice(name, f"use {name}", each.description) for name, each in offers.items()]
        if self.activity in self.ctx.edition.contact_helps:
            choices.insert(0, Choice("A friend or contact helps", "contact", "+1d"))
        return choices


class Unrolled(Work):
    """An activity that has no result level for coin to raise."""

    def carry_out(self) -> Report:
        raise NotImplementedError
