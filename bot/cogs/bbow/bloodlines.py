"""/bloodline"""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.bbow.options import BloodlineName, Target
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Suggested, Text, TextOption
from bot.cogs.options import AS, CHARACTER, Playable, names_of
from bot.play.bbow.context import BbowContext
from bot.play.bbow.sheet import bloodlines, clarity
from bot.rules import limits
from bot.rules.names import NONE
from bot.store.bbow.bloodlines import OwnBloodline

_INSTEAD = "/character edit, which holds the playbook and abilities"
OwnName = Transform[str, Suggested(names_of(OwnBloodline))]


class Bloodlines(commands.Cog):
    bloodline_group = app_commands.Group(
        name="bloodline",
        description="BBOW: bloodlines and their powers",
        extras={"needs": BbowContext, "instead": _INSTEAD},
    )

    @bloodline_group.command(
        name="list", description="Every bloodline, with its bonuses", extras={"reads": True}
    )
    async def show_all(self, interaction: Interaction) -> None:
        await play(interaction, bloodlines.show_all)

    @bloodline_group.command(name="set", description="Change a character's bloodline")
    @app_commands.describe(name=f"The bloodline, or {NONE}", character=AS)
    async def take(
        self, interaction: Interaction, name: BloodlineName, character: Playable = ""
    ) -> None:
        await play(interaction, bloodlines.take, character, name)

    @bloodline_group.command(description="GM: add a bloodline of your own, or change one")
    @with_options(
        name=Option(Suggested(names_of(OwnBloodline)), "Its name"),
        bonuses=Option(Text, "Such as: force +2, dex -1; or none", ""),
        powers=Option(
            TextOption(longest=limits.SHEET_LINE), "Ranked powers, with commas between; or none", ""
        ),
    )
    async def define(self, interaction: Interaction, name: str, bonuses: str, powers: str) -> None:
        await play(interaction, bloodlines.define, name, bonuses, powers)

    @bloodline_group.command(description="GM: delete a bloodline of your own")
    @app_commands.describe(name="Its whole name")
    async def delete(self, interaction: Interaction, name: OwnName) -> None:
        await play(interaction, bloodlines.delete, name)

    @bloodline_group.command(
        name="clarity", description="A Vamp drinks, or with no victim ends Clarity"
    )
    @with_options(
        victim=Option(Target, "Whose blood; their player or the GM confirms", ""),
        character=CHARACTER,
    )
    async def use_clarity(self, interaction: Interaction, victim: str, character: str) -> None:
        await play(interaction, clarity.use, character, victim)


async def setup(bot: Client) -> None:
    await bot.add_cog(Bloodlines())
