"""The terms of an action roll: what was typed or agreed, read against the sheet as it is now."""

from dataclasses import dataclass

from pydantic import BaseModel

from bot.play.blades.rolls import set_ups
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import clock_for_roll
from bot.play.core.table import require_in_play
from bot.rules.blades import effect as effects
from bot.rules.blades import harm
from bot.rules.blades.actions import Action
from bot.rules.blades.effect import Effect, Factors, Position, Push, Trade
from bot.rules.blades.rolls import ActionRoll
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp


@dataclass(frozen=True)
class Typed:
    """The options of `/roll action`."""

    action: Action | None = None
    dice: int | None = None
    position: Position = Position.RISKY
    effect: Effect = Effect.STANDARD
    push: Push | None = None
    assist: str = ""
    bargain: str = ""
    bargain_heat: int = 0
    setup: str = ""
    bonus: int = 0
    ignore_harm: bool = False
    clock: str = ""
    note: str = ""
    character: str = ""

    @property
    def price(self) -> str:
        """Heat alone is a bargain too."""
        return self.bargain or ("Heat" if self.bargain_heat else "")

    def without_sheet(self) -> ActionRoll:
        return ActionRoll(
            self.dice or 0,
            self.position,
            self.effect,
            pushes=frozenset([self.push] if self.push else []),
            assisted=bool(self.assist),
            bargain=bool(self.price),
            bonus=self.bonus,
        )


class Terms(BaseModel):
    character_id: int
    action: Action | None = None
    dice: int | None = None
    position: Position = Position.RISKY
    effect: Effect = Effect.STANDARD
    factors: Factors = Factors()
    trade: Trade | None = None
    pushes: list[Push] = []
    helper_id: int | None = None
    # The roller named the helper, who has not agreed and may decline.
    helper_named: bool = False
    bargain: str = ""
    bargain_heat: int = 0
    setup_id: int | None = None
    bonus: int = 0
    ignore_harm: bool = False
    # On a 4+ it sets a teammate up.
    sets_up: bool = False
    clock_id: int | None = None

    @classmethod
    def read(cls, table: BladesTable, who: BladesCharacter, typed: Typed) -> "Terms":
        helper = table.find(BladesCharacter, typed.assist) if typed.assist else None
        if helper:
            require_may_assist(who, helper)
        if typed.bargain_heat:
            table.crew()
        clock = clock_for_roll(table, typed.clock)
        return cls(
            character_id=who.id,
            action=typed.action,
            dice=typed.dice,
            position=typed.position,
            effect=typed.effect,
            pushes=[typed.push] if typed.push else [],
            helper_id=helper.id if helper else None,
            helper_named=helper is not None and not table.owns(helper),
            bargain=typed.price,
            bargain_heat=typed.bargain_heat,
            setup_id=set_ups.find(table, typed.setup, who).id if typed.setup else None,
            bonus=typed.bonus,
            ignore_harm=typed.ignore_harm,
            clock_id=clock.id if clock else None,
        )

    @property
    def label(self) -> str:
        return self.action.label if self.action else "Action"

    def set_ignore_harm(self, table: BladesTable, ignore: bool) -> None:
        """A push to endure severe harm buys nothing once that is ignored."""
        if ignore and harm.SEVERE in self.roll(table).harm:
            self.pushes = [push for push in self.pushes if push is not Push.ENDURE]
        self.ignore_harm = ignore

    def roller(self, table: BladesTable) -> BladesCharacter:
        return table.get(BladesCharacter, self.character_id)

    def helper(self, table: BladesTable) -> BladesCharacter | None:
        helper = table.peek(BladesCharacter, self.helper_id)
        return helper if helper and not helper.retired else None

    def roll(self, table: BladesTable) -> ActionRoll:
        who, set_up = self.roller(table), table.peek(SetUp, self.setup_id)
        from_sheet = self.dice is None and self.action is not None
        return ActionRoll(
            who.dots[self.action] if self.action and from_sheet else self.dice or 0,
            self.position,
            self.effect,
            self.factors,
            self.trade,
            frozenset(self.pushes),
            assisted=self.helper(table) is not None,
            bargain=bool(self.bargain),
            bonus=self.bonus,
            engagement_die=who.engagement_die,
            harm=frozenset() if self.ignore_harm else harm.levels(who.harm_slots),
            setup=effects.SetUp(set_up.gives) if set_up else None,
            worse_position=who.worse_position,
            push_and_bargain=table.setting(table.edition.push_and_bargain),
            label=self.label if from_sheet else "dice",
        )


def require_may_assist(roller: BladesCharacter, helper: BladesCharacter) -> None:
    require(helper is not roller, f"{roller.name} can't assist their own roll. Push instead.")
    require_in_play(helper)
