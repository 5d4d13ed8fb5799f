"""Stacks a campaign's packs into its content. A later entry replaces an earlier one of its name."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.rules.blades.edition import Edition
from bot.rules.blades.packs import prose
from bot.rules.blades.packs.content import PLAYBOOK, Content
from bot.rules.blades.packs.effect_format import AbilityEffect
from bot.rules.blades.packs.features import edition_without, has_command, mentions
from bot.rules.blades.packs.format import (
    Ability,
    Counter,
    CrewType,
    Item,
    Lists,
    Pack,
    Playbook,
    Rules,
    Trimmed,
    Words,
)
from bot.rules.blades.packs.parts import Entry, Part
from bot.rules.blades.packs.stack_tables import possible, stack_tables
from bot.rules.blades.packs.table_format import Amount
from bot.rules.blades.packs.vocabulary import EDGE, Of, On, PayoffKind, Procedure, RollKind
from bot.rules.names import fold
from bot.rules.sheet_line import key
from bot.rules.wording import Wording

E = TypeVar("E", bound=Entry)
P = TypeVar("P", bound=Part)

# This pack lies under those of any game with threat rolls, so they can replace what it holds.
_WITH_THREAT_ROLLS = Pack.model_validate(
    {
        "format": 1,
        "name": EDGE,
        "rules": {"resist_stress": [3, 2, 1, 0]},
        "counter": [{"name": EDGE, "resets": "downtime"}],
        "ability": [
            {
                "name": EDGE,
                "of": "everyone",
                "text": "Spend one for a die, or for a level of effect.",
                "effects": [{"dice": 1, "spend": EDGE}, {"effect": 1, "spend": EDGE}],
            }
        ],
    }
)


def stack(packs: Sequence[Pack], edition: Edition) -> Content:
    """Stack the packs. This never refuses: an entry that needs what has gone is left out."""
    if _merged(Rules(), (pack.rules for pack in packs)).roll is RollKind.THREAT:
        packs = [_WITH_THREAT_ROLLS, *packs]
    game = packs[_start_of_game(packs) :]
    if len(game) < len(packs):
        edition = replace(edition, title=game[0].name)
    named = next((pack.attributes for pack in reversed(packs) if pack.attributes), {})
    rules = _merged(Rules(), (pack.rules for pack in packs))
    content = Content(
        edition=_edition(edition, rules),
        attributes={fold(name): tuple(map(fold, actions)) for name, actions in named.items()},
        labels={fold(n): n for name, actions in named.items() for n in (name, *actions)},
        rules=rules,
        wording=_wording(packs),
        lists=_merged(Lists(), (pack.lists for pack in packs)),
        counters=_latest(pack.counter for pack in packs),
        abilities={},
        items=_items(packs, game),
        playbooks={},
        crew_types={},
        tables={},
    )
    content = replace(
        content,
        rules=_rules(content),
        counters={name: _counter(each, content) for name, each in content.counters.items()},
        abilities=_abilities(packs, content),
        tables=stack_tables((table for pack in packs for table in pack.table), content),
    )
    playbooks, crew_types = _playbooks(packs, content), _crew_types(packs, content)
    own_playbooks = _latest(pack.playbook for pack in game)
    own_types = _latest(pack.crew_type for pack in game)
    return replace(
        content,
        playbooks={name: each for name, each in playbooks.items() if name in own_playbooks},
        crew_types={name: each for name, each in crew_types.items() if name in own_types},
        former_playbooks=playbooks,
        former_crew_types=crew_types,
    )


def _start_of_game(packs: Sequence[Pack]) -> int:
    """Find the last pack that replaces earlier attributes. It begins a game of its own."""
    start, actions = 0, None
    for place, pack in enumerate(packs):
        own = {fold(action) for listed in pack.attributes.values() for action in listed}
        if own and actions and own != actions:
            start = place
        actions = own or actions
    return start


def _wording(packs: Sequence[Pack]) -> Wording | None:
    """Core's texts are reworded like the bot's. Names, and later packs' texts, are kept."""
    words = {word: own for word, own in _merged(Words(), (pack.words for pack in packs)) if own}
    if not words:
        return None
    core = next((place for place, pack in enumerate(packs) if pack.attributes), 0)
    entries = (entry for pack in packs for kind in pack.entries.values() for entry in kind)
    written = (text for pack in packs[core + 1 :] for text in _texts(pack))
    # Core has an item called Armour, which would otherwise keep that word everywhere.
    names = (entry.name for entry in entries if entry.name.lower() not in words)
    return Wording(words).quoting([*names, *written])


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        yield from (text for each in value for text in _texts(each))
    elif isinstance(value, Part) and not isinstance(value, Amount):
        yield from _texts(tuple(getattr(value, name) for name in value.model_fields_set))


def _items(packs: Sequence[Pack], game: Sequence[Pack]) -> dict[str, Item]:
    """Keep an earlier game's items known by name, but offer only armour that isn't replaced."""
    own = _latest(pack.item for pack in game)
    replaced = {None, *(item.armour for item in own.values() if item.common)}
    return {
        name: item.model_copy(update={"common": False})
        if name not in own and item.armour in replaced
        else item
        for name, item in _latest(pack.item for pack in packs).items()
    }


def _counter(counter: Counter, content: Content) -> Counter:
    less = content.counters.get(key(counter.less))
    known = {"full": possible(counter.full, content), "less": less.name if less else ""}
    return counter.model_copy(update=known | {"resisted_with": fold(counter.resisted_with)})


