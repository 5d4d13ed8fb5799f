"""An action roll before the dice: what the table agreed, and what that adds up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.rules import limits
from bot.rules.blades.actions import Action, Dots
from bot.rules.blades.edition import EITHER, Edition
from bot.rules.blades.effect import Effect, Factor, Factors, Position, Push, SetUp, Trade
from bot.rules.blades.harm import LESSER, SEVERE, STANDARD, level_name
from bot.rules.blades.sums import Sum
from bot.rules.refusal import refuse_all
from bot.rules.words import counted

PUSH_STRESS = 2
ASSIST_STRESS = 1


@dataclass(kw_only=True)
class ActionRoll:
    """What the table agrees. Cards store it, so a field may be added but never renamed."""

    action: Action | None = None
    # In place of the action's dots.
    dice: int | None = None
    position: Position = Position.RISKY
    effect: Effect = Effect.STANDARD
    factors: Factors = field(default_factory=Factors)
    trade: Trade | None = None
    pushes: Sequence[Push] = field(default_factory=list)
    bargain: str = ""
    bargain_heat: int = 0
    bonus: int = 0
    ignore_harm: bool = False
    # On a 4+ it sets a teammate up.
    sets_up: bool = False

    @property
    def label(self) -> str:
        name = self.action.label if self.action else "Action"
        return f"{name} set-up" if self.sets_up else name

    @property
    def price(self) -> str:
        """The Devil's Bargain, if there is one. Heat alone is a bargain too."""
        return self.bargain or ("Heat" if self.bargain_heat else "")


@dataclass(frozen=True)
class Circumstances:
    """What the campaign and the roller's sheet bring to a roll, as they are now."""

    edition: Edition
    dots: Dots = field(default_factory=dict)
    harm: frozenset[int] = frozenset()
    assisted: bool = False
    setup: SetUp | None = None
    engagement_die: bool = False
    # What to call an earlier consequence that makes the position worse, if there is one.
    setback: str = ""
    # The campaign's setting; None is the edition's default.
    push_and_bargain: str | None = None


@dataclass(frozen=True)
class Plan:
    """The pool, the stakes and the costs of a roll."""

    pool: Sum
    position: Position
    position_shifts: Sum
    effect: Effect
    effect_shifts: Sum
    stress: int
    helper_stress: int
    # Everything that makes the roll illegal, as clauses.
    problems: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return max(0, self.pool.total)

    def require_legal(self) -> None:
        refuse_all("This can't be rolled yet", self.problems)


def plan(roll: ActionRoll, now: Circumstances) -> Plan:
    """Never refuses, so that a card can show a roll that is not yet legal."""
    if roll.ignore_harm:
        now = replace(now, harm=frozenset())
    position_shifts, effect_shifts = _position_shifts(roll, now), _effect_shifts(roll, now)
    planned = Plan(
        pool=_pool(roll, now),
        position=roll.position.shifted(position_shifts.total),
        position_shifts=position_shifts,
        effect=roll.effect.shifted(effect_shifts.total),
        effect_shifts=effect_shifts,
        stress=PUSH_STRESS * len(roll.pushes),
        helper_stress=ASSIST_STRESS if now.assisted else 0,
    )
    problems = [*_push_problems(roll, now), *_scale_problems(roll, planned)]
    if planned.size > limits.POOL:
        problems.append(
            f"a pool may have {limits.POOL} dice at most, and this has {planned.size:,}"
        )
    return replace(planned, problems=tuple(problems))


def _pool(roll: ActionRoll, now: Circumstances) -> Sum:
    if roll.action and roll.dice is None:
        rating = Sum.of(roll.action.label, now.dots[roll.action])
    else:
        rating = Sum.of("dice", roll.dice or 0)
    return (
        rating.plus("push", 1, when=Push.DIE in roll.pushes)
        .plus("assist", 1, when=now.assisted)
        .plus("bargain", 1, when=bool(roll.price))
        .plus("engagement", 1, when=now.engagement_die)
        .plus("bonus", roll.bonus)
        .plus(f"{level_name(STANDARD, now.edition)} harm", -1, when=STANDARD in now.harm)
    )


def _position_shifts(roll: ActionRoll, now: Circumstances) -> Sum:
    return (
        Sum()
        .plus(now.setback, -1, when=bool(now.setback))
        .plus("set-up", 1, when=now.setup == SetUp.POSITION)
        .plus("trade", 1, when=roll.trade == Trade.POSITION)
        .plus("trade", -1, when=roll.trade == Trade.EFFECT)
    )


def _effect_shifts(roll: ActionRoll, now: Circumstances) -> Sum:
    potent = Push.POTENCY in roll.pushes and roll.factors.counts(Factor.POTENCY)
    return (
        roll.factors.shifts.plus("push", 1, when=potent)
        .plus("set-up", 1, when=now.setup == SetUp.EFFECT)
        .plus("trade", 1, when=roll.trade == Trade.EFFECT)
        .plus("trade", -1, when=roll.trade == Trade.POSITION)
        .plus(f"{level_name(LESSER, now.edition)} harm", -1, when=LESSER in now.harm)
    )


def _push_problems(roll: ActionRoll, now: Circumstances) -> Iterator[str]:
    edition = now.edition
    if SEVERE in now.harm and not (now.assisted or Push.ENDURE in roll.pushes):
        yield "severe harm needs an assist or a push to endure, unless the harm doesn't interfere"
    if len(roll.pushes) > edition.pushes_per_roll:
        yield f"a roll takes {counted(edition.pushes_per_roll, 'push', 'pushes')}, so drop the rest"
    setting = now.push_and_bargain or edition.push_and_bargain.default
    if setting == EITHER and roll.price and Push.DIE in roll.pushes:
        yield "a die comes from a push or a bargain, not both, so drop one"
    if Push.POTENCY in roll.pushes and not roll.factors.counts(Factor.POTENCY):
        yield f"potency adds nothing while {roll.factors.dominant} dominates, so drop that push"


def _scale_problems(roll: ActionRoll, planned: Plan) -> Iterator[str]:
    """At the ends of the scales a trade would be free, or something would be paid for nothing."""
    position = roll.position.level + planned.position_shifts.total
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
        yield "no effect is greater than extreme, so drop the push for potency"
