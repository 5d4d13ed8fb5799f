"""/counter"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Between, Name, Number, OneOf, Others
from bot.cogs.options import CHARACTER
from bot.play.core.campaign_context import CampaignContext
from bot.play.counters import edits, values
from bot.rules.counters import Resets


def _counters(ctx: CampaignContext, others: Others) -> list[str]:
    typed = others.get("character")
    who = ctx.character(typed) if typed else ctx.active_character()
    return [each.name for each in values.within_reach(ctx, None if others.get("shared") else who)]


class Counters(commands.Cog):
    @app_commands.command(description="Make or change a counter, such as gold, xp or arrows")
    @with_options(
        name=Option(Name(_counters), "The counter; a new name offers to make it"),
        amount=Option(
            Number, "How much to add, negative to take away; for a new one, its start", None
        ),
        new=Option(bool, "Make it", False),
        most=Option(Between(low=0), "The most that it holds; 0 for no most", None),
        resets=Option(
            OneOf(Resets), "When it goes back to the value that it has after this command", None
        ),
        shared=Option(bool, "It is the party's, not one character's", False),
        remove=Option(bool, "Take it off the sheet", False),
        character=CHARACTER,
    )
    async def counter(self, interaction: Interaction, **given: Any) -> None:
        options = edits.Options(given.pop("amount"), given.pop("most"), given.pop("resets"))
        await play(interaction, edits.run, options=options, **given)


async def setup(bot: Client) -> None:
    await bot.add_cog(Counters())
