"""What a roll could come to, worked out before any die is drawn."""

from bot.rules import limits
from bot.rules.notation.tree import (
    OPERATIONS,
    Dice,
    Drop,
    Explode,
    Group,
    Keep,
    Node,
    Operation,
    Signed,
    spelt,
)
from bot.rules.refusal import Refusal

# Together these keep all of the totals within 600 characters, leaving room for a note.
REPEATS = 30
TOTAL = 1_000_000_000_000


def bounds(node: Node) -> tuple[int, int]:
    """A range that holds every total. Refuses a huge one, and a divisor that could be zero."""
    match node:
        case int():
            low = high = node
        case Dice():
            low, high = _of_dice(node)
        case Operation():
            low, high = _of_operation(node)
        case Signed("-", inner):
            least, most = bounds(inner)
            low, high = -most, -least
        case Signed(inner=inner) | Group(inner):
            low, high = bounds(inner)
    if low < -TOTAL or high > TOTAL:
        raise Refusal(
            f"A total, and each step towards it, must stay within ±{TOTAL:,}, "
            "and this roll could go beyond that. Use smaller numbers."
        )
    return low, high


def _of_dice(dice: Dice) -> tuple[int, int]:
    fewest = most = dice.count
    for modifier in dice.modifiers:
        match modifier:
            case Keep(count):
                fewest, most = min(fewest, count), min(most, count)
            case Drop(count):
                fewest, most = max(fewest - count, 0), max(most - count, 0)
            case Explode():
                most = limits.DICE
    return min(fewest * dice.lowest, most * dice.lowest), most * dice.highest


def _of_operation(node: Operation) -> tuple[int, int]:
    left, right = bounds(node.left), bounds(node.right)
    if node.symbol == "/" and right[0] <= 0 <= right[1]:
        raise Refusal(
            f"Nothing can be divided by zero, and {spelt(node.right)} could come to zero. "
            "Divide by something that is always above zero, or always below."
        )
    # Each operation only rises or only falls with either side, so its extremes are at corners.
    apply = OPERATIONS[node.symbol]
    corners = [apply(a, b) for a in left for b in right]
    return min(corners), max(corners)