def _abilities(packs: Sequence[Pack], content: Content) -> dict[str, Ability]:
    """A pack that leaves a part of the game out also takes earlier abilities that speak of it."""
    last = max((place for place, pack in enumerate(packs) if pack.rules.without), default=0)
    earlier = _latest([_trainings(content), *(pack.ability for pack in packs[:last])])
    kept = (
        ability
        for ability in earlier.values()
        if not last or not mentions(_said(ability), content.rules.without)
    )
    return {
        name: _resolved(ability, content)
        for name, ability in _latest([kept, *(pack.ability for pack in packs[last:])]).items()
        if not any(unknown_in_ability(ability, content))
    }


def _said(ability: Ability) -> str:
    effects = (f"{prose.whole(effect)} {' '.join(effect.places)}" for effect in ability.effects)
    return " ".join([ability.name, ability.text, ability.of, *ability.xp, *effects])


def _playbooks(packs: Sequence[Pack], content: Content) -> dict[str, Playbook]:
    return {
        name: playbook.model_copy(
            update={
                "dots": {fold(action): dots for action, dots in playbook.dots.items()},
                "abilities": _names(playbook.abilities, content.abilities),
                "items": _names(playbook.items, content.items),
            }
        )
        for name, playbook in _latest_first([pack.playbook for pack in packs]).items()
        if all(fold(action) in content.actions for action in playbook.dots)
    }


def _crew_types(packs: Sequence[Pack], content: Content) -> dict[str, CrewType]:
    return {
        name: crew_type.model_copy(
            update={
                "abilities": _names(crew_type.abilities, content.abilities),
                "upgrades": _names(crew_type.upgrades, content.abilities),
            }
        )
        for name, crew_type in _latest_first([pack.crew_type for pack in packs]).items()
    }


def _edition(edition: Edition, rules: Rules) -> Edition:
    return replace(
        edition_without(edition, rules.without),
        attribute_track=rules.attribute_xp or edition.attribute_track,
        playbook_track=rules.playbook_xp or edition.playbook_track,
        crew_track=rules.crew_xp or edition.crew_track,
        usual_coin=None if rules.payoff is PayoffKind.NAMED else edition.usual_coin,
    )


def _latest(tables: Iterable[Iterable[E]]) -> dict[str, E]:
    return {key(entry.name): entry for entries in tables for entry in entries}


def _latest_first(tables: Sequence[Iterable[E]]) -> dict[str, E]:
    """Order the entries so that a menu offers a game's own before those that it inherits."""
    return _latest(reversed(tables)) | _latest(tables)


def _merged(first: P, later: Iterable[P]) -> P:
    """Merge the parts key by key, so that a pack changes only the keys that it gives."""
    return first.model_copy(
        update={name: getattr(part, name) for part in later for name in part.model_fields_set}
    )


def _names(wanted: Iterable[str], entries: Mapping[str, Entry]) -> tuple[str, ...]:
    """Keep the names whose entries are still there, in those entries' own spelling."""
    return tuple(entries[key(name)].name for name in wanted if key(name) in entries)


def _rules(content: Content) -> Rules:
    """Turn the rules' action names into keys, and unset any that the game has lost."""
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


def _resolved(ability: Ability, content: Content) -> Ability:
    """Turn an ability's names into keys, and drop the effects that the edition has no rule for."""
    effects = [each for effect in ability.effects for each in _spelled_out(effect, content)]
    kept = tuple(filter(None, (_within(effect, content) for effect in effects)))
    kind = Ability if len(kept) == len(effects) else Trimmed
    return kind.model_construct(**{**dict(ability), "effects": kept})


def _spelled_out(effect: AbilityEffect, content: Content) -> Iterator[AbilityEffect]:
    """Each use of special armour is an offer of its own."""
    keys = {
        "action": tuple(map(fold, effect.action)),
        "attribute": tuple(map(fold, effect.attribute)),
        "spend": content.counters[key(effect.spend)].name if effect.spend else "",
        "gain": content.counters[key(effect.gain)].name if effect.gain else "",
    }
    if not effect.special_armour:
        yield effect.model_copy(update={**keys, "on": effect.places})
    for use in dict.fromkeys(effect.special_armour):
        only = {"on": effect.armour_places(use), "special_armour": (use,)}
        yield effect.model_copy(update=keys | only)


def _within(effect: AbilityEffect, content: Content) -> AbilityEffect | None:
    edition, can_buy_tier = content.edition, has_command("crew tier", content.rules.without)
    has = {
        On.PROTECT: edition.has_protect,
        On.PRISON: edition.has_incarceration,
        On.CRAFT: "craft" in edition.activities,
        On.VICE: edition.vice_is_rolled,
        Procedure.HALF_REP_UNKNOWN: edition.unknown_earns_no_rep,
        Procedure.MASTERY: edition.top_dots_need_mastery
        and content.rules.most_dots > edition.untrained_dots,
        Procedure.WAR_COSTS_NOTHING: bool(edition.war_heat),
        Procedure.HALF_TIER_COIN: can_buy_tier,
        Procedure.CHEAPER_TIER: can_buy_tier,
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
    if places == effect.on:
        return effect
    return effect.model_copy(update={"on": places}) if places else None


def unknown_in_ability(ability: Ability, content: Content) -> Iterator[tuple[str, str]]:
    """Yield the kind and the name of each thing that the ability needs and the game lacks."""
    for effect in ability.effects:
        attributes = content.tracks if effect.rule == Procedure.TRAINING else content.attributes
        yield from (("action", a) for a in effect.action if fold(a) not in content.actions)
        yield from (("attribute", a) for a in effect.attribute if fold(a) not in attributes)
        counters = filter(None, (effect.spend, effect.gain))
        yield from (("counter", name) for name in counters if key(name) not in content.counters)
    yield from (("action", a) for a in ability.needs if fold(a) not in content.actions)
