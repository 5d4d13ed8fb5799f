"""The numbers on a Blades sheet: reading them, marking them, and setting them by hand."""

from collections.abc import Mapping

from bot.play.blades.sheet import counters
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge
from bot.rules.blades import coin, sheet
from bot.rules.blades.packs.content import xp_field
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.blades.vice import vice_level
from bot.rules.names import comma_list
from bot.store.blades.characters import NUMBER_COLUMNS, BladesCharacter

_PURSES = {"coin": coin.Purse.CHARACTER, "stash": coin.Purse.STASH}
# A sheet line gives the whole number of boxes, and the sheet keeps how far that is from the rules.
_STORED_AS = {"stress_boxes": "extra_stress_boxes", "trauma_boxes": "extra_trauma_boxes"}


def numbers_of(table: BladesTable, who: BladesCharacter) -> dict[str, int]:
    """Every number as the sheet shows it, by the name of its field."""
    fields = sheet.fields(table.edition, table.content)
    return {field.name: _shown(table, who, field.name) for field in fields}


def _shown(table: BladesTable, who: BladesCharacter, field: str) -> int:
    """A number with what effects add to it."""
    if field == "healing":
        return table.sizes(who).healing_shown(who.number(field))
    if field == "vice_level":
        return vice_level(who.number("traumas"), who.vice_level)
    if field in NUMBER_COLUMNS:
        return who.number(field)
    if field in _STORED_AS:
        return int(getattr(table.sizes(who), field))
    if field in table.content.actions:
        return table.dots(who)[field]
    for counter in table.content.counters_of(Of.CHARACTER):
        if field == sheet.counter_field(counter):
            return counters.value(table, who, counter)
    return who.number(field)


def read_line(table: BladesTable, who: BladesCharacter, line: str) -> dict[str, int]:
    """The numbers that a sheet line would set."""
    return sheet.apply_line(line, numbers_of(table, who), table.edition, table.content)


def write(table: BladesTable, who: BladesCharacter, new: Mapping[str, int]) -> None:
    """Make the sheet show these numbers, without a word. What effects add is not stored."""
    now, given = numbers_of(table, who), table.given_dots(who)
    given["healing"] = table.sizes(who).healing_filled
    stored = {
        _STORED_AS[field]: who.number(_STORED_AS[field]) + value - now[field]
        for field, value in new.items()
        if field in _STORED_AS
    } | {f: value - min(given[f], max(0, value)) for f, value in new.items() if f not in _STORED_AS}
    # Columns first and together, since a row's checks compare them and a query writes the row.
    for field in stored.keys() & NUMBER_COLUMNS:
        setattr(who, field, stored[field])
    for field, value in stored.items():
        if field not in NUMBER_COLUMNS and new[field] != now[field]:
            counters.store(table, who, field, value)


def set_sheet(table: BladesTable, who: BladesCharacter, line: str) -> None:
    before, new = numbers_of(table, who), read_line(table, who, line)
    write(table, who, new)
    after = numbers_of(table, who)
    table.tell(*(reading(table, who, field, after[field] - before[field]) for field in new))
    table.rely_on(who, "armour", "armour_used")
    who.trauma_names = "\n".join(comma_list(who.trauma_names)[: who.traumas])


def reading(
    table: BladesTable, who: BladesCharacter, field: str, change: int = 0, owner: str = ""
) -> Gauge:
    """One number of a sheet, as every reply writes it."""
    content = table.content
    for counter in content.counters_of(Of.CHARACTER):
        if field == sheet.counter_field(counter):
            return Gauge(
                counter.name, counters.value(table, who, counter), counter.most, change, owner
            )
    for attribute in content.attributes:
        if field == xp_field(attribute):
            label, top = f"{content.label(attribute)} xp", table.edition.attribute_track
            return Gauge(label, who.number(field), top, change, owner)
    label = content.labels.get(field) or field.replace("_", " ").capitalize()
    label = who.gauges[field][0] if field in who.gauges else label
    value, why = _shown(table, who, field), ""
    if field in _PURSES and coin.over_cap(_PURSES[field], value):
        why = f"over the cap of {coin.cap(_PURSES[field])}"
    return Gauge(label, value, table.top_of(who, field), change, owner, why)


def mark(table: BladesTable, who: BladesCharacter, field: str, amount: int) -> None:
    """Add to a plain count, such as coin, an action's dots or a track's xp, and tell it."""
    if field in NUMBER_COLUMNS:
        setattr(who, field, who.number(field) + amount)
    else:
        counters.store(table, who, field, who.number(field) + amount)
    table.tell(reading(table, who, field, amount, who.name))
