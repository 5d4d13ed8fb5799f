"""/attack and /defend"""

from typing import Any, Literal

from discord import app_commands
from discord.ext import commands

from bot.cogs.bbow import options
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import with_options
from bot.cogs.options import AS, CHARACTER, REMARK, Playable
from bot.play.bbow.attack import strikes
from bot.play.bbow.context import BbowContext


class Attacks(commands.Cog):
    @app_commands.command(
        description="BBOW: attack, splitting your dice between hit and damage",
        extras={"needs": BbowContext, "instead": "/roll action"},
    )
    @with_options(
        target=options.TARGET,
        skill=options.ATTACK_SKILL,
        hit=options.HIT,
        using=options.USING,
        specialisations=options.SPECIALISATIONS,
        bonus=options.HIT_BONUS,
        note=REMARK,
        character=CHARACTER,
    )
    async def attack(self, interaction: Interaction, **given: Any) -> None:
        await play(interaction, strikes.attack, **given)

    @app_commands.command(
        description="BBOW: be asked how to defend, or use every defence left",
        extras={"needs": BbowContext, "instead": "/resist"},
    )
    @app_commands.describe(mode="Auto never waits for you", character=AS)
    async def defend(
        self, interaction: Interaction, mode: Literal["ask", "auto"], character: Playable = ""
    ) -> None:
        await play(interaction, strikes.set_defence, character, auto=mode == "auto")


async def setup(bot: Client) -> None:
    await bot.add_cog(Attacks())
