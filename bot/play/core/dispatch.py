"""Runs a request in one transaction, writes its journal entry and gathers what to send."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from bot.play.core import card_messages, cards, entries, handlers, hiding, inbox, lookup, waits
from bot.play.core.caller import Caller
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card
from bot.play.core.context import Context, EntryDraft, RecordedDice
from bot.play.core.follow import Pinned, Redraw, Reply, written
from bot.play.core.report import Form, RefusalWithButtons, Report, Result
from bot.play.core.rewording import Rewording
from bot.play.core.texts import reworded
from bot.rules.dice import Rng
from bot.rules.refusal import Refusal
from bot.store.characters import Character
from bot.store.database import Database
from bot.store.faults import CommitUnknown
from bot.store.journal import Entry, EntryStatus, flushed_changes, take_changes
from bot.store.reads import ReadSet

# Map each card's id to the people that it newly waits for.
Called = Mapping[int, Sequence[waits.Awaited]]


@dataclass(frozen=True)
class Request:
    """A command, press or autocomplete, as a function to run with a context."""

    name: str
    play: Callable[[Any], Result | None]
    # The function takes this class: `Context` for no campaign, or `CampaignContext` or a subclass.
    needs: type[Context] = CampaignContext
    writes: bool = True
    # A button names its campaign. A command takes the channel's.
    campaign_id: int | None = None
    # A campaign of another game is told to use this command instead.
    instead: str = ""
    # The request is for autocomplete, which can show nothing but its choices.
    suggests: bool = False
    has_file: bool = False


@dataclass(frozen=True)
class FollowUpJob(Result):
    """A result that runs transactions of its own after the command's, and then gives the reply."""

    run: Callable[[Database], Awaitable[Result]]
    # The job changes these campaigns, each given as a server's id and a campaign's.
    touches: Sequence[tuple[int, int]] = ()


@dataclass
class Outcome:
    """Everything that there is to send once the transaction has committed."""

    campaign_id: int = 0
    is_gm: bool = False
    secret_options: bool = False
    changed: bool = False
    form: Form | None = None
    replies: list[Reply] = field(default_factory=list)
    redraws: list[Redraw] = field(default_factory=list)
    # The command wrote these, which may have put open cards or pinned views out of date.
    written: ReadSet = field(default_factory=set)
    # These are the numbers of the journal's last entry before the command, and after it.
    entries: tuple[int, int] = (0, 0)
    # A follow-up job changed these campaigns, so any of their messages may be out of date.
    touched: Sequence[tuple[int, int]] = ()
    # The replies show the GM's inbox up to the entry with this number.
    inbox_read_to: int = 0


def run_request(session: Session, rng: Rng, caller: Caller, request: Request) -> Outcome:
    """Do the part of a request that happens inside its transaction."""
    session.info.pop("cards", None)
    ctx = Context(session, caller, RecordedDice(rng), EntryDraft(request.name))
    resolved = lookup.context_for(
        ctx,
        request.needs,
        request.campaign_id,
        writes=request.writes,
        instead=request.instead,
        travels=handlers.travels(request.name),
    )
    try:
        return _finish(ctx, request.play(resolved), request)
    except Refusal as refusal:
        if isinstance(campaign_ctx := ctx.entry.ctx, CampaignContext):
            Rewording(campaign_ctx).refusal(refusal)
            if isinstance(refusal, RefusalWithButtons):
                refusal.campaign_id = campaign_ctx.campaign.id
        raise


