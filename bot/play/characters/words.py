"""The words on a character's sheet."""

import re
from typing import Any

from bot.play.characters.roster import kept
from bot.play.core import sections
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Form, Report
from bot.play.core.sections import Words
from bot.play.core.table import Table
from bot.rules.names import clean_note
from bot.rules.refusal import require
from bot.store.characters import Character


def _check_portrait(_table: Table[Any], character: Character) -> None:
    require(
        re.fullmatch(r"(https://[a-z0-9-]+(\.[a-z0-9-]+)+(/[!-~]*)?)?", character.portrait, re.I),
        "A portrait is the address of a picture, starting with https://. Leave it empty for none.",
    )


LOOK = Words("look", "Look")
BACKGROUND = Words("background", "Background")
CONTACTS = Words("contacts", "Contacts", "Friends and rivals, one a line")
ABILITIES = Words("abilities", "Abilities", "One a line")
ITEMS = Words("items", "Items", "One a line")
PORTRAIT = Words("portrait", "Portrait", "The https:// address of a picture", _check_portrait)


def edit(table: Table[Any], character: str) -> Report:
    return _picker(table, kept(table, character))


@press("character.edit", "reads")
def edit_pressed(table: Table[Any], character_id: int) -> Report:
    return _picker(table, _kept(table, character_id))


def _picker(table: Table[Any], who: Character) -> Report:
    return Report(
        f"Edit {who.name}",
        controls=[sections.menu(table.game.words, who, open_section, who.id)],
        footer="Numbers change with /character set.",
        private=True,
    )


@press("character.section", "form")
def open_section(table: Table[Any], character_id: int, column: str) -> Form:
    who, words = _kept(table, character_id), sections.find(table.game.words, column)
    return words.form(who.name, getattr(who, column), save_section.target(who.id, column))


@press("character.words")
def save_section(table: Table[Any], character_id: int, column: str, *, text: str = "") -> Report:
    who, words = _kept(table, character_id), sections.find(table.game.words, column)
    setattr(who, column, clean_note(text, "A section", words.longest))
    if words.changed:
        words.changed(table, who)
    report = table.report(f"{words.label} updated", byline=who.name, secret=who.npc)
    report.facts = [Line(getattr(who, column) or "Cleared."), *report.facts]
    return report


def _kept(table: Table[Any], character_id: int) -> Any:
    return table.act_as(table.get(table.characters, character_id), even_retired=True)
