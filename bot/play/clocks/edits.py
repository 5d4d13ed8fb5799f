"""Creating, editing and deleting clocks."""

from contextlib import nullcontext
from dataclasses import dataclass, replace

from bot.play.clocks import views
from bot.play.clocks.ends import watching_clocks
from bot.play.clocks.ticks import (
    beaten_by,
    faces_of,
    is_own_project,
    require_open,
    why_shut,
)
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.report import Report
from bot.rules import clocks as rules
from bot.rules.clocks import ClockKind
from bot.rules.names import edited
from bot.rules.refusal import Refusal, require, within
from bot.rules.settings import PLAYERS_TICK
from bot.store.clocks import Clock
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fields:
    """An option that is left out keeps the clock's present value."""

    segments: int | None = None
    kind: ClockKind | None = None
    filled: int | None = None
    after: str = ""
    rival: str = ""
    faction: str = ""
    character: str = ""
    outcome: str = ""
    hidden: bool | None = None
    hide_progress: bool | None = None


def create(ctx: CampaignContext, name: str, fields: Fields) -> Report:
    name, fields = _take_reading(name, fields)
    kind = fields.kind or _implied_kind(fields)
    if not ctx.is_gm:
        require(
            kind is ClockKind.PROJECT or ctx.setting(PLAYERS_TICK) == "on",
            "Only the GM can create that clock. A player can create one with kind:project.",
        )
        ctx.require_player("create a clock")
    faction = ctx.find(Faction, fields.faction) if fields.faction else None
    hidden = bool(faction and faction.hidden) if fields.hidden is None else fields.hidden
    segments = rules.DEFAULT_SEGMENTS if fields.segments is None else fields.segments
    clock = start(ctx, name, kind, segments, hidden=hidden)
    if kind is ClockKind.PROJECT and not ctx.is_gm:
        clock.character_id = ctx.character().id
    with watching_clocks(ctx) if fields.rival else nullcontext():
        _apply(ctx, clock, fields)
        ctx.tell(*faces_of(clock, why=why_shut(ctx, clock)))
    ctx.entry.headline = f"New {kind} clock: {clock.name}"
    return views.with_details(ctx, clock)


def start(
    ctx: CampaignContext, name: str, kind: ClockKind, segments: int, *, hidden: bool = False
) -> Clock:
    """Add a new clock. The caller has checked who may."""
    _require_size(segments)
    name = ctx.free_name(Clock, name, hidden=hidden)
    filled = rules.starts_at(kind, segments)
    return ctx.add(Clock(name=name, kind=kind, segments=segments, filled=filled, hidden=hidden))


def edit(ctx: CampaignContext, name: str, new_name: str, fields: Fields) -> Report:
    clock = _own(ctx, name, "edit")
    with watching_clocks(ctx):
        _edit(ctx, clock, new_name, fields)
    ctx.entry.headline = f"Edited {clock.name}"
    return views.with_details(ctx, clock)


def _edit(ctx: CampaignContext, clock: Clock, new_name: str, fields: Fields) -> None:
    was_full = clock.full
    require(new_name or fields != Fields(), "Give at least one field to change, such as segments.")
    if not ctx.is_gm:
        require(not clock.veiled, "Only the GM can edit a clock whose progress is hidden.")
        require(fields.kind in (None, clock.kind), "Only the GM can change a clock's kind.")
    hidden = clock.hidden if fields.hidden is None else fields.hidden
    if hidden:
        ctx.require_gm("hide a clock")
    clock.name = ctx.free_name(Clock, new_name or clock.name, hidden=hidden, but=clock.id)
    clock.hidden = hidden
    if fields.kind and fields.kind != clock.kind:
        clock.kind, clock.race = fields.kind, None
        if fields.kind is not ClockKind.PROJECT:
            clock.character_id = None
    if fields.segments is not None:
        _require_size(fields.segments)
        if fields.filled is None and clock.filled > fields.segments:
            raise Refusal(
                f"{clock.name} has {clock.filled} segments filled, more than {fields.segments}. "
                "Give filled as well."
            )
        clock.segments, clock.filled = fields.segments, min(clock.filled, fields.segments)
    _apply(ctx, clock, fields)
    ctx.rely_on(clock, "segments", "filled")
    if clock.full and not was_full:
        require_open(ctx, clock)
    ctx.tell(*faces_of(clock, why=why_shut(ctx, clock)))


