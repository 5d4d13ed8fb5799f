"""Says what a pack holds, and what adding or removing one has changed."""

from collections.abc import Iterator, Mapping, Sequence

from bot.play.core.facts import Line
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.format import Pack
from bot.rules.blades.packs.parts import Entry
from bot.rules.words import counted, listed

_MOST_NAMED = 8
# This maps each table of a pack's file to its singular and plural nouns.
_NOUNS = {
    "ability": ("ability", "abilities"),
    "counter": ("counter", "counters"),
    "item": ("item", "items"),
    "playbook": ("playbook", "playbooks"),
    "crew_type": ("crew type", "crew types"),
    "table": ("table", "tables"),
}


def contents(pack: Pack) -> str:
    """Count a pack's entries, but not its factions: a player reads this, and some are hidden."""
    parts = []
    if actions := sum(map(len, pack.attributes.values())):
        parts.append(counted(actions, "action"))
    for kind, entries in pack.entries.items():
        if entries and kind in _NOUNS:
            parts.append(counted(len(entries), *_NOUNS[kind]))
    return " · ".join(parts) or "rules and lists"


def differences(before: Content, after: Content) -> Iterator[Line]:
    is_new_game = before.attributes != after.attributes
    for attribute, actions in after.attributes.items() if is_new_game else ():
        yield Line(", ".join(map(after.label, actions)), label=after.label(attribute))
    for name, value in after.rules:
        if value == getattr(before.rules, name) or (is_new_game and value is None):
            continue
        if name == "without" and is_new_game:
            # The game's players need not learn the names of what it lacks.
            yield Line(str(len(value)), label="Parts of Blades left out")
        else:
            parts = value if isinstance(value, tuple) else () if value is None else (value,)
            said = ", ".join(after.labels.get(each, str(each)) for each in parts) or "as usual"
            yield Line(said, label=name.replace("_", " ").capitalize())
    was, now = (each.wording.words if each.wording else {} for each in (before, after))
    if was != now:
        yield Line(listed(own[0] for own in now.values()) or "as usual", label="Words")
    if lists := [name for name, value in after.lists if value != getattr(before.lists, name)]:
        yield Line(listed(lists), label="New lists")
    for kind in ("counters", "abilities", "items", "playbooks", "crew_types", "tables"):
        entries = getattr(before, kind), getattr(after, kind)
        yield from _entries(kind.replace("_", " "), *entries, is_new_game=is_new_game)


def _entries(
    kind: str, was: Mapping[str, Entry], now: Mapping[str, Entry], *, is_new_game: bool
) -> Iterator[Line]:
    if new := [entry.name for name, entry in now.items() if name not in was]:
        yield Line(some(new), label=f"New {kind}")
    changed = [entry.name for name, entry in now.items() if was.get(name, entry) != entry]
    # A new game touches most of the old one's entries, so they are not listed.
    if changed and not is_new_game:
        yield Line(some(changed), label=f"Changed {kind}")
    if gone := [entry.name for name, entry in was.items() if name not in now]:
        said = f"{len(gone):,}" if is_new_game else some(gone)
        yield Line(said, label=f"{kind.capitalize()} no longer offered")


def some(found: Sequence[str]) -> str:
    return listed(found, most=_MOST_NAMED)
