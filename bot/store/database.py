"""The transaction: work runs whole or not at all, and a server's writes take turns."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, func, make_url, select
from sqlalchemy.orm import Session

from bot.store.engine import open_engine
from bot.store.migrate import migrate

T = TypeVar("T")
Work = Callable[[Session], T]


class Database:
    """Work is a plain function of a session. Its statements still wait without blocking."""

    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.engine = open_engine(self.url)
        self._sqlite = self.url.get_backend_name() == "sqlite"
        # SQLite has one writer; queueing here is fair, where its own busy wait is not.
        self._turn: AbstractAsyncContextManager[Any] = (
            asyncio.Lock() if self._sqlite else nullcontext()
        )

    async def open(self) -> None:
        await migrate(self.url)

    async def close(self) -> None:
        async with self._turn:
            await self.engine.dispose()

    async def read(self, work: Work[T]) -> T:
        async with self.engine.connect() as connection:
            return await connection.run_sync(self._read, work)

    async def write(self, guild_id: int, work: Work[T]) -> T:
        async with self._turn, self.engine.connect() as connection:
            return await connection.run_sync(self._write, guild_id, work)

    async def execute(self, statement: Executable) -> None:
        """One statement that the journal need not see, such as where a card was posted."""
        async with self._turn, self.engine.begin() as connection:
            await connection.execute(statement)

    async def scour(self) -> None:
        """Empty SQLite's write-ahead log, where erased values would otherwise linger."""
        if self._sqlite:
            async with self._turn, self.engine.connect() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _read(self, connection: Connection, work: Work[T]) -> T:
        if self._sqlite:
            connection.exec_driver_sql("BEGIN")
        else:
            # One snapshot, as in SQLite, or an export could hold half of a command.
            connection.execution_options(isolation_level="REPEATABLE READ")
        with Session(connection, autoflush=False) as session:
            result = work(session)
            assert not any((session.new, session.dirty, session.deleted)), "a read must not write"
            return result

    def _write(self, connection: Connection, guild_id: int, work: Work[T]) -> T:
        if self._sqlite:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # The server, not one campaign's row: campaigns compete for channels and names.
            connection.execute(select(func.pg_advisory_xact_lock(guild_id)))
        with Session(connection, expire_on_commit=False) as session:
            result = work(session)
            session.flush()
            session.expunge_all()
            connection.commit()
            return result
