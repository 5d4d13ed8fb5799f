"""A BBOW sheet, for the ui to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.bbow import phrases
from bot.play.bbow.table import BbowTable
from bot.play.characters.words import edit_pressed
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Button, Control, Report, Result, Target
from bot.rules.bbow.sheet import Sheet
from bot.store.bbow.characters import BbowCharacter

# The builder ends by showing the sheet, so the sheet knows it only by name.
BUILD = "bbow.build"


@dataclass(frozen=True)
class ShownSheet(Result):
    character: BbowCharacter
    sheet: Sheet
    gazes_at: str
    # What was told while it was made.
    remarks: Sequence[Fact]
    controls: Sequence[Control]


def show(table: BbowTable, who: BbowCharacter) -> ShownSheet | Report:
    sheet = table.sheet_of(who)
    if who.npc and not table.is_gm:
        facts = [Line(phrases.condition(who, sheet))]
        return Report(who.name, facts, "NPC", footer="The rest of an NPC's sheet is the GM's.")
    target = table.peek(BbowCharacter, who.gazes_at_id)
    controls = [Button("Build", Target(BUILD, (who.id,))), edit_pressed.button("Edit", who.id)]
    return ShownSheet(who, sheet, target.name if target else "", table.take_facts(), controls)
