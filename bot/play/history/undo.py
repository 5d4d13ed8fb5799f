"""Undo: one whole command or press, on every row that it touched."""

import re
from collections.abc import Iterator
from contextlib import nullcontext

from sqlalchemy import Select
from sqlalchemy.orm import defer

from bot.play.clocks.ends import watching_clocks
from bot.play.clocks.ticks import faces_of
from bot.play.core import card_messages, cards, marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.report import Report, Result, Style, Tone
from bot.play.core.rows import Gone
from bot.play.history import log
from bot.rules import limits
from bot.rules.refusal import Refusal, require
from bot.rules.words import listed, shortened
from bot.store import redaction, reversal
from bot.store.base import Named, Row
from bot.store.cards import CardRow
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.counters import CharacterCounter, CounterRow
from bot.store.journal import Change, Entry, EntryStatus, row_classes

_MOST_FACTS = 15
_MOST_CORRECTIONS = 3
_OFFERED = 25


def undo(ctx: CampaignContext, typed: str) -> Result:
    entry = _numbered(ctx, typed) if typed else ctx.session.scalar(_undoable(ctx).limit(1))
    if entry is None:
        raise Refusal("There is nothing to undo." if ctx.is_gm else "You have nothing to undo.")
    if not ctx.is_gm and entry.redacted == "":
        raise _ask_the_gm(ctx, entry)
    # Discord shows the option, which may have the entry's secrets. A GM's number counts them too.
    ctx.outbox.secret_options |= bool(typed) and (ctx.is_gm or log.as_read(ctx, entry).secret)
    _require_clear(ctx, entry)
    if ctx.is_gm or not _needs_consent(ctx, entry):
        return _revert(ctx, entry)
    require(
        all(card.number != entry.number for card in UndoRequestCard.open_ones(ctx)),
        "The GM has already been asked to undo that; /pending shows the card.",
    )
    # A bare /undo skips this request, as it skips an undo.
    ctx.entry.status = EntryStatus.UNDO
    return UndoRequestCard(number=entry.number).post(ctx)


def _ask_the_gm(ctx: CampaignContext, entry: Entry) -> Refusal:
    return _refusal(ctx, entry, "can't be undone now. Ask the GM.")


def _refusal(ctx: CampaignContext, entry: Entry, why: str) -> Refusal:
    (number,) = log.numbers(ctx, [entry])
    return Refusal(f"Entry #{number} {why}")


def offers(ctx: CampaignContext) -> list[tuple[str, str]]:
    """List for autocomplete the latest entries that the caller might undo, as label and value."""
    latest = _undoable(ctx).options(defer(Entry.changes)).limit(_OFFERED)
    entries = ctx.session.scalars(latest).all()
    read = (log.as_read(ctx, entry) for entry in entries)
    return [
        (marks.unmarked(f"#{number} {each.headline} · {each.details}").rstrip(" ·"), str(number))
        for number, each in zip(log.numbers(ctx, entries), read, strict=True)
    ]


def _undoable(ctx: CampaignContext) -> Select[Entry]:
    mine = [] if ctx.is_gm else [Entry.user_id == ctx.caller.user_id]
    live = log.readable(ctx).where(Entry.status == EntryStatus.LIVE, *mine)
    return live.order_by(Entry.number.desc())


def _numbered(ctx: CampaignContext, typed: str) -> Entry:
    digits = re.match(r"#?\s*([0-9]{1,9})\b", typed)
    if entry := digits and log.numbered(ctx, int(digits[1])):
        return entry
    missing = f"no entry “{shortened(typed, 40)}”. /log shows their numbers."
    require(ctx.is_gm, f"You have {missing} Only the GM can undo other people's entries.")
    raise Refusal(f"There is {missing}")


def _require_clear(ctx: CampaignContext, entry: Entry) -> None:
    reasons = {
        EntryStatus.UNDONE: "has already been undone.",
        EntryStatus.UNDO: "is itself an undo. Run the first command again instead.",
        EntryStatus.FINAL: "can't be undone: it founded or moved the campaign, or it is history "
        "from an import or an erasure.",
    }
    if reason := reasons.get(EntryStatus(entry.status)):
        raise _refusal(ctx, entry, reason)
    if blocked := reversal.obstacle(ctx.session, entry, ctx.entry.follows):
        later = blocked.entry
        if not blocked.reason:
            why = f"is too far back: over {limits.UNDO_PAST:,} later entries may rest on it."
        elif ctx.is_gm or log.public_summary(later):
            (number,) = log.numbers(ctx, [later])
            which = f"the later entry #{number}" if number else "a later entry"
            remedy = "Undo that one first." if number else "Ask the GM to undo that one first."
            headline = log.as_read(ctx, later).headline
            why = f"can't be undone, because {which} ({headline}) {blocked.reason}. {remedy}"
        else:
            raise _ask_the_gm(ctx, entry)
        raise _refusal(ctx, entry, why + _corrections(ctx, entry))
    if noun := reversal.taken_since(ctx.session, entry):
        why = f"can't be undone, because another {noun} has since taken its name or place."
        raise _refusal(ctx, entry, f"{why} Rename or remove that one first.")


def _corrections(ctx: CampaignContext, entry: Entry) -> str:
    """Suggest the commands that would take the entry's changes back by hand."""
    commands, rows = [], reversal.rows_of(ctx.session, entry)
    for change in entry.changes:
        row, before, after = rows.get(change["id"]), change["before"], change["after"]
        if row and before and after and ctx.sees(row):
            commands.append(row.correction(before, after))
    offered = [marks.code(each) for each in commands if each][:_MOST_CORRECTIONS]
    return f" Or correct it directly with {listed(offered)}." if offered else ""


