"""Ticks on a clock, from whatever gives them: a command, a button, a roll or a consequence."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace

from bot.play.clocks.ends import watching_clocks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import ClockFace, Fact, Line
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Control,
    Report,
    Style,
    Target,
    Tone,
)
from bot.rules import clocks as rules
from bot.rules.clocks import MOST_SEGMENTS, ClockKind, Ticked
from bot.rules.refusal import Refusal, require, within
from bot.rules.settings import PLAYERS_TICK
from bot.rules.words import signed
from bot.store.cache import cached
from bot.store.characters import Character
from bot.store.clocks import Clock

# The Reveal handler is in `views`, which imports this module, so its button goes by name.
REVEAL = "clock.reveal"
THREATS = (ClockKind.DANGER, ClockKind.MISSION)
_BUTTONS = (-1, 1, 2, 3)


def rivals_of(ctx: CampaignContext, clock: Clock) -> list[Clock]:
    if clock.race is None:
        return []
    return list(ctx.all(Clock, Clock.race == clock.race, Clock.id != clock.id))


def locked_by(ctx: CampaignContext, clock: Clock) -> Clock | None:
    before = ctx.peek(Clock, clock.after_id)
    return before if before and not before.full else None


def beaten_by(ctx: CampaignContext, clock: Clock) -> Clock | None:
    return None if clock.full else next((r for r in rivals_of(ctx, clock) if r.full), None)


def why_shut(ctx: CampaignContext, clock: Clock) -> str:
    """Say why the clock takes no ticks, without naming a hidden clock to the players."""
    if before := locked_by(ctx, clock):
        unnamed = before.hidden and not clock.hidden
        return "locked" if unnamed else f"locked until {before.name} is full"
    if winner := beaten_by(ctx, clock):
        unnamed = winner.hidden and not clock.hidden
        return "closed" if unnamed else f"closed: {winner.name} won the race"
    return ""


def clocks_in_play(every: Sequence[Clock]) -> list[Clock]:
    """List the public clocks that are still in play, locked ones included."""
    won = {clock.race for clock in every if clock.full and clock.race is not None}
    return [
        clock
        for clock in every
        if not clock.hidden
        and (clock.kind == ClockKind.TUG_OF_WAR or not (clock.full or clock.race in won))
    ]


def face_of(clock: Clock, change: int = 0, wasted: int = 0, why: str = "") -> Fact:
    """Return the clock as anyone who knows of it may see it."""
    if is_veiled(clock):
        return Line(reading_of(clock) + (f" ({why})" if why else ""))
    return true_face(clock, change, wasted, why)


def true_face(clock: Clock, change: int = 0, wasted: int = 0, why: str = "") -> ClockFace:
    secret = clock.hidden or is_veiled(clock)
    return ClockFace(
        clock.name, clock.filled, clock.segments, clock.kind, change, wasted, why, secret
    )


def faces_of(clock: Clock, change: int = 0, wasted: int = 0, why: str = "") -> list[Fact]:
    """Return the clock's public face, and for the GM any progress that it hides."""
    face = face_of(clock, change, wasted, why)
    return [face, true_face(clock, change, wasted)] if is_veiled(clock) else [face]


def reading_of(clock: Clock) -> str:
    return f"{clock.name} {'?' if is_veiled(clock) else clock.filled}/{clock.segments}"


def is_veiled(clock: Clock) -> bool:
    """Say whether players see the clock but not its progress. A full clock shows that it is."""
    return clock.veiled and not clock.full and not clock.hidden


def is_own_project(ctx: CampaignContext, clock: Clock) -> bool:
    owner = ctx.peek(Character, clock.character_id)
    return clock.kind == ClockKind.PROJECT and owner is not None and ctx.owns(owner)


def may_tick(ctx: CampaignContext, clock: Clock, *, by_roll: bool = False) -> bool:
    rolled = by_roll and clock.kind in rules.TICKED_BY_ROLLS
    anyone = rolled or ctx.setting(PLAYERS_TICK) == "on"
    return anyone or ctx.is_gm or is_own_project(ctx, clock)


