"""Setting out on a score: the plan, the engagement and the load."""

from enum import StrEnum

from bot.rules.refusal import require, within

ENGAGEMENT_DICE = 1


class PlanKind(StrEnum):
    ASSAULT = "assault"
    DECEPTION = "deception"
    STEALTH = "stealth"
    OCCULT = "occult"
    SOCIAL = "social"
    TRANSPORT = "transport"

    @property
    def detail(self) -> str:
        """What the players must name for this plan."""
        return _DETAILS[self]


_DETAILS = {
    PlanKind.ASSAULT: "where you strike",
    PlanKind.DECEPTION: "how you fool them",
    PlanKind.STEALTH: "where you slip in",
    PlanKind.OCCULT: "what power you call on",
    PlanKind.SOCIAL: "who you know",
    PlanKind.TRANSPORT: "which way you go, and how",
}


class Load(StrEnum):
    LIGHT = "light"
    NORMAL = "normal"
    HEAVY = "heavy"

    @property
    def limit(self) -> int:
        return _LIMITS[self]


_LIMITS = {Load.LIGHT: 3, Load.NORMAL: 5, Load.HEAVY: 6}


def carry(load: Load, carried: int, weight: int) -> int:
    """The load carried once an item of this weight is declared."""
    within("An item's load", weight, 0, Load.HEAVY.limit)
    require(
        carried + weight <= load.limit,
        f"A {load} load carries {load.limit}, and this would make {carried + weight}. "
        "Declare something lighter, or choose a heavier load.",
    )
    return carried + weight
