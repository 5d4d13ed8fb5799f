"""A caster's spellbook: looking in it, and writing in it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.bbow.context import BbowContext
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import Report
from bot.rules import names, notation
from bot.rules.bbow.conditions import read_gives
from bot.rules.bbow.magic import Does
from bot.rules.bbow.schools import Mix, read_mix
from bot.rules.bbow.skills import skill_name
from bot.rules.refusal import Refusal, require
from bot.rules.words import counted, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.spells import Spell

_PAGE = 5
_CONDITION_NAME = 24
_DOING = {Does.WOUND: "Wounds for", Does.HEAL: "Heals", Does.HEAL_DIRE: "Heals Dire Wounds,"}


@dataclass(frozen=True)
class Effect:
    """What the GM writes, as typed. A known spell keeps whatever is left empty."""

    text: str
    name: str = ""
    formula: str = ""
    does: Does | None = None
    armour: bool | None = None
    condition: str = ""
    gives: str = ""
    rounds: int | None = None


def spells_of(ctx: BbowContext, who: BbowCharacter) -> Sequence[Spell]:
    return ctx.all(Spell, character_id=who.id)


def known(ctx: BbowContext, who: BbowCharacter, mix: Mix | str) -> Spell | None:
    return next((spell for spell in spells_of(ctx, who) if spell.mix == str(mix)), None)


def named_mix(ctx: BbowContext, who: BbowCharacter, typed: str, *, exact: bool = False) -> Mix:
    """Read a typed mix, or find the mix of the spell with this name."""
    try:
        return read_mix(typed)
    except Refusal as unreadable:
        named = [(spell.name, spell.mix) for spell in spells_of(ctx, who) if spell.name]
        try:
            return read_mix(names.match(typed, named, "spell", exact=exact))
        except names.Missing:
            raise unreadable from None


def write(ctx: BbowContext, who: BbowCharacter, mix: Mix, effect: Effect) -> Spell:
    """Put a spell in their spellbook, or change the one that has this mix."""
    spell = known(ctx, who, mix)
    require(effect.text or spell, "A new spell needs an effect. Say in a few words what it does.")
    spell = spell or ctx.add(Spell(character_id=who.id, mix=str(mix), effect=""))
    spell.effect = names.clean_note(effect.text) or spell.effect
    if effect.name:
        spell.name = "" if names.is_none(effect.name) else _name(ctx, who, mix, effect.name)
    if effect.formula:
        spell.formula = "" if names.is_none(effect.formula) else _formula(effect.formula)
    if effect.does:
        require(
            spell.formula,
            f"“{effect.does}” needs a formula, such as 2d6. Give both, or neither.",
        )
        spell.does = effect.does.value
    if effect.armour is not None:
        spell.armour_applies = effect.armour
    if names.is_none(effect.condition):
        spell.condition_name, spell.gives, spell.rounds = "", "", None
    elif effect.condition or effect.gives or effect.rounds is not None:
        _write_condition(spell, effect)
    return spell


def _write_condition(spell: Spell, effect: Effect) -> None:
    """A condition with no name of its own takes the spell's, or the first words of its effect."""
    gives, rounds = read_gives("" if names.is_none(effect.gives) else effect.gives, effect.rounds)
    name = effect.condition or spell.condition_name or spell.name
    words = textwrap.shorten(spell.effect, _CONDITION_NAME, placeholder="…")
    spell.condition_name = skill_name(name or words, "A condition's name")
    if effect.gives:
        spell.gives = str(gives)
    if rounds or effect.rounds == 0:
        spell.rounds = rounds


def _name(ctx: BbowContext, who: BbowCharacter, mix: Mix, typed: str) -> str:
    name = names.clean_name(typed, "A spell's name")
    for other in spells_of(ctx, who):
        require(
            other.mix == str(mix) or names.fold(other.name) != names.fold(name),
            f"{who.name} already has a spell called {other.name}. Pick another name.",
        )
    return name


def _formula(typed: str) -> str:
    expression = notation.parse(typed)
    require(expression.repeats == 1, "A spell's formula is one roll, such as 2d6. Drop the repeat.")
    return expression.text


def described(spell: Spell) -> str:
    """Describe a spell's effect, what its dice do, and the condition that it gives."""
    parts = []
    if spell.formula:
        armour = ", less armour" if spell.armour_applies and spell.does == Does.WOUND else ""
        parts.append(f"{_DOING[Does(spell.does)]} {spell.formula}{armour}")
    if condition := spell.condition:
        lasts = f"for {counted(condition.rounds, 'round')}" if condition.rounds else "until removed"
        parts.append(f"{condition.name}{f': {spell.gives},' if spell.gives else ''} {lasts}")
    return f"{spell.effect} ({'; '.join(parts)})" if parts else spell.effect


def show(ctx: BbowContext, character: str) -> Report:
    return show_page(ctx, ctx.named_character(character).id)


@handler("bbow.spells", "reads")
def show_page(ctx: BbowContext, character_id: int, page: int = 1) -> Report:
    who = ctx.get(BbowCharacter, character_id)
    if who.npc:
        ctx.require_gm("read an NPC's spellbook")
    shown = page_of(spells_of(ctx, who), page, _PAGE, show_page, who.id)
    first = marks.code("/cast mix:solid 1 intent:raise a wall")
    return shown.report(
        "Spellbook",
        [Line(shortened(described(spell), 600), label=spell.label) for spell in shown.items]
        or [Line(f"No spells yet. A new mix makes one: {first}")],
        byline=who.name,
        secret=who.npc,
    )


def forget(ctx: BbowContext, character: str, typed: str) -> Report:
    # The next cast of a forgotten mix gets a new ruling, so this is the GM's too.
    ctx.require_gm("take a spell out of a spellbook")
    who = ctx.named_character(character)
    mix = named_mix(ctx, who, typed, exact=True)
    spell = known(ctx, who, mix)
    if spell is None:
        raise Refusal(f"{who.name} has no spell of {mix}. /spell list shows their spellbook.")
    ctx.delete(spell)
    return ctx.report_deleted(f"Forgotten: {spell.label}", byline=who.name, secret=who.npc)
