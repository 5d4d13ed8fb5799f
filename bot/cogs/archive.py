"""/campaign export and /campaign import"""

from functools import partial
from typing import Annotated, Any

from bot.cogs.core.commands import COMMANDS, command
from bot.cogs.core.options import Option, Upload
from bot.play.archive import exporting, importing
from bot.play.archive.layout import IMPORT_ACT, Archive
from bot.play.core.acts import Act
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules import limits
from bot.store.campaigns import Scope
from bot.ui import archive

_BEFORE = Option(
    "Only the history before this entry's number, if it all won't fit",
    low=1,
    high=limits.IMPORT_NUMBER,
)


def _read(file: Upload) -> Archive:
    """Every command that only looks, and needs no options, must work on what the file holds."""
    looks = [
        Act(
            each.name,
            partial(each.function, **{option.name: option.default for option in each.options}),
            each.needs,
            writes=False,
        )
        for each in COMMANDS.values()
        if not each.writes and not any(option.required for option in each.options)
    ]
    return archive.read(file.content, looks)


@command(
    "campaign export", "A copy to keep, and a chronicle to read (GM)", reads=True, private=True
)
def export(table: Table[Any], before: Annotated[int | None, _BEFORE] = None) -> Result:
    return exporting.export(table, before)


@command(IMPORT_ACT, "Restore an export as a new campaign, with you as its GM", private=True)
def restore(
    visit: Visit,
    file: Annotated[Archive, Option("The .json or .json.zip from /campaign export", parse=_read)],
    name: Annotated[str, Option("What to call it; by default its old name")] = "",
    scope: Annotated[Scope | None, Option("Where it is played; threads follow")] = None,
) -> Result:
    return importing.restore(visit, file, name, scope)
