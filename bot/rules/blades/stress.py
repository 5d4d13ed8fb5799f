"""Stress, trauma and the price of resisting."""

from bot.rules.blades.edition import Edition
from bot.rules.blades.pool import SIDES, PoolRoll


def would_traumatise(stress: int, amount: int, boxes: int) -> bool:
    """Marking the last box brings a trauma, and nothing carries past it."""
    return amount > 0 and stress + amount >= boxes


def resistance_cost(roll: PoolRoll, edition: Edition) -> int:
    """Stress paid to resist; negative when it clears stress."""
    if roll.is_critical:
        return -edition.critical_resistance_clears
    return SIDES - roll.result
