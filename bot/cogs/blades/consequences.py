"""/consequence, /stress, /flashback and /harm"""

from collections.abc import Iterable
from typing import Any

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.blades.content import in_blades
from bot.cogs.blades.options import ROLL, CounterName, of_character
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.suggestions import one_more
from bot.cogs.core.transformers import Between, Name, Number, OneOf, Others, Suggested, Text
from bot.cogs.options import AS, CHARACTER, NOTE, ClockName, Playable
from bot.play.blades.consequences import answers, deals, form  # noqa: F401 (it registers its buttons)
from bot.play.blades.context import BladesContext
from bot.play.blades.sheet import harm as harms
from bot.play.blades.sheet import stress
from bot.rules.blades.consequences import Kind
from bot.rules.blades.edition import Resist

_WOUNDS = "/attack, or /character set with wounds +2"
_LEVEL = "1 lesser, 2 standard or moderate, 3 severe, 4 fatal"
_HARMS = of_character(lambda _, who: dict(harms.labelled(who)))


def _faces(ctx: BladesContext, others: Others) -> Iterable[str]:
    return one_more(others.get("character"), deals.faces(ctx))


class Consequences(commands.Cog):
    harm_group = app_commands.Group(
        name="harm",
        description="Blades: mark and clear harm by hand",
        extras={"needs": BladesContext},
    )

    @app_commands.command(
        description="GM: a card to resist, stop or take (Blades)",
        extras={"needs": BladesContext, "instead": _WOUNDS},
    )
    @with_options(
        character=Option(
            Name(in_blades(_faces)), "Who faces it: characters or cohorts, with commas between"
        ),
        kind=Option(OneOf(Kind), "Extra time, reduced effect, worse position, lost chance…"),
        text=Option(Text, "What happens", ""),
        level=Option(Number, f"Harm: {_LEVEL}; by default fits their last roll", None),
        clock=Option(ClockName, "A clock that it ticks, or starts", ""),
        ticks=Option(
            Number, "Ticks on that clock; 1 by default. Negative pulls a tug-of-war back", None
        ),
        segments=Option(Number, "Starts that clock, with this many segments", None),
        heat=Option(Number, "Heat that a complication adds", None),
        attribute=ROLL["attribute"],
        resist=Option(OneOf(Resist), "Published rules: what resisting does", None),
        counter=Option(CounterName, "A counter that a complication marks", ""),
        amount=Option(
            Number, "What it adds to that counter; 1 by default, and negative takes away", None
        ),
    )
    async def consequence(self, interaction: Interaction, **given: Any) -> None:
        await play(interaction, deals.deal_typed, **given)

    @app_commands.command(
        name="stress",
        description="Blades: mark stress, or clear it",
        extras={"needs": BladesContext, "instead": _WOUNDS},
    )
    @app_commands.describe(amount="Stress to mark; negative to clear", note=NOTE, character=AS)
    async def mark_stress(
        self, interaction: Interaction, amount: Number, note: Text = "", character: Playable = ""
    ) -> None:
        await play(interaction, stress.adjust, character, amount, note)

    @app_commands.command(
        description="Blades: pay stress for a flashback",
        extras={"needs": BladesContext, "instead": "/roll skill"},
    )
    @app_commands.describe(amount="The stress that the GM names", note=NOTE, character=AS)
    async def flashback(
        self,
        interaction: Interaction,
        amount: Transform[int, Between(low=0)],
        note: Text = "",
        character: Playable = "",
    ) -> None:
        await play(interaction, stress.flashback, character, amount, note)

    @harm_group.command(name="add", description="Mark a harm", extras={"instead": _WOUNDS})
    @app_commands.describe(level=_LEVEL, text="What it is", character=AS)
    async def add_harm(
        self, interaction: Interaction, level: Number, text: Text, character: Playable = ""
    ) -> None:
        await play(interaction, harms.add, character, level, text)

    @harm_group.command(
        name="clear",
        description="Take a harm off the sheet",
        extras={"instead": "/character set with wounds 0"},
    )
    @with_options(harm=Option(Suggested(_HARMS), "Which"), character=CHARACTER)
    async def clear_harm(self, interaction: Interaction, harm: str, character: str) -> None:
        await play(interaction, harms.clear, character, harm)


async def setup(bot: Client) -> None:
    await bot.add_cog(Consequences())
