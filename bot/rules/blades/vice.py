"""Indulging a vice, overindulging, and going without."""

from dataclasses import dataclass

from bot.rules.blades.activities import Activity
from bot.rules.blades.downtime import with_help
from bot.rules.blades.edition import Edition
from bot.rules.blades.pool import PoolRoll, check_pool, roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.dice import Rng
from bot.rules.refusal import require

VICE_CLEARS = 1
FIRST_VICE_LEVEL = 1
OVERINDULGING_CLEARS = 4


@dataclass(frozen=True)
class Vice:
    stress: int
    # The lowest attribute, with what abilities add to it.
    pool: Sum
    traumas: int = 0
    # None unless it was set by hand.
    level: int | None = None
    overindulge: bool = False
    contact: bool = False
    bonus: int = 0


@dataclass(frozen=True)
class Indulged:
    stress: int
    # May be more than was marked.
    clears: Sum
    overindulged: bool
    pool: Sum | None = None
    roll: PoolRoll | None = None


def vice_level(traumas: int, set_by_hand: int | None = None) -> int:
    return FIRST_VICE_LEVEL + traumas if set_by_hand is None else set_by_hand


def vice_pool(vice: Vice, edition: Edition) -> Sum | None:
    """What indulging rolls, if anything. Refuses the other edition's options."""
    if not edition.vice_is_rolled:
        require(
            not (vice.contact or vice.bonus),
            f"Vice is not rolled in {edition.title}. Leave out contact and bonus.",
        )
        return None
    require(
        not vice.overindulge,
        f"In {edition.title} the dice decide who overindulges. Leave overindulge out.",
    )
    pool = with_help(vice.pool, Activity.VICE, vice.contact, vice.bonus, edition)
    check_pool(pool.total)
    return pool


def indulge(rng: Rng, vice: Vice, edition: Edition) -> Indulged:
    pool = vice_pool(vice, edition)
    return _by_level(vice) if pool is None else _rolled(rng, vice, pool)


def withdrawal_stress(traumas: int, edition: Edition, *, indulged: bool, new_trauma: bool) -> int:
    """Marked when downtime ends."""
    return 0 if indulged or new_trauma else traumas * edition.withdrawal_per_trauma


def _by_level(vice: Vice) -> Indulged:
    clears = (
        Sum.of("base", VICE_CLEARS)
        .plus("vice level", vice_level(vice.traumas, vice.level))
        .plus("overindulging", OVERINDULGING_CLEARS, when=vice.overindulge)
    )
    return Indulged(max(0, vice.stress - clears.total), clears, vice.overindulge)


def _rolled(rng: Rng, vice: Vice, pool: Sum) -> Indulged:
    roll = roll_pool(rng, pool.total)
    left = vice.stress - roll.result
    return Indulged(max(0, left), Sum.of("die read", roll.result), left < 0, pool, roll)
