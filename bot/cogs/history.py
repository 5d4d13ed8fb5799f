"""/undo, /log and /pending"""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.transformers import (
    Suggested,
)
from bot.play import pending
from bot.play.history import log, undo
from bot.ui.log import lay_out as lay_out_log
from bot.ui.presenters import present


class History(commands.Cog):
    @app_commands.command(name="undo", description="Take back one whole command or press")
    @app_commands.describe(
        entry="Its number in /log; by default your latest, or for a GM the campaign's"
    )
    async def take_back(
        self,
        interaction: Interaction,
        entry: Transform[str, Suggested(lambda table, _: undo.offers(table))] = "",
    ) -> None:
        await play(interaction, undo.undo, entry)

    @app_commands.command(
        name="log",
        description="What has happened, newest first",
        extras={"reads": True, "private": True},
    )
    async def show_log(self, interaction: Interaction) -> None:
        await play(interaction, log.show)

    @app_commands.command(
        name="pending",
        description="The cards that wait on someone",
        extras={"reads": True, "private": True},
    )
    async def show_pending(self, interaction: Interaction) -> None:
        await play(interaction, pending.show)


async def setup(bot: Client) -> None:
    present.register(lay_out_log)
    await bot.add_cog(History())
