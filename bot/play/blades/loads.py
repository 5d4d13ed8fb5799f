"""Picking a load, and declaring items against it."""

import re
from dataclasses import dataclass

from bot.play.blades.sheet.harm import refill_armour
from bot.play.blades.sheet.items import items_of
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge, Line
from bot.play.core.presses import Stale, press
from bot.play.core.report import Button, Report, Stuck, Style
from bot.rules import names
from bot.rules.blades.edition import Refill
from bot.rules.blades.packs.format import Item
from bot.rules.blades.score import PICKED_LOADS, Load, loads_for
from bot.rules.refusal import Refusal, require, within
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score

_MOST_DECLARED = 40
_HEAVIEST = 100
# What fits in a button's id, beside the rest of it.
_LONGEST_NAME = 48
_WITH_LOAD = re.compile(r"(.+?)\s*\(([0-9]{1,4})\)")


@dataclass(frozen=True)
class Gear:
    """Something to declare. It is written `Rope (2)`, in a menu, a button or a command."""

    name: str
    weight: int

    @classmethod
    def of(cls, name: str, weight: int) -> "Gear":
        # A button's id is split at its colons.
        name = shortened(name.replace(":", ","), _LONGEST_NAME)
        return cls(name, within("An item's load", weight, 0, _HEAVIEST))

    @classmethod
    def listed(cls, item: Item) -> "Gear":
        return cls.of(item.name, min(item.load, _HEAVIEST))

    @classmethod
    def pressed(cls, written: str) -> "Gear":
        found = _WITH_LOAD.fullmatch(written)
        if found is None:
            raise Stale
        return cls.of(found[1], int(found[2]))

    def is_on(self, who: BladesCharacter) -> bool:
        return names.fold(self.name) in map(names.fold, who.declared.splitlines())

    def __str__(self) -> str:
        return f"{self.name} ({self.weight})"


def current_score(table: BladesTable) -> Score:
    score = table.first(Score)
    if score is None:
        raise Refusal("No score is under way. The GM starts one with /score start.")
    return table.rely_on(score)


def pressed_score(table: BladesTable, score_id: int) -> Score:
    require(table.peek(Score, score_id), "That score is over. Nothing has changed.")
    return table.get(Score, score_id)


def load_gauge(table: BladesTable, who: BladesCharacter, change: int = 0) -> Gauge:
    load = Load(str(who.load))
    return Gauge("Load", who.carried, load.limit(table.sizes(who).loads), change, who.name, load)


def choose(table: BladesTable, who: BladesCharacter, load: Load) -> None:
    limit = load.limit(table.sizes(who).loads)
    require(
        table.rely_on(who, "carried").carried <= limit,
        f"{who.name} has declared {who.carried} load, and a {load} one carries {limit}. Pick a "
        "heavier one, or take an item back with /undo.",
    )
    _shoulder(table, who, load)
    table.tell(load_gauge(table, who))
    table.entry.headline = f"{who.name}: {load} load"


@press("score.load")
def pick_load(table: BladesTable, score_id: int, load: Load, character_id: int) -> Report:
    pressed_score(table, score_id)
    choose(table, table.pressed_for(character_id), load)
    return table.report("Load chosen")


def offers(table: BladesTable, who: BladesCharacter) -> list[str]:
    """For autocomplete."""
    return [str(gear) for gear in map(Gear.listed, items_of(table, who)) if not gear.is_on(who)]


def declare(table: BladesTable, character: str, typed: str, weight: int | None) -> Report:
    """/score item. Without a `weight`, a listed item has its own and anything else has 1."""
    who, score, name = table.character(character), current_score(table), names.clean_name(typed)
    if written := _WITH_LOAD.fullmatch(name):
        name, weight = written[1], int(written[2]) if weight is None else weight
    if weight is not None:
        return bring(table, who, Gear.of(name, weight))
    known = {item.name: Gear.listed(item) for item in items_of(table, who)}
    if same := [gear for each, gear in known.items() if names.fold(each) == names.fold(name)]:
        return bring(table, who, same[0])
    # The start of a name is not enough here: a Rope need not be the listed Rope and grapple.
    gear, meant = Gear.of(name, 1), names.slip_for(name, known)
    if meant and known[meant].weight != gear.weight:
        both = (known[meant], gear)
        buttons = (take_up.button(str(g), score.id, who.id, g, len(who.declared)) for g in both)
        raise Stuck(f"Did you mean {meant}, or something else?", *buttons)
    longer = [g for g in known.values() if names.fold(g.name).startswith(names.fold(name))]
    listed = f" The list has {longer[0]}." if longer else ""
    table.tell(Line(f"It is on no list, so it counts as 1 load.{listed}", "aside"))
    return bring(table, who, gear)


