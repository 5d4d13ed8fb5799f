"""Rolling a skill, and naming its specialisations."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.play import dice
from bot.play.bbow import phrases, turns
from bot.play.bbow.context import BbowContext, save
from bot.play.bbow.lineup import named_other
from bot.play.core import forms, marks
from bot.play.core.facts import Gauge, Line
from bot.play.core.handlers import handler
from bot.play.core.report import MENU_SIZE, Choice, Form, FormField, Menu, Report, Result, Tone
from bot.rules import limits, names
from bot.rules.bbow import rolls
from bot.rules.bbow.attack import DODGE_STAT, PARRY_STAT
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.skills import DODGE, PARRY, Skill, most_specialisations, skill_name
from bot.rules.bbow.stats import Stat, read_stat
from bot.rules.bbow.techniques import PAGE_RANK
from bot.rules.refusal import Refusal, require
from bot.rules.sheet_line import key
from bot.rules.words import listed, shortened
from bot.store.bbow.characters import BbowCharacter

# No skill can have this name, since it has no letter.
_ANOTHER = "+"


@dataclass(frozen=True)
class Claim:
    """The skill of a roll, and the specialisations that apply to it."""

    skill: str
    count: int
    named: tuple[str, ...] = ()

    def tell(self, ctx: BbowContext, who: BbowCharacter) -> None:
        if self.named and not who.npc:
            ctx.tell(Line(shortened(listed(self.named), 300), "aside", label="Using"))


@dataclass(frozen=True)
class Opposition:
    """The other side of an opposed roll, as typed. By default it rolls the same skill and stat."""

    opponent: str = ""
    skill: str = ""
    stat: str = ""
    bonus: int = 0


def each_named(using: str | Sequence[str]) -> list[str]:
    """List specialisations, whether typed with commas or ticked in a form."""
    return names.comma_list(using) if isinstance(using, str) else list(using)


def claimed(sheet: Sheet, typed: str, using: str | Sequence[str], count: int) -> Claim:
    """Read the skill and its specialisations. `typed` may name either."""
    skill, wanted = _meant(sheet, typed)
    wanted += each_named(using)
    if not wanted:
        return Claim(skill, count)
    own = sheet.skill(skill)
    if own is None:
        raise Refusal(f"{skill} has no specialisations. Leave the using option out.")
    named = own.applying(wanted)
    return Claim(skill, max(count, len(named)), named)


def _meant(sheet: Sheet, typed: str) -> tuple[str, list[str]]:
    """Find a skill or specialisation by name or prefix. Any other name is an untrained skill."""
    known, quoted = (*sheet.rollable, DODGE, PARRY), names.in_quotes(typed)
    typed = quoted or typed
    for name in known:
        if key(name) == key(typed):
            return name, []
    if not sheet.is_ordinary_skill(typed):
        return sheet.power(typed) or skill_name(typed), []
    if quoted:
        return skill_name(typed), []
    narrow = [(each.name, skill.name) for skill in sheet.skills for each in skill.specialisations]
    if not any(key(name) == key(typed) for name, _ in narrow):
        if sheet.usual_name(typed) != typed:
            return sheet.usual_name(typed), []
        with suppress(names.Missing):
            return names.match(typed, ((name, name) for name in sheet.rollable), "skill"), []
    with suppress(names.Missing):
        name = names.match(typed, {key(n): (n, n) for n, _ in narrow}.values(), "specialisation")
        owners = [skill for each, skill in narrow if key(each) == key(name)]
        require(
            len(owners) == 1,
            f"{name} narrows {listed(owners)}. Name the skill, and give {name} as using.",
        )
        return owners[0], [name]
    # A typo must not spend a roll untrained, nor teach Turning Page a word.
    if meant := names.slip_for(typed, (*known, *(name for name, _ in narrow))):
        raise Refusal(
            f"There is no {skill_name(typed)} on the sheet. Did you mean {meant}? To roll it "
            "untrained, put it in quotes."
        )
    return skill_name(typed), []


def roll(
    ctx: BbowContext,
    character: str,
    skill: str,
    stat: str,
    *,
    difficulty: int | None,
    bonus: int,
    specialisations: int = 0,
    secret: bool = False,
    note: str = "",
    using: str | Sequence[str] = "",
    blind: bool = False,
    against: Opposition = Opposition(),
) -> Result:
    dice.check_blind(ctx, blind)
    who = turns.actor(ctx, character)
    used = read_stat(stat)
    claim = claimed(ctx.sheet_of(who), skill, using, specialisations)
    skill, other = claim.skill, None
    if against != Opposition():
        require(difficulty is None, "Give a difficulty or an opponent, but not both.")
        if secret:
            ctx.require_gm("roll for an opponent in secret", "Use blind, which the GM sees.")
        other, their_claim = _opponent(ctx, who, against, skill)
        their_stat = read_stat(against.stat) if against.stat else used
    rolled = _rolled(ctx, who, claim, used, bonus, skill)
    claim.tell(ctx, who)
    ctx.note(note)
    title, tone = f"Total {rolled.total}", Tone.PLAIN
    if difficulty is not None:
        word, tone = ("Success", Tone.GOOD) if rolled.meets(difficulty) else ("Failure", Tone.BAD)
        title = f"{word}: {rolled.total} against {difficulty}"
    byline = f"{who.name} rolls {skill} with {used}"
    if rolled.pool.is_untrained:
        byline += ", untrained"
    if other:
        theirs = _rolled(ctx, other, their_claim, their_stat, against.bonus, "Opponent")
        won = rolls.wins(rolled, theirs)
        winner, tone = (who, Tone.GOOD) if won else (other, Tone.BAD)
        high, low = sorted((rolled.total, theirs.total), reverse=True)
        outcome = f"wins, {high} to {low}" if high > low else f"wins the tie at {high}"
        title = f"{marks.name(winner.name)} {outcome}"
        byline += f", against {other.name}'s {their_claim.skill} with {their_stat}"
        byline += ", untrained" if theirs.pool.is_untrained else ""
    report = Report(title, phrases.outcome_first(ctx.take_facts()), byline, tone)
    return dice.shown(ctx, report, secret, blind=blind)


def _rolled(
    ctx: BbowContext, who: BbowCharacter, claim: Claim, stat: Stat, bonus: int, label: str
) -> rolls.Roll:
    sheet, count = ctx.sheet_of(who), claim.count
    rolled, sheet = rolls.roll_skill(
        ctx.rng, sheet, claim.skill, stat, ctx.rules, specialisations=count, bonus=bonus
    )
    save(ctx, who, sheet)
    ctx.tell(*phrases.rolled(who, label, rolled))
    return rolled


def _opponent(
    ctx: BbowContext, who: BbowCharacter, against: Opposition, skill: str
) -> tuple[BbowCharacter, Claim]:
    """Check the opponent's side of a roll, before any die is drawn."""
    require(against.opponent, "Name the opponent who makes that roll, with the opponent option.")
    other = named_other(ctx, who, against.opponent, f"oppose {who.name}. Name someone else.")
    # Completing a prefix or suggesting a near miss would tell a player the names of NPC skills.
    is_exact = not against.skill or (other.npc and not ctx.is_gm)
    sheet = ctx.sheet_of(other)
    typed = f'"{sheet.usual_name(against.skill) or skill}"' if is_exact else against.skill
    return other, claimed(sheet, typed, "", 0)


