"""Reading the journal. A player reads none of the GM's secrets."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, or_, select
from sqlalchemy.orm import defer

from bot.play.core.presses import press
from bot.play.core.report import Button, Result
from bot.play.core.table import Table
from bot.store.journal import Entry, EntryStatus

_PAGE = 8


@dataclass(frozen=True)
class Logged:
    number: int
    at: datetime
    user_id: int | None
    headline: str
    details: str
    note: str
    undone: bool
    secret: bool


@dataclass(frozen=True)
class LogPage(Result):
    entries: list[Logged]
    buttons: list[Button]


def readable(table: Table[Any]) -> Select[Entry]:
    entries = select(Entry).where(Entry.campaign_id == table.campaign.id)
    if table.is_gm:
        return entries
    return entries.where(or_(Entry.summary != "", Entry.user_id == table.caller.user_id))


def as_read(table: Table[Any], entry: Entry, *, public: bool = False) -> Logged:
    """An entry as the caller may read it, or with `public` as anyone may."""
    inside = not public and (table.is_gm or not entry.summary)
    text = (entry.secret_summary if inside else "") or entry.summary
    headline, _, details = text.partition("\n")
    undone, secret = entry.status == EntryStatus.UNDONE, text != entry.summary
    return Logged(
        entry.number, entry.at, entry.user_id, headline, details, entry.note, undone, secret
    )


def show(table: Table[Any], direction: str = "older", number: int = 0) -> LogPage:
    """Pages start from an entry's number, so a long journal is no slower than a short one."""
    entries = readable(table).options(defer(Entry.changes)).limit(_PAGE + 1)
    if direction == "newer":
        entries = entries.where(Entry.number > number).order_by(Entry.number)
    else:
        if number:
            entries = entries.where(Entry.number < number)
        entries = entries.order_by(Entry.number.desc())
    found = table.session.scalars(entries).all()
    page, more = sorted(found[:_PAGE], key=lambda entry: -entry.number), len(found) > _PAGE
    has_newer, has_older = (more, True) if direction == "newer" else (bool(number), more)
    buttons = []
    if page and (has_newer or has_older):
        buttons = [
            turn_page.button("Newer", "newer", page[0].number, disabled=not has_newer),
            turn_page.button("Older", "older", page[-1].number, disabled=not has_older),
        ]
    return LogPage([as_read(table, entry) for entry in page], buttons)


turn_page = press("log", "reads")(show)
