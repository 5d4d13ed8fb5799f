"""A surface that is drawn large and shrunk, because Pillow does not smooth the edges of shapes."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, sqrt

from PIL import Image, ImageColor, ImageDraw

from bot.ui.pictures.typeface import Block, Typeface

Point = tuple[float, float]
Box = tuple[float, float, float, float]

# Every picture has its own background, so it looks the same on dark and light themes.
GROUND = "#1e2127"
INK = "#f4f5f7"
FAINT = "#b4bac4"
SLATE = "#454b57"

# With Pillow's usual PILLOW_BLOCK_SIZE of 16 MiB, each thread keeps a picture's memory for good.
Image.core.set_block_size(1 << 20)  # type: ignore[attr-defined]


class Canvas:
    """A drawing surface. Lengths are in pixels of the finished picture."""

    def __init__(self, width: float, height: float, *, card: bool = True) -> None:
        area = width * height
        # A large surface is smoothed less, which bounds its memory.
        self._scale = 4 if area < 100_000 else 2 if area < 1_000_000 else 1
        size = (ceil(width * self._scale), ceil(height * self._scale))
        # An opaque picture shrinks in a third of the time, and Discord rounds its corners.
        self._image = Image.new("RGB", size, GROUND) if card else Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)
        self._typeface = Typeface()

    def box(
        self, box: Box, fill: str | None, radius: float = 0, edge: str | None = None, width: int = 0
    ) -> None:
        self._draw.rounded_rectangle(
            self._scaled(box), self._pixels(radius), fill, edge, self._pixels(width)
        )

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        self._draw.ellipse(self._scaled(_around(centre, radius)), fill)

    def polygon(self, corners: Sequence[Point], fill: str) -> None:
        self._draw.polygon(self._scaled([value for corner in corners for value in corner]), fill)

    def wedge(self, centre: Point, radius: float, turns: float, fill: str) -> None:
        """Draw a slice of a disc, with angles measured clockwise from twelve o'clock."""
        self._draw.pieslice(self._scaled(_around(centre, radius)), -90, 360 * turns - 90, fill)

    def line(self, points: Sequence[Point], fill: str, width: float) -> None:
        flat = [value for point in points for value in point]
        self._draw.line(self._scaled(flat), fill, self._pixels(width), joint="curve")

    def dashes(self, start: Point, end: Point, fill: str, width: float, dash: float) -> None:
        """Draw a dashed line. The dashes are stretched so that both ends are inked."""
        across, down = end[0] - start[0], end[1] - start[1]
        steps = 2 * round(sqrt(across**2 + down**2) / dash / 2) + 1
        points = [
            (start[0] + across * n / steps, start[1] + down * n / steps) for n in range(steps + 1)
        ]
        for n in range(0, steps, 2):
            self.line(points[n : n + 2], fill, width)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        fill: str = INK,
        anchor: str = "mm",
        *,
        heavy: bool = False,
    ) -> None:
        x, y = self._scaled(at)
        font = self._typeface.font(self._pixels(size))
        # The bundled font has no bold, so heavy text is outlined in its own ink.
        stroke = self._pixels(size / 36) if heavy else 0
        self._draw.text((x, y), text, fill, font, anchor, stroke_width=stroke)

    def block(self, top_centre: Point, block: Block, fill: str = INK) -> None:
        x, top = top_centre
        for index, line in enumerate(block.lines):
            self.text((x, top + (index + 0.5) * block.leading), line, block.size, fill)

    def image(self) -> Image.Image:
        return self._image.reduce(self._scale)

    def png(self) -> bytes:
        return small_png(self.image())

    def _pixels(self, length: float) -> int:
        return round(length * self._scale)

    def _scaled(self, lengths: Sequence[float]) -> list[int]:
        return [self._pixels(length) for length in lengths]


class Palette:
    """A fixed set of colours, which is quicker than finding one and makes a smaller file.

    Each pair is a background and an ink, with the shades between them that smooth an edge.
    """

    def __init__(self, *pairs: tuple[str, str], shades: int = 3) -> None:
        colours: list[tuple[int, ...]] = []
        for ground, ink in pairs:
            ends = list(zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True))
            for shade in range(shades + 1):
                colours.append(tuple(round(a + (b - a) * shade / shades) for a, b in ends))
        self._values = [value for colour in dict.fromkeys(colours) for value in colour]

    def blank(self, size: tuple[int, int]) -> Image.Image:
        """Make an image of the first background, on which to paste those that `apply` returns."""
        image = Image.new("P", size)
        image.putpalette(self._values)
        return image

    def apply(self, image: Image.Image) -> Image.Image:
        return image.quantize(palette=self.blank((1, 1)), dither=Image.Dither.NONE)


def small_png(image: Image.Image) -> bytes:
    """Encode with a palette, which is a quarter of the size and looks the same in flat colours."""
    if image.mode != "P":
        image = image.quantize(64, Image.Quantize.FASTOCTREE)
    file = BytesIO()
    image.save(file, "PNG", compress_level=5)
    return file.getvalue()


def _around(centre: Point, radius: float) -> Box:
    x, y = centre
    return x - radius, y - radius, x + radius, y + radius
