"""/npc create, which in BBOW makes a sheet as well as the person that every game has."""

from dataclasses import dataclass, replace
from typing import Any

from bot.play.bbow.sheet import npcs
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.play.npcs import edits
from bot.play.npcs.edits import Fields
from bot.rules.refusal import require


@dataclass(frozen=True)
class Numbers:
    """The options that only a sheet has a use for."""

    sheet: str = ""
    bloodline: str = ""
    copies: int = 1


def create(table: Table[Any], name: str, fields: Fields, numbers: Numbers) -> Result:
    if not isinstance(table, BbowTable):
        require(
            numbers == Numbers(),
            f"NPCs have no sheets in {table.game.title}, so leave out sheet, bloodline and copies. "
            "Describe them with text, and track an obstacle with /clock create.",
        )
        return edits.create(table, name, fields)
    if numbers == Numbers() and (fields.hidden or (fields.tie and not table.is_gm)):
        return edits.create(table, name, fields)
    require(
        not fields.hidden,
        "Players can see and target any NPC that has a sheet, so it can't be hidden. Make the "
        "hidden person without one, and run /npc create again once they are revealed.",
    )
    sheet = npcs.create(table, name, numbers.sheet, numbers.bloodline, numbers.copies)
    if replace(fields, hidden=None) != Fields():
        table.also(edits.describe(table, name, fields))
    return sheet
