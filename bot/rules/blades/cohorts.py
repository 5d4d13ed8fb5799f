"""The crew's gangs and experts."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.pool import check_pool, clamp
from bot.rules.blades.rolls import Plan
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require

EXPERT_QUALITY = 1
ELITE_DICE = 1
HEALS_PER_DOWNTIME = 1
EDGES = ("fearsome", "independent", "loyal", "tenacious")
FLAWS = ("principled", "savage", "unreliable", "wild")
MOST_EDGES = 2


class CohortKind(StrEnum):
    GANG = "gang"
    EXPERT = "expert"


class CohortHarm(IntEnum):
    UNHARMED = 0
    WEAKENED = 1
    IMPAIRED = 2
    BROKEN = 3
    DEAD = 4

    @property
    def label(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Cohort:
    kind: CohortKind
    elite: bool = False
    harm: CohortHarm = CohortHarm.UNHARMED


def quality(kind: CohortKind, tier: int) -> int:
    return tier + EXPERT_QUALITY if kind == CohortKind.EXPERT else tier


def scale(kind: CohortKind, tier: int) -> int:
    return tier if kind == CohortKind.GANG else 0


def harmed(harm: CohortHarm, levels: int) -> CohortHarm:
    return CohortHarm(clamp(harm + levels, CohortHarm.UNHARMED, CohortHarm.DEAD))


def after_downtime(harm: CohortHarm) -> CohortHarm:
    return harm if harm == CohortHarm.DEAD else harmed(harm, -HEALS_PER_DOWNTIME)


def cohort_plan(cohort: Cohort, tier: int, position: Position, effect: Effect, bonus: int) -> Plan:
    """Only the cohort's present level of harm counts against it."""
    harm = cohort.harm
    require(harm != CohortHarm.DEAD, "That cohort is dead. Send another.")
    require(harm != CohortHarm.BROKEN, "That cohort is broken. It heals a level in each downtime.")
    pool = (
        Sum.of("quality", quality(cohort.kind, tier))
        .plus("elite", ELITE_DICE, when=cohort.elite)
        .plus("bonus", bonus)
        .plus(harm.label, -1, when=harm == CohortHarm.IMPAIRED)
    )
    check_pool(pool.total)
    shifts = Sum().plus(harm.label, -1, when=harm == CohortHarm.WEAKENED)
    return Plan(
        pool=pool,
        position=position,
        position_shifts=Sum(),
        effect=effect.shifted(shifts.total),
        effect_shifts=shifts,
        stress=0,
        helper_stress=0,
    )
