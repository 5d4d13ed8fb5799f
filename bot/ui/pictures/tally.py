"""How often each face came up, against how often a fair die shows it."""

from bot.ui.pictures.canvas import FAINT, INK, Canvas
from bot.ui.pictures.typeface import Typeface

_WIDTH, _HEIGHT = 800, 480
_LEFT, _RIGHT, _CEILING, _FLOOR = 24, 776, 124, 420
_BAR = "#3f8fe0"
_EXPECTED = "#ffc247"


def tally_chart(sides: int, counts: tuple[int, ...]) -> bytes:
    """Draw up to 20 bars: one for each face from 1, or for each of some equal runs of faces."""
    canvas = Canvas(_WIDTH, _HEIGHT)
    typeface = Typeface()
    rolls = sum(counts)
    expected = rolls / len(counts)
    _heading(canvas, typeface, f"d{sides} × {rolls:,}", expected)

    step = (_RIGHT - _LEFT) / len(counts)
    unit = (_FLOOR - _CEILING) / max(*counts, 1)
    middles = [_LEFT + (index + 0.5) * step for index in range(len(counts))]
    run = sides // len(counts)
    labels = [
        f"{top - run + 1}–{top}" if run > 1 else str(top) for top in range(run, sides + 1, run)
    ]
    fitting = 34 * (step - 8) / typeface.width(labels[-1], 34) if run > 1 else step * 0.64
    for label, x, count in zip(labels, middles, counts, strict=True):
        if count:
            canvas.box((x - step * 0.38, _FLOOR - count * unit, x + step * 0.38, _FLOOR), _BAR)
        canvas.text((x, _FLOOR + 28), label, min(34, fitting))
    canvas.line(((_LEFT, _FLOOR), (_RIGHT, _FLOOR)), FAINT, 2)

    level = _FLOOR - expected * unit
    if rolls:
        canvas.dashes((_LEFT, level), (_RIGHT, level), _EXPECTED, 5, 14)
    # Counts are shown only if they can be large enough to read.
    size = min(28, 28 * (step - 6) / typeface.width(str(max(counts)), 28))
    if size >= 16:
        for x, count in zip(middles, counts, strict=True):
            foot = _FLOOR - count * unit - 8
            # A count that the line would strike through stands on the line instead.
            foot = min(foot, level - 8) if foot - size < level else foot
            canvas.text((x, foot), str(count), size, FAINT, "ms")
    return canvas.png()


def _heading(canvas: Canvas, typeface: Typeface, title: str, expected: float) -> None:
    canvas.text((_LEFT, 44), title, 36, INK, "lm")
    key = f"Expected {expected:,.1f}".removesuffix(".0")
    canvas.text((_RIGHT, 44), key, 30, _EXPECTED, "rm")
    end = _RIGHT - typeface.width(key, 30) - 14
    canvas.dashes((end - 70, 44), (end, 44), _EXPECTED, 5, 14)
