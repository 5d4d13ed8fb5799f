"""Which of a report's dice are drawn, and the words for their picture."""

from collections.abc import Iterable
from typing import TypeGuard

from bot.play.core.facts import Dice, Fact, Working
from bot.ui.pictures.dice import Die, Handful

# A card that has seen more rolls than this shows the latest.
_MOST_ROWS = 8


def is_drawn(fact: Fact) -> TypeGuard[Working | Dice]:
    if isinstance(fact, Working):
        return bool(fact.thrown)
    return isinstance(fact, Dice) and bool(fact.sides and fact.faces)


def _handful(fact: Working | Dice) -> Handful:
    if isinstance(fact, Working):
        return Handful(tuple(Die(*each) for each in fact.thrown))
    lit = fact.counting or range(len(fact.faces))
    dice = (Die(face, fact.sides, place in lit) for place, face in enumerate(fact.faces))
    return Handful(tuple(dice), fact.caption or fact.label)


def handfuls(facts: Iterable[Fact]) -> tuple[Handful, ...]:
    """Turn each fact's dice into one row of a picture."""
    found = tuple(_handful(fact) for fact in facts if is_drawn(fact))[-_MOST_ROWS:]
    return (Handful(found[0].dice),) if len(found) == 1 else found


def alt(rows: Iterable[Handful]) -> str:
    said = (f"{row.label} {', '.join(str(die.face) for die in row.dice)}".strip() for row in rows)
    return f"Dice: {'; '.join(said)}"
