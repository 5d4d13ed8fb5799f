"""What the board shows. It never holds a hidden clock."""

from dataclasses import dataclass
from typing import Any

from bot.play.clocks.ticks import clocks_in_play, face_of
from bot.play.core import follow
from bot.play.core.facts import ClockFace
from bot.play.core.follow import pinned
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.store.clocks import Clock
from bot.store.database import Database


@dataclass(frozen=True)
class Board(Result):
    faces: tuple[ClockFace, ...]
    # Whether its message is the one kept current.
    live: bool


def post(table: Table[Any]) -> Result:
    """Anyone may look. Only the GM moves the live board, unless there is none."""
    if table.is_gm or not live.is_posted(table, "all"):
        return live.post(table, "all")
    return _board(table, live=False)


@pinned("board")
def live(table: Table[Any], shelf: str) -> Board:
    return _board(table, live=True)


def _board(table: Table[Any], *, live: bool) -> Board:
    clocks = table.all(Clock)
    unfilled = {clock.id for clock in clocks if not clock.full}
    faces = (
        face_of(clock, why="locked" if clock.after_id in unfilled else "")
        for clock in clocks_in_play(clocks)
    )
    return Board(tuple(faces), live)


@dataclass(frozen=True)
class Posted:
    board: Board
    channel_id: int
    message_id: int


async def current(database: Database, campaign_id: int) -> Posted | None:
    for each in await follow.current(database, 0, campaign_id):
        if isinstance(each.report, Board) and each.channel_id and each.message_id:
            return Posted(each.report, each.channel_id, each.message_id)
    return None


async def remember(database: Database, campaign_id: int, channel_id: int, message_id: int) -> None:
    reply = follow.Reply(None, pin="board:all")
    await follow.remember(database, 0, campaign_id, reply, channel_id, message_id)


async def forget(database: Database, campaign_id: int, message_id: int) -> None:
    await follow.forget(database, 0, campaign_id, message_id)