def _needs_consent(ctx: CampaignContext, entry: Entry) -> bool:
    """Say whether a player's undo needs the GM's consent.

    It does if the entry rolled dice or used a right that the player has since lost, or if undoing
    it would wipe a later edit. A secret is no reason, since having to ask would betray the secret.
    """
    if entry.dice or entry.by_gm or reversal.is_edited_since(ctx.session, entry):
        return True
    relied = (mark.partition(".") for mark in entry.relied_on.split())
    played = {int(row_id) for row_id, _, column in relied if column == "owner_id"}
    given = {change["id"] for change in entry.changes if "owner_id" in (change["before"] or ())}
    characters = (ctx.peek(ctx.characters, each) for each in played - given)
    return any(who and not ctx.owns(who) for who in characters)


def _revert(ctx: CampaignContext, entry: Entry) -> Report:
    touched = [change for change in entry.changes if change["table"] == CardRow.__tablename__]
    for change in touched:
        if change["before"] is None:
            card = cards.load(ctx, ctx.get(CardRow, change["id"]))
            cards.loaded_cards(ctx).removed.append(
                (card, card_messages.spent(card_messages.draw(ctx, card), "Undone"))
            )
    for change in touched:
        cards.loaded_cards(ctx).cards.pop(change["id"], None)  # Its old state must not be saved.
    moves_clocks = any(change["table"] == Clock.__tablename__ for change in entry.changes)
    with watching_clocks(ctx) if moves_clocks else nullcontext():
        rows = reversal.revert(ctx.session, entry)
        restored = [(change, rows.get(change["id"])) for change in entry.changes]
        facts = dict.fromkeys(fact for pair in restored for fact in _restored(ctx, *pair))
        ctx.tell(*list(facts)[:_MOST_FACTS])
    for name in {change["table"] for change in entry.changes if change["after"] is None}:
        ctx.require_room(row_classes()[name], more=0)
    for card in (cards.load(ctx, row) for _, row in restored if isinstance(row, CardRow)):
        card.redraw(ctx)
    for request in UndoRequestCard.open_ones(ctx):
        if request.number == entry.number:
            request.close()
    ctx.game.after_undo(ctx, entry.changes)
    ctx.entry.status = EntryStatus.UNDO
    if entry.private and entry.by_gm:
        # The GM took back something that the channel never saw, perhaps a secret typed by mistake.
        redaction.withhold(entry)
    # Undoing a reveal hides the row again, and the entry is not redacted until the command ends.
    hides = any(
        (change["before"] or {}).get("hidden") for change in entry.changes if change["after"]
    )
    is_secret = hides or not log.public_summary(entry)
    headline = log.as_read(ctx, entry, public=not is_secret).headline
    title = f"Undone: {marks.unmarked(headline)}"
    report = ctx.report(title, tone=Tone.SPENT)
    report.secret, report.private = is_secret, entry.private
    ctx.entry.headline = f"Undid: {headline}"
    return report


def _restored(ctx: CampaignContext, change: Change, row: Row | None) -> Iterator[Fact]:
    """Yield the facts that say what a change's row reads now."""
    cls, values = row_classes()[change["table"]], change["before"] or change["after"] or {}
    hidden = bool(values.get("hidden") or getattr(row, "hidden", False))
    holder = None
    if cls is CharacterCounter:
        holder = ctx.peek(Character, getattr(row, "character_id", values.get("character_id")))
        if holder is None:
            return
        hidden = holder.npc
    if isinstance(row, Clock):
        yield from faces_of(row)
    elif issubclass(cls, Named) and (row is None or change["after"] is None):
        fate = "gone" if row is None else "back"
        yield Line(f"The {cls.noun} {values['name']} is {fate}.", secret=hidden)
    elif isinstance(row, CounterRow):
        yield Gauge(
            row.name, row.value, row.top, owner=holder.name if holder else "", secret=hidden
        )
    elif row is not None and change["after"] is not None:
        for column, (label, _) in cls.gauges.items():
            if column in values:
                owner, top = getattr(row, "name", ""), ctx.top_of(row, column)
                yield Gauge(label, values[column], top, owner=owner, secret=hidden)


class UndoRequestCard(Card):
    """A player's request for an undo. Undoing a roll without the GM would buy a reroll."""

    kind = "undo-request"
    shows_cancel = False

    number: int

    def view(self, ctx: CampaignContext) -> Report:
        entry = ctx.session.get(Entry, (ctx.campaign.id, self.number))
        if entry is None:
            raise Gone("An import left that entry behind.")
        read = log.as_read(ctx, entry, public=True)
        facts = [
            Line(marks.unmarked(read.headline) or "A secret roll", "strong"),
            Line(read.details),
        ]
        if self.is_done:
            return Report("The GM agreed to the undo", tone=Tone.SPENT)
        return Report(
            "Undo this?",
            [*facts, Line(f"{marks.member(self.row.author_id)} asks the GM to take this back.")],
            tone=Tone.WAITING,
            controls=[
                self.button("Undo", self.approve, style=Style.MAIN),
                self.button("Keep it", self.cancel),
            ],
        )

    def waits_on(self, ctx: CampaignContext) -> list[None]:
        return [None]

    def may_cancel(self, ctx: CampaignContext) -> bool:
        return ctx.is_gm or self.row.author_id == ctx.caller.user_id

    def cancelled(self, ctx: CampaignContext) -> None:
        ctx.entry.status = EntryStatus.UNDO

    @card_action()
    def approve(self, ctx: CampaignContext) -> Report:
        ctx.require_gm("undo a roll")
        entry = _numbered(ctx, str(self.number))
        _require_clear(ctx, entry)
        return _revert(ctx, entry)
