"""Options that the rolls of Blades share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from bot.cogs.common import character_option, clock_option
from bot.cogs.core.options import Completer, Option
from bot.play.blades.rolls import set_ups
from bot.play.blades.table import BladesTable, sheet_at
from bot.play.core.visit import Visit
from bot.rules import limits
from bot.rules.blades.actions import Action
from bot.rules.blades.effect import Effect, Position, Push
from bot.store.blades.characters import BladesCharacter


def of_character(offers: Callable[[BladesTable, BladesCharacter], Iterable[str]]) -> Completer:
    """Autocomplete from the sheet of the character that the command acts as."""

    def complete(visit: Visit, others: Mapping[str, Any]) -> Iterable[str]:
        if not isinstance(visit, BladesTable):
            return ()
        return offers(visit, visit.named_character(others.get("character") or ""))

    return complete


def pool_option(description: str) -> Option:
    return Option(description, low=0, high=limits.POOL)


def _set_ups(visit: Visit, _others: Mapping[str, Any]) -> Iterable[str]:
    return set_ups.labelled(visit) if isinstance(visit, BladesTable) else ()


def action_option(description: str) -> Option:
    return Option(description, _actions)


def _actions(visit: Visit, others: Mapping[str, Any]) -> Iterable[tuple[str, str]]:
    """Best first, with the dots, where there is a sheet to read."""
    who = sheet_at(visit, others.get("character") or "", needed=False)
    if who is None:
        return [(action.label, action) for action in Action]
    best_first = sorted(Action, key=lambda action: -who.dots[action])
    return [(f"{action.label} {who.dots[action]}", action) for action in best_first]


Dice = Annotated[int | None, pool_option("Roll this many dice instead of the sheet's")]
AtPosition = Annotated[Position, Option("How dangerous it is; risky by default")]
ForEffect = Annotated[Effect, Option("How much it can do; standard by default")]
Pushed = Annotated[
    Push | None, Option("Take 2 stress for a die, potency, or to endure severe harm")
]
Assist = Annotated[str, character_option("A teammate who takes 1 stress to add a die")]
Following = Annotated[str, Option("A teammate's set-up to follow", _set_ups)]
IgnoreHarm = Annotated[bool, Option("Your harm doesn't interfere with this")]
OnClock = Annotated[str, clock_option("The clock that a 4+ ticks")]
