"""/attack, /defend and /odds attack"""

from typing import Annotated, Literal

from bot.cogs.bbow.options import AttackSkill, Hit, Specialisations, Target
from bot.cogs.common import As, Note
from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play.bbow.attack import attacking, odds
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.bbow.odds import PlainDefence

HitBonus = Annotated[int, Option("Added to the hit roll; negative to take away")]
Rank = Annotated[
    int | None, Option("The defender's rank in it; 0 is untrained", low=0, high=limits.RANK)
]
Die = Annotated[int | None, Option("The size of its die: 4, 6, 8, 10 or 12. By default 6")]
StatBonus = Annotated[int, Option("The bonus of its stat")]
Modifier = Annotated[int, Option("Added last: a technique, or less for Dire Wounds")]


@command(
    "attack", "BBOW: attack, splitting your dice between hit and damage", instead="/roll action"
)
def attack(
    table: BbowTable,
    target: Target = "",
    skill: AttackSkill = "",
    hit: Hit = None,
    specialisations: Specialisations = 0,
    bonus: HitBonus = 0,
    note: Note = "",
    character: As = "",
) -> Result:
    return attacking.attack(
        table,
        character,
        target,
        skill,
        hit=hit,
        specialisations=specialisations,
        bonus=bonus,
        note=note,
    )


@command("defend", "BBOW: be asked how to defend, or use every defence left", instead="/resist")
def defend(
    table: BbowTable,
    mode: Annotated[Literal["ask", "auto"], Option("Auto never waits for you")],
    character: As = "",
) -> Result:
    return attacking.set_defence(table, character, auto=mode == "auto")


@command(
    "odds attack",
    "BBOW: the chance to hit and the expected wounds of every split",
    reads=True,
    private=True,
    instead="/odds action",
)
def odds_attack(
    table: BbowTable,
    target: Target = "",
    skill: AttackSkill = "",
    hit: Hit = None,
    specialisations: Specialisations = 0,
    bonus: HitBonus = 0,
    dodge: Rank = None,
    dodge_die: Die = None,
    dodge_bonus: StatBonus = 0,
    dodge_modifier: Modifier = 0,
    parry: Rank = None,
    parry_die: Die = None,
    parry_bonus: StatBonus = 0,
    parry_modifier: Modifier = 0,
    armour: Annotated[int, Option("The defender's armour", low=0)] = 0,
    note: Note = "",
    character: As = "",
) -> Result:
    table.note(note)
    given = PlainDefence(
        odds.plain_roll("dodge", dodge, dodge_die, dodge_bonus, dodge_modifier),
        odds.plain_roll("parry", parry, parry_die, parry_bonus, parry_modifier),
        armour,
    )
    return odds.ask(
        table,
        character,
        target,
        skill,
        given,
        hit=hit,
        specialisations=specialisations,
        bonus=bonus,
    )
