"""The fixed words of a pack. Stored packs use them, so never rename one."""

from enum import StrEnum
from typing import Self


class On(StrEnum):
    """Where an effect works."""

    ACTION = "action"
    ASSIST = "assist"
    GATHER = "gather"
    RESIST = "resist"
    PROTECT = "protect"
    ENGAGEMENT = "engagement"
    FORTUNE = "fortune"
    ENTANGLEMENT = "entanglement"
    COHORT = "cohort"
    RECOVER = "recover"
    ACQUIRE = "acquire"
    REDUCE_HEAT = "reduce-heat"
    PROJECT = "project"
    CRAFT = "craft"
    VICE = "vice"
    PRISON = "prison"
    PAYOFF = "payoff"
    DOWNTIME = "downtime"
    SHEET = "sheet"


class Of(StrEnum):
    """Who holds an ability or a counter."""

    CHARACTER = "character"
    CREW = "crew"
    UPGRADE = "upgrade"
    CLAIM = "claim"
    EVERYONE = "everyone"

    @property
    def is_shared(self) -> bool:
        return self in (Of.CREW, Of.UPGRADE, Of.CLAIM)


# An ability's `of` also takes this word. See `Ability.party`.
PARTY = "party"

MOST_WANTED = 4


class Feature(StrEnum):
    """A part of Blades that a game may lack. The last ten are downtime activities."""

    REP = "rep"
    HEAT = "heat"
    HOLD = "hold"
    CLAIMS = "claims"
    STASH = "stash"
    LOAD = "load"
    ARMOUR = "armour"
    COHORTS = "cohorts"
    ENTANGLEMENTS = "entanglements"
    PRISON = "prison"
    VICE = "vice"
    RECOVER = "recover"
    ACQUIRE = "acquire"
    GATHER = "gather"
    REDUCE_HEAT = "reduce-heat"
    PROJECT = "project"
    TRAIN = "train"
    CRAFT = "craft"
    RITUAL = "ritual"
    COHORT = "cohort"


class PayoffKind(StrEnum):
    USUAL = "usual"
    NAMED = "named"


class RollKind(StrEnum):
    ACTION = "action"
    THREAT = "threat"


# The counter that a threat roll's further sixes add to.
EDGE = "Edge"


class At(StrEnum):
    """The step of play at which a table is rolled."""

    ENTANGLEMENT = "entanglement"
    OVERINDULGENCE = "overindulgence"
    PAYOFF = "payoff"
    DOWNTIME = "downtime"
    SESSION = "session"
    ACTIVITY = "activity"


class Stat(StrEnum):
    """The keys of the numbers, other than counters, that an amount reads or a change writes."""

    REP = "rep"
    COIN = "coin"
    CREW_COIN = "crewcoin"
    HOLD = "hold"
    CLAIM = "claim"
    STASH = "stash"
    STRESS = "stress"
    HARM = "harm"
    HEAT = "heat"
    WANTED = "wanted"
    STATUS = "status"
    TIER = "tier"
    TRAUMAS = "traumas"
    FACTION_TIER = "factiontier"

    @property
    def label(self) -> str:
        return {Stat.CREW_COIN: "crew coin", Stat.FACTION_TIER: "faction tier"}.get(
            self, self.value
        )


READABLE = (Stat.TIER, Stat.HEAT, Stat.WANTED, Stat.TRAUMAS, Stat.FACTION_TIER)
CHANGEABLE = tuple(
    stat for stat in Stat if stat not in (Stat.TIER, Stat.TRAUMAS, Stat.FACTION_TIER)
)
CLEARABLE = (
    Stat.COIN,
    Stat.CREW_COIN,
    Stat.STASH,
    Stat.STRESS,
    Stat.HARM,
    Stat.HEAT,
    Stat.WANTED,
    Stat.REP,
)
# A choice that takes more of one of these than there is can't be made.
PAID = (Stat.COIN, Stat.CREW_COIN, Stat.REP, Stat.STASH)
# The part of the game without which each of these numbers is not there.
FEATURE_OF: dict[str, Feature] = {
    Stat.REP: Feature.REP,
    Stat.HOLD: Feature.HOLD,
    Stat.CLAIM: Feature.CLAIMS,
    Stat.STASH: Feature.STASH,
    Stat.HEAT: Feature.HEAT,
    Stat.WANTED: Feature.HEAT,
}


class OnlyIf(StrEnum):
    """What the crew must have, or lack, for a choice to be offered."""

    CLAIM = "a claim"
    NO_CLAIM = "no claim"
    ALLY = "an ally"
    NO_ALLY = "no ally"


class Choose(StrEnum):
    """What a player names on taking an ability, whose effects then work only for that."""

    ACTION = "action"
    COHORT = "cohort"


class SpecialArmour(StrEnum):
    """What the special armour box is spent on."""

    RESIST = "resist"
    REDUCE = "reduce"
    PUSH = "push"
    PROTECT = "protect"