def require_may_tick(ctx: CampaignContext, clock: Clock, *, by_roll: bool = False) -> None:
    if ctx.is_gm or is_own_project(ctx, clock):
        return
    if not may_tick(ctx, clock, by_roll=by_roll):
        raise Refusal(
            f"Only the GM can tick {clock.name}, a {clock.kind} clock. Players tick their own "
            "projects, and by their own rolls progress, race and tug-of-war clocks."
            + (ctx.game.shared_projects if clock.kind == ClockKind.PROJECT else "")
        )
    ctx.require_player("tick a clock")


def require_open(ctx: CampaignContext, clock: Clock) -> None:
    if why := why_shut(ctx, clock):
        raise Refusal(f"{clock.name} takes no ticks: it is {why}.")


def progress_of(ctx: CampaignContext, clock: Clock) -> rules.Progress:
    shut = bool(why_shut(ctx, clock))
    return rules.Progress(clock.filled, clock.segments, shut, is_veiled(clock), clock.hidden)


def ticks_that_fit(ctx: CampaignContext, clock: Clock, ticks: int) -> int:
    return progress_of(ctx, clock).that_fit(ticks)


def why_no_ticks(ctx: CampaignContext, clock: Clock, ticks: int = 1) -> str:
    """Return a sentence if the clock has no room for any of these ticks."""
    if ticks_that_fit(ctx, clock, ticks):
        return ""
    why = why_shut(ctx, clock) or ("full" if ticks > 0 else "empty")
    return f"{clock.name} takes no ticks: it is {why}."


def require_room(ctx: CampaignContext, clock: Clock, ticks: int = 1) -> None:
    why = why_no_ticks(ctx, clock, ticks)
    require(not why, f"{why} Pick another clock, or none.")


def clock_for_roll(ctx: CampaignContext, typed: str) -> Clock | None:
    """Find the clock that a roll names, and check it before any die is drawn."""
    if not typed:
        return None
    clock = ctx.find(Clock, typed)
    require_may_tick(ctx, clock, by_roll=True)
    require_room(ctx, clock)
    return clock


def tick(ctx: CampaignContext, clock: Clock, ticks: int, *, watched: bool = False) -> Ticked:
    """Tick the clock and tell what follows, unless the caller is already `watching_clocks`.

    The caller has checked who may.
    """
    require_open(ctx, clock)
    if before := ctx.peek(Clock, clock.after_id):
        ctx.rely_on(before, "filled")
    ctx.rely_on(clock, "segments")
    ticked = rules.tick(clock.filled, clock.segments, ticks)
    # Most ticks reach no end, and need not load the other clocks.
    ends = (0, clock.segments) if clock.kind == ClockKind.TUG_OF_WAR else (clock.segments,)
    at_an_end = clock.filled in ends or ticked.filled in ends
    with watching_clocks(ctx) if at_an_end and not watched else nullcontext():
        clock.filled = ticked.filled
        ctx.tell(*faces_of(clock, ticked.moved, ticked.wasted))
    return ticked


def tick_if_open(ctx: CampaignContext, clock: Clock, ticks: int) -> int:
    """Apply ticks that a card settled earlier, and return how many landed.

    A shut clock wastes them, so that it can't block the card.
    """
    if why := why_shut(ctx, clock):
        ctx.tell(face_of(clock, wasted=abs(ticks), why=why))
        return 0
    return tick(ctx, clock, ticks).moved


