"""What the dice mean: for an action roll, a group action and a fortune roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.rules.blades.consequences import Consequence, fitting
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.pool import CRITICAL_SIXES, Band, ByBand, PoolRoll
from bot.rules.blades.rolls import Plan

CRITICAL_EFFECT = 1
# A character who presses on after a controlled 1–3 is in this position.
RETRY_POSITION = Position.RISKY

HEADLINES = ByBand("Failure", "Partial success", "Success", "Critical success")
_CLEAN = ("It works.", "It works, and better than planned.")
_MEANINGS = {
    Position.CONTROLLED: ByBand(
        "It won't work this way. Withdraw, or press on at risky.",
        "There is a snag. Withdraw, or press on and succeed at a small cost.",
        *_CLEAN,
    ),
    Position.RISKY: ByBand("It fails, and trouble follows.", "It works, at a cost.", *_CLEAN),
    Position.DESPERATE: ByBand(
        "It fails, and the price is heavy.", "It works, at a heavy cost.", *_CLEAN
    ),
}


@dataclass(frozen=True)
class Outcome:
    band: Band
    headline: str
    meaning: str
    effect: Effect
    succeeds: bool
    # A controlled 4/5: the player withdraws or presses on.
    waits: bool
    # A controlled 1–3: the player withdraws, or rolls again at RETRY_POSITION.
    may_retry: bool
    consequences: tuple[Consequence, ...]

    @property
    def usual_ticks(self) -> int:
        """Return the ticks that a complication of this size puts on a clock."""
        return max((each.ticks for each in self.consequences), default=0)


@cache
def outcome(position: Position, effect: Effect, band: Band) -> Outcome:
    """Return what an action roll at these stakes comes to."""
    if band == Band.CRITICAL:
        effect = effect.shifted(CRITICAL_EFFECT)
    controlled = position == Position.CONTROLLED
    return Outcome(
        band=band,
        headline=HEADLINES[band],
        meaning=_MEANINGS[position][band],
        effect=effect,
        succeeds=band.succeeds,
        waits=controlled and band == Band.PARTIAL,
        may_retry=controlled and band == Band.FAILURE,
        consequences=fitting(position, band),
    )


def as_rolled(plan: Plan, band: Band) -> Plan:
    """Return the plan with a critical's level among its shifts, if it has any to show."""
    effect = plan.effect if plan.threats else outcome(plan.position, plan.effect, band).effect
    gained = bool(plan.effect_shifts.parts) and effect != plan.effect
    shifts = plan.effect_shifts.plus("critical", CRITICAL_EFFECT, when=gained)
    return replace(plan, effect=effect, effect_shifts=shifts)


FORTUNES = ByBand("poor", "mixed", "good", "exceptional")


LEADER_STRESS = 1
CAPPED_LEADER_STRESS = 1


@dataclass(frozen=True)
class GroupResult:
    band: Band
    # The roll at this index counts. Between equal results, the better effect wins.
    best: int
    failures: int


def group_result(
    rolls: Sequence[PoolRoll], effects: Sequence[Effect], *, sixes_combine: bool = False
) -> GroupResult:
    """Read every member's roll. `effects` holds the effect that each would have."""
    best = max(range(len(rolls)), key=lambda n: (rolls[n].band, effects[n].level, rolls[n].result))
    sixes = sum(roll.band >= Band.SUCCESS for roll in rolls)
    band = Band.CRITICAL if sixes_combine and sixes >= CRITICAL_SIXES else rolls[best].band
    return GroupResult(band, best, sum(not roll.band.succeeds for roll in rolls))


def leader_stress(failures: int, *, capped: bool = False) -> int:
    stress = LEADER_STRESS * failures
    return min(stress, CAPPED_LEADER_STRESS) if capped else stress
