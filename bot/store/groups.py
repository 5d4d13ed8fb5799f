"""Loaded rows, grouped by the values of some columns, such as each character's ranks.

A group follows each row that is added, changed or deleted, so it is loaded only once.
"""

from bisect import insort
from collections.abc import Iterator, Mapping
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from bot.store.base import Row

R = TypeVar("R", bound=Row)
# The key is one column's value, or a tuple of several. Each group has its oldest row first. A
# `defaultdict` has every group, and a plain dict only those that have been loaded.
Groups = dict[Any, list[R]]


class Grouping(NamedTuple):
    campaign_id: int
    kinds: tuple[type[Row], ...]
    columns: tuple[str, ...]
    # Every group was loaded at once, so a missing one is empty.
    is_whole: bool

    def key_of(self, row: Row, **changed: object) -> object:
        values = [changed[each] if each in changed else getattr(row, each) for each in self.columns]
        return values[0] if len(values) == 1 else tuple(values)


class Groupings(dict[Grouping, Groups[Any]]):
    def add(self, row: Row) -> None:
        for group in self._groups_of(row, {}):
            # An undo puts a row back under its old id.
            insort(group, row, key=attrgetter("id"))

    def remove(self, row: Row) -> None:
        for group in self._groups_of(row, {}):
            _drop(row, group)

    def move(self, row: Row, column: str, value: object) -> None:
        """Call this just before the column is set."""
        for group in self._groups_of(row, {}, column):
            _drop(row, group)
        for group in self._groups_of(row, {column: value}, column):
            insort(group, row, key=attrgetter("id"))

    def _groups_of(
        self, row: Row, changed: Mapping[str, object], column: str = ""
    ) -> Iterator[list[Row]]:
        for by, groups in self.items():
            is_affected = (not column or column in by.columns) and isinstance(row, by.kinds)
            if is_affected and by.campaign_id == row.campaign_id:
                with suppress(KeyError):
                    yield groups[by.key_of(row, **changed)]


def _drop(row: Row, group: list[Row]) -> None:
    with suppress(ValueError):
        group.remove(row)
