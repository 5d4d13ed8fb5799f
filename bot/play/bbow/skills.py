"""Rolling a skill, and naming its specialisations."""

from bot.play import dice
from bot.play.bbow import telling
from bot.play.bbow.sheet.saving import save
from bot.play.bbow.table import BbowTable
from bot.play.core.facts import Gauge, Line
from bot.play.core.report import Report, Tone
from bot.rules import names
from bot.rules.bbow import rolls
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.skills import DODGE, PARRY, most_specialisations, skill_name
from bot.rules.bbow.stats import read_stat
from bot.rules.sheet_line import key
from bot.store.bbow.characters import BbowCharacter


def named_skill(table: BbowTable, who: BbowCharacter, sheet: Sheet, typed: str) -> str:
    """A skill of the sheet by name or prefix. Any other name is a skill that they lack."""
    for name in (*sheet.rollable, DODGE, PARRY):
        if key(name) == key(typed):
            return name
    if not sheet.is_ordinary_skill(typed):
        return sheet.power(typed) or skill_name(typed)
    try:
        return names.match(typed, ((name, name) for name in sheet.rollable), "skill")
    except names.Missing:
        lacking = skill_name(typed)
    if hint := names.near_miss(typed, sheet.rollable):
        table.tell(Line(f"{who.name} has no {lacking}.{hint}", "warning", secret=who.npc))
    return lacking


def roll(
    table: BbowTable,
    character: str,
    skill: str,
    stat: str,
    *,
    specialisations: int,
    difficulty: int | None,
    bonus: int,
    secret: bool,
    note: str,
) -> object:
    who = table.character(character)
    sheet, used = table.sheet_of(who), read_stat(stat)
    skill = named_skill(table, who, sheet, skill)
    rolled, sheet = rolls.roll_skill(
        table.rng, sheet, skill, used, table.rules, specialisations=specialisations, bonus=bonus
    )
    save(table, who, sheet)
    table.tell(*telling.rolled(who, skill, rolled))
    table.note(note)
    title, tone = f"Total {rolled.total}", Tone.PLAIN
    if difficulty is not None:
        word, tone = ("Success", Tone.GOOD) if rolled.meets(difficulty) else ("Failure", Tone.BAD)
        title = f"{word}: {rolled.total} against {difficulty}"
    byline = f"{who.name} rolls {skill} with {used}" + ", untrained" * rolled.pool.is_untrained
    return dice.shown(table, table.report(title, byline=byline, tone=tone), secret)


def specialise(table: BbowTable, character: str, skill: str, name: str, within: str) -> Report:
    who = table.character(character)
    before = table.sheet_of(who)
    sheet = before.specialised(skill, name, within or None)
    save(table, who, sheet)
    changed = next(each for each in sheet.skills if each not in before.skills)
    new, most = changed.specialisations[-1], most_specialisations(changed.rank)
    table.tell(
        Line(f"{new.name} narrows {new.within or changed.name}."),
        Gauge("Specialisations", len(changed.specialisations), most),
    )
    return table.report(f"{changed.name}: {new.name}", byline=who.name, secret=who.npc)
