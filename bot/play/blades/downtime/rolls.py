"""How an activity rolls for a result level: its pool, its pushes and its price."""

from bot.play.blades import standing
from bot.play.blades.downtime.work import Work
from bot.play.blades.rolls import phrases
from bot.play.blades.sheet import effects
from bot.play.blades.sheet.stress import mark_stress, warning
from bot.play.core.facts import Line
from bot.play.core.report import Choice, FormField
from bot.rules.blades import downtime as rules
from bot.rules.blades.effect import Push
from bot.rules.blades.harm import SEVERE
from bot.rules.blades.pool import Band, roll_pool
from bot.store.blades.crews import Cohort

_PUSHES = {
    Push.DIE: "Push for +1d",
    Push.POTENCY: "Push for +1 result level",
    Push.ENDURE: "Push through severe harm",
}


class Rolled(Work):
    """An activity that rolls for a result level, which coin may raise afterwards."""

    # An asset's quality counts from this Tier.
    tier = 0

    def gain(self, level: int, had: int) -> int:
        """Return what this level adds to the level `had`. Coin can't buy a gain of 0."""
        return level - had

    def apply(self, level: int, had: int) -> None:
        """Do what the level is worth. `had` is the level already applied, or 0."""
        raise NotImplementedError

    def headline(self, level: int, gained: int) -> str:
        """Say what happened. `gained` is the sum of every `gain` that was applied."""
        raise NotImplementedError

    def details(self, roll: rules.DowntimeRoll) -> rules.DowntimeRoll:
        """Add what only this activity knows to the roll."""
        return roll

    def fields(self) -> list[FormField]:
        if self.activity not in self.ctx.edition.action_activities:
            return []
        choices = phrases.action_choices(self.sheet)
        return [FormField("action", "The action that you roll", required=True, choices=choices)]

    def takes_bonus(self) -> bool:
        return True

    def extras(self) -> list[Choice]:
        ctx, who = self.ctx, self.who
        if self.activity not in ctx.edition.action_activities:
            return self.help_on_offer()
        choices, harm = self.help_on_offer(*ctx.content.actions), self.sheet.hindering_harm
        stress = ctx.content.rules.push_stress
        price = f"{stress} stress"
        price += ", which brings a trauma" if warning(ctx, who, stress) else ""
        pushes = (push for push in _PUSHES if push is not Push.ENDURE or SEVERE in harm)
        choices += [Choice(_PUSHES[push], f"push {push}", price) for push in pushes]
        if harm:
            choices.append(Choice("My harm doesn't interfere", "ignore_harm"))
        return choices

    def check(self) -> None:
        ctx, request = self.ctx, self.request
        if request.action:
            request.action = ctx.content.rollable(request.action)
        roll = rules.DowntimeRoll(
            self.activity,
            action=request.action,
            use=tuple(request.use),
            contact=request.contact,
            bonus=request.bonus,
            ignore_harm=request.ignore_harm,
            pushes=frozenset(request.pushes),
            cohort=ctx.get(Cohort, request.cohort_id).frozen if request.cohort_id else None,
            restricted=request.restricted,
        )
        self.plan = rules.plan(self.sheet, self.details(roll))
        self.tier = self.plan.quality.total

    def roll(self) -> tuple[int, int]:
        """Roll, apply the result and pay. Return the result level and what it gained."""
        ctx, plan, request = self.ctx, self.plan, self.request
        rolled = roll_pool(ctx.rng, plan.size)
        level = plan.level(rolled.band)
        ctx.tell(phrases.dice(rolled, plan.pool), *phrases.text_only(plan.effects))
        if level != rolled.band:
            ctx.tell(Line(f"Counts as {Band(level).label}: {plan.shifts}", "working"))
        if request.question:
            ctx.tell(request.question)
        gained = self.gain(level, had=0)
        self.apply(level, had=0)
        effects.spend(ctx, plan.effects)
        if plan.stress.total:
            mark_stress(ctx, self.who, plan.stress.total, plan.stress.working)
        if plan.heat:
            standing.add_heat(ctx, plan.heat, "restricted")
        return level, gained
