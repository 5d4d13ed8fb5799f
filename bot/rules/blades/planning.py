"""Working out an action roll: its pool, position, effect, costs and problems."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules import limits
from bot.rules.blades.edition import EITHER
from bot.rules.blades.effect import Effect, Factor, Factors, Position, Push, SetUp, Trade
from bot.rules.blades.effects import AppliedEffect, Effects
from bot.rules.blades.harm import LESSER, SEVERE, STANDARD, level_name
from bot.rules.blades.packs.content import Dots
from bot.rules.blades.packs.format import Rules
from bot.rules.blades.packs.vocabulary import Procedure, RollKind, SpecialArmour
from bot.rules.blades.rolls import GROUNDS_DICE, ActionRoll, Circumstances, Plan
from bot.rules.blades.sums import Sum
from bot.rules.words import counted


def plan(roll: ActionRoll, now: Circumstances) -> Plan:
    """Work out a roll. This never refuses, so that a card can show one that is not yet legal."""
    if roll.ignore_harm:
        now = replace(now, harm=frozenset())
    effect_shifts = _effect_shifts(roll, now)
    pays = now.assisted and not now.helper_effects.by(Procedure.FREE_ASSIST)
    threats = threats_of(roll, now.rules)
    planned = Plan(
        pool=with_threats(_pool(roll, now), threats),
        threats=threats,
        position=position_of(roll, now),
        position_shifts=_position_shifts(roll, now),
        effect=roll.effect.shifted(effect_shifts.total),
        effect_shifts=effect_shifts,
        costs=_costs(roll, now),
        helper_stress=now.rules.assist_stress if pays else 0,
        effects=now.effects,
        helper_effects=now.helper_effects,
        overruled=_factors(roll, now.effects).overruled,
    )
    problems = [
        *_ability_problems(roll, now),
        *_push_problems(roll, now),
        *_scale_problems(roll, planned),
        *_threat_problems(roll, now, planned),
    ]
    if planned.size > limits.POOL:
        problems.append(
            f"a pool may have {limits.POOL} dice at most, and this has {planned.size:,}"
        )
    return replace(planned, problems=tuple(problems))


def threats_of(roll: ActionRoll, rules: Rules) -> int:
    return roll.threats if rules.roll is RollKind.THREAT and not roll.unopposed else 0


def with_threats(pool: Sum, threats: int) -> Sum:
    """Add a die for each threat after the first. No penalty takes those dice away."""
    if threats <= 1:
        return pool
    return pool.plus("no fewer than none", -pool.total, when=pool.total < 0).plus(
        "threats", threats - 1
    )


def position_of(roll: ActionRoll, now: Circumstances) -> Position:
    """Return the position. No ability moves it, so it is known before asking which ones fit."""
    return _said(roll).shifted(_position_shifts(roll, now).total)


def adds_nothing(source: AppliedEffect, roll: ActionRoll, dots: Dots) -> bool:
    """Say whether this is an offer to roll one's best rating, where that is no better."""
    if source.effect.rule != Procedure.BEST_RATING:
        return False
    best = max(dots.values())
    return roll.dice is not None or dots.get(roll.action or "", best) == best


def _said(roll: ActionRoll) -> Position:
    return roll.position or Position.RISKY


def _rating(roll: ActionRoll, now: Circumstances) -> Sum:
    if not roll.action or roll.dice is not None:
        return Sum.of("dice", roll.dice or 0)
    if roll.action in now.counters:
        return now.counters[roll.action]
    rating = Sum.of(
        now.labels.get(roll.action) or roll.action.capitalize(), now.dots.get(roll.action, 0)
    )
    if best := now.effects.by(Procedure.BEST_RATING):
        return rating.plus(best, max(now.dots.values()) - rating.total)
    return rating


def _pool(roll: ActionRoll, now: Circumstances) -> Sum:
    pool = (
        _rating(roll, now)
        .plus("push", 1, when=Push.DIE in roll.pushes)
        .plus("assist", 1, when=now.assisted)
        .plus("bargain", 1, when=roll.has_bargain)
        .plus("engagement", 1, when=now.engagement_die)
        .plus("hunting grounds", GROUNDS_DICE, when=now.on_grounds and roll.gathers)
    )
    return (
        now.effects.pool(pool)
        .plus("bonus", roll.bonus)
        .plus(_harm_name(STANDARD, now), -1, when=STANDARD in now.harm)
    )


def _harm_name(level: int, now: Circumstances) -> str:
    if now.harm_eased_by:
        return f"{level_name(level + 1, now.edition)} harm with {now.harm_eased_by}"
    return f"{level_name(level, now.edition)} harm"


def _costs(roll: ActionRoll, now: Circumstances) -> Sum:
    pushes = now.rules.push_stress * now.effects.paid_pushes(len(roll.pushes))
    return now.effects.add(Sum().plus("push", pushes), "stress")


def _position_shifts(roll: ActionRoll, now: Circumstances) -> Sum:
    opening = now.opening if now.opening and roll.position is None else _said(roll)
    return (
        Sum()
        .plus("engagement", opening.level - _said(roll).level)
        .plus(now.setback, -1, when=bool(now.setback))
        .plus("set-up", 1, when=now.setup == SetUp.POSITION)
        .plus("trade", 1, when=roll.trade == Trade.POSITION)
        .plus("trade", -1, when=roll.trade == Trade.EFFECT)
    )


