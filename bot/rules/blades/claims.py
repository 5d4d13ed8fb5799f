"""A claim map is a graph rooted at the lair. One laid out on a grid links its neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.rules import limits
from bot.rules.blades.edition import Edition
from bot.rules.names import clean_name, fold, numbered
from bot.rules.refusal import require

LAIR = "Lair"
EXAMPLE = "Dock, Lair, Market / -, Cellar, Tower"
# Turf is the one name that a grid may repeat, and each gets a number.
_TURF = "Turf"
_GAP = re.compile(r"[-–—._:]*")
# This matches the line under a Markdown table's heading.
_RULE = re.compile(r"[\s|:]*-{3,}[-\s|:]*")

# A claim's key is its name or its id.
K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class ClaimMap(Generic[K]):
    lair: K
    # Each link runs both ways.
    links: tuple[tuple[K, K], ...]
    # These are the crew's own claims, with the lair unless it has been lost.
    held: frozenset[K]


def in_force(claims: ClaimMap[K], edition: Edition) -> frozenset[K]:
    if claims.lair not in claims.held:
        return frozenset()
    if not edition.claims_need_path:
        return claims.held
    neighbours = _neighbours(claims)
    reached, edge = {claims.lair}, [claims.lair]
    while edge:
        new = (neighbours[edge.pop()] & claims.held) - reached
        reached |= new
        edge += new
    return frozenset(reached)


def needs_confirmation(claims: ClaimMap[K], claim: K) -> bool:
    """Say whether the claim touches none of the crew's, so that seizing it must be confirmed."""
    return claim != claims.lair and not _neighbours(claims)[claim] & claims.held


def _neighbours(claims: ClaimMap[K]) -> defaultdict[K, set[K]]:
    neighbours: defaultdict[K, set[K]] = defaultdict(set)
    for one, other in claims.links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    return neighbours


@dataclass(frozen=True)
class Cell:
    name: str
    row: int
    column: int


@dataclass(frozen=True)
class Layout:
    # The lair is one of the cells.
    cells: tuple[Cell, ...]
    # Each pair of neighbours with no path between them is listed by its folded names.
    unlinked: frozenset[frozenset[str]] = frozenset()

    def without_links(self, pairs: Sequence[Sequence[str]]) -> "Layout":
        linked = {frozenset(map(fold, ends)) for ends in self.links}
        for pair in pairs:
            are_neighbours = frozenset(map(fold, pair)) in linked
            require(are_neighbours, f"“{', '.join(pair)}” in unlinked is not two neighbours.")
        return replace(self, unlinked=frozenset(frozenset(map(fold, pair)) for pair in pairs))

    @property
    def links(self) -> tuple[tuple[str, str], ...]:
        at = {(cell.row, cell.column): cell.name for cell in self.cells}
        return tuple(
            (name, at[beside])
            for (row, column), name in at.items()
            for beside in ((row, column + 1), (row + 1, column))
            if beside in at and {fold(name), fold(at[beside])} not in self.unlinked
        )


def read_grid(text: str) -> Layout:
    """Rows end at new lines, else at / or ;. Cells end at |, else at tabs, else at commas."""
    lines = text.splitlines() if "\n" in text.strip() else re.split("[/;]", text)
    rows = [line for line in lines if line.strip() and not _RULE.fullmatch(line)]
    divider = next((mark for mark in "|\t" if mark in text), ",")
    cells = [
        Cell(_name(typed), row, column)
        for row, line in enumerate(rows)
        for column, typed in enumerate(line.split(divider))
        if not _GAP.fullmatch(typed.strip())
    ]
    require(
        any(cell.name == LAIR for cell in cells),
        f"A grid needs a cell called {LAIR}. Write it like this: {EXAMPLE}",
    )
    require(
        len(cells) <= limits.CLAIMS,
        f"A map may have {limits.CLAIMS} claims at most; this has {len(cells):,}.",
    )
    taken = {fold(cell.name) for cell in cells} - {fold(_TURF)}
    turf = (name for name in numbered(_TURF) if fold(name) not in taken)
    cells = [c if fold(c.name) in taken else replace(c, name=next(turf)) for c in cells]
    times = Counter(fold(cell.name) for cell in cells)
    for cell in cells:
        require(
            times[fold(cell.name)] == 1,
            f"“{cell.name}” is on the grid more than once. Give each claim its own name.",
        )
    top, left = min(cell.row for cell in cells), min(cell.column for cell in cells)
    cells = [replace(cell, row=cell.row - top, column=cell.column - left) for cell in cells]
    require(
        all(max(cell.row, cell.column) < limits.CLAIMS for cell in cells),
        f"A grid may be {limits.CLAIMS} cells across or down at most. Close up the gaps.",
    )
    return Layout(tuple(cells))


def grid_of_rows(rows: Iterable[Iterable[str]]) -> Layout:
    """Read a grid that is already in cells. The last line makes even one row end at a new line."""
    return read_grid("".join(f"| {' | '.join(row)}\n" for row in rows) + "| -")


def _name(typed: str) -> str:
    name = clean_name(typed, "A claim's name")
    return LAIR if fold(name) == fold(LAIR) else name
