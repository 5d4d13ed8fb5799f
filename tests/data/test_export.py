import gzip
import json
import random
from datetime import UTC, datetime
from pathlib import Path

import discord
import pytest
from sqlalchemy import insert, update

from bot.play.archive import layout, shapes, upgrades
from bot.play.core.game import GAMES
from bot.rules import limits
from bot.store.clocks import Clock
from bot.store.journal import Entry
from tests.data.files import document, download, elsewhere, exported, round_trip, unzipped, upload

VERSION_1 = Path(__file__).with_name("version-1.json").read_bytes()


async def test_only_the_gm_exports_and_only_privately(club, gm, vex):
    await club.refused(vex.slash("campaign export"), "Only the GM")
    reply = await gm.slash("campaign export")
    assert reply.private
    assert list(download(club, reply)) == [
        "ash-and-tallow-2026-01-01.json",
        "ash-and-tallow-2026-01-01.md",
    ]


async def test_an_import_is_the_same_campaign_and_plays_on(club, gm, played):
    other = await round_trip(gm)
    (await other.slash("character show", character="Rook")).says("Stress 8/9", "Coin 2")
    await club.refused(other.slash("clock tick", name="Vault"), "locked until Wall is full")
    (await other.slash("clock tick", name="Wall")).says("Wall 3/6")
    (await other.slash("clock create", name="New")).says("New 0/4")
    secret = await other.pick(await other.slash("pending"), "d20", menu="Show")
    assert "17" in (await other.click(secret, "Reveal")).public_text
    (await gm.slash("clock show", name="Wall")).says("Wall 2/6")
    await round_trip(other)


async def test_imported_history_is_read_but_not_undone(club, gm, played):
    other = await round_trip(gm)
    (await other.slash("log")).says("Imported: Ash and Tallow", "For luck", "(undone)", "(secret)")
    await club.refused(other.slash("undo"), "nothing to undo")
    await club.refused(other.slash("undo", entry="9"), "history from an import")
    await other.slash("clock tick", name="Wall")
    (await other.slash("undo")).says("Wall 2/6")


async def test_players_secrets_and_bars_are_as_they_were(club, gm, vex):
    pest = club.member("pest")
    await gm.slash("campaign kick", member=pest)
    await gm.slash("clock create", name="Traitor", hidden=True)
    content, room = await exported(gm), club.guild.create_text_channel("copy")
    await club.refused(upload(gm.at(room), content), "already has a campaign called")
    await club.refused(upload(vex.at(room), content, name="Mine"), "belongs to Ash and Tallow")
    reply = await upload(gm.at(room), content, name="Copy")
    assert reply.messages[0].ephemeral, "Discord shows the file to all who see the first answer"
    assert "Imported campaign" in reply.public_text
    (await vex.at(room).slash("character show")).says("Vex")
    assert "Traitor" not in await vex.at(room).slash("log")
    await club.refused(pest.at(room).slash("log"), "barred you from Copy")


async def test_a_barred_member_who_imports_is_the_gm_of_their_copy(club, gm):
    await gm.slash("campaign create", name="First", game="blades", scope="channel")
    await gm.slash("campaign kick", member=(pest := club.member("pest")))
    pest = pest.at(club.guild.create_text_channel("own"))
    await upload(pest, await exported(gm), name="Second")
    (await pest.slash("clock create", name="Mine", hidden=True)).says("Mine 0/4")


async def test_the_chronicle_reads_without_ids_or_marks(club, gm, vex, played):
    _, story = download(club, await gm.slash("campaign export")).values()
    story = story.decode()
    for phrase in (
        "# Ash and Tallow",
        "### Thursday 1 January 2026",
        "**Wall**: 2/6",
        r"Outcome: Über \*alles\* 🎲",
        "After Wall",
        "Stress 8/9",
        "“For luck” (#10, Vex's player)",
        "*(undone)*",
        "**d20: 17** *(secret)*",
    ):
        assert phrase in story
    assert "\x01" not in story
    assert str(vex.id) not in story


def reordered(value):
    if isinstance(value, dict):
        return {key: reordered(value[key]) for key in reversed(value)}
    return [reordered(each) for each in value] if isinstance(value, list) else value


async def test_a_file_saved_again_imports_the_same(club, gm, played):
    first = await exported(gm)
    text = first.decode()
    for again in (
        text.encode("utf-8-sig"),
        text.replace("\n", "\r\n").encode(),
        text.encode("utf-16"),
        text.encode("utf-16-be"),
        json.dumps(reordered(json.loads(text)), indent="\t").encode(),
        gzip.compress(text.encode("utf-16")),
    ):
        await upload(other := elsewhere(club), again)
        assert await exported(other) == first


