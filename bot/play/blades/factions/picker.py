"""How a card asks the GM for a faction: a menu of the public ones, and a form for any."""

from collections.abc import Callable, Sequence

from bot.play.core.cards import Card
from bot.play.core.report import MENU_SIZE, Choice, Control, Form, FormField, Result, Target
from bot.rules import limits
from bot.rules.words import signed
from bot.store.factions import Faction

# The field has room for " (hidden)", which tells two factions of one name apart.
_LONGEST = limits.NAME + 10


def faction_menu(
    card: Card,
    factions: Sequence[Faction],
    pick: Callable[..., Result | None],
    chosen: int | None = None,
) -> list[Control]:
    choices = [
        Choice(f.name, f.id, f"Status {signed(f.status)}", f.id == chosen)
        for f in factions
        if not f.hidden
    ]
    return [card.menu("GM: which faction?", choices[:MENU_SIZE], pick)] if choices else []


def faction_form(target: Target) -> Form:
    hint = "Any faction, hidden ones too"
    field = FormField("faction", "Faction", hint=hint, required=True, longest=_LONGEST)
    return Form("Name the faction", target, [field])
