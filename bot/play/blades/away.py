"""A character who is out of play for a while: in prison, or lost to their vice."""

from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Report, Tone
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter


def send_away(table: BladesTable, who: BladesCharacter, why: str) -> None:
    """Take a character out of play until they pick a load, or press Back in play."""
    who.away = why
    table.tell(Line(f"{who.name} is away until they pick a load or press Back in play.", "aside"))


@press("character.back")
def back_pressed(table: BladesTable, character_id: int) -> Report:
    who = table.pressed_for(character_id)
    require(who.away, f"{who.name} is not away. Nothing has changed.")
    who.away = ""
    return table.report("Back in play", byline=who.name, tone=Tone.GOOD)