def delete(ctx: CampaignContext, name: str) -> Report:
    clock = _own(ctx, name, "delete", exact=True)
    with watching_clocks(ctx):
        ctx.delete(clock)
    return ctx.report_deleted(f"{clock.name} deleted", secret=clock.hidden)


def _own(ctx: CampaignContext, name: str, doing: str, *, exact: bool = False) -> Clock:
    clock = ctx.find(Clock, name, exact=exact)
    if not is_own_project(ctx, clock):
        ctx.require_gm(f"{doing} {clock.name}")
    return clock


def _take_reading(typed: str, fields: Fields) -> tuple[str, Fields]:
    """Move a trailing `2/6` from the name into the fields, unless `segments` says otherwise."""
    reading = rules.split_reading(typed)
    if reading is None or fields.segments not in (None, reading[2]):
        return typed, fields
    name, filled, segments = reading
    require(
        filled <= segments <= rules.MOST_SEGMENTS and fields.filled in (None, filled),
        f"I can't start {name} at {filled}/{segments}: a clock has {rules.MOST_SEGMENTS} segments "
        "at most, fills no more than it has, and takes one figure for filled. "
        "To keep the numbers in its name, give another size with the segments option.",
    )
    return name, replace(fields, filled=filled, segments=segments)


def _implied_kind(fields: Fields) -> ClockKind:
    if fields.rival:
        return ClockKind.RACE
    return ClockKind.PROJECT if fields.faction or fields.character else ClockKind.PROGRESS


def _require_size(segments: int) -> None:
    within("Segments", segments, rules.FEWEST_SEGMENTS, rules.MOST_SEGMENTS)


def _apply(ctx: CampaignContext, clock: Clock, fields: Fields) -> None:
    if fields.hidden or fields.faction or fields.rival:
        ctx.require_gm("hide a clock, race it, or give it to a faction")
    require(not (fields.faction and fields.character), "Give it to a faction or to a character.")
    if fields.filled is not None:
        clock.filled = within("Filled", fields.filled, 0, clock.segments)
    if fields.hide_progress is not None:
        ctx.require_gm("hide or show a clock's progress")
        clock.veiled = fields.hide_progress
    clock.outcome = edited(clock.outcome, fields.outcome)
    if fields.after:
        is_cleared = ctx.means_none(Clock, fields.after)
        clock.after_id = None if is_cleared else _before(ctx, clock, fields.after)
    if ctx.means_none(Clock, fields.rival):
        clock.race = None
    elif fields.rival:
        _race(ctx, clock, ctx.find(Clock, fields.rival))
    if fields.faction:
        is_cleared = ctx.means_none(Faction, fields.faction)
        faction = None if is_cleared else ctx.find(Faction, fields.faction)
        clock.faction_id, clock.character_id = faction.id if faction else None, None
    if fields.character:
        require(clock.kind == ClockKind.PROJECT, "Only a project belongs to a character.")
        clock.character_id, clock.faction_id = ctx.character(fields.character).id, None


def _before(ctx: CampaignContext, clock: Clock, typed: str) -> int:
    before = ctx.find(Clock, typed)
    link: Clock | None = before
    while link is not None:
        require(
            link is not clock,
            f"{clock.name} can't come after {before.name}: that makes a cycle, and none of its "
            "clocks could ever start.",
        )
        link = ctx.peek(Clock, ctx.rely_on(link, "after_id").after_id)
    return before.id


def _race(ctx: CampaignContext, clock: Clock, rival: Clock) -> None:
    require(rival is not clock, f"{clock.name} can't race itself.")
    require(clock.kind == ClockKind.RACE, "Only a race has a rival. Use kind:race.")
    require(
        rival.kind in (ClockKind.RACE, ClockKind.PROGRESS),
        f"{rival.name} is a {rival.kind} clock. Make it a race first, with /clock edit.",
    )
    require(
        not rival.full and not beaten_by(ctx, rival),
        f"{rival.name}'s race is already won.",
    )
    if rival.race is None:
        rival.kind, rival.race = ClockKind.RACE, ctx.next_id()
    clock.race = ctx.rely_on(rival, "race").race
