"""Taking a turn from its card, with no typing."""

from dataclasses import replace

from bot.play.bbow import skills, turns
from bot.play.bbow.attack import strikes
from bot.play.bbow.lineup import lineup
from bot.play.bbow.magic import casts
from bot.play.bbow.table import BbowTable
from bot.play.bbow.turns import Turn
from bot.play.core import forms
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Blank, Choice, Form, Report, Result, Stuck
from bot.rules.bbow.attack import UNTRAINED, can_attack_with, likely_skills
from bot.rules.refusal import require
from bot.store.bbow.characters import BbowCharacter


def _acting(table: BbowTable, turn: Turn) -> BbowCharacter:
    turns.require_current(table, turn)
    who, row = table.pressed_for(turn.character_id), turns.current(table)
    require(row and not row.acted, f"{who.name} has already acted. /pending shows what waits.")
    return who


@press(turns.ATTACK)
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
    likely = likely_skills(table.sheet_of(who), who.attack_skill)
    if not skill and len(likely) > 1:
        choices = [Choice(name, name) for name in likely[:MENU_SIZE]]
        menu = attack.menu("Skill", choices, fight_id, round_number, character_id, target_id)
        raise Stuck("With which skill? It is remembered for next time.", menu)
    card = strikes.attack(table, who.name, target.name, skill)
    if not skill:
        return card
    table.also(card)
    return Report(f"{who.name} attacks with {skill}", private=True, replaces=True)


@press(turns.PLAN, "form")
def plan(table: BbowTable, fight_id: int, round_number: int, character_id: int) -> Form:
    """All the choices of an attack."""
    who, row = _acting(table, Turn(fight_id, round_number, character_id)), turns.current(table)
    foes = turns.foes(lineup(table), row.side if row else "")
    require(foes, "No opponent is standing. Pass the turn with /fight next.")
    sheet = table.sheet_of(who)
    likely = likely_skills(sheet, who.attack_skill)
    armed = [name for name in dict.fromkeys([*likely, *sheet.rollable]) if name != UNTRAINED]
    known = [
        Choice(f"{name} {sheet.rank(name)}", name, chosen=[name] == likely)
        for name in armed
        if can_attack_with(name)
    ]
    known[MENU_SIZE - 1 :] = [Choice(UNTRAINED, UNTRAINED, chosen=likely == [UNTRAINED])]
    foes[0] = replace(foes[0], chosen=len(foes) == 1)
    blanks = [
        Blank("target", "Target", required=True, choices=foes),
        Blank("skill", "Skill", required=True, choices=known),
        Blank("hit", "Dice on hitting; the rest go on damage", hint="As last time, or half"),
        *skills.using_blank(table, [skill for skill in sheet.skills if skill.name in armed]),
        Blank("bonus", "Bonus to hit", hint="Such as 2 or -1"),
    ]
    return Form(f"Attack: {who.name}", planned.target(fight_id, round_number, character_id), blanks)


@press("bbow.turn.planned")
def planned(
    table: BbowTable,
    fight_id: int,
    round_number: int,
    character_id: int,
    *,
    target: int,
    skill: str,
    hit: str = "",
    using: list[str] | str = "",
    bonus: str = "",
) -> Result:
    who = _acting(table, Turn(fight_id, round_number, character_id))
    return strikes.attack(
        table,
        who.name,
        table.get(BbowCharacter, target).name,
        skill,
        hit=forms.number(hit, "Dice on hitting"),
        bonus=forms.number(bonus, "The bonus") or 0,
        using=using,
    )


@press(turns.CAST)
def cast(table: BbowTable, fight_id: int, round_number: int, character_id: int) -> Result:
    who = _acting(table, Turn(fight_id, round_number, character_id))
    return casts.cast(table, who.name)
