"""The factions' turn: each that the GM picks rolls its Tier on each of its projects."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.play.blades import standing
from bot.play.blades.table import BladesTable
from bot.play.clocks.ends import watching_clocks
from bot.play.clocks.ticks import is_veiled, tick, why_shut
from bot.play.core import marks
from bot.play.core.facts import ClockFace, Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Choice, Control, Report, Stuck, Style, Tone
from bot.rules.blades.pool import TICKS, PoolRoll, roll_pool
from bot.rules.clocks import ClockKind
from bot.rules.names import comma_list, fold
from bot.rules.refusal import require
from bot.rules.words import counted
from bot.store.clocks import Clock
from bot.store.factions import Faction

Work = dict[Faction, list[Clock]]

# So few all move without the GM being asked which.
FEW = 3
# In place of ids, since no row has this one.
_ALL = 0
_ONLY_GM = "roll the factions' turn"


def take_turn(table: BladesTable, typed: str) -> Report:
    table.require_gm(_ONLY_GM)
    work = _work(table)
    if not typed:
        return _ask(table) if len(work) > FEW else _roll(table, work)
    # A faction's own name may hold a comma.
    whole = table.first(Faction, Faction.folded == fold(typed))
    named = [table.find(Faction, name) for name in ([typed] if whole else comma_list(typed))]
    for faction in named:
        require(faction in work, _no_work(faction.name))
    return _roll(table, {faction: work[faction] for faction in named})


def _ask(table: BladesTable, page: int = 0) -> Report:
    """With a page, it takes the place of the one that was pressed."""
    table.require_gm(_ONLY_GM)
    work = _work(table)
    require(work, _no_work())
    controls, footer = _picker(work, page)
    said = f"Of {counted(len(work), 'faction')} with a project, each that you pick rolls its Tier."
    return Report(
        "Which factions move?",
        [Line(said)],
        tone=Tone.WAITING,
        controls=controls,
        footer=footer,
        private=True,
        replaces=bool(page),
    )


offer = press("faction.turn", "reads")(_ask)


@press("faction.move")
def move(table: BladesTable, stamp: str, *faction_ids: int) -> Report:
    """Each roll ticks a clock, so the stamp lets a pick act once."""
    table.require_gm(_ONLY_GM)
    work = _work(table)
    if work and stamp != _stamp(work):
        raise Stuck(
            "Those projects have moved since, so nothing was rolled. To go on, pick from these.",
            *_picker(work, 1)[0],
        )
    return _roll(table, {f: c for f, c in work.items() if {f.id, _ALL} & {*faction_ids}})


def _work(table: BladesTable) -> Work:
    projects: dict[int | None, list[Clock]] = {}
    for clock in [table.hold(each) for each in table.all(Clock)]:
        if clock.kind == ClockKind.PROJECT and not clock.full and not why_shut(table, clock):
            projects.setdefault(clock.faction_id, []).append(clock)
    return {each: projects[each.id] for each in table.all(Faction) if each.id in projects}


def _stamp(work: Work) -> str:
    state = [(clock.id, clock.filled) for clocks in work.values() for clock in clocks]
    return f"{zlib.crc32(repr(state).encode()):x}"


def _picker(work: Work, page: int) -> tuple[list[Control], str]:
    """Those who care most about the crew come first."""
    ordered = sorted(work, key=lambda faction: (-abs(faction.status), faction.folded))
    shown, stamp = page_of(ordered, page, MENU_SIZE, offer), _stamp(work)
    choices = [
        Choice(f"{f.name} (hidden)" if f.hidden else f.name, f.id, _readings(work[f]))
        for f in shown.items
    ]
    menu = move.menu("Pick those that move", choices, stamp, most=len(choices))
    return [
        menu,
        move.button("All of them", stamp, _ALL, style=Style.MAIN),
        *shown.buttons,
    ], shown.footer


def _readings(clocks: Sequence[Clock]) -> str:
    return " · ".join(f"{clock.name} {clock.filled}/{clock.segments}" for clock in clocks)


def _no_work(name: str = "") -> str:
    example = marks.code(f"/clock create name:Seize the docks faction:{name or '…'}")
    whose = f"{name} has no open project" if name else "There is no open faction project"
    return f"{whose} to roll for. Start one with {example}."


def _roll(table: BladesTable, work: Work) -> Report:
    """One line for each clock, and all of the dice in small print."""
    require(work, _no_work())
    rolls = [
        (faction, clock, roll_pool(table.rng, standing.faction_standing(table, faction).tier))
        for faction, clocks in work.items()
        for clock in clocks
    ]
    _tick_all(table, [each for each in rolls if not each[0].hidden])
    seen = len(table.story.told)
    _tick_all(table, [each for each in rolls if each[0].hidden])
    table.story.told[seen:] = [replace(fact, secret=True) for fact in table.story.told[seen:]]
    dice: dict[bool, list[str]] = {False: [], True: []}
    for faction, clock, roll in rolls:
        fell = " ".join(map(str, roll.faces)) + (", the lower" if roll.zero_dice else "")
        dice[faction.hidden or clock.hidden or is_veiled(clock)].append(f"{faction.name} [{fell}]")
    for secret, said in dice.items():
        if said:
            table.tell(Line(" · ".join(said), "working", secret=secret))
    return table.report("The factions move", secret=all(fact.secret for fact in table.story.told))


def _tick_all(table: BladesTable, rolls: Sequence[tuple[Faction, Clock, PoolRoll]]) -> None:
    told = table.story.told
    with watching_clocks(table):
        for faction, clock, roll in rolls:
            table.rely_on(faction)
            before = len(told)
            tick(table, clock, TICKS[roll.band], watched=True)
            told[before:] = [
                replace(fact, why=faction.name, wasted=0) if isinstance(fact, ClockFace) else fact
                for fact in told[before:]
            ]