class Procedure(StrEnum):
    """The few rules that no number expresses. An effect names one with its `rule` key."""

    # Each has a place where it is looked for, and words that say what it does.
    place: On
    words: str

    def __new__(cls, name: str, place: On, words: str) -> Self:
        rule = str.__new__(cls, name)
        rule._value_, rule.place, rule.words = name, place, words
        return rule

    BEST_RATING = "best-rating", On.ACTION, "roll your best rating"
    FEAT = "feat", On.ACTION, "a feat, with a push"
    HARDER_TO_RESIST = "harder-to-resist", On.ACTION, "−1d to resist what follows"
    IGNORES_QUALITY = "ignores-quality", On.ACTION, "quality never lowers the effect"
    LEADER_STRESS_CAPPED = (
        "leader-stress-capped",
        On.ACTION,
        "leading a group costs 1 stress at most",
    )
    POTENCY = "potency", On.ACTION, "potency"
    SIXES_COMBINE = "sixes-combine", On.ACTION, "a group's sixes combine into a critical"
    FREE_ASSIST = "free-assist", On.ASSIST, "no stress"
    COHORT_FIGHTS_ON = "cohort-fights-on", On.COHORT, "it has 1 armour and acts though broken"
    HALF_REP_UNKNOWN = "half-rep-unknown", On.PAYOFF, "half the rep when nobody knows"
    KILLING_ADDS_NO_HEAT = "killing-adds-no-heat", On.PAYOFF, "no heat for killing"
    COHORT_ACTIVITY = "cohort-activity", On.DOWNTIME, "an activity for a cohort"
    PROJECT_TICKS = "project-ticks", On.DOWNTIME, "2 ticks to place on projects"
    SHARED_ACTIVITY = "shared-activity", On.DOWNTIME, "a teammate may take it"
    TIER_INCOME = "tier-income", On.DOWNTIME, "roll Tier for coin, less the heat"
    NO_PRISON_TRAUMA = "no-prison-trauma", On.PRISON, "no trauma"
    SHORTER_SENTENCE = "shorter-sentence", On.PRISON, "a sentence for one wanted level less"
    ALLIES_ARE_TURF = "allies-are-turf", On.SHEET, "up to three allies count as turf"
    CHEAPER_TIER = "cheaper-tier", On.SHEET, "a Tier costs 2 coin less"
    EXTRA_DOT = "extra-dot", On.SHEET, "a dot for each character, in an action that they pick"
    HALF_TIER_COIN = "half-tier-coin", On.SHEET, "a Tier costs half the coin"
    HARM_HINDERS_LESS = "harm-hinders-less", On.SHEET, "harm hinders as one level less"
    MASTERY = "mastery", On.SHEET, "an action may have a fourth dot"
    TRAINING = "training", On.SHEET, "training marks 2 xp"
    VAULT = "vault", On.SHEET, "the crew holds twice the coin"
    WANTED_IS_TURF = "wanted-is-turf", On.SHEET, "wanted levels count as turf"
    WAR_COSTS_NOTHING = "war-costs-nothing", On.SHEET, "war costs neither hold nor an activity"


_GRADED = (On.GATHER, On.RECOVER, On.ACQUIRE, On.REDUCE_HEAT, On.PROJECT, On.CRAFT)
_ROLLS = (On.ACTION, On.RESIST, On.PROTECT, On.ENGAGEMENT, On.COHORT, On.VICE, On.PRISON)

# The numbers that an effect can give, and where each one means something.
GIFTS = {
    "dice": (*_ROLLS, On.FORTUNE, On.ENTANGLEMENT, *_GRADED),
    "effect": (On.ACTION, On.COHORT, *_GRADED),
    "result": _GRADED,
    "quality": (On.CRAFT,),
    "scale": (On.COHORT,),
    "coin": (On.PAYOFF, On.DOWNTIME),
    "rep": (On.PAYOFF, On.DOWNTIME),
    "heat": (On.PAYOFF, On.DOWNTIME),
    "stash": (On.PAYOFF, On.DOWNTIME),
    "activities": (On.DOWNTIME,),
    "stress_boxes": (On.SHEET,),
    "trauma_boxes": (On.SHEET,),
    "healing_filled": (On.SHEET,),
    "load": (On.SHEET,),
    "adjust": (On.ACTION, On.VICE),
}

# Where each use of special armour can be offered. The first is its usual place.
ARMOUR_PLACES = {
    SpecialArmour.RESIST: (On.RESIST,),
    SpecialArmour.REDUCE: (On.RESIST,),
    SpecialArmour.PUSH: (On.ACTION, On.GATHER, On.PROJECT, On.REDUCE_HEAT, On.CRAFT),
    SpecialArmour.PROTECT: (On.PROTECT,),
}
