"""The transaction: work runs whole or not at all, and a server's writes take turns."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, Executable, make_url, text
from sqlalchemy.orm import Session

from bot.store import engine
from bot.store.faults import CommitUnknown, surely_rolled_back
from bot.store.migrate import migrate

T = TypeVar("T")
Work = Callable[[Session], T]

# The server, not one campaign's row: campaigns compete for channels and names. The timeouts keep
# a process that has frozen, or a person's open transaction, from stalling a table for ever.
_LOCK_SERVER = text(
    "SELECT set_config('lock_timeout', :wait, true), "
    "set_config('idle_in_transaction_session_timeout', '60s', true), "
    "pg_advisory_xact_lock(CAST(:guild AS bigint))"
)


class Database:
    """Work is a plain function of a session. Its statements still wait without blocking."""

    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.engine = engine.open_engine(self.url)
        self._sqlite = self.url.get_backend_name() == "sqlite"
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        """Make or migrate the tables."""
        await migrate(self.url)

    async def close(self) -> None:
        """Let the writes under way finish, and drop every connection."""
        for turn in list(self._turns.values()):
            async with turn:
                pass
        await self.engine.dispose()

    async def ping(self) -> None:
        await self.read(lambda session: session.scalar(text("SELECT * FROM alembic_version")))

    async def read(self, work: Work[T]) -> T:
        """Work that sees one moment of the database, and changes nothing."""
        async with self.engine.connect() as connection:
            return await connection.run_sync(self._read, work)

    async def write(self, guild_id: int, work: Work[T]) -> T:
        """Any error but `CommitUnknown` means that nothing was stored."""
        async with self._turn(guild_id), self.engine.connect() as connection:
            return await connection.run_sync(self._write, guild_id, work)

    async def execute(self, statement: Executable) -> None:
        """One statement that the journal need not see, such as where a card was posted."""
        async with self._turn(0), self.engine.begin() as connection:
            await connection.execute(statement)

    async def scour(self) -> None:
        """Empty SQLite's write-ahead log, where erased values would otherwise linger."""
        if self._sqlite:
            async with self._turn(0), self.engine.connect() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _turn(self, guild_id: int) -> asyncio.Lock:
        """SQLite has one writer, and queueing here is fair where its own busy wait is not.

        On PostgreSQL it keeps one busy server's waiting commands from taking every connection.
        """
        return self._turns.setdefault(0 if self._sqlite else guild_id, asyncio.Lock())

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
            wait = f"{engine.BUSY_TIMEOUT_MS}ms"
            connection.execute(_LOCK_SERVER, {"guild": guild_id, "wait": wait})
        with Session(connection, expire_on_commit=False) as session:
            result = work(session)
            session.flush()
            session.expunge_all()
            try:
                connection.commit()
            except Exception as error:
                # SQLite leaves a refused commit's transaction open, and its lock held.
                connection.invalidate()
                if surely_rolled_back(error):
                    raise
                raise CommitUnknown(result) from error
            return result
