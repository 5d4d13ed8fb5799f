"""A Blades character's sheet."""

from bot.play.blades.characters import Sheet
from bot.ui.presenters import Shown


def lay_out(sheet: Sheet) -> Shown:
    return Shown(sheet.report, portrait=sheet.portrait)
