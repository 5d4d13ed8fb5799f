from itertools import groupby

import pytest

from bot.ui.pictures.tally import tally_chart
from tests.pictures.pixels import opened


def is_blue(pixel):
    return pixel[2] - pixel[0] > 100


def is_amber(pixel):
    return pixel[0] - pixel[2] > 100


def bars(image):
    """The top and bottom of each bar, from left to right."""
    columns = (
        [y for y in range(image.height) if is_blue(image.getpixel((x, y)))]
        for x in range(0, image.width, 4)
    )
    runs = [list(run) for inked, run in groupby(columns, bool) if inked]
    return [(min(map(min, run)), max(map(max, run))) for run in runs]


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_bars_are_as_tall_as_their_counts(sides):
    counts = tuple(range(1, sides + 1))
    heights = [bottom - top for top, bottom in bars(opened(tally_chart(sides, counts)))]
    assert heights == pytest.approx([heights[-1] * count / sides for count in counts], abs=3)


def test_the_line_stands_at_a_fair_share():
    image = opened(tally_chart(4, (20, 0, 0, 0)))
    [(top, bottom)] = bars(image)
    across = range(image.width // 2, image.width // 2 + 30)
    line = [y for y in range(top, bottom) for x in across if is_amber(image.getpixel((x, y)))]
    assert sum(line) / len(line) == pytest.approx(bottom - (bottom - top) / 4, abs=3)


def test_no_rolls_draw_no_bars():
    assert bars(opened(tally_chart(6, (0,) * 6))) == []
