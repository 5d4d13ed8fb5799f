"""Whose turn it is, and how it passes."""

from dataclasses import dataclass

from bot.play.bbow.table import BbowTable
from bot.play.core import cards
from bot.play.core.facts import Line
from bot.play.core.report import Button, Style, Target
from bot.rules.bbow import fight as rules
from bot.rules.bbow.fight import Fighter
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal, require
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow

# The presses of `rounds`, which imports the cards that show these buttons.
NEXT, END = "bbow.fight.next", "bbow.fight.end"


@dataclass(frozen=True)
class Turn:
    """A moment in a fight. A button carries one, so that it passes that turn and no later one."""

    fight_id: int
    round: int
    # 0 once everyone has had their turn.
    character_id: int = 0

    @classmethod
    def of(cls, fight: Fight) -> "Turn":
        return cls(fight.id, fight.round, fight.turn_id or 0)

    @property
    def next_button(self) -> Button:
        return Button(
            "Next", Target(NEXT, (self.fight_id, self.round, self.character_id)), Style.MAIN
        )


def under_way(table: BbowTable) -> Fight:
    if table.fight is None:
        raise Refusal("There is no fight under way. The GM starts one with /fight start.")
    return table.rely_on(table.fight, "round")


def as_fighter(table: BbowTable, row: FighterRow) -> Fighter:
    who = table.character_of(row)
    return Fighter(who.id, table.sheet_of(who), row.side, not who.npc, who.gazes_at_id)


def present(table: BbowTable) -> list[Fighter]:
    return [as_fighter(table, row) for row in table.fighters if not row.left_by]


def is_decided(table: BbowTable) -> bool:
    return rules.is_decided(present(table))


def in_order(table: BbowTable) -> list[FighterRow]:
    """Those who can act in this round, first to last."""
    able = [row for row in table.fighters if can_act(table, row)]
    return sorted(able, key=lambda row: rules.precedence(as_fighter(table, row), row.points or 0))


def can_act(table: BbowTable, row: FighterRow) -> bool:
    if row.left_by or row.points is None or not rules.has_action(row.points, table.rules):
        return False
    return not table.sheet_of(table.character_of(row)).is_down


def current(table: BbowTable) -> FighterRow | None:
    fight = table.fight
    return next(
        (row for row in table.fighters if fight and row.character_id == fight.turn_id), None
    )


def require_up(table: BbowTable, who: BbowCharacter) -> None:
    require(
        not table.sheet_of(who).is_down,
        f"{who.name} is down, and can't act until a spell or the GM heals a Dire Wound.",
    )


def spend_action(table: BbowTable, who: BbowCharacter) -> Turn | None:
    """The turn to pass when the action is resolved. Out of turn there is only a warning."""
    row, acting = table.fighter(who), current(table)
    if row is None or table.fight is None:
        return None
    if row is acting and not row.acted:
        row.acted = True
        table.rely_on(table.fight, "turn_id")
        return Turn.of(table.fight)
    why = f"it is {table.character_of(acting).name}'s turn" if acting else "the round is over"
    why = "their action is spent" if row is acting else why
    table.tell(Line(f"{who.name} acts out of turn: {why}.", "warning"))
    return None


def finish(table: BbowTable, turn: Turn | None) -> Turn | None:
    """Pass `turn` if it is still the current one. Gives the round's end, if that follows."""
    fight = table.fight
    if fight is None or turn != Turn.of(fight):
        return None
    advance(table)
    table.tell(Line(headline(table) + "."))
    return None if fight.turn_id else Turn.of(fight)


def advance(table: BbowTable) -> None:
    """End the current turn, if there is one, and give the next."""
    fight = under_way(table)
    if acting := current(table):
        acting.acted = True
    fight.turn_id = None
    for row in [] if fight.halted else in_order(table):
        if row.acted:
            continue
        if not row.owes_action:
            fight.turn_id = table.rely_on(row, "left_by").character_id
            break
        _pay_action(table, row)
    cards.redraw_mirrors(table)


def settle(table: BbowTable) -> None:
    """Move on from one who can no longer take the turn that they hold."""
    acting = current(table)
    if acting is None:
        return
    if acting.owes_action and not acting.acted:
        _pay_action(table, acting)
    elif can_act(table, acting):
        return
    finish(table, Turn.of(under_way(table)))


def _pay_action(table: BbowTable, row: FighterRow) -> None:
    row.owes_action, row.acted = False, True
    name = table.character_of(row).name
    table.tell(Line(f"{name} loses this action to {Technique.STEEL_WALL}."))


def headline(table: BbowTable) -> str:
    fight = table.fight
    assert fight is not None
    if acting := current(table):
        return f"{table.character_of(acting).name}'s turn"
    if fight.halted and is_decided(table):
        return "The fight is decided"
    return f"Round {fight.round} is over"


def buttons(table: BbowTable) -> list[Button]:
    fight = table.fight
    assert fight is not None
    decided = is_decided(table)
    onward = [] if decided and fight.halted else [Turn.of(fight).next_button]
    return onward + [Button("End", Target(END, (fight.id,)), Style.DANGER)] * decided
