"""Commands: their time, their statements, a crowded database, and 200 at once."""

import asyncio
import itertools
import re
import sqlite3
import statistics
import time
from contextlib import closing

from sqlalchemy import Engine, event, make_url, text
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from benchmarks.measure import Measure
from benchmarks.wire import Wire
from bot.store.engine import open_engine

AT_ONCE = 200


class _Base(DeclarativeBase):
    pass


class _Counter(_Base):
    __tablename__ = "counters"
    id: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int]


class _Gauge(_Base):
    __tablename__ = "gauges"
    id: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int]


class _Line(_Base):
    __tablename__ = "lines"
    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


def url(folder, name):
    return f"sqlite+aiosqlite:///{folder / name}.db"


async def _bare_engine(folder):
    """Opened as the bot's is: WAL, synchronous=FULL."""
    engine = open_engine(make_url(url(folder, "bare")))
    async with engine.begin() as connection:
        await connection.run_sync(_Base.metadata.create_all)
    async with AsyncSession(engine) as session, session.begin():
        session.add_all([_Counter(id=1, value=0), _Gauge(id=1, value=0)])
    return engine


async def _bare(engine):
    start = time.perf_counter()
    async with AsyncSession(engine) as session, session.begin():
        await session.execute(text("BEGIN IMMEDIATE"))
        counter, gauge = await session.get(_Counter, 1), await session.get(_Gauge, 1)
        counter.value += 1
        gauge.value += 1
        session.add(_Line(text="ticked"))
    return time.perf_counter() - start


def plays(wire):
    """Each is called again and again, so each leaves the table as it found it."""
    ways = itertools.cycle([1, -1])

    async def roll():
        taken = await wire.slash("roll action", action="prowl", push="die")
        await wire.slash("stress", amount=-2)
        return taken

    return {
        "/clock tick": lambda: wire.slash("clock tick", name="Alert", ticks=next(ways)),
        "/roll action with a push": roll,
        "autocomplete": lambda: wire.slash("clock tick", focused="name", name="a"),
        "/log": lambda: wire.slash("log"),
    }


async def _medians(rounds, *runs):
    """Interleaved, so that the machine's moods fall on all alike. A tenth warms up first."""
    taken = [[await run() for run in runs] for _ in range(rounds + rounds // 10)]
    return [statistics.median(column) for column in zip(*taken[-rounds:], strict=True)]


async def against_a_bare_transaction(folder, rounds):
    engine = await _bare_engine(folder)
    async with Wire(url(folder, "small")) as wire:
        await wire.set_the_table()
        timed = dict(list(plays(wire).items())[:2])
        bare, *ours = await _medians(rounds, lambda: _bare(engine), *timed.values())
        found = [
            Measure.ratio(f"{name} / bare transaction", seconds, bare, at_most=2)
            for name, seconds in zip(timed, ours, strict=True)
        ]
        for name, options in (
            ("clock tick", {"name": "Alert"}),
            ("roll action", {"action": "prowl", "push": "die"}),
        ):
            count = await _statements(wire.slash(name, **options))
            found.append(Measure(f"SQL statements of /{name}", count, "", at_most=10))
    await engine.dispose()
    return found


async def _statements(command):
    """All but COMMIT, which the driver sends itself. Those that follow the reply count too."""
    seen = []

    def count(_connection, _cursor, statement, *_):
        seen.append(statement)

    event.listen(Engine, "before_cursor_execute", count)
    await command
    event.remove(Engine, "before_cursor_execute", count)
    return len(seen)


def _crowd(file, campaigns, entries):
    """Copies the one real campaign into other servers, and repeats its last roll's rows."""
    with closing(sqlite3.connect(file)) as db, db:

        def copy(table, times, where, **replaced):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            picked = ", ".join(replaced.get(column, f'"{column}"') for column in columns)
            numbers = f"n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {times})"
            rows = f"SELECT {picked} FROM {table}, n WHERE {where}"
            db.execute(f"WITH RECURSIVE {numbers} INSERT INTO {table} {rows}")

        other = {"campaign_id": "1 + i", "guild_id": "1000 + i", "interaction_id": "NULL"}
        copy("campaigns", campaigns - 1, "id = 1", id="1 + i", **other)
        for table in ("places", "members", "characters", "blades_characters", "clocks", "entries"):
            copy(table, campaigns - 1, "campaign_id = 1", **other)
        (last,) = db.execute("SELECT max(number) FROM entries").fetchone()
        latest = f"campaign_id = 1 AND number = {last}"
        copy("entries", entries - last, latest, number="number + i", interaction_id="i")
        copy("cards", entries // 2, "campaign_id = 1", id="id + i")
        db.execute("UPDATE campaigns SET last_id = last_id + ? WHERE id = 1", [entries])


async def in_a_crowded_database(folder, rounds, campaigns, entries):
    for name, share in (("tenth", 10), ("whole", 1)):
        async with Wire(url(folder, name)) as wire:
            await wire.set_the_table()
            await wire.slash("roll action", action="prowl")
        _crowd(folder / f"{name}.db", campaigns // share, entries // share)
    async with Wire(url(folder, "tenth")) as tenth, Wire(url(folder, "whole")) as whole:
        found = []
        for (name, small), large in zip(plays(tenth).items(), plays(whole).values(), strict=True):
            few, many = await _medians(rounds, small, large)
            found.append(Measure.ratio(f"{name}, crowded / a tenth", many, few, at_most=1.2))
        return found


async def all_at_once(folder):
    async with Wire(url(folder, "rush")) as wire:
        await wire.set_the_table()
        calls = [wire.dispatch("character set", sheet="stash +1") for _ in range(AT_ONCE)]
        first = calls[0].dispatched
        await asyncio.gather(*(call.seconds() for call in calls))
        sheet = wire.dispatch("character show")
        await sheet.seconds()
    kept = int(re.search(r"Stash (\d+)", str(sheet.body))[1])
    slowest = max(call.acknowledged for call in calls) - first
    return [
        Measure(f"{AT_ONCE} at once: last acknowledgement", slowest, " s", at_most=3),
        Measure(f"{AT_ONCE} at once: updates lost", AT_ONCE - kept, "", at_most=0),
    ]
