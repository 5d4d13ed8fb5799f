"""Tracks what a view read and what a command wrote, as sets of tables, columns and row ids.

A view can only have changed if the two sets overlap.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import event
from sqlalchemy.orm import InstrumentedAttribute, Session

from bot.store.base import Base, Row
from bot.store.journal import Change, Entry, row_classes, tables_of

ReadSet = set[str | int]
# A value may depend on all of a table, or only on which rows it has and one of their columns.
Read = type[Row] | InstrumentedAttribute[Any]
Reads = tuple[Read, ...]
# A statement with this option reads one row, whose id is noted instead of its table's name.
ONE_ROW = {"one_row": True}


@contextmanager
def noting(session: Session) -> Iterator[ReadSet]:
    """Collect the tables and rows that are read inside the block."""
    read: ReadSet = set()

    def executing(
        _connection: Any, _cursor: Any, sql: str, _values: Any, context: Any, _many: bool
    ) -> None:
        if not context.execution_options.get("one_row"):
            read.update(_tables_in(sql))

    connection = session.connection()
    session.info["read"] = read
    event.listen(connection, "before_cursor_execute", executing)
    try:
        yield read
    finally:
        event.remove(connection, "before_cursor_execute", executing)
        del session.info["read"]


def note(session: Session, *reads: Read) -> None:
    """Note a read that a cache may answer, so that no statement would show it."""
    if "read" in session.info:
        session.info["read"] |= names_read(reads)


def note_row(session: Session, row_id: int) -> None:
    if "read" in session.info:
        session.info["read"].add(row_id)


def written(changes: Iterable[Change]) -> ReadSet:
    """Return the rows, tables and columns that these changes touch, and the journal's table."""
    names: ReadSet = {Entry.__tablename__}
    for change in changes:
        names.add(change["id"])
        for column in (change["before"] and change["after"]) or ["id"]:
            names |= names_written(row_classes()[change["table"]], column)
    return names


@cache
def names_read(reads: Reads) -> frozenset[str]:
    names = set()
    for read in reads:
        if isinstance(read, type):
            names.add(read.__tablename__)
        else:
            cls: Any = read.class_
            names |= {column_name(cls, "id"), column_name(cls, read.key)}
    return frozenset(names)


@cache
def names_written(cls: type, column: str) -> frozenset[str]:
    """Name a column and its tables. Adding or deleting a row counts as writing its `id`."""
    if not issubclass(cls, Row):
        return frozenset()
    return frozenset([column_name(cls, column), *(table.name for table in tables_of(cls))])


@cache
def column_name(cls: Any, column: str) -> str:
    return f"{tables_of(cls)[0].name}.{column}"


@lru_cache(maxsize=1_000)
def _tables_in(sql: str) -> frozenset[str]:
    """Find the table names in a statement. A false match costs only a needless redraw."""
    return frozenset(Base.metadata.tables.keys() & re.findall(r"(?<!\.)\b\w+", sql))
