from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import groupby
from math import cos, sin, tau

import pytest

from bot.ui.pictures.clocks import BoardClock, board, clock_face
from tests.pictures.pixels import grey, opened

KINDS = ("progress", "danger", "mission", "project", "race", "tug-of-war")
ALARM = BoardClock(1, "Alarm", 6, 3, "danger", locked=False)


def segments_seen(png):
    """Walk round the face from twelve, without colour: is each stretch between spokes light?"""
    image = grey(png)
    middle = image.width / 2
    angles = (tau * step / 720 for step in range(720))
    ring = [
        image.getpixel((int(middle * (1 + 0.7 * sin(a))), int(middle * (1 - 0.7 * cos(a)))))
        for a in angles
    ]
    stretches = [list(run) for spoke, run in groupby(ring, lambda value: value < 50) if not spoke]
    return [run[len(run) // 2] > 110 for run in stretches if len(run) > 3]


@pytest.mark.parametrize("segments", range(2, 25))
def test_every_size_and_fill_is_drawn_clockwise_from_twelve(segments):
    for filled in range(segments + 1):
        seen = segments_seen(clock_face(segments, filled, KINDS[filled % len(KINDS)]))
        assert seen == [True] * filled + [False] * (segments - filled)


def test_each_kind_has_its_own_colour():
    assert len({clock_face(4, 2, kind) for kind in KINDS}) == len(KINDS)


def test_a_face_is_square_with_clear_corners():
    image = opened(clock_face(4, 2, "progress"))
    assert image.width == image.height
    assert image.getpixel((0, 0))[3] == 0


@pytest.mark.parametrize(
    "change", [{"number": 2}, {"name": "Alarmé"}, {"segments": 8}, {"filled": 4}, {"locked": True}]
)
def test_the_board_shows_each_fact_without_colour(change):
    assert grey(board((replace(ALARM, **change),))).tobytes() != grey(board((ALARM,))).tobytes()


@pytest.mark.parametrize("name", ["警報", "Alarm 🔥", "अलार्म"])
def test_a_name_that_the_font_lacks_leaves_the_number_alone(name):
    assert board((replace(ALARM, name=name),)) == board((replace(ALARM, name=""),))


@pytest.mark.parametrize("name", ["W" * 80, "the long way " * 6, "Тревога " * 10, "של " * 26])
def test_a_long_name_stays_inside_the_board(name):
    image = grey(board((replace(ALARM, name=name),)))
    left, _, right, bottom = image.point(lambda value: 255 * (value > 100)).getbbox()
    assert min(left, image.width - right, image.height - bottom) >= 10


def test_a_full_board_is_light_enough_to_send_on_every_tick():
    clocks = tuple(replace(ALARM, number=n, name=f"{n} " + "W" * 77) for n in range(1, 25))
    assert len(board(clocks)) < 1_000_000


def test_threads_draw_the_same_picture():
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(board, [(ALARM,)] * 8)) == {board((ALARM,))}
