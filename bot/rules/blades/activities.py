"""The names in which an edition describes its downtime."""

from dataclasses import dataclass
from enum import StrEnum

FREE_ACTIVITIES = 2


class Activity(StrEnum):
    VICE = "vice"
    RECOVER = "recover"
    ACQUIRE = "acquire"
    GATHER = "gather"
    HEAT = "heat"
    PROJECT = "project"
    TRAIN = "train"
    CRAFT = "craft"
    RITUAL = "ritual"
    COHORT = "cohort"


class Excess(StrEnum):
    ENTANGLEMENT = "entanglement"
    BROKE = "broke"
    HEAT = "heat"
    CUT_OFF = "cut-off"
    LOST = "lost"


@dataclass(frozen=True)
class Overindulgence:
    """One price of overindulging; the player picks from `edition.overindulgences`."""

    kind: Excess
    label: str
    heat: int = 0
    entangles: bool = False
    empties_purse: bool = False
    heals_all_harm: bool = False

    @property
    def described(self) -> str:
        if self.heat:
            return f"{self.label} (+{self.heat} heat)"
        if self.empties_purse:
            return f"{self.label} (all coin in hand)"
        return f"{self.label} (all harm heals)" if self.heals_all_harm else self.label
