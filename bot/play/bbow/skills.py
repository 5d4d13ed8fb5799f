"""Rolling a skill, and naming its specialisations."""

from contextlib import suppress

from bot.play import dice
from bot.play.bbow import phrases, turns
from bot.play.bbow.table import BbowTable, save
from bot.play.core.facts import Gauge, Line
from bot.play.core.report import Report, Result, Tone
from bot.rules import names
from bot.rules.bbow import rolls
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.skills import DODGE, PARRY, most_specialisations, skill_name
from bot.rules.bbow.stats import read_stat
from bot.rules.refusal import Refusal
from bot.rules.sheet_line import key


def named_skill(sheet: Sheet, typed: str) -> str:
    """A skill of the sheet by name or prefix. Any other name is a skill that they lack."""
    known, bare = (*sheet.rollable, DODGE, PARRY), typed.strip('"“”')
    is_quoted, typed = bare != typed, bare
    for name in known:
        if key(name) == key(typed):
            return name
    if not sheet.is_ordinary_skill(typed):
        return sheet.power(typed) or skill_name(typed)
    if is_quoted:
        return skill_name(typed)
    with suppress(names.Missing):
        return names.match(typed, ((name, name) for name in sheet.rollable), "skill")
    # A typo must not spend a roll untrained, nor teach Turning Page a word.
    if meant := names.slip_for(typed, known):
        raise Refusal(
            f"There is no {skill_name(typed)} on the sheet. Did you mean {meant}? To roll it "
            "untrained, put it in quotes."
        )
    return skill_name(typed)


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
) -> Result:
    who = turns.actor(table, character)
    sheet, used = table.sheet_of(who), read_stat(stat)
    skill = named_skill(sheet, skill)
    rolled, sheet = rolls.roll_skill(
        table.rng, sheet, skill, used, table.rules, specialisations=specialisations, bonus=bonus
    )
    save(table, who, sheet)
    table.tell(*phrases.rolled(who, skill, rolled))
    table.note(note)
    title, tone = f"Total {rolled.total}", Tone.PLAIN
    if difficulty is not None:
        word, tone = ("Success", Tone.GOOD) if rolled.meets(difficulty) else ("Failure", Tone.BAD)
        title = f"{word}: {rolled.total} against {difficulty}"
    byline = f"{who.name} rolls {skill} with {used}"
    if rolled.pool.is_untrained:
        byline += ", untrained"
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
