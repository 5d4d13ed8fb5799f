"""The heaviest legal commands: how they grow, and how long they keep another server waiting.

A scene plays at some share of its largest size, and hands each heavy step to `timed`.
"""

import asyncio
import itertools
import string
import time
from contextlib import asynccontextmanager

from benchmarks import uploads
from benchmarks.measure import Measure, medians
from benchmarks.tables import Plays, crowd, set_a_small_table, url
from benchmarks.wire import Wire

_ELSEWHERE, _NEIGHBOUR = 500, 600
_databases = itertools.count()


async def npcs(wire, share, timed):
    gm, copies = wire.seat(), max(499 // share, 2)
    names = itertools.islice(itertools.product(string.ascii_lowercase, repeat=2), 200)
    skills = ", ".join(f"art {first}{second}{first} 3" for first, second in names)
    await gm.slash("campaign create", name="Horde", game="bbow")

    def create():
        return gm.slash("npc create", name="Thug", sheet=skills, copies=copies)

    (await timed("`/npc create`, 499 with 200 skills", create())).says(f"{copies}")
    (await timed("Its `/undo`", gm.slash("undo"))).says("Undone")
    await create()
    starting = gm.slash("fight start", fighters="Thug")
    (await timed("`/fight start` with them all", starting)).says("Round 1")
    export = await timed("`/campaign export` of them", gm.slash("campaign export"))
    importing = wire.seat(_ELSEWHERE).slash("campaign import", file=export.files[0])
    (await timed("`/campaign import` of that", importing)).says("Imported")


async def factions(wire, share, timed):
    gm = wire.seat()
    await set_a_small_table(gm)
    for number in range(max(200 // share, 4)):
        await gm.slash("faction add", name=f"Faction {number}", tier=3)
        await gm.slash("clock create", name=f"Plot {number}", faction=f"Faction {number}")
    turn = gm.press(await gm.slash("faction turn"), "All of them")
    (await timed("`/faction turn` with 200", turn)).says("The factions move")
    (await timed("`/faction list` with 200", gm.slash("faction list"))).says("Faction 0")


async def history(wire, share, timed):
    gm = wire.seat()
    await set_a_small_table(gm)
    await gm.slash("clock create", name="Mistake")
    await gm.slash("faction add", name="The Grey Wardens")
    await gm.slash("roll action", action="prowl", note="A note, which an erasure must find.")
    await asyncio.to_thread(crowd, wire.bot.database.url.database, entries=100_000 // share)
    (await timed("`/undo` under 100,000 entries", gm.slash("undo", entry="4"))).says("Undone")
    hiding = gm.slash("faction set", name="The Grey Wardens", hidden=True)
    (await timed("Hiding a faction under those", hiding)).says("Wardens")
    (await timed("`/campaign stats` of those", gm.slash("campaign stats"))).says("dice")
    export = await timed("`/campaign export` of those", gm.slash("campaign export"))
    assert export.files
    asked = await gm.slash("privacy erase")
    (await timed("`/privacy erase` of those", gm.press(asked, "Erase"))).says("Erased")
    asked = await gm.slash("campaign delete")
    (await timed("`/campaign delete` of those", gm.press(asked, "Delete"))).says("Deleted")


async def floods(wire, share, timed):
    await set_a_small_table(wire.seat())

    async def flood(times, members, command, **options):
        calls = []
        for number in range(times // share):
            calls.append(wire.seat(user=100 + number % members).send(command, **options))
            # As the gateway hands them over.
            await asyncio.sleep(0)
        await asyncio.gather(*(call.finished() for call in calls))
        return calls[0]

    await timed("1,000 `/log` from 50 members", flood(1_000, 50, "log"))
    huge = flood(300, 1, "roll dice", expression="1000d10000")
    (await timed("One member's 300 rolls of 1,000 dice", huge)).is_public()
    file = await asyncio.to_thread(uploads.long_history, share)
    importing = wire.seat(_ELSEWHERE).slash("campaign import", file=file)
    (await timed("`/campaign import` of 650,000 entries", importing)).says("Imported")


@asynccontextmanager
async def _fresh(folder):
    async with Wire(url(folder, f"heavy-{next(_databases)}")) as wire:
        yield wire


async def _play(scene, folder, share):
    """For each step: its seconds, the neighbour's worst wait, and its usual one."""
    found = {}
    async with _fresh(folder) as wire:
        neighbour = Plays(wire.seat(_NEIGHBOUR, user=_NEIGHBOUR))
        usual = None

        async def timed(name, step):
            nonlocal usual
            if usual is None:
                await set_a_small_table(neighbour.gm)
                (usual,) = await medians(30, neighbour.tick)
            start, heavy = time.perf_counter(), asyncio.ensure_future(step)
            ended = []
            heavy.add_done_callback(lambda _: ended.append(time.perf_counter()))
            probes = (
                _worst_wait(probe, heavy) for probe in (neighbour.tick, neighbour.autocomplete)
            )
            worst = max(await asyncio.gather(*probes))
            found[name] = (ended[0] - start, worst, usual)
            return await heavy

        await scene(wire, share, timed)
    return found


async def _worst_wait(probe, heavy, pause=0.05):
    """Counted from when each was due, since a frozen loop can't even dispatch one."""
    worst = 0
    while not heavy.done():
        due = time.perf_counter() + pause
        await asyncio.sleep(pause)
        late = time.perf_counter() - due
        worst = max(worst, late + await probe())
    return worst


async def measure(scene, folder, shrink):
    whole = await _play(scene, folder, shrink)
    found = [
        Measure.ratio(f"Wait behind: {name}", worst, usual, at_most=30)
        for name, (_, worst, usual) in whole.items()
    ]
    if scene not in (floods, uploads.uploading):
        tenth = await _play(scene, folder, 10 * shrink)
        for name, (seconds, *_) in whole.items():
            found.append(Measure.ratio(f"Growth: {name}", seconds, tenth[name][0], at_most=12))
    return found
