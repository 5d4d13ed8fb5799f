"""A Blades character's sheet as a frozen value."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypedDict, Unpack

from bot.rules.blades import harm
from bot.rules.blades.armour import Armour
from bot.rules.blades.crew import CrewSheet, counter_field, counter_value, uses_field
from bot.rules.blades.edition import Edition
from bot.rules.blades.effects import Effects, Occasion, effects
from bot.rules.blades.held_abilities import HeldAbilities
from bot.rules.blades.packs.content import Content, Dots, Resources, Source, xp_field
from bot.rules.blades.packs.features import FIELDS
from bot.rules.blades.packs.format import Counter
from bot.rules.blades.packs.vocabulary import Of, On, Procedure
from bot.rules.sheet_line import key

MOST_STARTING_DOTS = 2
FIRST_VICE_LEVEL = 1
# This is the reason for being away when the player misses the game.
ABSENT = "Absent"
ENCUMBERED_OVER_HEAVY = 3
# These numbers have a field of their own on `Sheet`. Any other is one of its `ratings`.
NUMBERS = frozenset(
    {"stress", "traumas", "healing", "vice_level", "coin", "stash", "playbook_xp", "desperate_xp"}
    | {"armour", "armour_used", "special_armour_used"}
    | {"extra_stress_boxes", "extra_trauma_boxes", "extra_load"}
)
BOXES_OF = {"stress_boxes": "stress", "trauma_boxes": "traumas"}


@dataclass(frozen=True)
class Sizes:
    """One character's tracks and loads, with all that changes them."""

    stress_boxes: int
    trauma_boxes: int
    healing_segments: int
    # This many healing segments are always filled.
    healing_filled: int
    # The loads run from light to encumbered. A pack with fewer repeats its heaviest.
    loads: tuple[int, int, int, int]

    def healing_shown(self, ticks: int) -> int:
        return min(self.healing_filled + ticks, self.healing_segments - 1)


class Terms(TypedDict, total=False):
    """What is known of an occasion beside its place, and the offers that were asked for."""

    use: Iterable[str]
    action: str | None
    attribute: str | None
    position: str | None
    plan: str | None
    cohort: str


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A field named as a column of the character's row is loaded from it and saved to it."""

    crew: CrewSheet = field(repr=False)
    id: int = 0
    name: str = ""
    retired: bool = False
    away: str = ""
    playbook: str = ""
    xp_items: str = ""
    rituals: str = ""

    extra_stress_boxes: int = 0
    extra_trauma_boxes: int = 0
    extra_load: int = 0
    stress: int = 0
    traumas: int = 0
    new_trauma: bool = False
    vice_level: int | None = None
    harm_slots: harm.Slots = harm.UNHARMED
    healing: int = 0
    armour: int = 0
    armour_used: int = 0
    special_armour_used: int = 0
    coin: int = 0
    stash: int = 0
    playbook_xp: int = 0
    desperate_xp: int = 0

    engagement_die: bool = False
    opening_position: str | None = None
    worse_position: bool = False

    # The ratings are the numbers that packs name: dots, attributes' xp, counters and uses.
    ratings: Mapping[str, int] = field(default_factory=dict)
    # These are read from their own rows, and are not saved.
    ability_names: tuple[str, ...] = ()
    item_names: tuple[str, ...] = ()

    @property
    def edition(self) -> Edition:
        return self.crew.edition

    @property
    def content(self) -> Content:
        return self.crew.content

    @cached_property
    def abilities(self) -> HeldAbilities:
        return self.crew.held_by(self.id, self.ability_names)

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.abilities.sources

    @property
    def always(self) -> Effects:
        return self.abilities.always

    def effects(self, *on: On, **terms: Unpack[Terms]) -> Effects:
        """Find the effects that apply or are on offer. Call `check` before any die."""
        return _effects(self.crew, [self], [(source, self) for source in self.sources], on, terms)

    @cached_property
    def sizes(self) -> Sizes:
        rules, total = self.content.rules, self.always.total
        usual = (*rules.loads, rules.loads[-1], rules.loads[-1])[:3]
        light, normal, heavy = (max(0, n + total("load") + self.extra_load) for n in usual)
        return Sizes(
            max(1, rules.stress_boxes + total("stress_boxes") + self.extra_stress_boxes),
            max(1, rules.trauma_boxes + total("trauma_boxes") + self.extra_trauma_boxes),
            rules.healing_segments,
            min(total("healing_filled"), rules.healing_segments - 1),
            (light, normal, heavy, heavy + ENCUMBERED_OVER_HEAVY),
        )

    @cached_property
    def dots(self) -> Dots:
        most, given = self.content.rules.most_dots, self.abilities.given_dots
        return {
            action: min(most, self.ratings.get(action, 0) + given.get(action, 0))
            for action in self.content.actions
        }

    def rating(self, attribute: str) -> int:
        return self.content.rating(attribute, self.dots)

    def healed(self, ticks: int) -> tuple["Sheet", int]:
        """Tick the healing clock. Return the sheet, and how many levels every harm dropped."""
        segments = self.sizes.healing_segments - self.sizes.healing_filled
        after = harm.heal(self.harm_slots, min(self.healing, segments - 1), ticks, segments)
        return replace(self, harm_slots=after.slots, healing=after.healing), after.levels

    @property
    def hindering_harm(self) -> frozenset[int]:
        """Return the levels of harm that count against a roll."""
        eased = self.always.count(Procedure.HARM_HINDERS_LESS)
        return frozenset(level - eased for level in harm.levels(self.harm_slots) if level > eased)

    @property
    def armour_boxes(self) -> Armour:
        if not self.has("armour"):
            return Armour(0)
        return Armour(self.armour, self.armour_used, bool(self.special_armour_used))

    def counter(self, counter: Counter) -> int:
        """Return the character's own value of a counter, or the crew's if it is the crew's."""
        if self.has_counter(counter):
            return counter_value(counter, self.ratings)
        return self.crew.counter(counter)

    def has_counter(self, counter: Counter) -> bool:
        """Say whether the counter is on this character's own sheet."""
        return counter.of == Of.CHARACTER and (not counter.holders or counter.is_for(self._holds))

    @property
    def _holds(self) -> list[str]:
        playbook = self.content.playbook(self.playbook)
        items = (*self.item_names, *(playbook.items if playbook else ()))
        return [self.playbook, *items, *(source.ability.name for source in self.sources)]

    def number(self, name: str) -> int:
        """Return a number as it is stored, without what effects add."""
        return int(getattr(self, name) or 0) if name in NUMBERS else self.ratings.get(name, 0)

    def shown(self, name: str) -> int:
        """Return a number as the sheet shows it, with what effects add."""
        if name in self.dots:
            return self.dots[name]
        if name == "healing":
            return self.sizes.healing_shown(self.healing)
        if name == "vice_level" and self.vice_level is None:
            return FIRST_VICE_LEVEL + self.traumas
        if name in BOXES_OF:
            return int(getattr(self.sizes, name))
        if counter := self.counter_in(name):
            return self.counter(counter)
        return self.number(name)

    def top(self, name: str) -> int | None:
        """Return the size of a track, or None for a number that has none."""
        if counter := self.counter_in(name):
            return counter.most
        if name in map(xp_field, self.content.attributes):
            return self.edition.attribute_track
        return {
            "stress": self.sizes.stress_boxes,
            "traumas": self.sizes.trauma_boxes,
            "healing": self.sizes.healing_segments,
            "armour_used": self.armour,
            "special_armour_used": 1,
            "playbook_xp": self.edition.playbook_track,
        }.get(name)

    def has(self, name: str) -> bool:
        """Say whether the game has the number in this field."""
        return name not in FIELDS or self.content.has(FIELDS[name])

    def counter_in(self, name: str) -> Counter | None:
        """Return the pack's counter that this field holds, if it holds one."""
        counters = self.content.counters_of(Of.CHARACTER)
        return next((each for each in counters if counter_field(each) == name), None)

    def showing(self, new: Mapping[str, int]) -> "Sheet":
        """Return the sheet that shows these numbers. What effects add to them is not stored."""
        given, sheet = {**self.abilities.given_dots, "healing": self.sizes.healing_filled}, self
        for name, value in new.items():
            if name in BOXES_OF:
                sheet = sheet.plus(f"extra_{name}", value - self.shown(name))
            elif name in NUMBERS or value != self.shown(name):
                sheet = sheet.with_number(name, value - min(given.get(name, 0), max(0, value)))
        return sheet

    def with_number(self, name: str, value: int) -> "Sheet":
        if name in NUMBERS:
            return replace(self, **{name: value})  # type: ignore[arg-type]
        return replace(self, ratings={**self.ratings, name: value})

    def plus(self, name: str, amount: int) -> "Sheet":
        return self.with_number(name, self.number(name) + amount)


