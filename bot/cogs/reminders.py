"""Sends the pings that have come due, every ten minutes."""

import logging

import discord
from discord.ext import commands, tasks

from bot.cogs.core.client import Client
from bot.play import reminders
from bot.ui import messages
from bot.ui.presenters import Shown
from bot.ui.sent import UNDELIVERED

log = logging.getLogger(__name__)


class Reminders(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self._bot = bot

    async def cog_load(self) -> None:
        self.remind.start()

    async def cog_unload(self) -> None:
        self.remind.cancel()

    @tasks.loop(minutes=10)
    async def remind(self) -> None:
        database, now = self._bot.database, discord.utils.utcnow()
        try:
            due = await reminders.campaigns_due(database, now, self._bot.settings.games)
            for guild_id, campaign_id in due:
                for reminder in await reminders.take(database, guild_id, campaign_id, now):
                    await self._send(reminder)
        except Exception:
            # An error would end the loop for good.
            log.exception("Could not send the reminders")

    @remind.before_loop
    async def _wait_for_discord(self) -> None:
        await self._bot.wait_until_ready()

    async def _send(self, reminder: reminders.Reminder) -> None:
        channel = self._bot.get_partial_messageable(reminder.channel_id)
        try:
            for message in await messages.render(reminder.campaign_id, Shown(reminder.report)):
                await channel.send(**message.to_send())
        except UNDELIVERED as error:
            log.info("A reminder in campaign %d was not sent: %s", reminder.campaign_id, error)


async def setup(bot: Client) -> None:
    await bot.add_cog(Reminders(bot))
