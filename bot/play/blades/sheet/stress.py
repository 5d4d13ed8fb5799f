"""Stress, and the trauma that comes of it."""

from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Gauge, Line
from bot.play.core.presses import Stale
from bot.play.core.report import Report, Tone
from bot.rules.blades import stress as rules
from bot.rules.blades.stress import RETIRING_TRAUMAS, STRESS_BOXES, TRAUMAS
from bot.rules.names import comma_list, fold
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter


def mark_stress(table: BladesTable, character: BladesCharacter, amount: int, why: str = "") -> None:
    """A negative amount clears. The last box brings a trauma and posts its picker."""
    after = rules.mark_stress(character.stress, character.traumas, amount)
    change = amount if after.traumatised else after.stress - character.stress
    table.rely_on(character, "stress").stress = after.stress
    remark = "the last box" if after.traumatised else "" if amount else "no cost"
    why = ", ".join(filter(None, (why, remark)))
    table.tell(Gauge("Stress", after.stress, STRESS_BOXES, change, character.name, why))
    if after.traumatised:
        take_trauma(table, character)


def take_trauma(table: BladesTable, character: BladesCharacter) -> None:
    after = rules.take_trauma(character.traumas)
    character.traumas, character.new_trauma = after.traumas, True
    table.tell(Gauge("Trauma", after.traumas, RETIRING_TRAUMAS, 1, character.name))
    if after.retires:
        character.retired = True
        table.tell(Line(f"{character.name} can take no more, and retires.", "strong"))
    TraumaCard(character_id=character.id).post(table)


def trauma_warning(character: BladesCharacter, amount: int) -> Line | None:
    """A warning, if that much more stress would bring a trauma."""
    if not rules.would_traumatise(character.stress, amount):
        return None
    last = ", their last" if character.traumas + 1 >= RETIRING_TRAUMAS else ""
    return Line(
        f"{character.name} is at Stress {character.stress}/{STRESS_BOXES}: "
        f"{amount} more brings a trauma{last}.",
        "warning",
    )


def adjust(table: BladesTable, character: str, amount: int, note: str) -> Report:
    """/stress"""
    who = table.character(character)
    require(amount, "0 stress would change nothing. Give a number such as 2, or -2 to clear.")
    mark_stress(table, who, amount)
    table.note(note)
    return table.report("Stress marked" if amount > 0 else "Stress cleared", byline=who.name)


def flashback(table: BladesTable, character: str, amount: int, note: str) -> Report:
    who = table.character(character)
    mark_stress(table, who, amount, "flashback")
    table.note(note)
    return table.report("Flashback", byline=who.name)


def traumas_edited(table: BladesTable, character: BladesCharacter) -> None:
    named = comma_list(character.trauma_names)
    require(len(named) <= RETIRING_TRAUMAS, f"A sheet holds {RETIRING_TRAUMAS} traumas at most.")
    unpicked = [card for card in TraumaCard.open_ones(table) if card.character_id == character.id]
    for card in unpicked:
        card.withdraw(table)
    character.trauma_names, character.traumas = "\n".join(named), len(named)
    table.tell(Gauge("Trauma", character.traumas, RETIRING_TRAUMAS))


class TraumaCard(Card):
    kind = "trauma"
    family = "Blades"

    character_id: int
    picked: str = ""

    def view(self, table: BladesTable) -> Report:
        who = table.get(BladesCharacter, self.character_id)
        if self.picked:
            return Report(f"Trauma: {self.picked}", self.log, who.name, Tone.BAD)
        had = {fold(name) for name in comma_list(who.trauma_names)}
        buttons = [self.button(name, self.pick, name) for name in TRAUMAS if fold(name) not in had]
        changed = Line(f"{who.name} is out of this scene, and comes back changed.")
        out = [] if who.retired else [changed]
        return Report("Pick a trauma", out, who.name, Tone.WAITING, controls=buttons)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [table.get(BladesCharacter, self.character_id)]

    @verb()
    def pick(self, table: BladesTable, name: str) -> None:
        who = table.act_as(table.get(BladesCharacter, self.character_id), even_retired=True)
        had = comma_list(who.trauma_names)
        if name not in TRAUMAS:
            raise Stale
        require(fold(name) not in map(fold, had), f"{who.name} is already {name}. Pick another.")
        require(
            len(had) < who.traumas,
            f"{who.name}'s sheet has no unnamed trauma now. The GM can cancel this card.",
        )
        who.trauma_names, self.picked = "\n".join([*had, name]), name
        table.tell(Gauge("Trauma", who.traumas, RETIRING_TRAUMAS, owner=who.name))
        self.close()
