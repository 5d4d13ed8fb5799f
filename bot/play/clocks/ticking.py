"""Ticking a clock, for whatever does it: a command, a button, a roll or a consequence."""

from collections.abc import Sequence
from typing import Any

from bot.play.core.facts import ClockFace, Line
from bot.play.core.table import Table
from bot.rules import clocks as rules
from bot.rules.clocks import ClockKind, Ticked
from bot.rules.refusal import Refusal
from bot.rules.settings import PLAYERS_TICK
from bot.store.characters import Character
from bot.store.clocks import Clock


def rivals(table: Table[Any], clock: Clock) -> list[Clock]:
    if clock.race is None:
        return []
    return list(table.all(Clock, Clock.race == clock.race, Clock.id != clock.id))


def locked_by(table: Table[Any], clock: Clock) -> Clock | None:
    before = table.peek(Clock, clock.after_id)
    return before if before and not before.full else None


def beaten_by(table: Table[Any], clock: Clock) -> Clock | None:
    return None if clock.full else next((r for r in rivals(table, clock) if r.full), None)


def why_shut(table: Table[Any], clock: Clock) -> str:
    """Why it takes no ticks, in words that name no hidden clock to those who see this one."""
    if before := locked_by(table, clock):
        unnamed = before.hidden and not clock.hidden
        return "locked" if unnamed else f"locked until {before.name} is full"
    if winner := beaten_by(table, clock):
        unnamed = winner.hidden and not clock.hidden
        return "closed" if unnamed else f"closed: {winner.name} won the race"
    return ""


def in_play(every: Sequence[Clock]) -> list[Clock]:
    """The public clocks that are still in play, locked ones included."""
    won = {clock.race for clock in every if clock.full and clock.race is not None}
    return [
        clock
        for clock in every
        if not clock.hidden
        and (clock.kind == ClockKind.TUG_OF_WAR or not (clock.full or clock.race in won))
    ]


def face(clock: Clock, change: int = 0, wasted: int = 0, why: str = "") -> ClockFace:
    return ClockFace(
        clock.name, clock.filled, clock.segments, clock.kind, change, wasted, why, clock.hidden
    )


def is_own_project(table: Table[Any], clock: Clock) -> bool:
    owner = table.peek(Character, clock.character_id)
    return clock.kind == ClockKind.PROJECT and owner is not None and table.owns(owner)


def require_may_tick(table: Table[Any], clock: Clock, *, by_roll: bool = False) -> None:
    if table.is_gm or is_own_project(table, clock):
        return
    rolled = by_roll and clock.kind in rules.TICKED_BY_ROLLS
    if not rolled and table.setting(PLAYERS_TICK) != "on":
        raise Refusal(
            f"Only the GM can tick {clock.name}, a {clock.kind} clock. Players tick their own "
            "projects, and by their own rolls progress, race and tug-of-war clocks."
            + table.game.shared_projects
            * (clock.kind == ClockKind.PROJECT)
        )
    table.require_player("tick a clock")


def require_open(table: Table[Any], clock: Clock) -> None:
    if why := why_shut(table, clock):
        raise Refusal(f"{clock.name} takes no ticks: it is {why}.")


def for_roll(table: Table[Any], typed: str) -> Clock | None:
    """The clock that a roll names, checked before any die falls."""
    if not typed:
        return None
    clock = table.find(Clock, typed)
    require_may_tick(table, clock, by_roll=True)
    require_open(table, clock)
    return clock


def tick(table: Table[Any], clock: Clock, ticks: int) -> Ticked:
    """Tick it and tell what follows. The caller has checked who may."""
    require_open(table, clock)
    if before := table.peek(Clock, clock.after_id):
        table.rely_on(before, "filled")
    table.rely_on(clock, "segments")
    ticked = rules.tick(clock.filled, clock.segments, ticks)
    clock.filled = ticked.filled
    table.tell(face(clock, ticked.moved, ticked.wasted))
    _announce(table, clock, ticked)
    return ticked


def tick_if_open(table: Table[Any], clock: Clock, ticks: int) -> int:
    """For ticks settled earlier, which must not block their card. Gives the ticks that landed."""
    if why := why_shut(table, clock):
        table.tell(face(clock, wasted=abs(ticks), why=why))
        return 0
    return tick(table, clock, ticks).moved


def _announce(table: Table[Any], clock: Clock, ticked: Ticked) -> None:
    if words := rules.announcement(ClockKind(clock.kind), clock.segments, ticked):
        table.tell(Line(f"{clock.name} {words}", "strong", secret=clock.hidden))
    if not (ticked.moved and clock.full):
        return
    if clock.outcome:
        table.tell(Line(clock.outcome, label="Outcome", secret=clock.hidden))
    for rival in rivals(table, clock):
        # Undoing a tick on a beaten rival is harmless, but refilling it would make two winners.
        table.rely_on(rival, "filled")
        table.tell(Line(f"{rival.name} is closed.", secret=rival.hidden or clock.hidden))
    for after in table.all(Clock, Clock.after_id == clock.id):
        table.tell(Line(f"{after.name} unlocks.", secret=after.hidden or clock.hidden))
