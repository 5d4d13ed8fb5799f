"""/specialise and /technique"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.bbow.options import Target, acting_sheet
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Others, Suggested, Text
from bot.cogs.options import CHARACTER
from bot.play.bbow import skills
from bot.play.bbow.context import BbowContext
from bot.play.bbow.sheet import techniques
from bot.rules.bbow.techniques import Technique
from bot.rules.names import NONE
from bot.ui.bbow import ranks
from bot.ui.presenters import present


def _own_skills(ctx: BbowContext, others: Others) -> list[str]:
    return [skill.name for skill in acting_sheet(ctx, others).skills]


def _specialisations(ctx: BbowContext, others: Others) -> list[str]:
    skill = acting_sheet(ctx, others).skill(others.get("skill") or "")
    return [each.name for each in skill.specialisations] if skill else []


def _techniques(ctx: BbowContext, others: Others) -> list[str]:
    sheet = acting_sheet(ctx, others)
    known = [technique.value for technique in Technique if sheet.technique_rank(technique)]
    return [*known, NONE] if sheet.active else known


class Skills(commands.Cog):
    @app_commands.command(
        description="BBOW: name, rename or remove one of a skill's specialisations",
        extras={"needs": BbowContext, "instead": "/character edit"},
    )
    @with_options(
        skill=Option(Suggested(_own_skills), "The skill"),
        name=Option(Suggested(_specialisations), "The specialisation's name"),
        within=Option(Suggested(_specialisations), "An earlier one that it narrows", ""),
        rename=Option(Text, "A new name for it", ""),
        remove=Option(bool, "Take it off the sheet", False),
        character=CHARACTER,
    )
    async def specialise(self, interaction: Interaction, **given: Any) -> None:
        await play(interaction, skills.specialise, **given)

    @app_commands.command(
        description="BBOW: make a technique the active one, or switch it off",
        extras={"needs": BbowContext, "instead": "/character edit"},
    )
    @with_options(
        name=Option(Suggested(_techniques), "The technique, or none to switch it off"),
        target=Option(Target, "For Iron Gaze: the opponent", ""),
        character=CHARACTER,
    )
    async def technique(
        self, interaction: Interaction, name: str, target: str, character: str
    ) -> None:
        await play(interaction, techniques.activate, character, name, target)


async def setup(bot: Client) -> None:
    present.register(ranks.lay_out)
    await bot.add_cog(Skills())
