"""What the board shows. It never holds a hidden clock."""

from dataclasses import dataclass
from typing import Any

from bot.play.clocks.ticks import clocks_in_play, face_of
from bot.play.core.facts import ClockFace
from bot.play.core.follow import pinned
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.store.clocks import Clock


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
