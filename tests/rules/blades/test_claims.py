import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.play.blades.content import core_content
from bot.rules.blades.claims import EXAMPLE, ClaimMap, in_force, needs_confirmation, read_grid
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.blades.packs.content import grid_of
from bot.rules.refusal import Refusal


def holding(*held):
    return ClaimMap("Lair", (("A", "Lair"), ("A", "B"), ("B", "C")), frozenset(held))


def test_a_claim_needs_a_path_only_in_0_3():
    assert in_force(holding("Lair", "B", "C"), V03) == {"Lair"}
    assert in_force(holding("Lair", "A", "B", "C"), V03) == {"Lair", "A", "B", "C"}
    assert in_force(holding("Lair", "B", "C"), PUBLISHED) == {"Lair", "B", "C"}
    assert not in_force(holding("A", "B"), PUBLISHED)


def test_a_leap_needs_confirmation():
    assert [needs_confirmation(holding("Lair"), claim) for claim in "AB"] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        "Dock\tlair\tMarket\n\tCellar\tTower\n",
        "| Dock | Lair | Market |\n|---|---|---|\n| | Cellar | Tower |",
    ],
)
def test_grid_neighbours_are_linked(text):
    layout = read_grid(text)
    assert (layout.cells[0].row, layout.cells[0].column) == (0, 0)
    assert set(layout.links) == {
        ("Dock", "Lair"),
        ("Lair", "Market"),
        ("Lair", "Cellar"),
        ("Market", "Tower"),
        ("Cellar", "Tower"),
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A, B", "called Lair"),
        ("Lair, A / a", "more than once"),
        ("Lair," + ",".join(map(str, range(100))), "100 claims"),
        ("Lair" + "," * 500 + "A", "across"),
    ],
)
def test_bad_grids(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_grid(text)


@given(st.text() | st.text("ab-|,/\n\t "))
def test_any_grid_gives_a_layout_or_a_refusal(text):
    try:
        layout = read_grid(f"Lair,{text}")
    except Refusal:
        return
    assert len({(cell.row, cell.column) for cell in layout.cells}) == len(layout.cells)


@pytest.mark.parametrize("starter", ["thieves", "smugglers", "cult"])
def test_every_starter_claim_can_be_reached(starter):
    layout = grid_of(core_content(V03).crew_type(starter))
    names = frozenset(cell.name for cell in layout.cells)
    assert len(names) == len(layout.cells)
    assert in_force(ClaimMap("Lair", layout.links, names), V03) == names
