"""A resistance roll, and the chances before one."""

from bot.play.blades import phrases
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.table import BladesTable
from bot.rules.blades import odds
from bot.rules.blades.actions import Attribute, attribute_rating
from bot.rules.blades.edition import Edition
from bot.rules.blades.pool import PoolRoll, roll_pool
from bot.rules.blades.stress import resistance_cost
from bot.rules.blades.sums import Sum
from bot.store.blades.characters import BladesCharacter


def pool_of(
    who: BladesCharacter | None,
    attribute: Attribute | None,
    dice: int | None = None,
    bonus: int = 0,
) -> Sum:
    """The attribute's rating, unless `dice` are given in its place."""
    if dice is None and who and attribute:
        return Sum.of(attribute.label, attribute_rating(attribute, who.dots)).plus("bonus", bonus)
    return Sum.of("dice", dice or 0).plus("bonus", bonus)


def resist(table: BladesTable, who: BladesCharacter, pool: Sum) -> PoolRoll:
    """Roll, and mark the stress."""
    roll = roll_pool(table.rng, pool.total)
    table.tell(phrases.dice(roll, pool))
    mark_stress(table, who, resistance_cost(roll, table.edition), "resisting")
    return roll


def price(roll: PoolRoll, edition: Edition) -> str:
    """What the roll cost, in words."""
    cost = resistance_cost(roll, edition)
    return f"clears {-cost} stress" if cost < 0 else f"{cost or 'no'} stress"


def forecast(size: int, who: BladesCharacter | None, edition: Edition) -> str:
    """What resisting on this pool is likely to cost, in words."""
    said = f"{float(odds.expected_stress(size, edition)):.2f} stress on average"
    if who is None:
        return said
    return f"{said}, trauma risk {phrases.percent(odds.trauma_chance(size, who.stress, edition))}"
