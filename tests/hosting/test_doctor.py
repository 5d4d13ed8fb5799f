"""`doctor`, `health` and `demo`'s hand-over: the commands that only look."""

import os
import socket
import sys
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.app import load_extensions
from bot.hosting import health
from bot.hosting.doctor import over_the_limits
from bot.settings import Settings
from bot.store.address import sqlite_file
from bot.store.database import Database
from tests.hosting.mock_discord import TOKEN
from tests.hosting.test_backups import SPOILERS, run_sql


@pytest.fixture(autouse=True)
def _with_a_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)


def test_before_the_first_start_all_is_well_and_nothing_is_made(tickwright):
    said = tickwright("doctor", says="will be set up at the first start")
    assert [line.split()[0] for line in said.splitlines()] == ["ok"] * 6
    assert TOKEN not in said
    assert not list(Path().iterdir())


@pytest.mark.postgres
def test_a_sound_database(tickwright, database_url):
    tickwright("doctor", url=database_url, says="with 0 campaigns")


@pytest.mark.parametrize("words", ["is damaged", "newer version", "has lost clocks.outcome"])
def test_an_unsound_database(tickwright, sqlite_url, words):
    spoil = SPOILERS.get(words, lambda file: run_sql(file, "ALTER TABLE clocks DROP outcome"))
    spoil(sqlite_file(make_url(sqlite_url)))
    assert "ok   commands" in tickwright("doctor", url=sqlite_url, status=1, says=words)


def test_a_sqlite_that_is_too_old(tickwright, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    tickwright("doctor", status=1, says="Tickwright needs 3.35")


def test_a_server_that_is_down_is_named_without_its_password(tickwright):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/t"
        assert "hunter2" not in tickwright("doctor", url=url, status=1, says="can't be reached")


def test_a_database_that_the_server_lacks(tickwright, migrated_postgres):
    tickwright("doctor", url=f"{migrated_postgres}_not", status=1, says="does not exist")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("DISCORD_TOKEN", "0123abcd", "client secret"),
        ("LOG_LEVEL", "loud", "FAIL settings"),
        ("DATABASE_URL", f"sqlite:///{__file__}/table.db", "FAIL folder"),
    ],
)
def test_a_bad_setting(tickwright, monkeypatch, name, value, words):
    monkeypatch.setenv(name, value)
    tickwright("doctor", status=1, says=words)


def test_commands_that_discord_would_refuse(tickwright, monkeypatch):
    async def load_wordy(bot):
        await load_extensions(bot)
        bot.tree.get_command("clock").get_command("tick").description = "x" * 101

    monkeypatch.setattr("bot.hosting.doctor.load_extensions", load_wordy)
    tickwright("doctor", status=1, says="/clock tick needs a description")
    huge = {"name": "huge", "options": [{"name": "n", "description": "x" * 100}] * 80}
    assert list(over_the_limits([huge, *[{"name": "small"}] * 100])) == [
        "there are over 100 commands",
        "/huge has over 8,000 characters",
        "/huge has over 25 options or choices",
    ]


async def test_the_pulse_stops_with_the_database(sqlite_url, tickwright):
    pulse, database = health.pulse_file(Settings(database_url=sqlite_url)), Database(sqlite_url)
    await health.beat(pulse, database)
    tickwright("health", url=sqlite_url)
    os.utime(pulse, (0, 0))
    run_sql(sqlite_file(database.url), "DROP TABLE alembic_version")
    await health.beat(pulse, database)
    await database.close()
    tickwright("health", status=1, says="seconds ago")


def test_a_missing_extra_is_named(tickwright, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    tickwright("demo", status=1, says='pip install ".[demo]"')
    tickwright("backup", url="postgres://127.0.0.1/t", status=1, says='pip install ".[postgres]"')


def test_the_demo_gets_its_options(tickwright, monkeypatch):
    async def serve(*options, empty):
        print((*options, empty))

    monkeypatch.setattr("bot.demo.table.serve", serve)
    tickwright("demo", says="('blades-0.3', None, True, False)")
    tickwright("demo", "--empty", says="('blades-0.3', None, True, True)")
    tickwright(
        "demo",
        "--game",
        "bbow",
        "--port",
        8123,
        "--no-browser",
        says="('bbow', 8123, False, False)",
    )
