"""Loading what has been taken in this downtime, and applying what abilities and claims give."""

from functools import partial

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.rolls import phrases
from bot.play.blades.sheet import effects
from bot.play.blades.sheet.numbers import mark
from bot.play.core.facts import Gauge, Line
from bot.rules.blades.activities import Activity
from bot.rules.blades.allowance import Allowance, Benefit, Taken, income
from bot.rules.blades.effects import Effects
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.sheet import Sheet
from bot.rules.blades.sums import Sum
from bot.store.blades.downtime import ActivityTaken, BenefitTaken


def load_allowance(ctx: BladesContext) -> Allowance:
    return ctx.derived("allowance", partial(_load, ctx))


def _load(ctx: BladesContext) -> Allowance:
    taken = [
        Taken(row.character_id, _name(row), row.paid is not None, row.spare)
        for row in ctx.all(ActivityTaken)
        if not row.by_cohort
    ]
    return Allowance(
        ctx.crew_sheet(), ctx.party(), taken, [row.boon for row in ctx.all(BenefitTaken)]
    )


def activities_left(allowance: Allowance, sheet: Sheet, owner: str = "", why: str = "") -> Gauge:
    return Gauge("Activities left", allowance.left(sheet), allowance.most(sheet), 0, owner, why)


def use_benefit(ctx: BladesContext, benefit: Benefit) -> None:
    """Count one use. The first use takes the price, and gives any coin, rep, heat and stash."""
    ctx.add(BenefitTaken(boon=benefit.key, character_id=benefit.applied.owner_id))
    if benefit.used:
        return
    effects.pay(ctx, Effects((benefit.applied,)))
    for who in ctx.present():
        for purse, amount in benefit.for_character(ctx.sheet(who)).items():
            mark(ctx, who, purse, amount)
            ctx.tell(Line(f"That is from {benefit.name}.", "working"))
    add = {"coin": add_coin, "heat": standing.add_heat, "rep": standing.add_rep}
    for number, amount in benefit.for_crew(ctx.crew_sheet()).items():
        add[number](ctx, amount, benefit.name)
    if benefit.rolls_income and ctx.crew_sheet().exists:
        _roll_income(ctx, benefit.name)


def collect_benefits(ctx: BladesContext, *, ending: bool) -> None:
    """Apply each benefit that comes unasked and has not come yet."""
    # There are two rounds, since what comes at the end may depend on heat that the rest clears.
    for late in (False, True) if ending else (False,):
        for benefit in load_allowance(ctx).benefits:
            if benefit.left and benefit.comes_unasked and benefit.comes_at_the_end == late:
                use_benefit(ctx, benefit)


def _roll_income(ctx: BladesContext, name: str) -> None:
    ctx.rely_on(ctx.crew(), "heat")
    crew = ctx.crew_sheet()
    roll = roll_pool(ctx.rng, crew.standing.tier)
    ctx.tell(phrases.dice(roll, Sum.of("Tier", crew.standing.tier), name))
    earned = income(crew, roll)
    add_coin(ctx, earned.total, f"{name}: {earned.working}")


def _name(row: ActivityTaken) -> str:
    """A pack's activity goes by the name of its table."""
    return row.track if row.activity == Activity.TABLE and row.track else row.activity
