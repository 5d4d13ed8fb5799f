"""The chances before an action or resistance roll, for this character now."""

from dataclasses import replace
from fractions import Fraction

from bot.play.blades import phrases
from bot.play.blades.consequences import answers, resistance
from bot.play.blades.rolls.terms import Terms, Texts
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
from bot.rules.blades.rolls import ActionRoll, Circumstances, Plan, plan
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter

# Past this, a fraction is too long to read.
_LARGEST_DENOMINATOR = 10**8


def of_action(visit: Visit, roll: ActionRoll, texts: Texts) -> Report:
    who, edition = sheet_at(visit, texts.character, needed=roll.dice is None), edition_at(visit)
    if isinstance(visit, BladesTable) and who:
        require(roll.action or roll.dice is not None, "Name an action or a number of dice.")
        # Heat that is only thought of needs no crew.
        roll = replace(roll, bargain=roll.price, bargain_heat=0)
        now = Terms.read(visit, who, roll, texts).circumstances(visit)
    elif roll.dice is None or texts.character or texts.setup:
        raise without_sheet(visit, "/odds attack", "/odds action dice:2")
    else:
        now = Circumstances(edition, assisted=bool(texts.assist))
        visit.note(texts.note)
    planned = plan(roll, now)
    by_band = odds.band_odds(planned.size)
    facts: list[Fact] = [Line(phrases.sources(planned.pool), label="Pool")]
    facts += [Line(_exact(by_band[band]), label=HEADLINES[band]) for band in Band]
    facts += [*phrases.shifts(planned), *_cost(who, planned.stress, edition)]
    facts += [Line(f"Not yet legal: {problem}.", "warning") for problem in planned.problems]
    pushed, assisted = (
        replace(roll, pushes=[*{*roll.pushes, Push.DIE}]),
        replace(now, assisted=True),
    )
    others = {
        "With a push": plan(pushed, now),
        "With an assist": plan(roll, assisted),
        "With a push and an assist": plan(pushed, assisted),
    }
    sections, seen = [], [planned]
    for heading, other in others.items():
        if other not in seen and not other.problems:
            sections.append(Section(heading, _glance(other, who)))
        seen.append(other)
    title = f"{phrases.percent(odds.success_chance(planned.size))} to succeed on {planned.size}d"
    byline = f"{who.name + ' · ' if who else ''}{phrases.stakes(planned.position, planned.effect)}"
    return Report(title, [*facts, *visit.take_facts()], byline, sections=sections, private=True)


def _glance(planned: Plan, who: BladesCharacter | None) -> list[Fact]:
    parts = [f"{planned.size}d, {phrases.percent(odds.success_chance(planned.size))} to succeed"]
    if planned.stress:
        parts.append(f"{planned.stress} stress")
    if planned.helper_stress:
        parts.append(f"{planned.helper_stress} stress for the helper")
    facts: list[Fact] = [Line(", ".join(parts)), Line(phrases.chances(planned.size))]
    warning = trauma_warning(who, planned.stress) if who else None
    return [*facts, warning] if warning else facts


def _cost(who: BladesCharacter | None, stress: int, edition: Edition) -> list[Fact]:
    if who is None:
        return [Line(f"{stress} stress", label="Cost")] if stress else []
    warning = trauma_warning(who, stress)
    cost = f"this roll costs {stress}, trauma risk {100 if warning else 0}%"
    return [replace(numbers.gauge(who, "stress", edition), why=cost), *filter(None, [warning])]


def of_resistance(
    visit: Visit,
    *,
    character: str,
    attribute: Attribute | None,
    dice: int | None,
    bonus: int,
    consequence: str,
    note: str,
) -> Report:
    visit.note(note)
    who, edition = sheet_at(visit, character, needed=dice is None), edition_at(visit)
    if who is None and (dice is None or character):
        raise without_sheet(visit, "/odds attack", "/odds resist dice:2")
    if isinstance(visit, BladesTable) and who and consequence:
        attribute = attribute or answers.named(visit, who, consequence).resisted_with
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
    return f"{phrases.percent(chance)} ({chance})" if readable else phrases.percent(chance)