async def perform(database: Database, rng: Rng, caller: Caller, request: Request) -> Outcome:
    def work(session: Session) -> Outcome:
        return run_request(session, rng, caller, request)

    if request.writes and caller.guild_id is not None:
        try:
            outcome = await database.write(caller.guild_id, work, kept=True)
        except CommitUnknown as unknown:
            if not await _is_journalled(database, caller.guild_id, caller.interaction_id):
                raise
            outcome = cast(Outcome, unknown.result)
    else:
        queue, kept = caller.guild_id or caller.user_id, caller.guild_id is not None
        outcome = await database.read(work, guild_id=queue, urgent=request.suggests, kept=kept)
    if outcome.inbox_read_to and caller.guild_id:
        # If this fails the inbox is shown again, which is no reason to lose the reply.
        with suppress(SQLAlchemyError, OSError):
            mark_read = inbox.mark_read(outcome.campaign_id, outcome.inbox_read_to)
            await database.execute(mark_read, guild_id=caller.guild_id)
    if outcome.replies and isinstance(job := outcome.replies[0].result, FollowUpJob):
        outcome.touched = job.touches
        try:
            outcome.replies[0], outcome.changed = Reply(await job.run(database)), True
        except Refusal:
            raise
        except Exception as error:
            # The job's earlier transactions may have committed.
            raise CommitUnknown(None) from error
    return outcome


async def _is_journalled(database: Database, guild_id: int, interaction_id: int) -> bool:
    """Say whether the interaction certainly committed. The lock waits for a commit in flight."""
    entry = select(Entry.number).where(Entry.interaction_id == interaction_id)
    try:
        return await database.write(guild_id, lambda session: session.scalar(entry)) is not None
    except Exception:
        return False


def _finish(ctx: Context, result: Result | None, request: Request) -> Outcome:
    campaign_ctx = ctx.entry.ctx
    if not isinstance(campaign_ctx, CampaignContext) and isinstance(result, Form):
        return Outcome(form=result)
    if not isinstance(campaign_ctx, CampaignContext):
        replies = [Reply(each) for each in (result, *ctx.outbox.further)]
        return Outcome(changed=request.writes and bool(ctx.entry.status), replies=replies)
    outcome = Outcome(campaign_ctx.campaign.id, campaign_ctx.is_gm)
    words = Rewording(campaign_ctx)
    if isinstance(result, Form):
        outcome.form = reworded(result, words.text)
        return outcome
    if request.writes:
        loaded = cards.loaded_cards(campaign_ctx)
        for card_id in {*loaded.posted, *loaded.redrawn}:
            words.remember(loaded.cards[card_id])
        _save_cards(campaign_ctx)
        _update_waiting_cards(campaign_ctx)
    # Drawing looks rows up too, without counting on them.
    relied_on = set(campaign_ctx.entry.relied_on)
    called = _waits_begun(campaign_ctx) if request.writes else {}
    _gather(campaign_ctx, result, called, outcome)
    if request.writes:
        changes = take_changes(campaign_ctx.session, campaign_ctx.campaign.id)
        main, private = _main(result, outcome), _is_private(outcome)
        outcome.changed = entries.write(
            campaign_ctx, changes, relied_on, main, words.text, private=private
        )
        outcome.replies += _calls(campaign_ctx, called)
        outcome.written = written(campaign_ctx, changes) if outcome.changed else set()
    if not request.suggests and (unread := inbox.take(campaign_ctx)):
        outcome.replies.append(Reply(unread))
    if isinstance(result, Report) or not (request.suggests or isinstance(result, FollowUpJob)):
        _reword(outcome, words)
    outcome.entries = (ctx.entry.follows, ctx.entry.number or ctx.entry.follows)
    outcome.inbox_read_to = campaign_ctx.outbox.inbox_read_to
    # Nobody can tell what else a GM's file holds. A press has no options to show.
    is_secret = ctx.outbox.secret_options or (request.has_file and campaign_ctx.is_gm)
    outcome.secret_options = is_secret and request.name not in handlers.HANDLERS
    return outcome


def _reword(outcome: Outcome, words: Rewording) -> None:
    outcome.replies = [
        replace(each, result=words.result(each.result), pinned=words.result(each.pinned))
        for each in outcome.replies
    ]
    outcome.redraws = [replace(each, report=words.result(each.report)) for each in outcome.redraws]


