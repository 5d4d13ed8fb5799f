"""/character"""

from typing import Annotated, Any

from bot.cogs.common import character_option, playable
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.bbow.sheet import bloodlines
from bot.play.bbow.table import BbowTable
from bot.play.characters import arrivals, roster, words
from bot.play.core.caller import Person
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.rules import limits

group("character", "Make and keep characters")

Whose = Annotated[str, Option("Which character; by default your active one", playable)]
_SHEET = Option(
    "Names and values: prowl 2, finesse 1 (Blades) or dex d10, knives 4 (BBOW)",
    longest=limits.SHEET_LINE,
    discreet=True,
)
_BLOODLINE = Option(
    "BBOW: the bloodline, if any",
    lambda table, _: bloodlines.names(table) if isinstance(table, BbowTable) else (),
)


@command("character create", "Make a character")
def create(
    table: Table[Any],
    name: Annotated[str, Option("The character's name")],
    sheet: Annotated[str, _SHEET] = "",
    playbook: Annotated[str, Option("Blades: the playbook's name", longest=limits.NAME)] = "",
    bloodline: Annotated[str, _BLOODLINE] = "",
    player: Annotated[Person | None, Option("Who plays them, if not you (GM)")] = None,
) -> Result:
    return arrivals.create(table, name, sheet, playbook, bloodline, player)


@command("character set", "Change numbers on a sheet; a sign adjusts, as in coin +2")
def set_sheet(table: Table[Any], sheet: Annotated[str, _SHEET], character: Whose = "") -> Result:
    return roster.set_sheet(table, character, sheet)


@command("character show", "Show a sheet", reads=True)
def show(
    table: Table[Any],
    character: Annotated[str, character_option("Whose; by default your active character")] = "",
) -> Result:
    return roster.show(table, character)


@command("character list", "Everyone in the campaign", reads=True)
def show_all(table: Table[Any]) -> Result:
    return roster.show_all(table)


@command("character switch", "Pick which of your characters you play")
def switch(table: Table[Any], character: Annotated[str, Option("Which", playable)]) -> Result:
    return roster.switch(table, character)


@command("character edit", "Change the words on a sheet: look, items…", reads=True, private=True)
def edit(table: Table[Any], character: Whose = "") -> Result:
    return words.edit(table, character)


@command("character rename", "Rename a character")
def rename(
    table: Table[Any], name: Annotated[str, Option("The new name")], character: Whose = ""
) -> Result:
    return roster.rename(table, character, name)


@command("character give", "Hand a character to another player")
def give(
    table: Table[Any], player: Annotated[Person, Option("The new player")], character: Whose = ""
) -> Result:
    return roster.give(table, character, player)


@command("character retire", "Take a character out of play, keeping the sheet")
def retire(
    table: Table[Any],
    character: Whose = "",
    retired: Annotated[bool, Option("False brings them back (GM)")] = True,
) -> Result:
    return roster.retire(table, character, retired)


@command("character delete", "Delete a character; /undo brings them back")
def delete(table: Table[Any], character: Whose = "") -> Result:
    return roster.delete(table, character)
