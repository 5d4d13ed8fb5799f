"""Group actions and set-ups."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.blades.effect import SetUp
from bot.rules.blades.pool import Band, PoolRoll

LEADER_STRESS = 1


@dataclass(frozen=True)
class GroupResult:
    band: Band
    # The index of the roll that counts; the first of equals.
    best: int
    leader_stress: int


def group_result(rolls: Sequence[PoolRoll]) -> GroupResult:
    """`rolls` includes the leader's own."""
    best = max(rolls, key=lambda roll: (roll.band, roll.result))
    failures = sum(not roll.band.succeeds for roll in rolls)
    return GroupResult(best.band, rolls.index(best), LEADER_STRESS * failures)


def setup_choices(band: Band) -> tuple[SetUp, ...]:
    return tuple(SetUp) if band.succeeds else ()
