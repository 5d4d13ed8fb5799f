"""The tables and keys of a pack, as written. Names that they refer to are checked in `stack`."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    model_validator,
)

from bot.rules import limits
from bot.rules.blades.effect import Position
from bot.rules.blades.packs.vocabulary import (
    ARMOUR_PLACES,
    GIFTS,
    PROCEDURES,
    Choose,
    Of,
    On,
    Procedure,
    Resets,
    SpecialArmour,
)
from bot.rules.blades.score import PlanKind
from bot.rules.names import clean_name, clean_note, near_miss
from bot.rules.refusal import Refusal
from bot.rules.sheet_line import key
from bot.rules.words import listed, shortened

T = TypeVar("T")

FORMAT = 1
MOST_ATTRIBUTES = 5
MOST_ACTIONS = 24
MOST_DOTS = 4
MOST_BOXES = 30
MOST_COUNTED = 99
MOST_GIVEN = 20
# An action's name rides in a button's id, which Discord holds to 100 characters.
LONGEST_KEY = 20
_MOST_LISTED = 100
_MOST_EFFECTS = 20


def _name(typed: str) -> str:
    try:
        return clean_name(typed, "It")
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _text(typed: str) -> str:
    try:
        return clean_note(typed, "It", limits.PACK_TEXT)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _sheet_key(name: str) -> str:
    """These names are typed in a sheet line, where a digit or a comma means something else."""
    if len(name) > LONGEST_KEY or re.search(r"[\d!-&(-,./:-@\[-`{-~]", name) or not key(name):
        hint = ' Give each name its own quotes, as in ["One", "Two"].' if "," in name else ""
        raise ValueError(f"It must be letters, spaces or hyphens, {LONGEST_KEY} at most.{hint}")
    return name


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _cells(row: object) -> object:
    return re.split("[|,]", row) if isinstance(row, str) else row


def _rows(grid: object) -> object:
    return re.split("[\n/]", grid.strip()) if isinstance(grid, str) else grid


def _one_of(words: Iterable[str]) -> BeforeValidator:
    """Takes any of the words, however it is cased, spaced or hyphenated."""
    known = {key(word): word for word in words}

    def read(typed: object) -> str:
        if isinstance(typed, str) and key(typed) in known:
            return known[key(typed)]
        hint = (
            near_miss(str(typed), known.values()) or f" It can be {listed(known.values(), 'or')}."
        )
        raise ValueError(f"“{shortened(str(typed), LONGEST_KEY)}” is not known.{hint}")

    return BeforeValidator(read)


def _number(low: int, high: int) -> Any:
    return Field(strict=True, ge=low, le=high)


def _armour_box(typed: object) -> object:
    """`true` and 1 are the first box, and 2 the second."""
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


Name = Annotated[str, AfterValidator(_name)]
SheetKey = Annotated[Name, AfterValidator(_sheet_key)]
Text = Annotated[str, AfterValidator(_text)]
Many = Annotated[tuple[T, ...], Field(max_length=_MOST_LISTED), BeforeValidator(_as_list)]
Entries = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
Gift = Annotated[int, _number(-MOST_GIVEN, MOST_GIVEN)]
Small = Annotated[int, _number(0, MOST_GIVEN)]
Boxes = Annotated[int, _number(1, MOST_BOXES)]


class Part(BaseModel):
    """A table of the file. Its keys match as typed names do."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> object:
        if not isinstance(table, Mapping):
            return table
        known = {key(name): name for name in cls.model_fields}
        found: dict[str, object] = {}
        for typed, value in table.items():
            name = known.get(key(typed))
            if name is None:
                hint = near_miss(typed, known.values())
                hint = hint or f" The keys here are {listed(known.values())}."
                raise ValueError(f"“{shortened(typed, LONGEST_KEY)}” is not a key here.{hint}")
            if name in found:
                raise ValueError(f"The key {name} is given twice.")
            found[name] = value
        return found


class AbilityEffect(Part):
    """One thing that an ability does: where, on what terms, at what price, and what it gives."""

    on: Many[Annotated[On, _one_of(On)]] = ()

    action: Many[Name] = ()
    attribute: Many[Name] = ()
    position: Many[Annotated[Position, _one_of(Position)]] = ()
    plan: Many[Annotated[PlanKind, _one_of(PlanKind)]] = ()
    heat_at_most: Small | None = None

    when: Text = ""
    stress: Small = 0
    spend: Name = ""
    uses: Small = 0

    dice: Gift = 0
    effect: Gift = 0
    result: Gift = 0
    quality: Gift = 0
    scale: Gift = 0
    coin: Gift = 0
    rep: Gift = 0
    heat: Gift = 0
    stash: Gift = 0
    activities: Gift = 0
    stress_boxes: Gift = 0
    trauma_boxes: Gift = 0
    healing_filled: Small = 0
    load: Gift = 0
    special_armour: Many[Annotated[SpecialArmour, _one_of(SpecialArmour)]] = ()
    rule: Annotated[Procedure, _one_of(Procedure)] | None = None

    @property
    def is_offered(self) -> bool:
        """Whether someone must ask for it. Any other applies by itself."""
        return bool(self.when or self.stress or self.spend or self.special_armour)

    @property
    def gifts(self) -> dict[str, int]:
        return {name: amount for name in GIFTS if (amount := getattr(self, name))}

    @property
    def places(self) -> tuple[On, ...]:
        """Where it works. Without `on`, that is the usual place of what it gives."""
        if self.on:
            return self.on
        if self.rule:
            return (PROCEDURES[self.rule][0],)
        return tuple(GIFTS[name][0] for name in self.gifts)[:1]

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        """An effect that could never work is a slip, which nobody would notice in play."""
        if not (self.gifts or self.special_armour or self.rule):
            raise ValueError(f"It gives nothing. Add one of {listed(GIFTS, 'or')}.")
        if self.result and not self.on:
            raise ValueError(f"Say where it works, with on: {listed(GIFTS['result'], 'or')}.")
        homes = {name: GIFTS[name] for name in self.gifts}
        if self.rule:
            homes[f"the rule {self.rule}"] = (PROCEDURES[self.rule][0],)
        for name, home in homes.items():
            if strays := [place for place in self.places if place not in home]:
                raise ValueError(
                    f"On {strays[0]}, {name} would do nothing. It works on {listed(home, 'or')}."
                )
        if self.rule == Procedure.EXTRA_DOT and not self.action:
            raise ValueError("List the actions that the dot may go to, with the key action.")
        has_terms = self.is_offered or self.uses or self.heat_at_most is not None
        if homes and On.SHEET in self.places and has_terms:
            raise ValueError("What is on the sheet always applies. Leave out its terms.")
        return self

    def armour_places(self, use: SpecialArmour) -> tuple[On, ...]:
        """Where one of its uses of special armour is offered."""
        named = tuple(place for place in self.on if place in ARMOUR_PLACES[use])
        return named or ARMOUR_PLACES[use][:1]


