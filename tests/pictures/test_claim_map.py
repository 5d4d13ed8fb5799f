from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageStat

from bot.ui.pictures.claim_map import MapClaim, claim_map
from bot.ui.pictures.map_layout import lay_out
from bot.ui.pictures.map_routes import plan
from tests.pictures.pixels import grey, opened

LAIR = MapClaim(1, "Lair", "lair", "", 0, None)
DEN = MapClaim(2, "Gambling den", "other", "The Tallow Men", 1, None)


@st.composite
def maps(draw):
    count = draw(st.integers(2, 16))
    place = st.none() | st.tuples(st.integers(-2, 5), st.integers(-2, 5))
    pairs = st.sampled_from(list(combinations(range(count), 2)))
    links = draw(st.lists(pairs, unique=True, max_size=40))
    return {number: draw(place) for number in range(count)}, links


def touches(box, point, margin):
    left, top, right, bottom = box
    return (
        left - margin <= point[0] <= right + margin and top - margin <= point[1] <= bottom + margin
    )


def points_along(path):
    for (x0, y0), (x1, y1) in pairwise(path):
        yield from ((x0 + (x1 - x0) * n / 30, y0 + (y1 - y0) * n / 30) for n in range(31))


def test_states_differ_in_greyscale():
    def lightness(state):
        image = grey(claim_map((replace(DEN, state=state),), ()))
        middle = image.width // 2
        return ImageStat.Stat(image.crop((middle - 80, 40, middle + 80, 180))).median[0]

    shades = [lightness(state) for state in ("lair", "held", "cut off", "other")]
    assert all(abs(a - b) >= 40 for a, b in combinations(shades, 2))


@pytest.mark.parametrize(
    "change", [{"number": 3}, {"name": "Den"}, {"owner": "Wardens"}, {"hold": 2}]
)
def test_each_fact_is_shown(change):
    assert claim_map((replace(DEN, **change),), ()) != claim_map((DEN,), ())


def test_names_that_the_font_lacks_leave_the_number_alone():
    odd, blank = replace(DEN, name="賭場", owner="🔥"), replace(DEN, name="", owner="")
    assert claim_map((odd,), ()) == claim_map((blank,), ())


def test_a_link_is_drawn_once_and_only_between_two_claims():
    linked = claim_map((LAIR, DEN), ((1, 2),))
    assert linked != claim_map((LAIR, DEN), ())
    assert linked == claim_map((LAIR, DEN), ((2, 1), (1, 2), (2, 2), (2, 9)))


def test_a_pasted_grid_is_kept_and_a_new_claim_stands_by_its_neighbour():
    grid = {1: (0, 0), 2: (1, 0), 3: (2, 0), 4: (0, 1), 5: (1, 1)}
    assert lay_out({**grid, 6: None}, [(3, 6), (5, 6)]) == {**grid, 6: (2, 1)}


def test_a_lair_stands_amid_its_four_neighbours():
    cells = lay_out(dict.fromkeys(range(5)), [(0, n) for n in range(1, 5)])
    assert cells.pop(0) == (1, 1)
    assert set(cells.values()) == {(1, 0), (0, 1), (2, 1), (1, 2)}


@given(maps())
def test_every_claim_has_a_cell_of_its_own(drawn):
    pasted, links = drawn
    assert len(set(lay_out(pasted, links).values())) == len(pasted)


@given(maps())
def test_a_link_touches_the_two_boxes_that_it_joins_and_no_other(drawn):
    pasted, links = drawn
    drawing = plan(lay_out(pasted, links), links)
    for (a, b), path in drawing.paths.items():
        assert touches(drawing.boxes[a], path[0], 0)
        assert touches(drawing.boxes[b], path[-1], 0)
        others = [box for number, box in drawing.boxes.items() if number not in (a, b)]
        assert not any(touches(box, point, 12) for point in points_along(path) for box in others)


@given(maps())
def test_no_link_runs_along_another(drawn):
    pasted, links = drawn
    paths = plan(lay_out(pasted, links), links).paths.values()
    runs = [
        (index, axis, start[axis], *sorted((start[1 - axis], end[1 - axis])))
        for index, path in enumerate(paths)
        for start, end in pairwise(path)
        for axis in (0, 1)
        if start[axis] == end[axis]
    ]
    for (one, axis, at, low, high), (other, axis2, at2, low2, high2) in combinations(runs, 2):
        if one != other and axis == axis2 and abs(at - at2) < 12:
            assert high < low2 or high2 < low


def test_a_hundred_claims_in_a_tree_lose_no_link():
    links = [((n - 1) // 3, n) for n in range(1, 100)]
    assert set(plan(lay_out(dict.fromkeys(range(100)), links), links).paths) == set(links)


def test_the_worst_map_is_still_a_picture_that_can_be_sent():
    claims = tuple(replace(DEN, number=n, name="W" * 80, at=(n, n)) for n in range(100))
    png = claim_map(claims, tuple(combinations(range(100), 2)))
    assert max(opened(png).size) < 4_000
    assert len(png) < 2_000_000


def test_a_claim_with_no_links_stays_out_of_a_pasted_grids_gaps():
    grid = {1: (0, 0), 2: (1, 0), 3: (2, 0), 4: (0, 1), 5: (2, 1)}
    cells = lay_out({**grid, 6: None}, [(1, 2), (2, 3), (1, 4), (3, 5)])
    assert cells.pop(6)[1] == 2
    assert cells == grid
