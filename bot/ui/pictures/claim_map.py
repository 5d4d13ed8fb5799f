"""The crew's claims as boxes and links.

A map is large, so it is put together at its own size and in its palette, from boxes that are kept.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from threading import Lock
from typing import Literal

from cachetools import LRUCache, cached
from PIL import Image, ImageChops, ImageDraw

from bot.rules.words import counted
from bot.ui.pictures.canvas import FAINT, GROUND, INK, SLATE, Box, Canvas, Palette, Point, small_png
from bot.ui.pictures.map_layout import Link, lay_out
from bot.ui.pictures.map_routes import BOX, Plan, plan
from bot.ui.pictures.typeface import Block, Typeface, drawable

State = Literal["lair", "held", "cut off", "other"]


@dataclass(frozen=True, slots=True)
class MapClaim:
    """A claim to draw. `at` is its column and row in a pasted grid."""

    number: int
    name: str
    state: State
    owner: str
    hold: int
    at: tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class _Style:
    word: str
    fill: str
    ink: str
    border: Literal["double", "none", "dashed", "thin"]


# The styles differ in lightness, border, mark and word, so that none depends on its hue.
_STYLES: dict[State, _Style] = {
    "lair": _Style("★ Lair", "#ffe9a8", GROUND, "double"),
    "held": _Style("✔ Held", "#6fd697", GROUND, "none"),
    "cut off": _Style("✘ Cut off", "#8a4a1f", INK, "dashed"),
    "other": _Style("Not ours", "#292d35", INK, "thin"),
}
_IN_FORCE = ("lair", "held")
_LINK = "#939ba8"
_NARROWEST = 720
_PADDING = 12
_NAME_SIZES = (34, 30, 27, 24)
_PALETTE = Palette(
    (GROUND, _LINK),
    (GROUND, SLATE),
    (GROUND, FAINT),
    (_STYLES["lair"].fill, SLATE),
    *((style.fill, style.ink) for style in _STYLES.values()),
    (_STYLES["other"].fill, FAINT),
    shades=4,
)


def claim_map(claims: tuple[MapClaim, ...], links: tuple[Link, ...]) -> bytes:
    """Draw the map. Links name claims by number, and those that don't fit are listed under it."""
    states = {claim.number: claim.state for claim in claims}
    pairs = sorted(
        {(min(a, b), max(a, b)) for a, b in links if a != b and a in states and b in states}
    )
    lair_first = sorted(claims, key=lambda claim: claim.state != "lair")
    drawing = plan(lay_out({claim.number: claim.at for claim in lair_first}, pairs), pairs)

    width, height = max(round(drawing.size[0]), _NARROWEST), round(drawing.size[1])
    drawing = _shifted(drawing, (width - drawing.size[0]) // 2)
    legend = _legend(width, _undrawn([pair for pair in pairs if pair not in drawing.paths]))
    image = _PALETTE.blank((width, height + legend.height))
    draw, typeface = ImageDraw.Draw(image), Typeface()
    for (a, b), path in drawing.paths.items():
        _link(draw, path, in_force=states[a] in _IN_FORCE and states[b] in _IN_FORCE)
    for claim in claims:
        left, top, *_ = map(round, drawing.boxes[claim.number])
        image.paste(_claim(typeface, claim), (left, top), _outline(claim.state))
    image.paste(legend, (0, height))
    return small_png(image)


def _shifted(drawing: Plan, by: float) -> Plan:
    boxes = {n: (x0 + by, y0, x1 + by, y1) for n, (x0, y0, x1, y1) in drawing.boxes.items()}
    paths = {link: [(x + by, y) for x, y in path] for link, path in drawing.paths.items()}
    return Plan(drawing.size, boxes, paths)


def _undrawn(pairs: list[Link]) -> str:
    # Sixty links are more than the footnote has room for.
    some = ", ".join(f"{a}–{b}" for a, b in pairs[:60])
    return f"{counted(len(pairs), 'more link')}: {some}" if pairs else ""


def _link(draw: ImageDraw.ImageDraw, path: list[Point], in_force: bool) -> None:
    width = 10 if in_force else 6
    # A rim of background makes a crossing read as a bridge, not a junction.
    draw.line(path, GROUND, width + 10, "curve")
    draw.line(path, _STYLES["held"].fill if in_force else _LINK, width, "curve")


@cached(LRUCache(128), key=lambda _typeface, claim: claim, lock=Lock())
def _claim(typeface: Typeface, claim: MapClaim) -> Image.Image:
    style, image = _STYLES[claim.state], _blank_box(claim.state).copy()
    write, (width, height) = ImageDraw.Draw(image).text, BOX
    room = width - 2 * _PADDING

    def centred(block: Block, middle: float, ink: str) -> None:
        for index, line in enumerate(block.lines):
            y = middle - block.height / 2 + (index + 0.5) * block.leading
            write((width // 2, round(y)), line, ink, typeface.font(block.size), "mm")

    if name := drawable(claim.name):
        write((_PADDING + 4, 28), str(claim.number), style.ink, typeface.font(28), "lm")
    block = typeface.fit(name or str(claim.number), _NAME_SIZES if name else (60,), room, 84)
    centred(block, height / 2, style.ink)

    quiet = FAINT if claim.state == "other" else style.ink
    if claim.hold:
        write((width - _PADDING - 4, 28), f"Hold {claim.hold}", quiet, typeface.font(22), "rm")
    owner = drawable(claim.owner) if claim.state == "other" else ""
    # The lair is usually named Lair, and need not say so twice.
    caption = "★" if (claim.state, name) == ("lair", "Lair") else style.word
    centred(typeface.fit(owner or caption, (28, 25, 22), room, 0), height - 28, quiet)
    return _PALETTE.apply(image)


@cache
def _blank_box(state: State) -> Image.Image:
    canvas = Canvas(*BOX)
    _plate(canvas, (0, 0, *BOX), _STYLES[state])
    return canvas.image()


@cache
def _outline(state: State) -> Image.Image:
    """Mask a box's rounded corners, under which a diagonal link shows."""
    ground = Image.new("RGB", BOX, GROUND)
    return ImageChops.difference(_blank_box(state), ground).convert("L").point(bool, "1")


def _plate(canvas: Canvas, box: Box, style: _Style) -> None:
    left, top, right, bottom = box
    match style.border:
        case "none":
            canvas.box(box, style.fill, radius=14)
        case "thin":
            canvas.box(box, style.fill, radius=14, edge=_LINK, width=3)
        case "double":
            canvas.box(box, style.fill, radius=14)
            inner = (left + 5, top + 5, right - 5, bottom - 5)
            canvas.box(inner, None, radius=10, edge=SLATE, width=3)
        case "dashed":
            canvas.box(box, style.fill)
            left, top, right, bottom = left + 3, top + 3, right - 3, bottom - 3
            corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            for start, end in pairwise(corners):
                canvas.dashes(start, end, INK, 6, 14)


@lru_cache(maxsize=4)
def _legend(width: int, undrawn: str) -> Image.Image:
    # The legend grows with the map, so that it is always the same size on a screen.
    em = round(width / 30)
    footnote = Typeface().fit(undrawn, (round(em * 0.8),), width - 2 * em, 4 * em)
    canvas = Canvas(width, round(2.4 * em + footnote.height + (em / 2 if undrawn else 0)))
    canvas.line(((em, 1), (width - em, 1)), SLATE, 2)
    y = 1.2 * em
    for style, column in zip(_STYLES.values(), (1, 7.6, 14.6, 22.6), strict=True):
        x = column * em
        _plate(canvas, (x, y - 0.65 * em, x + 1.7 * em, y + 0.65 * em), style)
        canvas.text((x + 2.1 * em, y), style.word, em, INK, "lm")
    canvas.block((width / 2, 2.4 * em), footnote, FAINT)
    return _PALETTE.apply(canvas.image())
