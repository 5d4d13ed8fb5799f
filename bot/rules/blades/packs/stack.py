"""Stacks a campaign's packs into its content. A later entry replaces an earlier one of its name."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.rules.blades.edition import Edition
from bot.rules.blades.packs.content import PLAYBOOK, Content, grid_of
from bot.rules.blades.packs.format import (
    Ability,
    AbilityEffect,
    Entry,
    Lists,
    Pack,
    Part,
    Rules,
    Trimmed,
)
from bot.rules.blades.packs.reader import unusable
from bot.rules.blades.packs.vocabulary import Of, On, Procedure
from bot.rules.names import fold, near_miss
from bot.rules.refusal import Refusal
from bot.rules.sheet_line import key

E = TypeVar("E", bound=Entry)
P = TypeVar("P", bound=Part)

# Beyond this, a near miss for each would make a hopeless file slow to refuse.
_MOST_CHECKED = 50


def stack(packs: Sequence[Pack], edition: Edition) -> Content:
    """Never refuses: an entry that needs something which has gone is left out."""
    named = next((pack.attributes for pack in reversed(packs) if pack.attributes), {})
    attributes = {fold(name): tuple(map(fold, actions)) for name, actions in named.items()}
    bare = Content(
        attributes=attributes,
        labels={fold(n): n for name, actions in named.items() for n in (name, *actions)},
        rules=_merged(Rules(), (pack.rules for pack in packs)),
        lists=_merged(Lists(), (pack.lists for pack in packs)),
        counters=_latest(pack.counter for pack in packs),
        abilities={},
        items=_latest(pack.item for pack in packs),
        playbooks={},
        crew_types=_latest_first([pack.crew_type for pack in packs]),
    )
    abilities = {
        name: _resolved(ability, bare, edition)
        for name, ability in _latest([_trainings(bare), *(p.ability for p in packs)]).items()
        if not any(_unknown_in_ability(ability, bare))
    }
    playbooks = {
        name: playbook.model_copy(
            update={
                "dots": {fold(action): dots for action, dots in playbook.dots.items()},
                "abilities": _names(playbook.abilities, abilities),
                "items": _names(playbook.items, bare.items),
            }
        )
        for name, playbook in _latest_first([pack.playbook for pack in packs]).items()
        if all(fold(action) in bare.actions for action in playbook.dots)
    }
    crew_types = {
        name: crew_type.model_copy(
            update={
                "abilities": _names(crew_type.abilities, abilities),
                "upgrades": _names(crew_type.upgrades, abilities),
            }
        )
        for name, crew_type in bare.crew_types.items()
    }
    return replace(
        bare, rules=_rules(bare), abilities=abilities, playbooks=playbooks, crew_types=crew_types
    )


def check_names(pack: Pack, content: Content, reserved: Collection[str]) -> None:
    """Refuses a pack that names what `content`, which includes it, doesn't have.

    `reserved` holds the keys of a sheet line that no action, attribute or counter may take.
    """
    problems = [*_clashes(pack, content, reserved), *_grid_problems(pack)]
    for place, what, name in _unknown(pack, content):
        if len(problems) >= _MOST_CHECKED:
            break
        hint = near_miss(name, _known(content, what))
        if "," in name:
            hint = ' Give each name its own quotes, as in ["One", "Two"].'
        elif not hint and what in ("ability", "item", "counter"):
            hint = f" Add it under a heading [[{what}]]."
        problems.append(f"In {place}: There is no {what} called “{name}”.{hint}")
    if problems:
        raise unusable(problems)


def _latest(tables: Iterable[Iterable[E]]) -> dict[str, E]:
    return {key(entry.name): entry for entries in tables for entry in entries}


def _latest_first(tables: Sequence[Iterable[E]]) -> dict[str, E]:
    """So that a menu offers a game's own entries before those that it inherits."""
    return _latest(reversed(tables)) | _latest(tables)


def _merged(first: P, later: Iterable[P]) -> P:
    """Key by key: a pack changes only those that it gives."""
    return first.model_copy(
        update={name: getattr(part, name) for part in later for name in part.model_fields_set}
    )


def _names(wanted: Iterable[str], entries: Mapping[str, Entry]) -> tuple[str, ...]:
    """Those that are still there, in their own spelling."""
    return tuple(entries[key(name)].name for name in wanted if key(name) in entries)


def _rules(content: Content) -> Rules:
    """With keys for names. One that has gone is unset."""
    rules = content.rules

    def among(name: str | None, keys: Collection[str]) -> str | None:
        return fold(name) if name and fold(name) in keys else None

    return rules.model_copy(
        update={
            "heals_with": among(rules.heals_with, content.actions),
            "crafts_with": among(rules.crafts_with, content.actions),
            "resists_harm_with": among(rules.resists_harm_with, content.attributes),
        }
    )


def _trainings(content: Content) -> Iterator[Ability]:
    """Every game has an upgrade for each of its tracks."""
    for track in content.tracks:
        label = content.label(track)
        yield Ability(
            name=f"{label} training",
            of=Of.UPGRADE,
            text=f"The crew has the means to practise {label}.",
            effects=(AbilityEffect(attribute=(track,), rule=Procedure.TRAINING),),
        )


