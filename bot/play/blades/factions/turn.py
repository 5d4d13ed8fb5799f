"""The factions' turn: each that the GM picks rolls its Tier on each of its projects."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.clocks.ends import watching_clocks
from bot.play.clocks.ticks import is_veiled, tick, why_shut
from bot.play.core import marks
from bot.play.core.facts import ClockFace, Line
from bot.play.core.handlers import digest, handler
from bot.play.core.pages import page_of
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Control,
    Form,
    FormField,
    RefusalWithButtons,
    Report,
    Style,
    Tone,
)
from bot.rules.blades.pool import TICKS, PoolRoll, roll_pool
from bot.rules.clocks import ClockKind
from bot.rules.names import one_or_several
from bot.rules.refusal import require
from bot.rules.words import counted
from bot.store.clocks import Clock
from bot.store.factions import Faction

Work = dict[Faction, list[Clock]]

# If no more factions than this have a project, they all move without the GM being asked.
FEW = 3
# No row has this id, so it stands for every faction.
_ALL = 0
_ONLY_GM = "roll the factions' turn"


def take_turn(ctx: BladesContext, typed: str) -> Report:
    ctx.require_gm(_ONLY_GM)
    work = _work(ctx)
    if not typed:
        return offer(ctx) if len(work) > FEW else _roll(ctx, work)
    known = (faction.name for faction in ctx.all(Faction))
    named = [ctx.find(Faction, name) for name in one_or_several(typed, known)]
    for faction in named:
        require(faction in work, _no_work(faction.name))
    return _roll(ctx, {faction: work[faction] for faction in named})


@handler("faction.turn", "reads")
def offer(ctx: BladesContext, page: int = 0) -> Report:
    """Ask which factions move. A later page replaces the message that was pressed."""
    ctx.require_gm(_ONLY_GM)
    work = _work(ctx)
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


@handler("faction.ask-move", "form")
def ask_move(ctx: BladesContext, stamp: str, *faction_ids: int) -> Form:
    ctx.require_gm(_ONLY_GM)
    work = _work(ctx)
    choices = [replace(_choice(f, work), chosen=True) for f in work if f.id in faction_ids]
    require(choices, "None of those has an open project any more.")
    field = FormField("picked", "Roll for", required=True, choices=choices, most=MENU_SIZE)
    return Form("The factions move", move.target(stamp), [field])


@handler("faction.move")
def move(ctx: BladesContext, stamp: str, *faction_ids: int, picked: Sequence[int] = ()) -> Report:
    """Roll for the picked factions. Each roll ticks a clock, so the stamp lets a pick act once."""
    ctx.require_gm(_ONLY_GM)
    work = _work(ctx)
    if work and stamp != _stamp(work):
        raise RefusalWithButtons(
            "Those projects have moved since, so nothing was rolled. To go on, pick from these.",
            *_picker(work, 1)[0],
        )
    return _roll(ctx, {f: c for f, c in work.items() if {f.id, _ALL} & {*faction_ids, *picked}})


def _work(ctx: BladesContext) -> Work:
    projects: dict[int | None, list[Clock]] = {}
    for clock in [ctx.hold(each) for each in ctx.all(Clock)]:
        if clock.kind == ClockKind.PROJECT and not clock.full and not why_shut(ctx, clock):
            projects.setdefault(clock.faction_id, []).append(clock)
    return {each: projects[each.id] for each in ctx.all(Faction) if each.id in projects}


def _stamp(work: Work) -> str:
    return digest(repr([(clock.id, clock.filled) for clocks in work.values() for clock in clocks]))


def _picker(work: Work, page: int) -> tuple[list[Control], str]:
    """Build the menu, with the factions that care most about the crew first."""
    ordered = sorted(work, key=lambda faction: (-abs(faction.status), faction.folded))
    shown, stamp = page_of(ordered, page, MENU_SIZE, offer), _stamp(work)
    choices = [_choice(faction, work) for faction in shown.items]
    menu = ask_move.menu("Pick those that move", choices, stamp, most=len(choices))
    return [
        menu,
        move.button("All of them", stamp, _ALL, style=Style.MAIN),
        *shown.buttons,
    ], shown.footer


def _choice(faction: Faction, work: Work) -> Choice:
    readings = " · ".join(f"{each.name} {each.filled}/{each.segments}" for each in work[faction])
    name = f"{faction.name} (hidden)" if faction.hidden else faction.name
    return Choice(name, faction.id, readings)


def _no_work(name: str = "") -> str:
    example = marks.code(f"/clock create name:Seize the docks faction:{name or '…'}")
    whose = f"{name} has no open project" if name else "There is no open faction project"
    return f"{whose} to roll for. Start one with {example}."


def _roll(ctx: BladesContext, work: Work) -> Report:
    """Roll each project, and report a line for each clock with the dice in small print."""
    require(work, _no_work())
    rolls = [
        (faction, clock, roll_pool(ctx.rng, standing.faction_standing(ctx, faction).tier))
        for faction, clocks in work.items()
        for clock in clocks
    ]
    _tick_all(ctx, [each for each in rolls if not each[0].hidden])
    seen = len(ctx.fact_log.told)
    _tick_all(ctx, [each for each in rolls if each[0].hidden])
    ctx.fact_log.told[seen:] = [replace(fact, secret=True) for fact in ctx.fact_log.told[seen:]]
    dice: dict[bool, list[str]] = {False: [], True: []}
    for faction, clock, roll in rolls:
        fell = " ".join(map(str, roll.faces)) + (", the lower" if roll.zero_dice else "")
        dice[faction.hidden or clock.hidden or is_veiled(clock)].append(f"{faction.name} [{fell}]")
    for secret, said in dice.items():
        if said:
            ctx.tell(Line(" · ".join(said), "working", secret=secret))
    return ctx.report("The factions move", secret=all(fact.secret for fact in ctx.fact_log.told))


def _tick_all(ctx: BladesContext, rolls: Sequence[tuple[Faction, Clock, PoolRoll]]) -> None:
    told = ctx.fact_log.told
    with watching_clocks(ctx):
        for faction, clock, roll in rolls:
            ctx.rely_on(faction)
            before = len(told)
            tick(ctx, clock, TICKS[roll.band], watched=True)
            told[before:] = [
                replace(fact, why=faction.name, wasted=0) if isinstance(fact, ClockFace) else fact
                for fact in told[before:]
            ]
