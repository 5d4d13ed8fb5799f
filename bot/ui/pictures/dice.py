"""Dice as they fell: a d6 by its pips, and the others by their shapes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image

from bot.ui.pictures.canvas import GROUND, INK, Canvas, Point, small_png
from bot.ui.pictures.typeface import Typeface, drawable

# The width never varies, so dice keep their size where a client stretches a picture to fit.
_WIDTH = 600
_LARGE, _SMALL = 72, 54
_GAP = 8
_LABEL_SIZE = 26
_MOST_IN_A_GROUP = 30
_UNLIT = "#8b909b"
_PIPS = {
    1: ((0, 0),),
    2: ((-1, -1), (1, 1)),
    3: ((-1, -1), (0, 0), (1, 1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}


def _regular(corners: int, radius: float, drop: float = 0) -> tuple[Point, ...]:
    turns = (tau * corner / corners for corner in range(corners))
    return tuple((radius * sin(turn), drop - radius * cos(turn)) for turn in turns)


# Each shape has an outline within a square from −1 to 1, and its number's offset from the middle.
_SHAPES: dict[int, tuple[tuple[Point, ...], float]] = {
    4: (((0, -0.95), (1.05, 0.9), (-1.05, 0.9)), 0.3),
    8: (_regular(4, 1.03), 0),
    10: (((0, -1), (1, 0.05), (0.92, 0.5), (0, 1), (-0.92, 0.5), (-1, 0.05)), 0.12),
    12: (_regular(5, 1.05, drop=0.08), 0.08),
    20: (_regular(6, 1), 0),
}


@dataclass(frozen=True, slots=True)
class Die:
    face: int
    sides: int = 6
    # A lit die counts towards the result.
    lit: bool = True


@dataclass(frozen=True, slots=True)
class Handful:
    """The dice of one roll. A label tells it from the others in the picture."""

    dice: tuple[Die, ...]
    label: str = ""


def dice_rows(handfuls: tuple[Handful, ...], colour: int) -> bytes:
    """Draw a row for each roll, on a clear background.

    Lit dice take `colour`, given as 0xRRGGBB.
    """
    typeface = Typeface()
    labels = [typeface.fit(drawable(each.label), (_LABEL_SIZE,), 170, 0) for each in handfuls]
    widths = [typeface.width(line, _LABEL_SIZE) for label in labels for line in label.lines]
    indent = round(max(widths)) + 24 + _GAP if widths else 0
    longest = max(len(each.dice) for each in handfuls)
    is_roomy = len(handfuls) <= 2 and indent + longest * (_LARGE + _GAP) <= _WIDTH + _GAP
    size = _LARGE if is_roomy else _SMALL
    pitch = size + _GAP
    across = (_WIDTH + _GAP - indent) // pitch
    rows = [list(_wrapped(each.dice, across)) for each in handfuls]

    image = Image.new("RGBA", (_WIDTH, sum(map(len, rows)) * pitch))
    top = 0
    for label, lines in zip(labels, rows, strict=True):
        if label.lines:
            image.paste(_label(label.lines[0], indent - _GAP), (0, top + pitch // 2 - 21))
        for line in lines:
            for place, die in enumerate(line):
                tile = _tile(die, size, f"#{colour:06x}")
                image.paste(tile, (indent + place * pitch - _GAP // 2, top))
            top += pitch
    return small_png(image)


@lru_cache(maxsize=16)
def _label(words: str, width: int) -> Image.Image:
    canvas = Canvas(width + 1, 43, card=False)
    canvas.box((0, 0, width, 42), GROUND, radius=12)
    canvas.text((12, 21), words, _LABEL_SIZE, INK, "lm")
    return canvas.image()


@lru_cache(maxsize=128)
def _tile(die: Die | int, size: int, fill: str) -> Image.Image:
    """Draw one die, or a count of those left out, with half a gap all round."""
    pitch = size + _GAP
    canvas, centre = Canvas(pitch, pitch, card=False), (pitch / 2, pitch / 2)
    if isinstance(die, Die):
        draw_die(canvas, centre, size, die, fill if die.lit else _UNLIT)
    else:
        canvas.disc(centre, size / 2, GROUND)
        canvas.text(centre, f"+{die}", size * 0.3, INK)
    return canvas.image()


def _wrapped(dice: tuple[Die, ...], across: int) -> Iterator[list[Die | int]]:
    """Break the dice into lines.

    In a huge roll the lit dice come first, and a count stands for the last.
    """
    shown: list[Die | int] = list(dice)
    if len(dice) > _MOST_IN_A_GROUP:
        kept = sorted(dice, key=lambda die: not die.lit)[: _MOST_IN_A_GROUP - 1]
        shown = [*kept, len(dice) - len(kept)]
    for start in range(0, max(len(shown), 1), across):
        yield shown[start : start + across]


def draw_die(canvas: Canvas, centre: Point, size: float, die: Die, fill: str) -> None:
    """Draw a die. One that does not count is also smaller, so that nothing rests on its colour."""
    x, y = centre
    half = size / 2 if die.lit else size * 0.42
    if die.sides == 6 and die.face in _PIPS:
        draw_blank(canvas, centre, 2 * half, die.sides, fill)
        for across, down in _PIPS[die.face]:
            canvas.disc((x + across * half * 0.48, y + down * half * 0.48), half * 0.17, GROUND)
        return
    middle = draw_blank(canvas, centre, 2 * half, die.sides, fill)
    digits = str(die.face)
    canvas.text(middle, digits, half * min(0.95, 1.9 / len(digits)), GROUND, heavy=True)


def draw_blank(canvas: Canvas, centre: Point, size: float, sides: int, fill: str) -> Point:
    """Draw a die's shape with nothing on it, and return the point at which to write."""
    x, y = centre
    half = size / 2
    if sides == 6:
        side = half * 0.94
        canvas.box((x - side, y - side, x + side, y + side), fill, radius=half * 0.3)
        return centre
    if sides not in _SHAPES:
        canvas.disc(centre, half, fill)
        return centre
    corners, drop = _SHAPES[sides]
    canvas.polygon([(x + across * half, y + down * half) for across, down in corners], fill)
    return x, y + drop * half
