"""/crew"""

from collections.abc import Sequence
from itertools import permutations
from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.blades.content import USE, RegionName, offers_on
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Between, OneOf, Others, Suggested, Text, TextOption
from bot.cogs.options import CharacterName, FactionName, names_of
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import assets, cohorts, numbers, prison, sheet, upgrades, words
from bot.play.blades.crew import coin as purses
from bot.rules import limits
from bot.rules.blades import cohorts as cohort_rules
from bot.rules.blades.cohorts import CohortKind
from bot.rules.blades.coin import Purse
from bot.rules.blades.hold import Route, Strength
from bot.rules.blades.packs.format import MOST_BOXES
from bot.rules.blades.packs.vocabulary import MOST_WANTED, On
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.names import NONE
from bot.store.blades.crews import Asset, Cohort, Upgrade
from bot.ui.blades.crew import lay_out
from bot.ui.presenters import present

_REMOVE = "Take it off the sheet"
InPrison = Transform[str, offers_on(On.PRISON)]
Harm = Literal["unharmed", "weakened", "impaired", "broken", "dead"]


def _upgrades(ctx: BladesContext, others: Others) -> list[str]:
    if others.get("remove"):
        return ctx.names(Upgrade)
    return upgrades.on_offer(ctx, UpgradeKind.ABILITY if others.get("kind") == "ability" else None)


def _types(ctx: BladesContext, _others: Others) -> list[str]:
    return [each.name for each in ctx.content.crew_types.values()]


def _one_or_two(traits: Sequence[str]) -> Suggested:
    pairs = [", ".join(pair) for pair in permutations(traits, 2)]
    return Suggested(lambda *_: [*traits, *pairs], longest=limits.NAME)


class Crew(commands.Cog):
    crew_group = app_commands.Group(
        name="crew", description="Blades: the crew", extras={"needs": BladesContext}
    )

    @crew_group.command(
        description="Make the campaign's crew, with a guide for the players",
        extras={"instead": "/character create"},
    )
    @app_commands.describe(
        name="The crew's name", type="What kind of crew it is; leave it out to be guided"
    )
    async def create(
        self,
        interaction: Interaction,
        name: Text,
        type: Transform[str, Suggested(_types, longest=limits.NAME)] = "",  # noqa: A002
    ) -> None:
        await play(interaction, numbers.create, name, type)

    @crew_group.command(
        description="The crew's sheet", extras={"reads": True, "instead": "/character list"}
    )
    async def show(self, interaction: Interaction) -> None:
        await play(interaction, sheet.show)

    @crew_group.command(
        name="set",
        description="GM: set the crew's numbers by hand",
        extras={"instead": "/character set"},
    )
    @with_options(
        tier=Option(Between(low=0, high=limits.POOL), "Its Tier in peace", None),
        rep=Option(Between(low=0), "Its rep", None),
        heat=Option(Between(low=0, high=MOST_BOXES), "Its heat", None),
        wanted=Option(Between(low=0, high=MOST_WANTED), "Its wanted level", None),
        coin=Option(Between(low=0), "Its coin", None),
        xp=Option(Between(low=0), "Ticks on its advancement track", None),
        hold_lost=Option(Between(low=0), "Hold lost to enemies (0.3)", None),
        strength=Option(OneOf(Strength), "Its hold in peace (published edition)", None),
        region=Option(
            RegionName, "The region to set heat or wanted in; alone, it moves the crew there", ""
        ),
    )
    async def set_numbers(self, interaction: Interaction, **given: Any) -> None:
        await play(interaction, numbers.set_numbers, **given)

    @crew_group.command(
        name="coin",
        description="Move coin between crew, character and stash",
        extras={"instead": "/character edit"},
    )
    @with_options(
        amount=Option(Between(low=1), "How much arrives"),
        to=Option(OneOf(Purse), "Where it goes"),
        source=Option(
            OneOf(Purse),
            "By default the crew pays a character, and a character pays the rest",
            None,
        ),
        character=Option(CharacterName, "Whose; by default your active character", ""),
    )
    async def move_coin(self, interaction: Interaction, **given: Any) -> None:
        await play(interaction, purses.move, **given)

    @crew_group.command(
        description="GM: add or remove an upgrade or ability", extras={"instead": "/character edit"}
    )
    @with_options(
        name=Option(
            Suggested(_upgrades),
            "One that the packs know works at once; any other is kept as text only",
        ),
        kind=Option(
            OneOf(UpgradeKind),
            "For one that no pack knows; an upgrade by default",
            UpgradeKind.UPGRADE,
        ),
        remove=Option(bool, _REMOVE, False),
        text=Option(Text, f"What it does, in your own words; {NONE} clears it", ""),
    )
    async def upgrade(self, interaction: Interaction, name: str, **given: Any) -> None:
        await play(interaction, upgrades.change, name, **given)

    @crew_group.command(
        description="GM: add, change, harm or remove a gang or an expert",
        extras={"instead": "/npc create"},
    )
    @with_options(
        name=Option(Suggested(names_of(Cohort)), "A new name, or one to change"),
        kind=Option(OneOf(CohortKind), "A new one is a gang by default", None),
        type=Option(TextOption(longest=limits.NAME), "What it is good at", ""),
        elite=Option(bool, "An elite cohort rolls +1d", None),
        harm=Option(Harm, "How hurt it is now", None),
        remove=Option(bool, _REMOVE, False),
        edges=Option(
            _one_or_two(cohort_rules.EDGES), f"One or two, such as loyal; {NONE} clears them", ""
        ),
        flaws=Option(
            _one_or_two(cohort_rules.FLAWS),
            f"As many as it has edges, such as wild; {NONE} clears them",
            "",
        ),
        armour=Option(bool, "It has a box of armour in each score", None),
    )
    async def cohort(self, interaction: Interaction, name: str, remove: bool, **given: Any) -> None:
        await play(interaction, cohorts.change, name, cohorts.Fields(**given), remove)

    @crew_group.command(
        description="Use up an asset that was acquired in downtime",
        extras={"instead": "/character edit"},
    )
    @with_options(asset=Option(Suggested(names_of(Asset, ~Asset.spent)), "The asset"))
    async def spend(self, interaction: Interaction, asset: str) -> None:
        await play(interaction, assets.spend, asset)

    @crew_group.command(
        description="GM: change the crew's name, words and xp items",
        extras={"reads": True, "private": True, "instead": "/character edit"},
    )
    async def edit(self, interaction: Interaction) -> None:
        await play(interaction, words.edit)

    @crew_group.command(
        name="tier",
        description="GM: rise a Tier, or hear all that is missing",
        extras={"instead": "/character set"},
    )
    @with_options(
        route=Option(OneOf(Route), "The mission that you vouch for (0.3)", None),
        faction=Option(FactionName, "The patron, or the faction exploited (0.3)", ""),
    )
    async def rise(self, interaction: Interaction, route: Route | None, faction: str) -> None:
        await play(interaction, numbers.rise, route, faction)

    @crew_group.command(
        description="GM: someone serves time to lower the wanted level (published edition)",
        extras={"instead": "/character retire"},
    )
    @with_options(
        character=Option(CharacterName, "Who; by default a friend with no sheet", ""),
        faction=Option(FactionName, "Whose status rises if it goes well", ""),
        use=Option(InPrison, USE, ""),
    )
    async def incarcerate(
        self, interaction: Interaction, character: str, faction: str, use: str
    ) -> None:
        await play(interaction, prison.serve_time, character, faction, use)


async def setup(bot: Client) -> None:
    present.register(lay_out)
    await bot.add_cog(Crew())
