"""Indulging a vice, and the price of overindulging."""

from bot.play.blades import entanglements, phrases
from bot.play.blades.away import send_away
from bot.play.blades.downtime.request import Ready, Request
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale
from bot.play.core.report import Report, Tone
from bot.rules.blades import vice as rules
from bot.rules.blades.activities import Excess, Overindulgence
from bot.rules.blades.harm import UNHARMED
from bot.rules.words import signed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.downtime import ActivityTaken


def check(table: BladesTable, who: BladesCharacter, request: Request) -> Ready:
    asked = (request.overindulge, request.contact, request.bonus)
    vice = rules.Vice(who.stress, who.dots, who.traumas, who.vice_level, *asked)
    rules.vice_pool(vice, table.edition)

    def indulge(_taken: ActivityTaken, cost: list[Fact]) -> Report:
        indulged = rules.indulge(table.rng, vice, table.edition)
        if indulged.roll and indulged.pool:
            table.tell(phrases.dice(indulged.roll, indulged.pool))
        clears = indulged.clears
        working = f" ({clears.working})" * (len(clears.parts) > 1)
        table.tell(Line(f"up to {clears.total} stress{working}", label="Clears"))
        if indulged.roll and indulged.overindulged:
            table.tell(Line(f"That is more than the {who.stress} marked."))
        elif not (who.stress or indulged.overindulged):
            table.tell(Line("There was no stress to clear. /undo takes this back.", "warning"))
        mark_stress(table, who, -clears.total)
        facts = [*table.take_facts(), *cost]
        if not indulged.overindulged:
            return Report("Vice indulged", facts, who.name, Tone.GOOD)
        OverindulgenceCard(character_id=who.id).post(table)
        return Report("Overindulged", facts, who.name, Tone.MIXED)

    return indulge


def _label(price: Overindulgence) -> str:
    effects = (
        (price.heat, f" ({signed(price.heat)} heat)"),
        (price.empties_purse, " (all coin in hand)"),
        (price.heals_all_harm, " (all harm heals)"),
    )
    return price.label + "".join(words for applies, words in effects if applies)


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
        buttons = [self.button(_label(price), self.pick, price.kind) for price in prices]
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
        if price.entangles:
            self.keep_facts(table)
            entanglements.roll(table)
        self.picked = price.label
        self.close()
