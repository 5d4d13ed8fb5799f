"""The transaction: work runs whole or not at all, in its server's turn."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from sqlalchemy import Connection, Executable, make_url, text
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.orm import Session

from bot.store import engine
from bot.store.faults import CommitUnknown, Fault, fault_of, reason, surely_rolled_back
from bot.store.migrate import migrate
from bot.store.sessions import KeptSessions, mark_written
from bot.store.turns import Lane

log = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[Session], T]
Begin = Callable[[Connection, int], None]

# The lock is on the server, since its campaigns compete for channels and names. The timeouts keep
# a process that has frozen, or a person's open transaction, from stalling a server for ever.
_LOCK_SERVER = text(
    "SELECT set_config('lock_timeout', :wait, true), "
    "set_config('idle_in_transaction_session_timeout', '30s', true), "
    "pg_advisory_xact_lock(CAST(:guild AS bigint))"
)
CHECKPOINT_AGAIN_SECONDS = 5
# Deferred work waits this long for its server's next write, and then runs alone.
DEFER_SECONDS = 90
# Every server's writes wait as long as a checkpoint does.
_CHECKPOINT_WAIT_MS = 200


class _NotReady(Exception):
    def __init__(self, prepare: Callable[[], object]) -> None:
        self.prepare = prepare


class _NotRead(Exception):
    def __init__(self, key: Hashable, work: Work[object]) -> None:
        self.key, self.work = key, work


def read_ahead(session: Session, key: Hashable, work: Work[T]) -> T:
    """Abandon this write, run a long read without the lock, and start the write again.

    Other writes may come in between, so check what the answer could have missed.
    """
    answers: dict[Hashable, T] | None = session.info.get("read ahead")
    if answers is None:
        return work(session)
    if key not in answers:
        raise _NotRead(key, work)
    return answers[key]


def leave_the_loop(prepare: Callable[[], object]) -> None:
    """Abandon this transaction, run `prepare` in a thread, and start the work again.

    `prepare` must fill a cache, so that the work does not ask again. In a thread this does nothing.
    """
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        raise _NotReady(prepare)


class Database:
    """Work is a plain function of a session. Its statements still wait without blocking.

    `guild_id` says whose turn it takes; 0 is the bot's own housekeeping. Work may use its
    server's `kept` session if it starts with `sessions.resume`, and changes rows only by the ORM.
    """

    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self.engine = engine.open_engine(self.url)
        self._sqlite = self.url.get_backend_name() == "sqlite"
        # The lanes together fit the engine's pool. SQLite has one writer, and queueing here is
        # fair where its own busy wait is not.
        self._writes = Lane(width=1 if self._sqlite else 6, each=1)
        self._reads = Lane(width=6, each=2)
        self._urgent_reads = Lane(width=3, each=1)
        self._preparing = Lane(width=2, each=1)
        self._checkpointing: asyncio.Task[None] | None = None
        self._sessions = KeptSessions()
        self._deferred: dict[int, list[Work[None]]] = {}
        self._flushing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Make or migrate the tables, and finish any checkpoint that a kill cut short."""
        await migrate(self.url)
        await self.checkpoint()

    async def close(self) -> None:
        """Let the work under way finish, and drop every connection."""
        for task in filter(None, (self._checkpointing, self._flushing)):
            task.cancel()
            await asyncio.wait([task])
        await self._flush_deferred()
        for lane in (self._writes, self._reads, self._urgent_reads):
            await lane.emptied()
        await self.engine.dispose()
        self._sessions.clear()

    async def ping(self) -> None:
        """Fail unless the tables can be read."""
        version = text("SELECT * FROM alembic_version")
        await self.read(lambda session: session.scalar(version), urgent=True)

    def backlog(self) -> float:
        """Estimate the seconds that all waiting work will take."""
        return max(self._writes.backlog(), self._reads.backlog())

    async def read(
        self, work: Work[T], *, guild_id: int = 0, urgent: bool = False, kept: bool = False
    ) -> T:
        """Run work that sees one moment of the database, and changes nothing.

        `urgent` is for autocomplete, which can't be deferred, and so queues behind no command.
        """
        lane = self._urgent_reads if urgent else self._reads
        while True:
            async with (
                self._prepared(guild_id, {}),
                self._turn(lane, guild_id, _begin_reading) as connection,
            ):
                return await connection.run_sync(self._read, work, guild_id, kept)

    async def write(self, guild_id: int, work: Work[T], *, kept: bool = False) -> T:
        """Run a transaction. Any error but `CommitUnknown` means that nothing was stored."""
        answers: dict[Hashable, object] = {}

        def with_answers(session: Session) -> T:
            session.info["read ahead"] = answers
            return work(session)

        while True:
            async with (
                self._prepared(guild_id, answers),
                self._turn(self._writes, guild_id, _begin_writing) as connection,
            ):
                deferred = list(self._deferred.get(guild_id, ()))
                result = await connection.run_sync(
                    self._write, deferred, with_answers, guild_id, kept
                )
                if later := self._deferred.pop(guild_id, [])[len(deferred) :]:
                    self._deferred[guild_id] = later
                return result

    async def defer(self, guild_id: int, work: Work[None]) -> None:
        """Run work in the server's next write, which saves a sync. A kill may lose it."""
        if self._writes.is_used_by(guild_id):
            # That write may have begun without it.
            await self.write(guild_id, work, kept=True)
            return
        self._deferred.setdefault(guild_id, []).append(work)
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush_in_time())

    def _read(self, connection: Connection, work: Work[T], guild_id: int, kept: bool) -> T:
        with self._sessions.lend(connection, guild_id, kept=kept, writes=False) as session:
            result = work(session)
            assert not any((session.new, session.dirty, session.deleted)), "a read must not write"
            return result

    def _write(
        self,
        connection: Connection,
        deferred: Sequence[Work[None]],
        work: Work[T],
        guild_id: int,
        kept: bool,
    ) -> T:
        with self._sessions.lend(connection, guild_id, kept=kept, writes=True) as session:
            for earlier in deferred:
                earlier(session)
            result = work(session)
            session.flush()
            mark_written(session, guild_id, kept=kept)
            try:
                connection.commit()
            except Exception as error:
                # SQLite leaves a refused commit's transaction open, and its lock held.
                connection.invalidate()
                if surely_rolled_back(error):
                    raise
                raise CommitUnknown(result) from error
            return result

    async def _flush_in_time(self) -> None:
        while self._deferred:
            await asyncio.sleep(DEFER_SECONDS)
            await self._flush_deferred()

    async def _flush_deferred(self) -> None:
        try:
            for guild_id in list(self._deferred):
                await self.write(guild_id, lambda _session: None, kept=True)
        except Exception as error:
            log.warning("Can't note where some cards were posted yet: %s", reason(error))

    async def execute(self, statement: Executable, *, guild_id: int = 0) -> None:
        """Run one statement that the journal need not see."""
        await self.write(guild_id, lambda session: session.connection().execute(statement))

    async def checkpoint(self) -> bool:
        """Empty SQLite's write-ahead log, where erased values would otherwise linger.

        False if a reader still needs the log. It is then emptied soon after that reader ends.
        """
        if not self._sqlite or await self._empty_the_log():
            return True
        if self._checkpointing is None or self._checkpointing.done():
            self._checkpointing = asyncio.create_task(self._keep_checkpointing())
        return False

    async def _keep_checkpointing(self) -> None:
        while True:
            await asyncio.sleep(CHECKPOINT_AGAIN_SECONDS)
            if await self._empty_the_log():
                return

    async def _empty_the_log(self) -> bool:
        try:
            async with self._writes.turn(0), self.engine.connect() as connection:
                await connection.exec_driver_sql(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
                try:
                    busy = await connection.scalar(text("PRAGMA wal_checkpoint(TRUNCATE)"))
                finally:
                    usual = engine.BUSY_TIMEOUT_MS
                    await connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")
        except Exception as error:
            if fault_of(error) is None:
                raise
            log.warning("Can't empty the write-ahead log yet: %s", reason(error))
            return False
        return not busy

    @asynccontextmanager
    async def _prepared(
        self, guild_id: int, answers: dict[Hashable, object]
    ) -> AsyncIterator[None]:
        """Do what `leave_the_loop` or `read_ahead` asks, so that the caller can try again."""
        try:
            yield
        except _NotReady as needed:
            async with self._preparing.turn(guild_id):
                await asyncio.to_thread(needed.prepare)
        except _NotRead as needed:
            answers[needed.key] = await self.read(needed.work, guild_id=guild_id)

    @asynccontextmanager
    async def _turn(
        self, lane: Lane, guild_id: int, begin: Begin
    ) -> AsyncIterator[AsyncConnection]:
        async with lane.turn(guild_id) as queue:
            connection = None
            try:
                connection = await self._begun(begin, guild_id)
                yield connection
            except Exception as error:
                # Whoever is waiting would wait as long again, only to fail in the same way.
                fault = fault_of(error)
                if fault is Fault.LOCKED:
                    (lane if self._sqlite else queue).outage.record(error)
                elif fault is Fault.UNREACHABLE and connection is None:
                    lane.outage.record(error)
                raise
            finally:
                if connection:
                    await connection.close()

    async def _begun(self, begin: Begin, guild_id: int, *, again: bool = True) -> AsyncConnection:
        connection = await self.engine.connect()
        try:
            await connection.run_sync(begin, guild_id)
        except BaseException as error:
            await connection.close()
            # The connection may have died in the pool. No work has run yet, so take a new one.
            if again and fault_of(error) is Fault.UNREACHABLE:
                return await self._begun(begin, guild_id, again=False)
            raise
        return connection


def _begin_reading(connection: Connection, _guild_id: int) -> None:
    if connection.dialect.name == "sqlite":
        _begin_in_sqlite(connection, "BEGIN")
    else:
        # A read needs one snapshot, as in SQLite, or an export could hold half of a command.
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def _begin_writing(connection: Connection, guild_id: int) -> None:
    if connection.dialect.name == "sqlite":
        _begin_in_sqlite(connection, "BEGIN IMMEDIATE")
    else:
        wait = f"{engine.BUSY_TIMEOUT_MS}ms"
        connection.execute(_LOCK_SERVER, {"guild": guild_id, "wait": wait})


def _begin_in_sqlite(connection: Connection, statement: str) -> None:
    """Send BEGIN straight to the driver, which saves a twentieth of a whole command."""
    connection.begin()
    connection.connection.run_async(lambda driver: driver.execute_fetchall(statement))
