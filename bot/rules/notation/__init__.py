"""Dice notation, such as `6x 4d6k3 # stats`. Whatever can be refused is refused by `parse`."""

from bot.rules.notation.advice import other_readings
from bot.rules.notation.expression import parse
from bot.rules.notation.result import Rolled, roll
from bot.rules.notation.tree import Expression

__all__ = ["Expression", "Rolled", "other_readings", "parse", "roll"]
