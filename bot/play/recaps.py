"""A game session told as a story. It is read from the log's words, so imported ones have it too."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from bot.play import notes
from bot.play.core.facts import Fact, Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Blank, Button, Form, Report, Section, Style
from bot.play.core.table import Table
from bot.play.history import log, sessions
from bot.rules import limits, names
from bot.rules.refusal import require
from bot.rules.words import counted, shortened
from bot.store.journal import Entry
from bot.store.notes import NoteRow

_PAGE = 12
_MOST_READ = 5_000
_LONGEST = 200

# Entries that are part of the story whatever came of them, by act or by headline.
_TURNS = frozenset(
    {
        *("entanglement.take", "overindulgence.pick", "trauma.pick", "fatal-harm.decide"),
        *("crew incarcerate", "crew tier", "faction weaken"),
        *("claim seize", "claim.seize", "claim lose"),
    }
)
_SCENE = re.compile(r"A new score: |Engagement: |Payoff\b|A fight starts|.*The fight is over")
_FLASHBACK = re.compile(r".*: Flashback\b")
_TURNING_ROLL = re.compile(r"Critical|desperate|: Failure")
# Of an entry's details: those of a plan and a payoff, and what marks a character.
_PLAN = re.compile("(Target|Detail): ")
_TAKE = re.compile(r"(Crew: )?(Rep|Coin|Heat|Wanted) .*\(\+")
_HURT = re.compile(r".*: (Harm \d \(\w+\): |Trauma \d+/\d+ \(\+|Dire Wounds \S+ \(\+)|.* is down$")


def beats(act: str, summary: str, note: str, rolled: bool) -> Iterator[Line]:
    """What one journal entry adds to the story, which for most is nothing."""
    headline, _, rest = summary.partition("\n")
    details = rest.split(" · ")
    filled = [each for each in details if log.FILLED in each]
    # Recovery lists the harm that is left.
    healing = act.startswith(("downtime", "activity", "harm clear"))
    hurt = [] if healing else [each for each in details if _HURT.match(each)]
    if _SCENE.match(headline):
        kept = _TAKE if headline.startswith("Payoff") else _PLAN
        gist = [re.sub(r"\((\+\d+),.*", r"(\1)", each) for each in details if kept.match(each)]
        yield Line(shortened(headline, _LONGEST), "strong")
        if gist:
            yield Line(shortened(" · ".join(gist), _LONGEST))
    elif (
        act in _TURNS
        or _FLASHBACK.match(headline)
        or (rolled and (filled or _TURNING_ROLL.search(headline)))
    ):
        yield Line(shortened(f"{headline}: “{note}”" if note else headline, _LONGEST))
    if act != "trauma.pick":
        yield from (Line(shortened(each.partition(" (+")[0], _LONGEST)) for each in hurt)
    yield from (Line(shortened(each, _LONGEST)) for each in filled)


def show(table: Table[Any], number: int) -> Report:
    """By default the game session under way or, until something happens in it, the one before."""
    latest = sessions.current(table)
    if not number and latest > 1 and not _story(table, latest)[0]:
        number = latest - 1
    return _page(table, number or latest)


def _page(table: Table[Any], number: int, page: int = 1) -> Report:
    story, rolls = _story(table, number)
    shown, under_way = page_of(story, page, _PAGE, turn_page, number), sessions.current(table)
    facts: list[Fact] = []
    if page <= 1 and (summary := _summary(table, number)) and not summary.hidden:
        facts += [Line(line) for line in summary.text.splitlines() if line.strip()]
    if not story:
        facts.append(Line("Nothing has happened yet that would make a story."))
    controls = [ask_summary.button("GM's summary", number)]
    # Blades has /session end, which also gives out xp.
    if number == under_way and table.family != "Blades":
        controls.append(end.button("End this session", number, style=Style.MAIN))
    return Report(
        f"Game session {number}" + (", so far" if number == under_way else ""),
        facts,
        byline=table.campaign.name,
        sections=[Section("What happened", shown.items)] if story else [],
        controls=[*controls, *shown.buttons],
        footer=" · ".join(filter(None, (shown.footer, rolls, "/log has every step"))),
        replaces=True,
    )


turn_page = press("recap.page", "reads")(_page)


def _afresh(table: Table[Any], number: int) -> Report:
    return replace(_page(table, number), replaces=False)


show_pressed = press("recap.show", "reads")(_afresh)


def buttons(number: int) -> list[Button]:
    """For whatever ends a game session to offer."""
    return [show_pressed.button("The story", number), ask_summary.button("GM's summary", number)]


@press("recap.ask", "form")
def ask_summary(table: Table[Any], number: int) -> Form:
    table.require_gm("sum up a game session", "Write your own account with /note add.")
    written = _summary(table, number)
    text = written.text if written else ""
    blank = Blank("text", "What happened, for everyone", text, longest=limits.LONG_TEXT, lines=True)
    return Form(f"Game session {number}", save_summary.target(number), [blank])


@press("recap.summary")
def save_summary(table: Table[Any], number: int, *, text: str = "") -> Report:
    table.require_gm("sum up a game session")
    text, note = names.clean_note(text, "A summary", limits.LONG_TEXT), _summary(table, number)
    if text:
        note = note or notes.write(table, f"Game session {number}", "")
        note.text, note.session = text, number
    elif note:
        table.delete(note)
    table.entry.headline = f"Summed up game session {number}"
    return _afresh(table, number)


@press("recap.end")
def end(table: Table[Any], number: int) -> Report:
    table.require_gm("end a game session")
    require(number == sessions.current(table), f"Game session {number} has already ended.")
    sessions.end(table)
    return Report(f"Game session {number} ends", controls=buttons(number))


def _summary(table: Table[Any], number: int) -> NoteRow | None:
    return table.first(NoteRow, NoteRow.session == number)


def _story(table: Table[Any], number: int) -> tuple[list[Line], str]:
    """Its beats as the players may know them, and how many rolls it had."""
    rolled = (Entry.dice != "") & ~Entry.secret_dice
    told = select(Entry.act, Entry.summary, Entry.note, rolled).where(
        Entry.campaign_id == table.campaign.id,
        sessions.during(table, number),
        sessions.STANDING,
        Entry.summary != "",
    )
    entries = table.session.execute(told.order_by(Entry.number.desc()).limit(_MOST_READ)).all()
    rolls = counted(sum(has_dice for *_, has_dice in entries), "roll")
    if len(entries) == _MOST_READ:
        rolls += f" in its last {_MOST_READ:,} entries"
    return [line for entry in reversed(entries) for line in beats(*entry)], rolls
