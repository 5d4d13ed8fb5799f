"""/score"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cogs.blades.content import USE, RegionName, offers_on
from bot.cogs.blades.options import of_character, use_on
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Between, Discreet, Number, OneOf, Suggested, TextOption
from bot.cogs.options import CHARACTER, SECRET, ClockName, FactionName
from bot.play.blades.context import BladesContext
from bot.play.blades.score import card, grounds, payoff
from bot.play.blades.sheet import loads
from bot.rules import limits
from bot.rules.blades.packs.vocabulary import On
from bot.rules.blades.payoff import Noise, Score
from bot.rules.blades.score import PlanKind
from bot.rules.clocks import MOST_SEGMENTS
from bot.rules.names import comma_list


class Scores(commands.Cog):
    score_group = app_commands.Group(
        name="score", description="Blades: run a score", extras={"needs": BladesContext}
    )

    @score_group.command(
        name="start",
        description="GM: start a score: loads, items, engagement and payoff on one card",
        extras={"instead": "/fight start"},
    )
    @with_options(
        target=Option(FactionName, "A faction, or anything else", ""),
        plan=Option(OneOf(PlanKind), "The kind of plan", None),
        detail=Option(TextOption(discreet=True), "The plan's one detail, such as the way in", ""),
        region=Option(RegionName, "Where it is, in a game that keeps heat for each region", ""),
    )
    async def start_score(self, interaction: Interaction, **given: Any) -> None:
        await play(interaction, card.start, **given)

    @score_group.command(
        name="grounds",
        description="GM: say that the next or present score is on the crew's hunting grounds",
        extras={"instead": "/fight start"},
    )
    @app_commands.describe(holds="False takes it back")
    async def on_grounds(self, interaction: Interaction, holds: bool = True) -> None:
        await play(interaction, grounds.say, holds)

    @score_group.command(
        description="Declare an item that you brought", extras={"instead": "/character edit"}
    )
    @with_options(
        name=Option(
            Suggested(of_character(loads.offers)), "One of yours, a common one, or anything else"
        ),
        load=Option(Number, "The load that it takes; by default its own", 1),
        character=CHARACTER,
    )
    async def item(self, interaction: Interaction, name: str, load: int, character: str) -> None:
        named = load if "load" in interaction.namespace else None
        await play(interaction, loads.declare, character, name, named)

    @score_group.command(
        name="payoff",
        description="GM: end the score: rep, coin, heat and status, then downtime",
        extras={"instead": "/fight end, or /campaign new-day"},
    )
    @with_options(
        target=Option(FactionName, "Who was hit; by default the score's target", ""),
        tier=Option(
            Between(low=0, high=limits.POOL), "The target's Tier; by default its faction's", None
        ),
        coin=Option(Between(low=0), "The take, if not the usual", None),
        noise=Option(OneOf(Noise), "How exposed it was; quiet by default", Noise.QUIET),
        killing=Option(bool, "Someone was killed", False),
        high_profile=Option(bool, "The target was high-profile", False),
        status=Option(Number, "The change in status with the target: -1 or -2", 0),
        helped=Option(FactionName, "A faction that it helped, for +1 status", ""),
        rep=Option(Between(low=0), "Your own figure for rep", None),
        clock=Option(ClockName, "A project that it advanced or set back", ""),
        ticks=Option(
            Between(low=-MOST_SEGMENTS, high=MOST_SEGMENTS),
            "On that clock: 1 by default, or negative",
            None,
        ),
        hostile_turf=Option(bool, "It was on hostile turf (published edition)", False),
        unknown=Option(bool, "Nobody knows who did it (published edition)", False),
        tithe=Option(bool, "The crew pays its boss Tier + 1 coin", False),
        use=use_on(On.PAYOFF),
        heat=Option(Between(low=0), "Your own figure for heat", None),
    )
    async def pay_off(self, interaction: Interaction, use: str, **given: Any) -> None:
        touched = ("target", "tier", "status", "helped", "clock", "ticks")
        fallout = payoff.Fallout(**{name: given.pop(name) for name in touched})
        await play(interaction, payoff.pay_off, Score(**given), fallout, comma_list(use))

    @score_group.command(
        description="GM: roll the trouble that follows a score", extras={"instead": "/roll dice"}
    )
    @with_options(
        secret=Option(Discreet, SECRET, False), use=Option(offers_on(On.ENTANGLEMENT), USE, "")
    )
    async def entanglement(self, interaction: Interaction, secret: bool, use: str) -> None:
        await play(interaction, payoff.roll_entanglement, secret, comma_list(use))


async def setup(bot: Client) -> None:
    await bot.add_cog(Scores())
