"""Opening SQLite and PostgreSQL so that neither loses a write."""

import json
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.faults import StoreError

BUSY_TIMEOUT_MS = 5_000
# How a running bot's connections show in pg_stat_activity.
BOT_NAME = "tickwright"
# The first of a pair of advisory keys. Pairs are apart from the single keys of servers' writes.
OUR_LOCKS = 0x7469636B
# The first with RETURNING and DROP COLUMN.
OLDEST_SQLITE = (3, 35)

compact_json = partial(json.dumps, separators=(",", ":"))


def check_sqlite() -> str:
    """Python brings its own SQLite, or uses the system's. Backups need it on PostgreSQL too."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version} and Tickwright needs {oldest}, so "
            "use a newer Python or system, or Docker."
        )
    return f"Version {sqlite3.sqlite_version} is new enough."


def open_engine(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    """Migrations turn foreign keys off: rebuilding a table with them on deletes its children."""
    engine = _engine(url, BOT_NAME)
    if url.get_backend_name() != "sqlite":
        return engine

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _record: Any) -> None:
        # The driver's own BEGIN comes too late to guard a read, and not at all before DDL.
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_MS}")
        cursor.execute("PRAGMA journal_mode = WAL")
        cursor.execute("PRAGMA synchronous = FULL")
        # Always on: an earlier edit would leave copies that a later erasure cannot reach.
        cursor.execute("PRAGMA secure_delete = ON")
        cursor.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        cursor.close()

    return engine


@asynccontextmanager
async def connected(url: URL) -> AsyncIterator[AsyncConnection]:
    """One connection that sets nothing, so that looking at a file leaves it as it was."""
    engine = _engine(url, f"{BOT_NAME} upkeep")
    try:
        async with engine.connect() as connection:
            yield connection
    finally:
        await engine.dispose()


def _engine(url: URL, name: str) -> AsyncEngine:
    # Parameters are players' words, which don't belong in a log.
    create = partial(create_async_engine, url, json_serializer=compact_json, hide_parameters=True)
    if url.get_backend_name() == "sqlite":
        return create()
    if find_spec("asyncpg") is None:
        raise StoreError(
            'PostgreSQL needs the postgres extra: run pip install ".[postgres]" in the checkout.'
        )
    arguments = {"timeout": 10, "server_settings": {"application_name": name}}
    return create(pool_pre_ping=True, connect_args=arguments)
