"""The yardstick: the least that a command could do, with an ORM on the bot's own engine."""

import time

from sqlalchemy import make_url, text
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from bot.store.engine import open_engine


class _Base(DeclarativeBase):
    pass


class _Counter(_Base):
    __tablename__ = "bare_counters"
    id: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int]


class _Gauge(_Base):
    __tablename__ = "bare_gauges"
    id: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int]


class _Line(_Base):
    __tablename__ = "bare_lines"
    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


class Bare:
    def __init__(self, url, servers=1):
        self._engine, self._servers = open_engine(make_url(url)), servers

    async def __aenter__(self):
        async with self._engine.begin() as connection:
            await connection.run_sync(_Base.metadata.create_all)
        async with AsyncSession(self._engine) as session, session.begin():
            for server in range(self._servers):
                session.add_all([_Counter(id=server, value=0), _Gauge(id=server, value=0)])
        return self

    async def __aexit__(self, *_):
        await self._engine.dispose()

    async def transaction(self, server=0):
        """Seconds for two reads, two updates, an insert and the commit."""
        start = time.perf_counter()
        async with AsyncSession(self._engine) as session, session.begin():
            if self._engine.name == "sqlite":
                await session.execute(text("BEGIN IMMEDIATE"))
            counter, gauge = await session.get(_Counter, server), await session.get(_Gauge, server)
            counter.value += 1
            gauge.value += 1
            session.add(_Line(text="ticked"))
        return time.perf_counter() - start
