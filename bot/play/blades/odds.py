"""The chances before an action or resistance roll, for this character now."""

from dataclasses import replace
from fractions import Fraction

from bot.play.blades import phrases
from bot.play.blades.consequences import resistance, resisting
from bot.play.blades.rolls.terms import Terms, Typed
from bot.play.blades.sheet import numbers
from bot.play.blades.sheet.stress import trauma_warning
from bot.play.blades.table import BladesTable, edition_at, sheet_at, without_sheet
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Report, Section
from bot.play.core.visit import Visit
from bot.rules import limits
from bot.rules.blades import odds
from bot.rules.blades.actions import Attribute
from bot.rules.blades.edition import Edition
from bot.rules.blades.effect import Push
from bot.rules.blades.outcome import HEADLINES
from bot.rules.blades.pool import Band
from bot.rules.blades.rolls import ActionRoll, plan, problems
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter

# Past this, a fraction is too long to read.
_LARGEST_DENOMINATOR = 10**8


def of_action(visit: Visit, typed: Typed) -> Report:
    who, edition = sheet_at(visit, typed.character, needed=typed.dice is None), edition_at(visit)
    if isinstance(visit, BladesTable) and who:
        require(typed.action or typed.dice is not None, "Name an action or a number of dice.")
        roll = Terms.read(visit, who, replace(typed, bargain=typed.price, bargain_heat=0)).roll(
            visit
        )
    elif typed.dice is None or typed.character or typed.setup:
        raise without_sheet(visit, "/odds attack", "/odds action dice:2")
    else:
        roll = typed.without_sheet()
    planned = plan(roll, edition)
    by_band = odds.band_odds(planned.size)
    visit.note(typed.note)
    facts: list[Fact] = [Line(phrases.sources(planned.pool), label="Pool")]
    facts += [Line(_exact(by_band[band]), label=HEADLINES[band]) for band in Band]
    facts += [*phrases.shifts(planned), *_cost(who, planned.stress, edition)]
    facts += [Line(f"Not yet legal: {problem}.", "warning") for problem in problems(roll, edition)]
    pushed = replace(roll, pushes=roll.pushes | {Push.DIE})
    others = {
        "With a push": pushed,
        "With an assist": replace(roll, assisted=True),
        "With a push and an assist": replace(pushed, assisted=True),
    }
    sections, seen = [], [roll]
    for heading, other in others.items():
        if other not in seen and not problems(other, edition):
            sections.append(Section(heading, _glance(other, who, edition)))
        seen.append(other)
    title = f"{phrases.percent(odds.success_chance(planned.size))} to succeed on {planned.size}d"
    byline = f"{who.name + ' · ' if who else ''}{phrases.stakes(planned.position, planned.effect)}"
    return Report(title, [*facts, *visit.take_facts()], byline, sections=sections, private=True)


def _glance(roll: ActionRoll, who: BladesCharacter | None, edition: Edition) -> list[Fact]:
    planned = plan(roll, edition)
    success = f"{planned.size}d, {phrases.percent(odds.success_chance(planned.size))} to succeed"
    costs = [f"{planned.stress} stress" * bool(planned.stress)]
    costs.append(f"{planned.helper_stress} stress for the helper" * roll.assisted)
    facts: list[Fact] = [Line(", ".join(filter(None, [success, *costs])))]
    facts.append(Line(phrases.chances(planned.size)))
    warning = trauma_warning(who, planned.stress) if who else None
    return [*facts, warning] if warning else facts


def _cost(who: BladesCharacter | None, stress: int, edition: Edition) -> list[Fact]:
    if who is None:
        return [Line(f"{stress} stress", label="Cost")] * bool(stress)
    warning = trauma_warning(who, stress)
    cost = f"this roll costs {stress}, trauma risk {100 if warning else 0}%"
    return [replace(numbers.gauge(who, "stress", edition), why=cost), *filter(None, [warning])]


def of_resistance(
    visit: Visit,
    character: str,
    attribute: Attribute | None,
    dice: int | None,
    bonus: int,
    consequence: str,
) -> Report:
    who, edition = sheet_at(visit, character, needed=dice is None), edition_at(visit)
    if who is None and (dice is None or character):
        raise without_sheet(visit, "/odds attack", "/odds resist dice:2")
    if isinstance(visit, BladesTable) and who and consequence:
        attribute = attribute or resisting.named(visit, who, consequence).resisted_with
    now: list[Fact] = [numbers.gauge(who, "stress", edition)] if who else []
    now += visit.take_facts()
    byline = who.name if who else ""
    if attribute is None and dice is None:
        pools = (resistance.pool_of(who, each, None, bonus) for each in Attribute)
        now += [_forecast(phrases.sources(pool), pool, who, edition) for pool in pools]
        return Report(
            "Resisting", now, byline, footer="Name an attribute for each cost.", private=True
        )
    pool = resistance.pool_of(who, attribute, dice, bonus)
    facts = [*now, _forecast(phrases.sources(pool), pool, who, edition)]
    if pool.total < limits.POOL:
        facts.append(_forecast("With one more die", pool.plus("more", 1), who, edition))
    costs = [
        Line(_exact(chance), label=f"{cost} stress" if cost >= 0 else f"Clears {-cost}")
        for cost, chance in odds.resist_costs(pool.total, edition).items()
    ]
    title = f"Resisting on {max(pool.total, 0)}d"
    return Report(title, facts, byline, sections=[Section("What it costs", costs)], private=True)


def _forecast(label: str, pool: Sum, who: BladesCharacter | None, edition: Edition) -> Line:
    return Line(resistance.forecast(pool.total, who, edition), label=label)


def _exact(chance: Fraction) -> str:
    readable = 0 < chance < 1 and chance.denominator <= _LARGEST_DENOMINATOR
    return phrases.percent(chance) + f" ({chance})" * readable
