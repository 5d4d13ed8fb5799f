"""The GM's menu of position and effect, on a card that has yet to roll."""

from collections.abc import Callable

from bot.play.blades import phrases
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card
from bot.play.core.presses import Stale
from bot.play.core.report import Choice, Menu, Result
from bot.rules.blades.effect import Effect, Position

_STAKES = {f"{p}-{e}": (p, e) for p in Position for e in Effect}


def menu(card: Card, pick: Callable[..., Result | None]) -> Menu:
    choices = [Choice(phrases.stakes(*pair).capitalize(), key) for key, pair in _STAKES.items()]
    return card.menu("GM: position and effect", choices, pick)


def read(table: BladesTable, picked: str, way_on: str = "") -> tuple[Position, Effect]:
    table.require_gm("set position and effect", way_on)
    if picked not in _STAKES:
        raise Stale
    return _STAKES[picked]
