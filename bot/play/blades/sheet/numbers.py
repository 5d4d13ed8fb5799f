"""Making a Blades character, and setting its numbers by hand."""

from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge, Line
from bot.rules.blades import coin, sheet
from bot.rules.blades.actions import new_character_warning
from bot.rules.blades.advancement import Track, track_size
from bot.rules.blades.edition import Edition
from bot.rules.drafts import Draft
from bot.rules.names import comma_list
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter

_PURSES = {"coin": coin.Purse.CHARACTER, "stash": coin.Purse.STASH}


def draft_character(table: BladesTable, draft: Draft) -> BladesCharacter:
    require(not draft.bloodline, "Bloodlines belong to BBOW. In Blades, use the playbook option.")
    numbers = sheet.apply_line(draft.sheet, {}, table.edition) if draft.sheet else {}
    if warning := new_character_warning(numbers):
        table.tell(Line(f"{warning} /character set changes them.", "warning"))
    boxes = len(table.edition.armour_boxes)
    return BladesCharacter(playbook=draft.playbook, **{"armour": boxes, **numbers})


def set_sheet(table: BladesTable, character: BladesCharacter, line: str) -> None:
    stored = {field.name: getattr(character, field.name) for field in sheet.fields(table.edition)}
    current = {name: value for name, value in stored.items() if value is not None}
    for name, value in sheet.apply_line(line, current, table.edition).items():
        setattr(character, name, value)
        table.tell(gauge(character, name, table.edition, value - current.get(name, value)))
    table.rely_on(character, "armour", "armour_used")
    character.trauma_names = "\n".join(comma_list(character.trauma_names)[: character.traumas])


def gauge(
    character: BladesCharacter, field: str, edition: Edition, change: int = 0, owner: str = ""
) -> Gauge:
    """One number of a sheet, as every reply writes it."""
    label, top = character.gauges.get(field, (field.replace("_", " ").capitalize(), None))
    top = next((track_size(track, edition) for track in Track if track.field == field), top)
    value, why = getattr(character, field), ""
    if field in _PURSES and coin.over_cap(_PURSES[field], value):
        why = f"over the cap of {coin.cap(_PURSES[field])}"
    return Gauge(label, value, top, change, owner, why)


def mark(table: BladesTable, character: BladesCharacter, field: str, amount: int) -> None:
    """Add to a plain count, such as coin or a track of xp, and tell it."""
    setattr(character, field, getattr(character, field) + amount)
    table.tell(gauge(character, field, table.edition, amount, character.name))
