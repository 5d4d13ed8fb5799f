"""/fight"""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.suggestions import one_more
from bot.cogs.core.transformers import OneOf, Others, Suggested
from bot.cogs.options import CHARACTER, CharacterName
from bot.play.bbow.context import BbowContext
from bot.play.bbow.fight import (
    actions,  # noqa: F401 (it registers the handlers of a turn's card)
    departures,
    roster,
    rounds,
    tracker,
)
from bot.rules import limits
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Leaving


def _fighters(ctx: BbowContext, others: Others) -> list[str]:
    return one_more(others.get("fighters"), ctx.names(BbowCharacter, ~BbowCharacter.retired))


class Fights(commands.Cog):
    fight_group = app_commands.Group(
        name="fight",
        description="BBOW: action points, turns and upkeep",
        extras={"needs": BbowContext, "instead": "/roll action and /clock create"},
    )

    @fight_group.command(
        description="GM: roll action points and post the tracker",
        extras={"instead": "/score start"},
    )
    @app_commands.describe(fighters="Names with commas between; leave out to pick")
    async def start(
        self,
        interaction: Interaction,
        fighters: Transform[str, Suggested(_fighters, longest=limits.SHEET_LINE)] = "",
    ) -> None:
        await play(interaction, roster.start, fighters=fighters)

    @fight_group.command(description="GM: bring someone in, or move them to another side")
    @with_options(
        character=Option(CharacterName, "Who joins; Thug means all its copies"),
        side=Option(
            Suggested(lambda ctx, _: roster.sides(ctx)), "Players, NPCs, or any other name", ""
        ),
    )
    async def add(self, interaction: Interaction, character: str, side: str) -> None:
        await play(interaction, roster.add, character, side)

    @fight_group.command(
        name="next", description="Pass the turn; after the last, run upkeep and a new round"
    )
    async def next_turn(self, interaction: Interaction) -> None:
        await play(interaction, rounds.next_turn)

    @fight_group.command(
        description="Bring the tracker to the foot of the channel", extras={"reads": True}
    )
    async def show(self, interaction: Interaction) -> None:
        await play(interaction, tracker.show)

    @fight_group.command(description="Flee or yield")
    @with_options(
        how=Option(OneOf(Leaving), "By default, flee", Leaving.FLEE),
        character=CHARACTER,
    )
    async def leave(self, interaction: Interaction, how: Leaving, character: str) -> None:
        await play(interaction, departures.leave, character, how)

    @fight_group.command(
        description="GM: convert wounds once more and clear the rest",
        extras={"instead": "/score payoff"},
    )
    async def end(self, interaction: Interaction) -> None:
        await play(interaction, rounds.end)


async def setup(bot: Client) -> None:
    await bot.add_cog(Fights())
