"""/npc"""

from typing import Annotated

from bot.cogs.bbow.options import bloodline_option
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.bbow.sheet import npcs
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.rules import limits

group("npc", "BBOW: the GM's characters")


@command(
    "npc create",
    "Make an NPC, whose sheet only the GM sees",
    private=True,
    instead="/faction add or /clock create",
)
def create(
    table: BbowTable,
    name: Annotated[str, Option("The NPC's name")],
    sheet: Annotated[
        str, Option("Such as: dex d8, swords 5, armour 1, limit 3", longest=limits.SHEET_LINE)
    ] = "",
    bloodline: Annotated[str, bloodline_option("The bloodline, if any")] = "",
    copies: Annotated[int, Option("How many, numbered", low=1, high=limits.CHARACTERS)] = 1,
) -> Result:
    return npcs.create(table, name, sheet, bloodline, copies)
