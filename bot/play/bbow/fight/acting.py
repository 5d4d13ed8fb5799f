"""Taking one's turn from the turn card, with no typing."""

from bot.play.bbow.attack import attacking
from bot.play.bbow.fight import turn_card, turns
from bot.play.bbow.fight.turns import Turn
from bot.play.bbow.magic import casting
from bot.play.bbow.table import BbowTable
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Choice, Report, Result, Stuck
from bot.rules.refusal import require
from bot.store.bbow.characters import BbowCharacter


def _acting(table: BbowTable, turn: Turn) -> BbowCharacter:
    turns.require_current(table, turn)
    who, row = table.pressed_for(turn.character_id), turns.current(table)
    require(row and not row.acted, f"{who.name} has already acted. /pending shows what waits.")
    return who


@press(turn_card.ATTACK)
def attack(
    table: BbowTable,
    fight_id: int,
    round_number: int,
    character_id: int,
    target_id: int,
    skill: str = "",
) -> Result:
    """With the skill and the split that they last used."""
    who = _acting(table, Turn(fight_id, round_number, character_id))
    target = table.get(BbowCharacter, target_id)
    if not skill and len(weapons := attacking.weapons(table, who)) > 1:
        choices = [Choice(name, name) for name in weapons[:MENU_SIZE]]
        menu = attack.menu("Skill", choices, fight_id, round_number, character_id, target_id)
        raise Stuck("With which skill? It is remembered for next time.", menu)
    card = attacking.attack(table, who.name, target.name, skill)
    if not skill:
        return card
    table.also(card)
    return Report(f"{who.name} attacks with {skill}", private=True, replaces=True)


@press(turn_card.CAST)
def cast(table: BbowTable, fight_id: int, round_number: int, character_id: int) -> Result:
    who = _acting(table, Turn(fight_id, round_number, character_id))
    return casting.cast(table, who.name, "", "", "")
