"""A campaign's content: what its packs come to, once they are stacked.

An action, an attribute or a track goes by its key, which is its folded name: `prowl`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.rules.blades.claims import Layout, grid_of_rows
from bot.rules.blades.edition import Edition
from bot.rules.blades.packs.format import (
    Ability,
    ArmourBox,
    Counter,
    CrewType,
    Item,
    Lists,
    Playbook,
    Rules,
)
from bot.rules.blades.packs.table_format import Table
from bot.rules.blades.packs.vocabulary import At, Choose, Feature, Of, RollKind
from bot.rules.blades.score import PICKED_LOADS, Load
from bot.rules.names import clean_note, match
from bot.rules.sheet_line import key
from bot.rules.wording import Wording
from bot.rules.words import listed

PLAYBOOK = "playbook"
# A game has one table at each of these steps, and a later one takes its place.
REPLACED = (At.ENTANGLEMENT, At.OVERINDULGENCE)
# The bot never applies a name that ends so.
TEXT_ONLY = "(text only)"

# These are dots by an action's key. A missing action has none.
Dots = Mapping[str, int]

# `Expertise (Prowl)` or `Expertise: Prowl`; and `Guard Payoff 2`, since no two claims share a name.
_WITH_CHOICE = re.compile(r"(.+?)(?:\(([^()]+)\)|:(.+))")
_NUMBERED = re.compile(r"(.+?) #?\d+")


def xp_field(track: str) -> str:
    """Return the name of a track's xp among a sheet's numbers."""
    return f"{track}_xp"


@dataclass(frozen=True)
class Resources:
    """What there is to pay for an effect with."""

    # This character would pay. An effect of the whole crew may have nobody to.
    payer_id: int | None = None
    counters: Mapping[str, int] = field(default_factory=dict)
    special_armour: bool = False
    # The source has been used so many times in this score.
    used: int = 0


@dataclass(frozen=True)
class Source:
    """An ability that is in force, under the name that its holder has it by."""

    ability: Ability
    name: str
    choice: str = ""
    # The crew's abilities and the rules of the game have no owner.
    owner_id: int | None = None
    resources: Resources = Resources()


@dataclass(frozen=True, kw_only=True)
class Content:
    # The edition, with the packs' track sizes and without what the game lacks.
    edition: Edition
    # Each attribute, with its actions.
    attributes: Mapping[str, tuple[str, ...]]
    labels: Mapping[str, str]
    rules: Rules
    # This is None for a game that has no words of its own.
    wording: Wording | None
    lists: Lists
    # These are by `key(name)`.
    counters: Mapping[str, Counter]
    abilities: Mapping[str, Ability]
    items: Mapping[str, Item]
    playbooks: Mapping[str, Playbook]
    crew_types: Mapping[str, CrewType]
    tables: Mapping[str, Table]
    # These include an earlier game's, which are no longer offered but still work on a sheet.
    former_playbooks: Mapping[str, Playbook] = field(default_factory=dict)
    former_crew_types: Mapping[str, CrewType] = field(default_factory=dict)

    def has(self, feature: Feature) -> bool:
        return feature not in self.rules.without

    def tables_at(self, step: At) -> list[Table]:
        return [table for table in self.tables.values() if table.at == step]

    def table(self, name: str) -> Table | None:
        """Find a table. "Entanglement" and "Overindulgence" find whichever has that place."""
        replacing = (table for table in self.tables.values() if table.at in REPLACED)
        return self.tables.get(key(name)) or next((t for t in replacing if t.at == key(name)), None)

    @cached_property
    def actions(self) -> tuple[str, ...]:
        return tuple(action for actions in self.attributes.values() for action in actions)

    @property
    def tracks(self) -> tuple[str, ...]:
        return (*self.attributes, PLAYBOOK)

    @property
    def example_action(self) -> str:
        """The action to show in examples. In Core it is Prowl."""
        actions = list(self.attributes.values())[:2][-1]
        return actions[:2][-1]

    def label(self, name: str) -> str:
        """Write the name of an action, attribute or track, even one that the game has lost."""
        counter = self.counters.get(name)
        return self.labels.get(name) or (counter.name if counter else name.capitalize())

    def rollable(self, typed: str) -> str:
        """Match an action, or a counter that can be rolled in place of one."""
        return self._named(typed, self.rollables, "action")

    @property
    def rollables(self) -> tuple[str, ...]:
        return (*self.actions, *(name for name, each in self.counters.items() if each.rolls))

    @property
    def has_threat_rolls(self) -> bool:
        return self.rules.roll is RollKind.THREAT

    @cached_property
    def loads(self) -> dict[Load, str]:
        """The loads to pick from, with their names. A pack's own take the lightest places."""
        names = [name.lower() for name in self.rules.load_names or PICKED_LOADS]
        return dict(zip(PICKED_LOADS, names, strict=False))

    def loads_in_words(self, limits: Iterable[int]) -> list[str]:
        return [f"{name} {most}" for name, most in zip(self.loads.values(), limits, strict=False)]

    def load_name(self, load: str) -> str:
        heaviest = [*self.loads.values()][-1]
        return load if load == Load.ENCUMBERED else self.loads.get(Load(load), heaviest)

    def action(self, typed: str) -> str:
        return self._named(typed, self.actions, "action")

    def attribute(self, typed: str) -> str:
        return self._named(typed, self.attributes, "attribute")

    def track(self, typed: str) -> str:
        return self._named(typed, self.tracks, "track")

    def attribute_of(self, action: str) -> str:
        """Find an action's attribute. Refuse one that an old card names and the game lacks."""
        action = self.action(action)
        return next(name for name, actions in self.attributes.items() if action in actions)

    def rating(self, attribute: str, dots: Dots) -> int:
        return sum(dots.get(action, 0) > 0 for action in self.attributes.get(attribute, ()))

    def lowest_attribute(self, dots: Dots) -> str:
        return min(self.attributes, key=lambda attribute: self.rating(attribute, dots))

    def abilities_of(self, holder: Of) -> tuple[Ability, ...]:
        return self._by_holder[holder]

    def counters_of(self, holder: Of) -> tuple[Counter, ...]:
        return tuple(counter for counter in self.counters.values() if counter.of == holder)

    def playbook(self, name: str) -> Playbook | None:
        """Find a playbook, or return None for one that is only a name on a sheet."""
        return self.playbooks.get(key(name)) or self.former_playbooks.get(key(name))

    def crew_type(self, name: str) -> CrewType | None:
        return self.crew_types.get(key(name)) or self.former_crew_types.get(key(name))

    def armour_item(self, box: int) -> Item | None:
        """Return the item that filling this armour box declares. Boxes count from 0."""
        wanted = list(ArmourBox)[box : box + 1]
        return next((i for i in self.items.values() if i.common and i.armour in wanted), None)

    def recognise(self, name: str) -> Source | None:
        """Find the ability that a name on a sheet stands for, with the choice in the name."""
        if ability := self.abilities.get(key(name)):
            return Source(ability, ability.name)
        if name.endswith(TEXT_ONLY):
            return None
        if chosen := _WITH_CHOICE.fullmatch(name):
            ability, choice = self.abilities.get(key(chosen[1])), (chosen[2] or chosen[3]).strip()
            if ability and (ability.choose or ability.dot_actions):
                return Source(ability, name, choice)
        if numbered := _NUMBERED.fullmatch(name):
            ability = self.abilities.get(key(numbered[1]))
            if ability and ability.of == Of.CLAIM:
                return Source(ability, name)
        # People write `Elite Thugs` for `Elite Cohorts (Thugs)`.
        first, _, rest = name.partition(" ")
        ability = self.abilities.get(key(f"{first} cohorts"))
        if rest and ability and ability.choose == Choose.COHORT:
            return Source(ability, name, rest)
        return None

    @cached_property
    def _by_holder(self) -> dict[Of, tuple[Ability, ...]]:
        return {of: tuple(a for a in self.abilities.values() if a.of == of) for of in Of}

    def _named(self, typed: str, keys: Iterable[str], what: str) -> str:
        known = {self.label(name): name for name in keys}
        if typed in known.values():
            return typed
        # Discord may send what autocomplete showed, with its dots, in place of the value.
        bare = clean_note(typed).rstrip("0123456789 ") or typed
        return match(bare, known.items(), what, hint=f"It can be {listed(known, 'or')}.")


def grid_of(crew_type: CrewType) -> Layout:
    return grid_of_rows(crew_type.claims).without_links(crew_type.unlinked)
