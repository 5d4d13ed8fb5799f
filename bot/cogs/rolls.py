"""/roll and /odds, to which each game adds subcommands, and /roll dice."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, anywhere, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Discreet, Name, Others, Text
from bot.cogs.options import BLIND, REMARK, SECRET
from bot.play import dice, saved_rolls
from bot.play.core.context import Context
from bot.rules import limits


def _saved_names(ctx: Context, others: Others) -> list[str]:
    return saved_rolls.suggestions(ctx, others.get("expression") or "")


class Rolls(commands.Cog):
    roll_group = anywhere(app_commands.Group(name="roll", description="Roll dice"))

    @roll_group.command(
        description="Roll any dice, such as 2d6 + 3 or 4d6kh3", extras={"needs": Context}
    )
    @with_options(
        expression=Option(
            Name(_saved_names, longest=limits.SHEET_LINE),
            "2d6+3, 4d6kh3, d20+5 adv, 6d10>=7, 3d6!, 6x 4d6k3, a comment; or a saved name",
        ),
        secret=Option(Discreet, SECRET, False),
        blind=Option(Discreet, BLIND, False),
        note=REMARK,
        save=Option(Text, "Keep the expression under this name, for you in this campaign", ""),
        forget=Option(
            Discreet, "Remove the saved roll that expression names, and roll nothing", False
        ),
    )
    async def dice(
        self, interaction: Interaction, expression: str, forget: bool, **given: Any
    ) -> None:
        if forget:
            await play(interaction, saved_rolls.forget, expression)
        else:
            await play(interaction, dice.roll_dice, expression, **given)


async def setup(bot: Client) -> None:
    await bot.add_cog(Rolls())
    extras = {"reads": True, "private": True}
    odds = app_commands.Group(name="odds", description="Exact chances, privately", extras=extras)
    bot.tree.add_command(anywhere(odds))
