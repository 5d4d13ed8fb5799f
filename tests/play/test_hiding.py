"""Hiding works backwards, and a secret in a command's options never gets a public first reply."""

import sqlite3
from contextlib import closing
from pathlib import Path
from shutil import copy

import pytest

from tests.club import open_club
from tests.data.files import document, upload
from tests.released.test_old_campaigns import move_in

# For each kind: the commands that make it, hide it and reveal it, and the option that names it.
KINDS = {
    "person": ("npc create", "npc edit", "name"),
    "note": ("note add", "note edit", "title"),
    "faction": ("faction add", "faction set", "name"),
    "clock": ("clock create", "clock edit", "name"),
}


async def history(seat, word="orlan"):
    """Return all of the past that a member can read, less the heading that repeats the search."""
    found = (await seat.slash("find", text=word)).text.split("\n", 2)[2]
    read = [(await seat.slash(command)).text for command in ("log", "recap")]
    return "\n".join([found, *read, *await seat.labelled("undo", "entry")])


@pytest.mark.parametrize("kind", KINDS)
async def test_the_players_history_follows_what_is_hidden_now(gm, vex, kind):
    make, change, option = KINDS[kind]
    await gm.slash(make, **{option: "Orlan"})
    assert "Orlan" in await history(vex)
    await gm.slash(change, **{option: "Orlan"}, hidden=True)
    assert "Orlan" not in await history(vex)
    (await gm.slash("log", kind="secrets")).says("Orlan")
    await gm.slash("undo")
    (await vex.slash("log")).says("Orlan")


@pytest.mark.parametrize("kind", KINDS)
async def test_renaming_or_deleting_a_hidden_thing_brings_nothing_back(gm, vex, kind):
    make, change, option = KINDS[kind]
    await gm.slash(make, **{option: "Orlan"})
    await gm.slash(change, **{option: "Orlan", f"new_{option}": "Vance"})
    await gm.slash(change, **{option: "Vance"}, hidden=True)
    await gm.slash(f"{make.split()[0]} delete", **{option: "Vance"})
    for name in ("Orlan", "Vance"):
        assert name not in await history(vex, name)


async def test_undoing_a_reveal_is_private_and_hides_it_again(gm, vex):
    await gm.click(await gm.slash("clock create", name="Orlan", hidden=True), "Reveal")
    assert (await gm.slash("undo")).private
    assert "Orlan" not in await history(vex)


async def test_a_roll_stays_in_the_log_without_its_hidden_clock(gm, vex):
    await gm.slash("clock create", name="Orlan", segments=2, outcome="Knives")
    await vex.slash("roll action", action="sway", clock="Orlan", faces=[6])
    await gm.slash("clock edit", name="Orlan", hidden=True)
    read = await history(vex)
    assert "Sway" in read
    assert "Orlan" not in read
    assert "Knives" not in read


async def test_a_players_own_entry_about_it_is_left_to_the_gm(club, gm, vex):
    await vex.slash("npc create", name="Orlan", tie="friend")
    await gm.slash("npc edit", name="Orlan", hidden=True)
    assert "Orlan" not in await history(vex)
    await club.refused(vex.slash("undo"), "Ask the GM")


async def test_a_longer_public_name_and_a_later_namesake_stay(gm, vex):
    await gm.slash("npc create", name="Orlan")
    await gm.slash("npc create", name="Orlan Vance")
    await gm.slash("npc edit", name="Orlan", hidden=True)
    await vex.slash("clock create", name="Orlan", kind="project")
    (await vex.slash("log")).says("New person: Orlan Vance", "New project clock: Orlan")


async def test_hiding_a_clocks_progress_hides_its_readings(gm, vex):
    await gm.slash("clock create", name="Trust", segments=8, filled=3)
    await gm.slash("clock edit", name="Trust", hide_progress=True)
    assert "3/8" not in (await vex.slash("log")).says("New progress clock: Trust")
    await gm.slash("clock edit", name="Trust", hide_progress=False)
    (await vex.slash("log")).says("New progress clock: Trust\nTrust 3/8")


async def test_undoing_a_private_command_announces_nothing(club, gm, vex):
    await gm.slash("npc create", name="Orlan")
    assert (await gm.slash("undo")).private
    assert "Orlan" not in club.seen_by_all() + await history(vex)
    await gm.slash("clock create", name="Wall")
    assert not (await gm.slash("undo")).private


