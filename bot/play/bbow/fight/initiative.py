"""Rolling action points, and telling how they came about."""

from collections.abc import Sequence
from itertools import takewhile

from bot.play.bbow import phrases, turns
from bot.play.bbow.table import BbowTable
from bot.play.bbow.turns import TurnCard
from bot.play.core.facts import Dice
from bot.rules.bbow import fight as rules
from bot.rules.bbow.fight import ActionPoints, Fighter
from bot.rules.bbow.stats import Modifier, modifiers, summed
from bot.rules.bbow.techniques import Technique
from bot.store.bbow.fights import FighterRow


def open_round(table: BbowTable) -> TurnCard:
    """Roll everyone's action points, and give the first turn."""
    fight, present = turns.under_way(table), turns.present(table)
    rows = {row.character_id: table.rely_on(row, "left_by") for row in table.fighters}
    for row in rows.values():
        row.points = None
        row.acted = row.dodged = row.parried = row.switched = False
    hidden = _hidden_gazes(table, present)
    for points in rules.roll_initiative(table.rng, present, fight.round, table.rules):
        _record(table, rows[points.fighter_id], points, hidden)
    card = turns.advance(table)
    card.points = table.take_facts()
    return card


def roll_late(table: BbowTable, row: FighterRow) -> None:
    """For one who joins in mid-round. They never take the turn from whoever holds it."""
    fight, present = turns.under_way(table), turns.present(table)
    fighter = turns.as_fighter(table, row)
    if row.points is None and not fight.halted and not fighter.sheet.is_down:
        points = rules.roll_points(table.rng, fighter, present, fight.round, table.rules)
        _record(table, row, points, _hidden_gazes(table, present))
    if fight.turn_id is None:
        turns.advance(table)


def _hidden_gazes(table: BbowTable, present: Sequence[Fighter]) -> set[str]:
    """The sides on which someone has an Iron Gaze that the players may not be told of."""
    return {
        each.side
        for each in present
        if each.sheet.active_rank(Technique.IRON_GAZE)
        and table.get(table.characters, each.id).is_veiled
    }


def _record(table: BbowTable, row: FighterRow, points: ActionPoints, hidden: set[str]) -> None:
    row.points, who = points.points, table.character_of(row)
    hidden_gaze = any(side != row.side for side in hidden)
    parts = points.roll.pool.bonuses + points.steps
    if who.is_veiled:
        # What others' Gaze does is no secret of the NPC's, and it comes last.
        own = list(takewhile(lambda part: not part.source.startswith(Technique.IRON_GAZE), parts))
        parts = modifiers(("", summed(own))) + parts[len(own) :]
    working = "".join(_step(part, hidden_gaze=hidden_gaze) for part in parts)
    table.tell(Dice(points.roll.faces, label=who.name, then=f"{working} = {points.points}".strip()))


def _step(part: Modifier, *, hidden_gaze: bool) -> str:
    if part.source in (rules.CAP, rules.FLOOR):
        return f", {part.source.lower()}"
    if part.source == rules.SPARK_MASTERY:
        return f", counts as {rules.MOST_POINTS}"
    if part.source == rules.GAZE_MASTERY:
        return ", stared down" if hidden_gaze else f", stared down by {rules.GAZE_MASTERY}"
    veiled = hidden_gaze and part.source.startswith(Technique.IRON_GAZE)
    return phrases.terms([part], veiled=veiled)
