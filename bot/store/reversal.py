"""Taking one journal entry back, and telling when a later one stands in the way."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Text, UniqueConstraint, cast, false, func, or_, select
from sqlalchemy.orm import Session

from bot.rules import limits
from bot.store import searches, user_text
from bot.store.base import Row
from bot.store.bulk import flush_alike
from bot.store.cache import cache_of
from bot.store.database import read_ahead
from bot.store.journal import (
    Change,
    Entry,
    EntryStatus,
    Values,
    references_of,
    row_classes,
    tables_of,
)

_MOST_SOUGHT = 8
_MOST_LISTED = 1_000

_STANDING = (EntryStatus.LIVE, EntryStatus.FINAL)


@dataclass(frozen=True)
class Obstacle:
    entry: Entry
    # The reason is empty if the entry is only the last of too many to look through.
    reason: str


@dataclass
class _Footprint:
    """What an entry touched. Ids are unique across a campaign's tables."""

    created: set[int] = field(default_factory=set)
    deleted: set[int] = field(default_factory=set)
    values: set[str] = field(default_factory=set)
    updated: set[int] = field(default_factory=set)
    # The changes pointed at these rows before, and after.
    pointed_before: set[int] = field(default_factory=set)
    pointed_after: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, changes: Iterable[Change]) -> "_Footprint":
        found = cls()
        for change in changes:
            before, after = change["before"], change["after"]
            if before is None:
                found.created.add(change["id"])
            elif after is None:
                found.deleted.add(change["id"])
            else:
                found.updated.add(change["id"])
                found.values.update(f"{change['id']}.{key}" for key in after)
            for column, _ in references_of(row_classes()[change["table"]]):
                found.pointed_before.add((before or {}).get(column) or 0)
                found.pointed_after.add((after or {}).get(column) or 0)
        return found


def obstacle(session: Session, entry: Entry, latest: int) -> Obstacle | None:
    """Find the last entry, up to `latest`, that must be undone before this one can be."""
    if not entry.changes or entry.number == latest:
        return None
    campaign_id, mine = entry.campaign_id, _Footprint.of(entry.changes)
    seen, found = entry.number, None

    def search_all(reading: Session, after: int = seen) -> tuple[int, tuple[int, str] | None]:
        last = select(func.max(Entry.number)).filter_by(campaign_id=campaign_id)
        return reading.scalar(last) or 0, _search(reading, campaign_id, mine, after)

    if latest - seen > searches.MOST_SEARCHED_IN_A_WRITE:
        seen, found = read_ahead(session, ("obstacle", entry.number), search_all)
        if found and session.get_one(Entry, (campaign_id, found[0])).status not in _STANDING:
            seen, found = entry.number, None
    found = _search(session, campaign_id, mine, seen) or found
    return Obstacle(session.get_one(Entry, (campaign_id, found[0])), found[1]) if found else None


def _search(
    session: Session, campaign_id: int, mine: _Footprint, after: int
) -> tuple[int, str] | None:
    """Return the number of the latest entry that is in the way, and the reason."""
    later = (
        select(Entry.number, Entry.changes, Entry.relied_on)
        .where(Entry.campaign_id == campaign_id, Entry.number > after)
        .where(Entry.status.in_(_STANDING), _may_touch(mine))
        .order_by(Entry.number.desc())
        .limit(limits.UNDO_PAST + 1)
    )
    with session.execute(later.execution_options(yield_per=200)) as found:
        for passed, (number, changes, relied_on) in enumerate(found):
            reason = _clash(mine, _Footprint.of(changes), relied_on.split())
            if reason or passed == limits.UNDO_PAST:
                return number, reason
    return None


def _may_touch(mine: _Footprint) -> ColumnElement[bool]:
    """Let the database skip the entries whose text holds none of these rows' ids."""
    changes = cast(Entry.changes, Text)
    ids = (mine.created | mine.updated | mine.pointed_before) - {0}
    if len(ids) > _MOST_SOUGHT:
        return or_(changes != "[]", Entry.relied_on != "")
    return or_(
        false(),
        *(changes.contains(f":{each}") for each in ids),
        *(Entry.relied_on.contains(str(each)) for each in ids),
    )


def _clash(mine: _Footprint, theirs: _Footprint, relied: list[str]) -> str:
    used = {int(mark.partition(".")[0]) for mark in relied}
    if mine.values & theirs.values:
        return "changed the same value"
    if (mine.created | mine.updated | mine.pointed_before) & theirs.deleted:
        return "deleted something that it needs"
    if mine.created & (theirs.updated | theirs.pointed_after | used) or mine.values & set(relied):
        return "depends on it"
    return ""


