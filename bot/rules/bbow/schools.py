"""The seven schools of magic."""

from enum import StrEnum

from bot.rules.bbow.stats import Stat
from bot.rules.sheet_line import key

SCHOOL_RANKS_PER_BONUS = 5


class School(StrEnum):
    HEAT = "Heat"
    LIQUID = "Liquid"
    SOLID = "Solid"
    GAS = "Gas"
    DEATH = "Death"
    LIFE = "Life"
    MIND = "Mind"


SCHOOL_STATS = {
    School.HEAT: Stat.DEXTERITY,
    School.LIQUID: Stat.PERSONALITY,
    School.SOLID: Stat.FORCE,
    School.GAS: Stat.SWIFTNESS,
    School.DEATH: Stat.COGNITION,
    School.LIFE: Stat.PHYSIQUE,
    School.MIND: Stat.WILLPOWER,
}
SCHOOL_KEYS = {key(school): school for school in School}
