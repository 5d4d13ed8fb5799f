"""The one cache of stored data. It lives on a session, and forgets whatever is written.

`sessions.py` keeps a server's session from one command to the next, and this cache with it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

from sqlalchemy import event
from sqlalchemy.orm import Session, object_session

from bot.store.base import Row
from bot.store.reads import Reads, names_read, names_written, note

T = TypeVar("T")


@dataclass
class Cache:
    # The key is a campaign and an id. The session itself forgets a row that nothing refers to.
    rows: dict[tuple[int, int], Row] = field(default_factory=dict)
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


@event.listens_for(Row, "attribute_instrument", propagate=True)
def _watch_column(_cls: type[Row], column: str, attribute: Any) -> None:
    event.listen(attribute, "set", partial(_on_set, column))


def _on_set(column: str, row: Row, value: object, old: object, _initiator: Any) -> None:
    if (session := object_session(row)) and value != old:
        cache_of(session).note_change(type(row), column)


@event.listens_for(Session, "transient_to_pending")
def _on_added(session: Session, row: object) -> None:
    if isinstance(row, Row):
        cache = cache_of(session)
        cache.rows[row.campaign_id, row.id] = row
        cache.note_change(type(row), "id")


@event.listens_for(Session, "persistent_to_deleted")
def _on_deleted(session: Session, row: object) -> None:
    if isinstance(row, Row):
        cache_of(session).rows.pop((row.campaign_id, row.id), None)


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
