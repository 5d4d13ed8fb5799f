"""What an expression means, and how it is spelt."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.rules import limits

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    # Not an asterisk, which a reply would have to escape and so lengthen.
    "×": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True, slots=True)
class Keep:
    count: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Drop:
    count: int
    highest: bool


@dataclass(frozen=True, slots=True)
class Reroll:
    faces: frozenset[int]


@dataclass(frozen=True, slots=True)
class Explode:
    pass


Modifier = Keep | Drop | Reroll | Explode


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice whose faces run upwards from `lowest`; modifiers apply in the order typed."""

    text: str
    count: int
    sides: int
    lowest: int
    modifiers: tuple[Modifier, ...]

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1


@dataclass(frozen=True, slots=True)
class Signed:
    sign: str
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Group:
    inner: "Node"


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Node"
    symbol: str
    right: "Node"


Node = int | Dice | Signed | Group | Operation


@dataclass(frozen=True, slots=True)
class Expression:
    """`dice` is how many are thrown over all repeats, before any explode or are rerolled."""

    root: Node
    repeats: int
    dice: int
    comment: str

    @property
    def text(self) -> str:
        """Tidied, without the comment. It parses to the same roll, so it can be stored."""
        text = f"{self.repeats}x {spelt(self.root)}" if self.repeats > 1 else spelt(self.root)
        return text if len(text) <= limits.EXPRESSION else text.replace(" ", "")


def parts(node: Node) -> Iterator[str | Dice]:
    """The dice from left to right, and the text between them."""
    match node:
        case int():
            yield str(node)
        case Dice():
            yield node
        case Signed(sign, inner):
            yield sign
            yield from parts(inner)
        case Group(inner):
            yield "("
            yield from parts(inner)
            yield ")"
        case Operation(left, symbol, right):
            yield from parts(left)
            yield f" {symbol} "
            yield from parts(right)


def spelt(node: Node) -> str:
    """The node as tidy text, which parses to the same node."""
    return "".join(part if isinstance(part, str) else part.text for part in parts(node))
