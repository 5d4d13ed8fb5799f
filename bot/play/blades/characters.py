"""A Blades sheet, for the ui to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.blades.away import back_pressed
from bot.play.blades.rolls.roll_card import action_menu
from bot.play.blades.table import BladesTable
from bot.play.characters.words import edit_pressed
from bot.play.core.facts import Fact
from bot.play.core.report import Control, Result
from bot.rules.blades import harm
from bot.rules.blades.edition import Edition
from bot.rules.blades.stress import STRESS_BOXES
from bot.store.blades.characters import BladesCharacter


@dataclass(frozen=True)
class Sheet(Result):
    character: BladesCharacter
    edition: Edition
    # What was told while it was made.
    remarks: Sequence[Fact]
    controls: Sequence[Control]


def show(table: BladesTable, character: BladesCharacter) -> Sheet:
    controls: list[Control] = [] if character.retired else [action_menu(character)]
    controls.append(edit_pressed.button("Edit", character.id))
    if character.away:
        controls.append(back_pressed.button("Back in play", character.id))
    return Sheet(character, table.edition, table.take_facts(), controls)


def glance(table: BladesTable, character: BladesCharacter) -> str:
    worst = max(harm.levels(character.harm_slots), default=0)
    parts = [character.playbook, f"Stress {character.stress}/{STRESS_BOXES}"]
    return " · ".join(filter(None, [*parts, f"Harm {worst}" if worst else "", character.away]))
