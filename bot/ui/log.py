"""The log, newest first."""

from bot.play.core import marks
from bot.play.core.facts import Fact, Line, Note
from bot.play.core.report import Report, Section
from bot.play.history.log import Logged, LogPage
from bot.rules.words import shortened

_LONGEST_DETAILS = 280
_LONGEST_NOTE = 120


def lay_out(page: LogPage) -> Report:
    nothing = "No entry fits." if page.filters else "Nothing has happened yet."
    whose = "an entry's" if page.is_gm else "one of your own entries by its"
    return Report(
        "Log",
        [] if page.entries else [Line(nothing)],
        byline=" · ".join(page.filters),
        sections=[_entry(number, entry) for number, entry in page.entries],
        controls=page.buttons,
        footer=f"/undo takes {whose} number.",
        private=True,
        replaces=True,
    )


def _entry(number: int | None, entry: Logged) -> Section:
    flags = f"#{number} " if number else ""
    flags += ("(undone) " if entry.undone else "") + ("(secret) " if entry.secret else "")
    facts: list[Fact] = [Line(shortened(entry.details, _LONGEST_DETAILS))]
    if entry.note:
        facts.append(Note(shortened(entry.note, _LONGEST_NOTE), entry.user_id))
    when = marks.moment(entry.at)
    facts.append(Line(f"{marks.member(entry.user_id)}, {when}", "aside"))
    return Section(shortened(flags + entry.headline, 120), facts)
