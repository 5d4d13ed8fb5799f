"""The xp given when a game session ends: a player's for their character, the GM's for the crew."""

from collections import Counter
from collections.abc import Sequence

from bot.play.blades.advancement import crew as crew_advance
from bot.play.blades.advancement.advances import advance_buttons, training_ticks
from bot.play.blades.crew import words
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.sheet import abilities
from bot.play.blades.sheet.numbers import mark, reading
from bot.play.blades.table import BladesTable
from bot.play.core import cards
from bot.play.core.cards import Card
from bot.play.core.facts import Fact, Line, Readings
from bot.play.core.presses import Stale, press
from bot.play.core.report import MENU_SIZE, Button, Choice, Control, Report, Result, Style
from bot.rules.blades.advancement import ITEM_TICKS, MOST_PER_ITEM
from bot.rules.blades.packs.content import PLAYBOOK, xp_field
from bot.rules.refusal import require
from bot.store.blades.advancement import Award, CrewAward, Reason
from bot.store.blades.characters import BladesCharacter
from bot.store.cards import CardRow

# An item's place, and how often it has been marked, travel as one menu value.
_PER_ITEM = 10_000


def require_open(table: BladesTable, card_id: int) -> Card:
    """The card that a panel came from."""
    card = cards.load(table, table.get(CardRow, card_id))
    require(card.is_open, "That game session is over. The GM can add ticks with /character set.")
    return card


def awards(table: BladesTable, who: BladesCharacter, reason: Reason) -> list[Award]:
    return list(table.all(Award, Award.character_id == who.id, Award.reason == reason))


def award(
    table: BladesTable,
    who: BladesCharacter,
    reason: Reason,
    track: str,
    ticks: int,
    item: int | None = None,
) -> None:
    """Mark xp, and keep a note of it so that it is not given twice."""
    table.add(Award(character_id=who.id, reason=reason, track=track, item=item))
    mark(table, who, xp_field(track), ticks)


def _item_choices(items: Sequence[str], met: Counter[int | None], most: int | None) -> list[Choice]:
    return [
        Choice(text, place * _PER_ITEM + met[place], f"Marked {met[place]} so far")
        for place, text in enumerate(items)
        if most is None or met[place] < most
    ]


def _item_lines(items: Sequence[str], met: Counter[int | None], most: int | None) -> list[Fact]:
    top = f"/{most}" if most else ""
    return [Line(text, label=f"{met[place]}{top}") for place, text in enumerate(items)]


def _read(value: int, items: Sequence[str], met: Counter[int | None], most: int | None) -> int:
    """The item that a menu value names, unless that very tick has been marked already."""
    place, had = divmod(value, _PER_ITEM)
    if not 0 <= place < len(items):
        raise Stale
    require(met[place] == had, "That tick is already marked. Open the ticks from the card again.")
    require(most is None or had < most, f"An item gives {most} ticks at most.")
    return place


@press("session.ticks", "reads")
def ticks(table: BladesTable, card_id: int, track: str = PLAYBOOK, character_id: int = 0) -> Report:
    """`track` is where items are marked, in an edition that leaves that to the player."""
    require_open(table, card_id)
    table.require_player("mark ticks")
    track = table.content.track(track)
    who = table.pressed_for(character_id) if character_id else table.active_character()
    others = [
        c for c in table.player_characters() if c is not who and (table.is_gm or table.owns(c))
    ]
    choices = [Choice(each.name, each.id) for each in others[:MENU_SIZE]]
    switch = [ticks.menu("Mark for another character", choices, card_id, track)] if choices else []
    if who is None:
        return Report("Whose ticks?", controls=switch, private=True, replaces=True)
    items, met = abilities.xp_items(table, who)[:MENU_SIZE], _met(table, who)
    controls: list[Control] = [*_track_buttons(table, card_id, who, track)]
    if unmet := _item_choices(items, met, MOST_PER_ITEM):
        prompt = f"+1 {table.content.label(track)} for an item"
        controls.append(mark_item.menu(prompt, unmet, card_id, who.id, track))
    if not table.edition.has_vote and not met:
        controls.append(Button("I met none", cards.pressed.target(card_id, "met_none", who.id)))
    fields = [xp_field(each) for each in table.content.tracks]
    if table.edition.has_desperate_ticks:
        fields.append("desperate_xp")
    facts = [
        *table.take_facts(),
        Line(_instruction(table, who)),
        *_item_lines(items, met, MOST_PER_ITEM),
        Readings(tuple(reading(table, who, field) for field in fields)),
    ]
    return Report(
        "Your ticks",
        facts,
        who.name,
        controls=[*controls, *advance_buttons(table, who), *switch],
        footer="Each tick is marked at once. /undo takes one back.",
        private=True,
        replaces=True,
    )


