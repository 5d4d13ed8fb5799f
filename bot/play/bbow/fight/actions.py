"""Taking a turn from its card, with no typing."""

from bot.play.bbow import skills, turn_actions, turns
from bot.play.bbow.attack import strikes
from bot.play.bbow.context import BbowContext
from bot.play.bbow.lineup import Turn, lineup
from bot.play.bbow.magic import casts
from bot.play.bbow.turns import TurnCard
from bot.play.core import forms
from bot.play.core.handlers import handler
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Form,
    FormField,
    Result,
)
from bot.rules.bbow.attack import UNTRAINED, can_attack_with, likely_skills
from bot.rules.refusal import require
from bot.store.bbow.characters import BbowCharacter


def _acting(ctx: BbowContext, turn: Turn) -> BbowCharacter:
    turns.require_current(ctx, turn)
    who, row = ctx.pressed_for(turn.character_id), turns.current(ctx)
    require(row and not row.acted, f"{who.name} has already acted. /pending shows what waits.")
    return who


@handler(turn_actions.PLAN, "form")
def plan(ctx: BbowContext, fight_id: int, round_number: int, character_id: int) -> Form:
    """Open a form with all the choices of an attack."""
    who, row = _acting(ctx, Turn(fight_id, round_number, character_id)), turns.current(ctx)
    foes = TurnCard.open_ones(ctx)[0].foes(lineup(ctx), row) if row else []
    require(foes, "No opponent is standing. Pass the turn with /fight next.")
    sheet = ctx.sheet_of(who)
    likely = likely_skills(sheet, who.attack_skill)
    armed = [name for name in dict.fromkeys([*likely, *sheet.rollable]) if name != UNTRAINED]
    known = [
        Choice(sheet.label(name), name, chosen=[name] == likely)
        for name in armed
        if can_attack_with(name)
    ]
    known[MENU_SIZE - 1 :] = [Choice(UNTRAINED, UNTRAINED, chosen=likely == [UNTRAINED])]
    fields = [
        FormField("target", "Target", required=True, choices=foes),
        FormField("skill", "Skill", required=True, choices=known),
        FormField("hit", "Dice on hitting; the rest go on damage", hint="As last time, or half"),
        *skills.specialisation_fields(
            ctx, [skill for skill in sheet.skills if skill.name in armed]
        ),
        FormField("bonus", "Bonus to hit", hint="Such as 2 or -1"),
    ]
    return Form(f"Attack: {who.name}", planned.target(fight_id, round_number, character_id), fields)


@handler("bbow.turn.planned")
def planned(
    ctx: BbowContext,
    fight_id: int,
    round_number: int,
    character_id: int,
    target: int = 0,
    skill: str = "",
    *,
    hit: str = "",
    using: list[str] | str = "",
    bonus: str = "",
) -> Result:
    who = _acting(ctx, Turn(fight_id, round_number, character_id))
    return strikes.attack(
        ctx,
        who.name,
        ctx.get(BbowCharacter, target).name,
        skill,
        hit=forms.number(hit, "Dice on hitting"),
        bonus=forms.number(bonus, "The bonus") or 0,
        using=using,
    )


# The Attack button gives only the target, so the last skill and split are used.
handler(turn_actions.ATTACK)(planned.function)


@handler(turn_actions.CAST)
def cast(ctx: BbowContext, fight_id: int, round_number: int, character_id: int) -> Result:
    who = _acting(ctx, Turn(fight_id, round_number, character_id))
    return casts.cast(ctx, who.name)
