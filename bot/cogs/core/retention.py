"""Watches which servers the bot is in, so that those it has left are forgotten in time."""

import asyncio
import logging

import discord
from discord.ext import tasks

from bot.play.privacy import retention
from bot.store.database import Database

log = logging.getLogger(__name__)


class Retention:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database

    def start(self) -> None:
        """Call once the client is ready: before that, every server looks absent."""
        if not self.sweep.is_running():
            self.sweep.start()

    async def close(self) -> None:
        # A cancel that lands inside the database driver can be swallowed, so insist.
        while (task := self.sweep.get_task()) and not task.done():
            task.cancel()
            await asyncio.wait([task], timeout=1)

    async def joined(self, guild: discord.Guild) -> None:
        await retention.set_left(self._database, guild.id, None)

    async def removed(self, guild: discord.Guild) -> None:
        await retention.set_left(self._database, guild.id, discord.utils.utcnow())

    @tasks.loop(hours=6)
    async def sweep(self) -> None:
        try:
            await retention.sweep(self._database, self._present, discord.utils.utcnow())
        except Exception:
            # An error would end the loop for good.
            log.exception("Could not check for servers that the bot has left")

    def _present(self, guild_id: int) -> bool | None:
        client = self._client
        if not client.is_ready() or not self._is_ours(guild_id):
            return None
        # A server in an outage stays in the cache, marked unavailable.
        return client.get_guild(guild_id) is not None

    def _is_ours(self, guild_id: int) -> bool:
        client = self._client
        shard = (guild_id >> 22) % (client.shard_count or 1)
        if isinstance(client, discord.AutoShardedClient):
            return client.shard_ids is None or shard in client.shard_ids
        return shard == (client.shard_id or 0)
