"""A tree into totals."""

from dataclasses import dataclass

from bot.rules import limits
from bot.rules.dice import Rng
from bot.rules.notation.display import Working, fitted
from bot.rules.notation.pool import Pool, Thrower
from bot.rules.notation.tree import OPERATIONS, Dice, Expression, Group, Node, Operation, Signed


@dataclass(frozen=True, slots=True)
class Rolled:
    """`totals` and `pools` have one entry per repeat. `capped`: explosions met the dice limit."""

    expression: Expression
    totals: tuple[int, ...]
    pools: tuple[list[Pool], ...]
    capped: bool

    def workings(self, room: int) -> tuple[Working, ...]:
        """Each repeat's working as `(text, dropped)` pieces, in `room` characters between them."""
        return fitted(self.expression.root, self.pools, room)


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
