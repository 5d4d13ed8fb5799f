"""One command, one transaction, one journal entry: finds the campaign and runs the play."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from bot.play.core import cards, entries, inbox, presses, seats, waits
from bot.play.core.caller import Caller
from bot.play.core.cards import Card
from bot.play.core.follow import Pinned, Redraw, Reply, written
from bot.play.core.report import Form, Result, Stuck
from bot.play.core.table import Table
from bot.play.core.visit import EntryDraft, RecordedDice, Visit
from bot.rules.dice import Rng
from bot.rules.refusal import Refusal
from bot.store.characters import Character
from bot.store.database import Database
from bot.store.faults import CommitUnknown
from bot.store.journal import Entry, EntryStatus, changes_so_far, take_changes
from bot.store.reads import Words

# By card: those on whom it has only just begun to wait.
Called = Mapping[int, Sequence[waits.Awaited]]


@dataclass(frozen=True)
class Act:
    """Something that a person asks for."""

    name: str
    play: Callable[[Any], Result | None]
    # Visit if it needs no campaign, Table if any will do, or one game's table.
    needs: type[Visit] = Table
    writes: bool = True
    # A button names its campaign. A command takes the channel's.
    campaign_id: int | None = None
    # What to use in another game's campaign.
    instead: str = ""
    # Autocomplete, which can show nothing but its choices.
    suggests: bool = False


@dataclass(frozen=True)
class Errand(Result):
    """A result that has transactions of its own to run, after the command's. It gives the reply."""

    run: Callable[[Database], Awaitable[Result]]
    # The server and the id of each campaign that it changes.
    touches: Sequence[tuple[int, int]] = ()


@dataclass
class Outcome:
    """All that there is to send, once the transaction has committed."""

    campaign_id: int = 0
    is_gm: bool = False
    named_hidden: bool = False
    changed: bool = False
    form: Form | None = None
    replies: list[Reply] = field(default_factory=list)
    redraws: list[Redraw] = field(default_factory=list)
    # What it wrote, which may have put open cards or pinned views out of date.
    written: Words = field(default_factory=set)
    # The campaigns that an errand has changed, all of whose messages may be out of date.
    touched: Sequence[tuple[int, int]] = ()
    # The latest entry of the GM's inbox that the replies tell.
    heard_to: int = 0


def play_out(session: Session, rng: Rng, caller: Caller, act: Act) -> Outcome:
    """All that happens inside the transaction."""
    session.info.pop("hand", None)
    visit = Visit(session, caller, RecordedDice(rng), EntryDraft(act.name))
    seated = seats.seat(
        visit,
        act.needs,
        act.campaign_id,
        writes=act.writes,
        instead=act.instead,
        travels=presses.travels(act.name),
    )
    try:
        return _finish(visit, act.play(seated), act)
    except Stuck as stuck:
        if isinstance(table := visit.entry.table, Table):
            stuck.campaign_id = table.campaign.id
        raise


async def perform(database: Database, rng: Rng, caller: Caller, act: Act) -> Outcome:
    def work(session: Session) -> Outcome:
        return play_out(session, rng, caller, act)

    if act.writes and caller.guild_id is not None:
        try:
            outcome = await database.write(caller.guild_id, work)
        except CommitUnknown as unknown:
            if not await _is_journalled(database, caller.guild_id, caller.interaction_id):
                raise
            outcome = cast(Outcome, unknown.result)
    else:
        queue = caller.guild_id or caller.user_id
        outcome = await database.read(work, guild_id=queue, urgent=act.suggests)
    if outcome.heard_to and caller.guild_id:
        # If this fails the news comes again, which is no reason to lose the reply.
        with suppress(SQLAlchemyError, OSError):
            heard = inbox.heard(outcome.campaign_id, outcome.heard_to)
            await database.execute(heard, guild_id=caller.guild_id)
    if outcome.replies and isinstance(errand := outcome.replies[0].result, Errand):
        outcome.touched = errand.touches
        try:
            outcome.replies[0], outcome.changed = Reply(await errand.run(database)), True
        except Refusal:
            raise
        except Exception as error:
            # Its earlier transactions may stand.
            raise CommitUnknown(None) from error
    return outcome


