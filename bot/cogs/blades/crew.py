"""/crew"""

from typing import Annotated

from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades.crew import founding
from bot.play.blades.table import BladesTable
from bot.rules import limits

group("crew", "Blades: the crew")


@command("crew create", "Make the campaign's crew")
def create(
    table: BladesTable,
    name: Annotated[str, Option("The crew's name")],
    type: Annotated[str, Option("What kind of crew it is", longest=limits.NAME)] = "",  # noqa: A002
) -> object:
    return founding.create(table, name, type)
