"""A Blades character: making one, and showing the sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.play.blades.away import back_pressed
from bot.play.blades.rolls.roll_card import action_menu
from bot.play.blades.sheet import abilities, counters, harm, items, numbers
from bot.play.blades.table import BladesTable
from bot.play.characters.words import edit_pressed
from bot.play.core import marks
from bot.play.core.facts import Fact, Gauge, Line, Readings
from bot.play.core.report import Control, Report, Result, Section, Style
from bot.play.npcs import people
from bot.rules.blades import harm as harm_rules
from bot.rules.blades import sheet as rules
from bot.rules.blades.packs.content import xp_field
from bot.rules.drafts import Draft
from bot.rules.names import comma_list
from bot.rules.refusal import require
from bot.store.blades.characters import LOADS, AbilityRow, BladesCharacter, Rating
from bot.store.blades.packs import CrewCounter
from bot.store.journal import Change, values_of

_WORDS = ("look", "background", "vice", "contacts", "xp_items")


@dataclass(frozen=True)
class Sheet(Result):
    report: Report
    portrait: str


def draft_character(table: BladesTable, draft: Draft) -> BladesCharacter:
    """Refuses a bad draft before anything is made. `fill_in` then writes it on the sheet."""
    require(not draft.bloodline, "Bloodlines belong to BBOW. In Blades, use the playbook option.")
    known = table.content.playbook(draft.playbook)
    playbook = known.name if known else draft.playbook
    who = BladesCharacter(playbook=playbook, armour=len(table.edition.armour_boxes))
    if draft.sheet:
        numbers.read_line(table, who, draft.sheet)
    for typed in comma_list(draft.abilities):
        abilities.settle(table.content, typed)
    return who


def fill_in(table: BladesTable, who: BladesCharacter, draft: Draft) -> None:
    """Give a character who has just been added the draft's numbers and abilities."""
    for name in dict.fromkeys(
        abilities.settle(table.content, n) for n in comma_list(draft.abilities)
    ):
        if not abilities.keep(table, who, name):
            table.tell(Line(f"No pack knows {name}, so it is kept as words.", "aside"))
    if draft.sheet:
        numbers.write(table, who, numbers.read_line(table, who, draft.sheet))
    if warning := rules.new_character_warning(table.dots(who), table.content):
        table.tell(Line(f"{warning} /character set changes them.", "warning"))


def show(table: BladesTable, who: BladesCharacter) -> Sheet:
    content = table.content
    tracks = [xp_field(track) for track in content.tracks]
    if table.edition.has_desperate_ticks:
        tracks.append("desperate_xp")
    sections = [_attribute(table, who, attribute) for attribute in content.attributes]
    xp = Readings(tuple(numbers.reading(table, who, track) for track in tracks))
    sections.append(Section("Advancement", [xp]))
    words = {
        "Abilities": "\n".join([*(row.name for row in who.own(AbilityRow)), who.abilities]).strip(),
        "Items": ", ".join(item.name for item in items.own_items(table, who)),
        **{column.replace("_", " ").capitalize(): getattr(who, column) for column in _WORDS},
    }
    if known := people.of_character(table, who):
        sections.append(Section("People", known))
    sections += [Section(heading, [Line(text)]) for heading, text in words.items() if text]
    player = Line(f"Played by {marks.member(who.owner_id) if who.owner_id else 'the GM'}", "aside")
    report = Report(
        who.name,
        [*table.take_facts(), *_condition(table, who), player],
        byline=" · ".join(filter(None, (who.playbook, "Retired" if who.retired else ""))),
        sections=sections,
        controls=list(_controls(table, who)),
        footer="" if who.retired else "Pick an action below, or use /roll action.",
    )
    return Sheet(report, who.portrait)


def glance(table: BladesTable, who: BladesCharacter) -> str:
    parts = [who.playbook, numbers.reading(table, who, "stress").reading]
    if worst := max(harm_rules.levels(who.harm_slots), default=0):
        parts.append(f"Harm {worst}")
    return " · ".join(filter(None, [*parts, who.away]))


def tell_undone(table: BladesTable, changes: Sequence[Change]) -> None:
    """The harm, ratings and counters that an undo has just put back."""
    for change in changes:
        before, after = change["before"], change["after"]
        if change["table"] == BladesCharacter.__tablename__ and before and after:
            who = table.get(BladesCharacter, change["id"])
            table.tell(*harm.undone(table, who, before, after))
        elif change["table"] == Rating.__tablename__:
            row = table.peek(Rating, change["id"])
            values = values_of(row) if row else after or {}
            owner = table.peek(BladesCharacter, values["character_id"])
            returned = any(c["id"] == values["character_id"] and not c["after"] for c in changes)
            if owner and not returned and values["name"] in numbers.numbers_of(table, owner):
                table.tell(numbers.reading(table, owner, values["name"], owner=owner.name))
    if any(change["table"] == CrewCounter.__tablename__ for change in changes):
        table.tell(*counters.gauges(table, None))


def _controls(table: BladesTable, who: BladesCharacter) -> Iterator[Control]:
    if not who.retired:
        yield action_menu(who)
        if dots := abilities.dots_to_pick(table, who):
            yield abilities.add_pressed.menu("Place the dot that the crew gives", dots, who.id)
    yield edit_pressed.button("Edit", who.id)
    if abilities.recognised_words(table, who):
        yield abilities.apply_words.button("Apply abilities", who.id, style=Style.MAIN)
    if who.away:
        yield back_pressed.button("Back in play", who.id)


def _condition(table: BladesTable, who: BladesCharacter) -> Iterator[Fact]:
    if who.away:
        yield Line(who.away, label="Away")
    yield numbers.reading(table, who, "stress")
    yield replace(
        numbers.reading(table, who, "traumas"), why=", ".join(comma_list(who.trauma_names))
    )
    yield from (harms := harm.harm_lines(who, table.edition))
    healing = numbers.reading(table, who, "healing")
    if harms or healing.value:
        yield healing
    plain = ["coin", "stash"] if table.edition.vice_is_rolled else ["coin", "stash", "vice_level"]
    others = [numbers.reading(table, who, field) for field in plain]
    yield Readings((*harm.armour_gauges(table, who), *others, *counters.gauges(table, who)))
    if who.load:
        limit = table.sizes(who).loads[LOADS.index(who.load)]
        yield Gauge(
            "Load", who.carried, limit, why=", ".join([who.load, *who.declared.splitlines()])
        )
    if who.engagement_die:
        yield Line("+1d on the next action roll, from the engagement.")
    if who.opening_position:
        yield Line(f"The first action roll is {who.opening_position}, from the engagement.")
    if who.worse_position:
        yield Line("The next action roll starts one position worse.", "warning")


def _attribute(table: BladesTable, who: BladesCharacter, attribute: str) -> Section:
    content, dots = table.content, table.dots(who)
    rated = [
        f"{content.label(action)} {dots[action]} {'●' * dots[action]}"
        for action in content.attributes[attribute]
        if dots[action]
    ]
    row = Line(" · ".join(rated)) if rated else Line("No dots", "aside")
    return Section(f"{content.label(attribute)} {content.rating(attribute, dots)}", [row])
