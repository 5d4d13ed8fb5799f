import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.play.privacy import erasure
from bot.play.privacy.traces import Traces
from bot.store.database import CHECKPOINT_AGAIN_SECONDS
from tests.club import Reply, Seat, open_club
from tests.data.files import exported, round_trip, upload


async def erase(seat):
    asked = await seat.slash("privacy erase")
    await seat.click(asked, "Erase")
    return asked


async def everything(club):
    return json.dumps(await club.dump(history=True), default=str)


async def test_show_says_what_is_kept_and_how_much(vex):
    await vex.slash("roll dice", expression="d6", note="For luck", faces=[2])
    shown = await vex.slash("privacy show")
    assert shown.private
    shown.says(
        "Your Discord id", "until its GM deletes it.", "Characters 1", "Log entries 2", "Notes 1"
    )


async def test_erase_asks_first(club, vex):
    before = await everything(club)
    asked = (await vex.slash("privacy erase")).says("No undo brings this back")
    assert asked.private
    await vex.click(asked, "Cancel")
    assert await everything(club) == before


async def test_no_id_or_note_is_left_in_any_server(club, gm, vex, rook):
    await gm.slash("campaign gm", member=vex)
    await gm.slash("campaign gm", member=vex, remove=True)
    await gm.slash("character give", character="Rook", player=vex)
    await gm.slash("character give", character="Rook", player=rook)
    await gm.slash("clock create", name=f"<@{vex.id}>", outcome=f"Ask <@{vex.id}>")
    await gm.slash("clock create", name="someone")
    await vex.slash("roll dice", expression="d6 # my landlord", note="my diagnosis", faces=[1])
    await vex.slash("undo")
    kept = await vex.slash("roll dice", expression="d6", secret=True, note="my address", faces=[2])
    await vex.click(kept, "Reveal")
    await rook.slash("roll dice", expression="d6", note=f"Thanks <@{vex.id}>", faces=[3])
    guild, channel, other = club.another_server()
    await upload(other, await exported(gm))
    abroad = Seat(club, guild.add_member(vex.actor.user), channel)
    await abroad.slash("roll dice", expression="d6", note="my employer", faces=[4])

    (await erase(vex)).says("gone from 2 campaigns")

    stored, url = await everything(club), make_url(club.url)
    files = list(Path(url.database).parent.glob("*.db*")) if "sqlite" in url.drivername else []
    for trace in (str(vex.id), "my landlord", "my diagnosis", "my address", "my employer"):
        assert trace not in stored
        assert not any(trace.encode() in file.read_bytes() for file in files)
    assert str(rook.id) in stored
    (await gm.slash("log")).says("A member erased their data", "GM now plays Vex", "Thanks someone")
    (await gm.slash("character show", character="Vex")).says("Played by the GM", "Prowl 2")
    (await gm.slash("pending")).says("Undo this?")
    (await vex.slash("privacy show")).says("Characters 0", "Log entries 0")
    (await erase(vex)).says("Nothing to erase")
    await round_trip(gm)


async def test_it_works_from_a_direct_message(club, vex):
    user = vex.actor.user
    asked = Reply(club, await user.slash("privacy erase"))
    await user.click(asked.messages[0], label="Erase")
    asked.says("gone from 1 campaign")
    assert str(vex.id) not in await everything(club)


async def test_no_undo_brings_anything_back(club, gm, vex, rook):
    await vex.slash("character create", name="Spare")
    await vex.slash("character delete", character="Spare")
    await vex.slash("character give", character="Vex", player=rook)
    await gm.slash("campaign gm", member=vex)
    await erase(vex)
    await club.refused(gm.slash("undo", entry="8"), "erasure")
    await club.refused(gm.slash("undo", entry="7"), "erasure")
    await gm.slash("undo")
    (await gm.slash("undo")).says("Spare is back")
    for name in ("Vex", "Spare"):
        (await gm.slash("character show", character=name)).says("Played by the GM")
    for _ in range(3):
        assert str(vex.id) not in await everything(club)
        await gm.slash("undo")
    await club.refused(gm.slash("undo"), "nothing to undo")


