"""A Blades character's sheet, with its picture."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.play.blades.characters.sheets import Rated, SheetView
from bot.play.core import marks
from bot.play.core.facts import Gauge, Line
from bot.play.core.report import Section
from bot.rules.words import shortened
from bot.ui.pictures.paper import Entry, Panel, Track
from bot.ui.pictures.sheets import PaperSheet, paper_sheet
from bot.ui.presenters import Picture, Shown

_LONGEST_NAMES = 300


def lay_out(sheet: SheetView) -> Shown:
    """Stress, harm and coin are only in the text, so that a change to them needs no new picture."""
    name = sheet.report.title
    playbook = Panel("Playbook", (*map(track_of, sheet.xp), *map(Entry, sheet.abilities)))
    panels = (*(_panel(each, sheet.most_dots) for each in sheet.attributes), playbook)
    paper = PaperSheet(name, sheet.report.byline, panels, runs_on=True)
    alt = f"{name}'s sheet, as on paper. Its numbers are in the text."
    small_print = Section("", [Line(text, "working") for text in _small_print(sheet)])
    report = replace(sheet.report, sections=[small_print])
    return Shown(report, Picture(partial(paper_sheet, paper), alt), sheet.portrait)


def track_of(gauge: Gauge) -> Track:
    return Track(gauge.label, gauge.value, gauge.top)


def _small_print(sheet: SheetView) -> Iterator[str]:
    """The picture's numbers stay in the text, for screen readers and for copying."""
    for attribute in sheet.attributes:
        rated = " · ".join(f"{label} {dots}" for label, dots in attribute.actions if dots)
        yield f"{attribute.label} {attribute.rating}" + (f": {rated}" if rated else "")
    yield " · ".join(xp.reading for xp in (*(each.xp for each in sheet.attributes), *sheet.xp))
    for label, names in (("Abilities", sheet.abilities), ("Rituals", sheet.rituals)):
        if names:
            yield f"{label}: {shortened(', '.join(names), _LONGEST_NAMES)}"
    yield f"Played by {marks.member(sheet.owner_id) if sheet.owner_id else 'the GM'}"


def _panel(attribute: Rated, most: int) -> Panel:
    actions = (Entry(label, dots=dots, most=most) for label, dots in attribute.actions)
    xp = Track("xp", attribute.xp.value, attribute.xp.top)
    return Panel(attribute.label, (*actions, xp), str(attribute.rating))
