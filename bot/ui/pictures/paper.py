"""What paper sheets are made of: a title, tracks of boxes, and panels in two columns.

A sheet's height is known only once all of it is placed, so marks are queued and drawn last.
It is drawn at its own size, from small shapes that are smoothed once and kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.ui.pictures.canvas import Box, Canvas, Palette, Point, small_png
from bot.ui.pictures.dice import draw_blank
from bot.ui.pictures.typeface import Typeface, drawable

PAPER, PENCIL, PRINT, RED = "#f3eddf", "#6b6558", "#23211d", "#b3362f"
_PALETTE = Palette((PAPER, PRINT), (PAPER, PENCIL), (PAPER, RED))

# A phone shows the sheet at under half its size, which limits how small the text may be.
WIDTH, MARGIN, ROW = 680, 22, 40
LEFT, RIGHT = MARGIN, WIDTH - MARGIN
_GUTTER = 24
_SIZES = (28, 25, 22)
_MOST_BOXES = 16


@dataclass(frozen=True, slots=True)
class Track:
    """A row of boxes, some of them marked. With no boxes it is drawn as a plain number."""

    label: str
    marked: int
    boxes: int | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of a panel: a name with its dots, or with a value, or alone."""

    name: str
    value: str = ""
    # Dots are drawn only where `most` is above 0.
    dots: int = 0
    most: int = 0
    # Something active, lost or hurt is drawn in red.
    stands_out: bool = False
    # An indented entry belongs to the line above.
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Panel:
    heading: str
    lines: tuple[Entry | Track, ...]
    # The value stands at the right of the heading, as an attribute's rating does.
    value: str = ""