def clock_report(ctx: CampaignContext, clock: Clock) -> Report:
    """Report the clock, with whatever has been told of it."""
    facts = ctx.take_facts()
    if not any(isinstance(fact, ClockFace) for fact in facts):
        facts[:0] = faces_of(clock, why=why_shut(ctx, clock))
    controls: list[Control] = [tick_pressed.button(signed(n), clock.id, n) for n in _BUTTONS]
    if clock.full:
        # Further ticks would be wasted, so only the button that takes one back stays.
        controls[1:] = [restart.button("Start again", clock.id)]
    if clock.hidden:
        controls.append(Button("Reveal", Target(REVEAL, (clock.id,)), Style.MAIN))
    return Report(
        clock.name,
        facts,
        byline=f"{'hidden ' if clock.hidden else ''}{clock.kind} clock".capitalize(),
        tone=(Tone.BAD if clock.kind in THREATS else Tone.GOOD) if clock.full else Tone.PLAIN,
        controls=controls,
        secret=clock.hidden,
    )


def tick_named(ctx: CampaignContext, name: str, ticks: int, note: str) -> Report:
    return tick_clock(ctx, ctx.find(Clock, name), ticks, note)


@handler("clock.tick")
def tick_pressed(ctx: CampaignContext, clock_id: int, ticks: int) -> Report:
    clock = ctx.get(Clock, clock_id)
    report = tick_clock(ctx, clock, within("Ticks", ticks, -MOST_SEGMENTS, MOST_SEGMENTS))
    report.replaces = True
    # An edit far up the channel goes unseen, and a clock's end must not.
    if ends := [fact for fact in report.facts if isinstance(fact, Line) and fact.style == "strong"]:
        ctx.also(Report(ends[0].text, tone=report.tone, secret=clock.hidden))
    return report


@handler("clock.restart")
def restart(ctx: CampaignContext, clock_id: int) -> Report:
    clock = ctx.get(Clock, clock_id)
    require_may_tick(ctx, clock)
    require(clock.full, f"{clock.name} is no longer full. /clock show has it as it stands.")
    tick(ctx, clock, rules.starts_at(ClockKind(clock.kind), clock.segments) - clock.filled)
    ctx.entry.headline = f"Started {clock.name} again"
    return replace(clock_report(ctx, clock), replaces=True)


def tick_clock(ctx: CampaignContext, clock: Clock, ticks: int, note: str = "") -> Report:
    require_may_tick(ctx, clock)
    require(ticks, "0 ticks would change nothing. Give a number such as 2 or -1.")
    tick(ctx, clock, ticks)
    ctx.note(note)
    ctx.entry.headline = f"Ticked {clock.name}"
    return clock_report(ctx, clock)


def tickable(ctx: CampaignContext, most: int = MENU_SIZE) -> list[Clock]:
    """List the public clocks that take ticks, with threats first and projects last."""

    def load() -> list[Clock]:
        newest = clocks_in_play(ctx.all(Clock))[::-1]
        newest.sort(key=lambda each: (bool(each.faction_id), each.kind == ClockKind.PROJECT))
        open_ones = (clock for clock in newest[:most] if not why_shut(ctx, clock))
        return sorted(open_ones, key=lambda each: bool(each.faction_id) or each.kind not in THREATS)

    found = cached(ctx.session, (Clock,), ("tickable", ctx.campaign.id, most), load)
    return list(map(ctx.hold, found))


def tick_choices(ctx: CampaignContext, ticks_for: Callable[[Clock], int]) -> list[Choice]:
    """List the ticks for a menu under a roll. A tug-of-war can be pulled either way."""
    choices = []
    for clock in tickable(ctx):
        ways = (1, -1) if clock.kind == ClockKind.TUG_OF_WAR else (1,)
        for ticks in filter(None, (way * ticks_for(clock) for way in ways)):
            if fit := ticks_that_fit(ctx, clock, ticks):
                label = f"{clock.name} {signed(fit)}"
                choices.append(Choice(label, f"{clock.id}{ticks:+}", f"{clock.kind} clock"))
    return choices[:MENU_SIZE]


def chosen_ticks(ctx: CampaignContext, picked: str) -> tuple[Clock, int]:
    """Read a value that was picked from `tick_choices`."""
    found = re.fullmatch(r"([0-9]{1,9})([+-][0-9]{1,2})", picked)
    if found is None:
        raise Stale
    return ctx.get(Clock, int(found[1])), int(found[2])
