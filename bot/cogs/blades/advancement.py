"""/session end and /advance"""

from typing import Literal

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.transformers import OneOf, Others, Suggested
from bot.cogs.options import AS, Playable
from bot.play.blades.advancement import advances, crew, session
from bot.play.blades.crew import upgrades
from bot.play.blades.table import BladesTable
from bot.rules.blades.advancement import Track
from bot.rules.blades.upgrades import UpgradeKind

AnyTrack = Literal["insight", "prowess", "resolve", "playbook", "crew"]


def _choices(table: BladesTable, others: Others) -> list[str]:
    track = others.get("track")
    if track == advances.CREW:
        return upgrades.on_offer(table) if crew.is_ready(table) else []
    who = table.named_character(others.get("character") or "")
    tracks = [each for each in Track if track in (None, each)]
    return [action.label for each in tracks for action in advances.choices(table, who, each)]


class Advancement(commands.Cog):
    session_group = app_commands.Group(
        name="session",
        description="Blades: the game session",
        extras={"needs": BladesTable, "instead": "/campaign new-day"},
    )

    @session_group.command(description="A recap, then everyone's advancement ticks")
    async def end(self, interaction: Interaction) -> None:
        await play(interaction, session.end)

    @app_commands.command(
        description="Blades: spend a full track of ticks",
        extras={"needs": BladesTable, "instead": "/character set"},
    )
    @app_commands.describe(
        track="The track to spend",
        choice="The action, ability or upgrade; leave it out to see what is legal",
        kind="What the crew's choice is",
        character=AS,
    )
    async def advance(
        self,
        interaction: Interaction,
        track: AnyTrack,
        choice: Transform[str, Suggested(_choices)] = "",
        kind: Transform[UpgradeKind, OneOf(UpgradeKind)] | None = None,
        character: Playable = "",
    ) -> None:
        await play(
            interaction, advances.advance, track, choice=choice, kind=kind, character=character
        )


async def setup(bot: Client) -> None:
    await bot.add_cog(Advancement())
