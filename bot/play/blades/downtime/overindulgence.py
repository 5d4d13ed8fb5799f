"""The price of overindulging a vice."""

from bot.play.blades import entanglements
from bot.play.blades.away import send_away
from bot.play.blades.downtime.phase import PhaseCard
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.presses import Stale
from bot.play.core.report import Report, Tone
from bot.rules.blades.activities import Excess
from bot.rules.blades.harm import UNHARMED
from bot.store.blades.characters import BladesCharacter


class OverindulgenceCard(Card):
    kind = "overindulgence"
    family = "Blades"

    character_id: int
    picked: str = ""

    def view(self, table: BladesTable) -> Report:
        who = table.get(BladesCharacter, self.character_id)
        if self.picked:
            return Report(self.picked, self.log, f"{who.name} overindulged", Tone.BAD)
        prices = table.edition.overindulgences
        buttons = [self.button(price.described, self.pick, price.kind) for price in prices]
        title = "Pick the price of overindulging"
        return Report(title, byline=who.name, tone=Tone.WAITING, controls=buttons)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [table.get(BladesCharacter, self.character_id)]

    @verb()
    def pick(self, table: BladesTable, kind: Excess) -> None:
        who = table.pressed_for(self.character_id)
        price = next((each for each in table.edition.overindulgences if each.kind == kind), None)
        if price is None:
            raise Stale
        if price.heat:
            add_heat(table, price.heat)
        if price.empties_purse:
            mark(table, table.rely_on(who, "coin"), "coin", -who.coin)
        if price.heals_all_harm:
            who.harm_slots, who.healing = UNHARMED, 0
            table.tell(Line(f"{who.name} comes back with no harm."))
        if price.kind is Excess.LOST:
            send_away(table, who, price.label)
            for card in PhaseCard.open_ones(table):
                card.went_away(table, who)
        if price.entangles:
            self.keep_facts(table)
            entanglements.roll(table)
        self.picked = price.label
        self.close()
