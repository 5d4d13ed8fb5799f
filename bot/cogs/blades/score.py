"""/score start and /score item"""

from typing import Annotated

from bot.cogs.common import As, faction_option
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades import loads
from bot.play.blades.score import start
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.rules.blades.score import PlanKind

group("score", "Blades: run a score")


@command("score start", "Start a score; each player picks a load (GM)", instead="/fight start")
def start_score(
    table: BladesTable,
    target: Annotated[str, faction_option("A faction, or anything else")] = "",
    plan: Annotated[PlanKind | None, Option("The kind of plan")] = None,
    detail: Annotated[str, Option("The plan's one detail, such as the way in")] = "",
) -> Result:
    return start.start(table, target, plan, detail)


@command("score item", "Declare an item that you brought", instead="/character edit")
def item(
    table: BladesTable,
    name: Annotated[str, Option("The item")],
    load: Annotated[int, Option("The load that it takes; 1 by default")] = 1,
    character: As = "",
) -> Result:
    return loads.declare(table, character, name, load)
