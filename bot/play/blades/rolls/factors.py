"""The GM's private panel behind a roll card: factors, a dominant one, and bonus dice."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.core.facts import Line
from bot.play.core.report import Choice, Menu, Report, Target
from bot.rules.blades.effect import Factor, Factors
from bot.rules.refusal import require
from bot.rules.words import signed

_BONUSES = range(3, -4, -1)
NO_DOMINANT = "none"


def panel(factors: Factors, bonus: int, weigh: Target, dominate: Target, add: Target) -> Report:
    sides = [
        Choice(f"{f.capitalize()} {signed(way)}", f"{f}{way:+}", chosen=factors[f] == way)
        for f in Factor
        for way in (1, -1)
    ]
    dominant = [Choice("No factor dominates", NO_DOMINANT, chosen=factors.dominant is None)]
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
    ways = {f.value: (f"{f}+1" in picked) - (f"{f}-1" in picked) for f in Factor}
    require(
        sum(map(abs, ways.values())) == len(picked), "A factor counts for or against, not both."
    )
    return replace(Factors(dominant=factors.dominant), **ways)  # type: ignore[arg-type]