def _met(table: BladesTable, who: BladesCharacter) -> Counter[int | None]:
    return Counter(each.item for each in awards(table, who, Reason.ITEM))


def _instruction(table: BladesTable, who: BladesCharacter) -> str:
    items = "Mark each item once for each time that you met it."
    if not table.edition.has_vote:
        return f"Xp goes to the green track; press another to change that. {items}"
    return items if awards(table, who, Reason.PICK) else f"Pick an attribute to tick. {items}"


def _track_buttons(
    table: BladesTable, card_id: int, who: BladesCharacter, chosen: str
) -> list[Button]:
    content = table.content
    if not table.edition.has_vote:
        styles = {track: Style.ON if track == chosen else Style.PLAIN for track in content.tracks}
        return [ticks.button(content.label(t), card_id, t, who.id, style=styles[t]) for t in styles]
    if awards(table, who, Reason.PICK):
        return []
    return [
        pick.button(content.label(each), card_id, who.id, each, style=Style.MAIN)
        for each in content.attributes
    ]


@press("session.pick")
def pick(table: BladesTable, card_id: int, character_id: int, attribute: str) -> Result | None:
    require_open(table, card_id).redraw(table)
    who, track = table.pressed_for(character_id), table.content.attribute(attribute)
    if not table.edition.has_vote:
        raise Stale
    require(not awards(table, who, Reason.PICK), f"{who.name} has already picked an attribute.")
    award(table, who, Reason.PICK, track, training_ticks(table, who, track))
    table.entry.headline = f"{who.name} picks {table.content.label(track)}"
    return ticks.function(table, card_id, PLAYBOOK, who.id)


@press("session.item")
def mark_item(
    table: BladesTable, card_id: int, character_id: int, track: str, value: int
) -> Result | None:
    require_open(table, card_id).redraw(table)
    who = table.pressed_for(character_id)
    if track not in ((PLAYBOOK,) if table.edition.has_vote else table.content.tracks):
        raise Stale
    items = abilities.xp_items(table, who)[:MENU_SIZE]
    place = _read(value, items, _met(table, who), MOST_PER_ITEM)
    award(table, who, Reason.ITEM, track, ITEM_TICKS, place)
    table.entry.headline = f"{who.name}: {items[place]}"
    return ticks.function(table, card_id, track, who.id)


@press("session.crew", "reads")
def crew_ticks(table: BladesTable, card_id: int) -> Report:
    require_open(table, card_id)
    table.require_gm("mark the crew's ticks")
    crew, most = table.crew(), table.edition.most_per_crew_item
    items, met = words.xp_items(table, crew)[:MENU_SIZE], _crew_met(table)
    unmet = _item_choices(items, met, most)
    menus = [mark_crew_item.menu("+1 for an item", unmet, card_id)] if unmet else []
    return Report(
        "The crew's ticks",
        [
            *_item_lines(items, met, most),
            *(table.take_facts() or [xp_gauge(table, crew)]),
        ],
        crew.name,
        controls=[*menus, *crew_advance.advance_buttons(table)],
        footer="Mark each item once for each time that the crew met it.",
        private=True,
        replaces=True,
    )


def _crew_met(table: BladesTable) -> Counter[int | None]:
    return Counter(each.item for each in table.all(CrewAward))


@press("session.crew-item")
def mark_crew_item(table: BladesTable, card_id: int, value: int) -> Result | None:
    require_open(table, card_id).redraw(table)
    table.require_gm("mark the crew's ticks")
    crew = table.crew()
    items = words.xp_items(table, crew)[:MENU_SIZE]
    place = _read(value, items, _crew_met(table), table.edition.most_per_crew_item)
    table.add(CrewAward(item=place))
    crew.xp += ITEM_TICKS
    table.tell(xp_gauge(table, crew, ITEM_TICKS))
    table.entry.headline = f"{crew.name}: {items[place]}"
    return crew_ticks.function(table, card_id)
