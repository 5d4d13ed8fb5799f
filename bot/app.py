"""The bot. `create_bot` is public; the rest is internal."""

import asyncio
import random
from typing import Any

import discord
from discord import app_commands

from bot.cogs.core import tree
from bot.cogs.core.presses import Presses
from bot.cogs.core.responder import Responder
from bot.cogs.core.retention import Retention
from bot.discovery import import_all
from bot.play.bbow.game import Bbow
from bot.play.blades.game import Blades
from bot.play.core.game import GAMES
from bot.rules.blades.edition import EDITIONS
from bot.rules.dice import Rng
from bot.settings import Settings
from bot.store.database import Database

__all__ = ["create_bot"]

GAMES.update({edition.key: Blades(edition) for edition in EDITIONS.values()}, bbow=Bbow())


def create_bot(settings: Settings, *, rng: Rng | None = None) -> discord.Client:
    """A bot that needs no token until it connects.

    Its `setup_hook` migrates the database and syncs the commands, and `close()` releases the
    database. Every die is one `rng.randint(1, sides)`.
    """
    for layer in ("store", "play", "ui", "cogs"):
        import_all(f"bot.{layer}")
    rng = random.SystemRandom() if rng is None else rng
    if settings.shard_count is None:
        return _Tickwright(settings, rng)
    return _Sharded(settings, rng, shard_count=settings.shard_count, shard_ids=settings.shard_ids)


class _Tickwright(discord.Client):
    def __init__(self, settings: Settings, rng: Rng, **sharding: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        self._settings = settings
        self._responder = Responder(self, Database(settings.database_url), rng)
        self._presses = Presses(self._responder)
        self._retention = Retention(self, self._responder.database)
        self.tree = app_commands.CommandTree(self)
        tree.fill(self.tree, self._responder)

    async def setup_hook(self) -> None:
        await self._responder.database.open()
        await tree.sync(self.tree, self._settings.dev_guild_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._presses.answer(interaction)

    async def on_ready(self) -> None:
        self._retention.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._retention.joined(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._retention.removed(guild)

    async def close(self) -> None:
        await self._retention.close()
        await self._responder.close()
        await super().close()
        await self._responder.database.close()


class _Sharded(_Tickwright, discord.AutoShardedClient):
    async def close(self) -> None:
        # discord.py can't close a sharded client that it has not set up.
        if not isinstance(self.loop, asyncio.AbstractEventLoop):
            await self.__aenter__()
        await super().close()
