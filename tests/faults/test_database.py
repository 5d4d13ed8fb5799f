"""The database fails under the real bot, and the person is told what became of their command."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import event, exc

from bot.store.address import sqlite_file
from bot.store.database import Database
from tests import postgres
from tests.club import Refused, open_club


@pytest.fixture
def told(logged_errors):
    """Assert a private apology that says `phrases`, with an id that is also in the log."""

    async def check(interaction, *phrases):
        with pytest.raises(Refused) as refusal:
            await interaction
        (logged,) = [record for record in logged_errors if record.name.startswith("bot.")]
        logged_errors.clear()
        assert refusal.value.reply.private
        return refusal.value.reply.says(logged.args[0], *phrases)

    return check


async def start(club):
    await club.start("blades")
    await club.gm.slash("clock create", name="Alarm")


def tick(club):
    return club.gm.slash("clock tick", name="Alarm")


def engine_of(club):
    return club.bot.database.engine


@pytest.fixture
async def sqlite_club(sqlite_url):
    async with open_club(sqlite_url) as club:
        await start(club)
        yield club


async def test_a_full_database_changes_nothing_and_play_goes_on_when_there_is_room(
    sqlite_club, told
):
    club, engine = sqlite_club, engine_of(sqlite_club).sync_engine

    def cap(connection, *_):
        connection.cursor().execute(f"PRAGMA max_page_count = {pages}")

    def long_command():
        return club.gm.slash("clock create", name="Long", outcome="🔥" * 500)

    before, pages = await club.dump(history=True), 1
    event.listen(engine, "checkout", cap)
    await told(long_command(), "is on a full disk", "Nothing was changed")
    assert await club.dump(history=True) == before
    (await club.gm.slash("clock show", name="Alarm")).says("Alarm 0/4")
    pages = 10**6
    (await long_command()).says("Long 0/4")


@contextmanager
def no_file_grows_past(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def test_a_disk_that_refuses_the_commit_is_never_called_a_success(sqlite_club, told):
    club = sqlite_club
    file = sqlite_file(club.database.url)
    with no_file_grows_past(file.with_name(f"{file.name}-wal").stat().st_size):
        await told(tick(club), "disk that is full or failing", "can't tell whether it was applied")
    (await tick(club)).says("Alarm 1/4")


@pytest.mark.postgres
async def test_a_locked_database_changes_nothing_and_play_goes_on_after(
    database_url, told, monkeypatch
):
    monkeypatch.setattr("bot.store.engine.BUSY_TIMEOUT_MS", 100)
    async with open_club(database_url) as club:
        await start(club)
        async with club.database.engine.connect() as other_program:
            await other_program.exec_driver_sql(
                "BEGIN IMMEDIATE" if sqlite_file(club.database.url) else "LOCK clocks IN SHARE MODE"
            )
            await told(tick(club), "locked by another program", "Nothing was changed")
            (await club.gm.slash("clock show", name="Alarm")).says("Alarm 0/4")
        (await tick(club)).says("Alarm 1/4")


@pytest.mark.postgres
@pytest.mark.parametrize("arrived", [True, False])
async def test_a_commit_whose_answer_is_lost(club, told, monkeypatch, arrived):
    await start(club)
    dialect = engine_of(club).dialect

    def lose_the_answer(connection):
        monkeypatch.undo()
        if arrived:
            dialect.do_commit(connection)
        raise ConnectionResetError

    monkeypatch.setattr(dialect, "do_commit", lose_the_answer)
    if arrived:
        (await tick(club)).says("Alarm 1/4")
    else:
        reply = await told(tick(club), "can't tell whether it was applied", "/log")
        assert "Nothing was changed" not in reply
    (await tick(club)).says(f"Alarm {1 + arrived}/4")


async def test_a_commit_that_breaks_a_key_changes_nothing_and_frees_the_lock(sqlite_club):
    database = sqlite_club.database
    orphan = "UPDATE clocks SET after_id = 999"
    with pytest.raises(exc.IntegrityError):
        await database.write(1, lambda session: session.connection().exec_driver_sql(orphan))
    with closing(sqlite3.connect(sqlite_file(database.url), timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert other.execute("SELECT after_id FROM clocks").fetchall() == [(None,)]


async def test_a_bug_after_the_commit_says_that_it_applied(sqlite_club, told, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.ui.messages.render", None)
        await told(tick(sqlite_club), "It was applied")
    (await tick(sqlite_club)).says("Alarm 2/4")


async def test_stopping_waits_for_the_answer_under_way(sqlite_club, monkeypatch):
    club, write, closing_task = sqlite_club, Database.write, []

    async def stop_then_write(*arguments, **options):
        closing_task.append(asyncio.create_task(club.bot.responder.close()))
        result = await write(*arguments, **options)
        assert not closing_task[0].done()
        return result

    monkeypatch.setattr(Database, "write", stop_then_write)
    (await tick(club)).says("Alarm 1/4")
    assert closing_task[0].done()


@pytest.fixture
def own_cluster():
    if postgres.programs() is None:
        pytest.skip("needs PostgreSQL's initdb")
    with postgres.cluster() as cluster:
        yield cluster


async def test_the_bot_recovers_by_itself_after_postgres_restarts(own_cluster, told):
    async with open_club(own_cluster.url.replace("postgresql", "postgresql+asyncpg")) as club:
        await start(club)
        own_cluster.crash()
        own_cluster.start()
        (await tick(club)).says("Alarm 1/4")

        own_cluster.crash()
        await told(tick(club), "can't be reached", "Nothing was changed")
        own_cluster.start()
        (await tick(club)).says("Alarm 2/4")

        engine = engine_of(club).sync_engine
        event.listen(engine, "commit", lambda _: own_cluster.crash(), once=True)
        await told(tick(club), "can't tell whether it was applied")
        own_cluster.start()
        (await tick(club)).says("Alarm 3/4")
