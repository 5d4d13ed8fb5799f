"""Clock faces, alone and as a board."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, cos, sin, tau
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.ui.pictures.canvas import FAINT, GROUND, INK, SLATE, Canvas, Palette, Point, small_png
from bot.ui.pictures.typeface import Typeface, drawable

# Each colour is far lighter than an empty segment, so the fill can be read without telling hues
# apart.
_COLOURS = {
    "progress": "#58b4ff",
    "danger": "#ff6b63",
    "mission": "#ffc247",
    "project": "#5fd68b",
    "race": "#c79bff",
    "tug-of-war": "#ff9ccf",
}
_PALETTE = Palette(*((GROUND, ink) for ink in (INK, FAINT, SLATE, *_COLOURS.values())))
_THUMBNAIL = 160

_MARGIN = 16
_ROW_GAP = 24
_CELL = 250
_RADIUS = 78
_ABOVE_NAME = 222
_NAME_SIZES = (32, 29, 26)
_NAME_ROOM = (_CELL - 16, 102)


@dataclass(frozen=True, slots=True)
class BoardClock:
    number: int
    name: str
    segments: int
    filled: int
    kind: str
    locked: bool


def clock_face(segments: int, filled: int, kind: str) -> bytes:
    """Draw a square thumbnail with no text, filled clockwise from twelve."""
    canvas, middle = Canvas(_THUMBNAIL, _THUMBNAIL), _THUMBNAIL / 2
    _face(canvas, (middle, middle), middle - 4, segments, filled, _COLOURS[kind])
    image = Palette((GROUND, _COLOURS[kind]), (GROUND, SLATE)).apply(canvas.image()).convert("RGBA")
    disc = Image.new("L", image.size)
    ImageDraw.Draw(disc).ellipse((0, 0, _THUMBNAIL - 1, _THUMBNAIL - 1), 255)
    image.putalpha(disc)
    return small_png(image)


def board(clocks: tuple[BoardClock, ...]) -> bytes:
    """Draw a grid of 1–24 faces, each with its number, its fill and its name."""
    columns = _columns(len(clocks))
    typeface = Typeface()
    cells = [_cell(typeface, clock) for clock in clocks]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    heights = [max(cell.height for cell in row) for row in rows]
    image = _PALETTE.blank((columns * _CELL + 2 * _MARGIN, sum(heights) + _MARGIN))
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            image.paste(cell, (_MARGIN + column * _CELL, _MARGIN + sum(heights[:index])))
    return small_png(image)


def _columns(count: int) -> int:
    # With more than four faces across, the names are too small for a phone.
    if count <= 3:
        return max(count, 1)
    return 2 if count == 4 else 3 if count <= 12 else 4


@cached(LRUCache(128), key=lambda _typeface, clock: clock, lock=Lock())
def _cell(typeface: Typeface, clock: BoardClock) -> Image.Image:
    """Draw one clock of the board. A tick changes only one, so the others are kept."""
    name = typeface.fit(drawable(clock.name), _NAME_SIZES, *_NAME_ROOM)
    image = Image.new("RGB", (_CELL, ceil(_ABOVE_NAME + name.height + _ROW_GAP)), GROUND)
    middle, colour = _CELL // 2, FAINT if clock.locked else _COLOURS[clock.kind]
    face = _board_face(clock.segments, clock.filled, colour, clock.locked)
    image.paste(face, (middle - _RADIUS, 16))
    tag = _tag(str(clock.number))
    image.paste(tag, (2, 4), tag)
    write, reading = ImageDraw.Draw(image).text, f"{clock.filled}/{clock.segments}"
    write((middle, _ABOVE_NAME - 22), reading, colour, typeface.font(36), "mm")
    for index, line in enumerate(name.lines):
        y = _ABOVE_NAME + (index + 0.5) * name.leading
        write((middle, y), line, INK, typeface.font(name.size), "mm")
    inks = Palette((GROUND, colour), (GROUND, SLATE), (GROUND, INK))
    # The clock's own inks come first, or an edge could take another clock's colour.
    return _PALETTE.apply(inks.apply(image).convert("RGB"))


@lru_cache(maxsize=48)
def _board_face(segments: int, filled: int, colour: str, locked: bool) -> Image.Image:
    canvas, centre = Canvas(2 * _RADIUS + 1, 2 * _RADIUS + 1), (_RADIUS, _RADIUS)
    _face(canvas, centre, _RADIUS, segments, filled, colour)
    if locked:
        _padlock(canvas, centre)
    return canvas.image()


@lru_cache(maxsize=24)
def _tag(number: str) -> Image.Image:
    width = 20 + 18 * len(number)
    canvas = Canvas(width + 1, 41, card=False)
    canvas.box((0, 0, width, 40), INK, radius=12)
    canvas.text((width / 2, 20), number, 30, GROUND)
    return canvas.image()


def _face(
    canvas: Canvas, centre: Point, radius: float, segments: int, filled: int, colour: str
) -> None:
    x, y = centre
    inner = radius * 0.87
    canvas.disc(centre, radius, colour)
    canvas.disc(centre, radius * 0.94, GROUND)
    canvas.disc(centre, inner, SLATE)
    if filled:
        canvas.wedge(centre, inner, filled / segments, colour)
    gap = radius * (0.065 if segments <= 12 else 0.045)
    for segment in range(segments):
        angle = tau * segment / segments
        end = (x + radius * 0.9 * sin(angle), y - radius * 0.9 * cos(angle))
        canvas.line((centre, end), GROUND, gap)
    # A hub hides the slivers where many segments meet.
    canvas.disc(centre, gap * (0.5 + segments / 4), GROUND)


def _padlock(canvas: Canvas, centre: Point) -> None:
    x, y = centre
    canvas.disc(centre, 40, GROUND)
    canvas.box((x - 14, y - 27, x + 14, y + 12), None, radius=14, edge=INK, width=6)
    canvas.box((x - 21, y - 7, x + 21, y + 23), INK, radius=5)
    canvas.disc((x, y + 8), 5, GROUND)