async def test_what_is_played_during_an_erasure_is_erased_too(club, gm, vex, rook):
    await vex.slash("character give", character="Vex", player=rook)
    site = erasure.Site(club.guild.id, 1)

    class Interrupted:
        write = club.database.write

        async def read(self, work, guild_id):
            surveyed = await club.database.read(work)
            await gm.slash("undo")
            await vex.slash("character give", character="Vex", player=gm)
            return surveyed

    await erasure.erase(Interrupted(), Traces(vex.id), site, club.env.now())
    assert str(vex.id) not in await everything(club)


@pytest.mark.usefixtures("campaign")
async def test_a_waiting_first_character_goes_to_the_gm(club, gm):
    await gm.slash("campaign setting", name="joining", value="approval")
    card = await (moth := club.member("moth")).slash("character create", name="Moth")
    await erase(moth)
    assert str(moth.id) not in card.raw
    await gm.click(card, "Approve")
    (await gm.slash("character show", character="Moth")).says("Played by the GM")
    assert str(moth.id) not in await everything(club)


async def test_a_sole_gm_is_warned_and_the_campaign_goes_on(club, gm, vex):
    (await gm.slash("privacy erase")).says("only GM of Ash and Tallow", "Manage Server")
    await erase(gm)
    assert str(gm.id) not in await everything(club)
    (await vex.slash("campaign show")).says("GM: nobody")
    await club.member("admin", manage_guild=True).slash("campaign gm", member=vex)
    (await vex.slash("clock create", name="Onwards")).says("Onwards 0/4")


async def test_a_barred_member_can_erase_all_but_the_bar(club, gm, vex):
    await gm.slash("campaign kick", member=vex)
    (await vex.slash("privacy erase")).says("the bar keeps your id")
    await erase(vex)
    assert (await everything(club)).count(str(vex.id)) == 1
    await club.refused(vex.slash("log"), "barred")


async def test_a_failure_is_admitted_and_can_be_finished(club, vex, monkeypatch, logged_errors):
    with monkeypatch.context() as broken:
        broken.setattr(erasure, "take_changes", None)
        (await erase(vex)).says("Not all erased", "1 of 1 campaign", "again")
    assert logged_errors.pop()
    await erase(vex)
    assert str(vex.id) not in await everything(club)


async def test_a_name_or_a_pack_that_mentioned_them_still_undoes_and_exports(club, gm, vex):
    await gm.slash("clock create", name=f"<@{vex.id}>")
    await gm.slash("clock edit", name=f"<@{vex.id}>", new_name="Debt")
    await gm.slash("ability define", name="Knack", text=f"Ask <@{vex.id}>")
    await gm.slash("ability define", name="Knack", text="Ask anyone")
    await erase(vex)
    await gm.slash("undo")
    await gm.slash("undo", entry="4")
    (await gm.slash("clock show", name="someone")).says("0/4")
    assert str(vex.id) not in await everything(club)
    await round_trip(gm)


async def test_a_copy_that_a_reader_holds_is_admitted_and_then_removed(sqlite_url):
    file = Path(make_url(sqlite_url).database)

    def is_on_disk():
        return any(b"my diagnosis" in each.read_bytes() for each in file.parent.glob("*.db*"))

    async with open_club(sqlite_url) as club:
        await club.start("blades")
        await club.gm.slash("note add", title="Mine", text="my diagnosis")
        with closing(sqlite3.connect(file, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM notes").fetchall()
            (await erase(club.gm)).says("Erased, but for one copy", "write-ahead log")
            assert is_on_disk()
        await club.env.advance_time(CHECKPOINT_AGAIN_SECONDS + 1)
        assert not is_on_disk()
