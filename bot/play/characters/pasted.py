"""A sheet that was typed, pasted or imported, onto a character."""

from collections.abc import Sequence
from typing import Any, Self

from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.report import Report, Result, Tone
from bot.play.core.sheet_reader import NOT_READ, or_left_out
from bot.play.core.table import Table
from bot.rules.imports.pasted import Doubt, Pasted, read_certain
from bot.rules.imports.records import CharacterRecord
from bot.rules.refusal import Refusal, require
from bot.rules.words import shortened
from bot.store.characters import Character

_LONGEST_LIST = 600


def read(table: Table[Any], typed: str, name: str, character: Character | None = None) -> Pasted:
    """The sheet of this character, or of a new one. Raises `Doubtful` if it is in doubt."""
    layout = table.game.sheet_reader.layout(table, character)
    pasted = read_certain(typed, layout, new=character is None, name=name)
    require(
        pasted.pairs or pasted.sections or not pasted.unread,
        f"I could read none of this: {_listed(pasted.unread)}.",
    )
    return pasted


def apply(table: Table[Any], character: Character, pasted: Pasted) -> None:
    """Its numbers apply whole or not at all. What was not read is told."""
    reader = table.game.sheet_reader
    reader.before_numbers(table, character, pasted.sections)
    if pasted.pairs or not pasted.sections:
        table.game.set_sheet(table, character, pasted.line)
    reader.after_numbers(table, character, pasted.sections)
    if pasted.unread:
        table.tell(Line(_listed(pasted.unread), "warning", label=NOT_READ))


def apply_record(table: Table[Any], character: Character, record: CharacterRecord) -> None:
    """As `apply`, for an import: a number that is refused is told, and the others are kept."""
    table.game.sheet_reader.before_numbers(table, character, record.sections)
    try:
        if record.numbers:
            table.game.set_sheet(table, character, ", ".join(record.numbers))
    except Refusal:
        for pair in record.numbers:
            with or_left_out(table, pair.replace('"', "")):
                table.game.set_sheet(table, character, pair)
    table.game.sheet_reader.after_numbers(table, character, record.sections)


class Question(Card):
    """Asks its author which of two things a sheet means. Each kind then does what they began."""

    pending = False

    question: str
    labels: list[str]
    # The sheet as each answer rewrites it. Empty once it has been answered.
    sheets: list[str]

    @classmethod
    def ask(cls, table: Table[Any], doubt: Doubt, **rest: Any) -> Self:
        labels, sheets = zip(*doubt.answers, strict=True)
        table.entry.only_asked = True
        card = cls(question=doubt.question, labels=list(labels), sheets=list(sheets), **rest)
        return card.post(table, done=True)

    def view(self, table: Table[Any]) -> Report:
        if not self.sheets:
            return Report("Answered", [Line(self.question)], tone=Tone.SPENT, private=True)
        buttons = [self.button(label, self.answer, at) for at, label in enumerate(self.labels)]
        return Report(
            "Which did you mean?",
            [Line(self.question)],
            tone=Tone.WAITING,
            controls=buttons,
            footer="Nothing has changed yet.",
            private=True,
        )

    def known_to(self, table: Table[Any]) -> bool:
        return self.row.author_id == table.caller.user_id

    @verb(afterwards=True)
    def answer(self, table: Table[Any], which: int) -> Result:
        require(0 <= which < len(self.sheets), "That has been answered. Nothing has changed.")
        sheet, self.sheets = self.sheets[which], []
        return self.carry_on(table, sheet)

    def carry_on(self, table: Table[Any], sheet: str) -> Result:
        raise NotImplementedError


def _listed(unread: Sequence[str]) -> str:
    return shortened("; ".join(unread), _LONGEST_LIST)
