"""/find, and the filters of /log."""

import re

import pytest

pytestmark = pytest.mark.postgres


def numbers(reply):
    return [int(number) for number in re.findall(r"^#(\d+) ", reply.text, re.MULTILINE)]


async def test_find_searches_all_that_is_written_down(club, gm, vex):
    await gm.slash("faction add", name="Ferry Guild")
    await gm.slash("npc create", name="Ödön", text="Runs the night ferry", secret="A smuggler")
    await gm.slash("clock create", name="Tide", outcome="The FERRY sails")
    await vex.slash("note add", title="Debts", text="The ferryman’s cut is 10%")
    await vex.slash("roll dice", expression="d6", note="Catching the ferry", faces=[2])
    found = await vex.slash("find", text="ferry")
    assert found.says("Ferry Guild", "Ödön", "Tide 0/4", "Debts", "Catching the ferry").private
    (await vex.pick(found, "Debts")).says("cut is 10%")
    (await vex.pick(found, "Ödön")).says("Runs the night ferry")
    for typed, hit in (("NIGHT öDÖ", "Ödön"), ("ferryman's", "Debts"), ("0%", "Debts")):
        assert (await vex.slash("find", text=typed)).choices() == [hit]
    for typed in ("f_rry", "f%y", "f.rry", "ferry zeppelin", "smuggler"):
        (await vex.slash("find", text=typed)).says("Nothing has all")
    (await gm.slash("find", text="smuggler")).says("Ödön", "Secret: A smuggler")
    await club.refused(vex.slash("find", text="a b c d e f g h i"), "1 to 8 words")


async def test_to_a_player_a_secret_is_found_as_if_it_were_missing(club, gm, vex, rook):
    async def seen():
        replies = [await vex.slash("find", text="viper")]
        replies += [await vex.slash("log", kind=kind) for kind in ("secrets", "rolls", "factions")]
        return [reply.text for reply in replies]

    before = await seen()
    await gm.slash("faction add", name="Viper Court", hidden=True)
    await gm.slash("npc create", name="Viper Queen", hidden=True)
    await gm.slash("npc create", name="Aunt", secret="A viper", faction="Viper Court")
    await gm.slash("clock create", name="Viper Strikes", hidden=True)
    await gm.slash("roll dice", expression="d6", secret=True, note="viper bites Vex", faces=[1])
    await rook.slash("note add", title="Viper's pay", hidden=True)
    assert await seen() == before
    assert "iper" not in await vex.slash("log", character="Vex")
    (await gm.slash("find", text="viper")).says("Court", "Queen", "Aunt", "Strikes", "pay", "bites")
    assert "Queen" not in (await rook.slash("find", text="viper")).says("Viper's pay")
    assert len(numbers(await gm.slash("log", kind="secrets"))) >= 5


async def test_the_log_is_narrowed_and_stays_so_from_page_to_page(club, gm, vex, rook):
    await gm.slash("clock create", name="Vexation", segments=2)  # Entry 4.
    await rook.slash("roll action", action="hunt", clock="Vexation", faces=[6])
    await vex.slash("harm add", level=1, text="Bruised")
    await gm.slash("session end")
    for _ in range(9):
        await vex.slash("roll action", action="sway", faces=[6])
    assert numbers(await gm.slash("log", kind="clocks")) == [5, 4]
    assert numbers(await gm.slash("log", kind="consequences")) == [6]
    assert numbers(await gm.slash("log", character="Vex", session=1)) == [6, 2]
    assert numbers(await gm.slash("find", text="Bruised", session=2)) == []
    page = (await gm.slash("log", character="vex", kind="rolls")).says("Rolls · Vex")
    assert numbers(page) == list(range(16, 8, -1))
    await gm.click(page, "Older")
    assert numbers(page) == [8]
    (await rook.slash("log", character="Rook", session=2)).says("No entry fits")
    await club.refused(rook.slash("log", session=3), "no game session 3")


async def test_a_blind_roll_and_hidden_progress_are_found_by_the_gm_alone(gm, vex):
    await gm.slash("clock create", name="Trust", segments=8, hide_progress=True)
    await gm.slash("clock tick", name="Trust", ticks=5)
    await vex.slash("roll dice", expression="d1000", blind=True, faces=[737])
    for secret in ("737", "5/8"):
        (await vex.slash("find", text=secret)).says("Nothing has all")
        assert numbers(await gm.slash("find", text=secret))
        seen = [await vex.slash("find", text="Trust"), await vex.slash("log")]
        assert not any(
            secret in re.sub("<.*?>", "", reply.text) for reply in [*seen, await vex.slash("recap")]
        )


async def test_accents_quotes_and_commas_make_no_difference(gm, vex):
    await gm.slash("npc create", name="Séverine", text="Keeps the night ferry [sic]*")
    await gm.slash("npc create", name="Bjorn")
    for typed in ("severine", "SEVÉRINE", '"night ferry"', "“ferry”,", "ferry,night?", "[sic]*"):
        assert (await vex.slash("find", text=typed)).choices() == ["Séverine"], typed
    assert (await vex.slash("find", text="bjørn")).choices() == ["Bjorn"]
    assert (await vex.slash("npc show", name="severine")).title == "Séverine"


async def test_more_results_reaches_every_note(gm, vex):
    for number in range(17):
        await gm.slash("note add", title=f"Page {number}", text="The ferry: at 10:30")
    found = await vex.slash("find", text="ferry 10:30")
    titles = found.choices("Read")
    for label in ("More in Notes", "Next"):
        titles += (await vex.pick(found, label, menu="More")).choices("Read")
    assert titles == [f"Page {number}" for number in range(16, -1, -1)]
    assert found.choices("More") == ["Previous"]


async def test_a_name_needs_no_article(club, gm, vex):
    for name in ("The Tallow Men", "The Hive", "Hive Queens"):
        await gm.slash("faction add", name=name)
    await gm.slash("clock create", name="The Long Night")
    await gm.slash("npc create", name="The Grey Widow")
    await gm.slash("note add", title="The vault's plans")
    for command, options, title in (
        ("faction show", {"name": "Tallow"}, "The Tallow Men"),
        ("faction show", {"name": "hive"}, "The Hive"),
        ("clock show", {"name": "long"}, "The Long Night"),
        ("npc show", {"name": "Grey"}, "The Grey Widow"),
        ("note show", {"title": "vault"}, "The vault's plans"),
    ):
        assert (await vex.slash(command, **options)).title == title
    await club.refused(vex.slash("faction show", name="Hiv"), "Hive Queens or The Hive")
    await club.refused(gm.slash("faction delete", name="Tallow"), "whole name: The Tallow Men")


async def test_a_characters_log_reaches_back_past_a_renaming(gm, vex, rook):
    await vex.slash("stress", amount=1)
    await vex.slash("character rename", name="Wren")
    await rook.slash("character rename", name="Vex")
    await rook.slash("stress", amount=2)
    await vex.slash("stress", amount=3)
    assert numbers(await gm.slash("log", character="Wren")) == [8, 5, 4, 2]
    assert numbers(await gm.slash("log", character="Vex")) == [7, 6, 3]
