"""Every released version's databases and exports open whole, and play on."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url, update

from bot.store.campaigns import Campaign, Member, Place
from bot.store.cards import CardRow
from bot.store.journal import Entry
from bot.store.migrate import migrate
from tests.club import open_club
from tests.data.files import document, elsewhere, upload
from tests.released.tables import TABLES

HERE = Path(__file__).parent
RATED = (
    *("hunt", "study", "survey", "tinker", "finesse", "prowl", "skirmish", "wreck"),
    *("attune", "command", "consort", "sway", "insight_xp", "prowess_xp", "resolve_xp"),
)
each_fixture = pytest.mark.parametrize(
    "kept",
    [folder / game for folder in sorted(HERE.glob("version-*")) for game in TABLES],
    ids=lambda kept: f"{kept.parent.name}/{kept.name}",
)


def rows_in(file):
    with closing(sqlite3.connect(file)) as db:
        db.row_factory = sqlite3.Row
        tables = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type='table'")]
        tables.remove("alembic_version")
        return {name: [dict(row) for row in db.execute(f"SELECT * FROM {name}")] for name in tables}


def assert_kept(before, after, place):
    """Later versions may add tables, columns, rows and cards' fields, but lose nothing."""
    if isinstance(before, dict):
        for key, value in before.items():
            # No fixture has this flag set, and revision 0003 drops it.
            if (key, value) != ("words_only", False):
                assert_kept(value, after[key], f"{place}.{key}")
    elif isinstance(before, list):
        assert len(after) == len(before), place
        for at, value in enumerate(before):
            assert_kept(value, after[at], f"{place}[{at}]")
    elif type(before) is int and before > 2**53:
        # A file now has a member's id as text, in a card too.
        assert int(after) == before, place
    elif place.startswith((".claims.", ".upgrades.")) and place.endswith((".name", ".folded")):
        assert after in (before, f"{before} (text only)", f"{before}(textonly)"), place
    else:
        assert after == before, place


def as_version_1(tables):
    """Rows by id, with a sheet's ratings among its columns."""
    keyed = {
        name: {row.get("id") or row.get("number"): dict(row) for row in rows}
        for name, rows in tables.items()
    }
    if "ratings" in keyed:
        sheets = keyed.get("blades_characters", keyed["characters"])
        for sheet in sheets.values():
            sheet |= dict.fromkeys(RATED, 0)
        for rating in keyed["ratings"].values():
            sheets[rating["character_id"]][rating["name"]] = rating["value"]
    return keyed


async def move_in(club):
    """Give the campaign this simulated server's ids."""
    for statement in (
        update(Campaign).values(guild_id=club.guild.id, left_at=None),
        update(Place).values(guild_id=club.guild.id, place_id=club.guild.id),
        update(Member).values(discord_id=club.gm.id),
        update(CardRow).values(channel_id=None, message_id=None),
        # Each simulated Discord counts from the same id.
        update(Entry).values(interaction_id=None),
    ):
        await club.execute(statement)


@each_fixture
async def test_a_database_opens_whole_and_its_posted_buttons_work(kept, tmp_path):
    file = shutil.copy(f"{kept}.db", tmp_path / "table.db")
    before, url = rows_in(file), f"sqlite+aiosqlite:///{file}"
    for campaign in before["campaigns"]:
        # No fixture of version 1 has a board, which later versions keep among the pins.
        assert not any(campaign.pop(f"board_{part}_id", None) for part in ("channel", "message"))
        del campaign["last_id"]  # New rows take ids.
    for entry in before["entries"]:
        del entry["changes"]  # Rewritten for the new tables. Undoing them all is the test.
    await migrate(make_url(url))
    assert_kept(as_version_1(before), as_version_1(rows_in(file)), "")
    async with open_club(url) as club:
        await move_in(club)
        card = await club.posted_long_ago(json.loads(Path(f"{kept}.buttons.json").read_bytes()))
        if kept.parent.name == "version-1":
            # Its buttons don't say which terms they were shown with.
            await club.refused(club.gm.click(card, card.buttons[0]), "/pending shows its card")
            pending = await club.gm.slash("pending")
            card = await club.gm.pick(pending, pending.choices("Show")[0], menu="Show")
        await TABLES[kept.name].play_on(club.gm, card)
        # Back through the press, and through the last thing that the old version did.
        for _ in range(2):
            (await club.gm.slash("undo")).says("Undone")