async def _is_journalled(database: Database, guild_id: int, interaction_id: int) -> bool:
    """Asked under the server's lock, so after a commit still on its way. Only yes is certain."""
    entry = select(Entry.number).where(Entry.interaction_id == interaction_id)
    try:
        return await database.write(guild_id, lambda session: session.scalar(entry)) is not None
    except Exception:
        return False


def _finish(visit: Visit, result: Result | None, act: Act) -> Outcome:
    table = visit.entry.table
    if not isinstance(table, Table) and isinstance(result, Form):
        return Outcome(form=result)
    if not isinstance(table, Table):
        replies = [Reply(each) for each in (result, *visit.outbox.further)]
        return Outcome(changed=act.writes and bool(visit.entry.status), replies=replies)
    outcome = Outcome(table.campaign.id, table.is_gm, table.outbox.named_hidden)
    if isinstance(result, Form):
        outcome.form = result
        return outcome
    if act.writes:
        _save_cards(table)
        _see_off_the_retired(table)
    relied_on = set(table.entry.relied_on)  # Drawing looks rows up too, without counting on them.
    called = _waits_begun(table) if act.writes else {}
    _gather(table, result, called, outcome)
    if act.writes:
        changes = take_changes(table.session, table.campaign.id)
        outcome.changed = entries.write(table, changes, relied_on, _main(result, outcome))
        outcome.replies += _calls(table, called)
        outcome.written = written(table, changes) if outcome.changed else set()
    if not act.suggests and (news := inbox.take(table)):
        outcome.replies.append(Reply(news))
    outcome.heard_to = table.outbox.heard_to
    return outcome


def _main(result: Result | None, outcome: Outcome) -> Result | None:
    """What gives the journal's entry its headline."""
    if outcome.redraws and (result is None or not outcome.replies):
        return outcome.redraws[0].report
    return outcome.replies[0].result if outcome.replies else None


def _save_cards(table: Table[Any]) -> None:
    dirty = table.session.dirty
    for card in cards.hand(table).cards.values():
        state = card.model_dump(mode="json")
        if state != card.row.state or card.row in dirty or card.just_ended:
            card.row.state = state
            card.redraw(table)


def _see_off_the_retired(table: Table[Any]) -> None:
    """However a character has left play, no card goes on waiting for them."""
    if table.entry.status == EntryStatus.UNDO:
        return
    for change in changes_so_far(table.session, table.campaign.id):
        if (change["after"] or {}).get("retired"):
            cards.see_off(table, table.get(Character, change["id"]))
            _save_cards(table)


def _waits_begun(table: Table[Any]) -> Called:
    hand = cards.hand(table)
    touched = dict.fromkeys([*hand.posted, *hand.redrawn])
    return {each: waits.begun(table, hand.cards[each]) for each in touched}


def _calls(table: Table[Any], called: Called) -> list[Reply]:
    """A card that is already in the channel needs a new message to ping them."""
    hand = cards.hand(table)
    edited = [
        (hand.cards[each], who)
        for each, who in called.items()
        if each not in hand.posted and waits.pings(table, who)
    ]
    if not edited or table.entry.status == EntryStatus.UNDO:
        return []
    return [Reply(waits.call(table, "Over to you", edited[: waits.MOST_CALLED]))]


def _gather(table: Table[Any], result: Result | None, called: Called, outcome: Outcome) -> None:
    hand = cards.hand(table)
    posted = list(dict.fromkeys(hand.posted))
    placed = table.outbox.further if result is None else [result, *table.outbox.further]
    placed_ids = {each.id for each in placed if isinstance(each, Card)}
    for each in (*placed, *(hand.cards[each] for each in posted if each not in placed_ids)):
        if isinstance(each, Pinned):
            outcome.replies.append(Reply(each.posted, pin=each.key, pinned=each.plain))
        elif not isinstance(each, Card):
            outcome.replies.append(Reply(each))
        elif each.id in posted:
            view = cards.draw(table, each)
            view.pings = [*view.pings, *waits.pings(table, called.get(each.id, ()))]
            outcome.replies.append(Reply(view, each.id, is_closed=not each.is_open))
    for card in (hand.cards[each] for each in dict.fromkeys(hand.redrawn) if each not in posted):
        outcome.redraws.append(Redraw.of(card, cards.draw(table, card)))
    outcome.redraws += [Redraw.of(card, report) for card, report in hand.removed]
