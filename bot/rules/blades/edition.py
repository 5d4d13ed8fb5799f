"""Everything in which the two editions differ."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.blades.activities import FREE_ACTIVITIES, Activity
from bot.rules.blades.effect import Position, Push
from bot.rules.blades.hold import HoldRules
from bot.rules.blades.hold_points import HoldPoints
from bot.rules.blades.hold_strength import HoldStrength
from bot.rules.blades.pool import TICKS, ByBand
from bot.rules.reference import Source
from bot.rules.settings import Setting

STACK = "stack"
EITHER = "either"
PUSH_AND_BARGAIN = Setting(
    "push_and_bargain",
    (
        (STACK, "a push and a Devil's Bargain each add a die to the same roll"),
        (EITHER, "a roll takes a die from a push or from a Devil's Bargain, not both"),
    ),
)


class Refill(StrEnum):
    """The moments at which an edition may refill armour."""

    RECOVER = "on Recover"
    LOAD = "on choosing a load"
    DOWNTIME = "when downtime starts"


class Resist(StrEnum):
    """What resisting, or armour, does to a consequence."""

    AVOID = "avoid"
    REDUCE = "reduce"


RESISTANCE = Setting(
    "resistance",
    (
        (Resist.REDUCE.value, "resisting or armour makes a consequence one level less"),
        (Resist.AVOID.value, "resisting or armour avoids a consequence, however bad"),
    ),
)


@dataclass(frozen=True)
class Engagement:
    """How a score opens: `edition.engagement[band]`."""

    headline: str
    position: Position | None = None
    # Each character's first action roll of the score gets +1d.
    bonus_die: bool = False


@dataclass(frozen=True, kw_only=True)
class Edition:
    """A number that is 0, or None, is a rule that the edition doesn't have."""

    key: str
    title: str
    # The reference marks a rule from the SRD with this source.
    srd: Source

    # Rolls and consequences
    push_and_bargain: Setting
    pushes_per_roll: int
    # Otherwise a push adds potency, which counts for nothing while another factor dominates.
    pushes_for_effect: bool
    harm_names: tuple[str, ...]
    # Without this setting, resisting always avoids.
    resistance: Setting | None
    critical_resistance_clears: int
    # These are the names of a new character's ordinary boxes.
    armour_boxes: tuple[str, ...]
    armour_refill: Refill
    special_armour_refill: Refill | None
    has_protect: bool
    has_hunting_grounds: bool
    engagement: ByBand[Engagement]

    # After the score
    # Otherwise the target's Tier alone sets the rep.
    rep_by_tier_gap: bool
    unknown_earns_no_rep: bool
    # Without a usual take, the GM names each payoff's coin and heat.
    usual_coin: int | None
    most_coin: int | None
    high_profile_heat: int
    hostile_turf_heat: int
    war_heat: int
    has_incarceration: bool

    # Downtime
    activities: tuple[Activity, ...]
    activities_at_war: int
    # These activities roll one of the character's own actions.
    action_activities: tuple[Activity, ...]
    contact_helps: tuple[Activity, ...]
    result_level_coin: int | None
    past_critical_coin: int | None
    vice_is_rolled: bool
    withdrawal_per_trauma: int
    untreated_stress: int
    self_treatment_stress: int
    activity_in_flashback: bool
    # Otherwise an asset's quality is a word, from poor to exceptional.
    assets_by_tier: bool
    acquired_before_dice: int
    restricted_heat: int
    heat_cleared: ByBand[int]
    stash_per_coin: int | None

    # Advancement
    attribute_track: int
    playbook_track: int
    crew_track: int
    # Otherwise a desperate roll marks its attribute.
    has_desperate_ticks: bool
    # Xp comes from a vote and the player's own pick. Otherwise items mark any track.
    has_vote: bool
    untrained_dots: int
    # Otherwise the dots past those need training in their attribute.
    top_dots_need_mastery: bool
    # The limit holds for the playbook and for the crew.
    advances_per_session: int | None
    most_per_crew_item: int | None
    upgrades_per_advance: int
    payout_may_be_coin: bool

    # The crew
    hold: HoldRules
    claims_need_path: bool
    starting_coin: int

    def push_name(self, push: Push) -> str:
        return "effect" if push is Push.POTENCY and self.pushes_for_effect else push.value

    @property
    def settings(self) -> tuple[Setting, ...]:
        return tuple(filter(None, (self.push_and_bargain, self.resistance)))


_SHARED = (Activity.VICE, Activity.RECOVER, Activity.ACQUIRE, Activity.HEAT, Activity.PROJECT)

