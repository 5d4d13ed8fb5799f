"""/campaign"""

from contextlib import AsyncExitStack
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core import uploads
from bot.cogs.core.client import Client, Interaction, play, request_of
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import (
    Between,
    Discreet,
    OneOf,
    Others,
    PersonOption,
    RoleOption,
    Suggested,
    Text,
)
from bot.cogs.options import GameKey
from bot.packs import OFFERED
from bot.play import chronicle, registry
from bot.play.archive import imports
from bot.play.campaigns import lifecycle, members, overview, settings
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.dispatch import Request
from bot.play.history import sessions, tally
from bot.rules import limits
from bot.store import staging
from bot.store.campaigns import Scope
from bot.store.turns import Lane
from bot.ui import archive
from bot.ui.presenters import present
from bot.ui.tally import lay_out as lay_out_tally


def _campaigns(ctx: Context, _others: Others) -> list[str]:
    return [campaign.name for campaign in lifecycle.in_server(ctx)]


def _settings(ctx: CampaignContext, _others: Others) -> list[tuple[str, str]]:
    return [(f"{name} (now {value})", name) for name, value in ctx.settings.items()]


def _values(ctx: CampaignContext, others: Others) -> list[tuple[str, str]]:
    setting = settings.named(ctx, others.get("name") or "")
    return [(f"{value}: {meaning}", value) for value, meaning in setting.meanings]


