"""Rolling a resistance, and putting its cost into words."""

from collections.abc import Mapping
from fractions import Fraction

from bot.play.blades.context import BladesContext, content_at
from bot.play.blades.rolls import phrases
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.sheet import effects
from bot.play.blades.sheet.stress import mark_stress
from bot.play.core.context import Context
from bot.rules.blades import odds
from bot.rules.blades.pool import PoolRoll, roll_pool
from bot.rules.blades.resistance import Resistance
from bot.rules.blades.stress import resistance_cost
from bot.store.blades.characters import BladesCharacter


def without_card(ctx: BladesContext, who: BladesCharacter) -> Resistance:
    """Return a resistance to whatever followed the character's last roll."""
    latest = ResultCard.latest_of(ctx, who)
    return Resistance(ctx.sheet(who), dared=dict(latest.dares).get(who.id, "") if latest else "")


def roll(ctx: BladesContext, resisting: Resistance) -> str:
    """Roll and pay, or spend the special armour that was asked for. Return a headline."""
    if resisting.effects.armour:
        ctx.tell(*phrases.abilities(resisting.effects))
        effects.pay(ctx, resisting.effects)
        return "Met with special armour"
    rolled = roll_pool(ctx.rng, resisting.pool.total)
    ctx.tell(phrases.dice(rolled, resisting.pool))
    ctx.tell(*phrases.abilities(resisting.effects))
    effects.spend(ctx, resisting.effects)
    cost, who = resisting.cost(rolled), ctx.get(BladesCharacter, resisting.sheet.id)
    mark_stress(ctx, who, cost.total, ", ".join(part.label for part in cost.parts))
    return headline(ctx, cost.total)


def plain_cost(ctx: Context, rolled: PoolRoll) -> int:
    """Return what a roll with no sheet behind it costs."""
    content = content_at(ctx)
    return resistance_cost(rolled, content.edition, content.rules.resist_stress)


def headline(ctx: Context, cost: int) -> str:
    price = f"clears {-cost} stress" if cost < 0 else f"{cost or 'no'} stress"
    return f"{verb(ctx)}ed: {price}"


def verb(ctx: Context) -> str:
    """Name the act of resisting, which a game with threat rolls calls a push."""
    return "Push" if content_at(ctx).has_threat_rolls else "Resist"


def forecast(resisting: Resistance) -> str:
    return f"{average(resisting.costs)} · trauma risk {phrases.percent(resisting.trauma_risk)}"


def average(costs: Mapping[int, Fraction]) -> str:
    return f"{float(odds.average(costs)):.2f} stress on average"