def _factors(roll: ActionRoll, found: Effects) -> Factors:
    """Quality that is ignored can't dominate either."""
    factors = roll.factors
    ignored = factors.quality < 0 and found.by(Procedure.IGNORES_QUALITY)
    if ignored and factors.dominant is Factor.QUALITY:
        return replace(factors, dominant=None)
    return factors


def _effect_shifts(roll: ActionRoll, now: Circumstances) -> Sum:
    factors = _factors(roll, now.effects)
    shifts = factors.shifts
    if (name := now.effects.by(Procedure.IGNORES_QUALITY)) and factors.counts(Factor.QUALITY):
        shifts = shifts.plus(name, 1, when=factors.quality < 0)
    if (name := now.effects.by(Procedure.POTENCY)) and factors.counts(Factor.POTENCY):
        shifts = shifts.plus(name, 1, when=factors.potency < 1)
    counts = now.edition.pushes_for_effect or factors.counts(Factor.POTENCY)
    return (
        now.effects.shifts(shifts)
        .plus("push", 1, when=counts and Push.POTENCY in roll.pushes)
        .plus("set-up", 1, when=now.setup == SetUp.EFFECT)
        .plus("trade", 1, when=roll.trade == Trade.EFFECT)
        .plus("trade", -1, when=roll.trade == Trade.POSITION)
        .plus(_harm_name(LESSER, now), -1, when=LESSER in now.harm)
    )


def _ability_problems(roll: ActionRoll, now: Circumstances) -> Iterator[str]:
    found = now.effects
    yield from found.problems
    if now.dots and roll.action and roll.action not in (*now.dots, *now.counters):
        yield f"{roll.action.capitalize()} is not something that this character can roll"
    for source in found.applied:
        if source.effect.is_offered and adds_nothing(source, roll, now.dots):
            yield f"{source.name} adds no dice to this roll, so drop it"
    feats = [source for source in found.applied if source.effect.rule == Procedure.FEAT]
    for source in feats[len(roll.pushes) :]:
        yield f"{source.name} takes a push of its own, so push or drop it"
    for source in found.applied if not roll.pushes else ():
        if source.armour == SpecialArmour.PUSH:
            yield f"{source.name} pays for a push, so push or drop it"


def _push_problems(roll: ActionRoll, now: Circumstances) -> Iterator[str]:
    edition, factors = now.edition, _factors(roll, now.effects)
    if SEVERE in now.harm and not (now.assisted or Push.ENDURE in roll.pushes):
        yield "severe harm needs an assist or a push to endure, unless the harm doesn't interfere"
    if now.dots and Push.ENDURE in roll.pushes and SEVERE not in now.harm:
        yield "no severe harm is in the way, so drop the push to endure"
    if len(roll.pushes) > edition.pushes_per_roll:
        yield f"a roll takes {counted(edition.pushes_per_roll, 'push', 'pushes')}, so drop the rest"
    setting = now.push_and_bargain or edition.push_and_bargain.default
    if setting == EITHER and roll.has_bargain and Push.DIE in roll.pushes:
        yield "a die comes from a push or a bargain, not both, so drop one"
    counts = edition.pushes_for_effect or factors.counts(Factor.POTENCY)
    if Push.POTENCY in roll.pushes and not counts:
        yield f"potency adds nothing while {factors.dominant} dominates, so drop that push"


def _scale_problems(roll: ActionRoll, planned: Plan) -> Iterator[str]:
    """At the ends of the scales a trade would be free, or something would be paid for nothing."""
    position = _said(roll).level + planned.position_shifts.total
    effect = roll.effect.level + planned.effect_shifts.total
    if roll.trade == Trade.EFFECT and position < Position.DESPERATE.level:
        yield "no position is worse than desperate, so drop the trade"
    if roll.trade == Trade.POSITION and position > Position.CONTROLLED.level:
        yield "no position is better than controlled, so drop the trade"
    if roll.trade == Trade.POSITION and effect < Effect.ZERO.level:
        yield "no effect is left to give up, so drop the trade"
    if roll.trade == Trade.EFFECT and effect > Effect.EXTREME.level:
        yield "no effect is greater than extreme, so drop the trade"
    elif Push.POTENCY in roll.pushes and effect > Effect.EXTREME.level:
        yield "no effect is greater than extreme, so drop that push"


def _threat_problems(roll: ActionRoll, now: Circumstances, planned: Plan) -> Iterator[str]:
    if roll.threats > 1 and not planned.threats:
        yield "this is no threat roll, so leave out threats"
    if planned.threats and Push.DIE in roll.pushes:
        yield "a push buys no die in a threat roll, so push afterwards to make a threat better"
    if planned.needs_no_roll:
        paid = (
            e for e in now.effects.applied if e.effect.dice and (e.effect.spend or e.effect.stress)
        )
        dice = [each.name for each in paid] + ["the bargain"] * roll.has_bargain
        dice += ["the assist"] * (now.assisted and SEVERE not in now.harm)
        yield from (f"a controlled threat needs no roll, so drop {each}" for each in dice)
