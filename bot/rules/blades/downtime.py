"""Downtime activities: how many, what they roll, and what a result is worth."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.blades.activities import FREE_ACTIVITIES, Activity
from bot.rules.blades.edition import Edition
from bot.rules.blades.effect import Push
from bot.rules.blades.effects import NO_EFFECTS, Effects
from bot.rules.blades.harm import LESSER, SEVERE, STANDARD, level_name
from bot.rules.blades.pool import TICKS, Band, ByBand, check_pool
from bot.rules.blades.rolls import PUSH_STRESS
from bot.rules.blades.sums import Sum
from bot.rules.refusal import Refusal, require
from bot.rules.words import listed

# In coin or in rep.
EXTRA_ACTIVITY_PRICE = 1
DETAIL = ByBand("little", "limited", "standard", "great")
ASSET_GRADES = ByBand("poor", "standard", "good", "exceptional")
ASSET_TIERS = ByBand(-1, 0, 1, 2)
# What a cohort may do, where an ability gives it an activity.
COHORT_ACTIVITIES = (Activity.ACQUIRE, Activity.HEAT, Activity.PROJECT)
# What an ability that places ticks on projects has in each downtime.
PLACED_TICKS = 2
# To invent something, or to learn a ritual.
INVENTION_SEGMENTS = 8
# Levels of a cohort's harm, beside those that it heals by itself.
TENDING_HEALS = 1


class Payment(StrEnum):
    COIN = "coin"
    CREW_COIN = "crew-coin"
    REP = "rep"


@dataclass(frozen=True)
class DowntimeRoll:
    """Any activity that rolls for a result level."""

    activity: Activity
    tier: int = 0
    # The action's dots or the healer's dice; None when no action, or no healer, was named.
    dice: int | None = None
    label: str = "dice"
    contact: bool = False
    bonus: int = 0
    # The levels of harm that interfere. They touch only the character's own action rolls.
    harm: frozenset[int] = frozenset()
    acquired_before: bool = False
    restricted: bool = False
    treats_self: bool = False
    pushes: frozenset[Push] = frozenset()
    effects: Effects = NO_EFFECTS
    # Result levels from elsewhere, such as a cohort's harm.
    shifts: Sum = field(default_factory=Sum)


@dataclass(frozen=True)
class DowntimePlan:
    pool: Sum
    # Result levels gained and lost.
    shifts: Sum
    stress: Sum
    heat: int

    @property
    def size(self) -> int:
        return max(0, self.pool.total)

    def level(self, band: Band) -> int:
        """The result level: a band's number, which coin may later raise past a critical."""
        return int(band.raised(self.shifts.total))


def free_activities(at_war: bool, edition: Edition) -> int:
    return edition.activities_at_war if at_war else FREE_ACTIVITIES


def check_activity(activity: Activity, edition: Edition) -> None:
    require(
        activity in edition.activities,
        f"Downtime in {edition.title} has no {activity} activity. "
        f"Choose {listed(edition.activities, 'or')}.",
    )


def pay_for_extra(payment: Payment, has: int) -> int:
    """What is left of whatever pays for an extra activity."""
    require(
        has >= EXTRA_ACTIVITY_PRICE,
        f"An extra activity costs {EXTRA_ACTIVITY_PRICE} {payment.replace('-', ' ')}, and there "
        f"is none. Pay with {listed((other for other in Payment if other != payment), 'or')}.",
    )
    return has - EXTRA_ACTIVITY_PRICE


def with_help(pool: Sum, activity: Activity, contact: bool, bonus: int, edition: Edition) -> Sum:
    require(
        not contact or activity in edition.contact_helps,
        f"In {edition.title} a contact adds a die only to {listed(edition.contact_helps)}. "
        "If the GM allows one here, give it as a bonus.",
    )
    return pool.plus("contact", 1, when=contact).plus("bonus", bonus)