class Entry(Part):
    name: Name


class Ability(Entry):
    """A special ability, a crew upgrade, a claim, or a rule of the game."""

    text: Text = ""
    of: Annotated[Of, _one_of(Of)] = Of.CHARACTER
    effects: Annotated[Entries[AbilityEffect], Field(max_length=_MOST_EFFECTS)] = ()
    choose: Annotated[Choose, _one_of(Choose)] | None = None
    # Actions that only its text speaks of. Where one is gone, so is the ability.
    needs: Many[Name] = ()
    # Further xp items for whoever holds it.
    xp: Many[Text] = ()
    # Of an upgrade.
    boxes: Annotated[int, _number(1, 10)] = 1
    # Of a claim.
    hold: Small = 0
    turf: StrictBool = False

    @property
    def dot_actions(self) -> tuple[str, ...]:
        """If it gives each character a dot, the actions that they pick from."""
        giving = (effect for effect in self.effects if effect.rule == Procedure.EXTRA_DOT)
        return tuple(action for effect in giving for action in effect.action)

    @property
    def needs_other_edition(self) -> bool:
        """Whether it lost effects to the campaign's edition. Only a `Trimmed` one has."""
        return False


class Trimmed(Ability):
    """An ability without those of its effects that need a rule which the edition lacks."""

    @property
    def needs_other_edition(self) -> bool:
        return True


class Counter(Entry):
    name: SheetKey
    of: Annotated[Of, _one_of([Of.CHARACTER, Of.CREW])] = Of.CHARACTER
    most: Annotated[int, _number(1, MOST_COUNTED)] | None = None
    start: Annotated[int, _number(0, MOST_COUNTED)] = 0
    resets: Annotated[Resets, _one_of(Resets)] = Resets.NEVER

    @model_validator(mode="after")
    def _starts_within(self) -> Self:
        if self.most is not None and self.start > self.most:
            raise ValueError(f"It starts at {self.start}, above its most of {self.most}.")
        return self


class Item(Entry):
    load: Small = 1
    text: Text = ""
    common: StrictBool = False
    armour: Annotated[
        Annotated[ArmourBox, _one_of(ArmourBox)] | None, BeforeValidator(_armour_box)
    ] = None


class Playbook(Entry):
    text: Text = ""
    dots: dict[Name, Annotated[int, _number(0, MOST_DOTS)]] = {}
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


class Faction(Entry):
    tier: Small = 0
    hold: Annotated[Literal["weak", "strong"] | int | None, BeforeValidator(_hold)] = None
    status: Annotated[int, _number(-3, 3)] = 0
    text: Text = ""
    hidden: StrictBool = False


class Rules(Part):
    stress_boxes: Boxes = 9
    trauma_boxes: Boxes = 4
    healing_segments: Boxes = 4
    starting_dots: Annotated[int, _number(0, MOST_DOTS * MOST_ACTIONS)] = 7
    loads: Many[Small] = (3, 5, 6)
    heals_with: Name | None = None
    crafts_with: Name | None = None
    resists_harm_with: Name | None = None

    @model_validator(mode="after")
    def _loads_rise(self) -> Self:
        if len(self.loads) != 3 or list(self.loads) != sorted(self.loads):
            raise ValueError("The key loads takes three numbers, lightest first, as in [3, 5, 6].")
        return self


class Lists(Part):
    traumas: Many[Name] = ()
    vices: Many[Name] = ()
    heritages: Many[Name] = ()
    backgrounds: Many[Name] = ()
    reputations: Many[Name] = ()


class Pack(Part):
    format: Annotated[int, _number(FORMAT, FORMAT)]
    name: Name
    attributes: dict[SheetKey, Many[SheetKey]] = {}
    rules: Rules = Rules()
    lists: Lists = Lists()
    counter: Entries[Counter] = ()
    ability: Entries[Ability] = ()
    item: Entries[Item] = ()
    playbook: Entries[Playbook] = ()
    crew_type: Entries[CrewType] = ()
    faction: Entries[Faction] = ()

    @property
    def entries(self) -> dict[str, tuple[Entry, ...]]:
        """By the name of their table."""
        return {table: getattr(self, table) for table in ENTRY_TABLES}


ENTRY_TABLES = ("counter", "ability", "item", "playbook", "crew_type", "faction")
