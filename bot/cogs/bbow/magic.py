"""/cast and /spell"""

from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.bbow.options import GIVES, Targets, spells
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Between, OneOf, Suggested, Text
from bot.cogs.options import CHARACTER, CharacterName
from bot.play.bbow.context import BbowContext
from bot.play.bbow.magic import casts, effects, spellbook
from bot.play.bbow.magic.spellbook import Effect
from bot.rules.bbow.conditions import MOST_ROUNDS
from bot.rules.bbow.magic import Does

_MIX = "Such as solid 3, gas 2; or a spell's name"
Mix = Transform[str, Suggested(spells, discreet=True)]
_WHOSE = "Whose spellbook"


class Magic(commands.Cog):
    spell_group = app_commands.Group(
        name="spell",
        description="BBOW: spellbooks",
        extras={"needs": BbowContext, "instead": "/character edit"},
    )

    @app_commands.command(
        description="BBOW: roll to cast, then spend the points on a mix",
        extras={"needs": BbowContext, "instead": "/roll action"},
    )
    @with_options(
        mix=Option(Mix, _MIX, ""),
        intent=Option(Text, "For a new mix: what it should do", ""),
        target=Option(
            Targets, "Whom it falls on, with commas between; Thug means all its copies", ""
        ),
        character=CHARACTER,
    )
    async def cast(self, interaction: Interaction, mix: str, **given: Any) -> None:
        await play(interaction, casts.cast, typed=mix, **given)

    @spell_group.command(
        name="list",
        description="Show a spellbook",
        extras={"reads": True, "instead": "/character show"},
    )
    @app_commands.describe(character=_WHOSE)
    async def show_all(self, interaction: Interaction, character: CharacterName = "") -> None:
        await play(interaction, spellbook.show, character)

    @spell_group.command(description="GM: write what a mix does, or change just the parts given")
    @with_options(
        mix=Option(Mix, _MIX),
        effect=Option(Text, "What it does, in words", ""),
        name=Option(Text, "A name to cast it by, or none", ""),
        formula=Option(Text, "Dice rolled at each cast, such as 2d6; or none", ""),
        does=Option(OneOf(Does), "What those dice do; by default, wound", None),
        armour=Option(bool, "Whether armour comes off its wounds; by default not", None),
        condition=Option(
            Text, "The name of a condition that it gives, by default the spell's; or none", ""
        ),
        gives=Option(Text, GIVES, ""),
        rounds=Option(
            Between(low=0, high=MOST_ROUNDS),
            "How many rounds that condition lasts; 0 for until it is removed",
            None,
        ),
        character=Option(CharacterName, _WHOSE, ""),
    )
    async def define(
        self, interaction: Interaction, character: str, mix: str, effect: str, **given: Any
    ) -> None:
        await play(interaction, effects.define, character, mix, Effect(effect, **given))

    @spell_group.command(description="GM: take a spell out of a spellbook")
    @app_commands.describe(mix=_MIX, character=_WHOSE)
    async def forget(
        self, interaction: Interaction, mix: Mix, character: CharacterName = ""
    ) -> None:
        await play(interaction, spellbook.forget, character, mix)


async def setup(bot: Client) -> None:
    await bot.add_cog(Magic())
