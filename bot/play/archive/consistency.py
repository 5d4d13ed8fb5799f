"""Checks that an uploaded export's rows agree, by loading its sheets and cards as play would."""

import logging
import random
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, Text, cast, func, insert, select
from sqlalchemy.orm import Session

from bot.play.archive import checks
from bot.play.archive.parser import BadFile
from bot.play.archive.scratch import CAMPAIGN, Scratch
from bot.play.core import card_messages, cards, dispatch
from bot.play.core.caller import Caller
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.dispatch import Request
from bot.play.core.report import Report, Result
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store.campaigns import Member, Standing
from bot.store.cards import CardRow, CardStatus
from bot.store.characters import Character

log = logging.getLogger(__name__)

# No file can bar an id below zero.
_GM = Caller(-1, 1, datetime(2000, 1, 1, tzinfo=UTC), guild_id=1)
_MOST_CARDS_SHOWN = 20_000
_BATCH = 20

Check = Callable[[CampaignContext], Result | None]


def checked(content: bytes) -> Scratch:
    """Read an upload into a scratch database, for the caller to close, or raise `BadFile`."""
    scratch = Scratch(checks.header(content))
    try:
        scratch.fill(content)
        _check(scratch)
    except BaseException:
        scratch.close()
        raise
    return scratch


def _check(scratch: Scratch) -> None:
    connection = scratch.connection
    gm = {"discord_id": _GM.user_id, "standing": Standing.GM}
    connection.execute(insert(Member).values(campaign_id=CAMPAIGN, id=1, **gm))
    connection.commit()

    def run(check: Check, place: str, cause: str, *, keep: bool = False) -> None:
        """Blame the file for anything that would have been a crash, which a refusal is not."""
        try:
            with Session(connection) as session:
                request = Request("", check, writes=False, campaign_id=CAMPAIGN)
                dispatch.run_request(session, random.Random(), _GM, request)
                if keep:
                    session.commit()
                    connection.commit()
        except (BadFile, MemoryError):
            raise
        except Refusal:
            pass
        except Exception:
            log.warning("An uploaded export failed its check at %s", place, exc_info=True)
            raise BadFile(cause, place) from None
        finally:
            connection.rollback()

    excess = _oldest_over_the_limit(connection)
    scratch.counts["cancelled"] = len(excess)
    for at in range(0, len(excess), _BATCH):
        cancel = partial(_cancel, excess[at : at + _BATCH])
        run(cancel, "tables.cards", "one of the oldest can't be cancelled", keep=True)
    if _oldest_over_the_limit(connection):
        raise BadFile(_too_many_open(), "tables.cards")
    run(_game, "tables", "these contradict one another")
    for row_id in connection.scalars(select(Character.id)).all():
        place = scratch.place(row_id)
        run(partial(_sheet, row_id, place), place, "this sheet can't be shown")
    open_first = select(CardRow.id).order_by(CardRow.status != CardStatus.OPEN, CardRow.id.desc())
    for row_id in connection.scalars(open_first.limit(_MOST_CARDS_SHOWN)).all():
        cause = "this card can't be shown. Remove it from the file"
        run(partial(_card, row_id), scratch.place(row_id), cause)


def _oldest_over_the_limit(connection: Connection) -> list[int]:
    """Pick the open cards to cancel, so that one command can load all the rest."""
    sizes = select(CardRow.id, CardRow.kind, func.length(cast(CardRow.state, Text)))
    found = connection.execute(sizes.filter_by(status=CardStatus.OPEN).order_by(CardRow.id)).all()
    over, picked = sum(size for _, _, size in found) - limits.IMPORT_OPEN_CARDS_TEXT, []
    for row_id, kind, size in found:
        if over > 0 and cards.KINDS[kind].goes_stale:
            over -= size
            picked.append(row_id)
    if over > 0:
        raise BadFile(_too_many_open(), "tables.cards")
    return picked


def _too_many_open() -> str:
    most = f"{limits.IMPORT_OPEN_CARDS_TEXT:,} characters"
    return f"the open cards are over the limit of {most}. Close some"


def _cancel(card_ids: list[int], ctx: CampaignContext) -> None:
    for row in ctx.all(CardRow, CardRow.id.in_(card_ids)):
        cards.load(ctx, row).withdraw(ctx)


def _game(ctx: CampaignContext) -> None:
    try:
        ctx.game.check(ctx)
    except Refusal as refused:
        raise BadFile(str(refused), "tables") from None


def _sheet(character_id: int, place: str, ctx: CampaignContext) -> Result | None:
    who = ctx.get(ctx.characters, character_id)
    for words in ctx.game.words:
        try:
            if words.changed and getattr(who, words.column):
                words.changed(ctx, who)
        except Refusal as refused:
            raise BadFile(str(refused), f"{place}.{words.column}") from None
    return ctx.game.show_sheet(ctx, who)


def _card(card_id: int, ctx: CampaignContext) -> Report:
    return card_messages.draw(ctx, cards.Card.get(ctx, card_id))
