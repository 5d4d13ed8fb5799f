"""The stored map, and which of its claims are in force."""

from dataclasses import dataclass

from bot.play.blades.table import BladesTable
from bot.rules.blades import claims as rules
from bot.rules.blades.claims import LAIR, ClaimMap
from bot.rules.names import fold
from bot.store.blades.claims import Claim, ClaimLink


@dataclass(frozen=True)
class Graph:
    # Oldest first. Empty until the map has its first claim.
    claims: list[Claim]
    map: ClaimMap[int]
    in_force: list[Claim]
    cut_off: list[Claim]


def lair(table: BladesTable) -> Claim:
    """It always exists, but gets its row only when the map first needs one."""
    found = table.first(Claim, Claim.folded == fold(LAIR))
    return table.rely_on(found) if found else table.add(Claim(name=LAIR, held=True))


def graph(table: BladesTable) -> Graph:
    claims = [table.hold(claim) for claim in table.all(Claim)]
    links = table.all(ClaimLink) if claims else ()
    joined = ClaimMap(
        lair=next((claim.id for claim in claims if claim.is_lair), 0),
        links=tuple((link.first_id, link.second_id) for link in links),
        held=frozenset(claim.id for claim in claims if claim.held),
    )
    working = rules.in_force(joined, table.edition)
    return Graph(
        claims,
        joined,
        in_force=[claim for claim in claims if claim.id in working],
        cut_off=[claim for claim in claims if claim.held and claim.id not in working],
    )


def held_claims(table: BladesTable) -> list[Claim]:
    """The crew's, in force or not, apart from the lair."""
    return [claim for claim in table.all(Claim, Claim.held) if not claim.is_lair]
