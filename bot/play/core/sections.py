"""The words on a character's or a crew's sheet: a picker of sections, then a form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.play.core import portraits
from bot.play.core.presses import Press, Stale
from bot.play.core.report import Blank, Choice, Form, Menu, Target
from bot.rules import limits


@dataclass(frozen=True)
class Words:
    """A text column that can be edited."""

    column: str
    label: str
    hint: str = ""
    # (table, row): checks the new text, and updates what follows from it.
    changed: Callable[..., None] | None = None
    # Twice a note: a veteran's abilities outgrow one.
    longest: int = 2 * limits.NOTE
    required: bool = False

    def form(self, owner: str, text: str, save: Target) -> Form:
        lines = self.longest > limits.NAME
        blank = Blank("text", self.label, text, self.hint, self.required, self.longest, lines)
        return Form(f"{self.label}: {owner}", save, [blank])


def menu(sections: Sequence[Words], row: object, opens: Press, *arguments: object) -> Menu:
    choices = [
        Choice(each.label, each.column, portraits.in_words(getattr(row, each.column)))
        for each in sections
    ]
    return opens.menu("Pick a section", choices, *arguments)


def find(sections: Sequence[Words], column: str) -> Words:
    for words in sections:
        if words.column == column:
            return words
    raise Stale
