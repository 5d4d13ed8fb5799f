"""A group action with the rows behind it: how its card reads, and the roll itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import bargains, clocks, phrases
from bot.play.blades.rolls import cohort as cohorts
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.terms import Terms
from bot.play.blades.rolls.throws import post_result
from bot.play.blades.sheet import effects, stress
from bot.play.core.facts import Fact, Line
from bot.rules.blades.effect import Push, SetUp
from bot.rules.blades.group import Group
from bot.rules.blades.outcome import LEADER_STRESS
from bot.rules.blades.roller import Roller
from bot.rules.blades.rolls import Plan
from bot.rules.refusal import refuse_all
from bot.store.blades.crews import Cohort
from bot.store.clocks import Clock


@dataclass(frozen=True)
class GroupRoll:
    ctx: BladesContext
    group: Group
    # These two are in the order of the group's members and cohorts.
    terms: Sequence[Terms]
    cohorts: Sequence[Cohort]

    @property
    def members(self) -> list[tuple[Terms, Roller]]:
        return list(zip(self.terms, self.group.members, strict=True))

    def facts(self) -> Iterator[Fact]:
        ctx, group, leading = self.ctx, self.group, self.group.leader.plan
        yield phrases.at_stake(leading.position, *(plan.effect for plan in group.plans))
        if not (problems := group.problems):
            yield phrases.prospects(group.plans, group.chances)
        if leading.position_shifts.parts:
            yield Line(f"{leading.position} ({leading.position_shifts})", "working", "Position")
        yield from phrases.overruled(leading)
        yield from self.terms[0].following(ctx)
        for terms, roller in self.members:
            yield from self._member(terms, roller)
        for cohort, plan in zip(self.cohorts, group.cohort_plans, strict=True):
            yield from _pool(cohort.name, plan, [])
        if clock := ctx.peek(Clock, self.terms[0].clock_id):
            yield from clocks.forecast(ctx, clock, [plan.effect.ticks for plan in group.plans])
        yield from map(phrases.problem, problems)
        rule = f"The best roll counts. The leader takes {LEADER_STRESS} stress for each 1–3"
        if group.capped_by:
            rule += f", and {group.leading_at_worst} at most ({group.capped_by})"
        if group.combined_by:
            rule += f". Sixes of two rolls make a critical ({group.combined_by})"
        yield Line(f"{rule}.", "aside")

    def _member(self, terms: Terms, roller: Roller) -> Iterator[Fact]:
        ctx, plan = self.ctx, roller.plan
        who, helper, notes = terms.character(ctx), roller.helper, []
        if prices := phrases.prices(plan):
            notes.append(f"pays {prices}{' to endure' if Push.ENDURE in terms.pushes else ''}")
        if terms.ignore_harm:
            notes.append("harm ignored")
        yield from _pool(who.name, plan, notes)
        if helper:
            yield Line(f"{helper.name} assists {who.name} for {plan.helper_stress or 'no'} stress")
        if terms.has_bargain:
            yield Line(bargains.describe(ctx, who, terms), label=f"{who.name}'s bargain")
        if roller.set_up_by == who.id:
            whom = "anyone" if roller.set_up == SetUp.POSITION else "them"
            yield Line(f"With {who.name} rolling, their set-up doesn't help {whom}.", "aside")
        at_worst = self.group.leading_at_worst if roller is self.group.leader else 0
        warning = stress.warning(ctx, who, plan.stress + at_worst)
        yield from filter(None, (warning, terms.helper_warning(ctx, self.terms)))
        yield from phrases.lapsed(terms.use, plan.effects)

    def roll(self) -> ResultCard:
        ctx, group, first = self.ctx, self.group, self.terms[0]
        clock = first.open_clock(ctx)
        refuse_all("This can't be rolled yet", group.problems)
        if any(terms.bargain_heat for terms in self.terms):
            ctx.crew()
        rolls = [plan.roll(ctx.rng) for plan in group.plans]
        dice: list[Fact] = [
            phrases.dice(rolled, plan.pool, name)
            for name, plan, rolled in zip(group.names, group.plans, rolls, strict=True)
        ]
        result = group.result(rolls)
        others = (plan for place, plan in enumerate(group.plans) if place != result.best)
        dice += [line for plan in others for line in phrases.abilities(plan.effects)]
        if result.band != rolls[result.best].band:
            dice.append(Line("their sixes make a critical", "working", group.combined_by))
        byline = f"{group.names[0]} leads · Group {first.label(ctx.content)}"
        rollers = [(terms, roller.plan) for terms, roller in self.members]
        card = post_result(
            ctx,
            byline,
            rolls[result.best],
            group.plans[result.best],
            dice,
            clock,
            rollers,
            result.band,
        )
        sent = list(zip(self.cohorts, group.cohort_plans, strict=True))
        cohorts.note(card, sent)
        for cohort, plan in sent:
            ctx.rely_on(cohort)
            effects.pay(ctx, plan.effects)
        for (terms, roller), rolled in zip(self.members, rolls, strict=False):
            leading = group.leading(result.failures) if terms is first else None
            terms.charge(ctx, roller, rolled, leading)
        card.keep_facts(ctx)
        return card


def _pool(name: str, plan: Plan, notes: Sequence[str]) -> Iterator[Line]:
    """Yield one roller's dice, and under them where the dice come from."""
    shifted = [f"{plan.effect} effect"] if plan.effect_shifts.parts else []
    yield Line(", ".join([f"{plan.size}d", *shifted, *notes]), label=name)
    working = phrases.parts(plan.pool)
    yield Line(f"{working}; effect: {plan.effect_shifts}" if shifted else working, "working")
    yield from phrases.abilities(plan.effects)
