"""Game sessions, numbered from 1. They are counted from the journal, so undo reopens one."""

from typing import Any

from sqlalchemy import ColumnElement, select

from bot.play.core.table import Table
from bot.rules.refusal import require
from bot.store.journal import Entry, EntryStatus

# The act of the entry that closes a game session.
END = "session end"
# Entries that have been neither undone nor are an undo.
STANDING = Entry.status.in_([EntryStatus.LIVE, EntryStatus.FINAL])


def ends(table: Table[Any]) -> list[int]:
    """The number of the entry that closed each finished game session, in order."""
    closing = select(Entry.number).where(Entry.campaign_id == table.campaign.id, Entry.act == END)
    return list(table.session.scalars(closing.where(STANDING).order_by(Entry.number)))


def current(table: Table[Any]) -> int:
    """The number of the game session under way."""
    return len(ends(table)) + 1


def end(table: Table[Any]) -> int:
    """Make this command's entry close the game session under way, and give that one's number."""
    table.entry.act, table.entry.status = END, EntryStatus.LIVE
    return current(table)


def during(table: Table[Any], number: int) -> ColumnElement[bool]:
    """Picks out the entries of one game session."""
    bounds = [0, *ends(table)]
    require(
        1 <= number <= len(bounds),
        f"There is no game session {number}. The one under way is number {len(bounds)}.",
    )
    since = Entry.number > bounds[number - 1]
    return since if number == len(bounds) else since & (Entry.number <= bounds[number])
