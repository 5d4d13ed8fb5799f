"""Seats a GM and three players, and makes a sample campaign through the real commands."""

import asyncio
import signal
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import discord
import simcord

from bot.app import create_bot
from bot.demo import bbow, blades
from bot.hosting.config import Failure
from bot.rules.dice import Rng
from bot.settings import Settings

_SAMPLES: dict[str, Any] = {"blades-0.3": blades, "blades": blades, "bbow": bbow}
_GM = "GM"
_TOPIC = "Type / for commands, or start with /help. Change the viewer above to play someone else."


@dataclass(frozen=True)
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    # The GM first, then each player by their character's name.
    seats: dict[str, simcord.MemberActor]

    def preview(self, port: int | None = None) -> Any:
        viewers = list(self.seats.values())
        return self.env.preview(self.channel, viewers=viewers, layout="channel", port=port)


@asynccontextmanager
async def practice_table(game: str, rng: Rng | None = None) -> AsyncIterator[PracticeTable]:
    with tempfile.TemporaryDirectory(prefix="tickwright-") as folder:
        # Built unchecked, so that no real setting or `.env` has any say here.
        settings = Settings.model_construct(database_url=f"sqlite+aiosqlite:///{folder}/table.db")
        bot = create_bot(settings, rng=rng)
        try:
            async with simcord.run(bot, settle_timeout=20) as env:
                yield await _set_up(env, game)
        finally:
            await bot.close()


async def _set_up(env: simcord.Env, game: str) -> PracticeTable:
    sample = _SAMPLES[game]
    env.backend.bot_user.name = "Tickwright"
    guild = env.create_guild("Practice table")
    channel = guild.create_text_channel("table", topic=_TOPIC)
    rights = discord.Permissions(manage_channels=True, manage_guild=True)
    host = guild.create_role("Host", permissions=rights)
    seats = {_GM: guild.add_member(env.create_user(_GM), roles=[host])}

    async def run(who: str, command: str, options: dict[str, Any]) -> None:
        answer = (await seats[who].slash(channel, command, **options)).response
        if answer is None or answer.content:
            raise RuntimeError(f"The sample's /{command} failed: {answer}")

    await run(_GM, "campaign create", {"name": "Ash and Tallow", "game": game})
    for name, sheet, bloodline in sample.CHARACTERS:
        seats[name] = guild.add_member(env.create_user(name))
        options = {"name": name, "sheet": sheet} | ({"bloodline": bloodline} if bloodline else {})
        await run(name, "character create", options)
    for command, options in sample.GM_COMMANDS:
        await run(_GM, command, options)
    for name, command, options in sample.PLAYER_COMMANDS:
        await run(name, command, options)
    return PracticeTable(env, channel, seats)


async def serve(game: str, port: int | None, browser: bool) -> None:
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with practice_table(game) as table, AsyncExitStack() as stack:
        try:
            page = await stack.enter_async_context(table.preview(port or None))
        except (OSError, simcord.SetupError) as error:
            raise Failure(f"The practice table could not open port {port}: {error}") from None
        print(f"The practice table is at {page.url}", flush=True)
        print("Nothing here reaches Discord, and nothing is kept. Ctrl+C ends it.", flush=True)
        if browser:
            webbrowser.open(page.url)
        ends = [asyncio.create_task(page.wait_closed()), asyncio.create_task(stopped.wait())]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for end in ends:
                end.cancel()
