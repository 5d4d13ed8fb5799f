"""The actions that a turn's card offers to the fighter whose turn it is."""

from dataclasses import replace

from bot.play.bbow.context import BbowContext
from bot.play.bbow.lineup import Turn
from bot.play.bbow.phrases import conditions
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.report import Button, Control, Menu, Report, Style, Target
from bot.rules.bbow.attack import UNTRAINED, choose_split, likely_skills
from bot.rules.bbow.magic import casts_again_in
from bot.rules.bbow.schools import School
from bot.rules.bbow.techniques import Technique
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import FighterRow

# The modules with these handlers import this one, so they are known here by name alone.
ATTACK, PLAN, CAST = "bbow.turn.attack", "bbow.turn.plan", "bbow.turn.cast"
TECHNIQUES, SWITCH = "bbow.techniques", "bbow.techniques.asked"


def offer(ctx: BbowContext, report: Report, turn: Turn, row: FighterRow, targets: Menu) -> None:
    """Add the fighter's conditions and actions to the report. `targets` lists their foes."""
    who, controls = ctx.character_of(row), list[Control]()
    sheet, choices = ctx.sheet_of(who), targets.choices
    report.facts = [*report.facts, *conditions(sheet)]
    if len(choices) > 1:
        controls.append(targets)
    target = next((each for each in choices if each.chosen), None)
    skill, *others = likely_skills(sheet, who.attack_skill)
    if target and not others:
        attack = Target(ATTACK, (*turn.target(ATTACK).arguments, target.value))
        controls.append(Button(f"Attack {marks.name(target.label)}", attack, Style.MAIN))
        controls.append(Button("Split dice", turn.target(PLAN)))
        report.footer = "" if who.has_secret_ranks else _planned_attack(ctx, who, skill)
    elif choices:
        controls.append(Button("Attack", turn.target(PLAN), Style.MAIN))
    # Every NPC gets Cast and Technique, or the buttons would tell what it can do.
    is_caster = who.npc or any(map(sheet.school_rank, School))
    if is_caster and not casts_again_in(turn.round, row.drought_round):
        controls.append(Button("Cast", turn.target(CAST)))
    gazes = sheet.active_rank(Technique.IRON_GAZE)
    if who.npc or gazes or ((sheet.idle_techniques or sheet.active) and not row.switched):
        controls.append(Button("Technique", Target(TECHNIQUES, (who.id,))))
    if gazes and choices and not (who.has_secret_ranks or ctx.gaze_target(who)):
        idle = Line(f"{Technique.IRON_GAZE} is aimed at nobody who is standing.", "warning")
        report.facts = [*report.facts, idle]
        unchosen = [replace(each, chosen=False) for each in choices]
        controls.insert(0, Menu(f"Aim {Technique.IRON_GAZE}", Target(SWITCH, (who.id,)), unchosen))
    report.controls = [*controls, *report.controls]


def _planned_attack(ctx: BbowContext, who: BbowCharacter, skill: str) -> str:
    if skill == UNTRAINED:
        return "The attack is untrained."
    last = ctx.last_split(who, skill)
    split = choose_split(ctx.sheet_of(who).rank(skill), last=last.hit if last else None)
    return f"{skill}: {split.hit} on hitting, {split.damage} on damage."
