"""The words on a character's sheet."""

import re
from typing import Any

from bot.play.characters.roster import kept
from bot.play.core import portraits, sections
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Blank, Form, Report
from bot.play.core.sections import Words
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.names import clean_note
from bot.rules.refusal import require
from bot.store.characters import Character

_LINK = re.compile(r"(https://[a-z0-9-]+(\.[a-z0-9-]+)+(/[!-~]*)?)?", re.IGNORECASE)
_NOT_A_LINK = "A portrait's address starts with https://. Leave it empty for none."


def _check_portrait(_table: Table[Any], character: Character) -> None:
    require(
        _LINK.fullmatch(character.portrait) or portraits.picture_in(character.portrait), _NOT_A_LINK
    )


LOOK = Words("look", "Look")
BACKGROUND = Words("background", "Background")
CONTACTS = Words("contacts", "Contacts", "Friends and rivals, one a line")
ABILITIES = Words("abilities", "Abilities", "One a line")
ITEMS = Words("items", "Items", "One a line")
PORTRAIT = Words(
    "portrait", "Portrait", "The https:// address of a picture", _check_portrait, alone=True
)


def edit(table: Table[Any], character: str) -> Report:
    return _picker(table, kept(table, character))


@press("character.edit", "reads")
def edit_pressed(table: Table[Any], character_id: int) -> Report:
    return _picker(table, _kept(table, character_id))


def _picker(table: Table[Any], who: Character) -> Report:
    return Report(
        f"Edit {who.name}",
        controls=[sections.menu(table.game.words, open_section, who.id)],
        footer="Numbers change with /character set.",
        private=True,
    )


@press("character.section", "form")
def open_section(table: Table[Any], character_id: int, column: str) -> Form:
    who, form = _kept(table, character_id), sections.form_with(table.game.words, column)
    if PORTRAIT in form:
        return _portrait_form(who)
    blanks = [words.blank(getattr(who, words.column)) for words in form]
    return Form(who.name, save_form.target(who.id, column, sections.as_opened(blanks)), blanks)


@press("character.form")
def save_form(
    table: Table[Any], character_id: int, column: str, opened: str, **texts: str
) -> Report:
    form = sections.form_with(table.game.words, column)
    return _save(table, _kept(table, character_id), sections.retyped(form, opened, texts))


@press("character.words")
def save_section(table: Table[Any], character_id: int, column: str, *, text: str = "") -> Report:
    """The first release had a form for each section."""
    return _save(table, _kept(table, character_id), {sections.find(table.game.words, column): text})


def _save(table: Table[Any], who: Character, texts: dict[Words, str]) -> Report:
    if not texts:
        return Report("Nothing changed", byline=who.name, private=True)
    for words, text in texts.items():
        setattr(who, words.column, clean_note(text, words.label, words.longest))
        if words.changed:
            words.changed(table, who)
    report = table.report(sections.updated(texts), byline=who.name, secret=who.npc)
    report.facts = [*sections.lines(texts, who), *report.facts]
    return report


def _portrait_form(who: Character) -> Form:
    is_uploaded = portraits.uploader(who.portrait) is not None
    size = f"Up to {limits.PORTRAIT_UPLOAD >> 20} MiB. A small copy is kept."
    link = "" if is_uploaded else who.portrait
    blanks = [
        Blank("picture", "Upload a picture", hint=size, kind="picture"),
        Blank("text", "Or give its address", link, PORTRAIT.hint, longest=PORTRAIT.longest),
    ]
    if is_uploaded:
        blanks.append(Blank("remove", "Remove the portrait", kind="checkbox"))
    return Form(f"Portrait: {who.name}", save_portrait.target(who.id), blanks)


@press("character.portrait")
def save_portrait(
    table: Table[Any], character_id: int, *, picture: str = "", text: str = "", remove: bool = False
) -> Report:
    who = _kept(table, character_id)
    link = clean_note(text, "An address", PORTRAIT.longest)
    require(_LINK.fullmatch(link), _NOT_A_LINK)
    keeps = portraits.uploader(who.portrait) is not None and not remove
    who.portrait = picture or link or (who.portrait if keeps else "")
    table.tell(Line("/character show has it." if who.portrait else "Cleared."))
    return table.report("Portrait updated", byline=who.name, secret=who.npc)


def _kept(table: Table[Any], character_id: int) -> Any:
    return table.act_as(table.get(table.characters, character_id), even_retired=True)
