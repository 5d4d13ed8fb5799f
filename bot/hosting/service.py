"""`tickwright run`, which checks all that it can before it contacts Discord."""

import asyncio
import logging
import signal
from collections.abc import Coroutine, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

import aiohttp
import discord
from sqlalchemy import make_url

from bot.app import create_bot
from bot.cogs.core.callers import invite_link
from bot.cogs.core.client import Client
from bot.hosting import daily, gateway, health
from bot.hosting.claim import claimed
from bot.hosting.config import Failure, token_of
from bot.hosting.interpreter import tune_python
from bot.settings import Settings
from bot.store.address import named
from bot.store.engine import check_sqlite
from bot.store.faults import reason

log = logging.getLogger(__name__)

_REJECTED = (
    "Discord rejected DISCORD_TOKEN, so reset it on the developer portal's Bot page and put the "
    "new one in .env."
)
_UNTRUSTED = "Python can't verify Discord's certificate"
_TRUST = (
    "On macOS, run Install Certificates.command in Python's folder under Applications. Elsewhere, "
    "install the ca-certificates package, or set SSL_CERT_FILE to your network's certificates."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord rejected SHARD_COUNT or SHARD_IDS.",
    4011: "The bot is in too many servers for its shards, so set SHARD_COUNT higher.",
}


async def run(settings: Settings) -> None:
    token, url = token_of(settings), make_url(settings.database_url)
    check_sqlite()
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    with claimed(url):
        bot = create_bot(settings)
        assert isinstance(bot, Client)
        try:
            # `async with` would skip our `close` if discord.py had begun its own.
            await bot.__aenter__()
            # Migrating before the login lets a migration finish even if a signal comes.
            await bot.database.open()
            if not stop.is_set():
                await _serve(bot, token, settings, stop)
        finally:
            await bot.close()
            health.pulse_file(settings).unlink(missing_ok=True)
    log.info("Stopped, with everything saved in %s", named(url))


async def _serve(bot: Client, token: str, settings: Settings, stop: asyncio.Event) -> None:
    jobs = [_connect(bot, token, settings), _keep_pulse(bot, settings)]
    if daily.is_our_job(settings):
        jobs.append(_keep_backing_up(bot, settings))
    await first_of(stop.wait(), *jobs)
    log.info("Stopping")


async def first_of(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run the jobs until one ends, cancel the rest, and raise whatever that one raised."""
    tasks = [asyncio.create_task(job) for job in jobs]
    done, running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    # Cancelling is repeated, since Python 3.11's `wait_for`, which discord.py connects with, drops
    # a cancellation that comes just as it succeeds.
    while running:
        for task in running:
            task.cancel()
        _, running = await asyncio.wait(running, timeout=1)
    for task in done:
        task.result()


async def _connect(bot: discord.Client, token: str, settings: Settings) -> None:
    await _log_in(bot, token, settings)
    tune_python()
    max_concurrency = 1
    if isinstance(bot, discord.AutoShardedClient):
        with reaching_discord():
            max_concurrency = (await bot.fetch_session_start_limits()).max_concurrency
    async with aclosing(gateway.Logins(make_url(settings.database_url), max_concurrency)) as logins:
        if settings.shard_count:
            bot.before_identify_hook = logins.wait_for_turn  # type: ignore[method-assign]
        try:
            await gateway.stay_connected(bot)
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection with code {error.code}."
            raise Failure(_CLOSE_CODES.get(error.code, closed)) from None


async def _log_in(bot: discord.Client, token: str, settings: Settings) -> None:
    with reaching_discord():
        try:
            await bot.login(token)
        except (discord.Forbidden, discord.NotFound):
            if not (settings.dev_guild_id and bot.application_id):
                raise
            raise Failure(
                f"The bot is not in the server that DEV_GUILD_ID names, so invite it with "
                f"{invite_link(bot.application_id)} and start again."
            ) from None
    assert bot.application_id is not None
    log.info(
        "Logged in as %s. Invite it to a server: %s", bot.user, invite_link(bot.application_id)
    )


@contextmanager
def reaching_discord() -> Iterator[None]:
    """Turn Discord's refusal, or its silence, into a `Failure`."""
    try:
        yield
    except discord.LoginFailure:
        raise Failure(_REJECTED) from None
    except discord.HTTPException as error:
        # The whole text is kept, since a refused sync names the command on its later lines.
        raise Failure(f"Discord refused the bot: {str(error).rstrip('.')}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Failure(f"{_UNTRUSTED} ({reason(error.certificate_error)}). {_TRUST}") from None
    except (OSError, aiohttp.ClientError) as error:
        raise Failure(f"Can't reach Discord: {reason(error)}.") from None


async def _keep_pulse(bot: Client, settings: Settings) -> None:
    await bot.wait_until_ready()
    log.info("Ready, in %d servers", len(bot.guilds))
    while True:
        if _is_connected(bot):
            await health.beat(health.pulse_file(settings), bot.database)
        await asyncio.sleep(health.BEAT_SECONDS)


async def _keep_backing_up(bot: discord.Client, settings: Settings) -> None:
    await bot.wait_until_ready()
    await daily.keep_backing_up(settings)


def _is_connected(bot: discord.Client) -> bool:
    if isinstance(bot, discord.AutoShardedClient):
        return not any(shard.is_closed() for shard in bot.shards.values())
    return bot.ws is not None and bot.ws.open
