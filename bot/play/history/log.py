"""Reading the journal. A player reads none of the GM's secrets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import ColumnElement, Select, Subquery, case, func, or_, select, true
from sqlalchemy.orm import defer

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.handlers import handler
from bot.play.core.report import Button, Result
from bot.play.history import sessions
from bot.store import text
from bot.store.journal import NOTE_PART, PUBLIC_SUMMARY, Entry, EntryStatus, in_utc

_PAGE = 8
_RENAMING_ACTS = ("character rename", "npc edit", "npc.save")
_MOST_NAMES = 20
# In an entry, this text follows the name of a clock that has just been filled.
FILLED = " is full: "


class Kind(StrEnum):
    ROLLS = "rolls"
    CONSEQUENCES = "consequences"
    CLOCKS = "clocks"
    SCORES = "scores"
    DOWNTIME = "downtime"
    FIGHTS = "fights"
    SHEETS = "sheets"
    CREW = "crew"
    FACTIONS = "factions"
    NOTES = "notes"
    SECRETS = "secrets"


# An entry is of a kind if its act starts with one of these. An act is the name of a command, a
# handler, or a card's kind and action. As in SQL's LIKE, an underscore matches any character.
_ACTS = {
    Kind.CONSEQUENCES: "consequence roll.consequence roll.deal cohort-consequence resist harm "
    "fatal-harm stress trauma",
    Kind.CLOCKS: "clock",
    Kind.SCORES: "score load roll_engagement engagement flashback payoff entanglement table "
    "roll_table",
    Kind.DOWNTIME: "downtime activity extra-activity overindulgence vice-adjust",
    Kind.FIGHTS: "fight attack cast defend bbow.fight bbow.turn bbow-attack bbow-spell bbow-cast "
    "condition bbow.condition bbow.gaze",
    Kind.SHEETS: "character sheet builder import ability counter advance session "
    "specialise technique spell bloodline bbow.build bbow.bloodline bbow.techniques bbow-clarity "
    "new-sheet-question joining unplayed-characters",
    Kind.CREW: "crew new-crew claim payout prison-friends",
    Kind.FACTIONS: "faction",
    Kind.NOTES: "note Keep npc recap",
}


@dataclass(frozen=True)
class Logged:
    at: datetime
    user_id: int | None
    headline: str
    details: str
    note: str
    undone: bool
    secret: bool


@dataclass(frozen=True)
class LogPage(Result):
    # Each entry comes with its number, or with None if it has none for this reader.
    entries: list[tuple[int | None, Logged]]
    buttons: list[Button]
    # The filters name what the page is narrowed to.
    filters: list[str]
    is_gm: bool


def readable(ctx: CampaignContext) -> Select[Entry]:
    """Select the entries that the caller may know of."""
    entries = select(Entry).where(Entry.campaign_id == ctx.campaign.id)
    if ctx.is_gm:
        return entries
    return entries.where(or_(PUBLIC_SUMMARY != "", Entry.user_id == ctx.caller.user_id))


def numbers(ctx: CampaignContext, entries: Sequence[Entry]) -> list[int | None]:
    """Return the number by which the caller knows each entry.

    A gap in the journal's own numbers would betray a secret entry. So only a GM reads those, and a
    player counts just their own entries, which are all that they may undo.
    """
    if ctx.is_gm:
        return [entry.number for entry in entries]
    own = _own_entries(ctx)
    wanted = select(own).where(own.c.number.in_([entry.number for entry in entries]))
    counted = {row.number: row.nth for row in ctx.session.execute(wanted)}
    return [counted.get(entry.number) for entry in entries]


def numbered(ctx: CampaignContext, number: int) -> Entry | None:
    """Return the entry that the caller knows by this number."""
    own = _own_entries(ctx)
    meant = number if ctx.is_gm else select(own.c.number).filter_by(nth=number).scalar_subquery()
    return ctx.session.scalar(readable(ctx).where(Entry.number == meant))


def _own_entries(ctx: CampaignContext) -> Subquery:
    nth = func.row_number().over(order_by=Entry.number).label("nth")
    own = select(Entry.number, nth).filter_by(campaign_id=ctx.campaign.id)
    return own.filter_by(user_id=ctx.caller.user_id).subquery()


def public_summary(entry: Entry) -> str:
    return entry.summary if entry.redacted is None else entry.redacted


def as_read(ctx: CampaignContext, entry: Entry, *, public: bool = False) -> Logged:
    """Return an entry as the caller may read it, or with `public` as anyone may."""
    said, hides_note = public_summary(entry), f":{NOTE_PART}" in entry.hidden_parts
    note = "" if hides_note and (public or not ctx.is_gm) else entry.note
    if not public and (ctx.is_gm or (not entry.summary and entry.redacted is None)):
        said = entry.secret_summary or entry.summary
    elif not said:
        said, note = "" if public else "Something that is now hidden", ""
    headline, _, details = said.partition("\n")
    undone = entry.status == EntryStatus.UNDONE
    secret = said != public_summary(entry) or bool(hides_note and note)
    return Logged(in_utc(entry.at), entry.user_id, headline, details, note, undone, secret)


def wording(ctx: CampaignContext) -> ColumnElement[str]:
    """Return, as SQL, the summary that `as_read` gives the caller."""
    inside = Entry.secret_summary != "" if ctx.is_gm else Entry.summary == ""
    stored = case((inside, Entry.secret_summary), else_=Entry.summary)
    return stored if ctx.is_gm else func.coalesce(Entry.redacted, stored)


def show(ctx: CampaignContext, character: str, kind: Kind | None, session: int) -> LogPage:
    character_id = ctx.named_character(character).id if character else 0
    return show_page(ctx, "older", 0, character_id, kind or "", session)


@handler("log", "reads")
def show_page(
    ctx: CampaignContext,
    direction: str = "older",
    number: int = 0,
    character_id: int = 0,
    kind: str = "",
    session: int = 0,
) -> LogPage:
    """Read one page. It starts from an entry's number, so a long journal is no slower."""
    entries, filters = readable(ctx).options(defer(Entry.changes)).limit(_PAGE + 1), []
    if session:
        entries = entries.where(sessions.during(ctx, session))
        filters.append(f"Game session {session}")
    if kind in tuple(Kind):
        entries = entries.where(_of_kind(ctx, Kind(kind)))
        filters.append(kind.capitalize())
    if character_id:
        name = ctx.get(ctx.characters, character_id).name
        entries = entries.where(_naming(ctx, character_id, name))
        filters.append(name)
    if direction == "newer":
        entries = entries.where(Entry.number > number).order_by(Entry.number)
    else:
        if number:
            entries = entries.where(Entry.number < number)
        entries = entries.order_by(Entry.number.desc())
    found = ctx.session.scalars(entries).all()
    page, more = sorted(found[:_PAGE], key=lambda entry: -entry.number), len(found) > _PAGE
    has_newer, has_older = (more, True) if direction == "newer" else (bool(number), more)
    buttons = []
    if page and (has_newer or has_older):
        kept = (character_id, kind or "all", session) if filters else ()
        buttons = [
            show_page.button("Newer", "newer", page[0].number, *kept, disabled=not has_newer),
            show_page.button("Older", "older", page[-1].number, *kept, disabled=not has_older),
        ]
    read = zip(numbers(ctx, page), (as_read(ctx, entry) for entry in page), strict=True)
    return LogPage(list(read), buttons, filters, ctx.is_gm)


