"""/ability"""

from collections.abc import Iterable
from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.blades.content import ActionName, AttributeName
from bot.cogs.blades.options import of_character
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Between, OneOf, Others, Suggested, Text, TextOption
from bot.cogs.options import CHARACTER, CharacterName
from bot.play.blades.context import BladesContext
from bot.play.blades.packs import abilities
from bot.play.blades.sheet import abilities as own
from bot.rules import limits
from bot.rules.blades.effect import Position
from bot.rules.blades.packs.effect_format import MOST_GIVEN
from bot.rules.blades.packs.vocabulary import Of, On, SpecialArmour
from bot.rules.blades.score import PlanKind
from bot.rules.names import NONE
from bot.store.blades.characters import BladesCharacter


@of_character
def _to_take(ctx: BladesContext, who: BladesCharacter) -> Iterable[str]:
    return [*(str(choice.value) for choice in own.dots_to_pick(ctx, who)), *own.on_offer(ctx, who)]


@of_character
def _held(ctx: BladesContext, who: BladesCharacter) -> Iterable[str]:
    return ctx.sheet(who).ability_names


def _counters(ctx: BladesContext, _others: Others) -> Iterable[str]:
    return [counter.name for counter in ctx.content.counters.values()]


Known = Transform[str, Suggested(lambda ctx, _: abilities.known_names(ctx))]
Holder = Transform[Of, OneOf(Of)] | None
Gift = Between(low=-MOST_GIVEN, high=MOST_GIVEN)
Price = Between(low=0, high=MOST_GIVEN)


class Abilities(commands.Cog):
    ability_group = app_commands.Group(
        name="ability",
        description="Blades: special abilities, which the bot applies",
        extras={"needs": BladesContext, "instead": "/technique"},
    )

    @ability_group.command(description="Put a special ability on your sheet")
    @with_options(
        name=Option(Suggested(_to_take), "Which. One that no pack knows is kept as text only"),
        choice=Option(ActionName, "The action that it is for, if it asks for one", ""),
        character=CHARACTER,
    )
    async def add(self, interaction: Interaction, name: str, choice: str, character: str) -> None:
        await play(interaction, own.add, character, name, choice)

    @ability_group.command(description="Take a special ability off your sheet")
    @with_options(name=Option(Suggested(_held), "Its whole name"), character=CHARACTER)
    async def remove(self, interaction: Interaction, name: str, character: str) -> None:
        await play(interaction, own.remove, character, name)

    @ability_group.command(
        description="What an ability, upgrade or claim does, and whether the bot applies it",
        extras={"reads": True},
    )
    @app_commands.describe(name="Which")
    async def show(self, interaction: Interaction, name: Known) -> None:
        await play(interaction, abilities.show, name)

    @ability_group.command(
        name="list",
        description="A character's abilities, or all that the campaign knows",
        extras={"reads": True, "private": True},
    )
    @app_commands.describe(
        character="Whose; by default your active character", of="List all of this kind instead"
    )
    async def show_all(
        self, interaction: Interaction, character: CharacterName = "", of: Holder = None
    ) -> None:
        await play(interaction, abilities.show_all, character, of)

    @ability_group.command(
        description=f"GM: make or change an ability or upgrade; 0 or {NONE} clears a part"
    )
    @with_options(
        name=Option(Known, "What it is called"),
        text=Option(TextOption(longest=limits.PACK_TEXT), "What it does, in words", None),
        of=Option(Holder, "Who holds it; a character by default", None),
        on=Option(OneOf(On), "Where it works; by default where its gift usually does", None),
        action=Option(ActionName, "Only with these actions", None),
        dice=Option(Gift, "Dice that it adds", None),
        effect=Option(Gift, "Levels of effect that it adds", None),
        when=Option(
            Text, "A condition for the table to judge. With one it is offered, not automatic", None
        ),
        attribute=Option(AttributeName, "Only with this attribute", None),
        position=Option(OneOf(Position), "Only in this position", None),
        plan=Option(OneOf(PlanKind), "Only on this plan", None),
        stress=Option(Price, "Stress that it costs", None),
        spend=Option(Suggested(_counters), "A counter that it takes 1 from", None),
        uses=Option(Price, "How often it works in a score", None),
        result=Option(Gift, "Result levels that it adds in downtime", None),
        coin=Option(Gift, "Coin, at payoff or in downtime", None),
        rep=Option(Gift, "Rep, at payoff or in downtime", None),
        heat=Option(Gift, "Heat, at payoff or in downtime", None),
        stash=Option(Gift, "Stash, at payoff or in downtime", None),
        activities=Option(Gift, "Downtime activities that it adds", None),
        stress_boxes=Option(Gift, "Stress boxes that it adds", None),
        trauma_boxes=Option(Gift, "Trauma boxes that it adds", None),
        load=Option(Gift, "Load that it adds", None),
        special_armour=Option(OneOf(SpecialArmour), "What it spends special armour on", None),
        boxes=Option(Between(low=1, high=10), "The boxes that an upgrade takes", None),
    )
    async def define(self, interaction: Interaction, name: str, **given: Any) -> None:
        entry = {key: given.pop(key) for key in ("text", "of", "boxes")}
        await play(interaction, abilities.define, name, entry, given)


async def setup(bot: Client) -> None:
    await bot.add_cog(Abilities())
