"""Options that BBOW's commands share. What they offer is only ever the caller's to know."""

from discord.app_commands import Transform

from bot.cogs.core.transformers import Between, Others, Suggested
from bot.play.bbow import turns
from bot.play.bbow.magic import spellbook
from bot.play.bbow.sheet import bloodlines
from bot.play.bbow.table import BbowTable
from bot.rules import limits
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.skills import DODGE, PARRY
from bot.store.bbow.characters import BbowCharacter


def acting(table: BbowTable, others: Others) -> BbowCharacter:
    return turns.actor(table, others.get("character") or "")


def acting_sheet(table: BbowTable, others: Others) -> Sheet:
    return table.sheet_of(acting(table, others))


def skills(table: BbowTable, others: Others) -> list[str]:
    sheet = acting_sheet(table, others)
    return [*sheet.rollable, *(sheet.bloodline.powers if sheet.bloodline else ()), DODGE, PARRY]


def targets(table: BbowTable, _others: Others) -> list[str]:
    """Those in the fight first."""
    fighting = [table.character_of(row).name for row in table.fighters if not row.left_by]
    return [*fighting, *table.names(BbowCharacter, ~BbowCharacter.retired)]


def spells(table: BbowTable, others: Others) -> list[tuple[str, str]]:
    return [(spell.label, spell.mix) for spell in spellbook.spells_of(table, acting(table, others))]


TARGET = "Whom it is aimed at"
Target = Transform[str, Suggested(targets)]
ATTACK_SKILL = "The weapon skill; by default the last one used"
AttackSkill = Transform[str, Suggested(skills)]
HIT = "Dice put on hitting; the rest go on damage"
SPECIALISATIONS = "How many of the skill's specialisations apply"
Specialisations = Transform[int, Between(low=0, high=limits.RANK)]
BONUS = "Added to the total; negative to take away"
BloodlineName = Transform[str, Suggested(lambda table, _: bloodlines.names(table), discreet=True)]
