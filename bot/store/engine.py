"""Opening SQLite and PostgreSQL so that neither loses a write."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

BUSY_TIMEOUT_MS = 5_000


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        return None
    return Path(str(url.database))


def open_engine(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    """Migrations turn foreign keys off: rebuilding a table with them on deletes its children."""
    compact = partial(json.dumps, separators=(",", ":"))
    if url.get_backend_name() != "sqlite":
        return create_async_engine(url, json_serializer=compact, pool_pre_ping=True)
    engine = create_async_engine(url, json_serializer=compact)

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
