"""How a faction regards the crew."""

from collections.abc import Iterable

from bot.rules.blades.pool import clamp

WAR = -3
ALLIED = 3
# What a score does to status with a faction that it hurts, or helps.
HURT = -1
BADLY_HURT = -2
HELPED = 1


def shift_status(status: int, change: int) -> int:
    return clamp(status + change, WAR, ALLIED)


def at_war(statuses: Iterable[int]) -> bool:
    return WAR in statuses
