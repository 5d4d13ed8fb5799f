"""The board: one picture of the open clocks."""

from dataclasses import replace
from functools import partial

from bot.play.clocks.board import Board, Shelf
from bot.play.core.facts import ClockFace, Fact, Line
from bot.play.core.report import Report
from bot.rules.words import counted
from bot.ui.pictures.clocks import BoardClock, board
from bot.ui.presenters import Picture, Shown

_TITLES = {
    Shelf.ALL: "Clock board",
    Shelf.SCORE: "The score's clocks",
    Shelf.PROJECTS: "Projects",
    Shelf.FACTIONS: "The factions' clocks",
}


def lay_out(result: Board) -> Shown:
    faces = [face for face in result.faces if isinstance(face, ClockFace)]
    facts: list[Fact] = [replace(f, name=f"{n}) {f.name}") for n, f in enumerate(faces, 1)]
    facts += [line for line in result.faces if not isinstance(line, ClockFace)]
    if result.left_out:
        facts.append(
            Line(f"And {counted(result.left_out, 'more clock')}: see /clock list.", "aside")
        )
    report = Report(_TITLES[result.shelf], facts or [Line("No clock is open.")], result.campaign)
    report.footer = "This board keeps itself current." if result.live else "As of now."
    if not faces:
        return Shown(report)
    clocks = tuple(
        BoardClock(n, face.name, face.segments, face.filled, face.kind, locked=bool(face.why))
        for n, face in enumerate(faces, 1)
    )
    return Shown(report, Picture(partial(board, clocks), "; ".join(f.reading for f in faces)))
