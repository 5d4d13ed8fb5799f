"""The seven techniques and their numbers. Each takes effect in the rule that it bends."""

from enum import StrEnum

from bot.rules.bbow.stats import Stat
from bot.rules.sheet_line import key

TECHNIQUE_RANKS_PER_BONUS = 5
MASTERY_RANK = 10
WALL_ARMOUR_PER_RANK = 2
PAGE_LENDS_AT = 9
PAGE_TEACHES_AT = 21
PAGE_RANK = 1
LIGHT_MASTERY_DICE = 2


class Technique(StrEnum):
    DANCING_VIPER = "Dancing Viper"
    IRON_GAZE = "Iron Gaze"
    STEEL_WALL = "Steel Wall"
    RETURNING_BLADES = "Returning Blades"
    TURNING_PAGE = "Turning Page"
    FLEETING_SPARK = "Fleeting Spark"
    INWARD_LIGHT = "Inward Light"


TECHNIQUE_STATS = {
    Technique.DANCING_VIPER: Stat.DEXTERITY,
    Technique.IRON_GAZE: Stat.PERSONALITY,
    Technique.STEEL_WALL: Stat.FORCE,
    Technique.RETURNING_BLADES: Stat.PHYSIQUE,
    Technique.TURNING_PAGE: Stat.COGNITION,
    Technique.FLEETING_SPARK: Stat.SWIFTNESS,
    Technique.INWARD_LIGHT: Stat.WILLPOWER,
}
TECHNIQUE_KEYS = {
    key(technique + ending): technique for technique in Technique for ending in ("", "technique")
}
