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
from tests.data.files import document, upload
from tests.released.tables import TABLES

HERE = Path(__file__).parent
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


def assert_all_kept(before, after):
    """Later versions may add tables and columns. One that moves a value adapts `before` here."""
    for name, rows in before.items():
        columns = rows[0].keys() if rows else ()
        now = [{column: row[column] for column in columns} for row in after[name]]
        assert sorted(now, key=repr) == sorted(rows, key=repr), name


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
        await club.database.execute(statement)


@each_fixture
async def test_a_database_opens_whole_and_its_posted_buttons_work(kept, tmp_path):
    file = shutil.copy(f"{kept}.db", tmp_path / "table.db")
    before, url = rows_in(file), f"sqlite+aiosqlite:///{file}"
    for campaign in before["campaigns"]:
        # No fixture has a board, which version 2 keeps among the pins.
        assert not any(campaign.pop(f"board_{part}_id", None) for part in ("channel", "message"))
    await migrate(make_url(url))
    assert_all_kept(before, rows_in(file))
    async with open_club(url) as club:
        await move_in(club)
        card = await club.posted_long_ago(json.loads(Path(f"{kept}.buttons.json").read_bytes()))
        await TABLES[kept.name].play_on(club.gm, card)
        # Back through the press, and through the last thing that the old version did.
        for _ in range(2):
            (await club.gm.slash("undo")).says("Undone")


@each_fixture
async def test_an_export_imports_whole(kept, gm):
    content = Path(f"{kept}.export.json").read_bytes()
    await upload(gm, content)
    before, after = json.loads(content), await document(gm)
    assert_all_kept(*({**d["tables"], "history": d["history"]} for d in (before, after)))
    pending = await gm.slash("pending")
    card = await gm.pick(pending, pending.choices("Show")[0], menu="Show")
    await TABLES[kept.name].play_on(gm, card)
