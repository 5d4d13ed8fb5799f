"""Whose turn it is."""

from dataclasses import dataclass

from bot.play.bbow.table import BbowTable
from bot.play.core.report import Button, Control, Style, Target
from bot.rules.bbow import fight as rules
from bot.rules.bbow.fight import Fighter
from bot.rules.refusal import Refusal, require
from bot.rules.words import counted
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

    def target(self, press: str) -> Target:
        return Target(press, (self.fight_id, self.round, self.character_id))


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
    sheet = table.sheet_of(who)
    over = counted(sheet.dire_wounds - sheet.limit + 1, "Dire Wound")
    require(
        not sheet.is_down,
        f"{who.name} is down, and can't act until a spell or the GM heals {over}.",
    )


def require_current(table: BbowTable, turn: Turn) -> None:
    if Turn.of(table.get(Fight, turn.fight_id)) != turn:
        raise Refusal(f"That turn has passed. Now: {headline(table)}. See /fight show.")


def actor(table: BbowTable, typed: str) -> BbowCharacter:
    """Whom a command acts as. For a GM with no character, by default the NPC whose turn it is."""
    if not typed and table.is_gm and (row := current(table)) and not table.active_character():
        who = table.character_of(row)
        typed = who.name if who.npc else ""
    return table.character(typed)


def headline(table: BbowTable) -> str:
    fight = table.fight
    assert fight is not None
    if acting := current(table):
        return f"{table.character_of(acting).name}'s turn"
    if fight.halted and is_decided(table):
        return "The fight is decided"
    return f"Round {fight.round} is over"


def buttons(table: BbowTable) -> list[Control]:
    fight = table.fight
    assert fight is not None
    decided = is_decided(table)
    onward = Button("Next", Turn.of(fight).target(NEXT), Style.MAIN)
    end = Button("End", Target(END, (fight.id,)), Style.DANGER)
    return [*[onward] * (not (decided and fight.halted)), *[end] * decided]
