"""The one cache of stored data. It lives on a session, and forgets whatever is written.

`sessions.py` keeps a server's session from one command to the next, and this cache with it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, TypeVar, cast

from sqlalchemy import Select, bindparam, event, select
from sqlalchemy.orm import Session, object_session

from bot.store.base import Row
from bot.store.groups import Grouping, Groupings, Groups, R
from bot.store.reads import Reads, names_read, names_written, note

T = TypeVar("T")


@dataclass(eq=False)
class Cache:
    # The key is a campaign and an id. The session itself forgets a row that nothing refers to.
    rows: dict[tuple[int, int], Row] = field(default_factory=dict)
    groupings: Groupings = field(default_factory=Groupings)
    # Values are grouped by the names of the tables and columns that they were read from.
    values: dict[frozenset[str], dict[Hashable, object]] = field(default_factory=dict)
    # These tables and columns have changed since the last flush.
    unwritten: set[str] = field(default_factory=set)
    # This rises with each change of a row, and with each flush.
    changes: int = 0
    # This maps each campaign to its version and its last entry, as the loaded rows have them.
    versions: dict[int, tuple[int, int]] = field(default_factory=dict)

    def note_change(self, cls: type, column: str) -> None:
        self.unwritten |= names_written(cls, column)
        self.changes += 1

    def forget(self, cls: type[Row]) -> None:
        """Drop the groups of a kind of row. Its cached values go at the next flush."""
        self.note_change(cls, "id")
        for grouping in [each for each in self.groupings if issubclass(cls, each.kinds)]:
            del self.groupings[grouping]


def cache_of(session: Session) -> Cache:
    if "cache" not in session.info:
        session.info["cache"] = Cache()
    return cast(Cache, session.info["cache"])


def cached(session: Session, reads: Reads, key: Hashable, load: Callable[[], T]) -> T:
    """Return what `load` gave earlier, unless a kind of row or a column that it `reads` changed.

    Later commands get the same value, so it must not depend on the caller.
    """
    cache, names = cache_of(session), names_read(reads)
    if names:
        if session.autoflush and (session.deleted or not names.isdisjoint(cache.unwritten)):
            session.flush()
        note(session, *reads)
    values = cache.values.setdefault(names, {})
    if key not in values:
        values[key] = load()
    return cast(T, values[key])


def matching(
    session: Session, campaign_id: int, cls: type[R], values: Mapping[str, Hashable]
) -> tuple[R, ...]:
    """Return the campaign's rows that have these values now, oldest first. None is not allowed."""
    note(session, cls)
    by = Grouping(campaign_id, (cls,), tuple(values), is_whole=False)
    groups: Groups[R] = cache_of(session).groupings.setdefault(by, {})
    key = next(iter(values.values())) if len(values) == 1 else tuple(values.values())
    if key not in groups:
        given = {"campaign_id": campaign_id, **values}
        # Looking through the changed rows is cheaper than writing them first.
        stored = session.scalars(_having(cls, *given), given).all()
        rows = {row for row in (*stored, *session.new, *session.dirty) if isinstance(row, cls)}
        ours = (row for row in rows if row.campaign_id == campaign_id and by.key_of(row) == key)
        groups[key] = sorted(ours, key=attrgetter("id"))
        cache_of(session).rows.update({(campaign_id, row.id): row for row in groups[key]})
    if deleted := session.deleted:
        # A deleted row stays in its groups until the next flush.
        return tuple(row for row in groups[key] if row not in deleted)
    return tuple(groups[key])


@lru_cache(maxsize=1_000)
def _having(cls: type[R], *columns: str) -> Select[R]:
    """Build the statement once, since that costs half as much as to run it.

    With an ORDER BY, SQLite would read the whole table in order instead of using an index.
    """
    query = select(cls).filter_by(**{each: bindparam(each) for each in columns})
    return query.execution_options(autoflush=False)


def grouped(
    session: Session,
    campaign_id: int,
    kinds: tuple[type[R], ...],
    by: str = "character_id",
    load_all: Callable[[], Iterable[R]] | None = None,
    *,
    noted: bool = True,
) -> Groups[R]:
    """Map each value of a column to its rows, for a loop over many characters.

    Without `load_all`, the caller loads each group that is missing. Later commands get the same
    lists, so only add missing groups, and `hold` a row whose text is shown.
    """
    if noted:
        note(session, *kinds)
    known = cache_of(session).groupings
    grouping = Grouping(campaign_id, kinds, (by,), is_whole=load_all is not None)
    if grouping not in known:
        groups: Groups[R] = defaultdict(list) if load_all else {}
        for row in load_all() if load_all else ():
            groups[getattr(row, by)].append(row)
        known[grouping] = groups
    return known[grouping]


@event.listens_for(Row, "attribute_instrument", propagate=True)
def _watch_column(_cls: type[Row], column: str, attribute: Any) -> None:
    event.listen(attribute, "set", partial(_on_set, column), retval=True)


def _on_set(column: str, row: Row, value: object, old: object, _initiator: Any) -> object:
    # A kept row must hold what the database would give back, which is never an enum.
    value = value.value if isinstance(value, Enum) else value
    if (session := object_session(row)) and value != old:
        cache = cache_of(session)
        cache.note_change(type(row), column)
        cache.groupings.move(row, column, value)
    return value


@event.listens_for(Session, "transient_to_pending")
def _on_added(session: Session, row: object) -> None:
    if isinstance(row, Row):
        cache = cache_of(session)
        cache.rows[row.campaign_id, row.id] = row
        cache.groupings.add(row)
        cache.note_change(type(row), "id")


@event.listens_for(Session, "persistent_to_deleted")
def _on_deleted(session: Session, row: object) -> None:
    if isinstance(row, Row):
        cache_of(session).rows.pop((row.campaign_id, row.id), None)
        cache_of(session).groupings.remove(row)


@event.listens_for(Session, "before_flush")
def _before_flush(session: Session, _context: Any, _instances: Any) -> None:
    cache = cache_of(session)
    for cls in set(map(type, session.deleted)):
        cache.note_change(cls, "id")
    changed, cache.unwritten = cache.unwritten, set()
    cache.changes += 1
    for names, values in cache.values.items():
        if not names.isdisjoint(changed):
            values.clear()
    session.info.setdefault("written", set()).update(changed)


@event.listens_for(Session, "after_soft_rollback")
def _after_rollback(session: Session, _transaction: Any) -> None:
    session.info.pop("cache", None)
