"""The numbers that a player reads and types say nothing about entries that they may not read."""

import re

import pytest

pytestmark = pytest.mark.postgres


def numbers(text):
    return [int(number) for number in re.findall(r"#(\d+)", text)]


@pytest.fixture(autouse=True)
async def _secrets_between_public_entries(gm, vex):
    await gm.slash("clock create", name="Doom", hidden=True)
    await vex.slash("stress", amount=1)
    await gm.slash("npc create", name="Orlan")
    await gm.slash("npc edit", name="Orlan", hidden=True)
    await gm.slash("clock create", name="Stress test")
    await vex.slash("character set", sheet="coin 2")


async def test_a_player_counts_only_their_own_entries(gm, vex):
    assert numbers((await vex.slash("log")).says("Stress test").text) == [3, 2, 1]
    assert numbers((await vex.slash("find", text="stress")).says("Stress test").text) == [2]
    offered = await vex.labelled("undo", "entry")
    assert (numbers(" ".join(offered)), list(offered.values())) == ([3, 2, 1], ["3", "2", "1"])
    assert numbers((await gm.slash("log")).text) == [8, 7, 6, 5, 4, 3, 2, 1]


async def test_undo_takes_the_number_that_the_players_log_shows(club, vex):
    (await vex.slash("undo", entry="2")).says("Stress 0/9")
    await club.refused(vex.slash("undo", entry="#2"), "Entry #2 has already been undone")
    for missing in ("5", "7", "99"):
        await club.refused(vex.slash("undo", entry=missing), "You have no entry")


async def test_a_refusal_gives_no_number_of_the_gms(club, gm, vex):
    await gm.slash("stress", amount=1, character="Vex")
    refusal = await club.refused(vex.slash("undo", entry="2"), "a later entry", "same value")
    assert numbers(refusal.text) == [2]


async def test_the_channel_sees_no_number(club, gm, vex):
    await vex.slash("roll action", action="sway", faces=[6])
    await gm.click(await vex.slash("undo"), "Undo")
    undone = await gm.slash("undo", entry="7")
    assert undone.says("Stress test is gone").result.response.ephemeral
    assert not numbers(club.seen_by_all())
    assert numbers((await vex.slash("log")).text) == [5, 4, 3, 2, 1]
