"""An action roll before the dice: the terms that were agreed, and what they add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.rules.blades.action_dice import ActionDice
from bot.rules.blades.edition import Edition
from bot.rules.blades.effect import Effect, Factor, Factors, Position, Push, SetUp, Trade
from bot.rules.blades.effects import NO_EFFECTS, Effects
from bot.rules.blades.packs.content import Content, Dots
from bot.rules.blades.packs.format import Rules
from bot.rules.blades.packs.vocabulary import Procedure
from bot.rules.blades.sums import Sum
from bot.rules.dice import Rng
from bot.rules.refusal import refuse_all

MOST_THREATS = 5
GROUNDS_DICE = 1


@dataclass(frozen=True)
class BargainCost:
    """What a Devil's Bargain costs beside heat. `amount` goes on its clock and its counter."""

    coin: int = 0
    clock_id: int | None = None
    counter: str = ""
    amount: int = 0


@dataclass(kw_only=True)
class ActionRoll:
    """The agreed terms of a roll. Cards store them, so a field may be added but never renamed."""

    action: str | None = None
    # These dice are rolled in place of the action's dots.
    dice: int | None = None
    # With None, the position is the one that the engagement gave, or else risky.
    position: Position | None = None
    effect: Effect = Effect.STANDARD
    factors: Factors = field(default_factory=Factors)
    trade: Trade | None = None
    pushes: Sequence[Push] = field(default_factory=list)
    bargain: str = ""
    bargain_heat: int = 0
    bargain_cost: BargainCost = field(default_factory=BargainCost)
    bonus: int = 0
    threats: int = 1
    ignore_harm: bool = False
    # On a 4+ the roll sets a teammate up.
    sets_up: bool = False
    gathers: bool = False
    # The offers with these names are taken.
    use: Sequence[str] = field(default_factory=list)

    def label(self, content: Content) -> str:
        name = content.label(self.action) if self.action else "Action"
        if self.gathers:
            return f"{name} to gather"
        return f"{name} set-up" if self.sets_up else name

    @property
    def unopposed(self) -> bool:
        """Say whether the roll gathers information with no obstacle, and so has no position."""
        return self.gathers and self.position is None

    @property
    def has_bargain(self) -> bool:
        return bool(self.bargain or self.bargain_heat) or self.bargain_cost != BargainCost()

    def strike_bargain(self) -> None:
        self.bargain, self.bargain_heat, self.bargain_cost = "", 0, BargainCost()


@dataclass(frozen=True)
class Circumstances:
    """What the campaign and the roller's sheet bring to a roll, as they are now."""

    edition: Edition
    # Every action of the game has an entry, unless there is no sheet.
    dots: Dots = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    # Each of these counters can be rolled in place of an action, with these dice.
    counters: Mapping[str, Sum] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    effects: Effects = NO_EFFECTS
    # These levels of harm hinder the roll, after any ability that has lowered them.
    harm: frozenset[int] = frozenset()
    harm_eased_by: str = ""
    assisted: bool = False
    helper_effects: Effects = NO_EFFECTS
    opening: Position | None = None
    setup: SetUp | None = None
    engagement_die: bool = False
    # The score is of the crew's preferred kind, on its hunting grounds.
    on_grounds: bool = False
    # This names an earlier consequence that makes the position worse, if there is one.
    setback: str = ""
    # With None, the edition's default stands in for the campaign's setting.
    push_and_bargain: str | None = None


@dataclass(frozen=True)
class Plan:
    """The pool, the stakes and the costs of a roll."""

    pool: Sum
    position: Position
    position_shifts: Sum
    effect: Effect
    effect_shifts: Sum
    costs: Sum = field(default_factory=Sum)
    helper_stress: int = 0
    effects: Effects = NO_EFFECTS
    helper_effects: Effects = NO_EFFECTS
    # An ordinary action roll faces no threats.
    threats: int = 0
    # The dominant factor comes first, and then those that it cancels.
    overruled: tuple[Factor, ...] = ()
    # Each clause gives one reason why the roll is illegal.
    problems: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return max(0, self.pool.total)

    @property
    def stress(self) -> int:
        return self.costs.total

    @property
    def needs_no_roll(self) -> bool:
        return bool(self.threats) and self.position is Position.CONTROLLED

    @property
    def adjust(self) -> int:
        return self.effects.total("adjust")

    def roll(self, rng: Rng) -> ActionDice:
        if self.needs_no_roll:
            return ActionDice(())
        return ActionDice.roll(rng, self.pool.total, self.threats or 1, self.adjust)

    @property
    def free_assist(self) -> str:
        """Return the name of the ability that spares the helper's stress, if one does."""
        return self.helper_effects.by(Procedure.FREE_ASSIST)

    @property
    def dared_by(self) -> str:
        """Return the name of the ability that makes this roll's consequences harder to resist."""
        return self.effects.by(Procedure.HARDER_TO_RESIST)

    @property
    def armoured_by(self) -> str:
        """Name the ability that gives a cohort armour for this roll's consequences."""
        return self.effects.by(Procedure.COHORT_FIGHTS_ON)

    def require_legal(self) -> None:
        refuse_all("This can't be rolled yet", self.problems)
