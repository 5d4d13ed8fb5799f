"""/bloodline"""

from typing import Annotated

from bot.cogs.bbow.options import bloodline_option, targets
from bot.cogs.common import As, names_of
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.bbow.sheet import bloodlines, clarity
from bot.play.bbow.sheet.numbers import NO_BLOODLINE
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.rules import limits
from bot.store.bbow.bloodlines import OwnBloodline

group("bloodline", "BBOW: bloodlines and their powers")

_INSTEAD = "/character edit, which holds the playbook and abilities"


@command("bloodline list", "Every bloodline, with its bonuses", reads=True, instead=_INSTEAD)
def show_all(table: BbowTable) -> Result:
    return bloodlines.show_all(table)


@command("bloodline set", "Change a character's bloodline", instead=_INSTEAD)
def take(
    table: BbowTable,
    name: Annotated[str, bloodline_option(f"The bloodline, or {NO_BLOODLINE}")],
    character: As = "",
) -> Result:
    return bloodlines.take(table, character, name)


@command("bloodline define", "Add a bloodline of your own, or rewrite one (GM)", instead=_INSTEAD)
def define(
    table: BbowTable,
    name: Annotated[str, Option("Its name", names_of(OwnBloodline))],
    bonuses: Annotated[str, Option("Such as: force +2, dex -1")] = "",
    powers: Annotated[
        str, Option("Ranked powers, with commas between", longest=limits.SHEET_LINE)
    ] = "",
) -> Result:
    return bloodlines.define(table, name, bonuses, powers)


@command("bloodline delete", "Delete a bloodline of your own (GM)", instead=_INSTEAD)
def delete(
    table: BbowTable, name: Annotated[str, Option("Its whole name", names_of(OwnBloodline))]
) -> Result:
    return bloodlines.delete(table, name)


@command("bloodline clarity", "A Vamp drinks, or with no victim ends Clarity", instead=_INSTEAD)
def use_clarity(
    table: BbowTable,
    victim: Annotated[str, Option("Whose blood; their player or the GM confirms", targets)] = "",
    character: As = "",
) -> Result:
    return clarity.use(table, character, victim)