def bring(table: BladesTable, who: BladesCharacter, gear: Gear) -> Report:
    """Declare an item, or offer the load that has room for it."""
    _require_room(table, who, gear)
    _add(table, who, gear)
    return table.report(gear.name, byline=f"{who.name} brought")


def declare_armour(table: BladesTable, who: BladesCharacter, box: int) -> None:
    """Call on filling an ordinary armour box, counted from 0. With no room it offers more load."""
    item = table.content.armour_item(box)
    if table.edition.armour_refill != Refill.LOAD or item is None or not table.first(Score):
        return
    gear = Gear.listed(item)
    if not gear.is_on(table.rely_on(who, "declared")):
        _require_room(table, who, gear, "Then use the armour again, or go without it.")
        table.tell(Line(str(gear), label=f"{who.name} declares"))
        _add(table, who, gear)


@press("score.take-up")
def take_up(
    table: BladesTable,
    score_id: int,
    character_id: int,
    written: str,
    had: int,
    load: Load | None = None,
) -> Report:
    """Declare an item, with the load that it needs. `had` makes a second press harmless."""
    pressed_score(table, score_id)
    who, gear = table.pressed_for(character_id), Gear.pressed(written)
    require(
        had == len(who.declared),
        f"{who.name}'s items have changed since, so nothing was declared. /score item adds one.",
    )
    if load is None:
        return bring(table, who, gear)
    if load is not Load.ENCUMBERED:
        require(
            load in loads_for(who.carried + gear.weight, table.sizes(who).loads),
            f"A {load} load no longer has room for that. Declare it again with /score item.",
        )
    if who.load and who.load != load:
        table.tell(Line(f"{who.name}'s load is now {load}, not {who.load}.", "strong"))
    _shoulder(table, who, load)
    _add(table, who, gear)
    if not loads_for(who.carried, table.sizes(who).loads):
        table.tell(
            Line("That is more than anyone can carry. The GM says what it costs.", "warning")
        )
    elif load is Load.ENCUMBERED:
        table.tell(Line("Encumbered: able to do little but move slowly.", "warning"))
    return table.report(gear.name, byline=f"{who.name} brought")


def _require_room(table: BladesTable, who: BladesCharacter, gear: Gear, then: str = "") -> None:
    total, limits = table.rely_on(who, "load").carried + gear.weight, table.sizes(who).loads
    fitting = loads_for(total, limits)
    if who.load in fitting or (who.load and not gear.weight):
        return

    def button(label: str, load: Load) -> Button:
        terms = (current_score(table).id, who.id, gear, len(who.declared), load)
        return take_up.button(label, *terms, style=Style.MAIN)

    if not fitting:
        most = Load.ENCUMBERED.limit(limits)
        raise Stuck(
            f"There is no room for {gear}: even encumbered, {who.name} carries {most}, and this "
            f"would make {total}. Leave it, or agree with the GM to carry it anyway. {then}",
            button("Carry it anyway", Load.ENCUMBERED),
        )
    if who.load is None:
        picks = [load for load in fitting if load in PICKED_LOADS] or fitting
        raise Stuck(
            f"{who.name} has no load yet. Pick one, and {gear} is declared with it. {then}",
            *(button(load.capitalize(), load) for load in picks),
        )
    now, up = Load(who.load), fitting[0]
    raise Stuck(
        f"There is no room for {gear}: {who.name}'s {now} load carries {now.limit(limits)}, and "
        f"this would make {total}. Going {up} carries {up.limit(limits)}, and declares it. {then}",
        button(f"Go {up}", up),
    )


def _shoulder(table: BladesTable, who: BladesCharacter, load: Load) -> None:
    if who.load is None:
        refill_armour(table, who, Refill.LOAD)
    who.load, who.away = load, ""


def _add(table: BladesTable, who: BladesCharacter, gear: Gear) -> None:
    items = who.declared.splitlines()
    require(len(items) < _MOST_DECLARED, f"A character declares {_MOST_DECLARED} items at most.")
    who.carried += gear.weight
    who.declared = "\n".join([*items, gear.name])
    table.tell(load_gauge(table, who, gear.weight))