def roll_menu(ctx: BbowContext, who: BbowCharacter) -> Menu:
    """Offer the character's skills, best first. Picking one opens a form for the roll."""
    sheet = ctx.sheet_of(who)
    ranks = {skill.name: skill.rank for skill in sheet.skills} | dict(sheet.powers)
    ranks |= dict.fromkeys(sheet.lent, PAGE_RANK)
    best_first = sorted(sheet.rollable, key=lambda name: -ranks.get(name, 0))[: MENU_SIZE - 1]
    choices = [Choice(sheet.label(name), name) for name in best_first]
    choices.append(Choice("Another skill", _ANOTHER, "One that you lack is rolled untrained"))
    return ask_roll.menu("Roll a skill", choices, who.id)


@handler("bbow.roll", "form")
def ask_roll(ctx: BbowContext, character_id: int, skill: str) -> Form:
    who = ctx.pressed_for(character_id)
    sheet = ctx.sheet_of(who)
    own, usual = sheet.skill(skill), {DODGE: DODGE_STAT, PARRY: PARRY_STAT}.get(skill)
    stats = [Choice(f"{s} d{sheet.dice[s]}", s, chosen=s is usual) for s in Stat]
    named = "" if skill == _ANOTHER else skill
    fields = [
        FormField("skill", "Skill", named, required=True, longest=limits.NAME),
        FormField("stat", "Stat", required=True, choices=stats),
        *specialisation_fields(ctx, [own] if own else []),
        FormField("difficulty", "Total to reach, if any", hint="A tie succeeds"),
        FormField("bonus", "Bonus", hint="Such as 2 or -1"),
    ]
    return Form(f"Roll: {who.name}", roll_asked.target(who.id), fields)