def _resolved(ability: Ability, content: Content, edition: Edition) -> Ability:
    """With keys for names, a place for every effect, and only what the edition has rules for."""
    effects = [each for effect in ability.effects for each in _spelled_out(effect, content)]
    kept = tuple(filter(None, (_within(effect, edition) for effect in effects)))
    kind = Ability if len(kept) == len(effects) else Trimmed
    return kind.model_construct(**{**dict(ability), "effects": kept})


def _spelled_out(effect: AbilityEffect, content: Content) -> Iterator[AbilityEffect]:
    """Each use of special armour is an offer of its own."""
    keys = {
        "action": tuple(map(fold, effect.action)),
        "attribute": tuple(map(fold, effect.attribute)),
        "spend": content.counters[key(effect.spend)].name if effect.spend else "",
    }
    if not effect.special_armour:
        yield effect.model_copy(update={**keys, "on": effect.places})
    for use in dict.fromkeys(effect.special_armour):
        only = {"on": effect.armour_places(use), "special_armour": (use,)}
        yield effect.model_copy(update=keys | only)


def _within(effect: AbilityEffect, edition: Edition) -> AbilityEffect | None:
    has = {
        On.PROTECT: edition.has_protect,
        On.PRISON: edition.has_incarceration,
        On.CRAFT: "craft" in edition.activities,
        On.VICE: edition.vice_is_rolled,
        Procedure.HALF_REP_UNKNOWN: edition.unknown_earns_no_rep,
        Procedure.MASTERY: edition.top_dots_need_mastery,
        Procedure.WAR_COSTS_NOTHING: bool(edition.war_heat),
        # Where claims need a path they give hold, and turf lowers no price.
        Procedure.WANTED_IS_TURF: not edition.claims_need_path,
        Procedure.ALLIES_ARE_TURF: not edition.claims_need_path,
    }
    if effect.rule and not has.get(effect.rule, True):
        return None
    if effect.special_armour and not edition.special_armour_refill:
        return None
    if effect.rule == Procedure.TRAINING and edition.has_vote and PLAYBOOK in effect.attribute:
        return None
    places = tuple(place for place in effect.on if has.get(place, True))
    return effect.model_copy(update={"on": places}) if places else None


def _unknown_in_ability(ability: Ability, content: Content) -> Iterator[tuple[str, str]]:
    """Each name in it that stands for nothing, after what kind of name it is."""
    for effect in ability.effects:
        attributes = content.tracks if effect.rule == Procedure.TRAINING else content.attributes
        yield from (("action", a) for a in effect.action if fold(a) not in content.actions)
        yield from (("attribute", a) for a in effect.attribute if fold(a) not in attributes)
        if effect.spend and key(effect.spend) not in content.counters:
            yield "counter", effect.spend
    yield from (("action", a) for a in ability.needs if fold(a) not in content.actions)


def _unknown(pack: Pack, content: Content) -> Iterator[tuple[str, str, str]]:
    """The place, the kind and the name of all that the pack names in vain."""
    for ability in pack.ability:
        for what, name in _unknown_in_ability(ability, content):
            yield f"ability “{ability.name}”", what, name
    rules = pack.rules
    wanted = [
        ("rules, heals_with", "action", [rules.heals_with]),
        ("rules, crafts_with", "action", [rules.crafts_with]),
        ("rules, resists_harm_with", "attribute", [rules.resists_harm_with]),
    ]
    for playbook in pack.playbook:
        place = f"playbook “{playbook.name}”"
        wanted.append((f"{place}, dots", "action", list(playbook.dots)))
        wanted.append((f"{place}, abilities", "ability", list(playbook.abilities)))
        wanted.append((f"{place}, items", "item", list(playbook.items)))
    for crew_type in pack.crew_type:
        place = f"crew_type “{crew_type.name}”"
        wanted.append((f"{place}, abilities", "ability", list(crew_type.abilities)))
        wanted.append((f"{place}, upgrades", "ability", list(crew_type.upgrades)))
    # One of its own that was left out has been reported above.
    abilities = {*content.abilities, *(key(ability.name) for ability in pack.ability)}
    for place, what, names in wanted:
        for name in filter(None, names):
            found = {
                "action": fold(name) in content.actions,
                "attribute": fold(name) in content.attributes,
                "ability": key(name) in abilities,
                "item": key(name) in content.items,
            }
            if not found[what]:
                yield place, what, name


def _known(content: Content, what: str) -> list[str]:
    if what in ("action", "attribute"):
        return [
            content.label(n) for n in (content.actions if what == "action" else content.attributes)
        ]
    entries = {"ability": content.abilities, "counter": content.counters, "item": content.items}
    return [entry.name for entry in entries[what].values()]


def _clashes(pack: Pack, content: Content, reserved: Collection[str]) -> Iterator[str]:
    rated = {key(label) for label in content.labels.values()}
    for attribute, actions in pack.attributes.items():
        for name in (attribute, *actions):
            if key(name) in reserved or key(name) in content.counters:
                yield f"In attributes: A sheet already has something called “{name}”."
    for counter in pack.counter:
        if key(counter.name) in reserved or key(counter.name) in rated:
            yield f"In counter “{counter.name}”: A sheet already has something of that name."


def _grid_problems(pack: Pack) -> Iterator[str]:
    for crew_type in pack.crew_type:
        try:
            if crew_type.claims:
                grid_of(crew_type)
        except Refusal as refusal:
            yield f"In crew_type “{crew_type.name}”, claims: {refusal}"
