"""A BBOW character's sheet, with its picture."""

from collections.abc import Iterator
from functools import partial

from bot.play.bbow.sheet.view import ShownSheet
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.stats import Stat
from bot.ui.pictures.paper import Entry, Panel
from bot.ui.pictures.sheets import BbowPaper, StatDie, bbow_sheet
from bot.ui.presenters import Picture, Shown

_ROOM_FOR_SPECIALISATIONS = 13


def lay_out(shown: ShownSheet) -> Shown:
    sheet, name = shown.sheet, shown.report.title
    techniques = (
        Entry(each, str(rank), stands_out=bool(sheet.active_rank(each)))
        for each, rank in sheet.techniques.items()
    )
    powers = sheet.bloodline.powers if sheet.bloodline else ()
    paper = BbowPaper(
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
    return Shown(shown.report, Picture(partial(bbow_sheet, paper), alt), shown.portrait)


def _skills(sheet: Sheet) -> Iterator[Entry]:
    """The best first, and with their specialisations if no skill must make way for them."""
    lines = sum(1 + len(skill.specialisations) for skill in sheet.skills)
    for skill in sorted(sheet.skills, key=lambda each: -each.rank):
        yield Entry(skill.name, str(skill.rank))
        if lines <= _ROOM_FOR_SPECIALISATIONS:
            yield from (Entry(name, depth=depth + 1) for depth, name in skill.nested())
