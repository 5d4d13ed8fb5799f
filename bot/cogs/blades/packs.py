"""/pack"""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Suggested
from bot.cogs.core.uploads import play_file
from bot.cogs.options import names_of
from bot.packs import SHIPPED
from bot.play.blades.context import BladesContext
from bot.play.blades.packs import edits as packs
from bot.readers.packs import read_upload
from bot.rules import limits
from bot.store.blades.packs import PackRow
from bot.ui.blades.packs import lay_out
from bot.ui.presenters import present


def _allow(ctx: BladesContext) -> Callable[[bytes], str]:
    ctx.require_gm("add a pack")
    return read_upload


class Packs(commands.Cog):
    pack_group = app_commands.Group(
        name="pack",
        description="Blades: abilities, playbooks or a whole game, from a file",
        extras={"needs": BladesContext},
    )

    @pack_group.command(description="GM: add a pack, or replace one of the same name")
    @app_commands.describe(file="A pack's .toml file", name="Or one that comes with the bot")
    async def add(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: Transform[str, Suggested(lambda *_: SHIPPED)] = "",
    ) -> None:
        if file is None:
            await play(interaction, packs.add, None, name)
            return
        await play_file(
            interaction,
            file,
            allow=_allow,
            largest=limits.PACK_BYTES,
            work=lambda ctx, text: packs.add(ctx, text, name),
        )

    @pack_group.command(name="list", description="This campaign's packs", extras={"reads": True})
    async def show_all(self, interaction: Interaction) -> None:
        await play(interaction, packs.show_all)

    @pack_group.command(description="GM: take a pack out; /undo brings it back")
    @with_options(name=Option(Suggested(names_of(PackRow)), "Its whole name"))
    async def remove(self, interaction: Interaction, name: str) -> None:
        await play(interaction, packs.remove, name)

    @pack_group.command(
        description="GM: a pack's file, to edit and add again",
        extras={"reads": True, "private": True},
    )
    @app_commands.describe(name="Which; by default the last one added")
    async def export(
        self,
        interaction: Interaction,
        name: Transform[str, Suggested(lambda ctx, _: [*ctx.names(PackRow), *SHIPPED])] = "",
    ) -> None:
        await play(interaction, packs.export, name)


async def setup(bot: Client) -> None:
    present.register(lay_out)
    await bot.add_cog(Packs())