class Paper:
    """A sheet that is filled from top to bottom."""

    def __init__(self, title: str, caption: str) -> None:
        self._typeface = Typeface()
        self._marks: list[Callable[[Image.Image], object]] = []
        self.top: float = MARGIN
        for words, sizes, ink in ((title, (46, 38, 30), PRINT), (caption, _SIZES, PENCIL)):
            if drawable(words):
                self.write((LEFT, self.top + sizes[0] / 2), words, RIGHT - LEFT, ink, sizes=sizes)
                self.top += sizes[0] + 10
        self.box((LEFT, self.top, RIGHT, self.top + 4), PRINT)
        self.top += 16

    def write(
        self,
        at: Point,
        words: str,
        room: float,
        ink: str = PRINT,
        *,
        sizes: tuple[int, ...] = _SIZES,
        anchor: str = "lm",
    ) -> float:
        """Write one line, shrunk or cut to `room`, and return its width."""
        if not words:
            return 0
        mask, left, top, width = _line(self._typeface, words, room, sizes, anchor)
        corner = (round(at[0]) + left, round(at[1]) + top)
        self._marks.append(lambda image: image.paste(ink, corner, mask))
        return width

    def box(self, box: Box, fill: str | None, radius: float = 0, edge: str | None = None) -> None:
        left, top, right, bottom = box
        self._stamp((left, top), _box(round(right - left), round(bottom - top), fill, radius, edge))

    def die(self, centre: Point, size: float, sides: int) -> None:
        """Draw a die's shape with its name on it, such as d8."""
        shape = _die(size, sides)
        self._stamp((centre[0] - shape.width / 2, centre[1] - shape.height / 2), shape)

    def tracks(self, tracks: Sequence[Track]) -> None:
        """Draw the tracks across the whole sheet, one under another."""
        for track in tracks:
            self._track(track, LEFT, RIGHT, self.top + ROW / 2, wide=True)
            self.top += ROW + 2
        if tracks:
            self.top += 8

    def panels(self, panels: Sequence[Panel], most_lines: int) -> None:
        """Draw each panel that is not empty, in the column that is shorter so far."""
        width = (RIGHT - LEFT - _GUTTER) / 2
        tops = [self.top, self.top]
        for panel in panels:
            if panel.lines:
                column = tops.index(min(tops))
                left = LEFT + column * (width + _GUTTER)
                tops[column] = self._panel(panel, (left, tops[column]), width, most_lines)
        self.top = max(tops)

    def png(self) -> bytes:
        image = Image.new("RGB", (WIDTH, round(self.top + MARGIN / 2)), PAPER)
        for mark in self._marks:
            mark(image)
        return small_png(_PALETTE.apply(image))

    def _stamp(self, corner: Point, shape: Image.Image) -> None:
        at = (round(corner[0]), round(corner[1]))
        self._marks.append(lambda image: image.paste(shape, at, shape))

    def _panel(self, panel: Panel, corner: Point, width: float, most_lines: int) -> float:
        left, top = corner
        right, y = left + width, top + ROW / 2
        self.box((left, top, right, top + ROW), PRINT, radius=6)
        taken = self.write((right - 10, y), panel.value, width / 3, PAPER, anchor="rm")
        self.write((left + 10, y), panel.heading, width - 30 - taken, PAPER)
        lines = list(panel.lines)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [Entry(f"and {len(lines) - most_lines + 1} more")]
        y += 4
        for line in lines:
            y += ROW
            if isinstance(line, Track):
                self._track(line, left + 4, right - 4, y, wide=False)
            else:
                self._entry(line, left + 4, right - 4, y)
        return y + ROW / 2 + 12

    def _entry(self, entry: Entry, left: float, right: float, y: float) -> None:
        ink = RED if entry.stands_out else PRINT
        for place in range(entry.most):
            fill = PRINT if place < entry.dots else None
            self.box((left, y - 11, left + 22, y + 11), fill, radius=11, edge=PRINT)
            left += 27
        if entry.most:
            left += 6
            ink = ink if entry.dots else PENCIL
        if entry.depth:
            left += 16 * min(entry.depth, 4)
            ink = PENCIL
        if entry.value:
            right -= self.write((right, y), entry.value, (right - left) / 2, ink, anchor="rm") + 12
        self.write((left, y), entry.name, right - left, ink)

    def _track(self, track: Track, left: float, right: float, y: float, *, wide: bool) -> None:
        boxes = track.boxes
        if boxes is None or not 0 <= track.marked <= boxes <= _MOST_BOXES:
            value = str(track.marked) if boxes is None else f"{track.marked}/{boxes}"
            self._entry(Entry(track.label, value.replace("-", "−")), left, right, y)
            return
        if wide:
            start, ink = left + 170, RED
            pitch = min(38, (right - start) / max(boxes, 1))
        else:
            pitch, ink = min(24, (right - left) * 0.52 / max(boxes, 1)), PRINT
            start = right - boxes * pitch + 5
        self.write((left, y), track.label, start - left - 8)
        for place in range(boxes):
            x = start + place * pitch
            fill = ink if place < track.marked else None
            self.box((x, y - 14, x + pitch - 5, y + 14), fill, radius=4, edge=fill or PENCIL)


@cached(LRUCache(400), key=lambda _typeface, *line: line, lock=Lock())
def _line(
    typeface: Typeface, words: str, room: float, sizes: tuple[int, ...], anchor: str
) -> tuple[Image.Image, int, int, float]:
    """Return a line's mask, its offset from the anchor, and its width.

    Lines are cached, since lettering is most of a sheet's cost and most labels are on every sheet.
    """
    block = typeface.fit(drawable(words) or "…", sizes, room, 0)
    text, font = block.lines[0], typeface.font(block.size)
    left, top, right, bottom = map(round, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top, font.getlength(text)


@lru_cache(maxsize=128)
def _box(width: int, height: int, fill: str | None, radius: float, edge: str | None) -> Image.Image:
    canvas = Canvas(width + 1, height + 1, card=False)
    canvas.box((0, 0, width, height), fill, radius, edge, width=2)
    return canvas.image()


@lru_cache(maxsize=16)
def _die(size: float, sides: int) -> Image.Image:
    # A few shapes reach past their size.
    room = round(size * 1.2)
    canvas = Canvas(room, room, card=False)
    middle = draw_blank(canvas, (room / 2, room / 2), size, sides, PRINT)
    canvas.text(middle, f"d{sides}", size * 0.31, PAPER, heavy=True)
    return canvas.image()
