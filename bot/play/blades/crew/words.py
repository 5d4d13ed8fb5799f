"""The words on the crew's sheet: a picker of sections, then a form."""

from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.game import Words
from bot.play.core.presses import Stale, press
from bot.play.core.report import Blank, Choice, Form, Report
from bot.rules import limits
from bot.rules.blades.advancement import CREW_ITEMS
from bot.rules.names import clean_name, clean_note
from bot.store.blades.crews import Crew

_NAME = Words("name", "Name", longest=limits.NAME)
_XP_ITEMS = Words("xp_items", "XP items", "One a line. Leave it empty for the usual four")
PROSE = (
    Words("reputation", "Reputation"),
    Words("lair", "Lair", "Where it is, and the hunting grounds around it"),
    Words("contacts", "Contacts", "One a line"),
    Words("notes", "Notes"),
    _XP_ITEMS,
)
_SECTIONS = {w.column: w for w in (_NAME, Words("type", "Type", longest=limits.NAME), *PROSE)}


def edit(table: BladesTable) -> Report:
    crew = _editable(table)
    choices = [Choice(w.label, w.column, getattr(crew, w.column)) for w in _SECTIONS.values()]
    return Report(
        f"Edit {crew.name}",
        controls=[open_section.menu("Pick a section", choices)],
        footer="Numbers change with /crew set.",
        private=True,
    )


edit_pressed = press("crew.edit", "reads")(edit)


@press("crew.section", "form")
def open_section(table: BladesTable, column: str) -> Form:
    crew, words = _editable(table), _section(column)
    text = getattr(crew, column) or ("\n".join(CREW_ITEMS) if words is _XP_ITEMS else "")
    blank = Blank(
        "text", words.label, text, words.hint, words is _NAME, words.longest, lines=words in PROSE
    )
    return Form(f"{words.label}: {crew.name}", save_section.target(column), [blank])


@press("crew.words")
def save_section(table: BladesTable, column: str, *, text: str = "") -> Report:
    crew, words = _editable(table), _section(column)
    text = clean_name(text) if words is _NAME else clean_note(text, words.label, words.longest)
    setattr(crew, column, text)
    return Report(f"{words.label} updated", [Line(text or "Cleared.")], crew.name)


def _editable(table: BladesTable) -> Crew:
    table.require_gm("edit the crew's sheet")
    return table.crew()


def _section(column: str) -> Words:
    if column not in _SECTIONS:
        raise Stale
    return _SECTIONS[column]
