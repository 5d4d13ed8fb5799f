"""/session end and /advance"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import OneOf, Others, Suggested
from bot.cogs.options import CHARACTER
from bot.play.blades.advancement import advances, crew, session
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import upgrades
from bot.rules import limits
from bot.rules.blades.upgrades import UpgradeKind


def _tracks(ctx: BladesContext, _others: Others) -> list[tuple[str, str]]:
    return advances.tracks(ctx)


def _choices(ctx: BladesContext, others: Others) -> list[str]:
    typed = others.get("track")
    tracks = [advances.track_named(ctx, typed)] if typed else list(ctx.content.tracks)
    if tracks == [advances.CREW]:
        return upgrades.on_offer(ctx) if crew.is_ready(ctx) else []
    who = ctx.named_character(others.get("character") or "")
    return [choice for track in tracks for choice in advances.choices(ctx, who, track)]


class Advancement(commands.Cog):
    session_group = app_commands.Group(
        name="session",
        description="Blades: the game session",
        extras={"needs": BladesContext, "instead": "/recap"},
    )

    @session_group.command(description="GM: a recap, then everyone's advancement ticks")
    async def end(self, interaction: Interaction) -> None:
        await play(interaction, session.end)

    @app_commands.command(
        description="Blades: spend a full track of ticks",
        extras={"needs": BladesContext, "instead": "/character set"},
    )
    @with_options(
        track=Option(Suggested(_tracks, longest=limits.NAME), "The track to spend"),
        choice=Option(
            Suggested(_choices),
            "The action, ability or upgrade; leave it out to see what is legal",
            "",
        ),
        kind=Option(OneOf(UpgradeKind), "What the crew's choice is", None),
        character=CHARACTER,
    )
    async def advance(self, interaction: Interaction, track: str, **given: Any) -> None:
        await play(interaction, advances.advance, track, **given)


async def setup(bot: Client) -> None:
    await bot.add_cog(Advancement())
