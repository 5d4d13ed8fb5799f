"""An import costs other people nothing, and takes whatever play can make."""

import json
import re
from itertools import product
from pathlib import Path

import discord
import pytest

from bot.play.archive import imports
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store import staging
from tests.data.files import document, elsewhere, exported, round_trip, upload

VERSION_1 = Path(__file__).with_name("version-1.json").read_bytes()


async def test_rights_are_checked_before_the_file_is_read(club, vex, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    await club.refused(upload(vex, VERSION_1), "belongs to Ash and Tallow")


async def test_reading_stops_at_the_first_error(club, gm):
    broken_later = VERSION_1.replace(b'"prowl": 2', b'"prowl": 9').replace(b"For luck", b"\n")
    await club.refused(upload(gm, broken_later), "characters[0].prowl")


async def test_the_oldest_of_too_many_open_cards_come_in_cancelled(club, gm, vex, monkeypatch):
    for note in ("First", "Second", "Third"):
        await gm.slash("roll dice", expression="1d6", secret=True, note=note * 80, faces=[3])
    states = [card["state"] for card in (await document(gm))["tables"]["cards"]]
    all_three = len(json.dumps(states, separators=(",", ":")))
    monkeypatch.setattr(limits, "IMPORT_OPEN_CARDS_TEXT", all_three - 100)
    assert "mending" not in await gm.slash("campaign export")
    other = elsewhere(club)
    (await upload(other, await exported(gm))).says("the oldest 1 card came in cancelled")
    cards = (await document(other))["tables"]["cards"]
    assert [card["status"] for card in cards] == ["cancelled", "open", "open"]
    assert [card["state"] for card in cards] == states


async def test_open_cards_that_play_is_owed_are_bounded_together(club, gm, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_OPEN_CARDS_TEXT", 10)
    await club.refused(upload(gm, VERSION_1), "tables.cards", "limit of 10 characters")


@pytest.mark.slow
async def test_slices_are_invisible_until_whole_and_go_after_a_kill(club, gm, played, monkeypatch):
    def refuse(*_):
        raise Refusal("Stopped before the last step.")

    async def nothing(*_):
        pass

    monkeypatch.setattr(staging, "SLICE", 2)
    content, other, before = await exported(gm), elsewhere(club), await club.dump(history=True)
    with monkeypatch.context() as stopped:
        stopped.setattr(imports, "restore", refuse)
        await club.refused(upload(other, content), "Stopped")
        # A kill would leave no time to clear up.
        stopped.setattr(staging, "discard", nothing)
        with pytest.raises(AssertionError, match="Stopped"):
            await upload(other, content)
    assert len((await club.dump())["characters"]) == 4
    await club.refused(other.slash("log"), "no campaign")
    assert await other.offers("campaign channel", "name") == []
    await club.restart()
    assert await club.dump(history=True) == before
    await round_trip(gm)


@pytest.mark.parametrize("game", ["bbow"])
@pytest.mark.slow
async def test_a_horde_with_two_hundred_skills_comes_back(gm, campaign):
    words = ["".join(letters) for letters in product("bdgkmpstvz", "aeiou", "lnrx")]
    sheet = ", ".join(f"{word * 2} 1" for word in words)
    await gm.slash("npc create", name="Thug", sheet=sheet, copies=120)
    other = await round_trip(gm)
    (await other.slash("character show", character="Thug 120")).says("Balbal")


async def test_ids_that_a_javascript_tool_rounded_are_mended_and_erased(club, gm, campaign):
    def rounded(text):
        return re.sub(r"(?<=: )\d{17,}", lambda found: f"{float(found[0]):.0f}", text)

    await gm.slash("campaign setting", name="joining", value="approval")
    await (moth := club.member("moth")).slash("character create", name="Moth")
    await moth.slash("roll dice", expression="d6", secret=True, note="my diagnosis", faces=[2])
    text = (await exported(gm)).decode()
    assert rounded(text) == text, "no id is written as a number"
    # Version 1 wrote those in a card's state as numbers.
    whole = json.loads(text)
    for card in whole["tables"]["cards"]:
        state = json.dumps(card["state"]).replace(f'"{moth.id}"', str(moth.id))
        card["state"] = json.loads(rounded(state))
    assert str(moth.id) not in json.dumps([card["state"] for card in whole["tables"]["cards"]])
    await upload(other := elsewhere(club), whole)
    assert await document(other) == json.loads(text)
    await moth.click(await moth.slash("privacy erase"), "Erase")
    assert "my diagnosis" not in json.dumps(await club.dump(history=True), default=str)


async def test_a_card_whose_press_was_undone_exports_as_it_imports(gm, vex):
    card = await gm.slash("consequence", character="Vex", kind="harm", level=2, text="Cut")
    await vex.click(card, "Resist", faces=[2, 1])
    await gm.slash("undo")
    await round_trip(gm)
