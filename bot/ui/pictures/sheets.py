"""The paper sheets of a Blades character, a crew and a BBOW character."""

from dataclasses import dataclass, replace

from bot.rules.words import signed
from bot.ui.pictures.paper import LEFT, PENCIL, RED, RIGHT, Panel, Paper, Track

# Two panels of this many lines hold 24 actions and their xp.
_MOST_LINES = 13


@dataclass(frozen=True, slots=True)
class StatDie:
    name: str
    sides: int
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class PaperSheet:
    """A sheet has whichever of these parts its game uses."""

    name: str
    caption: str
    panels: tuple[Panel, ...]
    # Tracks such as rep and heat run across the top.
    tracks: tuple[Track, ...] = ()
    stats: tuple[StatDie, ...] = ()
    # A long panel runs on in the other column. Otherwise its last lines are only counted.
    runs_on: bool = False


def paper_sheet(sheet: PaperSheet) -> bytes:
    paper = Paper(sheet.name, sheet.caption)
    paper.tracks(sheet.tracks)
    for start in range(0, len(sheet.stats), 4):
        _stats(paper, sheet.stats[start : start + 4])
    halves = [half for panel in sheet.panels for half in _halved(panel)]
    paper.panels(halves if sheet.runs_on else sheet.panels, _MOST_LINES)
    return paper.png()


def _halved(panel: Panel) -> list[Panel]:
    if len(panel.lines) <= _MOST_LINES:
        return [panel]
    half = len(panel.lines) // 2
    return [replace(panel, lines=panel.lines[:half]), Panel(panel.heading, panel.lines[half:])]


def _stats(paper: Paper, stats: tuple[StatDie, ...]) -> None:
    cell = (RIGHT - LEFT) / 4
    first = (LEFT + RIGHT - (len(stats) - 1) * cell) / 2
    for place, stat in enumerate(stats):
        x = first + place * cell
        paper.die((x, paper.top + 42), 82, stat.sides)
        if stat.bonus:
            paper.write((x + 42, paper.top + 16), signed(stat.bonus), 56, RED)
        paper.write((x, paper.top + 104), stat.name, cell - 6, PENCIL, sizes=(26,), anchor="mm")
    paper.top += 132
