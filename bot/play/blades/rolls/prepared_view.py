"""What the roll card says of its terms: the pool, the odds, the costs and the warnings."""

from collections.abc import Iterator

from bot.play.blades import phrases
from bot.play.blades.rolls import set_ups
from bot.play.blades.rolls.terms import Terms
from bot.play.blades.sheet.stress import trauma_warning
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import face_of
from bot.play.core.facts import Fact, Line
from bot.rules import limits
from bot.rules.blades.rolls import Plan, problems
from bot.rules.words import counted, listed
from bot.store.clocks import Clock


def facts(table: BladesTable, terms: Terms, plan: Plan) -> Iterator[Fact]:
    who, helper = terms.roller(table), terms.helper(table)
    size, _, parts = phrases.sources(plan.pool).partition(": ")
    yield Line(parts or size, label="Pool")
    wrong = list(problems(terms.roll(table), table.edition))
    if plan.size <= limits.POOL and not wrong:
        yield Line(phrases.chances(plan.size), label="Odds")
    yield from phrases.shifts(plan)
    for label, set_up in set_ups.labelled(table).items() if terms.setup_id else ():
        if set_up.id == terms.setup_id:
            yield Line(label, label="Following")
    if clock := table.peek(Clock, terms.clock_id):
        yield face_of(clock, why=f"{counted(plan.effect.ticks, 'tick')} on a 4+")
    if terms.bargain:
        yield Line(terms.bargain, label="Bargain")
    costs = [
        f"{who.name} {plan.stress} stress (push for {listed(terms.pushes)})" * bool(plan.stress),
        f"{helper.name} {plan.helper_stress} stress" if helper else "",
        f"{terms.bargain_heat} heat" * bool(terms.bargain_heat),
    ]
    if any(costs):
        yield Line(", ".join(filter(None, costs)), label="Costs")
    yield from filter(None, [trauma_warning(who, plan.stress)])
    yield from filter(None, [helper and trauma_warning(helper, plan.helper_stress)])
    for problem in wrong:
        yield Line(f"{problem[0].upper()}{problem[1:]}.", "warning")
