"""A game session in brief, from the journal. It is public, so it reads only what players may."""

from collections.abc import Iterator, Sequence

from sqlalchemy import func, select

from bot.play.blades.table import BladesTable
from bot.play.clocks import ticking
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
        "The crew": [gauge for crew in table.all(Crew) for gauge in _moved(crew, before)],
        "Characters": [
            gauge for who in people for gauge in _moved(who, before, who.name, "stress", "traumas")
        ],
        "Factions": [g for f in factions for g in _moved(f, before, f.name, "tier", "status")],
        "Clocks": [ticking.face(clock) for clock in clocks if clock.filled],
    }
    return Report(
        "Recap",
        [Line(f"{counted(rolls, 'roll')} this game session. /log has every step.")],
        table.campaign.name,
        sections=[Section(name, facts[-_MOST_LISTED:]) for name, facts in parts.items() if facts],
    )


def _since_last_session(table: BladesTable) -> list[Entry]:
    """Oldest first."""
    standing = (
        Entry.campaign_id == table.campaign.id,
        Entry.status.in_([EntryStatus.LIVE, EntryStatus.FINAL]),
    )
    last = table.session.scalar(select(func.max(Entry.number)).where(*standing, Entry.act == _ACT))
    since = select(Entry).where(*standing, Entry.number > (last or 0), Entry.summary != "")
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