async def test_options_that_hold_a_secret_get_a_private_first_reply(gm, vex):
    pack = b'format = 1\nname = "Cults"\n[[faction]]\nname = "The Choir"\ntier = 2\nhidden = true\n'
    await gm.slash("note add", title="Orlan is a spy", hidden=True)
    await gm.slash("clock create", name="Wall")
    await gm.slash("clock create", name="Wall", hidden=True)
    for command, options in (
        ("clock create", {"name": "Trust", "filled": 1, "hide_progress": True}),
        ("clock tick", {"name": "Trust"}),
        ("clock edit", {"name": "Trust", "filled": 3}),
        ("undo", {"entry": "#8 Edited Trust · Trust 3/4"}),
        ("pack add", {"file": ("cults.toml", pack)}),
        ("note edit", {"title": "Orlan is a spy", "new_title": "Orlan", "hidden": False}),
        ("clock show", {"name": "Wall (public)"}),
    ):
        reply = await gm.slash(command, **options)
        assert reply.result.response.ephemeral, command
        assert reply.public_text, command


async def test_an_older_export_is_redacted_as_it_arrives(club, gm, vex):
    await gm.slash("npc create", name="Orlan")
    await gm.slash("npc edit", name="Orlan", hidden=True)
    exported = await document(gm)
    for entry in exported["history"]:
        entry.pop("redacted", None), entry.pop("hidden_parts", None)
    guild, _, importer = club.another_server()
    await upload(importer, exported | {"version": 2})
    player = type(gm)(club, guild.add_member(club.env.create_user("new")), importer.channel)
    assert "Orlan" not in await history(player)
    assert "Orlan" in await history(importer)


async def test_a_released_database_is_redacted_as_it_is_upgraded(tmp_path):
    file = copy(Path(__file__).parents[1] / "released/version-2/blades-0.3.db", tmp_path)
    with closing(sqlite3.connect(file)) as db, db:
        (name,) = db.execute("SELECT name FROM clocks WHERE NOT hidden").fetchone()
        assert db.execute("SELECT 1 FROM entries WHERE instr(summary, ?)", [name]).fetchone()
        db.execute("UPDATE clocks SET hidden = 1 WHERE name = ?", [name])
    async with open_club(f"sqlite+aiosqlite:///{file}") as club:
        await move_in(club)
        assert name not in await history(club.member("new"), name)
        assert name in await history(club.gm, name)


async def test_a_waiting_card_stops_naming_what_is_hidden(gm, vex):
    await gm.slash("faction add", name="Orlan's Men")
    await gm.slash("clock create", name="Orlan wakes")
    score = await gm.slash("score start", target="Orlan's Men", detail="By the roof")
    rolled = await vex.slash("roll action", action="sway", clock="Orlan wakes", faces=[4])
    await gm.slash("faction set", name="Orlan's Men", hidden=True)
    await gm.slash("clock edit", name="Orlan wakes", hidden=True)
    assert "Orlan" not in score.says("By the roof").text + rolled.text
    for _ in range(2):
        await gm.slash("undo")
    score.says("Orlan's Men")
    rolled.says("Orlan wakes 2/4")


@pytest.mark.parametrize("typed", ["The Dim Choir", "the choir"])
async def test_a_target_typed_before_its_faction_existed_is_hidden_with_it(gm, vex, typed):
    score = await gm.slash("score start", target=typed, detail="By the roof")
    await gm.slash("faction add", name="The Dim Choir")
    await gm.slash("faction set", name="The Dim Choir", hidden=True)
    read = score.says("By the roof").text + await history(vex, "choir")
    assert "choir" not in read.lower()
    await gm.slash("faction set", name="The Dim Choir", hidden=False)
    score.says(typed)
    (await vex.slash("log")).says(f"Target: {typed}")


@pytest.mark.parametrize("make", ["faction add", "npc create"])
async def test_adding_the_scores_target_as_a_secret_hides_it(gm, vex, make):
    score = await gm.slash("score start", target="Orlan", detail="By the roof")
    await gm.slash(make, name="Orlan", hidden=True)
    assert "Orlan" not in score.says("By the roof").text + await history(vex)


