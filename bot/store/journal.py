"""The journal: one entry per command, with the before and after of every row that it changed.

Changes come from the ORM's own events. So write through the ORM only: a bulk statement or the
database's own cascade would be missing here, and undo would not be whole.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import Any, TypedDict

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    ForeignKey,
    Index,
    Table,
    case,
    event,
    false,
    func,
    insert,
    inspect,
    text,
)
from sqlalchemy.orm import Mapped, Mapper, Session, mapped_column, object_session

from bot.store.base import PERSONAL, Base, Row, one_of

Values = dict[str, Any]
# The entry names something hidden. A query must spell this as the index does, or it can't use it.
IS_MARKED = text("hidden_parts != ''")


class Change(TypedDict):
    """`before` is None for a new row and `after` for a deleted one; else each has what differs."""

    table: str
    id: int
    before: Values | None
    after: Values | None


class EntryStatus(StrEnum):
    LIVE = "live"
    UNDONE = "undone"
    # The entry is itself an undo.
    UNDO = "undo"
    # The entry can be read but not undone, as with imported history.
    FINAL = "final"


class Entry(Base):
    __tablename__ = "entries"
    __table_args__ = (
        Index(None, "campaign_id", "user_id", "number"),
        Index(None, "campaign_id", "act", "number"),
        Index(None, "campaign_id", "number", sqlite_where=IS_MARKED, postgresql_where=IS_MARKED),
        one_of("status", EntryStatus),
    )

    campaign_id: Mapped[int] = mapped_column(
        ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    interaction_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    user_id: Mapped[int | None] = mapped_column(BigInteger, info=PERSONAL)
    by_gm: Mapped[bool] = mapped_column(default=False)
    at: Mapped[datetime] = mapped_column(DateTime(timezone=True))
    # The act names the command or handler, such as "clock tick" or "consequence.resist".
    act: Mapped[str]
    status: Mapped[str]
    # The summary is for the players, and is empty when the whole entry is secret.
    summary: Mapped[str]
    # The GM reads this in its place. It is empty when nothing is secret.
    secret_summary: Mapped[str] = mapped_column(default="")
    # While the summary names something hidden since, players read `redacted`. See `redaction`.
    redacted: Mapped[str | None]
    hidden_parts: Mapped[str] = mapped_column(default="", server_default="")
    # Nothing of the command was posted to the channel, so its undo is private too.
    private: Mapped[bool] = mapped_column(default=False, server_default=false())
    note: Mapped[str] = mapped_column(default="")
    # Each die is written `sides:face`, with spaces between.
    dice: Mapped[str] = mapped_column(default="")
    # The players may not have seen all of the dice.
    secret_dice: Mapped[bool] = mapped_column(default=False)
    changes: Mapped[list[Change]] = mapped_column(JSON)
    # The command counted on these rows without changing them: `id`, or `id.column` for one value.
    relied_on: Mapped[str] = mapped_column(default="")


# Any player may read this of an entry now. It is empty when they may read nothing.
PUBLIC_SUMMARY = func.coalesce(Entry.redacted, Entry.summary)
_INSERT = insert(Entry)
# Among an entry's `hidden_parts`, this part is its note.
NOTE_PART = "note"
PUBLIC_NOTE = case((Entry.hidden_parts.contains(f":{NOTE_PART}"), ""), else_=Entry.note)


def in_utc(at: datetime) -> datetime:
    """Put back the time zone of a stored time, which SQLite does not keep."""
    return at.replace(tzinfo=at.tzinfo or UTC)


def add_entry(session: Session, **values: Any) -> None:
    """Insert an entry by a plain statement, which costs half as much as a flush."""
    session.connection().execute(_INSERT, values)
    session.info["entry"] = (values["campaign_id"], values["number"])


def take_changes(session: Session, campaign_id: int) -> list[Change]:
    """Return what this transaction has changed in one campaign, and start afresh."""
    session.flush()
    changes = flushed_changes(session, campaign_id)
    session.info.pop("changes", None)
    return changes


def flushed_changes(session: Session, campaign_id: int) -> list[Change]:
    recorded: dict[tuple[int, int], Change] = session.info.get("changes", {})
    changes = [_net(change) for (owner, _), change in recorded.items() if owner == campaign_id]
    return [change for change in changes if change["before"] != change["after"]]


@cache
def row_classes() -> dict[str, type[Row]]:
    """Map each table's name, as the journal records it, to its row class."""
    classes = (mapper.class_ for mapper in Base.registry.mappers)
    found = {cls.__tablename__: cls for cls in classes if issubclass(cls, Row)}
    return dict(sorted(found.items()))


