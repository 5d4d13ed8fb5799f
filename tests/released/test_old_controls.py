"""Controls that 0.2.0 posted, and that today's messages no longer have in that form."""

import zlib

import pytest


@pytest.fixture
def game():
    return "bbow"


@pytest.fixture
async def ids(club, gm, campaign):
    """Map Kestrel and the Rat to their ids."""
    await club.player("Kestrel", "knives 2, bows 2")
    await gm.slash("npc create", name="Rat", sheet="bite 1, limit 1")
    return {row["name"]: row["id"] for row in (await club.dump())["characters"]}


async def press(club, *parts, faces=()):
    """Press as the GM. A menu's values follow its id's arguments, so they are given as those."""
    (campaign,) = (await club.dump())["campaigns"]
    old = await club.posted_long_ago({"Old": ":".join(map(str, ("tw", campaign["id"], *parts)))})
    return await club.gm.click(old, "Old", faces)


async def test_the_menu_of_fighters(club, ids):
    (await press(club, "bbow.fight.start", *ids.values(), faces=[5, 3])).says("Kestrel's turn")


async def test_the_menu_of_skills_to_attack_with(club, gm, ids):
    await gm.slash("fight start", fighters="Kestrel, Rat", faces=[5, 3])
    (fight,) = (await club.dump())["bbow_fights"]
    turn = (fight["id"], 1, ids["Kestrel"])
    struck = await press(club, "bbow.turn.attack", *turn, ids["Rat"], "Bows", faces=[1, 6])
    struck.says("attacks Rat with Bows", "Dodged")


async def test_the_button_that_clears_the_beaten(club, gm, ids):
    await gm.slash("character set", character="Rat", sheet="dire 1")
    await press(club, "bbow.fight.npcs.clear", zlib.crc32(str(ids["Rat"]).encode()))
    assert [row["name"] for row in (await club.dump())["characters"]] == ["Kestrel"]
