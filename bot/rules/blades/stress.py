"""Stress, trauma and the price of resisting."""

from dataclasses import dataclass

from bot.rules.blades.edition import Edition
from bot.rules.blades.pool import SIDES, PoolRoll

STRESS_BOXES = 9
RETIRING_TRAUMAS = 4
TRAUMAS = ("Cold", "Haunted", "Obsessed", "Paranoid", "Reckless", "Soft", "Unstable", "Vicious")


@dataclass(frozen=True)
class Stressed:
    stress: int
    traumas: int
    traumatised: bool = False

    @property
    def retires(self) -> bool:
        return self.traumatised and self.traumas >= RETIRING_TRAUMAS


def would_traumatise(stress: int, amount: int) -> bool:
    return amount > 0 and stress + amount >= STRESS_BOXES


def mark_stress(stress: int, traumas: int, amount: int) -> Stressed:
    """A negative amount clears. Nothing carries past a trauma."""
    if would_traumatise(stress, amount):
        return take_trauma(traumas)
    return Stressed(max(0, stress + amount), traumas)


def take_trauma(traumas: int, stress_after: int = 0) -> Stressed:
    return Stressed(stress_after, min(traumas + 1, RETIRING_TRAUMAS), traumatised=True)


def resistance_cost(roll: PoolRoll, edition: Edition) -> int:
    """Stress paid to resist; negative when it clears stress."""
    if roll.is_critical:
        return -edition.critical_resistance_clears
    return SIDES - roll.result
