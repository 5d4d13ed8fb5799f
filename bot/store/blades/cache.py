"""Rows that one command reads again and again, such as a character's abilities, read once."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from sqlalchemy import event
from sqlalchemy.orm import Session

from bot.store.base import Row

T = TypeVar("T")


def cached(session: Session, cls: type[Row], key: Hashable, load: Callable[[], T]) -> T:
    """What `load` gave earlier in this transaction, unless a row of `cls` has changed since."""
    if any(isinstance(row, cls) for row in _unwritten(session)):
        session.flush()
    kept: dict[Hashable, object] = session.info.setdefault("cached", {}).setdefault(cls, {})
    if key not in kept:
        kept[key] = load()
    return cast(T, kept[key])


def _unwritten(session: Session) -> tuple[object, ...]:
    return (*session.new, *session.dirty, *session.deleted)


@event.listens_for(Session, "before_flush")
def _forget(session: Session, _context: Any, _instances: Any) -> None:
    for row in _unwritten(session):
        session.info.get("cached", {}).pop(type(row), None)
