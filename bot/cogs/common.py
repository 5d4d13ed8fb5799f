"""Options that many commands share."""

from collections.abc import Mapping
from typing import Annotated, Any

from bot.cogs.core.options import Completer, Option
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules import limits
from bot.store.base import Named
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.factions import Faction


def names_of(cls: type[Named]) -> Completer:
    return lambda visit, _: visit.names(cls) if isinstance(visit, Table) else ()


def playable(visit: Visit, _others: Mapping[str, Any]) -> list[str]:
    """The characters that the caller may act as."""
    if not isinstance(visit, Table):
        return []
    mine = [] if visit.is_gm else [Character.owner_id == visit.caller.user_id]
    return visit.names(Character, *mine)


def character_option(description: str) -> Option:
    return Option(description, names_of(Character))


def clock_option(description: str) -> Option:
    return Option(description, names_of(Clock), discreet=True)


def faction_option(description: str) -> Option:
    return Option(description, names_of(Faction), discreet=True)


As = Annotated[str, Option("Who acts; by default your active character", playable)]
Note = Annotated[str, Option("A remark, shown with the result")]
Secret = Annotated[bool, Option("Show only you, with a Reveal button", discreet=True)]
Bonus = Annotated[int, Option("Extra dice; negative for fewer", low=-limits.POOL, high=limits.POOL)]