class Campaigns(commands.Cog):
    campaign_group = app_commands.Group(name="campaign", description="Start and run a campaign")

    def __init__(self) -> None:
        # Servers take turns at exports, which then can't add up in memory.
        self._exports = Lane(width=2, each=1)

    @campaign_group.command(
        description="Start a campaign, with you as its GM", extras={"needs": Context}
    )
    @app_commands.describe(
        name="What to call it",
        game="Blades in the Dark (0.3 notes or published), or BBOW",
        pack="Blades: begin with another game, or other rules, that come with the bot",
        scope="Where it is played; threads follow",
    )
    async def create(
        self,
        interaction: Interaction,
        name: Text,
        game: GameKey,
        scope: Transform[Scope, OneOf(Scope)] | None = None,
        pack: Transform[str, Suggested(lambda _ctx, _others: OFFERED)] = "",
    ) -> None:
        await play(interaction, lifecycle.create, name, game, scope, pack)

    @campaign_group.command(
        description="This campaign's GMs, channels and settings", extras={"reads": True}
    )
    async def show(self, interaction: Interaction) -> None:
        await play(interaction, overview.show)

    @campaign_group.command(
        name="list",
        description="The campaigns in this server",
        extras={"needs": Context, "reads": True},
    )
    async def show_all(self, interaction: Interaction) -> None:
        await play(interaction, overview.show_all)

    @campaign_group.command(
        description="GM: play a campaign in this channel", extras={"needs": Context}
    )
    @with_options(
        name=Option(Suggested(_campaigns), "The campaign"),
        scope=Option(
            OneOf(Scope), "This channel (default), its category or the server", Scope.CHANNEL
        ),
    )
    async def channel(self, interaction: Interaction, name: str, scope: Scope) -> None:
        await play(interaction, lifecycle.point_channel, name, scope)

    @campaign_group.command(description="GM: add or remove a GM")
    @app_commands.describe(
        member="A member", role="A role, for all who have it", remove="Remove instead of adding"
    )
    async def gm(
        self,
        interaction: Interaction,
        member: PersonOption | None = None,
        role: RoleOption | None = None,
        remove: bool = False,
    ) -> None:
        await play(interaction, members.change_gm, member, role, remove)

    @campaign_group.command(description="GM: bar a member from the campaign")
    @app_commands.describe(member="Who", lift="Let them back instead")
    async def kick(
        self, interaction: Interaction, member: PersonOption, lift: bool = False
    ) -> None:
        await play(interaction, members.kick, member, lift)

    @campaign_group.command(description="GM: change a house rule")
    @with_options(
        name=Option(Suggested(_settings), "The setting"),
        value=Option(Suggested(_values), "Its new value"),
    )
    async def setting(self, interaction: Interaction, name: str, value: str) -> None:
        await play(interaction, settings.change, name, value)

    @campaign_group.command(description="GM: set the number of the game session under way")
    @app_commands.describe(number="Later sessions count on from it")
    async def session(
        self, interaction: Interaction, number: Transform[int, Between(low=1)]
    ) -> None:
        await play(interaction, sessions.renumber, number)

    @campaign_group.command(name="new-day", description="GM: end the day, and what lasted for it")
    async def new_day(self, interaction: Interaction) -> None:
        await play(interaction, settings.new_day)

    @campaign_group.command(
        description="GM: delete a campaign for good; asks first",
        extras={"needs": Context, "reads": True, "private": True},
    )
    @app_commands.describe(name="Its whole name; by default this channel's")
    async def delete(
        self, interaction: Interaction, name: Transform[str, Suggested(_campaigns)] = ""
    ) -> None:
        await play(interaction, lifecycle.ask_to_delete, name)

    @campaign_group.command(
        description="GM: a copy to keep, and a chronicle to read",
        extras={"reads": True, "private": True},
    )
    @app_commands.describe(
        before="Only the history before this entry's number, if it all won't fit"
    )
    async def export(
        self,
        interaction: Interaction,
        before: Transform[int, Between(low=1, high=limits.IMPORT_NUMBER)] | None = None,
    ) -> None:
        async def prepare() -> Request:
            await held.enter_async_context(self._exports.turn(interaction.guild_id or 0))
            return request_of(interaction, lambda ctx: chronicle.export(ctx, before))

        async with AsyncExitStack() as held:
            await interaction.client.responder.respond(interaction, prepare, discreet=True)

    @campaign_group.command(
        name="import",
        description="Restore an export as a new campaign, with you as its GM",
        extras={"needs": Context, "private": True},
    )
    @app_commands.describe(
        file="The .json or .json.zip from /campaign export",
        name="What to call it; by default its old name",
        scope="Where it is played; threads follow",
    )
    async def restore(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: Text = "",
        scope: Transform[Scope, OneOf(Scope)] | None = None,
    ) -> None:
        async with AsyncExitStack() as held:
            prepare = partial(self._take_in, interaction, file, name, scope, held)
            await interaction.client.responder.respond(interaction, prepare, discreet=True)

    async def _take_in(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str,
        scope: Scope | None,
        held: AsyncExitStack,
    ) -> Request:
        """Do all of an import but its last step. `held` cleans up afterwards, whatever happens."""
        database, guild_id = interaction.client.database, interaction.guild_id or 0
        await uploads.ask(interaction, lambda ctx: lifecycle.require_may_found(ctx, name, scope))
        read = partial(registry.read_export, interaction.user.id)
        async with uploads.streaming(
            interaction, file, limits.IMPORT_BYTES, read, archive.IMPORT_LIMITS
        ) as parts:
            arrival: imports.Arrival = next(parts)
            typed = name or arrival.header.name
            await uploads.ask(interaction, lambda c: lifecycle.require_may_found(c, typed, scope))
            staged = await imports.begin(database, guild_id, arrival.header)
            held.push_async_callback(staging.discard, database, guild_id, staged)
            await imports.copy(database, guild_id, staged, parts)
        return request_of(
            interaction, lambda ctx: imports.restore(ctx, staged, arrival, name, scope)
        )

    @campaign_group.command(
        description="The faces rolled against the expected: are the dice fair?",
        extras={"reads": True},
    )
    @app_commands.describe(
        player="Whose rolls; by default everyone's",
        sides="Which die; by default the one rolled most",
        secret="Count secret rolls too, and show only you (GM)",
    )
    async def stats(
        self,
        interaction: Interaction,
        player: PersonOption | None = None,
        sides: Transform[int, Between(low=2, high=limits.SIDES)] | None = None,
        secret: Discreet = False,
    ) -> None:
        await play(interaction, tally.tally, player, sides, secret)


async def setup(bot: Client) -> None:
    present.register(archive.lay_out)
    present.register(lay_out_tally)
    await bot.add_cog(Campaigns())
