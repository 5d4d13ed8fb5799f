"""What a game session of Blades changed. The recap is public, so it reads nothing hidden."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.context import BladesContext
from bot.play.blades.sheet.harm import harm_lines
from bot.play.clocks.ticks import face_of, is_veiled
from bot.play.core.facts import Fact, Gauge
from bot.play.core.report import Section
from bot.play.history import sessions
from bot.rules.blades.packs.features import FIELDS
from bot.rules.clocks import ClockKind
from bot.store.base import Row
from bot.store.blades.crews import Crew
from bot.store.clocks import Clock
from bot.store.factions import Faction
from bot.store.journal import Values


def changes(ctx: BladesContext) -> list[Section]:
    """Return the numbers that differ from when the game session under way began."""
    before = sessions.beginning(ctx)
    people = ctx.player_characters()
    factions = ctx.all(Faction, hidden=False)
    clocks = [c for c in ctx.all(Clock, hidden=False) if "filled" in before.get(c.id, {})]
    parts: dict[str, Sequence[Fact]] = {
        "The crew": list(_crew_moved(ctx, before)),
        "Characters": [
            gauge
            for who in people
            for gauge in _moved(ctx, who, before, who.name, "stress", "traumas")
        ],
        "Still hurt": [
            replace(line, label=f"{who.name}: {line.label}")
            for who in people
            for line in harm_lines(who, ctx.edition)[:1]
        ],
        "Factions": [
            gauge
            for faction in factions
            for gauge in _moved(ctx, faction, before, faction.name, "tier", "status")
        ],
        "Clocks": [face_of(c) for c in clocks if _ticked(c, before[c.id]) and not is_veiled(c)],
    }
    return [Section(heading, facts) for heading, facts in parts.items() if facts]


def _ticked(clock: Clock, was: Values) -> bool:
    """One activity makes a project and ticks it, so a project that is new counts from empty."""
    is_new_project = was.get("kind") == ClockKind.PROJECT and not clock.faction_id
    return clock.filled != (0 if is_new_project else was["filled"])


def _crew_moved(ctx: BladesContext, before: dict[int, Values]) -> Iterator[Gauge]:
    for crew in ctx.all(Crew):
        # Heat in another region is another number, so a move shows no change of it.
        moved = before.get(crew.id, {}).get("region", crew.region) != crew.region
        columns = [c for c in crew.gauges if not (moved and c in ("heat", "wanted"))]
        for gauge in _moved(ctx, crew, before, "", *columns):
            lowered = gauge.label == "Tier" and ctx.crew_sheet().standing.tier != crew.tier
            yield replace(gauge, why="in peace") if lowered else gauge
        for column in (c for c in crew.gauges if c not in columns and getattr(crew, c)):
            label, now = crew.gauges[column][0], getattr(crew, column)
            yield Gauge(label, now, ctx.top_of(crew, column), why=crew.region)


def _moved(
    ctx: BladesContext, row: Row, before: dict[int, Values], owner: str = "", *columns: str
) -> Iterator[Gauge]:
    """Show the row's numbers that have changed, looking only at `columns` if any are given."""
    was = before.get(row.id, {})
    for column, (label, _) in row.gauges.items():
        now = getattr(row, column)
        lacking = column in FIELDS and not ctx.content.has(FIELDS[column])
        if column in (columns or row.gauges) and was.get(column, now) != now and not lacking:
            yield Gauge(label, now, ctx.top_of(row, column), now - was[column], owner)
