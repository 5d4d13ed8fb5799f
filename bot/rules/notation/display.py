"""A roll's working as plain text, cut down to the room that a message has for it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.rules.notation.pool import Die, Pool
from bot.rules.notation.tree import Dice, Node, parts

Piece = tuple[str, bool]
Working = tuple[Piece, ...]

# What it costs a reply to strike a dropped die through.
_STRIKE = 4
_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}


def fitted(root: Node, repeats: Sequence[Sequence[Pool]], room: int) -> tuple[Working, ...]:
    """Every pool shows its first dice, as many as fit; if not even none fit, nothing is shown."""
    outline = list(parts(root))

    def showing(most: int) -> tuple[Working, ...]:
        return tuple(_joined(_pieces(outline, pools, most)) for pools in repeats)

    longest = max((len(pool) for pools in repeats for pool in pools), default=0)
    if _length(whole := showing(longest)) <= room:
        return whole
    most = bisect_right(range(longest), room, key=lambda most: _length(showing(most))) - 1
    return showing(most) if most >= 0 else ((),) * len(repeats)


def _length(workings: tuple[Working, ...]) -> int:
    return sum(len(text) + _STRIKE * dropped for working in workings for text, dropped in working)


def _pieces(outline: list[str | Dice], pools: Sequence[Pool], most: int) -> Iterator[Piece]:
    remaining = iter(pools)
    for part in outline:
        if isinstance(part, str):
            yield part, False
            continue
        pool = next(remaining)
        shown = [(_face(die, part), die.dropped) for die in pool[:most]]
        if len(pool) > most:
            shown.append(("…", False))
        yield f"{part.text} [", False
        for index, piece in enumerate(shown):
            if index:
                yield ", ", False
            yield piece
        yield "]", False


def _face(die: Die, dice: Dice) -> str:
    face = _FUDGE_FACES[die.face] if dice.lowest < 0 else str(die.face)
    return f"{face}!" if die.exploded else face


def _joined(pieces: Iterator[Piece]) -> Working:
    runs = groupby(pieces, key=lambda piece: piece[1])
    return tuple(("".join(text for text, _ in run), dropped) for dropped, run in runs)
