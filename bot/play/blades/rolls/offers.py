"""The offers that a card has taken, which may stop fitting while it is open."""

from collections.abc import Callable, Iterator, Sequence

from bot.play.core.facts import Line
from bot.rules.blades.effects import Effects

# What applies on one occasion, given the offers that are asked for.
Ask = Callable[[Sequence[str]], Effects]


def standing(ask: Ask, use: Sequence[str]) -> Effects:
    """With those of `use` that are still on offer."""
    found = ask(())
    offered = [boon.name for boon in found.offered]
    kept = [name for name in use if name in offered]
    return ask(kept) if kept else found


def taken(ask: Ask, typed: Sequence[str]) -> list[str]:
    """The offers' own names. Refuses one that doesn't fit or can't be paid for."""
    found = ask(typed)
    found.check()
    return found.used


def lapsed(use: Sequence[str], found: Effects) -> Iterator[Line]:
    for name in use:
        if name not in found.used:
            yield Line(f"{name} is no longer on offer, and is left out.", "warning")
