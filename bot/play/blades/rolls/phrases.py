"""The wording that all of Blades' rolls share."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bot.play.core import marks
from bot.play.core.facts import Dice, Line
from bot.play.core.report import MENU_SIZE, Choice, Tone
from bot.rules.blades import odds, ratings, threats
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.effects import Effects
from bot.rules.blades.packs import prose
from bot.rules.blades.pool import Band, ByBand, PoolRoll
from bot.rules.blades.rolls import Plan
from bot.rules.blades.sheet import Sheet
from bot.rules.blades.sums import Sum
from bot.rules.blades.threats import Step
from bot.rules.words import listed, taken_from

# This labels the line that shows how the effect was worked out.
EFFECT = "Effect"
TONES = ByBand(Tone.BAD, Tone.MIXED, Tone.GOOD, Tone.CRITICAL)
# Past this, a fraction is too long to read.
_LARGEST_DENOMINATOR = 10**8
_BAND_WORDS = ByBand("fail", "partial", "success", "critical")


def action_choices(sheet: Sheet) -> list[Choice]:
    """List what a character can roll, with the dice of each."""
    rated = ratings.best_first(sheet)[:MENU_SIZE]
    return [Choice(f"{sheet.content.label(each)} {dice}", each) for each, dice in rated]


def parts(pool: Sum) -> str:
    """Say where each die comes from, as in `Prowl 2, push +1`. Plain dice need no words."""
    first, *rest = pool.parts
    if not rest and first.label == "dice":
        return ""
    return f"{first.label} {first.amount}" + (f", {Sum(tuple(rest))}" if rest else "")


def sources(pool: Sum) -> str:
    """Give a pool's size and its parts, as in `3d: Prowl 2, push +1`."""
    return ": ".join(filter(None, (f"{max(pool.total, 0)}d", parts(pool))))


def dice(roll: PoolRoll, pool: Sum, label: str = "") -> Dice:
    """Return the dice as they fell, with where each came from."""
    lower = "; the lower of two" if roll.zero_dice else ""
    return Dice(roll.faces, roll.counting, label, f"({sources(pool)}{lower})", sides=6)


def stakes(position: Position, effect: Effect) -> str:
    """Return words such as `risky, standard effect`."""
    return f"{position}, {effect} effect"


def at_stake(position: Position, *effects: Effect) -> Line:
    """Return the stakes before a roll. The members of a group may differ in effect."""
    levels = listed((marks.strong(each) for each in Effect if each in effects), "or")
    return Line(f"{marks.strong(position.label)} position, {levels} effect")


def shifts(plan: Plan) -> Iterator[Line]:
    """Yield why position and effect are not what was first said."""
    if plan.position_shifts.parts:
        yield Line(f"{plan.position} ({plan.position_shifts})", "working", "Position")
    if plan.effect_shifts.parts:
        yield Line(f"{plan.effect} ({plan.effect_shifts})", "working", EFFECT)
    yield from overruled(plan)


def overruled(plan: Plan) -> Iterator[Line]:
    if plan.overruled:
        dominant, *others = plan.overruled
        count = "doesn't count" if len(others) == 1 else "don't count"
        yield Line(f"{dominant.capitalize()} dominates, so {listed(others)} {count}.")


def abilities(found: Effects) -> Iterator[Line]:
    """Yield the abilities in use that do something which no sum shows."""
    for each in found.applied:
        effect = each.effect
        if effect.adjust or (
            effect.is_offered and (effect.rule or each.armour or not effect.gifts)
        ):
            yield Line(", ".join(prose.gifts(effect)), "working", each.name)
    yield from text_only(found)


def text_only(found: Effects) -> Iterator[Line]:
    if found.named:
        yield Line(listed(found.named), label="Using")


def lapsed(use: Sequence[str], found: Effects) -> Iterator[Line]:
    for name in use:
        if name not in found.used:
            yield Line(f"{name} is no longer on offer, and is left out.", "warning")


def problem(clause: str) -> Line:
    return Line(f"{clause[0].upper()}{clause[1:]}.", "warning")


def percent(chance: Fraction) -> str:
    """Write a chance as a percentage, and never round it to 0% or 100%."""
    if 0 < chance < Fraction(1, 1_000):
        return "under 0.1%"
    if Fraction(999, 1_000) < chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def exact(chance: Fraction) -> str:
    readable = 0 < chance < 1 and chance.denominator <= _LARGEST_DENOMINATOR
    return f"{percent(chance)} ({chance})" if readable else percent(chance)


def chances(size: int, adjust: int = 0) -> str:
    by_band = odds.band_odds(size, adjust)
    return " · ".join(f"{_BAND_WORDS[band]} {percent(by_band[band])}" for band in Band)


def prospects(plans: Sequence[Plan], by_band: Mapping[Band, Fraction] | None = None) -> Line:
    """Return the chances that matter at a glance. A group gives its own `by_band`."""
    first = plans[0]
    if first.needs_no_roll:
        return Line("Controlled, so it needs no roll")
    if first.threats:
        by_step = threats.chances(plans)
        what = {1: "the threat", 2: "both threats"}.get(first.threats, "every threat")
        said = f"{percent(by_step[Step.AVOIDED])} to avoid {what}"
        if Step.REDUCED in by_step:
            said += f", {percent(by_step[Step.REDUCED])} for reduced or better"
        return Line(said)
    by_band = by_band or odds.band_odds(first.size, first.adjust)
    works, clean = 1 - by_band[Band.FAILURE], by_band[Band.SUCCESS] + by_band[Band.CRITICAL]
    return Line(f"{percent(works)} to succeed, {percent(clean)} cleanly")


def prices(plan: Plan) -> str:
    """Say what the roller pays, if anything, as in `2 stress and 1 Luck`."""
    spent = Counter(each.effect.spend for each in plan.effects.applied if each.effect.spend)
    parts = [f"{plan.stress} stress"] if plan.stress else []
    parts += [taken_from(amount, counter) for counter, amount in spent.items()]
    return listed([*parts, "special armour"] if plan.effects.armour else parts)
