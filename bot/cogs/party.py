"""/party"""

from discord import app_commands
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.play import party


class Party(commands.Cog):
    @app_commands.command(
        description="Everyone's numbers, in one message that keeps itself current",
        extras={"reads": True},
    )
    async def party(self, interaction: Interaction) -> None:
        await play(interaction, party.post)


async def setup(bot: Client) -> None:
    await bot.add_cog(Party())