async def test_a_file_of_the_first_version_always_opens(gm):
    (await upload(gm, VERSION_1)).says("1 character and 2 clocks", "1 entry")
    (await gm.slash("character show", character="Véx")).says("Stress 4/9", "Prowl 2")
    (await gm.slash("pending")).says("Pick a trauma")
    (await gm.slash("campaign stats")).says("d6 × 2")


async def test_an_older_file_is_upgraded_a_version_at_a_time(gm, monkeypatch):
    def rename_size(parts, _header):
        for part in parts:
            if part.path[:2] == ("tables", "clocks") and part.value:
                part.value["segments"] = part.value.pop("size")
            yield part

    monkeypatch.setitem(upgrades.UPGRADES, layout.VERSION, rename_size)
    monkeypatch.setattr(layout, "VERSION", layout.VERSION + 2)
    await upload(gm, VERSION_1.replace(b'"segments"', b'"size"'))
    (await gm.slash("clock show", name="Wall")).says("Wall 2/6")


async def test_every_column_of_every_game_has_a_place_in_the_file(club):
    for game in GAMES:
        for cls in layout.kinds_of_row(game).values():
            assert shapes.row_shape(cls).model_fields.keys() == layout.row_columns(cls).keys()


async def lengthen(club, count):
    rng = random.Random(1)
    entries = [
        {
            "campaign_id": 1,
            "number": number,
            "user_id": club.gm.id,
            "at": datetime.fromtimestamp(1_700_000_000 + 300 * number, UTC),
            "act": "roll action",
            "status": "live",
            "summary": f"Vex rolls Prowl: Partial success\n{faces} · Risky, standard · Wall 2/6",
            "note": f"{rng.getrandbits(64):x}",
            "dice": " ".join(f"6:{face}" for face in faces),
            "changes": [],
        }
        for number in range(100, 100 + count)
        if (faces := rng.choices(range(1, 7), k=3))
    ]
    await club.database.write(club.guild.id, lambda s: s.execute(insert(Entry), entries).close())


@pytest.mark.slow
async def test_a_hundred_thousand_entries_are_zipped_and_come_back(club, gm, vex):
    await lengthen(club, 100_000)
    files = download(club, await gm.slash("campaign export"))
    assert [name.partition(".")[2] for name in files] == ["json.zip", "md.zip"]
    content, story = files.values()
    assert len(content) <= limits.IMPORT_BYTES < len(unzipped(content))
    assert unzipped(story).count(b"Partial success") == 100_000
    (await upload(other := elsewhere(club), content)).says("100,002 entries")
    (await other.slash("campaign stats")).says("d6 × 300,000")
    (await other.slash("find", text="rolls PARTIAL")).says("#100099 Vex rolls Prowl")
    (await other.slash("log", character="Vex", kind="sheets")).says("#2 New character: Vex")
    (await other.slash("recap")).says("in its last 2,000 entries")


async def test_history_too_long_for_discord_comes_in_parts(club, gm, vex, monkeypatch):
    await lengthen(club, 1_500)
    always = property(lambda _: 30_000, lambda _, __: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", always)
    reply = await gm.slash("campaign export")
    assert all(len(content) <= 30_000 for content in download(club, reply).values())
    parts = [await document(gm)]
    reply.says("too long for one file", f"before:{parts[0]['history'][0]['number']}")
    while (oldest := parts[0]["history"][0]["number"]) > 1:
        parts.insert(0, await document(gm, before=oldest))
    assert all(part["tables"] == parts[0]["tables"] for part in parts)
    numbers = [entry["number"] for part in parts for entry in part["history"]]
    assert numbers == [1, 2, *range(100, 1_600)]
    (await upload(elsewhere(club), parts[-1])).says("1 character")


async def test_state_too_large_for_any_file_is_refused(club, gm, vex, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_UNPACKED_BYTES", 500)
    await club.refused(gm.slash("campaign export"), "Even without its history", "backup")


@pytest.mark.real_child
@pytest.mark.usefixtures("campaign")
async def test_an_export_that_would_not_import_says_so(club, gm):
    await gm.slash("clock create", name="Wall")
    await club.execute(update(Clock).values(after_id=Clock.id))
    (await gm.slash("campaign export")).says("would need mending", "cycle of clocks")


@pytest.mark.usefixtures("campaign")
async def test_undo_cannot_take_a_campaign_past_what_an_import_allows(club, gm, monkeypatch):
    monkeypatch.setattr(Clock, "most", 1)
    await gm.slash("clock create", name="Wall")
    await gm.slash("clock delete", name="Wall")
    await gm.slash("clock create", name="Gate")
    await club.refused(gm.slash("undo", entry="3"), "1 clocks at most")


async def test_the_manuals_example_imports(gm):
    page = (Path(__file__).parents[2] / "docs/export.md").read_text(encoding="utf-8")
    (await upload(gm, page.split("```")[1].removeprefix("json").encode())).says("2 clocks")
