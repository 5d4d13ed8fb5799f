"""/import"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, act_of
from bot.cogs.core.transformers import OneOf, PersonOption
from bot.play.core.acts import Act
from bot.play.core.report import Result
from bot.play.imports import preview
from bot.rules.imports import files
from bot.rules.imports.records import What
from bot.ui import imports
from bot.ui.labour import in_turn
from bot.ui.presenters import present


class Imports(commands.Cog):
    @app_commands.command(
        name="import",
        description="Bring in sheets, a crew, factions, clocks or people, after a preview",
    )
    @app_commands.describe(
        file="CSV, a Foundry actor, a sheet as text, or a zip of those. Leave it out to paste",
        what="What a spreadsheet's rows are, if its header doesn't say",
        player="Who plays the character, if not you (GM)",
    )
    async def bring_in(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        what: Transform[What, OneOf(What)] | None = None,
        player: PersonOption | None = None,
    ) -> None:
        responder = interaction.client.responder

        def asking(function: Callable[[Any], Result]) -> Act:
            return replace(act_of(interaction, function), writes=False)

        async def prepare() -> Act:
            if file is None:
                return asking(partial(preview.ask_for_text, what=what, player=player))
            # Rights first, so that nobody who may not import makes the bot fetch a file.
            rights = asking(partial(preview.allow, what=what, player=player))
            allowed = (await responder.perform(interaction, rights)).replies[0].result
            assert isinstance(allowed, preview.Allowed)
            files.require_size(file.size)
            haul = await in_turn(partial(allowed.reader.upload, file.filename), await file.read())
            return act_of(interaction, partial(preview.offer, haul=haul, player=player))

        # A form must be the first answer, so it can't be deferred.
        await responder.respond(interaction, prepare, defers=file is not None, discreet=True)


async def setup(bot: Client) -> None:
    present.register(imports.lay_out)
    await bot.add_cog(Imports())
