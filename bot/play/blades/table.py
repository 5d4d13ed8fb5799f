"""The table of a Blades campaign."""

from bot.play.core import marks
from bot.play.core.seats import wrong_game
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules.blades.edition import EDITIONS, V03, Edition
from bot.rules.refusal import Refusal
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew


class BladesTable(Table[BladesCharacter]):
    sheet = BladesCharacter
    family = "Blades"

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.campaign.game]

    def crew(self) -> Crew:
        crew = self.first(Crew)
        if crew is None:
            make = marks.code("/crew create name:The Lampwicks")
            raise Refusal(f"That needs a crew, and there is none yet. Make one with {make}.")
        return self.rely_on(crew)


def edition_at(visit: Visit) -> Edition:
    """Plain dice outside a Blades campaign follow the 0.3 notes."""
    return visit.edition if isinstance(visit, BladesTable) else V03


def sheet_at(visit: Visit, typed: str, *, needed: bool) -> BladesCharacter | None:
    """For a roll that works anywhere: the character meant, if this is a Blades campaign."""
    if not isinstance(visit, BladesTable):
        return None
    return visit.named_character(typed) if typed or needed else visit.active_character()


def without_sheet(visit: Visit, instead: str, example: str) -> Refusal:
    if isinstance(visit, Table):
        return wrong_game(visit, BladesTable.family, instead)
    return Refusal(
        f"There is no campaign here, so no sheet to read. Give the dice, as in "
        f"{marks.code(example)}, or start one in a server with {marks.code('/campaign create')}."
    )
