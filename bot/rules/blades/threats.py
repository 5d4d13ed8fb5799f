"""Threat rolls: the action works, and one die for each threat says whether that is avoided."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from itertools import combinations
from math import comb, prod

from bot.rules.blades.action_dice import ActionDice
from bot.rules.blades.consequences import Consequence, Kind, resisted, usual
from bot.rules.blades.edition import Resist
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.outcome import Outcome
from bot.rules.blades.pool import LOWEST_PARTIAL, SIDES, ZERO_POOL_DICE, Band
from bot.rules.blades.rolls import Plan


class Step(IntEnum):
    SUFFERED = 0
    REDUCED = 1
    AVOIDED = 2

    @property
    def label(self) -> str:
        return self.name.lower()


# Each step takes at least this die. A controlled threat needs no roll.
LOWEST_DIE = {
    Position.RISKY: {Step.REDUCED: LOWEST_PARTIAL, Step.AVOIDED: SIDES},
    Position.DESPERATE: {Step.AVOIDED: SIDES},
}
_BANDS = {Step.SUFFERED: Band.FAILURE, Step.REDUCED: Band.PARTIAL, Step.AVOIDED: Band.SUCCESS}


@dataclass(frozen=True)
class FacedThreat:
    die: int
    pushed: bool = False
    # The GM has dealt its consequence.
    dealt: bool = False

    def step(self, position: Position) -> Step:
        reached = (step for step, lowest in LOWEST_DIE[position].items() if self.die >= lowest)
        return Step(min(max(reached, default=Step.SUFFERED) + self.pushed, Step.AVOIDED))

    def is_due(self, position: Position) -> bool:
        return not self.dealt and self.step(position) < Step.AVOIDED

    def resist_mode(self, position: Position) -> Resist:
        """Return what one step better does to its consequence."""
        return Resist.AVOID if self.step(position) is Step.REDUCED else Resist.REDUCE


def outcome(position: Position, effect: Effect, faced: Sequence[FacedThreat]) -> Outcome:
    """The consequences are sized for the first threat that has yet to be dealt."""
    steps = Counter(sorted((each.step(position) for each in faced), reverse=True))
    headline = ", ".join(f"{count} {step.label}" for step, count in steps.items())
    if len(steps) == 1:
        headline = f"{'Threats' if faced[1:] else 'Threat'} {min(steps).label}"
    worst = min(steps, default=Step.AVOIDED)
    due = next((each.step(position) for each in faced if each.is_due(position)), worst)
    return Outcome(
        band=_BANDS[worst],
        headline=headline or "No roll needed",
        meaning="It works.",
        effect=effect,
        succeeds=True,
        waits=False,
        may_retry=False,
        consequences=() if worst is Step.AVOIDED else _consequences(position, due),
    )


def _consequences(position: Position, step: Step) -> tuple[Consequence, ...]:
    whole = (usual(kind, position) for kind in (Kind.HARM, Kind.COMPLICATION, Kind.EFFECT))
    if step is Step.SUFFERED:
        return tuple(whole)
    return tuple(resisted(each, Resist.REDUCE) or each for each in whole)


def swaps(
    position: Position, faced: Sequence[FacedThreat], zero_dice: bool
) -> Iterator[tuple[int, int, list[FacedThreat]]]:
    """Yield each two threats whose dice are worth swapping, and the threats as they would be."""
    for one, other in combinations(range(int(zero_dice), len(faced)), 2):
        if faced[one].step(position) != faced[other].step(position):
            after = list(faced)
            after[one], after[other] = faced[other], faced[one]
            yield one, other, after


def with_one(faced: Sequence[FacedThreat], place: int, **changes: bool) -> list[FacedThreat]:
    return [replace(each, **changes) if at == place else each for at, each in enumerate(faced)]


def edge_gained(dice: ActionDice) -> int:
    return max(0, dice.sixes - 1)


def chances(plans: Sequence[Plan]) -> dict[Step, Fraction]:
    """Return the chance that every threat reaches each step, on the best of these rolls."""
    return {
        step: 1 - prod((1 - _chance_of_all(plan, lowest) for plan in plans), start=Fraction(1))
        for step, lowest in LOWEST_DIE[plans[0].position].items()
    }


def _chance_of_all(plan: Plan, lowest: int) -> Fraction:
    each, size = Fraction(min(SIDES, SIDES - lowest + 1 + plan.adjust), SIDES), plan.pool.total
    if size < plan.threats:
        return each ** (ZERO_POOL_DICE + plan.threats - 1)
    enough = range(plan.threats, size + 1)
    return sum((comb(size, n) * each**n * (1 - each) ** (size - n) for n in enough), Fraction(0))
