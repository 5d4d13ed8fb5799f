"""/score payoff and /score entanglement"""

from typing import Annotated

from bot.cogs.common import Secret, clock_option, faction_option
from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play.blades.score import payoff
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.blades.payoff import Noise, Score
from bot.rules.clocks import MOST_SEGMENTS


@command(
    "score payoff",
    "End the score: rep, coin, heat and status, then downtime",
    instead="/fight end, or /campaign new-day",
)
def pay_off(
    table: BladesTable,
    target: Annotated[str, faction_option("Who was hit; by default the score's target")] = "",
    tier: Annotated[
        int | None, Option("The target's Tier; by default its faction's", low=0, high=limits.POOL)
    ] = None,
    coin: Annotated[int | None, Option("The take, if not the usual", low=0)] = None,
    noise: Annotated[Noise, Option("How exposed it was; quiet by default")] = Noise.QUIET,
    killing: Annotated[bool, Option("Someone was killed")] = False,
    high_profile: Annotated[bool, Option("The target was high-profile")] = False,
    status: Annotated[int, Option("The change in status with the target: -1 or -2")] = 0,
    helped: Annotated[str, faction_option("A faction that it helped, for +1 status")] = "",
    rep: Annotated[int | None, Option("Your own figure for rep", low=0)] = None,
    clock: Annotated[str, clock_option("A project that it advanced or set back")] = "",
    ticks: Annotated[
        int | None,
        Option("On that clock: 1 by default, or negative", low=-MOST_SEGMENTS, high=MOST_SEGMENTS),
    ] = None,
    hostile_turf: Annotated[bool, Option("It was on hostile turf (published edition)")] = False,
    unknown: Annotated[bool, Option("Nobody knows who did it (published edition)")] = False,
) -> Result:
    score = Score(
        noise=noise,
        killing=killing,
        high_profile=high_profile,
        hostile_turf=hostile_turf,
        unknown=unknown,
        coin=coin,
        rep=rep,
    )
    return payoff.pay_off(table, score, payoff.Fallout(target, tier, status, helped, clock, ticks))


@command("score entanglement", "Roll the trouble that follows a score", instead="/roll dice")
def entanglement(table: BladesTable, secret: Secret = False) -> Result:
    return payoff.roll_entanglement(table, secret)
