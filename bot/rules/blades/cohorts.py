"""The crew's gangs and experts."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from bot.rules import limits
from bot.rules.blades.effect import Position
from bot.rules.blades.effects import NO_EFFECTS, Effects
from bot.rules.blades.packs.vocabulary import Procedure
from bot.rules.blades.planning import with_threats
from bot.rules.blades.pool import clamp
from bot.rules.blades.rolls import ActionRoll, Plan
from bot.rules.blades.sums import Sum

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
    name: str = ""
    # An effect such as Elite Thugs goes by this type.
    trade: str = ""
    # The cohort is sent to do something that none of its types covers.
    outside_its_types: bool = False

    def sent_outside(self) -> "Cohort":
        return replace(self, trade="", outside_its_types=True)


def quality(kind: CohortKind, tier: int) -> int:
    return tier + EXPERT_QUALITY if kind == CohortKind.EXPERT else tier


def scale(kind: CohortKind, tier: int) -> int:
    return tier if kind == CohortKind.GANG else 0


def harmed(harm: CohortHarm, levels: int) -> CohortHarm:
    return CohortHarm(clamp(harm + levels, CohortHarm.UNHARMED, CohortHarm.DEAD))


def after_downtime(harm: CohortHarm) -> CohortHarm:
    return harm if harm == CohortHarm.DEAD else harmed(harm, -HEALS_PER_DOWNTIME)


def after_harm(harm: CohortHarm, level: int) -> CohortHarm:
    """Harm that is no worse than what they have moves up, as it does on a full row."""
    return harmed(harm, max(1, level - harm))


def cohort_plan(
    cohort: Cohort, tier: int, roll: ActionRoll, found: Effects = NO_EFFECTS, threats: int = 0
) -> Plan:
    """Only the cohort's present level of harm counts against it. Like `plan`, it never refuses."""
    harm, problems = cohort.harm, []
    if harm == CohortHarm.DEAD:
        problems.append("that cohort is dead, so send another")
    if harm == CohortHarm.BROKEN and not found.by(Procedure.COHORT_FIGHTS_ON):
        problems.append("that cohort is broken, and heals a level in each downtime")
    rating = Sum.of("quality", quality(cohort.kind, tier))
    if cohort.outside_its_types:
        rating = Sum.of("outside its types", 0)
    # A cohort may be marked as elite by hand as well as by the upgrade.
    elite = cohort.elite and not (found.makes_elite or cohort.outside_its_types)
    pool = (
        found.pool(rating.plus("elite", ELITE_DICE, when=elite))
        .plus("bonus", roll.bonus)
        .plus(harm.label, -1, when=harm in (CohortHarm.IMPAIRED, CohortHarm.BROKEN))
    )
    if pool.total > limits.POOL:
        problems.append(f"a pool may have {limits.POOL} dice at most, and this has {pool.total:,}")
    shifts = found.shifts(roll.factors.shifts).plus(
        harm.label, -1, when=harm == CohortHarm.WEAKENED
    )
    return Plan(
        pool=with_threats(pool, threats),
        threats=threats,
        position=roll.position or Position.RISKY,
        position_shifts=Sum(),
        effect=roll.effect.shifted(shifts.total),
        effect_shifts=shifts,
        effects=found,
        overruled=roll.factors.overruled,
        problems=(*found.problems, *problems),
    )
