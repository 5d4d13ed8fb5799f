"""What one command reads again and again, such as a character's abilities, read once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from sqlalchemy import event
from sqlalchemy.orm import Session

from bot.store.base import Row
from bot.store.reads import note

T = TypeVar("T")
Reads = tuple[type[Row], ...]


def cached(session: Session, reads: Reads, key: Hashable, load: Callable[[], T]) -> T:
    """What `load` gave earlier in this transaction, unless a kind of row it `reads` has changed."""
    if session.autoflush and not _unwritten(session).isdisjoint(reads):
        session.flush()
    note(session, *reads)
    kept: dict[Hashable, object] = session.info.setdefault("cached", {}).setdefault(reads, {})
    if key not in kept:
        kept[key] = load()
    return cast(T, kept[key])


def _unwritten(session: Session) -> set[type]:
    return {type(row) for row in (*session.new, *session.dirty, *session.deleted)}


@event.listens_for(Session, "before_flush")
def _before_flush(session: Session, _context: Any, _instances: Any) -> None:
    forget(session, _unwritten(session))


def forget(session: Session, changed: set[type]) -> None:
    """Drop all that was read from these kinds of row."""
    for reads, kept in session.info.get("cached", {}).items():
        if not changed.isdisjoint(reads):
            kept.clear()
