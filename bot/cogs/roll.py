"""/roll and /odds, to which each game adds its own."""

from typing import Annotated

from bot.cogs.common import Note, Secret
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play import dice
from bot.play.core.report import Result
from bot.play.core.visit import Visit
from bot.rules import limits

group("roll", "Roll dice")
group("odds", "Exact chances, privately")


@command("roll dice", "Roll any dice, such as 2d6 + 3 or 4d6kh3", anywhere=True)
def roll_dice(
    visit: Visit,
    expression: Annotated[
        str, Option("2d6+3, 4d6kh3, 3d6!, d%, 4dF, 6x 4d6k3 # comment", longest=limits.SHEET_LINE)
    ],
    secret: Secret = False,
    note: Note = "",
) -> Result:
    return dice.roll_dice(visit, expression, secret, note)
