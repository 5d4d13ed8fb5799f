"""A clock ends in the same way, whatever moved it."""

import pytest


@pytest.fixture
async def race(gm, campaign):
    await gm.slash("clock create", name="Escape", kind="race")
    await gm.slash("clock create", name="Chase", rival="Escape")
    await gm.slash("clock create", name="Boat", after="Escape")


async def test_an_edit_announces_what_a_tick_would(gm, race):
    await gm.slash("clock create", name="Alarm", kind="danger", filled=2, outcome="Bells")
    (await gm.slash("clock edit", name="Alarm", segments=2)).says("danger strikes", "Bells")
    won = await gm.slash("clock edit", name="Escape", filled=4)
    won.says("wins the race", "Chase is closed", "Boat unlocks")
    back = await gm.slash("clock edit", name="Escape", segments=6)
    back.says("Escape is no longer full", "Chase is open again", "Boat is locked")


async def test_a_race_never_has_two_winners(club, gm, race):
    await gm.slash("clock tick", name="Escape", ticks=4)
    await club.refused(gm.slash("clock edit", name="Chase", filled=4), "Escape has already won")
    await gm.slash("clock tick", name="Escape", ticks=-1)
    (reopened, *_) = await gm.offers("undo", "entry")
    await gm.slash("clock tick", name="Chase", ticks=4)
    await club.refused(gm.slash("undo", entry=reopened), "has already won")


async def test_a_locked_clock_is_not_filled_by_an_edit(club, gm, race):
    await club.refused(gm.slash("clock edit", name="Boat", filled=4), "locked until Escape")


async def test_deleting_and_undoing_say_what_they_cause(gm, race):
    await gm.slash("clock tick", name="Escape", ticks=4)
    (await gm.slash("clock delete", name="Escape")).says("Chase is open again")
    (await gm.slash("undo")).says("Chase is closed")
    (await gm.slash("undo")).says(
        "Escape is no longer full", "Chase is open again", "Boat is locked"
    )


async def test_a_hidden_winner_is_not_betrayed(club, gm, race):
    await gm.slash("clock edit", name="Escape", hidden=True)
    await gm.slash("clock tick", name="Escape", ticks=4)
    assert "is closed" not in club.seen_by_all()


async def test_a_refused_undo_offers_the_direct_correction(club, gm, race):
    await gm.slash("clock tick", name="Escape", ticks=2)
    (first, *_) = await gm.offers("undo", "entry")
    await gm.slash("clock tick", name="Escape")
    await club.refused(gm.slash("undo", entry=first), "/clock tick", "name:Escape ticks:-2")


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2063", "\U000e0041\u034f"])
async def test_a_name_of_invisible_characters_is_refused(club, gm, campaign, name):
    await club.refused(gm.slash("clock create", name=name), "can't be blank")
