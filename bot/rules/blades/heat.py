"""Heat and the wanted level."""

from dataclasses import dataclass

HEAT_BOXES = 9
MOST_WANTED = 4


@dataclass(frozen=True)
class Heat:
    heat: int
    wanted: int


def add_heat(heat: int, wanted: int, amount: int) -> Heat:
    """A negative amount clears heat, and never lowers the wanted level."""
    heat = max(0, heat + amount)
    rises = min(heat // HEAT_BOXES, MOST_WANTED - wanted) if amount > 0 else 0
    return Heat(min(heat - rises * HEAT_BOXES, HEAT_BOXES), wanted + rises)
