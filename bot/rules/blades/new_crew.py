"""What a new crew starts with, and what its beginnings do to its status with the factions."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.blades.cohorts import CohortKind

UPGRADE_BOXES = 2
GANG_TYPES = ("Adepts", "Rooks", "Rovers", "Skulks", "Thugs")
# This maps the coin paid to the owner of the hunting grounds to the change in status with them.
TRIBUTE = {0: -1, 1: 0, 2: 1}
USUAL_TRIBUTE = 1


class Role(StrEnum):
    """How a faction comes into a new crew's story."""

    OWNER = "owner"
    HELPER = "helper"
    VICTIM = "victim"
    FRIEND = "friend"
    ENEMY = "enemy"


class Extra(StrEnum):
    REPAY = "repay"
    SOOTHE = "soothe"
    DEEPEN = "deepen"


@dataclass(frozen=True)
class Deal:
    status: int
    coin: int = 0


def deals(tribute: int | None, extras: Collection[Extra]) -> dict[Role, Deal]:
    """Return what each faction is paid, and how its status moves, as a crew begins."""
    depth = 2 if Extra.DEEPEN in extras else 1
    return {
        Role.OWNER: Deal(0) if tribute is None else Deal(TRIBUTE[tribute], tribute),
        Role.HELPER: Deal(2, coin=1) if Extra.REPAY in extras else Deal(1),
        Role.VICTIM: Deal(-1, coin=1) if Extra.SOOTHE in extras else Deal(-2),
        Role.FRIEND: Deal(depth),
        Role.ENEMY: Deal(-depth),
    }


def read_cohort(about: str) -> tuple[CohortKind, str]:
    """Read `an expert physicker` or `a gang of thugs` as a kind and a type. A gang is assumed."""
    words = re.sub(r"(?i)^an?\s+|[(),:]", " ", about).split()
    is_expert = CohortKind.EXPERT in map(str.lower, words)
    trade = " ".join(word for word in words if word.lower() not in tuple(CohortKind))
    return CohortKind.EXPERT if is_expert else CohortKind.GANG, trade.removeprefix("of ")