V03 = Edition(
    key="blades-0.3",
    title="Blades 0.3",
    srd=Source.STAND_IN,
    push_and_bargain=PUSH_AND_BARGAIN,
    pushes_per_roll=1,
    pushes_for_effect=False,
    harm_names=("lesser", "standard", "severe", "fatal"),
    resistance=None,
    critical_resistance_clears=0,
    armour_boxes=("armour",),
    armour_refill=Refill.RECOVER,
    special_armour_refill=None,
    has_protect=False,
    has_hunting_grounds=False,
    engagement=ByBand(
        Engagement("The target has the upper hand"),
        Engagement("Even footing"),
        Engagement("The crew has the upper hand"),
        Engagement("The crew has the upper hand, and an edge", bonus_die=True),
    ),
    rep_by_tier_gap=False,
    unknown_earns_no_rep=False,
    usual_coin=4,
    most_coin=8,
    high_profile_heat=2,
    hostile_turf_heat=0,
    war_heat=0,
    has_incarceration=False,
    activities=(*_SHARED, Activity.GATHER, Activity.COHORT),
    activities_at_war=FREE_ACTIVITIES,
    action_activities=(Activity.GATHER, Activity.PROJECT),
    contact_helps=(Activity.GATHER,),
    result_level_coin=None,
    past_critical_coin=None,
    vice_is_rolled=False,
    withdrawal_per_trauma=0,
    untreated_stress=0,
    self_treatment_stress=0,
    activity_in_flashback=False,
    assets_by_tier=False,
    acquired_before_dice=0,
    restricted_heat=0,
    heat_cleared=ByBand(1, 2, 3, 4),
    stash_per_coin=None,
    attribute_track=4,
    playbook_track=8,
    crew_track=8,
    has_desperate_ticks=True,
    has_vote=True,
    untrained_dots=2,
    top_dots_need_mastery=False,
    advances_per_session=1,
    most_per_crew_item=None,
    upgrades_per_advance=1,
    payout_may_be_coin=True,
    hold=HoldPoints(),
    claims_need_path=True,
    starting_coin=0,
)

PUBLISHED = Edition(
    key="blades",
    title="published Blades",
    srd=Source.GAME,
    push_and_bargain=replace(PUSH_AND_BARGAIN, meanings=PUSH_AND_BARGAIN.meanings[::-1]),
    pushes_per_roll=len(Push),
    pushes_for_effect=True,
    harm_names=("lesser", "moderate", "severe", "fatal"),
    resistance=RESISTANCE,
    critical_resistance_clears=1,
    armour_boxes=("standard armour", "heavy armour"),
    armour_refill=Refill.LOAD,
    special_armour_refill=Refill.DOWNTIME,
    has_protect=True,
    has_hunting_grounds=True,
    engagement=ByBand(
        Engagement("The crew starts in a desperate position", Position.DESPERATE),
        Engagement("The crew starts in a risky position", Position.RISKY),
        Engagement("The crew starts in a controlled position", Position.CONTROLLED),
        Engagement("The crew is past the first obstacle, and in control", Position.CONTROLLED),
    ),
    rep_by_tier_gap=True,
    unknown_earns_no_rep=True,
    usual_coin=6,
    most_coin=None,
    high_profile_heat=1,
    hostile_turf_heat=1,
    war_heat=1,
    has_incarceration=True,
    activities=(*_SHARED, Activity.TRAIN, Activity.CRAFT, Activity.RITUAL, Activity.COHORT),
    activities_at_war=1,
    action_activities=(Activity.HEAT, Activity.PROJECT, Activity.CRAFT),
    contact_helps=(*_SHARED, Activity.CRAFT),
    result_level_coin=1,
    past_critical_coin=2,
    vice_is_rolled=True,
    withdrawal_per_trauma=1,
    untreated_stress=1,
    self_treatment_stress=2,
    activity_in_flashback=True,
    assets_by_tier=True,
    acquired_before_dice=1,
    restricted_heat=2,
    heat_cleared=TICKS,
    stash_per_coin=2,
    attribute_track=6,
    playbook_track=8,
    crew_track=10,
    has_desperate_ticks=False,
    has_vote=False,
    untrained_dots=3,
    top_dots_need_mastery=True,
    advances_per_session=None,
    most_per_crew_item=2,
    upgrades_per_advance=2,
    payout_may_be_coin=False,
    hold=HoldStrength(),
    claims_need_path=False,
    starting_coin=2,
)

EDITIONS = {edition.key: edition for edition in (V03, PUBLISHED)}
