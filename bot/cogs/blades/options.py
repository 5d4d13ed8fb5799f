"""Options that the rolls of Blades share."""

from collections.abc import Callable, Iterable

from discord.app_commands import Transform

from bot.cogs.core.transformers import (
    Between,
    Completer,
    OneOf,
    Others,
    Suggested,
    SuggestedOneOf,
)
from bot.play.blades.rolls import set_ups
from bot.play.blades.table import BladesTable, sheet_at
from bot.play.core.visit import Visit
from bot.rules import limits
from bot.rules.blades.actions import Action
from bot.rules.blades.effect import Effect, Position, Push
from bot.store.blades.characters import BladesCharacter


def of_character(offers: Callable[[BladesTable, BladesCharacter], Iterable[str]]) -> Completer:
    """Autocomplete from the sheet of the character that the command acts as."""

    def complete(visit: Visit, others: Others) -> Iterable[str]:
        if not isinstance(visit, BladesTable):
            return ()
        return offers(visit, visit.named_character(others.get("character") or ""))

    return complete


def _set_ups(visit: Visit, _others: Others) -> Iterable[str]:
    return set_ups.labelled(visit) if isinstance(visit, BladesTable) else ()


def _actions(visit: Visit, others: Others) -> Iterable[tuple[str, str]]:
    """Best first, with the dots, where there is a sheet to read."""
    who = sheet_at(visit, others.get("character") or "", needed=False)
    if who is None:
        return [(action.label, action) for action in Action]
    best_first = sorted(Action, key=lambda action: -who.dots[action])
    return [(f"{action.label} {who.dots[action]}", action) for action in best_first]


DICE = "Roll this many dice instead of the sheet's"
AT_POSITION = "How dangerous it is; risky by default"
AtPosition = Transform[Position, OneOf(Position)]
FOR_EFFECT = "How much it can do; standard by default"
ForEffect = Transform[Effect, OneOf(Effect)]
PUSHED = "Take 2 stress for a die, potency, or to endure severe harm"
Pushed = Transform[Push, OneOf(Push)] | None
ASSIST = "A teammate who takes 1 stress to add a die"
FOLLOWING = "A teammate's set-up to follow"
Following = Transform[str, Suggested(_set_ups)]
IGNORE_HARM = "Your harm doesn't interfere with this"
ON_CLOCK = "The clock that a 4+ ticks"
Pool = Transform[int, Between(low=0, high=limits.POOL)]
ActionName = Transform[Action, SuggestedOneOf(Action, _actions)]
