"""What an export holds. It follows the tables, so a new table or column needs nothing here.

Once released, any change to tables or to cards' fields raises `VERSION`, so that an older bot
calls the file newer rather than damaged. Older files need an entry in `UPGRADES` only when
something was renamed, moved, or added without a default.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Column, inspect

from bot.play.core.cards import Card
from bot.play.core.game import GAMES
from bot.store.base import Named, Row
from bot.store.campaigns import Place
from bot.store.journal import Entry, Values, row_classes, tables_of

FORMAT = "tickwright-campaign"
VERSION = 2
# By version: edits a parsed file of that version, in place, into one of the next.
UPGRADES: Mapping[int, Callable[[dict[str, Any]], None]] = {}

# Founding gives ids 1 and 2 to the GM and the channel, which stay behind.
FIRST_ID = 3
# The entry that an import adds. Exports skip it, so that a round trip changes nothing.
IMPORT_ACT = "campaign import"
# What only undo, or the server that it happened in, has a use for.
_LEFT_OUT_OF_HISTORY = ("campaign_id", "interaction_id", "by_gm", "changes", "relied_on")


@dataclass(frozen=True)
class Archive:
    name: str
    game: str
    last_id: int
    # By table, each in order of id.
    rows: Mapping[str, list[Values]]
    # Oldest first.
    history: list[Values]

    def each_row(self) -> Iterator[tuple[type[Row], Values, str]]:
        """Each row with its class and its place in the file."""
        kinds = kinds_of_row(self.game)
        for key, rows in self.rows.items():
            for at, row in enumerate(rows):
                yield kinds[key], row, f"tables.{key}[{at}]"


def belongs(cls: type[Row] | type[Card], game: str) -> bool:
    """Whether a row or a card is this game's, or every game's."""
    return cls.family in ("", GAMES[game].table.family)


@cache
def kinds_of_row(game: str) -> dict[str, type[Row]]:
    """By name in the file. A game's sheet stands for `characters`, the table that it extends."""
    ours = (cls for cls in row_classes().values() if belongs(cls, game) and cls is not Place)
    by_depth = sorted(ours, key=lambda cls: len(tables_of(cls)))
    return dict(sorted({tables_of(cls)[0].name: cls for cls in by_depth}.items()))


@cache
def row_columns(cls: type[Row]) -> dict[str, Column[Any]]:
    """All but what is derived, and where a message was posted."""
    mapper = inspect(cls)
    derived = {"campaign_id", getattr(mapper.polymorphic_on, "key", None)}
    derived |= {"folded"} if issubclass(cls, Named) else set()
    return {
        column.key: column
        for table in tables_of(cls)
        for column in table.columns
        if column.key not in derived and column.info.get("journalled", True)
    }


def history_columns() -> dict[str, Column[Any]]:
    """What a file holds of each journal entry."""
    columns = inspect(Entry).columns.items()
    return {key: column for key, column in columns if key not in _LEFT_OUT_OF_HISTORY}
