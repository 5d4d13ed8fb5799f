"""What a sheet line means for a Blades character."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules import limits
from bot.rules.blades.actions import MOST_DOTS, Action, Attribute
from bot.rules.blades.armour import MOST_BOXES
from bot.rules.blades.edition import EDITIONS, Edition
from bot.rules.blades.harm import HEALING_SEGMENTS
from bot.rules.blades.stress import RETIRING_TRAUMAS, STRESS_BOXES
from bot.rules.blades.vice import vice_level
from bot.rules.names import near_miss
from bot.rules.refusal import refuse_all, require
from bot.rules.sheet_line import Pair, key, read_pairs
from bot.rules.words import listed, shortened

_MOST_PROBLEMS = 12
_LONGEST_ECHO = 30


@dataclass(frozen=True)
class Field:
    name: str
    most: int
    aliases: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")


def fields(edition: Edition) -> tuple[Field, ...]:
    """Every number on a sheet. Each runs from 0."""
    found = [
        *(Field(action.value, MOST_DOTS) for action in Action),
        # The last box is never left marked: it brings a trauma, or heals.
        Field("stress", STRESS_BOXES - 1),
        Field("healing", HEALING_SEGMENTS - 1, ("healing clock",)),
        Field("traumas", RETIRING_TRAUMAS, ("trauma",)),
        Field("coin", limits.NUMBER, ("coins",)),
        Field("stash", limits.NUMBER),
        Field("armour", MOST_BOXES, ("armour boxes",)),
        Field("armour_used", MOST_BOXES, ("used armour",)),
        *(Field(f"{attribute}_xp", limits.NUMBER) for attribute in Attribute),
        Field("playbook_xp", limits.NUMBER),
    ]
    if edition.has_desperate_ticks:
        found.append(Field("desperate_xp", limits.NUMBER, ("desperate ticks",)))
    if not edition.vice_is_rolled:
        found.append(Field("vice_level", STRESS_BOXES, ("vice",)))
    if edition.special_armour_refill:
        found.append(Field("special_armour_used", 1))
    return tuple(found)


def apply_line(line: str, current: Mapping[str, int], edition: Edition) -> dict[str, int]:
    """The fields that the line sets, with their new values; or a refusal of the whole line.

    A field missing from `current` is at a new character's value.
    """
    pairs = read_pairs(line)
    require(pairs, "That sheet line is empty. Write names and values, such as: prowl 2, sway 1.")
    known = _by_key(edition)
    before = {
        "armour": len(edition.armour_boxes),
        "vice_level": vice_level(current.get("traumas", 0)),
        **current,
    }
    new: dict[str, int] = {}
    problems = []
    for pair in pairs:
        field = known.get(pair.key)
        if field is None:
            problems.append(_unknown(pair, edition))
        elif pair.form == "die":
            problems.append(f"{field.label} takes a number from 0 to {field.most:,}, not a die")
        else:
            new[field.name] = pair.applied_to(new.get(field.name, before.get(field.name, 0)))
    problems += [
        f"{field.label} must be from 0 to {field.most:,}, not {new[field.name]:,}"
        for field in fields(edition)
        if not 0 <= new.get(field.name, 0) <= field.most
    ]
    boxes = new.get("armour", before["armour"])
    if 0 <= boxes < new.get("armour_used", 0) <= MOST_BOXES:
        problems.append(f"armour used must be from 0 to {boxes}, the number of boxes")
    refuse_all("Nothing was changed", _capped(list(dict.fromkeys(problems))))
    if "armour_used" not in new and before.get("armour_used", 0) > boxes:
        new["armour_used"] = boxes
    return new


def _by_key(edition: Edition) -> dict[str, Field]:
    return {key(name): field for field in fields(edition) for name in (field.name, *field.aliases)}


def _unknown(pair: Pair, edition: Edition) -> str:
    shown = shortened(pair.name, _LONGEST_ECHO)
    for attribute in Attribute:
        if pair.key == attribute:
            actions = listed(attribute.actions, "or")
            return f"{attribute} comes from its actions, so set {actions}, or {attribute} xp"
    if any(pair.key in _by_key(other) for other in EDITIONS.values()):
        return f"a sheet in {edition.title} has no {shown}, so leave it out"
    hint = near_miss(pair.name, (field.label for field in fields(edition))).strip()
    return f"“{shown}” is not on a sheet" + (f" ({hint})" if hint else "")


def _capped(problems: list[str]) -> list[str]:
    """A pasted page of prose must still get a refusal that fits one message."""
    extra = len(problems) - _MOST_PROBLEMS
    return [*problems[:_MOST_PROBLEMS], f"and {extra:,} more"] if extra > 0 else problems