def party_effects(
    crew: CrewSheet, party: Sequence[Sheet], *on: On, **terms: Unpack[Terms]
) -> Effects:
    """Find the effects on what the whole crew does. Each character pays for their own."""
    own = [(source, sheet) for sheet in party for source in sheet.abilities.own]
    return _effects(crew, party, [*own, *((source, None) for source in crew.sources)], on, terms)


def text_only(crew: CrewSheet, sheets: Sequence[Sheet]) -> list[str]:
    """Return the abilities of these characters and the crew that the bot has no effects for."""
    names = (*(name for sheet in sheets for name in sheet.ability_names), *crew.upgrades)
    sources = {name: crew.content.recognise(name) for name in names}
    return [
        name
        for name, source in sources.items()
        if not (source and (source.ability.effects or source.ability.needs_other_edition))
    ]


def _effects(
    crew: CrewSheet,
    sheets: Sequence[Sheet],
    payers: Sequence[tuple[Source, Sheet | None]],
    on: tuple[On, ...],
    terms: Terms,
) -> Effects:
    content, action, use = crew.content, terms.get("action"), list(terms.get("use", ()))
    occasion = Occasion(
        on,
        action=action,
        attribute=terms.get("attribute")
        or (content.attribute_of(action) if action in content.actions else None),
        position=terms.get("position"),
        plan=terms.get("plan"),
        cohort=terms.get("cohort", ""),
        heat=crew.heat,
    )
    # When something is asked for, every source is passed so that a refusal can say where it fits.
    sources = [
        replace(source, resources=_resources(crew, source, payer))
        for source, payer in payers
        if use or any(place in effect.on for effect in source.ability.effects for place in on)
    ]
    return effects(occasion, sources, use, text_only(crew, sheets) if use else ())


def _resources(crew: CrewSheet, source: Source, payer: Sheet | None) -> Resources:
    spent = (crew.content.counters[key(e.spend)] for e in source.ability.effects if e.spend)
    counts = payer.ratings if payer and not source.ability.of.is_shared else crew.counts
    return Resources(
        payer_id=payer.id if payer else None,
        counters={counter.name: (payer or crew).counter(counter) for counter in spent},
        special_armour=payer is not None and not payer.special_armour_used,
        used=counts.get(uses_field(source.name), 0),
    )
