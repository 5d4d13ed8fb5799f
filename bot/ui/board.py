"""The board: one picture of the open clocks."""

from dataclasses import replace
from functools import partial

from bot.play.clocks.board import Board
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Report
from bot.rules.words import counted
from bot.ui.pictures.clocks import BoardClock, board
from bot.ui.presenters import Picture, Shown

_MOST_DRAWN = 18


def lay_out(result: Board) -> Shown:
    faces = result.faces[-_MOST_DRAWN:]
    facts: list[Fact] = [replace(f, name=f"{n}) {f.name}") for n, f in enumerate(faces, 1)]
    if older := len(result.faces) - len(faces):
        facts.append(Line(f"And {counted(older, 'older clock')}: see /clock list.", "aside"))
    report = Report("Clock board", facts or [Line("No clock is open.")])
    report.footer = "This board keeps itself current." if result.live else "As of now."
    if not faces:
        return Shown(report)
    clocks = tuple(
        BoardClock(n, face.name, face.segments, face.filled, face.kind, locked=bool(face.why))
        for n, face in enumerate(faces, 1)
    )
    return Shown(report, Picture(partial(board, clocks), "; ".join(f.reading for f in faces)))
