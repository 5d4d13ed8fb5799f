"""Typed text into a tree.

expression = [number "x"] sum ["#" comment]
sum        = product {("+" | "-") product}
product    = factor {("*" | "/") factor}
factor     = ("+" | "-") factor | "(" sum ")" | dice | number
dice       = [number] "d" (number | "%" | "F") {modifier}
modifier   = ("k" | "kh" | "kl" | "dh" | "dl") [number] | "r" number {"r" number} | "!"
"""

import re
import string

from bot.rules import limits
from bot.rules.notation.bounds import REPEATS, bounds
from bot.rules.notation.tree import (
    Dice,
    Drop,
    Explode,
    Expression,
    Group,
    Keep,
    Modifier,
    Node,
    Operation,
    Reroll,
    Signed,
)
from bot.rules.refusal import Refusal, Unreadable, within

_TOKEN = re.compile(r"[0-9]+|\S")
# One character for one, so that a position still points into what was typed.
_FOLD = str.maketrans(string.ascii_uppercase + "*÷−–", string.ascii_lowercase + "×/--")
_END = ""


def parse(text: str) -> Expression:
    """Read an expression that is then certain to roll, or refuse it."""
    text = text.strip()
    if len(text) > limits.EXPRESSION:
        raise Refusal(
            f"An expression may have at most {limits.EXPRESSION} characters, "
            f"and this one has {len(text):,}. Shorten it, or roll it in parts."
        )
    formula, _, comment = text.partition("#")
    parser = _Parser(text, formula.translate(_FOLD))
    repeats = parser.repeats()
    root = parser.whole()
    dice = parser.dice_count * repeats
    if dice > limits.DICE:
        counting = ", counting repeats" if repeats > 1 else ""
        raise Refusal(f"A roll may have at most {limits.DICE:,} dice{counting}. Roll fewer.")
    bounds(root)
    return Expression(root, repeats, dice, " ".join(comment.split()))


class _Parser:
    __slots__ = ("at", "depth", "dice_count", "formula", "tokens", "typed")

    def __init__(self, typed: str, formula: str) -> None:
        self.typed = typed
        self.formula = formula
        self.tokens: list[str] = [*_TOKEN.findall(formula), _END]
        self.at = 0
        self.depth = 0
        self.dice_count = 0

    def repeats(self) -> int:
        if self.tokens[1:2] != ["x"] or (count := self.number()) is None:
            return 1
        self.at += 1
        return within("The number of repeats", count, 1, REPEATS)

    def whole(self) -> Node:
        root = self.sum()
        if self.take(_END) is None:
            raise self.leftover()
        return root

    def sum(self) -> Node:
        node = self.product()
        while symbol := self.take("+", "-"):
            node = Operation(node, symbol, self.product())
        return node

    def product(self) -> Node:
        node = self.factor()
        while symbol := self.take("×", "/"):
            node = Operation(node, symbol, self.factor())
        return node

    def factor(self) -> Node:
        if sign := self.take("+", "-"):
            return Signed(sign, self.factor())
        if self.take("("):
            return self.group()
        start = self.at
        count = self.number()
        if self.take("d"):
            return self.dice(start, 1 if count is None else count)
        if count is None:
            raise self.unreadable("Dice or a number must come here, such as 2d6 or 3.")
        return count

    def group(self) -> Group:
        self.depth += 1
        if self.depth > limits.PARENTHESES:
            raise Refusal(
                f"Parentheses may go at most {limits.PARENTHESES} levels deep. Take some out."
            )
        inner = self.sum()
        if self.tokens[self.at] == _END:
            raise self.unreadable("A ( is still open. Close it with ).")
        if not self.take(")"):
            raise self.leftover()
        self.depth -= 1
        return Group(inner)

    def dice(self, start: int, count: int) -> Dice:
        sides, lowest = self.die()
        within("The number of dice", count, 1, limits.DICE)
        within("The number of sides", sides, 1, limits.SIDES)
        self.dice_count += count
        modifiers: list[Modifier] = []
        while modifier := self.modifier(modifiers, range(lowest, lowest + sides)):
            modifiers.append(modifier)
        text = "".join(self.tokens[start : self.at]).replace("f", "F")
        return Dice(text, count, sides, lowest, tuple(modifiers))

    def die(self) -> tuple[int, int]:
        """How many sides it has, and its lowest face."""
        if (sides := self.number()) is not None:
            return sides, 1
        if self.take("%"):
            return 100, 1
        if self.take("f"):
            return 3, -1
        raise self.unreadable("After d come the die's sides, as in d6, d% or dF.")

    def modifier(self, earlier: list[Modifier], faces: range) -> Modifier | None:
        match self.tokens[self.at]:
            case "k":
                self.at += 1
                highest = self.take("h", "l") != "l"
                return Keep(self.how_many(), highest)
            case "d" if self.tokens[self.at + 1] in ("h", "l"):
                self.at += 1
                highest = self.take("h", "l") == "h"
                return Drop(self.how_many(), highest)
            case "!":
                if Explode() in earlier:
                    raise self.unreadable("These dice already explode. One ! is enough.")
                self.at += 1
                return Explode()
            case "r":
                if any(isinstance(modifier, Reroll) for modifier in earlier):
                    raise self.unreadable("Dice are rerolled once. Put faces together: r1r2.")
                return self.reroll(faces)
        return None

    def how_many(self) -> int:
        count = self.number()
        return 1 if count is None else count

    def reroll(self, faces: range) -> Reroll:
        chosen = set()
        while self.take("r"):
            if (face := self.number()) is None:
                raise self.unreadable("After r comes the face to reroll, as in 2d6r1.")
            chosen.add(within("The face to reroll", face, max(faces[0], 0), faces[-1]))
        return Reroll(frozenset(chosen))

    def take(self, *wanted: str) -> str | None:
        token = self.tokens[self.at]
        if token not in wanted:
            return None
        self.at += 1
        return token

    def number(self) -> int | None:
        token = self.tokens[self.at]
        if not (token.isdigit() and token.isascii()):
            return None
        self.at += 1
        return int(token)

    def leftover(self) -> Unreadable:
        token = self.tokens[self.at]
        if token == ")":
            advice = "This ) closes nothing. Take it out, or add a ( before it."
        elif token == "x":
            advice = "Repeats go first, as in 6x 4d6. To multiply, use *."
        elif token == "(" or token.isdigit():
            advice = "Put +, -, * or / before this."
        elif token == "d":
            advice = "To add dice, put + before them. To drop some, use dl or dh, as in 4d6dl1."
        else:
            advice = "This is not dice notation. Take it out, or put # before it as a comment."
        return self.unreadable(advice)

    def unreadable(self, message: str) -> Unreadable:
        # Positions are only wanted here, so the usual path does not pay for them.
        starts = [token.start() for token in _TOKEN.finditer(self.formula)]
        return Unreadable(message, self.typed, [*starts, len(self.formula.rstrip())][self.at])
