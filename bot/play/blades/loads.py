"""The card on which each player picks a load, and declaring items against it."""

from bot.play.blades import teammates
from bot.play.blades.sheet.harm import refill_armour
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.presses import press
from bot.play.core.report import Button, Report, Stuck, Tone
from bot.rules.blades.edition import Refill
from bot.rules.blades.score import Load, carry
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal, require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score

_MOST_LISTED = 20
_MOST_DECLARED = 20


def current_score(table: BladesTable) -> Score:
    score = table.first(Score)
    if score is None:
        raise Refusal("No score is under way. The GM starts one with /score start.")
    return table.rely_on(score)


def load_gauge(who: BladesCharacter, change: int = 0) -> Gauge:
    load = Load(str(who.load))
    return Gauge("Load", who.carried, load.limit, change, who.name, load)


def declare(table: BladesTable, character: str, name: str, weight: int) -> Report:
    """Declare an item, against the load that was picked."""
    who, score, item = table.character(character), current_score(table), clean_name(name)
    if who.load is None:
        buttons = [pick_load.button(load.capitalize(), score.id, load, who.id) for load in Load]
        raise Stuck(f"{who.name} has no load yet. Pick one, then declare the item.", *buttons)
    items = who.declared.splitlines()
    require(len(items) < _MOST_DECLARED, f"A character declares {_MOST_DECLARED} items at most.")
    who.carried = carry(Load(who.load), table.rely_on(who, "load").carried, weight)
    who.declared = "\n".join([*items, item])
    table.tell(load_gauge(who, weight))
    return table.report(item, byline=f"{who.name} brought")


@press("score.load")
def pick_load(table: BladesTable, score_id: int, load: Load, character_id: int) -> Report:
    _choose(table, score_id, table.pressed_for(character_id), load)
    return table.report("Load chosen")


def _choose(table: BladesTable, score_id: int, who: BladesCharacter, load: Load) -> None:
    require(table.peek(Score, score_id), "That score is over.")
    table.get(Score, score_id)
    require(
        table.rely_on(who, "carried").carried <= load.limit,
        f"{who.name} has declared {who.carried} load, and a {load} one carries {load.limit}.",
    )
    first_choice, who.load = who.load is None, load
    who.away = ""
    table.tell(load_gauge(who))
    if first_choice:
        refill_armour(table, who, Refill.LOAD)
    table.entry.headline = f"{who.name}: {load} load"


class LoadCard(Card):
    """Open for as long as its score is."""

    kind = "load"
    family = "Blades"
    shows_cancel = False

    score_id: int
    title: str

    def view(self, table: BladesTable) -> Report:
        if not table.peek(Score, self.score_id):
            return Report(self.title, self.log, "A past score", Tone.SPENT)
        facts: list[Fact] = [*self.log]
        for who in table.player_characters()[:_MOST_LISTED]:
            facts.append(
                load_gauge(who) if who.load else Line(f"{who.name}: {who.away or 'no load yet'}")
            )
        controls: list[Button] = [self.button(load.capitalize(), self.pick, load) for load in Load]
        limits = ", ".join(f"{load} {load.limit}" for load in Load)
        footer = f"Each pick a load: {limits}. Then /roll engagement."
        tone = Tone.WAITING if self.waits_on(table) else Tone.PLAIN
        return Report(self.title, facts, "A new score", tone, controls=controls, footer=footer)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [who for who in table.player_characters() if not (who.load or who.away)]

    def agreed(self, table: BladesTable) -> str:
        """One player's load is no term of another's."""
        return ""

    @verb(afterwards=True)
    def pick(self, table: BladesTable, load: Load, character_id: int = 0) -> Report | None:
        who = teammates.presser(table, character_id, self.target(self.pick, load))
        if isinstance(who, Report):
            return who
        _choose(table, self.score_id, who, load)
        # The card reads loads from the sheets, so that each pick can be undone alone.
        table.take_facts()
        return teammates.picked(who, character_id)
