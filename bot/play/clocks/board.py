"""What the board shows. It never holds a hidden clock."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play.campaigns import reach
from bot.play.clocks.ticks import clocks_in_play, face_of
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Fact
from bot.play.core.follow import pinned
from bot.play.core.report import Result
from bot.rules.clocks import ClockKind
from bot.store.clocks import Clock
from bot.store.factions import Faction


class Shelf(StrEnum):
    ALL = "all"
    SCORE = "score"
    PROJECTS = "projects"
    FACTIONS = "factions"


_MOST_SHOWN = 18


@dataclass(frozen=True)
class Board(Result):
    campaign: str
    shelf: Shelf
    # A clock that hides its progress has a line in place of a face.
    faces: tuple[Fact, ...]
    left_out: int
    # Only the live board's message is kept current.
    live: bool


def post(ctx: CampaignContext, shelf: Shelf) -> Result:
    """Post the board for anyone. Only the GM moves the live board, unless there is none."""
    if ctx.is_gm or not live.is_posted(ctx, shelf):
        reach.warn_if_frozen(ctx)
        return live.post(ctx, shelf)
    return replace(_board(ctx, shelf), live=False)


def _board(ctx: CampaignContext, shelf: Shelf) -> Board:
    every = ctx.all(Clock)
    hidden_factions = {each.id for each in ctx.all(Faction, hidden=True)}
    shelves = {clock.id: _shelf_of(clock, hidden_factions) for clock in every}
    wanted = [clock for clock in clocks_in_play(every) if shelf in (Shelf.ALL, shelves[clock.id])]
    # If there are too many clocks, the score's are kept before projects, and newer before older.
    likely = sorted(wanted, key=lambda clock: (list(Shelf).index(shelves[clock.id]), -clock.id))
    shown = sorted(likely[:_MOST_SHOWN], key=lambda clock: clock.id)
    unfilled = {clock.id for clock in every if not clock.full}
    faces = (face_of(clock, why="locked" if clock.after_id in unfilled else "") for clock in shown)
    return Board(ctx.campaign.name, shelf, tuple(faces), len(wanted) - len(shown), live=True)


def _shelf_of(clock: Clock, hidden_factions: set[int]) -> Shelf:
    if clock.faction_id and clock.faction_id not in hidden_factions:
        return Shelf.FACTIONS
    return Shelf.PROJECTS if clock.kind == ClockKind.PROJECT else Shelf.SCORE


live = pinned("board")(_board)
