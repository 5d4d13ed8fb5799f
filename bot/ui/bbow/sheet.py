"""A BBOW character's sheet, with its picture."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.play.bbow.sheet.view import ShownSheet
from bot.play.core.facts import Line
from bot.play.core.report import Section
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.stats import Stat
from bot.rules.bbow.techniques import PAGE_RANK
from bot.rules.words import shortened, signed
from bot.ui.pictures.paper import Entry, Panel
from bot.ui.pictures.sheets import PaperSheet, StatDie, paper_sheet
from bot.ui.presenters import Picture, Shown

_ROOM_FOR_SPECIALISATIONS = 13
_MOST_RANKS_IN_SMALL_PRINT = 12


def lay_out(shown: ShownSheet) -> Shown:
    """Conditions and counters are only in the text, so that a change needs no new picture."""
    sheet, name = shown.sheet, shown.report.title
    techniques = (
        Entry(each, str(rank), stands_out=bool(sheet.active_rank(each)))
        for each, rank in sheet.techniques.items()
    )
    powers = sheet.bloodline.powers if sheet.bloodline else ()
    paper = PaperSheet(
        name=name,
        caption=shown.report.byline,
        stats=tuple(StatDie(stat, sheet.dice[stat], sheet.bonus(stat)) for stat in Stat),
        panels=(
            Panel("Skills", tuple(_skills(sheet))),
            Panel("Techniques", tuple(techniques)),
            Panel("Magic", tuple(Entry(each, str(rank)) for each, rank in sheet.schools.items())),
            Panel("Powers", tuple(Entry(each, str(sheet.power_rank(each))) for each in powers)),
        ),
    )
    alt = f"{name}'s sheet, as on paper. Its numbers are in the text and under Ranks."
    report = replace(shown.report, sections=[Section("", _small_print(sheet))])
    return Shown(report, Picture(partial(paper_sheet, paper), alt), shown.portrait)


def _skills(sheet: Sheet) -> Iterator[Entry]:
    """List the skills, best first, with their specialisations if there is room for all."""
    lines = sum(1 + len(skill.specialisations) for skill in sheet.skills)
    for skill in sorted(sheet.skills, key=lambda each: -each.rank):
        yield Entry(skill.name, str(skill.rank))
        if lines <= _ROOM_FOR_SPECIALISATIONS:
            yield from (Entry(name, depth=depth + 1) for depth, name in skill.nested())


def _small_print(sheet: Sheet) -> list[Line]:
    """Repeat the picture's numbers as text, for screen readers and for copying."""
    bonuses = {stat: signed(bonus) if (bonus := sheet.bonus(stat)) else "" for stat in Stat}
    ranks = [f"{name} {rank}" for name, rank in {**sheet.own_ranks, **sheet.powers}.items()]
    ranks += [f"{name} {PAGE_RANK} (for the day)" for name in sheet.lent]
    if left_out := ranks[_MOST_RANKS_IN_SMALL_PRINT:]:
        ranks[_MOST_RANKS_IN_SMALL_PRINT:] = [f"{len(left_out)} more"]
    dice = (f"{stat} d{sheet.dice[stat]}{bonuses[stat]}" for stat in Stat)
    lines = [Line(" · ".join(each), "working") for each in (dice, ranks) if each]
    if named := ", ".join(each.name for skill in sheet.skills for each in skill.specialisations):
        lines.append(Line(shortened(named, 200), "working", "Specialisations"))
    return lines
