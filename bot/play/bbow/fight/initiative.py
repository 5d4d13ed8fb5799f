"""Rolling action points, and telling how they came about."""

from collections.abc import Sequence
from itertools import takewhile

from bot.play.bbow import phrases, turns
from bot.play.bbow.context import BbowContext
from bot.play.bbow.turns import TurnCard
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.rules.bbow import fight as rules
from bot.rules.bbow.fight import ActionPoints, Fighter
from bot.rules.bbow.stats import Modifier, modifiers, summed
from bot.rules.bbow.techniques import Technique
from bot.store.bbow.fights import FighterRow
from bot.store.bulk import flush_alike


def open_round(ctx: BbowContext, fighters: Sequence[FighterRow] = ()) -> TurnCard:
    """Roll everyone's action points, and give the first turn. A new fight passes its rows."""
    rows = [ctx.rely_on(row, "left_by") for row in fighters or ctx.fighters()]
    # New rows are then written once, with their points.
    with ctx.session.no_autoflush:
        for row in rows:
            row.points = None
            row.acted = row.dodged = row.parried = row.switched = False
        _roll(ctx, rows, rows)
    flush_alike(ctx.session)
    rolled = ctx.take_facts()
    card = turns.advance(ctx)
    card.points = rolled
    card.keep_facts(ctx)
    return card


def roll_late(ctx: BbowContext, joiners: Sequence[FighterRow]) -> None:
    """Roll for those who join in mid-round. They never take the turn from its holder."""
    fight = turns.under_way(ctx)
    due = [row for row in joiners if row.points is None and not fight.halted]
    _roll(ctx, ctx.fighters(), due)
    if fight.turn_id is None:
        turns.advance(ctx)


def _roll(ctx: BbowContext, everyone: Sequence[FighterRow], rollers: Sequence[FighterRow]) -> None:
    present = {ctx.character_of(row): row for row in everyone if not row.left_by}
    fighters = [
        Fighter(who.id, ctx.sheet_of(who), row.side, not who.npc, who.gazes_at_id)
        for who, row in present.items()
    ]
    # On these sides, someone has an Iron Gaze that is secret from the players.
    hidden = {
        each.side
        for who, each in zip(present, fighters, strict=True)
        if who.has_secret_ranks and each.sheet.active_rank(Technique.IRON_GAZE)
    }
    due, number = {row.character_id: row for row in rollers}, turns.under_way(ctx).round
    rolls = rules.roll_initiative(ctx.rng, fighters, number, ctx.rules, only=due)
    rolled = {ctx.character_of(due[each.fighter_id]): each for each in rolls}
    for who in phrases.each_briefly(ctx, rolled):
        _record(ctx, due[who.id], rolled[who], hidden)


def _record(ctx: BbowContext, row: FighterRow, points: ActionPoints, hidden: set[str]) -> None:
    row.points, who = points.points, ctx.character_of(row)
    hidden_gaze = any(side != row.side for side in hidden)
    parts = points.roll.pool.bonuses + points.steps
    if who.has_secret_ranks:
        # An opponent's Gaze is not this NPC's secret, so it keeps its name. It comes last.
        own = list(takewhile(lambda part: not part.source.startswith(Technique.IRON_GAZE), parts))
        public = tuple(part for part in own if part.public)
        parts = modifiers(("", summed(own) - summed(public))) + public + parts[len(own) :]
    working = "".join(_step(part, hidden_gaze=hidden_gaze) for part in parts)
    rolled = f"{marks.name(who.name)} {list(points.roll.faces)}"
    ctx.tell(Line(f"{rolled}{working} = {points.points}" if working else rolled, "working"))


def _step(part: Modifier, *, hidden_gaze: bool) -> str:
    if part.source in (rules.CAP, rules.FLOOR):
        return f", {part.source.lower()}"
    if part.source == rules.SPARK_MASTERY:
        return f", counts as {rules.MOST_POINTS}"
    if part.source == rules.GAZE_MASTERY:
        return ", stared down" if hidden_gaze else f", stared down by {rules.GAZE_MASTERY}"
    unnamed = hidden_gaze and part.source.startswith(Technique.IRON_GAZE)
    return phrases.terms([part], unnamed=unnamed)
