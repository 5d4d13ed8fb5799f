"""The menu under a roll that puts the GM one press from ticking a clock."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import bindparam, select

from bot.play.clocks import showing, ticking
from bot.play.core.presses import Stale, press
from bot.play.core.report import MENU_SIZE, Choice, Menu, Report
from bot.play.core.table import Table
from bot.rules.clocks import ClockKind
from bot.rules.words import signed
from bot.store.clocks import Clock

THREATS = (ClockKind.DANGER, ClockKind.MISSION)
# Built once, since every roll runs it.
_UNFILLED = (
    select(Clock)
    .where(Clock.campaign_id == bindparam("campaign"), ~Clock.hidden, Clock.filled < Clock.segments)
    .order_by(Clock.id.desc())
    .limit(bindparam("most"))
)


def tickable(table: Table[Any], most: int = MENU_SIZE) -> list[Clock]:
    """The newest public clocks that take ticks, threats first. Everyone sees a menu."""
    newest = table.session.scalars(_UNFILLED, {"campaign": table.campaign.id, "most": most})
    clocks = [table.hold(clock) for clock in newest]
    open_ones = (clock for clock in clocks if not ticking.why_shut(table, clock))
    return sorted(open_ones, key=lambda clock: clock.kind not in THREATS)


def tick_menu(table: Table[Any], ticks_for: Callable[[Clock], int]) -> list[Menu]:
    choices = [
        Choice(f"{clock.name} {signed(ticks)}", f"{clock.id}+{ticks}", f"{clock.kind} clock")
        for clock in tickable(table)
        if (ticks := ticks_for(clock))
    ]
    return [tick_picked.menu("GM: tick a clock", choices)] if choices else []


@press("clock.pick")
def tick_picked(table: Table[Any], picked: str) -> Report:
    clock_id, _, ticks = picked.partition("+")
    if not (clock_id.isdecimal() and ticks.isdecimal()):
        raise Stale
    return showing.tick_clock(table, table.get(Clock, int(clock_id)), int(ticks))