def _is_private(outcome: Outcome) -> bool:
    """Say whether the channel sees nothing of the command."""
    shown = [*(each.result for each in outcome.replies), *(each.report for each in outcome.redraws)]
    return all(isinstance(each, Report) and (each.private or each.secret) for each in shown)


def _main(result: Result | None, outcome: Outcome) -> Result | None:
    """Pick the result that gives the journal's entry its headline."""
    if outcome.redraws and (result is None or not outcome.replies):
        return outcome.redraws[0].report
    return outcome.replies[0].result if outcome.replies else None


def _save_cards(ctx: CampaignContext) -> None:
    dirty = ctx.session.dirty
    for card in cards.loaded_cards(ctx).cards.values():
        state = card.model_dump(mode="json")
        if state != card.row.state or card.row in dirty or card.just_ended:
            card.row.state = state
            card.redraw(ctx)


def _update_waiting_cards(ctx: CampaignContext) -> None:
    """Keep cards from waiting for a character who has retired, or naming what is now hidden."""
    # A needless flush would insert a new card, only to update it with whom it waits on.
    if any(getattr(row, "retired", 0) for row in ctx.session.dirty):
        ctx.session.flush()
    for change in flushed_changes(ctx.session, ctx.campaign.id):
        if (change["after"] or {}).get("retired") and ctx.entry.status != EntryStatus.UNDO:
            cards.withdraw_stranded(ctx, ctx.get(Character, change["id"]))
            _save_cards(ctx)
    if hiding.mask_waiting_cards(ctx):
        _save_cards(ctx)


def _waits_begun(ctx: CampaignContext) -> Called:
    loaded = cards.loaded_cards(ctx)
    touched = dict.fromkeys([*loaded.posted, *loaded.redrawn])
    return {each: waits.record(ctx, loaded.cards[each]) for each in touched}


def _calls(ctx: CampaignContext, called: Called) -> list[Reply]:
    """Ping for the cards that were edited. That takes a new message, since an edit pings nobody."""
    loaded = cards.loaded_cards(ctx)
    edited = [
        (loaded.cards[each], who)
        for each, who in called.items()
        if each not in loaded.posted and waits.pings(ctx, who)
    ]
    if not edited or ctx.entry.status == EntryStatus.UNDO:
        return []
    pings = waits.first_pings(ctx, edited)
    title = "Over to you" if pings else "Over to the GM"
    report = replace(waits.call(ctx, title, edited[: waits.MOST_CALLED]), pings=pings)
    # A GM who is present may still miss an edit, but needs no word of each finished roll.
    return [Reply(report)] if report.pings or any(card.is_open for card, _ in edited) else []


def _gather(ctx: CampaignContext, result: Result | None, called: Called, outcome: Outcome) -> None:
    loaded = cards.loaded_cards(ctx)
    posted = list(dict.fromkeys(loaded.posted))
    placed = ctx.outbox.further if result is None else [result, *ctx.outbox.further]
    placed_ids = {each.id for each in placed if isinstance(each, Card)}
    for each in (*placed, *(loaded.cards[each] for each in posted if each not in placed_ids)):
        if isinstance(each, Pinned):
            outcome.replies.append(Reply(each.posted, pin=each.key, pinned=each.plain))
        elif not isinstance(each, Card):
            outcome.replies.append(Reply(each))
        elif each.id in posted:
            view = card_messages.draw(ctx, each)
            view.pings = [*view.pings, *waits.first_pings(ctx, [(each, called.get(each.id, ()))])]
            outcome.replies.append(Reply(view, each.id, is_closed=not each.is_open))
    skipped = {*posted, *loaded.left_as_posted}
    for card in (
        loaded.cards[each] for each in dict.fromkeys(loaded.redrawn) if each not in skipped
    ):
        outcome.redraws.append(Redraw.of(card, card_messages.draw(ctx, card)))
    outcome.redraws += [Redraw.of(card, report) for card, report in loaded.removed]
