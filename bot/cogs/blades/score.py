"""/score"""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.transformers import (
    Between,
    Discreet,
    Number,
    OneOf,
    Text,
)
from bot.cogs.options import AS, SECRET, ClockName, FactionName, Playable
from bot.play.blades import loads
from bot.play.blades.score import lifecycle, payoff
from bot.play.blades.table import BladesTable
from bot.rules import limits
from bot.rules.blades.payoff import Noise, Score
from bot.rules.blades.score import PlanKind
from bot.rules.clocks import MOST_SEGMENTS


class Scores(commands.Cog):
    score_group = app_commands.Group(
        name="score", description="Blades: run a score", extras={"needs": BladesTable}
    )

    @score_group.command(
        name="start",
        description="Start a score; each player picks a load (GM)",
        extras={"instead": "/fight start"},
    )
    @app_commands.describe(
        target="A faction, or anything else",
        plan="The kind of plan",
        detail="The plan's one detail, such as the way in",
    )
    async def start_score(
        self,
        interaction: Interaction,
        target: FactionName = "",
        plan: Transform[PlanKind, OneOf(PlanKind)] | None = None,
        detail: Text = "",
    ) -> None:
        await play(interaction, lifecycle.start, target, plan, detail)

    @score_group.command(
        description="Declare an item that you brought", extras={"instead": "/character edit"}
    )
    @app_commands.describe(
        name="The item", load="The load that it takes; 1 by default", character=AS
    )
    async def item(
        self, interaction: Interaction, name: Text, load: Number = 1, character: Playable = ""
    ) -> None:
        await play(interaction, loads.declare, character, name, load)

    @score_group.command(
        name="payoff",
        description="End the score: rep, coin, heat and status, then downtime",
        extras={"instead": "/fight end, or /campaign new-day"},
    )
    @app_commands.describe(
        target="Who was hit; by default the score's target",
        tier="The target's Tier; by default its faction's",
        coin="The take, if not the usual",
        noise="How exposed it was; quiet by default",
        killing="Someone was killed",
        high_profile="The target was high-profile",
        status="The change in status with the target: -1 or -2",
        helped="A faction that it helped, for +1 status",
        rep="Your own figure for rep",
        clock="A project that it advanced or set back",
        ticks="On that clock: 1 by default, or negative",
        hostile_turf="It was on hostile turf (published edition)",
        unknown="Nobody knows who did it (published edition)",
    )
    async def pay_off(
        self,
        interaction: Interaction,
        target: FactionName = "",
        tier: Transform[int, Between(low=0, high=limits.POOL)] | None = None,
        coin: Transform[int, Between(low=0)] | None = None,
        noise: Transform[Noise, OneOf(Noise)] = Noise.QUIET,
        killing: bool = False,
        high_profile: bool = False,
        status: Number = 0,
        helped: FactionName = "",
        rep: Transform[int, Between(low=0)] | None = None,
        clock: ClockName = "",
        ticks: Transform[int, Between(low=-MOST_SEGMENTS, high=MOST_SEGMENTS)] | None = None,
        hostile_turf: bool = False,
        unknown: bool = False,
    ) -> None:
        score = Score(
            noise=noise,
            killing=killing,
            high_profile=high_profile,
            hostile_turf=hostile_turf,
            unknown=unknown,
            coin=coin,
            rep=rep,
        )
        fallout = payoff.Fallout(
            target=target, tier=tier, status=status, helped=helped, clock=clock, ticks=ticks
        )
        await play(interaction, payoff.pay_off, score, fallout)

    @score_group.command(
        description="Roll the trouble that follows a score", extras={"instead": "/roll dice"}
    )
    @app_commands.describe(secret=SECRET)
    async def entanglement(self, interaction: Interaction, secret: Discreet = False) -> None:
        await play(interaction, payoff.roll_entanglement, secret)


async def setup(bot: Client) -> None:
    await bot.add_cog(Scores())
