"""How every Blades roll is put into facts."""

from collections.abc import Iterator
from fractions import Fraction

from bot.play.core.facts import Dice, Line
from bot.play.core.report import Tone
from bot.rules.blades import odds
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.pool import Band, ByBand, PoolRoll
from bot.rules.blades.rolls import Plan
from bot.rules.blades.sums import Sum
from bot.rules.words import signed

TONES = ByBand(Tone.BAD, Tone.MIXED, Tone.GOOD, Tone.CRITICAL)
_BAND_WORDS = ByBand("fail", "partial", "success", "critical")


def sources(pool: Sum) -> str:
    """Where each die comes from: `3d: Prowl 2, push +1`."""
    first, *rest = pool.parts
    size = f"{max(pool.total, 0)}d"
    if not rest and first.label == "dice":
        return size
    parts = [f"{first.label} {first.amount}", *(f"{p.label} {signed(p.amount)}" for p in rest)]
    return f"{size}: {', '.join(parts)}"


def dice(roll: PoolRoll, pool: Sum, label: str = "") -> Dice:
    """The dice as they fell, and where each came from."""
    lower = "; the lower of two" if roll.zero_dice else ""
    return Dice(roll.faces, roll.counting, label, f"({sources(pool)}{lower})", sides=6)


def stakes(position: Position, effect: Effect) -> str:
    """Such as `risky, standard effect`."""
    return f"{position}, {effect} effect"


def shifts(plan: Plan) -> Iterator[Line]:
    """Why position and effect are not what was first said."""
    if plan.position_shifts.parts:
        yield Line(f"{plan.position} ({plan.position_shifts})", label="Position")
    if plan.effect_shifts.parts:
        yield Line(f"{plan.effect} ({plan.effect_shifts})", label="Effect")


def percent(chance: Fraction) -> str:
    """Only what is certain, or impossible, reads so."""
    if 0 < chance < Fraction(1, 1_000):
        return "under 0.1%"
    if Fraction(999, 1_000) < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def chances(size: int) -> str:
    """The chance of each result, on one line."""
    by_band = odds.band_odds(size)
    return " · ".join(f"{_BAND_WORDS[band]} {percent(by_band[band])}" for band in Band)
