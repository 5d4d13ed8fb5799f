"""A Blades character: making one, and showing the sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play.blades.characters import builder
from bot.play.blades.context import BladesContext
from bot.play.blades.packs.abilities import of_character
from bot.play.blades.rolls.roll_card import action_menu
from bot.play.blades.sheet import abilities, harm, items, numbers
from bot.play.blades.sheet.away import back_pressed
from bot.play.blades.sheet.loads import load_gauge
from bot.play.characters.words import edit_pressed
from bot.play.core.facts import Fact, Gauge, Line, Readings
from bot.play.core.handlers import handler
from bot.play.core.report import Choice, Control, Report, Result, Section, Style
from bot.play.core.rows import with_defaults
from bot.play.counters import edits as counter_edits
from bot.play.counters import values as counters
from bot.play.npcs import people
from bot.rules.blades import harm as harm_rules
from bot.rules.blades import rituals
from bot.rules.blades import sheet_line as rules
from bot.rules.blades.advancement import xp_items
from bot.rules.blades.crew import counter_field
from bot.rules.blades.new_character import ability_warning, dots_left
from bot.rules.blades.packs.content import xp_field
from bot.rules.blades.packs.format import Item
from bot.rules.blades.packs.vocabulary import Feature, Of
from bot.rules.drafts import Draft
from bot.rules.names import comma_list
from bot.rules.refusal import require
from bot.rules.sheet_line import key
from bot.store.blades.characters import BladesCharacter, Rating
from bot.store.blades.packs import CrewCounter
from bot.store.journal import Change, values_of

_WORDS = {"look": "Look", "background": "Background", "vice": "Vice", "contacts": "Contacts"}


class Page(StrEnum):
    ABILITIES = "abilities"
    ITEMS = "items"
    WORDS = "words"


@dataclass(frozen=True)
class Rated:
    """An attribute, with its xp, and each of its actions with their dots."""

    label: str
    rating: int
    xp: Gauge
    actions: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class SheetView(Result):
    """The text of a sheet, and what its picture shows."""

    report: Report
    portrait: str
    attributes: tuple[Rated, ...]
    # The xp gauges are the playbook's, and any desperate xp.
    xp: tuple[Gauge, ...]
    abilities: tuple[str, ...]
    rituals: tuple[str, ...]
    owner_id: int | None
    most_dots: int


def draft_character(ctx: BladesContext, draft: Draft) -> BladesCharacter:
    """Check a draft before anything is stored. `fill_in` then writes it on the sheet."""
    require(not draft.bloodline, "Bloodlines belong to BBOW. In Blades, use the playbook option.")
    known = ctx.content.playbook(draft.playbook)
    playbook = known.name if known else draft.playbook
    who = BladesCharacter(playbook=playbook, armour=len(ctx.edition.armour_boxes))
    if draft.sheet:
        numbers.read_line(ctx, with_defaults(who), draft.sheet)
    for typed in comma_list(draft.abilities):
        abilities.settle(ctx.content, typed)
    return who


def fill_in(ctx: BladesContext, who: BladesCharacter, draft: Draft) -> None:
    """Give a character who has just been added the draft's numbers and abilities."""
    for name in dict.fromkeys(
        abilities.settle(ctx.content, n) for n in comma_list(draft.abilities)
    ):
        if not abilities.keep(ctx, who, name):
            ctx.tell(Line(f"No pack knows {name}, so it is kept as text only.", "aside"))
    if draft.sheet:
        numbers.write(ctx, who, numbers.read_line(ctx, who, draft.sheet))
        if warning := rules.new_character_warning(ctx.sheet(who).dots, ctx.content):
            ctx.tell(Line(f"{warning} /character set changes them.", "warning"))
    elif playbook := ctx.content.playbooks.get(key(who.playbook)):
        numbers.write(ctx, who, playbook.dots)
    if draft.abilities and (warning := ability_warning(ctx.sheet(who))):
        ctx.tell(Line(warning, "warning"))


def show(ctx: BladesContext, who: BladesCharacter) -> SheetView:
    def read(*fields: str) -> tuple[Gauge, ...]:
        return numbers.gauges(ctx.sheet(who), *fields)

    attributes = tuple(_rated(ctx, who, attribute) for attribute in ctx.content.attributes)
    xp = read("playbook_xp", *(["desperate_xp"] if ctx.edition.has_desperate_ticks else ()))
    report = Report(
        who.name,
        [*ctx.take_facts(), *_condition(ctx, who)],
        byline=" · ".join(filter(None, (who.playbook, "Retired" if who.retired else ""))),
        controls=list(_controls(ctx, who)),
    )
    return SheetView(
        report,
        portrait=who.portrait,
        attributes=attributes,
        xp=xp,
        abilities=ctx.sheet(who).ability_names,
        rituals=tuple(map(str, rituals.known(ctx.sheet(who)))),
        owner_id=who.owner_id,
        most_dots=ctx.content.rules.most_dots,
    )


@handler("sheet.open", "reads")
def open_page(ctx: BladesContext, character_id: int, page: Page) -> Report:
    """Anyone may read a sheet's pages. They open privately, to keep the channel short."""
    who = ctx.get(BladesCharacter, character_id)
    if page == Page.ABILITIES:
        return of_character(ctx, who)
    if page == Page.ITEMS:
        return Report("Items", list(_items(ctx, who)), who.name, private=True)
    facts = [Line(text, label=label) for c, label in _WORDS.items() if (text := getattr(who, c))]
    facts += [line for line in people.of_character(ctx, who) if ctx.is_gm or not line.secret]
    earned = Section("XP items", [Line(item) for item in xp_items(ctx.sheet(who))])
    controls = [edit_pressed.button("Edit", who.id), builder.resume.button("Guide me", who.id)]
    return Report(f"About {who.name}", facts, sections=[earned], controls=controls, private=True)