@pytest.mark.slow
@each_fixture
async def test_an_export_imports_whole(kept, gm):
    content = Path(f"{kept}.export.json").read_bytes()
    await upload(gm, content)
    before, after = json.loads(content), await document(gm)
    assert_kept(
        *(as_version_1({**d["tables"], "history": d["history"]}) for d in (before, after)), ""
    )
    pending = await gm.slash("pending")
    card = await gm.pick(pending, pending.choices("Show")[0], menu="Show")
    await TABLES[kept.name].play_on(gm, card)
    if kept.parent.name != "version-1":
        await TABLES[kept.name].since_version_2(gm)
    if kept.parent.name not in ("version-1", "version-2"):
        await TABLES[kept.name].since_version_3(gm)


@pytest.mark.parametrize(
    "file", sorted(HERE.glob("version-*/pack.toml")), ids=lambda file: file.parent.name
)
async def test_a_released_pack_is_still_a_game(file, club, gm):
    await club.start("blades")
    await gm.slash("pack add", file=(file.name, file.read_bytes()))
    aune = await club.player("Aune", "drive 2", abilities="Beast Sense")
    rolled = await aune.slash("roll action", action="drive", push="die", faces=[6, 1, 1, 1])
    rolled.says("Beast Sense +1", "Stress 2/8")


@pytest.mark.parametrize(
    "file", sorted(HERE.glob("version-*/whole-game.toml")), ids=lambda file: file.parent.name
)
async def test_a_released_pack_keeps_its_words_and_its_ship(file, club, gm):
    await club.start("blades")
    await gm.slash("pack add", file=(file.name, file.read_bytes()))
    (await gm.slash("crew create", name="Stardancer")).says("Cred 2", "Gambits", "Hull")


@each_fixture
@pytest.mark.slow
async def test_every_old_entry_can_be_undone(kept, tmp_path):
    file = shutil.copy(f"{kept}.db", tmp_path / "table.db")
    live = [entry["number"] for entry in rows_in(file)["entries"] if entry["status"] == "live"]
    async with open_club(f"sqlite+aiosqlite:///{file}") as club:
        await move_in(club)
        for number in sorted(live, reverse=True):
            (await club.gm.slash("undo")).says("Undone")
            status = {row["number"]: row["status"] for row in (await club.dump(True))["entries"]}
            assert status[number] == "undone"
        left = {name for name, rows in (await club.dump()).items() if rows}
        assert left <= {"campaigns", "members", "places", "packs", "settings"}


@each_fixture
@pytest.mark.slow
async def test_an_old_export_becomes_what_its_database_does(kept, tmp_path):
    def contents(whole):
        # Each gives the new rows its own ids, and a file has no rating of 0.
        tables = whole["tables"]
        for name in {"packs", "ratings", "settings"} & tables.keys():
            rows = (row | {"id": 0} for row in tables[name] if row.get("value") != 0)
            tables[name] = sorted(rows, key=repr)
        return tables

    file = shutil.copy(f"{kept}.db", tmp_path / "table.db")
    async with open_club(f"sqlite+aiosqlite:///{file}") as club:
        await move_in(club)
        await upload(other := elsewhere(club), Path(f"{kept}.export.json").read_bytes())
        assert contents(await document(other)) == contents(await document(club.gm))


async def test_a_panels_cancel_works_as_the_second_release_posted_it(club, vex):
    card = await vex.slash("roll prepare", action="prowl")
    unstamped = card.button_ids["Roll"].rpartition(":")[0] + ":call_off"
    await vex.click(await club.posted_long_ago({"Cancel": unstamped}), "Cancel")
    assert card.title.startswith("Cancelled")
