"""/character"""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.blades.content import AbilityList, PlaybookName
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Others, PersonOption, Suggested, Text, TextOption
from bot.cogs.options import CharacterName, Playable
from bot.play.bbow.sheet import bloodlines
from bot.play.blades.context import BladesContext
from bot.play.blades.sheet.away import set_away
from bot.play.characters import arrivals, roster, words
from bot.play.core.caller import Person
from bot.play.core.context import Context
from bot.rules import limits
from bot.rules.drafts import Draft
from bot.ui.bbow.sheet import lay_out as lay_out_bbow_sheet
from bot.ui.blades.sheet import lay_out as lay_out_blades_sheet
from bot.ui.presenters import present

_LINE = "Names and values: an action and its dots, stress 1 (Blades); dex d10, knives 4 (BBOW)"
_WHOSE = "Which character; by default your active one"
SheetLine = Transform[str, TextOption(longest=limits.SHEET_LINE, discreet=True)]


def _bloodlines(ctx: Context, _others: Others) -> list[str]:
    return bloodlines.names(ctx)


class Characters(commands.Cog):
    character_group = app_commands.Group(name="character", description="Make and keep characters")

    @character_group.command(description="Make a character")
    @with_options(
        name=Option(Text, "The character's name"),
        sheet=Option(SheetLine, _LINE, ""),
        playbook=Option(PlaybookName, "Blades: the playbook's name", ""),
        bloodline=Option(Suggested(_bloodlines), "BBOW: the bloodline, if any", ""),
        player=Option(PersonOption, "Who plays them, if not you (GM)", None),
        abilities=Option(AbilityList, "Blades: special abilities, with commas between", ""),
    )
    async def create(self, interaction: Interaction, player: Person | None, **given: Any) -> None:
        await play(interaction, arrivals.create, Draft(owner_id=None, **given), player)

    @character_group.command(
        name="set", description="Change numbers on a sheet; a sign adjusts, as in coin +2"
    )
    @with_options(sheet=Option(SheetLine, _LINE), character=Option(Playable, _WHOSE, ""))
    async def set_sheet(self, interaction: Interaction, sheet: str, character: str) -> None:
        await play(interaction, roster.set_sheet, character, sheet)

    @character_group.command(description="Show a sheet", extras={"reads": True})
    @app_commands.describe(character="Whose; by default your active character")
    async def show(self, interaction: Interaction, character: CharacterName = "") -> None:
        await play(interaction, roster.show, character)

    @character_group.command(
        name="list", description="Everyone in the campaign", extras={"reads": True}
    )
    async def show_all(self, interaction: Interaction) -> None:
        await play(interaction, roster.show_all)

    @character_group.command(description="Pick which of your characters you play")
    @app_commands.describe(character="Which")
    async def switch(self, interaction: Interaction, character: Playable) -> None:
        await play(interaction, roster.switch, character)

    @character_group.command(
        description="Change the words on a sheet: look, items…",
        extras={"reads": True, "private": True},
    )
    @app_commands.describe(character=_WHOSE)
    async def edit(self, interaction: Interaction, character: Playable = "") -> None:
        await play(interaction, words.edit, character)

    @character_group.command(description="Rename a character")
    @app_commands.describe(name="The new name", character=_WHOSE)
    async def rename(self, interaction: Interaction, name: Text, character: Playable = "") -> None:
        await play(interaction, roster.rename, character, name)

    @character_group.command(description="Hand a character to another player")
    @app_commands.describe(player="The new player", character=_WHOSE)
    async def give(
        self, interaction: Interaction, player: PersonOption, character: Playable = ""
    ) -> None:
        await play(interaction, roster.give, character, player)

    @character_group.command(
        description="Blades: sit out, so that no card waits for you",
        extras={"needs": BladesContext, "instead": "/character retire"},
    )
    @app_commands.describe(back="Come back into play", character=_WHOSE)
    async def away(
        self, interaction: Interaction, back: bool = False, character: Playable = ""
    ) -> None:
        await play(interaction, set_away, character, back)

    @character_group.command(description="Take a character out of play, keeping the sheet")
    @app_commands.describe(character=_WHOSE, retired="False brings them back (GM)")
    async def retire(
        self, interaction: Interaction, character: Playable = "", retired: bool = True
    ) -> None:
        await play(interaction, roster.retire, character, retired)

    @character_group.command(description="Delete a character; /undo brings them back")
    @app_commands.describe(character=_WHOSE)
    async def delete(self, interaction: Interaction, character: Playable = "") -> None:
        await play(interaction, roster.delete, character)


async def _sheet_of(interaction: Interaction, member: discord.User) -> None:
    await play(interaction, roster.show, member.mention)


async def setup(bot: Client) -> None:
    bot.tree.add_command(
        app_commands.ContextMenu(name="Sheet", callback=_sheet_of, extras={"reads": True})
    )
    present.register(lay_out_blades_sheet)
    present.register(lay_out_bbow_sheet)
    await bot.add_cog(Characters())