@handler("sheet.dot", "reads")
def offer_dots(ctx: BladesContext, character_id: int) -> Report:
    who = ctx.pressed_for(character_id)
    dots = abilities.dots_to_pick(ctx, who)
    require(dots, f"{who.name} has no dot left to place.")
    menu = abilities.add_pressed.menu("Place the dot", dots, who.id)
    return Report("The crew gives you a dot", byline=who.name, controls=[menu], private=True)


def glance(ctx: BladesContext, who: BladesCharacter) -> str:
    parts = [who.playbook, numbers.reading(ctx, who, "stress").reading]
    if worst := max(harm_rules.levels(who.harm_slots), default=0):
        parts.append(f"Harm {worst}")
    return " · ".join(filter(None, [*parts, who.away]))


def tell_undone(ctx: BladesContext, changes: Sequence[Change]) -> None:
    """Tell the harm, ratings and counters that an undo has just put back."""
    for change in changes:
        before, after = change["before"], change["after"]
        if change["table"] == BladesCharacter.__tablename__ and before and after:
            who = ctx.get(BladesCharacter, change["id"])
            ctx.tell(*harm.undone(ctx, who, before, after))
        elif change["table"] == Rating.__tablename__:
            row = ctx.peek(Rating, change["id"])
            values = values_of(row) if row else after or {}
            owner = ctx.peek(BladesCharacter, values["character_id"])
            returned = any(c["id"] == values["character_id"] and not c["after"] for c in changes)
            if owner and not returned and values["name"] in numbers.numbers_of(ctx.sheet(owner)):
                ctx.tell(numbers.reading(ctx, owner, values["name"], owner=owner.name))
        elif change["table"] == CrewCounter.__tablename__:
            count = ctx.peek(CrewCounter, change["id"])
            field = count.name if count else (after or {}).get("name")
            for each in ctx.content.counters_of(Of.CREW):
                if counter_field(each) == field:
                    ctx.tell(Gauge(each.name, ctx.crew_sheet().counter(each), each.most))


def _controls(ctx: BladesContext, who: BladesCharacter) -> Iterator[Control]:
    if not who.retired:
        yield action_menu(ctx, who)
    pages = [
        Choice("Abilities", Page.ABILITIES, "What each does, and whether the bot applies it"),
        Choice("Items", Page.ITEMS, "Their own, and those that anyone may have"),
        Choice("Words", Page.WORDS, "Look, background, friends and xp items"),
    ]
    yield open_page.menu("Abilities, items and words", pages, who.id)
    yield from counter_edits.sheet_buttons(ctx, who)
    yield edit_pressed.button("Edit", who.id)
    if not who.retired and builder.has_steps_left(ctx, who):
        style = Style.MAIN if dots_left(ctx.sheet(who)) else Style.PLAIN
        yield builder.resume.button("Guide me", who.id, style=style)
    if abilities.dots_to_pick(ctx, who) and not who.retired:
        yield offer_dots.button("Place a dot", who.id, style=Style.MAIN)
    if abilities.recognised_words(ctx, who):
        yield abilities.apply_words.button("Apply abilities", who.id, style=Style.MAIN)
    if who.away:
        yield back_pressed.button("Back in play", who.id)


def _condition(ctx: BladesContext, who: BladesCharacter) -> Iterator[Fact]:
    if who.away:
        yield Line(who.away, label="Away")
    yield numbers.reading(ctx, who, "stress")
    yield replace(numbers.reading(ctx, who, "traumas"), why=", ".join(comma_list(who.trauma_names)))
    yield from (harms := harm.harm_lines(who, ctx.edition))
    healing = numbers.reading(ctx, who, "healing")
    if harms or healing.value:
        yield healing
    plain = ["coin", "stash"] if ctx.edition.vice_is_rolled else ["coin", "stash", "vice_level"]
    others = numbers.gauges(ctx.sheet(who), *plain)
    yield Readings((*harm.armour_gauges(ctx, who), *others))
    yield from counters.sheet_lines(ctx, who)
    if who.load:
        load = load_gauge(ctx, who)
        yield replace(load, owner="", why=", ".join([load.why, *who.declared.splitlines()]))
    if who.engagement_die:
        yield Line("+1d on the next action roll, from the engagement.")
    if who.opening_position:
        yield Line(f"The first action roll is {who.opening_position}, from the engagement.")
    if who.worse_position:
        yield Line("The next action roll starts one position worse.", "warning")


def _rated(ctx: BladesContext, who: BladesCharacter, attribute: str) -> Rated:
    content, dots = ctx.content, ctx.sheet(who).dots
    return Rated(
        label=content.label(attribute),
        rating=content.rating(attribute, dots),
        xp=numbers.reading(ctx, who, xp_field(attribute)),
        actions=tuple((content.label(each), dots[each]) for each in content.attributes[attribute]),
    )


def _items(ctx: BladesContext, who: BladesCharacter) -> Iterator[Line]:
    own, has_load = items.own_items(ctx, who), ctx.content.has(Feature.LOAD)

    def named(item: Item) -> str:
        return f"{item.name} ({item.load})" if has_load else item.name

    yield from (
        Line(item.text, label=named(item)) if item.text else Line(named(item)) for item in own
    )
    if common := items.items_of(ctx, who)[len(own) :]:
        yield Line(" · ".join(map(named, common)), label="Anyone's")
    if has_load:
        loads = ", ".join(ctx.content.loads_in_words(ctx.sheet(who).sizes.loads))
        yield Line(f"Loads: {loads}. /score item declares one.", "aside")
