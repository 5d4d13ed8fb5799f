"""One command, one transaction, one journal entry: finds the campaign and runs the play."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any, cast

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.play.core import cards, entries, seats
from bot.play.core.caller import Caller
from bot.play.core.cards import Card
from bot.play.core.report import Form, Report, Result, Stuck
from bot.play.core.table import Table
from bot.play.core.visit import EntryDraft, RecordedDice, Visit
from bot.rules.dice import Rng
from bot.rules.refusal import Refusal
from bot.store.cards import CardRow
from bot.store.clocks import Clock
from bot.store.database import Database
from bot.store.faults import CommitUnknown
from bot.store.journal import Entry, take_changes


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


@dataclass(frozen=True)
class Reply:
    result: Result | None
    card_id: int | None = None


@dataclass(frozen=True)
class Redraw:
    card_id: int
    channel_id: int | None
    message_id: int | None
    report: Report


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
    board_is_stale: bool = False


def play_out(session: Session, rng: Rng, caller: Caller, act: Act) -> Outcome:
    """All that happens inside the transaction."""
    session.info.pop("hand", None)
    visit = Visit(session, caller, RecordedDice(rng), EntryDraft(act.name))
    seated = seats.seat(visit, act.needs, act.campaign_id, act.writes, act.instead)
    try:
        return _finish(visit, act.play(seated), act.writes)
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
        outcome = await database.read(work)
    if outcome.replies and isinstance(errand := outcome.replies[0].result, Errand):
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


async def remember_message(
    database: Database, campaign_id: int, card_id: int, channel_id: int, message_id: int
) -> None:
    await database.execute(
        update(CardRow)
        .where(CardRow.campaign_id == campaign_id, CardRow.id == card_id)
        .values(channel_id=channel_id, message_id=message_id)
    )


def _finish(visit: Visit, result: Result | None, writes: bool) -> Outcome:
    table = visit.entry.table
    if not isinstance(table, Table):
        replies = [Reply(each) for each in (result, *visit.outbox.further)]
        return Outcome(changed=writes and bool(visit.entry.status), replies=replies)
    outcome = Outcome(table.campaign.id, table.is_gm, table.outbox.named_hidden)
    if isinstance(result, Form):
        outcome.form = result
        return outcome
    if writes:
        _save_cards(table)
    relied_on = set(table.entry.relied_on)  # Drawing looks rows up too, without counting on them.
    _gather(table, result, outcome)
    if writes:
        changes = take_changes(table.session, table.campaign.id)
        shown = [reply.result for reply in outcome.replies[:1] if result is not None]
        shown = shown or [redraw.report for redraw in outcome.redraws]
        shown = shown or [reply.result for reply in outcome.replies]
        outcome.changed = entries.write(table, changes, relied_on, next(iter(shown), None))
        outcome.board_is_stale = table.campaign.board_message_id is not None and any(
            change["table"] == Clock.__tablename__ for change in changes
        )
    return outcome


def _save_cards(table: Table[Any]) -> None:
    dirty = table.session.dirty
    for card in cards.hand(table).cards.values():
        state = card.model_dump(mode="json")
        if state != card.row.state or card.row in dirty or card.just_ended:
            card.row.state = state
            card.redraw(table)


def _gather(table: Table[Any], result: Result | None, outcome: Outcome) -> None:
    posted = list(dict.fromkeys(cards.hand(table).posted))
    placed = table.outbox.further if result is None else [result, *table.outbox.further]
    placed_ids = {each.id for each in placed if isinstance(each, Card)}
    for each in (
        *placed,
        *(cards.hand(table).cards[each] for each in posted if each not in placed_ids),
    ):
        if not isinstance(each, Card):
            outcome.replies.append(Reply(each))
        elif each.id in posted:
            outcome.replies.append(Reply(cards.draw(table, each), each.id))
    for card_id in dict.fromkeys(cards.hand(table).redrawn):
        card = cards.hand(table).cards[card_id]
        if card_id not in posted:
            outcome.redraws.append(_redraw(card, cards.draw(table, card)))
    outcome.redraws += [_redraw(card, report) for card, report in cards.hand(table).removed]


def _redraw(card: Card, report: Report) -> Redraw:
    return Redraw(card.id, card.row.channel_id, card.row.message_id, replace(report, ping=None))
