"""The table of a Blades campaign."""

from bot.play.core import marks
from bot.play.core.table import Table
from bot.rules.blades.edition import EDITIONS, Edition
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
