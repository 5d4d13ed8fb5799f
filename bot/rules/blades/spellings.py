"""Finds abilities, upgrades and claims by the names that the book and Foundry give them."""

import re

from bot.rules.blades import upgrades
from bot.rules.blades.packs.content import TEXT_ONLY, Content, Source
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.sheet_line import key

_RESPELLINGS = (
    # Our packs follow the SRD, which has these rules under other names.
    (r"Ghost (Fighter|Mind)", r"Arcane \1"),
    (r"(Devil.s Footsteps)", r"The \1"),
    (r"Ghost Ward", "Supernatural Ward"),
    (r"Crow.s Veil", "Death Veil"),
    (r"Ironhook Contacts", "Prison Contacts"),
    (r"Steady", "Composed"),
    (r"Ordained", "Hardened"),
    (r"(Surplus Cache|Covert Drop)s", r"\1"),
    (r"Warehouse( \d+)?", r"Warehouses\1"),
    # Foundry writes these upgrades in its own way.
    (r"Training: Personal.*", "Playbook training"),
    (r"Quality: (?:.+ )?(\S+)", r"Quality \1"),
    (r"\S+ (Rigging)", r"\1"),
)


def recognised(content: Content, name: str, *kinds: Of) -> Source | None:
    """Find an entry of these kinds in the packs, by this name or by our packs' name for it."""
    found = ((re.fullmatch(theirs, name, re.IGNORECASE), ours) for theirs, ours in _RESPELLINGS)
    for each in (name, *(match.expand(ours) for match, ours in found if match)):
        source = (
            upgrades.recognise(content, each) if Of.UPGRADE in kinds else content.recognise(each)
        )
        if source and source.ability.of in kinds:
            return source
    return None


def claim_name(content: Content, typed: str) -> str:
    """Spell a claim as the packs do. One that needs a choice, and has none, is kept as text."""
    known = recognised(content, typed, Of.CLAIM)
    if known and known.ability.choose and not known.choice:
        return f"{known.name} {TEXT_ONLY}"
    return known.name if known else typed


def as_kept(typed: str, known: Source | None, text: str = "") -> str:
    """Say in a preview whether an ability will work, and under which name or with which text."""
    if known is None:
        return f"{typed} {TEXT_ONLY}" + (f": {text}" if text else "")
    return known.name if key(known.name) == key(typed) else f"{typed} (as {known.name})"
