"""A group action: what each would roll, the odds, whose roll counts and what the leader pays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from bot.rules.blades import odds, offers
from bot.rules.blades.action_dice import ActionDice
from bot.rules.blades.cohorts import Cohort, cohort_plan
from bot.rules.blades.effect import SetUp
from bot.rules.blades.effects import Effects
from bot.rules.blades.outcome import GroupResult, group_result, leader_stress
from bot.rules.blades.packs.vocabulary import Of, On, Procedure
from bot.rules.blades.pool import Band
from bot.rules.blades.roller import Roller
from bot.rules.blades.rolls import ActionRoll, Plan
from bot.rules.blades.sums import Sum
from bot.rules.sheet_line import key
from bot.rules.words import counted


@dataclass(frozen=True)
class Group:
    # Dice are rolled for the leader, then the others as they joined, and then the cohorts.
    members: Sequence[Roller]
    cohorts: Sequence[Cohort] = ()
    # The leader has taken these offers for the cohorts.
    cohort_use: Sequence[str] = ()

    @property
    def leader(self) -> Roller:
        return self.members[0]

    def ask_for(self, cohort: Cohort) -> offers.Ask:
        def ask(use: Sequence[str]) -> Effects:
            position = self.leader.plan.position
            return self.leader.sheet.effects(
                On.COHORT, use=use, position=position, cohort=cohort.trade
            )

        return ask

    @cached_property
    def cohort_plans(self) -> list[Plan]:
        return [self._cohort_plan(cohort) for cohort in self.cohorts]

    @property
    def names(self) -> list[str]:
        return [*(each.sheet.name for each in self.members), *(each.name for each in self.cohorts)]

    @property
    def plans(self) -> list[Plan]:
        return [*(each.plan for each in self.members), *self.cohort_plans]

    @property
    def capped_by(self) -> str:
        """Return the name of the ability that caps the leader's stress, if one does."""
        return self.leader.plan.effects.by(Procedure.LEADER_STRESS_CAPPED)

    @property
    def combined_by(self) -> str:
        """Return the name of the ability that makes a critical of two rolls' sixes, if one does."""
        names = (each.plan.effects.by(Procedure.SIXES_COMBINE) for each in self.members)
        return next(filter(None, names), "")

    @property
    def chances(self) -> dict[Band, Fraction]:
        each = [odds.band_odds(plan.size, plan.adjust) for plan in self.plans]
        return odds.group_odds(each, sixes_combine=bool(self.combined_by))

    @property
    def problems(self) -> list[str]:
        named = zip(self.names, self.plans, strict=True)
        own = (f"{name}: {problem}" for name, plan in named for problem in plan.problems)
        return [*own, *self._overdrawn()]

    def result(self, rolls: Sequence[ActionDice]) -> GroupResult:
        """Against threats, the roll that counts is the one whose worst die is best."""
        effects = [plan.effect for plan in self.plans]
        result = group_result(rolls, effects, sixes_combine=bool(self.combined_by))
        if not self.leader.plan.threats:
            return result
        best = max(
            range(len(rolls)), key=lambda n: (sorted(map(Band.of, rolls[n].read)), effects[n].level)
        )
        return replace(result, best=best, band=rolls[best].band)

    def leading(self, failures: int) -> Sum:
        """Return the stress that the leader marks for this many failures."""
        amount = leader_stress(failures, capped=bool(self.capped_by))
        why = f"leading, {counted(failures, 'failure')}"
        if amount < leader_stress(failures):
            why += f", {self.capped_by}"
        return Sum().plus(why, amount)

    @property
    def leading_at_worst(self) -> int:
        return 0 if self.leader.plan.needs_no_roll else self.leading(len(self.plans)).total

    def _cohort_plan(self, cohort: Cohort) -> Plan:
        leader = self.leader
        roll = ActionRoll(
            position=leader.plan.position, effect=leader.roll.effect, factors=leader.roll.factors
        )
        found = offers.standing(self.ask_for(cohort), self.cohort_use)
        plan = cohort_plan(
            cohort, leader.sheet.crew.standing.tier, roll, found, leader.plan.threats
        )
        shifts = plan.effect_shifts.plus("set-up", 1, when=leader.set_up == SetUp.EFFECT)
        return replace(
            plan,
            effect=roll.effect.shifted(shifts.total),
            effect_shifts=shifts,
            position_shifts=leader.plan.position_shifts,
        )

    def _overdrawn(self) -> Iterator[str]:
        """Each roller alone can pay, but several may be counting on the same counter or use."""
        spent: Counter[tuple[str, int | None]] = Counter()
        for each in (each for plan in self.plans for each in plan.effects.applied):
            resources, counter = each.source.resources, each.effect.spend
            if counter:
                own = self.leader.sheet.content.counters[key(counter)].of == Of.CHARACTER
                spent[purse := (counter, resources.payer_id if own else None)] += 1
                if spent[purse] == resources.counters[counter] + 1:
                    yield f"too little {counter} is left for everyone, so one must drop {each.name}"
            if each.effect.uses:
                shared = each.source.ability.of.is_shared
                spent[purse := (f"{each.name} uses", None if shared else resources.payer_id)] += 1
                if spent[purse] == each.effect.uses - resources.used + 1:
                    yield f"{each.name} has too few uses left for everyone, so one must drop it"
