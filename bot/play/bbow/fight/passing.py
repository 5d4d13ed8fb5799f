"""How a turn is spent, and passes to the next."""

from bot.play.bbow.fight.turn_card import TurnCard, announce
from bot.play.bbow.fight.turns import Turn, can_act, current, in_order, under_way
from bot.play.bbow.table import BbowTable
from bot.play.core import cards
from bot.play.core.facts import Line
from bot.rules.bbow.techniques import Technique
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import FighterRow


def spend_action(table: BbowTable, who: BbowCharacter) -> Turn | None:
    """The turn to pass when the action is resolved. Out of turn there is only a warning."""
    row, acting = table.fighter(who), current(table)
    if row is None or table.fight is None:
        return None
    if row is acting and not row.acted:
        row.acted = True
        table.rely_on(table.fight, "turn_id")
        cards.redraw_mirrors(table)
        return Turn.of(table.fight)
    why = f"it is {table.character_of(acting).name}'s turn" if acting else "the round is over"
    why = "their action is spent" if row is acting else why
    table.tell(Line(f"{who.name} acts out of turn: {why}.", "warning"))
    return None


def finish(table: BbowTable, turn: Turn | None) -> None:
    """Pass `turn` if it is still the current one."""
    if table.fight and turn == Turn.of(table.fight):
        advance(table)


def advance(table: BbowTable) -> TurnCard:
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
    return announce(table)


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
    who = table.character_of(row)
    cause = f" to {Technique.STEEL_WALL}" * (not who.is_veiled)
    table.tell(Line(f"{who.name} loses this action{cause}."))
