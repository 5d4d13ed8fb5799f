"""/campaign stats"""

from typing import Annotated, Any

from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play.core.caller import Person
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.play.history import tally
from bot.rules import limits

_SIDES = Option("Which die; by default the one rolled most", low=2, high=limits.SIDES)
_SECRET = Option("Count secret rolls too, and show only you (GM)", discreet=True)


@command("campaign stats", "The faces rolled against the expected: are the dice fair?", reads=True)
def stats(
    table: Table[Any],
    player: Annotated[Person | None, Option("Whose rolls; by default everyone's")] = None,
    sides: Annotated[int | None, _SIDES] = None,
    secret: Annotated[bool, _SECRET] = False,
) -> Result:
    return tally.tally(table, player, sides, secret)
