from dataclasses import replace

from bot.ui.pictures.paper import Entry, Panel, Track
from bot.ui.pictures.sheets import PaperSheet, StatDie, paper_sheet
from tests.pictures.pixels import grey, opened

LONG = "Wolfram " * 10


def character(attributes, dotted=None):
    """24 actions shared among so many attributes, with a dot in the one numbered `dotted`."""
    actions = [Entry(f"Action {n}", dots=int(n == dotted), most=4) for n in range(24)]
    panels = tuple(
        Panel(LONG, (*actions[n::attributes], Track("xp", 1, 6)), "2") for n in range(attributes)
    )
    return PaperSheet(LONG, LONG, panels, (Track("Stress", 4, 9),), runs_on=True)


def red(png):
    colours = opened(png).getcolors(1_000_000)
    return sum(count for count, colour in colours if colour == (0xB3, 0x36, 0x2F, 255))


def test_the_last_of_24_actions_is_drawn_under_any_number_of_attributes():
    for attributes in range(1, 6):
        blank, dotted = (paper_sheet(character(attributes, n)) for n in (None, 23))
        assert blank != dotted
        image = grey(dotted)
        assert image.height < 2 * image.width
        margin = image.crop((image.width - 18, 20, image.width - 6, image.height - 20))
        assert margin.getextrema()[0] > 200, "something is written in the margin"


def test_a_track_is_inked_in_step_with_its_marks():
    inked = [
        red(paper_sheet(PaperSheet("Crew", "", (), (Track("Heat", n, 9),)))) for n in (0, 2, 8)
    ]
    assert inked[0] == 0
    assert round(inked[2] / inked[1], 1) == 4


def test_a_track_past_its_boxes_still_shows_its_number():
    sheets = [PaperSheet("Crew", "", (), (Track("Rep", rep, 12),)) for rep in (12, 13, 14)]
    assert len(set(map(paper_sheet, sheets))) == 3


def test_200_skills_and_a_name_that_the_font_lacks_fit_a_sheet():
    skills = Panel("Skills", tuple(Entry(f"技 {n}", "3") for n in range(200)))
    sheet = PaperSheet("影", "", (skills,), stats=(StatDie("Force", 8),) * 7)
    assert opened(paper_sheet(sheet)).height < 1_000
    assert red(paper_sheet(sheet)) == 0
    assert red(paper_sheet(replace(sheet, stats=(StatDie("Force", 8, bonus=2),)))) > 0
