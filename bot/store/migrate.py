"""Brings a database up to this version's tables: once, after a backup, whole or not at all."""

import asyncio
import logging
from weakref import WeakKeyDictionary

from sqlalchemy import URL, Connection, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import revisions
from bot.store.address import named, sqlite_file
from bot.store.backup import back_up, backup_folder
from bot.store.engine import open_engine
from bot.store.faults import StoreError, explained, reason

log = logging.getLogger(__name__)

# A pair of keys is apart from the single keys, which servers' writes use.
_MIGRATION_LOCK = (0x7469636B, 1)
# Alembic keeps its state in globals, so even different databases must take turns.
_turns: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def migrate(url: URL) -> None:
    with explained(url):
        found = await revisions.revision_of(url)
        revisions.refuse_newer(url, found)
        if found == revisions.known()[0]:
            return
        if file := sqlite_file(url):
            file.parent.mkdir(parents=True, exist_ok=True)
        engine = open_engine(url, foreign_keys=False)
        turn = _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock())
        try:
            async with turn, engine.connect() as connection:
                await _migrate(url, connection)
        finally:
            await engine.dispose()


async def _migrate(url: URL, connection: AsyncConnection) -> None:
    found, head = await connection.run_sync(_claim), revisions.known()[0]
    revisions.refuse_newer(url, found)
    if found == head:
        return
    if found:
        # Not named by the time, or a migration that fails at every start would fill the disk.
        name = f"{(file.stem if (file := sqlite_file(url)) else url.database)}-before-{head}.db"
        log.info("Backed up to %s", await back_up(url, backup_folder(url) / name))
    try:
        await connection.run_sync(revisions.upgrade)
        if connection.dialect.name != "sqlite":
            # Now, and not at the commit, whose failure would leave the outcome in doubt.
            await connection.exec_driver_sql("SET CONSTRAINTS ALL IMMEDIATE")
    except Exception as error:
        raise StoreError(
            f"Migrating {named(url)} failed ({reason(error)}), and it is left as it was."
        ) from error
    await connection.commit()
    log.info("Migrated the database to revision %s", head)


def _claim(connection: Connection) -> str | None:
    """Wait for any other process that is migrating, and see what it left."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(*_MIGRATION_LOCK)))
    return revisions.current(connection)
