"""The tables and keys of a pack, as written. `checks` looks up the names that they refer to."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, StrictBool, model_validator
from pydantic.json_schema import SkipJsonSchema

from bot.rules import limits
from bot.rules.blades.packs.effect_format import AbilityEffect, Gift, Small
from bot.rules.blades.packs.parts import (
    Entry,
    Listed,
    Many,
    Name,
    Part,
    SheetKey,
    Text,
    at_most,
    few_keys,
    number,
    one_of,
)
from bot.rules.blades.packs.table_format import Change, Table
from bot.rules.blades.packs.vocabulary import (
    PARTY,
    Choose,
    Feature,
    Of,
    PayoffKind,
    Procedure,
    RollKind,
)
from bot.rules.blades.pool import Band
from bot.rules.counters import Resets
from bot.rules.sheet_line import key
from bot.rules.words import listed

T = TypeVar("T")

FORMAT = 1
MOST_ATTRIBUTES = 5
MOST_ACTIONS = 24
MOST_DOTS = 4
MOST_BOXES = 30
MOST_COUNTED = 99
RESETS = (Resets.SCORE, Resets.DOWNTIME, Resets.SESSION, Resets.NEVER)
_MOST_EFFECTS = 20
_MOST_REGIONS = 12
_MOST_KEYS = 100
_LOADS = 3


def _cells(row: object) -> object:
    return re.split("[|,]", row) if isinstance(row, str) else row


def _rows(grid: object) -> object:
    return re.split("[\n/]", grid.strip()) if isinstance(grid, str) else grid


def _armour_box(typed: object) -> object:
    """Read `true` or 1 as the first armour box, and 2 as the second."""
    if isinstance(typed, int) and 0 <= typed <= len(ArmourBox):
        return list(ArmourBox)[typed - 1] if typed else None
    return typed


def _hold(typed: object) -> object:
    if isinstance(typed, str) and key(typed) in ("weak", "strong"):
        return key(typed)
    if isinstance(typed, int) and not isinstance(typed, bool) and 0 <= typed <= limits.NUMBER:
        return typed
    raise ValueError('It can be "weak", "strong", or a number in Blades 0.3.')


class ArmourBox(StrEnum):
    STANDARD = "standard"
    HEAVY = "heavy"


Entries = Annotated[tuple[T, ...], at_most(limits.PACK_ENTRIES)]
Boxes = Annotated[int, number(1, MOST_BOXES)]


class Ability(Entry):
    """A special ability, a crew upgrade, a claim, or a rule of the game."""

    text: Text = ""
    of: Annotated[Of, one_of([*Of, PARTY])] = Of.CHARACTER
    # `of = "party"` sets this: one character holds the ability, and it works for all of them.
    party: SkipJsonSchema[StrictBool] = False
    effects: Annotated[Listed[AbilityEffect], at_most(_MOST_EFFECTS)] = ()
    choose: Annotated[Choose, one_of(Choose)] | None = None
    # The ability's text speaks of these actions, so a game that lacks one lacks the ability.
    needs: Many[Name] = ()
    # Whoever holds the ability has these xp items too.
    xp: Many[Text] = ()
    # Only an upgrade has boxes.
    boxes: Annotated[int, number(1, 10)] = 1
    # Only a claim gives hold or turf.
    hold: Small = 0
    turf: StrictBool = False
    # The ability had effects that the campaign's edition has no rule for.
    needs_other_edition: ClassVar[bool] = False

    @classmethod
    def spelled_out(cls, table: dict[str, object]) -> dict[str, object]:
        if key(str(table.get("of"))) == PARTY:
            return table | {"of": Of.CHARACTER, "party": True}
        return table

    @property
    def dot_actions(self) -> tuple[str, ...]:
        """The actions to pick from, if the ability gives each character a dot."""
        giving = (effect for effect in self.effects if effect.rule == Procedure.EXTRA_DOT)
        return tuple(action for effect in giving for action in effect.action)


class Trimmed(Ability):
    """An ability without those of its effects that need a rule which the edition lacks."""

    needs_other_edition = True


class Counter(Entry):
    name: SheetKey
    of: Annotated[Of, one_of([Of.CHARACTER, Of.CREW])] = Of.CHARACTER
    most: Annotated[int, number(1, MOST_COUNTED)] | None = None
    start: Annotated[int, number(0, MOST_COUNTED)] = 0
    resets: Annotated[Resets, one_of(RESETS)] = Resets.NEVER
    # A reset gives the counter this other counter's value, in place of its start.
    resets_to: Name = ""
    # Playbooks, abilities or items. With any, only their holders have the counter.
    holders: Many[Name] = Field(default=(), alias="for")
    full: Change = Field(default_factory=dict)
    hide_at_start: StrictBool = False
    rolls: StrictBool = False
    less: Name = ""
    resisted_with: Name = ""

    def is_for(self, names: Iterable[str]) -> bool:
        """Say whether a sheet with these playbook, abilities and items has the counter."""
        return not self.holders or not set(map(key, self.holders)).isdisjoint(map(key, names))

    @model_validator(mode="after")
    def _starts_within(self) -> Self:
        if self.most is not None and self.start > self.most:
            raise ValueError(f"It starts at {self.start}, above its most of {self.most}.")
        if self.full and (self.most is None or self.start == self.most):
            raise ValueError("The key full needs a most that is above the start.")
        if self.resets_to and self.resets == Resets.NEVER:
            raise ValueError('The key resets_to needs resets, as in resets = "score".')
        if self.less and not self.rolls:
            raise ValueError("The key less needs rolls = true.")
        return self


class Item(Entry):
    load: Small = 1
    text: Text = ""
    common: StrictBool = False
    armour: Annotated[
        Annotated[ArmourBox, one_of(ArmourBox)] | None, BeforeValidator(_armour_box)
    ] = None


class Playbook(Entry):
    text: Text = ""
    dots: Annotated[dict[Name, Annotated[int, number(0, MOST_DOTS)]], few_keys(_MOST_KEYS)] = Field(
        default_factory=dict
    )
    abilities: Many[Name] = ()
    items: Many[Name] = ()
    friends: Many[Name] = ()
    xp: Many[Text] = ()


class CrewType(Entry):
    text: Text = ""
    abilities: Many[Name] = ()
    upgrades: Many[Name] = ()
    contacts: Many[Name] = ()
    xp: Many[Text] = ()
    claims: Annotated[
        Many[Annotated[Many[Text], BeforeValidator(_cells)]], BeforeValidator(_rows)
    ] = ()
    # Pairs of neighbours on the grid that have no path between them.
    unlinked: Many[Annotated[Many[Text], BeforeValidator(_cells)]] = ()


class Faction(Entry):
    tier: Small = 0
    hold: Annotated[Literal["weak", "strong"] | int | None, BeforeValidator(_hold)] = None
    status: Annotated[int, number(-3, 3)] = 0
    text: Text = ""
    hidden: StrictBool = False


class Rules(Part):
    stress_boxes: Boxes = 9
    trauma_boxes: Boxes = 4
    healing_segments: Boxes = 4
    starting_dots: Annotated[int, number(0, MOST_DOTS * MOST_ACTIONS)] = 7
    loads: Many[Small] = (3, 5, 6)
    # Writing `loads` as a table sets these. Without them, loads are light, normal and heavy.
    load_names: SkipJsonSchema[Many[SheetKey]] = ()
    heals_with: Name | None = None
    crafts_with: Name | None = None
    resists_harm_with: Name | None = None
    without: Many[Annotated[Feature, one_of(Feature)]] = ()
    heat_boxes: Boxes = 9
    # The edition decides these three, unless a pack does.
    attribute_xp: Boxes | None = None
    playbook_xp: Boxes | None = None
    crew_xp: Boxes | None = None
    most_dots: Annotated[int, number(1, MOST_DOTS)] = MOST_DOTS
    push_stress: Small = 2
    assist_stress: Small = 1
    # The cost on 1–3, 4/5, 6 and a critical. Without it, resisting costs 6 minus the die.
    resist_stress: Many[Gift] = ()
    regions: Annotated[Listed[SheetKey], at_most(_MOST_REGIONS)] = ()
    roll: Annotated[RollKind, one_of(RollKind)] = RollKind.ACTION
    payoff: Annotated[PayoffKind, one_of(PayoffKind)] = PayoffKind.USUAL

    @classmethod
    def spelled_out(cls, table: dict[str, object]) -> dict[str, object]:
        if isinstance(loads := table.get("loads"), Mapping):
            return table | {"loads": list(loads.values()), "load_names": list(loads)}
        return {"load_names": (), **table} if "loads" in table else table

    @model_validator(mode="after")
    def _lists_fit(self) -> Self:
        wanted = min(len(self.load_names), _LOADS) or _LOADS
        is_whole = len(self.loads) == wanted and len(self.load_names) <= _LOADS
        if not is_whole or list(self.loads) != sorted(self.loads):
            raise ValueError(
                "The key loads takes three numbers, lightest first, as in [3, 5, 6], or up to "
                "three names, as in { Discreet = 4, Conspicuous = 6 }."
            )
        if len(self.resist_stress) not in (0, len(Band)):
            raise ValueError("The key resist_stress takes four numbers, as in [3, 2, 1, 0].")
        for names in (self.regions, self.load_names):
            if len(set(map(key, names))) != len(names):
                raise ValueError(f"One of {listed(names)} is there twice.")
        return self


# The singular, and then the plural where adding an s would be wrong.
Word = Annotated[Listed[SheetKey], at_most(2)]


class Words(Part):
    """The game's own word for each of Blades' words."""

    stress: Word = ()
    trauma: Word = ()
    coin: Word = ()
    stash: Word = ()
    rep: Word = ()
    heat: Word = ()
    wanted: Word = ()
    tier: Word = ()
    crew: Word = ()
    score: Word = ()
    downtime: Word = ()
    vice: Word = ()
    armour: Word = ()
    load: Word = ()
    faction: Word = ()


class Lists(Part):
    traumas: Many[Name] = ()
    vices: Many[Name] = ()
    heritages: Many[Name] = ()
    backgrounds: Many[Name] = ()
    reputations: Many[Name] = ()


class Pack(Part):
    format: Annotated[int, number(FORMAT, FORMAT)]
    name: Name
    attributes: Annotated[dict[SheetKey, Many[SheetKey]], few_keys(_MOST_KEYS)] = Field(
        default_factory=dict
    )
    rules: Rules = Rules()
    words: Words = Words()
    lists: Lists = Lists()
    counter: Entries[Counter] = ()
    ability: Entries[Ability] = ()
    item: Entries[Item] = ()
    playbook: Entries[Playbook] = ()
    crew_type: Entries[CrewType] = ()
    faction: Entries[Faction] = ()
    table: Entries[Table] = ()

    @property
    def entries(self) -> dict[str, tuple[Entry, ...]]:
        """The pack's entries, by the name of their TOML table."""
        return {table: getattr(self, table) for table in ENTRY_TABLES}


ENTRY_TABLES = ("counter", "ability", "item", "playbook", "crew_type", "faction", "table")
