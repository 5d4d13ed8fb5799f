"""Searches a long journal before a write, so that other servers need not wait for the search."""

from collections.abc import Callable, Hashable

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from bot.store.database import read_ahead
from bot.store.journal import Entry

# A `Narrow` turns a condition on entries into a quicker one that picks out the same entries. Its
# first argument is a key, by which the restarted write finds the search's answer.
Narrow = Callable[[Hashable, ColumnElement[bool]], ColumnElement[bool]]

# A write may search this many entries itself.
MOST_SEARCHED_IN_A_WRITE = 500
# A statement can't list many more numbers than this.
_MOST_LISTED = 10_000


def not_narrowed(_key: Hashable, where: ColumnElement[bool]) -> ColumnElement[bool]:
    return where


def narrowed(
    session: Session, campaign_id: int, key: Hashable, where: ColumnElement[bool]
) -> ColumnElement[bool]:
    """Limit a condition to the entries that met it a moment ago, and those written since."""
    ours = Entry.campaign_id == campaign_id

    def search(reading: Session) -> tuple[int, list[int]]:
        found = reading.scalars(select(Entry.number).where(ours, where).limit(_MOST_LISTED))
        return reading.scalar(select(func.max(Entry.number)).where(ours)) or 0, list(found)

    last, numbers = read_ahead(session, key, search)
    if len(numbers) == _MOST_LISTED:
        return where
    since = session.scalars(select(Entry.number).where(ours, Entry.number > last))
    return Entry.number.in_([*numbers, *since]) & where
