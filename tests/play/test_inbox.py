"""What a player's command does in secret reaches the GM, and only the GM."""

import pytest


@pytest.fixture
async def taken(gm, vex):
    await gm.slash(
        "clock create", name="Dogs", kind="danger", filled=3, hidden=True, outcome="They are loosed"
    )
    card = await gm.slash(
        "consequence", character="Vex", kind="complication", clock="Dogs", text="A noise"
    )
    card = await gm.click(card, "Reveal") if "Reveal" in card.buttons else card
    await vex.click(card, "Take it")


async def test_the_gm_hears_it_once_with_their_next_command(club, gm, vex, taken):
    assert "Dogs" not in await vex.slash("pending")
    assert await gm.offers("clock show", "name") == ["Dogs"]
    told = await gm.slash("character list")
    told.says("Dogs 4/4", "the danger strikes", "They are loosed")
    assert "Dogs" not in club.seen_by_all()
    assert "Dogs" not in await gm.slash("character list")
    (await gm.slash("pending")).says("They are loosed")


async def test_pending_tells_it_without_a_second_copy(gm, taken):
    assert (await gm.slash("pending")).text.count("They are loosed") == 1
    assert "Dogs" not in await gm.slash("character list")


async def test_the_players_undo_betrays_nothing_and_the_gm_hears_of_it(club, gm, vex, taken):
    await gm.slash("character list")
    undone = (await vex.slash("undo")).says("Undone")
    assert "secret" not in undone.text.lower()
    assert "Dogs" not in undone.text + club.seen_by_all()
    (await gm.slash("character list")).says("Dogs 3/4", "no longer full")
