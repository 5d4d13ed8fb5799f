"""/npc"""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.bbow.options import BloodlineName
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.transformers import Between, Text, Words
from bot.play.bbow.sheet import npcs
from bot.play.bbow.table import BbowTable
from bot.rules import limits


class Npcs(commands.Cog):
    npc_group = app_commands.Group(
        name="npc",
        description="BBOW: the GM's characters",
        extras={"needs": BbowTable, "private": True, "instead": "/faction add or /clock create"},
    )

    @npc_group.command(description="Make an NPC, whose sheet only the GM sees")
    @app_commands.describe(
        name="The NPC's name",
        sheet="Such as: dex d8, swords 5, armour 1, limit 3",
        bloodline="The bloodline, if any",
        copies="How many, numbered",
    )
    async def create(
        self,
        interaction: Interaction,
        name: Text,
        sheet: Transform[str, Words(longest=limits.SHEET_LINE)] = "",
        bloodline: BloodlineName = "",
        copies: Transform[int, Between(low=1, high=limits.CHARACTERS)] = 1,
    ) -> None:
        await play(interaction, npcs.create, name, sheet, bloodline, copies)


async def setup(bot: Client) -> None:
    await bot.add_cog(Npcs())
