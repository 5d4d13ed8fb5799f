"""The rolls of Blades, and their odds."""

from collections.abc import Callable
from typing import Annotated, Any

from bot.cogs.blades.options import (
    Assist,
    AtPosition,
    Dice,
    Following,
    ForEffect,
    IgnoreHarm,
    OnClock,
    Pushed,
    action_option,
    pool_option,
)
from bot.cogs.common import As, Bonus, Note, Secret, clock_option
from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play.blades import odds
from bot.play.blades.rolls import action as actions
from bot.play.blades.rolls import anywhere, fortune, prepared
from bot.play.blades.rolls import group as groups
from bot.play.blades.rolls.anywhere import INSTEAD
from bot.play.blades.rolls.terms import Typed
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.play.core.visit import Visit
from bot.rules.blades.actions import Action
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.heat import HEAT_BOXES
from bot.rules.blades.score import ENGAGEMENT_DICE

_ACTION = action_option("Takes its dots from your sheet")


def _with_action_options(
    play: Callable[[Any, Typed], Result], needs: Any
) -> Callable[..., Result | None]:
    def run(
        table: needs,
        action: Annotated[Action | None, _ACTION] = None,
        dice: Dice = None,
        position: AtPosition = Position.RISKY,
        effect: ForEffect = Effect.STANDARD,
        push: Pushed = None,
        assist: Assist = "",
        bargain: Annotated[str, Option("The price of a Devil's Bargain, for a die")] = "",
        bargain_heat: Annotated[int, Option("Heat that it adds", low=0, high=HEAT_BOXES)] = 0,
        setup: Following = "",
        bonus: Bonus = 0,
        ignore_harm: IgnoreHarm = False,
        clock: OnClock = "",
        note: Note = "",
        character: As = "",
    ) -> Result:
        bought = (push, assist, bargain, bargain_heat, setup, bonus)
        return play(
            table,
            Typed(action, dice, position, effect, *bought, ignore_harm, clock, note, character),
        )

    return run


command("roll action", "Blades: roll an action now", anywhere=True)(
    _with_action_options(anywhere.roll_action, Visit)
)
command("roll prepare", "Blades: a card that the table fills in before you roll", instead=INSTEAD)(
    _with_action_options(prepared.prepare, BladesTable)
)
command("odds action", "Blades: an action roll's chances", reads=True, private=True, anywhere=True)(
    _with_action_options(odds.of_action, Visit)
)


def _with_teamwork_options(
    play: Callable[[BladesTable, Typed], Result],
) -> Callable[..., Result | None]:
    def run(
        table: BladesTable,
        action: Annotated[Action, _ACTION],
        position: AtPosition = Position.RISKY,
        effect: ForEffect = Effect.STANDARD,
        clock: OnClock = "",
        push: Pushed = None,
        setup: Following = "",
        bonus: Bonus = 0,
        ignore_harm: IgnoreHarm = False,
        note: Note = "",
        character: As = "",
    ) -> Result:
        bought = (push, "", "", 0, setup, bonus)
        return play(
            table,
            Typed(action, None, position, effect, *bought, ignore_harm, clock, note, character),
        )

    return run


command("roll group", "Blades: lead a group action, which others join", instead=INSTEAD)(
    _with_teamwork_options(groups.lead)
)
command("roll setup", "Blades: roll to set up your teammates", instead=INSTEAD)(
    _with_teamwork_options(actions.set_up)
)


@command("roll fortune", "Blades: leave it to luck", anywhere=True)
def roll_fortune(
    visit: Visit,
    dice: Annotated[int, pool_option("The trait, in dice")],
    bonus: Bonus = 0,
    clock: Annotated[str, clock_option("A clock that takes 1, 2, 3 or 5 ticks")] = "",
    secret: Secret = False,
    note: Note = "",
) -> Result:
    return fortune.roll_fortune(visit, dice, bonus, clock, secret, note)


@command("roll engagement", "Blades: see how the score opens", anywhere=True)
def roll_engagement(
    visit: Visit,
    dice: Annotated[int, pool_option("1 by default; more for a weak target")] = ENGAGEMENT_DICE,
    note: Note = "",
) -> Result:
    return fortune.roll_engagement(visit, dice, note)
