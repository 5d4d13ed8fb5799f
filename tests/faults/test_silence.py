"""PostgreSQL stops answering, with no error and no hang-up, behind a relay on loopback."""

import asyncio

import pytest
from sqlalchemy import make_url, text

from bot.store.database import Database
from bot.store.faults import CommitUnknown, Fault, fault_of


class Relay:
    def __init__(self, port):
        self.port = port
        self.links, self.dead = [], []
        self.is_down = False
        self.serving = []

    def cut(self):
        """Those open now carry nothing more, as when a router forgets them."""
        self.dead += self.links

    def mend(self):
        for link in self.links:
            link.close()
        self.is_down = False

    async def serve(self, from_bot, to_bot):
        self.serving.append(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self.links += [to_bot, to_server]
        if self.is_down:
            self.cut()
        copies = (self._copy(from_bot, to_server), self._copy(from_server, to_bot))
        await asyncio.gather(*copies, return_exceptions=True)

    async def _copy(self, source, target):
        while data := await source.read(1 << 16):
            if target not in self.dead:
                target.write(data)
        if target not in self.dead:
            target.close()


@pytest.fixture
async def relay(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.store.engine.BUSY_TIMEOUT_MS", 500)
    monkeypatch.setattr("bot.store.engine.SILENCE_SECONDS", 1.5)
    url = make_url(postgres_url)
    if url.host != "127.0.0.1":
        pytest.skip("needs a PostgreSQL server on loopback")
    made = Relay(url.port)
    async with await asyncio.start_server(made.serve, "127.0.0.1") as server:
        through = url.set(port=server.sockets[0].getsockname()[1])
        made.database = Database(through.render_as_string(hide_password=False))
        await made.database.execute(text("CREATE TABLE tally AS SELECT 0 AS n"))
        await asyncio.gather(*(made.database.read(tally, guild_id=n) for n in range(6)))
        yield made
        made.mend()
        await made.database.close()
        await asyncio.gather(*made.serving)


def tally(session):
    return session.scalar(text("SELECT n FROM tally"))


def add_one(session):
    return session.scalar(text("UPDATE tally SET n = n + 1 RETURNING n"))


async def test_idle_connections_that_went_silent_are_replaced_unseen(relay):
    relay.cut()
    assert await relay.database.write(1, add_one) == 1
    relay.cut()
    assert await relay.database.read(tally) == 1


async def test_silence_in_mid_command_and_at_the_commit_is_told_truly(relay):
    def cut_then_add(session):
        relay.cut()
        add_one(session)

    def add_then_cut(session):
        add_one(session)
        relay.cut()

    with pytest.raises(TimeoutError) as failure:
        await relay.database.write(1, cut_then_add)
    assert fault_of(failure.value) is Fault.UNREACHABLE
    with pytest.raises(CommitUnknown):
        # As with a command, only the commit follows the work of a kept write.
        await relay.database.write(2, add_then_cut, kept=True)
    relay.mend()
    assert await relay.database.write(1, add_one) == 1


async def test_a_silent_server_fails_the_queue_and_the_health_check_and_then_recovers(relay):
    database, relay.is_down = relay.database, True
    relay.cut()
    queued = [database.write(n % 50, add_one) for n in range(200)]
    errors = await asyncio.gather(*queued, database.ping(), return_exceptions=True)
    assert {fault_of(error) for error in errors} == {Fault.UNREACHABLE}
    assert len(set(errors)) < 20
    relay.mend()
    assert await database.write(1, add_one) == 1


async def test_closing_does_not_wait_for_a_silent_server(relay):
    relay.cut()
    closing = asyncio.create_task(relay.database.close())
    for _ in range(1_000):
        await asyncio.sleep(0)
    assert closing.done()
