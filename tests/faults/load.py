"""Commands run straight on `play`, as SimCord can't run two at once."""

import asyncio
import itertools
import multiprocessing
import random
from datetime import UTC, datetime

from sqlalchemy import func, select

import bot.app  # noqa: F401 (it lists the games)
from bot.play.blades.sheet import stress
from bot.play.campaigns import lifecycle
from bot.play.characters import arrivals
from bot.play.clocks import ticks
from bot.play.core.caller import Caller
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.dispatch import Request, perform
from bot.rules.drafts import Draft
from bot.store.blades.characters import BladesCharacter
from bot.store.clocks import Clock
from bot.store.database import Database
from bot.store.journal import Entry

GUILD = 1 << 60
CLOCKS, SEGMENTS = 10, 24
CHARACTERS = 15
_interactions = itertools.count(1)


async def play(
    database, function, interaction=None, name="load", needs=CampaignContext, writes=True
):
    caller = Caller(1, interaction or next(_interactions), datetime.now(UTC), GUILD, channel_id=2)
    return await perform(database, random.Random(), caller, Request(name, function, needs, writes))


async def set_the_table(database):
    def fill(table):
        for n in range(CLOCKS):
            table.add(Clock(name=f"Clock {n}", kind="tug-of-war", segments=SEGMENTS))
        for n in range(CHARACTERS):
            made = arrivals.create(table, Draft(f"Rogue {n}", None), None)
        return made

    await play(
        database,
        lambda visit: lifecycle.create(visit, "Ash", "blades", None),
        None,
        "setup",
        Context,
    )
    await play(database, fill, name="setup")


def tick(n):
    return lambda table: ticks.tick_named(table, f"Clock {n % CLOCKS}", 1, "")


def strain(n):
    return lambda table: stress.adjust(table, f"Rogue {n % CHARACTERS}", 1, "")


def turn_the_wheels(table):
    """Advance a clock and a stress track by one, in two flushes. Each wraps round at 8."""
    clock = table.find(Clock, "Clock 0")
    ticks.tick_named(table, "Clock 0", 1 if clock.filled < 7 else -7, "")
    table.session.flush()
    rogue = table.character("Rogue 0")
    return stress.adjust(table, "Rogue 0", 1 if rogue.stress < 7 else -7, "")


async def totals(database):
    """Segments filled, stress marked and commands journalled."""
    sums = (
        select(func.sum(Clock.filled)),
        select(func.sum(BladesCharacter.stress)),
        select(func.count()).where(Entry.act == "load"),
    )
    return await database.read(lambda session: tuple(map(session.scalar, sums)))


async def journal(database):
    """The interactions applied, once it is checked that the entries add up to what is stored."""
    query = select(Entry.interaction_id, Entry.changes).where(Entry.act == "load")
    entries = await database.read(lambda s: s.execute(query.order_by(Entry.number)).all())
    for done, (_, changes) in enumerate(entries):
        steps = [(*each["before"].values(), *each["after"].values()) for each in changes]
        assert steps == [(done % 8, (done + 1) % 8)] * 2
    assert await totals(database) == (len(entries) % 8, len(entries) % 8, len(entries))
    return [interaction for interaction, _ in entries]


def keep_busy(url, interactions, answered, together=None):
    """A process's whole life: eight commands at a time, each reported once it has committed."""
    waiting = iter(interactions)

    async def one_by_one(database):
        for interaction in waiting:
            await play(database, turn_the_wheels, interaction)
            answered.send(interaction)

    async def main():
        database = Database(url)
        await asyncio.gather(*(one_by_one(database) for _ in range(8)))
        await database.close()

    if together:
        together.wait(120)
    asyncio.run(main())


def start_up(url, together):
    async def main():
        database = Database(url)
        await database.open()
        await database.ping()
        await database.close()

    together.wait(120)
    asyncio.run(main())


# Forked from a server that has done the imports, so that fifty processes take seconds.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__])


def spawn(function, *arguments):
    process = processes.Process(target=function, args=arguments, daemon=True)
    process.start()
    return process


def exit_codes(started):
    for process in started:
        process.join(180)
    return [process.exitcode for process in started]
