"""/ability show, list and define: the abilities that a campaign knows, whoever holds them."""

from collections.abc import Mapping

from bot.play.blades.content import parsed
from bot.play.blades.context import BladesContext
from bot.play.blades.packs import edits as packs
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import Choice, Report, Tone
from bot.rules import limits, names
from bot.rules.blades.packs import prose
from bot.rules.blades.packs.definitions import HOUSE_RULES, defined, with_ability
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.refusal import require
from bot.rules.sheet_line import key
from bot.store.blades.characters import AbilityRow, BladesCharacter
from bot.store.blades.packs import PackRow

_PAGE = 8
_KINDS = {
    Of.CHARACTER: "Special ability",
    Of.CREW: "Crew ability",
    Of.UPGRADE: "Crew upgrade",
    Of.CLAIM: "Claim",
    Of.EVERYONE: "A rule of the game",
}
_UNKNOWN = "Text only: no pack knows it. The GM can make it work with /ability define."


def known_names(ctx: BladesContext) -> list[str]:
    """List the names that /ability show takes, those on sheets first."""
    held = [row.name for row in ctx.all(AbilityRow)]
    return list(dict.fromkeys([*held, *(each.name for each in ctx.content.abilities.values())]))


def show(ctx: BladesContext, typed: str) -> Report:
    name = typed
    if not ctx.content.recognise(typed):
        known = ((each, each) for each in known_names(ctx))
        name = names.match(typed, known, "ability", hint="/ability list shows them all.")
    if source := ctx.content.recognise(name):
        return Report(source.ability.name, _described(source.ability), _KINDS[source.ability.of])
    rows = ctx.all(AbilityRow, folded=names.fold(name))
    texts = [Line(row.text) for row in rows if row.text]
    return Report(name, [*texts[:1], Line(_UNKNOWN)], _KINDS[Of.CHARACTER])


def show_all(ctx: BladesContext, character: str, holder: Of | None) -> Report:
    """List a character's abilities or, given a kind or no character, the campaign's."""
    if holder is None and (character or ctx.active_character()):
        return of_character(ctx, ctx.named_character(character))
    return catalogue(ctx, holder or Of.CHARACTER)


def of_character(ctx: BladesContext, who: BladesCharacter, page: int = 1) -> Report:
    shown = page_of(ctx.own(who, AbilityRow), page, _PAGE, turn_own_page, who.id)
    facts: list[Fact] = []
    for row in shown.items:
        source = ctx.content.recognise(row.name)
        text = row.text or (source and (source.ability.text or prose.summary(source.ability)))
        facts.append(Line(text or "No text.", label=row.name))
        facts.append(Line(prose.status(source.ability) if source else _UNKNOWN, "working"))
    if who.abilities:
        facts.append(Line(who.abilities, label="In words, which the bot doesn't apply"))
    if shared := [source.name for source in ctx.crew_sheet().sources if source.ability.effects]:
        facts.append(Line(", ".join(shared), label="In force for everyone"))
    return Report(
        "Abilities",
        facts or [Line("None yet. /ability add takes one.")],
        who.name,
        controls=[*shown.buttons, catalogue.menu("Browse", _kinds(ctx))],
        footer=shown.footer,
        private=True,
    )


@handler("ability.list", "reads")
def turn_own_page(ctx: BladesContext, character_id: int, page: int) -> Report:
    report = of_character(ctx, ctx.get(BladesCharacter, character_id), page)
    report.replaces = True
    return report


@handler("ability.catalogue", "reads")
def catalogue(ctx: BladesContext, holder: Of, page: int = 1) -> Report:
    shown = page_of(ctx.content.abilities_of(holder), page, _PAGE, catalogue, holder)
    facts = [
        line
        for ability in shown.items
        for line in (
            Line(ability.text or prose.summary(ability), label=ability.name),
            Line(prose.status(ability), "working"),
        )
    ]
    return Report(
        prose.HOLDERS[holder],
        facts or [Line("This campaign has none.")],
        ctx.campaign.name,
        controls=[*shown.buttons, catalogue.menu("Browse", _kinds(ctx))],
        footer=shown.footer,
        private=True,
        replaces=True,
    )


def define(
    ctx: BladesContext, typed: str, entry: Mapping[str, object], effect: Mapping[str, object]
) -> Report:
    """Make or change an ability in the campaign's own pack. None keeps what was there."""
    ctx.require_gm("define an ability")
    name = names.clean_name(typed, "An ability's name")
    written = [parsed(row.text) for row in packs.in_order(ctx)]
    same = [each for pack in written for each in pack.ability if key(each.name) == key(name)]
    ability = defined(name, same[-1] if same else None, entry, effect, ctx.content)
    require(
        not same or ability != same[-1],
        f"That would leave {ability.name} as it is. Give the options to change.",
    )
    own = ctx.first(PackRow, folded=names.fold(HOUSE_RULES))
    text = with_ability(parsed(own.text) if own else None, ability)
    require(
        len(text.encode()) <= limits.PACK_BYTES,
        f"The pack {HOUSE_RULES} is full. Export it, and add part of it under another name.",
    )
    packs.put(ctx, text, last=True)
    now = ctx.content.abilities[key(name)]
    ctx.tell(*_described(now))
    takes = {Of.CHARACTER: "/ability add", Of.CLAIM: "/claim add", Of.EVERYONE: ""}
    command = takes.get(now.of, "/crew upgrade")
    footer = f"It is kept in the pack {HOUSE_RULES}." + (f" {command} takes it." if command else "")
    title = f"{'Changed' if same else 'Defined'}: {now.name}"
    return ctx.report(title, byline=_KINDS[now.of], tone=Tone.GOOD, footer=footer)


def _described(ability: Ability) -> list[Fact]:
    facts: list[Fact] = [Line(ability.text)] if ability.text else []
    facts.append(Line(prose.status(ability), "strong"))
    for effect in ability.effects:
        facts.append(Line(prose.whole(effect), label="Offered" if effect.is_offered else "Applies"))
    facts += [Line(item, label="XP item") for item in ability.xp]
    if ability.boxes > 1:
        facts.append(Line(f"It takes {ability.boxes} upgrade boxes."))
    return facts


def _kinds(ctx: BladesContext) -> list[Choice]:
    known = prose.HOLDERS.items()
    return [Choice(heading, of) for of, heading in known if ctx.content.abilities_of(of)]
