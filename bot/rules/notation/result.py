"""A roll's result: its totals, and its working cut down to the room that a message has."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.rules import limits
from bot.rules.dice import Rng
from bot.rules.notation.pool import Die, Pool, Thrower
from bot.rules.notation.tree import (
    OPERATIONS,
    Dice,
    Expression,
    Group,
    Node,
    Operation,
    Signed,
    parts,
)

Piece = tuple[str, bool]
Working = tuple[Piece, ...]

# What it costs a reply to strike a dropped die through.
_STRIKE = 4
_FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}


@dataclass(frozen=True, slots=True)
class Rolled:
    """`totals` and `pools` have one entry per repeat. `capped`: explosions met the dice limit."""

    expression: Expression
    totals: tuple[int, ...]
    pools: tuple[list[Pool], ...]
    capped: bool

    def workings(self, room: int) -> tuple[Working, ...]:
        """Each repeat's working as `(text, dropped)` pieces, in `room` characters between them."""
        return _fitted(self.expression.root, self.pools, room)


def roll(expression: Expression, rng: Rng) -> Rolled:
    """Never refuses. A pool is thrown whole before its rerolls and explosions are."""
    thrower = Thrower(rng, spare=limits.DICE - expression.dice)
    pools: list[list[Pool]] = [[] for _ in range(expression.repeats)]
    totals = [_total(expression.root, thrower, thrown) for thrown in pools]
    return Rolled(expression, tuple(totals), tuple(pools), thrower.capped)


def _total(node: Node, thrower: Thrower, thrown: list[Pool]) -> int:
    match node:
        case int():
            return node
        case Dice():
            pool = thrower.throw(node)
            thrown.append(pool)
            return sum(die.face for die in pool if not die.dropped)
        case Operation(left, symbol, right):
            return OPERATIONS[symbol](_total(left, thrower, thrown), _total(right, thrower, thrown))
        case Signed("-", inner):
            return -_total(inner, thrower, thrown)
        case Signed(inner=inner) | Group(inner):
            return _total(inner, thrower, thrown)


def _fitted(root: Node, repeats: Sequence[Sequence[Pool]], room: int) -> tuple[Working, ...]:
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
    pieces = [piece for working in workings for piece in working]
    return sum(len(text) + _STRIKE if dropped else len(text) for text, dropped in pieces)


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
