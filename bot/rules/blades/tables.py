"""Rolling on a table, and working out what a row or a choice changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from bot.rules import limits
from bot.rules.blades import ratings
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.format import Counter
from bot.rules.blades.packs.table_format import (
    CRITICAL,
    MOST_AMOUNT,
    Amount,
    Outcome,
    Row,
    Table,
    TableChoice,
)
from bot.rules.blades.packs.vocabulary import PAID, READABLE, At, Of, OnlyIf, Stat
from bot.rules.blades.pool import PoolRoll, clamp, roll_pool
from bot.rules.blades.sheet import Sheet
from bot.rules.blades.sums import Sum
from bot.rules.dice import Rng
from bot.rules.refusal import require
from bot.rules.sheet_line import key

# At these steps, `coin` is the character's own, and their player answers.
PERSONAL = (At.ACTIVITY, At.OVERINDULGENCE)
_A_CHARACTERS = (Stat.STRESS, Stat.HARM, Stat.STASH, Stat.TRAUMAS)
_THE_GMS = {Stat.CLAIM, Stat.HOLD, Stat.STATUS}


@dataclass(frozen=True)
class Situation:
    """All that a table's amounts and choices depend on."""

    crew: CrewSheet
    # These two are None until the character or the faction is known.
    sheet: Sheet | None = None
    faction_tier: int | None = None
    personal: bool = False
    has_claim: bool = False
    has_ally: bool = False

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Return every number that can be read or paid, by `key(name)`."""
        crew, sheet = self.crew, self.sheet
        found = {name: (sheet or crew).counter(c) for name, c in crew.content.counters.items()}
        return found | {
            Stat.TIER: crew.standing.tier,
            Stat.HEAT: crew.heat,
            Stat.WANTED: crew.wanted,
            Stat.REP: crew.rep,
            Stat.CREW_COIN: crew.coin,
            Stat.COIN: (sheet.coin if sheet else 0) if self.personal else crew.coin,
            Stat.STASH: sheet.stash if sheet else 0,
            Stat.STRESS: sheet.stress if sheet else 0,
            Stat.TRAUMAS: sheet.traumas if sheet else 0,
            Stat.FACTION_TIER: self.faction_tier or 0,
        }

    def value(self, amount: Amount) -> int:
        # A counter that is named as a number which no amount reads, such as Rep, is the counter.
        counters = self.crew.content.counters
        own = {
            name: (self.sheet or self.crew).counter(counters[name])
            for name in map(key, amount.of)
            if name in counters and name not in READABLE
        }
        return clamp(amount.value(self.numbers | own), -MOST_AMOUNT, MOST_AMOUNT)

    def amounts(self, change: Mapping[str, Amount]) -> dict[str, int]:
        return {key(name): self.value(amount) for name, amount in change.items()}

    def lacks_character(self, names: Iterable[str]) -> bool:
        """Say whether any of these numbers is a character's, while no character is known."""
        own = (is_a_characters(name, self.crew.content, personal=self.personal) for name in names)
        return self.sheet is None and any(own)

    def lacks_faction(self, names: Iterable[str]) -> bool:
        return self.faction_tier is None and names_a_faction(names)

    def asks_for_character(self, outcome: Outcome) -> bool:
        is_dealt = outcome.resistible and Stat.HEAT in outcome.targets
        needed = self.sheet is None and (outcome.away or is_dealt)
        return needed or self.lacks_character(outcome.names)

    def choices(self, row: Row) -> list[TableChoice]:
        holds = {
            None: True,
            OnlyIf.CLAIM: self.has_claim,
            OnlyIf.NO_CLAIM: not self.has_claim,
            OnlyIf.ALLY: self.has_ally,
            OnlyIf.NO_ALLY: not self.has_ally,
        }
        return [choice for choice in row.choices if holds[choice.only_if]]

    def empty_counter(self, change: Mapping[str, Amount]) -> str | None:
        """Name a counter that the change takes from, and that is known to hold nothing."""
        taken = (name for name, amount in self.amounts(change).items() if amount < 0)
        return next((label(name, self.crew.content) for name in taken if self.is_empty(name)), None)

    def is_empty(self, name: str) -> bool:
        is_known = is_counter(name, self.crew.content.counters) and not self.lacks_character([name])
        return is_known and not self.numbers[name]

    def check_affordable(self, change: Mapping[str, Amount], hint: str) -> None:
        """Refuse a price that there isn't enough for. Heat and stress just stop at 0."""
        counters, problems = self.crew.content.counters, []
        for name, amount in self.amounts(change).items():
            if (name in PAID or is_counter(name, counters)) and self.numbers[name] < -amount:
                what = label(name, self.crew.content)
                problems.append(f"it needs {-amount} {what} and has {self.numbers[name]}")
            elif name == Stat.CLAIM and not self.has_claim:
                problems.append("it needs a claim and has none")
        payer = self.sheet.name if self.sheet and self.personal else "The crew"
        require(not problems, f"{payer} can't pay that: {'; '.join(problems)}. {hint}")