def plan(roll: DowntimeRoll, edition: Edition) -> DowntimePlan:
    check_activity(roll.activity, edition)
    harm = roll.harm if roll.activity in edition.action_activities else frozenset()
    pushes = _pushes(roll, edition)
    require(
        SEVERE not in harm or Push.ENDURE in pushes,
        "Severe harm stops this. Recover first, push to endure it, or say that the harm doesn't "
        "interfere.",
    )
    require(
        SEVERE in harm or Push.ENDURE not in pushes,
        "No severe harm stands in the way, so there is nothing to endure. Push for a die instead.",
    )
    require(
        edition.restricted_heat or not roll.restricted,
        f"Restricted assets draw no heat in {edition.title}. Leave restricted out.",
    )
    pool = (
        with_help(_base(roll, edition), roll.activity, roll.contact, roll.bonus, edition)
        .plus("push", 1, when=Push.DIE in pushes)
        .plus("acquired before", edition.acquired_before_dice, when=roll.acquired_before)
        .plus(f"{level_name(STANDARD, edition)} harm", -1, when=STANDARD in harm)
    )
    pool = roll.effects.pool(pool)
    check_pool(pool.total)
    paid_pushes = roll.effects.paid_pushes(len(pushes))
    untreated = roll.activity == Activity.RECOVER and roll.dice is None
    stress = (
        Sum()
        .plus("push", PUSH_STRESS * paid_pushes)
        .plus("treating oneself", edition.self_treatment_stress, when=roll.treats_self)
        .plus("untreated", edition.untreated_stress, when=untreated)
    )
    shifts = roll.shifts.plus(f"{level_name(LESSER, edition)} harm", -1, when=LESSER in harm)
    return DowntimePlan(
        pool,
        roll.effects.shifts(shifts.plus("push", 1, when=Push.POTENCY in pushes)),
        stress=roll.effects.add(stress, "stress"),
        heat=edition.restricted_heat if roll.restricted else 0,
    )


def _pushes(roll: DowntimeRoll, edition: Edition) -> frozenset[Push]:
    """Special armour that pays for a push buys a die, unless another push is named."""
    pushes = roll.pushes or frozenset([Push.DIE] if roll.effects.needs_push else [])
    require(
        len(pushes) <= edition.pushes_per_roll,
        f"In {edition.title} a roll takes one push, so pick just one.",
    )
    require(
        not pushes or roll.activity in edition.action_activities,
        "Only a roll of your own action can be pushed. Leave that out.",
    )
    return pushes


def _base(roll: DowntimeRoll, edition: Edition) -> Sum:
    if roll.activity == Activity.RECOVER:
        return Sum.of("untreated", 0) if roll.dice is None else Sum.of("healer", roll.dice)
    if roll.activity in edition.action_activities:
        if roll.dice is None:
            raise Refusal(f"In {edition.title} this activity rolls an action. Name one.")
        return Sum.of(roll.label, roll.dice)
    require(
        roll.dice is None,
        f"In {edition.title} this activity rolls the crew's Tier. Leave the action out.",
    )
    return Sum.of("Tier", roll.tier)


def next_level_price(activity: Activity, level: int, edition: Edition) -> int | None:
    """Coin to raise a result by one level; None where that can't be bought."""
    if activity in (Activity.VICE, Activity.TRAIN):
        return None
    if level < Band.CRITICAL or activity == Activity.CRAFT:
        return edition.result_level_coin
    return edition.past_critical_coin if activity == Activity.ACQUIRE else None


def ticks(level: int) -> int:
    """On the healing clock, or on a project."""
    return TICKS[Band(level)]


def heat_cleared(level: int, edition: Edition) -> int:
    return edition.heat_cleared[Band(level)]


def detail(level: int) -> str:
    return DETAIL[Band(level)]


def asset_quality(level: int, tier: int, edition: Edition) -> str:
    """Words that fit "a … asset"."""
    if not edition.assets_by_tier:
        return ASSET_GRADES[Band(level)]
    band = Band(min(level, Band.CRITICAL))
    return f"quality {max(0, tier + ASSET_TIERS[band] + level - band)}"
