"""Cached rows, grouped by what they belong to, such as each character's ranks.

A group follows each row that is added or deleted, so changing many sheets reloads none of them.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import event
from sqlalchemy.orm import Session

from bot.store.base import Row
from bot.store.cache import cache_of, cached
from bot.store.reads import column_name, note

R = TypeVar("R", bound=Row)
Groups = dict[Any, list[R]]
# The key is the kinds of row, and the column that they are grouped by.
Known = dict[tuple[tuple[type[Row], ...], str], Groups[Any]]


def grouped(
    session: Session,
    campaign_id: int,
    kinds: tuple[type[R], ...],
    by: str = "character_id",
    load_all: Callable[[], Iterable[R]] | None = None,
    *,
    noted: bool = True,
) -> Groups[R]:
    """Map each value of a column to its rows, oldest first.

    Without `load_all`, the caller loads each group that is missing.
    """
    if noted:
        note(session, *kinds)
    known = _known(session, campaign_id)
    if (kinds, by) not in known:
        groups: Groups[R] = defaultdict(list) if load_all else {}
        for row in load_all() if load_all else ():
            groups[getattr(row, by)].append(row)
        known[kinds, by] = groups
    return known[kinds, by]


def _known(session: Session, campaign_id: int) -> Known:
    return cached(session, (), "groups", dict[int, Known]).setdefault(campaign_id, {})


def _groups_with(session: Session, row: object) -> Iterator[list[Row]]:
    if isinstance(row, Row):
        for (kinds, by), groups in _known(session, row.campaign_id).items():
            # A `defaultdict` starts a group that is missing, and a plain dict leaves it unloaded.
            if isinstance(row, kinds):
                with suppress(KeyError):
                    yield groups[getattr(row, by)]


@event.listens_for(Session, "transient_to_pending")
def _on_added(session: Session, row: Row) -> None:
    for group in _groups_with(session, row):
        # An undo puts a row back under its old id.
        insort(group, row, key=attrgetter("id"))


@event.listens_for(Session, "persistent_to_deleted")
def _on_deleted(session: Session, row: Row) -> None:
    for group in _groups_with(session, row):
        group[:] = [each for each in group if each is not row]


@event.listens_for(Session, "before_flush", insert=True)
def _before_flush(session: Session, _context: Any, _instances: Any) -> None:
    """Drop the groups of a column that has changed, since a row has then left its group."""
    for known in cached(session, (), "groups", dict[int, Known]).values():
        for kinds, by in list(known):
            if any(column_name(cls, by) in cache_of(session).unwritten for cls in kinds):
                del known[kinds, by]