async def test_a_new_secret_takes_nothing_else_from_what_the_players_read(gm, vex):
    await vex.slash("stress", amount=1, note="Is Orlan behind this?")
    before = await history(vex)
    await gm.slash("npc create", name="Orlan", hidden=True)
    assert await history(vex) == before


async def test_a_remark_with_part_of_a_hidden_name_goes_and_its_roll_stays(gm, vex):
    await gm.slash("npc create", name="Orlan Vance")
    await gm.slash("npc create", name="Mira Vance")
    await vex.slash("stress", amount=1, note="Vance again")
    await vex.slash("roll action", action="sway", note="I bribe orlan's clerk", faces=[6])
    await vex.slash("roll action", action="sway", note="Orlan sees me", faces=[1])
    await gm.slash("npc edit", name="Orlan Vance", hidden=True)
    read = await history(vex)
    assert "orlan" not in read.lower()
    (await vex.slash("log")).says("Sway", "Success", "Vance again")
    (await vex.slash("find", text="clerk")).says("Nothing has all")
    (await gm.slash("log", kind="secrets")).says("orlan's clerk")


async def test_waiting_cards_lose_a_hidden_name_wherever_it_was_typed(club, gm, vex):
    await gm.slash("npc create", name="Orlan Vance")
    cards = [
        await gm.slash("score start", detail="Through Orlan's cellar"),
        await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut by Orlan"),
        await gm.slash("consequence", character="Vex", kind="complication", text="Orlan Vance!"),
        await vex.slash("roll action", action="sway", note="I bribe Orlan", faces=[1]),
    ]
    assert all("Orlan" in card for card in cards)
    await gm.slash("npc edit", name="Orlan Vance", hidden=True)
    pending = await vex.slash("pending")
    read = [*cards, pending, await gm.click(await gm.slash("pending"), "Nudge")]
    assert "Orlan" not in "".join(each.text for each in read) + await history(vex)
    await vex.click(cards[1].says("Cut by …"), "Take it")


async def test_a_hidden_name_takes_none_of_the_bots_own_words_with_it(gm, vex):
    await gm.slash("faction add", name="Stress and Partial Harm")
    await vex.slash("stress", amount=1)
    rolled = await vex.slash("roll action", action="sway", faces=[4])
    card = await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    before = rolled.text, card.text
    await gm.slash("faction set", name="Stress and Partial Harm", hidden=True)
    assert (rolled.text, card.text) == before
    (await vex.slash("log")).says("Stress 1/9", "Partial success")


async def test_what_a_masked_card_leads_to_is_masked_too(club, gm, vex):
    await gm.slash("npc create", name="Orlan Vance")
    card = await vex.slash("roll prepare", action="sway", note="I bribe Orlan")
    cost = await gm.slash("consequence", character="Vex", kind="complication", text="Orlan wakes")
    await gm.slash("npc edit", name="Orlan Vance", hidden=True)
    replies = [await vex.click(card, "Roll", faces=[6]), await vex.click(cost, "Take it")]
    assert "Orlan" not in "".join(each.text for each in replies) + await history(vex)
    await gm.slash("npc edit", name="Orlan Vance", hidden=False)
    (await vex.slash("log")).says("I bribe Orlan", "Orlan wakes, taken")


async def test_pinned_views_and_later_cards_lose_a_hidden_name(gm, vex):
    await gm.slash("crew create", name="Eels", type="Thieves")
    await gm.slash("score start", target="the Orlan gang")
    await gm.slash("faction add", name="Orlan's Men", status=-3)
    await gm.slash("claim add", name="Dock", owner="Orlan's Men")
    await gm.slash("clock create", name="Revenge", faction="Orlan's Men")
    await gm.slash("npc create", name="Vance", tie="purveyor", character="Vex")
    await gm.slash("npc edit", name="Vance", tie="crew contact")
    shown = [await gm.slash(each) for each in ("crew show", "clock board", "party")]
    shown += [await vex.slash("character show"), await gm.slash("score payoff", tier=1)]
    await gm.slash("faction set", name="Orlan's Men", hidden=True)
    await gm.slash("npc edit", name="Vance", hidden=True)
    read = "".join(each.public_text for each in shown) + await history(vex)
    assert "Orlan" not in read
    assert "Vance" not in read
