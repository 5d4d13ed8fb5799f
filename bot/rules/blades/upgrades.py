"""The names of the crew's upgrades and abilities, as people write them."""

import re
from collections.abc import Collection
from enum import StrEnum

from bot.rules.blades.packs.content import TEXT_ONLY, Content, Source
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.sheet_line import key

# This finds the end of the name in `Patron: Wardens`, `Patron (Wardens)` or `Patron - Wardens`.
_DESCRIBED = re.compile(r"[:(]|\s[-–—]\s")
_BOX = re.compile(r"(.+) ([12])")


class UpgradeKind(StrEnum):
    UPGRADE = "upgrade"
    ABILITY = "ability"


_KINDS = {Of.CREW: UpgradeKind.ABILITY, Of.UPGRADE: UpgradeKind.UPGRADE}


def kind_of(ability: Ability) -> UpgradeKind:
    return _KINDS[ability.of]


def catalogue(content: Content) -> list[Ability]:
    """List every crew ability and upgrade that the packs have."""
    return [ability for holder in _KINDS for ability in content.abilities_of(holder)]


def exactly(content: Content, name: str) -> Source | None:
    """Find the crew ability or upgrade with exactly this name."""
    source = content.recognise(name)
    return source if source and source.ability.of in _KINDS else None


def recognise(content: Content, typed: str, owned: Collection[str] = ()) -> Source | None:
    """Find an upgrade by any usual spelling. If the crew already has it, find its second box."""
    if typed.endswith(TEXT_ONLY):
        return exactly(content, typed)
    source = _written(content, typed) or exactly(content, _DESCRIBED.split(typed)[0].strip())
    if source and key(source.name) in map(key, owned):
        return _second(content, source.name) or source
    return source


def says_more(typed: str, source: Source) -> bool:
    """Say whether a description follows the name in the typed text."""
    return bool(_DESCRIBED.search(typed)) and _words(typed) != _words(source.name)


def first_box(ability: Ability, content: Content) -> str:
    """Return the name of the first box, if this upgrade is a second box."""
    first = exactly(content, ability.name.removeprefix("Second ").removesuffix(" box"))
    return first.name if first and first.name != ability.name else ""


def _written(content: Content, typed: str) -> Source | None:
    if source := exactly(content, typed):
        # A dot that the crew gives is placed on each character's own sheet.
        return Source(source.ability, source.ability.name) if source.ability.dot_actions else source
    if (box := _BOX.fullmatch(typed)) and (first := exactly(content, box[1])):
        return first if box[2] == "1" else _second(content, first.name)
    words = _words(typed)
    return next((Source(a, a.name) for a in catalogue(content) if _words(a.name) == words), None)


def _second(content: Content, name: str) -> Source | None:
    return exactly(content, f"Second {name}") or exactly(content, f"Second {name} box")


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", name.casefold()))