def tables_of(cls: type[Row]) -> list[Table]:
    """Return a class's tables, starting with that of the class that it extends."""
    return [Base.metadata.tables[table.name] for table in inspect(cls).tables]


@cache
def columns_of(cls: type[Row]) -> tuple[str, ...]:
    keys = (column.key for column in inspect(cls).column_attrs)
    return tuple(key for key in keys if key not in ("campaign_id", "id"))


@cache
def references_of(cls: type[Row]) -> tuple[tuple[str, str], ...]:
    """List each column that points at another row of the campaign, with that row's table."""
    return tuple(
        (key.column_keys[1], key.referred_table.name)
        for table in tables_of(cls)
        for key in table.foreign_key_constraints
        if key.deferrable
    )


def values_of(row: Row) -> Values:
    return {key: getattr(row, key) for key in columns_of(type(row))}


def record_inserts(session: Session, row: Row, copies: Mapping[int, Values]) -> None:
    """Record rows of `row`'s kind, by id, that a plain statement inserted."""
    recorded = session.info.setdefault("changes", {})
    for row_id, after in copies.items():
        change = Change(table=row.__tablename__, id=row_id, before=None, after=after)
        recorded[row.campaign_id, row_id] = change


def _net(change: Change) -> Change:
    before, after = change["before"], change["after"]
    if before is None or after is None:
        return change
    differing = [key for key in after if before[key] != after[key]]
    return {
        **change,
        "before": {key: before[key] for key in differing},
        "after": {key: after[key] for key in differing},
    }


def _record(row: Row, before: Values | None, after: Values | None) -> None:
    session = object_session(row)
    assert session is not None
    recorded = session.info.setdefault("changes", {})
    if earlier := recorded.get((row.campaign_id, row.id)):
        before = None if earlier["before"] is None else {**(before or {}), **earlier["before"]}
        after = None if after is None else {**(earlier["after"] or {}), **after}
    recorded[row.campaign_id, row.id] = Change(
        table=row.__tablename__, id=row.id, before=before, after=after
    )


def _replaced(row: Row) -> Values:
    """Return the stored values that this row no longer has."""
    state = inspect(row)
    touched = set(columns_of(type(row))) - state.unmodified
    histories = {key: state.attrs[key].history for key in columns_of(type(row)) if key in touched}
    return {
        key: (history.deleted or [None])[0]
        for key, history in histories.items()
        if history.added and state.mapper.columns[key].info.get("journalled", True)
    }


@event.listens_for(Row, "after_insert", propagate=True)
def _inserted(_mapper: Mapper[Any], _connection: Any, row: Row) -> None:
    _record(row, None, {key: row.__dict__.get(key) for key in columns_of(type(row))})


@event.listens_for(Row, "after_update", propagate=True)
def _updated(_mapper: Mapper[Any], _connection: Any, row: Row) -> None:
    if before := _replaced(row):
        _record(row, before, {key: getattr(row, key) for key in before})


@event.listens_for(Row, "before_delete", propagate=True)
def _deleted(_mapper: Mapper[Any], _connection: Any, row: Row) -> None:
    _record(row, values_of(row) | _replaced(row), None)
