import asyncio
import random

import pytest

from bot.play.blades.rolls import action
from bot.play.blades.rolls.terms import Texts
from bot.play.core import card_messages
from bot.play.core.lookup import Repeated
from bot.rules.blades.effect import Push
from bot.rules.blades.rolls import ActionRoll
from bot.rules.refusal import Refusal
from bot.store.clocks import Clock
from bot.store.database import Database
from tests.club import dump
from tests.faults import load
from tests.faults.load import play, strain, tick, totals


@pytest.fixture(params=["one bot", "two bots"])
async def bots(request, database, database_url):
    """A second bot shares none of the first one's locks, so only the database orders them."""
    if request.param == "one bot":
        yield [database, database]
        return
    other = Database(database_url)
    yield [database, other]
    await other.close()


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr("bot.store.engine.BUSY_TIMEOUT_MS", 120_000)


async def test_200_ticks_and_stress_changes_at_once_lose_nothing(bots):
    commands = [(n, command(n)) for n in range(100) for command in (tick, strain)]
    await asyncio.gather(*(play(bots[n // 15 % 2], command) for n, command in commands))
    assert await totals(bots[0]) == (100, 100, 200)


async def test_an_interaction_delivered_20_times_at_once_applies_once(bots):
    deliveries = (play(bots[n % 2], tick(0), interaction=1 << 62) for n in range(20))
    results = await asyncio.gather(*deliveries, return_exceptions=True)
    assert sum(isinstance(result, Repeated) for result in results) == 19
    assert await totals(bots[0]) == (1, 0, 1)


async def test_two_presses_of_roll_at_once_roll_once(bots):
    roll, texts = ActionRoll(dice=2, pushes=[Push.DIE]), Texts(character="Rogue 0")
    posted = await play(bots[0], lambda table: action.prepare(table, roll, texts))

    def press_roll(table):
        return card_messages.pressed.function(table, posted.replies[0].card_id, "roll~", "0")

    results = await asyncio.gather(*(play(bot, press_roll) for bot in bots), return_exceptions=True)
    (refused,) = (result for result in results if isinstance(result, Refusal))
    assert "already been answered" in str(refused)
    stored = await bots[0].read(lambda session: dump(session, history=True))
    assert [len(entry["dice"].split()) for entry in stored["entries"] if entry["dice"]] == [3]
    assert sum(sheet["stress"] for sheet in stored["blades_characters"]) == 2


@pytest.mark.parametrize("error", [RuntimeError, Refusal])
async def test_a_failure_in_mid_command_changes_nothing_and_spoils_no_other(database, error):
    def fails_half_way(table):
        load.turn_the_wheels(table)
        table.session.flush()
        raise error

    before = await database.read(lambda session: dump(session, history=True))
    with pytest.raises(error):
        await play(database, fails_half_way)
    assert await database.read(lambda session: dump(session, history=True)) == before

    mixed = [play(database, each) for each in (fails_half_way, load.turn_the_wheels) * 10]
    results = await asyncio.gather(*mixed, return_exceptions=True)
    assert [isinstance(result, error) for result in results] == [True, False] * 10
    assert len(await load.journal(database)) == 10


async def test_reads_among_cancelled_and_refused_writes_see_what_is_stored(checked_cache, bots):
    def read(table):
        assert table.find(Clock, "Clock 0").filled == table.character("Rogue 0").stress

    def refused(table):
        table.find(Clock, "Clock 0").filled += 1
        raise Refusal

    def cancelled(table):
        report = load.turn_the_wheels(table)
        asyncio.current_task().cancel()
        return report

    async def one_by_one(rng):
        for _ in range(30):
            work = rng.choice([read, read, refused, cancelled, *[load.turn_the_wheels] * 2])
            task = asyncio.create_task(play(rng.choice(bots), work, writes=work is not read))
            await asyncio.wait([task])
            assert task.cancelled() or isinstance(task.exception(), Refusal | None)

    await asyncio.gather(*(one_by_one(random.Random(seed)) for seed in range(4)))
    assert await load.journal(bots[0])


async def test_two_processes_on_one_campaign_lose_no_update(postgres_url):
    database = Database(postgres_url)
    await load.set_the_table(database)
    shares = (range(10**6, 10**6 + 100), range(10**7, 10**7 + 100))
    pipes, together = [load.processes.Pipe(duplex=False) for _ in shares], load.processes.Barrier(2)
    started = [
        load.spawn(load.keep_busy, postgres_url, share, answered, together)
        for share, (_, answered) in zip(shares, pipes, strict=True)
    ]
    assert load.exit_codes(started) == [0, 0]
    assert sorted(await load.journal(database)) == [*shares[0], *shares[1]]
    await database.close()


def test_processes_starting_together_migrate_once(empty_url):
    """A second migration would fail on the tables of the first."""
    together = load.processes.Barrier(4)
    started = [load.spawn(load.start_up, empty_url, together) for _ in range(4)]
    assert load.exit_codes(started) == [0] * 4
