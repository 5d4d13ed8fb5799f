"""`/roll action`, which uses a sheet where there is one, and plain dice anywhere else."""

from collections.abc import Iterator

from bot.play.blades import phrases
from bot.play.blades.rolls import action, prepared
from bot.play.blades.rolls.result import post_result
from bot.play.blades.rolls.terms import Typed
from bot.play.blades.table import BladesTable, edition_at, sheet_at, without_sheet
from bot.play.clocks.ticks import clock_for_roll
from bot.play.core.facts import Line
from bot.play.core.report import Result
from bot.play.core.visit import Visit
from bot.rules.blades.outcome import outcome
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.rolls import Plan, legal_plan
from bot.rules.refusal import require

INSTEAD = "/roll skill or /attack"


def roll_action(visit: Visit, typed: Typed) -> Result:
    who = sheet_at(visit, typed.character, needed=typed.dice is None or bool(typed.setup))
    if isinstance(visit, BladesTable) and who:
        prepared.require_pool(visit.act_as(who), typed)
        return action.roll_typed(visit, who, typed)
    if typed.dice is None or typed.setup or typed.character:
        raise without_sheet(visit, INSTEAD, "/roll action dice:2")
    table = visit if isinstance(visit, BladesTable) else None
    require(table or not typed.clock, "Ticking a clock by an action roll needs a Blades campaign.")
    clock = clock_for_roll(table, typed.clock) if table else None
    plan = legal_plan(typed.without_sheet(), edition_at(visit))
    roll = roll_pool(visit.rng, plan.size)
    label = typed.action.label if typed.action else "Action"
    explained = [*phrases.shifts(plan), *_owed(typed, plan)]
    visit.note(typed.note)
    if table:
        return post_result(
            table,
            byline=label,
            roll=roll,
            pool=plan.pool,
            position=plan.position,
            effect=plan.effect,
            clock=clock,
            explained=explained,
        )
    result = outcome(plan.position, plan.effect, roll.band)
    visit.tell(phrases.dice(roll, plan.pool), Line(result.meaning), *explained)
    byline = f"{label} · {phrases.stakes(plan.position, result.effect)}"
    return visit.report(result.headline, byline=byline, tone=phrases.TONES[roll.band])


def _owed(typed: Typed, plan: Plan) -> Iterator[Line]:
    """With no sheet, the costs are the players' to write down."""
    owed = [
        f"{plan.stress} stress for the push" * bool(plan.stress),
        f"{plan.helper_stress} stress for {typed.assist}" * bool(typed.assist),
        f"{typed.bargain_heat} heat" * bool(typed.bargain_heat),
    ]
    if typed.bargain:
        yield Line(typed.bargain, label="Bargain")
    if any(owed):
        yield Line(", ".join(filter(None, owed)), label="Mark by hand")
