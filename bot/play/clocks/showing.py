"""One clock with its buttons, and the list of them."""

from typing import Any

from bot.play.clocks import ticking
from bot.play.core import marks
from bot.play.core.facts import ClockFace, Fact, Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Control, Report, Style, Tone
from bot.play.core.table import Table
from bot.rules.clocks import MOST_SEGMENTS, ClockKind
from bot.rules.refusal import require, within
from bot.rules.words import listed, signed
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.factions import Faction

_PAGE = 12
_MOST_RIVALS_SHOWN = 5
_BUTTONS = (-1, 1, 2, 3)


def clock_report(table: Table[Any], clock: Clock) -> Report:
    """The clock, with whatever has been told of it."""
    facts = table.take_facts()
    if not any(isinstance(fact, ClockFace) for fact in facts):
        facts.insert(0, ticking.face(clock, why=ticking.why_shut(table, clock)))
    controls: list[Control] = [tick_pressed.button(signed(n), clock.id, n) for n in _BUTTONS]
    if clock.hidden:
        controls.append(reveal.button("Reveal", clock.id, style=Style.MAIN))
    threat = clock.kind in (ClockKind.DANGER, ClockKind.MISSION)
    return Report(
        clock.name,
        facts,
        byline=f"{'hidden ' * clock.hidden}{clock.kind} clock".capitalize(),
        tone=(Tone.BAD if threat else Tone.GOOD) if clock.full else Tone.PLAIN,
        controls=controls,
        secret=clock.hidden,
    )


def with_details(table: Table[Any], clock: Clock) -> Report:
    report = clock_report(table, clock)
    details: list[Fact] = []
    if owner := table.peek(Character, clock.character_id):
        details.append(Line(owner.name, label="Belongs to"))
    if faction := table.peek(Faction, clock.faction_id):
        details.append(Line(faction.name, label="Belongs to", secret=faction.hidden))
    for hidden in (False, True):
        rivals = [r for r in ticking.rivals(table, clock) if r.hidden == hidden]
        if readings := [ticking.face(rival).reading for rival in rivals[:_MOST_RIVALS_SHOWN]]:
            details.append(Line(listed(readings), label="Racing", secret=hidden))
    if clock.outcome:
        details.append(Line(clock.outcome, label="When full"))
    report.facts = [*report.facts, *details]
    return report


def show(table: Table[Any], name: str) -> Report:
    return with_details(table, table.find(Clock, name))


def tick(table: Table[Any], name: str, ticks: int, note: str) -> Report:
    return tick_clock(table, table.find(Clock, name), ticks, note)


@press("clock.tick")
def tick_pressed(table: Table[Any], clock_id: int, ticks: int) -> Report:
    clock = table.get(Clock, clock_id)
    report = tick_clock(table, clock, within("Ticks", ticks, -MOST_SEGMENTS, MOST_SEGMENTS))
    report.replaces = True
    # An edit far up the channel goes unseen, and a clock's end must not.
    if ends := [fact for fact in report.facts if isinstance(fact, Line) and fact.style == "strong"]:
        table.also(Report(ends[0].text, tone=report.tone, secret=clock.hidden))
    return report


def tick_clock(table: Table[Any], clock: Clock, ticks: int, note: str = "") -> Report:
    ticking.require_may_tick(table, clock)
    require(ticks, "0 ticks would change nothing. Give a number such as 2 or -1.")
    ticking.tick(table, clock, ticks)
    table.note(note)
    table.record.headline = f"Ticked {clock.name}"
    return clock_report(table, clock)


@press("clock.reveal")
def reveal(table: Table[Any], clock_id: int) -> Report:
    clock = table.get(Clock, clock_id)
    table.require_gm("reveal a clock")
    require(clock.hidden, f"{clock.name} has already been revealed.")
    table.free_name(Clock, clock.name)
    clock.hidden = False
    table.record.headline = f"Revealed {clock.name}"
    return with_details(table, clock)


def show_all(table: Table[Any], page: int = 1) -> Report:
    clocks = sorted(map(table.hold, table.visible(Clock)), key=lambda clock: clock.full)
    shown = page_of(clocks, page, _PAGE, turn_page)
    facts: list[Fact] = []
    for clock in shown.items:
        remarks = [clock.kind, "hidden" * clock.hidden, ticking.why_shut(table, clock)]
        facts.append(ticking.face(clock, why=", ".join(filter(None, remarks))))
    return Report(
        "Clocks",
        facts or [Line(f"None yet. Start one with {marks.code('/clock create')}.")],
        controls=shown.buttons,
        footer=shown.footer,
        private=any(clock.hidden for clock in clocks),
        replaces=True,
    )


turn_page = press("clock.list", "reads")(show_all)
