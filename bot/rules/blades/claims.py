"""A claim map is a graph rooted at the lair."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.rules.blades.edition import Edition

LAIR = "Lair"

# Whatever tells claims apart: a name, or an id.
K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class ClaimMap(Generic[K]):
    lair: K
    # Each link runs both ways.
    links: tuple[tuple[K, K], ...]
    # The crew's own claims, with the lair unless it has been lost.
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


def cut_off(claims: ClaimMap[K], edition: Edition) -> frozenset[K]:
    """Still the crew's, but giving nothing."""
    return claims.held - in_force(claims, edition)


def needs_confirmation(claims: ClaimMap[K], claim: K) -> bool:
    """Whether seizing it is a leap: it touches none of the crew's own."""
    return claim != claims.lair and not _neighbours(claims)[claim] & claims.held


def _neighbours(claims: ClaimMap[K]) -> defaultdict[K, set[K]]:
    neighbours: defaultdict[K, set[K]] = defaultdict(set)
    for one, other in claims.links:
        neighbours[one].add(other)
        neighbours[other].add(one)
    return neighbours
