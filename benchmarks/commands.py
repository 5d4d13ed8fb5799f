"""Everyday commands: their time, their statements, a crowded database, and many at once."""

import asyncio
import re
import time

from benchmarks.bare import Bare
from benchmarks.measure import Measure, counted_statements, medians
from benchmarks.tables import Plays, crowd, set_a_small_table, set_a_veterans_table, url
from benchmarks.wire import Wire
from tests import postgres

AT_ONCE = 200
_ROUNDS = 4


async def against_a_bare_transaction(folder, shrink):
    async with Bare(url(folder, "bare")) as bare, Wire(url(folder, "small")) as wire:
        gm = wire.seat()
        await set_a_veterans_table(gm)
        plays = Plays(gm)
        base, tick, roll = await medians(200 // shrink, bare.transaction, plays.tick, plays.roll)
        again, first_tick, first_roll = await medians(
            100 // shrink, bare.transaction, plays.first_tick, plays.first_roll
        )
        await plays.tick()
        for_a_tick = await _statements(wire, "clock tick", name="Alert")
        await gm.slash("roll action", action="prowl")
        for_a_roll = await _statements(wire, "roll action", action="prowl", push="die")
    return [
        Measure.ratio("`/clock tick`, against a bare transaction", tick, base, at_most=1),
        Measure.ratio("A veteran's pushed roll, against the same", roll, base, at_most=1.5),
        Measure.ratio("That tick as a server's first command", first_tick, again),
        Measure.ratio("That roll, likewise", first_roll, again),
        Measure("SQL statements of that tick", for_a_tick, "", at_most=10),
        Measure("SQL statements of that roll", for_a_roll, "", at_most=10),
    ]


async def _statements(wire, command, **options):
    """Count all that a command sends but COMMIT. Other messages are redrawn later."""
    await wire.redrawn()
    with counted_statements() as seen:
        await wire.seat().slash(command, **options)
    # BEGIN goes straight to the driver, unseen.
    return len(seen) + 1


async def in_a_crowded_database(folder, shrink):
    for name, share in (("tenth", 10 * shrink), ("whole", shrink)):
        async with Wire(url(folder, name)) as wire:
            await set_a_veterans_table(wire.seat())
            await wire.seat().slash("roll action", action="prowl")
        crowd(folder / f"{name}.db", campaigns=10_000 // share, entries=100_000 // share)
    found = []
    async with Wire(url(folder, "tenth")) as tenth, Wire(url(folder, "whole")) as whole:
        small, large = Plays(tenth.seat()), Plays(whole.seat())
        for name, *runs in (
            ("`/clock tick` in a crowded database, against a tenth of it", small.tick, large.tick),
            ("The roll, likewise", small.roll, large.roll),
            ("Autocomplete, likewise", small.autocomplete, large.autocomplete),
            ("`/log`, likewise", small.log, large.log),
        ):
            few, many = await medians(100 // shrink, *runs)
            found.append(Measure.ratio(name, many, few, at_most=1.2))
    return found


async def all_at_once(folder, _shrink):
    async with Wire(url(folder, "rush")) as wire:
        await set_a_small_table(wire.seat())
        # A member may have 20 commands under way.
        members = [wire.seat(user=100 + number) for number in range(AT_ONCE // 20)]
        for member in members:
            await member.slash("character create", name=f"Rogue {member.user}")
        calls = [member.send("character set", sheet="stash +1") for member in members * 20]
        await asyncio.gather(*(call.finished() for call in calls))
        sheets = [await member.slash("character show") for member in members]
    kept = sum(int(re.search(r"Stash\W+(\d+)", sheet.text)[1]) for sheet in sheets)
    slowest = max(call.acknowledged for call in calls) - calls[0].dispatched
    return [
        Measure(f"{AT_ONCE} commands at once: the last acknowledgement", slowest, " s", at_most=3),
        Measure("Updates lost among those", AT_ONCE - kept, "", at_most=0),
    ]


async def sustained(folder, shrink):
    found = [await _sustained("SQLite", url(folder, "busy"), 200 // shrink, writers=1)]
    if postgres.programs():
        with postgres.cluster(durable=True) as cluster:
            address = cluster.url.replace("postgresql", "postgresql+asyncpg")
            found.append(await _sustained("PostgreSQL", address, 200 // shrink, writers=6))
    return found


async def _sustained(name, address, servers, writers):
    """Every server plays as fast as it is answered: a tick, a pushed roll, stress, and a tick."""
    places, each = asyncio.Semaphore(writers), 4

    async def ours(plays):
        await plays.tick()
        (await plays.gm.slash("roll action", action="prowl", push="die")).is_public()
        await plays.gm.slash("stress", amount=-2)
        await plays.tick()

    async def bare_ones(server):
        for _ in range(each):
            async with places:
                await bare.transaction(server)

    async def seconds(jobs):
        start = time.perf_counter()
        await asyncio.gather(*jobs)
        return time.perf_counter() - start

    async with Wire(address) as wire, Bare(address, servers) as bare:
        tables = [Plays(wire.seat(guild=1000 + 2 * n, user=5000 + n)) for n in range(servers)]
        await asyncio.gather(*(set_a_small_table(plays.gm) for plays in tables))
        await wire.redrawn()
        base = taken = 0
        # The two take turns, so that the machine's drift falls on both alike.
        for _ in range(_ROUNDS):
            base += await seconds(map(bare_ones, range(servers)))
            taken += await seconds(map(ours, tables)) + await seconds([wire.redrawn()])
    total = each * servers * _ROUNDS
    return Measure(
        f"Commands a second across {servers} servers on {name}, against bare transactions",
        base / taken,
        "×",
        at_least=0.7,
        detail=f"{total / taken:.0f} / {total / base:.0f} a second",
    )