def rows_of(session: Session, entry: Entry) -> dict[int, Row]:
    """Load the entry's rows that still exist, by id, with one statement for each table."""
    rows: dict[int, Row] = {}
    loaded = cache_of(session).rows
    for cls, changes in _by_class(entry.changes).items():
        ids = sorted(change["id"] for change in changes)
        if all((entry.campaign_id, each) in loaded for each in ids):
            rows |= {each: loaded[entry.campaign_id, each] for each in ids}
            continue
        # Rows made together have ids in a run, and a list of them all could be too long to send.
        wanted = cls.id.in_(ids) if len(ids) <= _MOST_LISTED else cls.id.between(ids[0], ids[-1])
        found = session.scalars(select(cls).where(cls.campaign_id == entry.campaign_id, wanted))
        rows |= {row.id: row for row in found}
    user_text.note(session, list(rows.values()))
    return rows


def _by_class(changes: Iterable[Change]) -> dict[type[Row], list[Change]]:
    grouped: dict[type[Row], list[Change]] = {}
    for change in changes:
        grouped.setdefault(row_classes()[change["table"]], []).append(change)
    return grouped


def taken_since(session: Session, entry: Entry) -> str:
    """Name the kind of row that undoing would duplicate, as when a deleted name is in use again."""
    restored = [change for change in entry.changes if change["before"] is not None]
    rows = rows_of(session, entry) if restored else {}
    touched = {(entry.campaign_id, change["id"]) for change in entry.changes}
    for cls, changes in _by_class(restored).items():
        constraints = (key for table in tables_of(cls) for key in table.constraints)
        for keys in (c.columns.keys() for c in constraints if isinstance(c, UniqueConstraint)):
            wanted = {_as_restored(entry, change, rows, keys) for change in changes} - {()}
            if not wanted:
                continue
            columns = [getattr(cls, key) for key in keys]
            near = (column.in_({each[n] for each in wanted}) for n, column in enumerate(columns))
            twins = session.execute(select(cls.campaign_id, cls.id, *columns).where(*near))
            if any(twin[2:] in wanted and twin[:2] not in touched for twin in twins.all()):
                return cls.noun
    return ""


def _as_restored(
    entry: Entry, change: Change, rows: Mapping[int, Row], keys: list[str]
) -> tuple[object, ...]:
    """Return a row's values in these columns after the undo, or nothing if they stay the same."""
    before = change["before"] or {}
    # A restored row may clash on its campaign alone, which no change lists.
    if change["after"] and not before.keys() & keys:
        return ()
    values = {"campaign_id": entry.campaign_id, **before}
    return tuple(values.get(key, getattr(rows.get(change["id"]), key, None)) for key in keys)


def is_edited_since(session: Session, entry: Entry) -> bool:
    """Say whether a card's toggles, which leave no entry, have changed what this entry did."""
    for change in entry.changes:
        cls = row_classes()[change["table"]]
        for column, (_, after) in _parts_changed(change).items():
            now = getattr(session.get_one(cls, (entry.campaign_id, change["id"])), column)
            if any(now.get(part) != value for part, value in after.items()):
                return True
    return False


def _parts_changed(change: Change) -> dict[str, tuple[Values, Values]]:
    """Map each edited JSON column to the keys that differ, with their values before and after."""
    found = {}
    for column, after in (change["after"] or {}).items():
        if change["before"] and isinstance(before := change["before"][column], dict):
            parts = [part for part in after if before.get(part) != after[part]]
            found[column] = (
                {p: before[p] for p in parts if p in before},
                {p: after[p] for p in parts},
            )
    return found


def revert(session: Session, entry: Entry) -> dict[int, Row]:
    """Put every row back, and return by id those that exist afterwards.

    Deletions go first and restorations last, to free unique names.
    """
    rows = rows_of(session, entry)
    for change in entry.changes:
        if change["before"] is None:
            session.delete(rows.pop(change["id"]))
    session.flush()
    for change in entry.changes:
        if change["before"] and change["after"]:
            _put_back(rows[change["id"]], change)
    flush_alike(session)
    for change in entry.changes:
        if change["before"] and change["after"] is None:
            cls = row_classes()[change["table"]]
            # What is loaded along with a row, such as a skill's specialisations, must load again.
            cache_of(session).forget(cls)
            rows[change["id"]] = cls(
                campaign_id=entry.campaign_id, id=change["id"], **change["before"]
            )
            session.add(rows[change["id"]])
    session.flush()
    entry.status = EntryStatus.UNDONE
    return rows


def _put_back(row: Row, change: Change) -> None:
    values = dict(change["before"] or {})
    for column, (before, after) in _parts_changed(change).items():
        now = getattr(row, column)
        kept = {part: value for part, value in now.items() if part in before or part not in after}
        values[column] = kept | before
    for column, value in values.items():
        setattr(row, column, value)
