"""A game session in brief, from the journal. It is public, so it reads only what players may."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import func, select

from bot.play.blades import standing
from bot.play.blades.sheet.harm import harm_lines
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import face_of
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.report import Report, Section
from bot.rules.words import counted
from bot.store.base import Row
from bot.store.blades.crews import Crew
from bot.store.clocks import Clock
from bot.store.factions import Faction
from bot.store.journal import Change, Entry, EntryStatus, Values

_ACT = "session end"
_MOST_READ = 2_000
_MOST_LISTED = 10
# Commands and presses whose headline is a turn in the story.
_TURNING_POINTS = frozenset(
    {
        *("score payoff", "entanglement.take", "overindulgence.pick"),
        *("trauma.pick", "fatal-harm.decide", "crew incarcerate", "crew tier", "faction weaken"),
        *("claim seize", "claim.seize", "claim lose"),
        *("advance", "advance.dot", "advance.ability", "advance.crew-takes"),
    }
)


def recap(table: BladesTable) -> Report:
    entries = _since_last_session(table)
    before: dict[int, Values] = {}
    for entry in reversed(entries):
        for change in entry.changes:
            before[change["id"]] = before.get(change["id"], {}) | _as_it_was(change)
    story = [each.summary.partition("\n")[0] for each in entries if each.act in _TURNING_POINTS]
    rolls = sum(bool(entry.dice) and not entry.secret_dice for entry in entries)
    people = table.player_characters()
    factions = table.all(Faction, ~Faction.hidden)
    clocks = [c for c in table.all(Clock, ~Clock.hidden) if "filled" in before.get(c.id, {})]
    parts: dict[str, Sequence[Fact]] = {
        "What happened": [Line(headline) for headline in story],
        "The crew": list(_crew_moved(table, before)),
        "Characters": [
            gauge for who in people for gauge in _moved(who, before, who.name, "stress", "traumas")
        ],
        "Still hurt": [
            replace(line, label=f"{who.name}: {line.label}")
            for who in people
            for line in harm_lines(who, table.edition)[:1]
        ],
        "Factions": [g for f in factions for g in _moved(f, before, f.name, "tier", "status")],
        "Clocks": [face_of(clock) for clock in clocks if clock.filled],
    }
    return Report(
        "Recap",
        [Line(f"{counted(rolls, 'roll')} this game session. /log has every step.")],
        table.campaign.name,
        sections=[Section(name, _latest(facts)) for name, facts in parts.items() if facts],
    )


def _latest(facts: Sequence[Fact]) -> list[Fact]:
    left_out = len(facts) - _MOST_LISTED
    if left_out <= 0:
        return list(facts)
    return [Line(f"{left_out} more in /log.", "aside"), *facts[left_out:]]


def _crew_moved(table: BladesTable, before: dict[int, Values]) -> Iterator[Gauge]:
    for crew in table.all(Crew):
        for gauge in _moved(crew, before):
            lowered = gauge.label == "Tier" and standing.tier(table) != crew.tier
            yield replace(gauge, why="in peace") if lowered else gauge


def _since_last_session(table: BladesTable) -> list[Entry]:
    """Oldest first."""
    counted_in = (
        Entry.campaign_id == table.campaign.id,
        Entry.status.in_([EntryStatus.LIVE, EntryStatus.FINAL]),
    )
    last = table.session.scalar(
        select(func.max(Entry.number)).where(*counted_in, Entry.act == _ACT)
    )
    since = select(Entry).where(*counted_in, Entry.number > (last or 0), Entry.summary != "")
    return list(table.session.scalars(since.order_by(Entry.number.desc()).limit(_MOST_READ)))[::-1]


def _as_it_was(change: Change) -> Values:
    """A row made in this game session counts from how it began."""
    return change["before"] or change["after"] or {}


def _moved(row: Row, before: dict[int, Values], owner: str = "", *columns: str) -> Iterator[Gauge]:
    """The row's numbers that differ from how they began; of `columns` alone, if any are given."""
    was = before.get(row.id, {})
    for column, (label, top) in row.gauges.items():
        now = getattr(row, column)
        if column in (columns or row.gauges) and was.get(column, now) != now:
            yield Gauge(label, now, top, now - was[column], owner)
