"""/undo, /log and /pending"""

from typing import Annotated, Any

from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play import pending
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.play.history import log, undo

_ENTRY = Option(
    "Its number in /log; by default your latest, or for a GM the campaign's",
    lambda table, _: undo.offers(table),
)


@command("undo", "Take back one whole command or press")
def take_back(table: Table[Any], entry: Annotated[str, _ENTRY] = "") -> Result:
    return undo.undo(table, entry)


@command("log", "What has happened, newest first", reads=True, private=True)
def show_log(table: Table[Any]) -> Result:
    return log.show(table)


@command("pending", "The cards that wait on someone", reads=True, private=True)
def show_pending(table: Table[Any]) -> Result:
    return pending.show(table)
