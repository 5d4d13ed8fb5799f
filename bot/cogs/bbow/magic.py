"""/cast and /spell"""

from typing import Annotated

from bot.cogs.bbow.options import Target, spells
from bot.cogs.common import As, character_option
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.bbow.magic import casting, effects, spellbook
from bot.play.bbow.magic.spellbook import Effect
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.rules.bbow.magic import Does

group("spell", "BBOW: spellbooks")

_INSTEAD = "/character edit"
Mix = Annotated[str, Option("Such as solid 3, gas 2; or a spell's name", spells, discreet=True)]
Whose = Annotated[str, character_option("Whose spellbook")]


@command("cast", "BBOW: roll to cast, then spend the points on a mix", instead="/roll action")
def cast(
    table: BbowTable,
    mix: Mix = "",
    intent: Annotated[str, Option("For a new mix: what it should do")] = "",
    target: Target = "",
    character: As = "",
) -> Result:
    return casting.cast(table, character, mix, intent, target)


@command("spell list", "Show a spellbook", reads=True, instead="/character show")
def show_all(table: BbowTable, character: Whose = "") -> Result:
    return spellbook.show(table, character)


@command("spell define", "Write or change what a mix does (GM)", instead=_INSTEAD)
def define(
    table: BbowTable,
    mix: Mix,
    effect: Annotated[str, Option("What it does, in words")],
    name: Annotated[str, Option("A name to cast it by")] = "",
    formula: Annotated[str, Option("Dice rolled at each cast, such as 2d6")] = "",
    does: Annotated[Does | None, Option("What those dice do; by default, wound")] = None,
    armour: Annotated[bool, Option("Whether armour comes off its wounds; by default not")] = False,
    character: Whose = "",
) -> Result:
    return effects.define(table, character, mix, Effect(effect, name, formula, does, armour))


@command("spell forget", "Take a spell out of a spellbook (GM)", instead=_INSTEAD)
def forget(table: BbowTable, mix: Mix, character: Whose = "") -> Result:
    return spellbook.forget(table, character, mix)