def specialisation_fields(ctx: BbowContext, skills: Sequence[Skill]) -> list[FormField]:
    """Return a form's field for these skills' specialisations, if any would count."""
    named = {
        each.name: Choice(each.name, each.name, f"Narrows {each.within or skill.name}")
        for skill in skills
        for each in skill.specialisations
    }
    if not named or ctx.rules.specialisation == "none":
        return []
    choices = list(named.values())[:MENU_SIZE]
    return [FormField("using", "Specialisations that apply", choices=choices, most=MENU_SIZE)]


@handler("bbow.roll.asked")
def roll_asked(
    ctx: BbowContext,
    character_id: int,
    *,
    skill: str,
    stat: Stat,
    using: list[str] | str = "",
    difficulty: str = "",
    bonus: str = "",
) -> Result:
    who, to_reach = ctx.get(BbowCharacter, character_id), forms.number(difficulty, "The total")
    require(0 <= (to_reach or 0) <= limits.NUMBER, f"A total is from 0 to {limits.NUMBER:,}.")
    extra = forms.number(bonus, "The bonus") or 0
    return roll(ctx, who.name, skill, stat, difficulty=to_reach, bonus=extra, using=using)


def specialise(
    ctx: BbowContext,
    character: str,
    skill: str,
    name: str,
    *,
    within: str,
    rename: str,
    remove: bool,
) -> Report:
    """Name a new specialisation, or rename or remove the one that has this name."""
    asked = [option for option in (within, rename, remove) if option]
    require(len(asked) <= 1, "Give only one of within, rename and remove.")
    who = ctx.character(character)
    sheet = ctx.sheet_of(who)
    before = sheet.own_skill(skill)
    if remove:
        old = before.specialisation(name, exact=True)
        after, title = before.without(old), f"{old.name} removed"
        if moved := [each.name for each in before.specialisations if each.within == old.name]:
            ctx.tell(Line(listed(moved), label=f"Now under {old.within or before.name}"))
    elif rename:
        old = before.specialisation(name)
        after = before.renamed(old, rename)
        title = f"{old.name} is now {after.specialisations[before.specialisations.index(old)].name}"
    else:
        after = before.specialised(name, within or None)
        new = after.specialisations[-1]
        title = new.name
        ctx.tell(Line(f"{new.name} narrows {new.within or after.name}."))
    save(ctx, who, sheet.with_skill(after))
    most = most_specialisations(after.rank)
    ctx.tell(Gauge("Specialisations", len(after.specialisations), most))
    return ctx.report(f"{after.name}: {title}", byline=who.name, secret=who.npc)
