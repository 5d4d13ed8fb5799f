"""Upgrading a database that is in use, to a next version made up for the purpose."""

import logging
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect, text

from bot.store import revisions
from bot.store.address import file_url, sqlite_file
from bot.store.backup import backup_folder
from bot.store.database import Database
from bot.store.faults import StoreError
from tests.club import dump
from tests.faults import load

NEXT = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    op.create_table("omens", sa.Column("name", sa.Text, primary_key=True))
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("campaigns", recreate=rebuild) as batch:
        batch.add_column(sa.Column("motto", sa.Text))
    {then}
"""


@pytest.fixture
async def database(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opened = Database(database_url)
    await load.set_the_table(opened)
    yield opened
    await opened.close()


@pytest.fixture
def release(tmp_path, monkeypatch):
    def add_migration(then="pass"):
        script = NEXT.format(head=revisions.head(), then=then)
        folder = shutil.copytree(revisions.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/9000_next.py").write_text(script)
        monkeypatch.setattr(revisions, "MIGRATIONS", folder)

    return add_migration


async def everything(database):
    def read(session):
        columns = inspect(session.connection()).get_multi_columns()
        return dump(session, history=True), {t: len(found) for (_, t), found in columns.items()}

    return await database.read(read)


async def test_a_migration_backs_up_first_keeps_every_row_and_runs_once(database, release, caplog):
    caplog.set_level(logging.INFO, "bot")
    old, (rows, _) = revisions.head(), await everything(database)
    release()
    await database.open()
    await database.open()
    assert caplog.text.count("Backed up to") == caplog.text.count("Migrated") == 1
    after, tables = await everything(database)
    assert (after, "omens" in tables) == (rows, True)

    (backup,) = backup_folder(database.url).iterdir()
    assert await revisions.revision_of(file_url(backup)) == old
    with closing(sqlite3.connect(backup)) as copy:
        for table, kept in rows.items():
            assert copy.execute(f"SELECT count(*) FROM {table}").fetchone() == (len(kept),)


@pytest.mark.parametrize(
    "then",
    [
        "op.execute('UPDATE clocks SET filled = 1'); op.execute('SELECT no_such_thing')",
        "op.execute('UPDATE clocks SET after_id = 999')",
    ],
)
async def test_a_failed_migration_leaves_the_database_as_it_was(database, release, then):
    old, before = revisions.head(), await everything(database)
    release(then)
    for _ in range(2):
        with pytest.raises(StoreError, match="left as it was"):
            await database.open()
    assert await everything(database) == before
    assert await revisions.revision_of(database.url) == old
    assert len(list(backup_folder(database.url).iterdir())) == 1


async def test_with_no_backup_there_is_no_migration(database, release):
    before, folder = await everything(database), backup_folder(database.url)
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("A file is in the way.")
    release()
    with pytest.raises(StoreError, match="backups"):
        await database.open()
    assert await everything(database) == before


async def test_a_newer_database_is_refused_untouched(database):
    await database.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    before = await everything(database)
    await database.close()
    file = sqlite_file(database.url)
    saved = file and file.read_bytes()
    with pytest.raises(StoreError, match="newer version"):
        await database.open()
    assert (file and file.read_bytes()) == saved
    assert await everything(database) == before
    assert not backup_folder(database.url).exists()
