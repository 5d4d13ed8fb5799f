"""Switching a technique on or off, and aiming Iron Gaze."""

from typing import Literal

from bot.play.bbow import turn_actions, turns
from bot.play.bbow.context import BbowContext, save
from bot.play.bbow.lineup import foes, lineup, named_other, targets
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import Choice, Form, FormField, Report
from bot.rules import names
from bot.rules.bbow.techniques import TECHNIQUE_KEYS, Technique
from bot.rules.refusal import require
from bot.rules.sheet_line import key
from bot.rules.words import listed
from bot.store.bbow.characters import BbowCharacter


def _named(typed: str) -> Technique | None:
    if names.is_none(typed) or key(typed) == "off":
        return None
    named = ((each.value, each) for each in Technique)
    hint = f"They are {listed(Technique)}, and {names.NONE} switches yours off."
    return TECHNIQUE_KEYS.get(key(typed)) or names.match(typed, named, "technique", hint=hint)


def activate(ctx: BbowContext, character: str, name: str, target: str) -> Report:
    who = turns.actor(ctx, character)
    technique = _named(name)
    require(
        not target or technique is Technique.IRON_GAZE,
        f"Only {Technique.IRON_GAZE} is aimed at someone. Leave the target out.",
    )
    before, fighter = ctx.sheet_of(who), ctx.fighter(who)
    require(technique or before.active, f"{who.name} has no technique that can be switched off.")
    sheet = before.activated(technique, switched_this_round=bool(fighter and fighter.switched))
    if fighter and sheet.active != before.active:
        fighter.switched = True
    save(ctx, who, sheet)
    if technique is None:
        return ctx.report(f"{before.active} is switched off", byline=who.name, secret=who.npc)
    if sheet.has_mastered(technique):
        said = "It is mastered, so it is always active and takes no slot."
        ctx.tell(Line(said, secret=sheet.hides_rank(technique)))
    elif before.active and before.active != technique:
        ctx.tell(Line(f"{before.active} is no longer active."))
    if technique is Technique.IRON_GAZE:
        _aim(ctx, who, target)
    report = ctx.report(f"{technique} is active", byline=who.name, secret=who.npc)
    if technique is Technique.IRON_GAZE and not ctx.gaze_target(who):
        report.controls = [ask.button("Aim it", who.id)]
    return report


@handler(turn_actions.TECHNIQUES, "form")
def ask(ctx: BbowContext, character_id: int) -> Form:
    who = ctx.pressed_for(character_id)
    sheet = ctx.sheet_of(who)
    gazes = sheet.technique_rank(Technique.IRON_GAZE)
    offered = [
        each
        for each in Technique
        if each in sheet.idle_techniques
        or each is sheet.active
        or (gazes and each is Technique.IRON_GAZE)
    ]
    require(offered, f"{who.name} has no technique to switch to. /character set gives ranks.")
    choices = [Choice(t, t, chosen=t is sheet.active or len(offered) == 1) for t in offered]
    choices += [Choice("None", names.NONE, f"Switch {sheet.active} off")] if sheet.active else []
    fields = [FormField("name", "Technique", required=True, choices=choices)]
    others = [each for each in _gaze_choices(ctx, who) if each.value != who.id]
    if gazes and others:
        fields.append(FormField("target", f"For {Technique.IRON_GAZE}: at whom", choices=others))
    return Form(f"Technique: {who.name}", asked.target(who.id), fields)


@handler(turn_actions.SWITCH)
def asked(
    ctx: BbowContext,
    character_id: int,
    target: int | Literal[""] = "",
    *,
    name: Technique | Literal["none"] = Technique.IRON_GAZE,
) -> Report:
    """Answer the form, or the turn card's menu, which gives only a target for Iron Gaze."""
    aimed = ctx.get(BbowCharacter, target).name if target and name is Technique.IRON_GAZE else ""
    return activate(ctx, ctx.get(BbowCharacter, character_id).name, name, aimed)


def _gaze_choices(ctx: BbowContext, who: BbowCharacter) -> list[Choice]:
    row = ctx.fighter(who)
    if row is None:
        return targets(ctx, [who.gazes_at_id])
    return foes(lineup(ctx), row.side, who.gazes_at_id)


def _aim(ctx: BbowContext, who: BbowCharacter, target: str) -> None:
    if target:
        aimed = named_other(ctx, who, target, f"stare {who.name} down. Name an opponent.")
        require(not ctx.sheet_of(aimed).is_down, f"{aimed.name} is down. Name someone standing.")
        mine, theirs = ctx.fighter(who), ctx.fighter(aimed)
        require(
            not mine or (theirs and mine.side != theirs.side),
            f"{aimed.name} is not an opponent in this fight, so the Gaze would do nothing.",
        )
        who.gazes_at_id = aimed.id
    if stared_at := ctx.gaze_target(who):
        ctx.tell(Line(f"It is aimed at {stared_at.name}, from the next roll for action points."))
    else:
        ctx.tell(Line("It is aimed at nobody yet.", "warning"))
