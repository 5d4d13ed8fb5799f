"""An action roll before the dice: what the table agreed, and what that adds up to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from bot.rules import limits
from bot.rules.blades.effect import Effect, Factor, Factors, Position, Push, SetUp, Trade
from bot.rules.blades.harm import LESSER, SEVERE, STANDARD, level_name
from bot.rules.blades.sums import Sum
from bot.rules.refusal import refuse_all
from bot.rules.settings import Setting
from bot.rules.words import counted

if TYPE_CHECKING:
    from bot.rules.blades.edition import Edition

PUSH_STRESS = 2
ASSIST_STRESS = 1

STACK = "stack"
EITHER = "either"
PUSH_AND_BARGAIN = Setting(
    "push_and_bargain",
    (
        (STACK, "a push and a Devil's Bargain each add a die to the same roll"),
        (EITHER, "a roll takes a die from a push or from a Devil's Bargain, not both"),
    ),
)


@dataclass(frozen=True)
class ActionRoll:
    dots: int
    position: Position = Position.RISKY
    effect: Effect = Effect.STANDARD
    factors: Factors = field(default_factory=Factors)
    trade: Trade | None = None
    pushes: frozenset[Push] = frozenset()
    assisted: bool = False
    bargain: bool = False
    bonus: int = 0
    engagement_die: bool = False
    # The levels of harm that interfere with this roll.
    harm: frozenset[int] = frozenset()
    setup: SetUp | None = None
    # Carried from an earlier consequence.
    worse_position: bool = False
    # The campaign's setting; None is the edition's default.
    push_and_bargain: str | None = None
    # What the pool's first part is called, such as "Prowl".
    label: str = "dice"


@dataclass(frozen=True)
class Plan:
    pool: Sum
    position: Position
    position_shifts: Sum
    effect: Effect
    effect_shifts: Sum
    stress: int
    helper_stress: int

    @property
    def size(self) -> int:
        return max(0, self.pool.total)


def plan(roll: ActionRoll, edition: Edition) -> Plan:
    """Never refuses, so that a card can show a roll that is not yet legal."""
    position_shifts = _position_shifts(roll)
    effect_shifts = _effect_shifts(roll, edition)
    return Plan(
        pool=_pool(roll, edition),
        position=roll.position.shifted(position_shifts.total),
        position_shifts=position_shifts,
        effect=roll.effect.shifted(effect_shifts.total),
        effect_shifts=effect_shifts,
        stress=PUSH_STRESS * len(roll.pushes),
        helper_stress=ASSIST_STRESS if roll.assisted else 0,
    )


def problems(roll: ActionRoll, edition: Edition) -> tuple[str, ...]:
    """Everything that makes the roll illegal, as clauses."""
    planned = plan(roll, edition)
    found = [*_push_problems(roll, edition), *_trade_problems(roll, planned)]
    if planned.size > limits.POOL:
        found.append(f"a pool may have {limits.POOL} dice at most, and this has {planned.size:,}")
    return tuple(found)


def legal_plan(roll: ActionRoll, edition: Edition) -> Plan:
    refuse_all("This can't be rolled yet", problems(roll, edition))
    return plan(roll, edition)


def _pool(roll: ActionRoll, edition: Edition) -> Sum:
    return (
        Sum.of(roll.label, roll.dots)
        .plus("push", 1, when=Push.DIE in roll.pushes)
        .plus("assist", 1, when=roll.assisted)
        .plus("bargain", 1, when=roll.bargain)
        .plus("engagement", 1, when=roll.engagement_die)
        .plus("bonus", roll.bonus)
        .plus(f"{level_name(STANDARD, edition)} harm", -1, when=STANDARD in roll.harm)
    )


def _position_shifts(roll: ActionRoll) -> Sum:
    return (
        Sum()
        .plus("earlier consequence", -1, when=roll.worse_position)
        .plus("set-up", 1, when=roll.setup == SetUp.POSITION)
        .plus("trade", 1, when=roll.trade == Trade.POSITION)
        .plus("trade", -1, when=roll.trade == Trade.EFFECT)
    )


def _effect_shifts(roll: ActionRoll, edition: Edition) -> Sum:
    potent = Push.POTENCY in roll.pushes and roll.factors.counts(Factor.POTENCY)
    return (
        roll.factors.shifts.plus("push", 1, when=potent)
        .plus("set-up", 1, when=roll.setup == SetUp.EFFECT)
        .plus("trade", 1, when=roll.trade == Trade.EFFECT)
        .plus("trade", -1, when=roll.trade == Trade.POSITION)
        .plus(f"{level_name(LESSER, edition)} harm", -1, when=LESSER in roll.harm)
    )


def _push_problems(roll: ActionRoll, edition: Edition) -> Iterator[str]:
    if SEVERE in roll.harm and not (roll.assisted or Push.ENDURE in roll.pushes):
        yield "severe harm needs an assist or a push to endure, unless the harm doesn't interfere"
    if len(roll.pushes) > edition.pushes_per_roll:
        yield f"a roll takes {counted(edition.pushes_per_roll, 'push', 'pushes')}, so drop the rest"
    setting = roll.push_and_bargain or edition.push_and_bargain.default
    if setting == EITHER and roll.bargain and Push.DIE in roll.pushes:
        yield "a die comes from a push or a bargain, not both, so drop one"
    if Push.POTENCY in roll.pushes and not roll.factors.counts(Factor.POTENCY):
        yield f"potency adds nothing while {roll.factors.dominant} dominates, so drop that push"


def _trade_problems(roll: ActionRoll, planned: Plan) -> Iterator[str]:
    """Clamping would otherwise make a trade free."""
    if roll.trade == Trade.EFFECT and roll.position.level + planned.position_shifts.total < 0:
        yield "no position is worse than desperate, so drop the trade"
    if roll.trade == Trade.POSITION and roll.effect.level + planned.effect_shifts.total < 0:
        yield "no effect is left to give up, so drop the trade"