@dataclass(frozen=True)
class TableRoll:
    # Each step is a column's first number and its roll. "Next column" makes several.
    steps: tuple[tuple[int, PoolRoll | None], ...]
    # The rows at these positions fit the roll.
    places: tuple[int, ...]


def is_counter(name: str, counters: Mapping[str, object]) -> bool:
    return name in counters and name not in tuple(Stat)


def label(name: str, content: Content) -> str:
    if name in tuple(Stat):
        return Stat(name).label
    return content.counters[name].name if name in content.counters else name


def is_a_characters(name: str, content: Content, *, personal: bool) -> bool:
    if is_counter(name, content.counters):
        return content.counters[name].of == Of.CHARACTER
    return name in _A_CHARACTERS or (personal and name == Stat.COIN)


def names_a_faction(names: Iterable[str]) -> bool:
    return not {Stat.STATUS, Stat.FACTION_TIER}.isdisjoint(names)


def involves_a_faction(row: Row) -> bool:
    names = {name for outcome in (row, *row.choices) for name in outcome.names}
    return row.ally or Stat.CLAIM in names or names_a_faction(names)


def is_the_gms(outcome: Outcome) -> bool:
    """Say whether only the GM may take it, since it changes more than what the players spend."""
    cleared = set(map(key, outcome.clears))
    return bool(outcome.targets & _THE_GMS or cleared & {Stat.HEAT, Stat.WANTED})


def is_open_to_players(table: Table, content: Content) -> bool:
    """Say whether a player may roll it unasked: no row changes more than their own sheet."""
    own = (
        not row.then and all(is_a_characters(name, content, personal=False) for name in row.targets)
        for row in table.rows
    )
    return table.at is None and all(own)


def pool(table: Table, now: Situation, action: str | None = None) -> Sum | None:
    if table.dice is None:
        return None
    if table.rolls_action:
        return ratings.of(now.sheet or Sheet(crew=now.crew), action or "dice")
    names = " + ".join(label(key(name), now.crew.content) for name in table.dice.of)
    return Sum.of(names or "dice", min(now.value(table.dice), limits.POOL))


def roll(rng: Rng, table: Table, now: Situation, dice: int | None) -> TableRoll:
    figure = max(0, now.value(table.column)) if table.column else 0
    steps = []
    for column in table.columns[sum(first <= figure for first in table.columns) - 1 :]:
        rolled = None if dice is None else roll_pool(rng, dice)
        steps.append((column, rolled))
        face = 1 if rolled is None else CRITICAL if rolled.is_critical else rolled.result
        places = table.places(face, column)
        if not any(table.rows[place].goes_to_next_column for place in places):
            break
    return TableRoll(tuple(steps), places)


def when_full(counter: Counter, times: int) -> Table:
    """Make a counter's `full` into a table, so that one card can ask whom it falls on."""
    change = {
        name: amount.model_copy(update={"times": amount.times * times})
        for name, amount in counter.full.items()
    }
    return Table(name=counter.name, rows=(Row(name=f"{counter.name} is full", change=change),))


def gain_hold(crew: CrewSheet, amount: int) -> CrewSheet:
    """Win back lost hold, or make a weak hold strong. Each edition reads only one of the two."""
    return replace(crew, strong=True, hold_lost=max(0, crew.hold_lost - amount))
