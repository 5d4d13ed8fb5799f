"""/clock"""

from typing import Annotated, Any

from bot.cogs.common import Note, clock_option, faction_option, playable
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.clocks import board, edits, views
from bot.play.clocks.edits import NOTHING, Fields
from bot.play.clocks.ticks import tick_named
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.rules.clocks import DEFAULT_SEGMENTS, FEWEST_SEGMENTS, MOST_SEGMENTS, ClockKind

group("clock", "Make, tick and show clocks")

Name = Annotated[str, clock_option("The clock")]
Segments = Annotated[
    int | None, Option(f"{FEWEST_SEGMENTS} to {MOST_SEGMENTS}; a new one has {DEFAULT_SEGMENTS}")
]
Kind = Annotated[ClockKind | None, Option("What filling it means; progress by default")]
Filled = Annotated[int | None, Option("Segments already filled")]
After = Annotated[str, clock_option("It stays locked until this clock is full")]
Rival = Annotated[str, clock_option("The clock that it races")]
Owner = Annotated[str, faction_option("The faction whose project it is")]
Whose = Annotated[str, Option("The character whose project it is", playable)]
Outcome = Annotated[str, Option("Announced when it fills")]
Hidden = Annotated[bool | None, Option("Keep it from the players", discreet=True)]


@command("clock create", "Start a clock")
def create(
    table: Table[Any],
    name: Annotated[str, Option("What it tracks")],
    segments: Segments = None,
    kind: Kind = None,
    filled: Filled = None,
    after: After = "",
    rival: Rival = "",
    faction: Owner = "",
    outcome: Outcome = "",
    hidden: Hidden = None,
    character: Whose = "",
) -> Result:
    fields = Fields(segments, kind, filled, after, rival, faction, character, outcome, hidden)
    return edits.create(table, name, fields)


@command("clock tick", "Fill a clock's segments, or empty them")
def tick(
    table: Table[Any],
    name: Name,
    ticks: Annotated[int, Option("How many: 1 by default, negative to empty")] = 1,
    note: Note = "",
) -> Result:
    return tick_named(table, name, ticks, note)


@command("clock show", "Show a clock, with its buttons", reads=True)
def show(table: Table[Any], name: Name) -> Result:
    return views.show(table, name)


@command("clock edit", f"Change a clock; {NOTHING} clears after, rival, faction or outcome")
def edit(
    table: Table[Any],
    name: Name,
    new_name: Annotated[str, Option("Rename it")] = "",
    segments: Segments = None,
    kind: Kind = None,
    filled: Filled = None,
    after: After = "",
    rival: Rival = "",
    faction: Owner = "",
    outcome: Outcome = "",
    hidden: Hidden = None,
    character: Whose = "",
) -> Result:
    fields = Fields(segments, kind, filled, after, rival, faction, character, outcome, hidden)
    return edits.edit(table, name, new_name, fields)


@command("clock delete", "Delete a clock; /undo brings it back")
def delete(table: Table[Any], name: Annotated[str, clock_option("Its whole name")]) -> Result:
    return edits.delete(table, name)


@command("clock list", "Every clock", reads=True)
def show_all(table: Table[Any]) -> Result:
    return views.show_all(table)


@command("clock board", "Post a picture of the open clocks that keeps itself current", reads=True)
def post_board(table: Table[Any]) -> Result:
    return board.post(table)
