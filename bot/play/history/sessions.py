"""Game sessions and their numbers. They are counted from the journal, so undo reopens one."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlalchemy import ColumnElement, bindparam, or_, select

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.rules.refusal import require
from bot.store.cards import CardRow
from bot.store.journal import Entry, EntryStatus, Values, in_utc
from bot.store.notes import NoteRow

# These acts end a game session, and give the one under way a number.
END, RENUMBER = "session end", "campaign session"
# The number is read back from the headline, because an export keeps only an entry's words.
_RENUMBERED = re.compile(r"This is game session ([0-9]{1,9})")
# An entry stands if it has not been undone and is not itself an undo.
STANDING = Entry.status.in_([EntryStatus.LIVE, EntryStatus.FINAL])
# At most this many entries of a game session are read.
MOST_READ = 2_000
# With an ORDER BY, SQLite would read the whole journal in order instead of the index of acts.
_MARKS = select(Entry.number, Entry.act, Entry.summary).where(
    Entry.campaign_id == bindparam("campaign"), Entry.act.in_([END, RENUMBER]), STANDING
)


@dataclass(frozen=True)
class GameSession:
    number: int
    # The session's entries are numbered above `after`, up to `end`. The one under way has no end.
    after: int
    end: int | None = None


def every(ctx: CampaignContext) -> list[GameSession]:
    """List the game sessions in order. The last is the one under way."""
    return ctx.derived("game sessions", partial(_load, ctx))


def _load(ctx: CampaignContext) -> list[GameSession]:
    found, number, after = [], 1, 0
    for entry, act, summary in sorted(ctx.session.execute(_MARKS, {"campaign": ctx.campaign.id})):
        if act == END:
            found.append(GameSession(number, after, entry))
            number, after = number + 1, entry
        elif given := _RENUMBERED.match(summary):
            number = int(given[1])
    return [*found, GameSession(number, after)]


def renumber(ctx: CampaignContext, number: int) -> Report:
    """Give the game session under way a number, from which later ones count on."""
    ctx.require_gm("set the game session's number")
    *earlier, now = every(ctx)
    require(number != now.number, f"This is already game session {number}.")
    used = {each.number for each in earlier}
    if number in used:
        ctx.tell(Line(f"It carries on from the earlier game session {number}, in one recap."))
    elif now.number not in used and (summary := ctx.first(NoteRow, session=now.number)):
        summary.session = number
    ctx.entry.act, ctx.entry.status = RENUMBER, EntryStatus.LIVE
    return ctx.report(f"This is game session {number}", footer=f"The next will be {number + 1}.")


def last_ended_at(ctx: CampaignContext) -> datetime | None:
    closing = select(Entry.at).where(Entry.campaign_id == ctx.campaign.id, Entry.act == END)
    at = ctx.session.scalar(closing.where(STANDING).order_by(Entry.number.desc()).limit(1))
    return at and in_utc(at)


def current(ctx: CampaignContext) -> int:
    return every(ctx)[-1].number


def end(ctx: CampaignContext) -> int:
    """Make this command's entry end the game session under way, and return that one's number."""
    ctx.entry.act, ctx.entry.status = END, EntryStatus.LIVE
    return current(ctx)


def during(ctx: CampaignContext, number: int) -> ColumnElement[bool]:
    """Pick out the entries of the game session with this number."""
    found = every(ctx)
    spans = [
        Entry.number.between(each.after + 1, each.end) if each.end else Entry.number > each.after
        for each in found
        if each.number == number
    ]
    under_way = f"The one under way is number {found[-1].number}."
    require(spans, f"There is no game session {number}. {under_way}")
    return or_(*spans)


def beginning(ctx: CampaignContext) -> dict[int, Values]:
    """Map each row's id to the values that this game session has changed, as they first were."""
    public = select(Entry.changes).where(
        Entry.campaign_id == ctx.campaign.id,
        during(ctx, current(ctx)),
        STANDING,
        Entry.summary != "",
    )
    newest_first = public.order_by(Entry.number.desc()).limit(MOST_READ)
    began: dict[int, Values] = {}
    for changes in ctx.session.scalars(newest_first.execution_options(yield_per=100)):
        for change in changes:
            if change["table"] != CardRow.__tablename__:
                # A row made in this game session counts from how it was made.
                began.setdefault(change["id"], {}).update(change["before"] or change["after"] or {})
    return began