def _naming(ctx: CampaignContext, character_id: int, name: str) -> ColumnElement[bool]:
    """Pick out the entries that name a character, by whichever name they had at the time."""
    renamings = select(Entry.number, Entry.changes).where(
        Entry.campaign_id == ctx.campaign.id, Entry.act.in_(_RENAMING_ACTS), sessions.STANDING
    )
    spans, last = [], ctx.entry.follows
    for number, changes in ctx.session.execute(renamings.order_by(Entry.number.desc())):
        for change in changes:
            if change["id"] == character_id and (old := (change["before"] or {}).get("name")):
                spans.append((name, number, last))
                name, last = old, number
    named = (
        Entry.number.between(first, until) & text.names(wording(ctx), called)
        for called, first, until in [*spans[:_MOST_NAMES], (name, 0, last)]
    )
    return or_(*named)


def _of_kind(ctx: CampaignContext, kind: Kind) -> ColumnElement[bool]:
    """Pick out one kind of entry, going only by what the caller may read."""
    if kind is Kind.SECRETS:
        partly = (Entry.secret_summary != "") | (Entry.hidden_parts != "")
        return partly if ctx.is_gm else Entry.summary == ""
    if kind is Kind.ROLLS:
        seen = true() if ctx.is_gm else ~Entry.secret_dice | (Entry.summary == "")
        return (Entry.dice != "") & seen
    by_act = or_(*(Entry.act.startswith(start) for start in _ACTS[kind].split()))
    # A roll or a consequence may fill a clock too.
    return by_act | wording(ctx).contains(FILLED) if kind is Kind.CLOCKS else by_act
