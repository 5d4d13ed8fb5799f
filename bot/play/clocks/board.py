"""What the board shows, and where it is posted. It never holds a hidden clock."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.play.clocks.ticks import clocks_in_play, face_of
from bot.play.core.facts import ClockFace
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.store.campaigns import Campaign
from bot.store.clocks import Clock
from bot.store.database import Database


@dataclass(frozen=True)
class Board(Result):
    faces: tuple[ClockFace, ...]
    # Whether its message is the one kept current.
    live: bool


@dataclass(frozen=True)
class Posted:
    board: Board
    channel_id: int
    message_id: int


def post(table: Table[Any]) -> Board:
    """Anyone may look. Only the GM moves the live board, unless there is none."""
    return _board(table.all(Clock), live=table.is_gm or table.campaign.board_message_id is None)


def _board(clocks: Sequence[Clock], *, live: bool) -> Board:
    unfilled = {clock.id for clock in clocks if not clock.full}
    in_play = clocks_in_play(clocks)
    return Board(
        tuple(face_of(c, why="locked" if c.after_id in unfilled else "") for c in in_play), live
    )


async def current(database: Database, campaign_id: int) -> Posted | None:
    def read(session: Session) -> Posted | None:
        campaign = session.get(Campaign, campaign_id)
        if not (campaign and campaign.board_channel_id and campaign.board_message_id):
            return None
        clocks = select(Clock).where(Clock.campaign_id == campaign_id).order_by(Clock.id)
        board = _board(session.scalars(clocks).all(), live=True)
        return Posted(board, campaign.board_channel_id, campaign.board_message_id)

    return await database.read(read)


async def remember(database: Database, campaign_id: int, channel_id: int, message_id: int) -> None:
    campaign = update(Campaign).where(Campaign.id == campaign_id)
    await database.execute(
        campaign.values(board_channel_id=channel_id, board_message_id=message_id)
    )


async def forget(database: Database, campaign_id: int, message_id: int) -> None:
    same = update(Campaign).where(
        Campaign.id == campaign_id, Campaign.board_message_id == message_id
    )
    await database.execute(same.values(board_channel_id=None, board_message_id=None))
