"""What the GM sets on a card that has yet to roll: position, effect, factors and bonus dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.play.blades import phrases
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.presses import Stale
from bot.play.core.report import Choice, Menu, Report, Result, Target
from bot.rules.blades.effect import Effect, Factor, Factors, Position
from bot.rules.refusal import require
from bot.rules.words import signed

_STAKES = {f"{p}-{e}": (p, e) for p in Position for e in Effect}


def menu(card: Card, pick: Callable[..., Result | None]) -> Menu:
    """Every pair of position and effect."""
    choices = [Choice(phrases.stakes(*pair).capitalize(), key) for key, pair in _STAKES.items()]
    return card.menu("GM: position and effect", choices, pick)


def read(table: BladesTable, picked: str, way_on: str = "") -> tuple[Position, Effect]:
    """The pair that the GM picked from `menu`."""
    table.require_gm("set position and effect", way_on)
    if picked not in _STAKES:
        raise Stale
    return _STAKES[picked]


_BONUSES = range(3, -4, -1)


def panel(factors: Factors, bonus: int, weigh: Target, dominate: Target, add: Target) -> Report:
    """The GM's private menus, given the press behind each."""
    sides = [
        Choice(f"{f.capitalize()} {signed(way)}", f"{f}{way:+}", chosen=factors[f] == way)
        for f in Factor
        for way in (1, -1)
    ]
    dominant = [Choice("No factor dominates", "none", chosen=factors.dominant is None)]
    dominant += [
        Choice(f"{f.capitalize()} dominates", f, chosen=factors.dominant is f) for f in Factor
    ]
    dice = [
        Choice(f"Bonus {signed(n)}d" if n else "No bonus dice", n, chosen=n == bonus)
        for n in _BONUSES
    ]
    return Report(
        "Factors",
        [Line("Each moves the effect one level. If one dominates, only it counts.")],
        controls=[
            Menu("Factors for and against", weigh, sides, fewest=0, most=len(sides)),
            Menu("Dominant factor", dominate, dominant),
            Menu("Bonus dice", add, dice),
        ],
        private=True,
        replaces=True,
    )


def weighed(factors: Factors, picked: Sequence[str]) -> Factors:
    """The factors as picked on the panel."""
    ways = {f.value: (f"{f}+1" in picked) - (f"{f}-1" in picked) for f in Factor}
    require(
        sum(map(abs, ways.values())) == len(picked), "A factor counts for or against, not both."
    )
    return replace(Factors(dominant=factors.dominant), **ways)  # type: ignore[arg-type]
