"""/roll skill, /specialise and /technique"""

from typing import Annotated

from bot.cogs.bbow import options
from bot.cogs.bbow.options import Bonus, Others, Specialisations, acting_sheet
from bot.cogs.common import As, Note, Secret
from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play.bbow import skills
from bot.play.bbow.sheet import techniques
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.rules.bbow.stats import Stat
from bot.rules.bbow.techniques import Technique


def _own_skills(table: BbowTable, others: Others) -> list[str]:
    return [skill.name for skill in acting_sheet(table, others).skills]


def _specialisations(table: BbowTable, others: Others) -> list[str]:
    skill = acting_sheet(table, others).skill(others.get("skill") or "")
    return [each.name for each in skill.specialisations] if skill else []


def _techniques(table: BbowTable, others: Others) -> list[str]:
    sheet = acting_sheet(table, others)
    return [technique.value for technique in Technique if sheet.technique_rank(technique)]


@command("roll skill", "BBOW: roll a skill with a stat's die", instead="/roll action")
def roll_skill(
    table: BbowTable,
    skill: Annotated[str, Option("Any skill; one that you lack is untrained", options.skills)],
    stat: Annotated[str, Option("The stat whose die is rolled", lambda *_: map(str, Stat))],
    specialisations: Specialisations = 0,
    difficulty: Annotated[int | None, Option("The total to reach; a tie succeeds", low=0)] = None,
    bonus: Bonus = 0,
    secret: Secret = False,
    note: Note = "",
    character: As = "",
) -> Result:
    return skills.roll(
        table,
        character,
        skill,
        stat,
        specialisations=specialisations,
        difficulty=difficulty,
        bonus=bonus,
        secret=secret,
        note=note,
    )


@command("specialise", "BBOW: name one of a skill's specialisations", instead="/character edit")
def specialise(
    table: BbowTable,
    skill: Annotated[str, Option("The skill", _own_skills)],
    name: Annotated[str, Option("The specialisation's name")],
    within: Annotated[str, Option("An earlier one that it narrows", _specialisations)] = "",
    character: As = "",
) -> Result:
    return skills.specialise(table, character, skill, name, within)


@command("technique", "BBOW: make a technique the active one", instead="/character edit")
def technique(
    table: BbowTable,
    name: Annotated[str, Option("The technique", _techniques)],
    target: Annotated[str, Option("For Iron Gaze: the opponent", options.targets)] = "",
    character: As = "",
) -> Result:
    return techniques.activate(table, character, name, target)
