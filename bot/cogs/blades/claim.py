"""/claim"""

from collections.abc import Mapping
from typing import Annotated, Any

from bot.cogs.common import faction_option, names_of
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades.claims import mapping, ownership, showing
from bot.play.blades.claims.mapping import Fields
from bot.play.blades.table import BladesTable
from bot.play.clocks.edits import NOTHING
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.blades.claim_grid import EXAMPLE
from bot.rules.blades.claims import LAIR
from bot.rules.blades.starter_maps import Starter
from bot.rules.names import comma_list
from bot.store.blades.claims import Claim

group("claim", "Blades: the crew's claim map")

_INSTEAD = "/clock create to track ground that is fought over"
_LONGEST_BENEFIT = 200
_LONGEST_CHOICE = 100


def _links(table: BladesTable, others: Mapping[str, Any]) -> list[str]:
    """Completes the last name of the list."""
    typed = str(others.get("links") or "")
    done = comma_list(typed.rpartition(",")[0])
    names = [name for name in table.names(Claim) or [LAIR] if name not in done]
    lists = (", ".join([*done, name]) for name in names)
    return [each for each in lists if len(each) <= _LONGEST_CHOICE]


def _theirs(table: BladesTable, _others: Mapping[str, Any]) -> list[str]:
    return table.names(Claim, ~Claim.held)


def _ours(table: BladesTable, _others: Mapping[str, Any]) -> list[str]:
    return table.names(Claim, Claim.held)


Links = Annotated[str, Option(f"The claims it touches, with commas; {LAIR} always exists", _links)]
Hold = Annotated[int | None, Option("The hold that it gives the crew (0.3)", low=0)]
Benefit = Annotated[str, Option("What else it gives", longest=_LONGEST_BENEFIT)]
Owner = Annotated[str, faction_option("The faction that has it now")]
Turf = Annotated[bool | None, Option("Turf shortens the rep track (published edition)")]


@command("claim add", "Add a claim to the map", instead=_INSTEAD)
def add(
    table: BladesTable,
    name: Annotated[str, Option("Its name")],
    links: Links = "",
    hold: Hold = None,
    benefit: Benefit = "",
    owner: Owner = "",
    turf: Turf = None,
) -> Result:
    return mapping.add(table, name, Fields(links, hold, benefit, owner, turf))


@command(
    "claim edit", f"Change a claim; {NOTHING} clears links, benefit or owner", instead=_INSTEAD
)
def edit(
    table: BladesTable,
    name: Annotated[str, Option("The claim", names_of(Claim))],
    new_name: Annotated[str, Option("Rename it")] = "",
    links: Links = "",
    hold: Hold = None,
    benefit: Benefit = "",
    owner: Owner = "",
    turf: Turf = None,
) -> Result:
    return mapping.edit(table, name, new_name, Fields(links, hold, benefit, owner, turf))


@command("claim seize", "The crew takes a claim", instead=_INSTEAD)
def seize(table: BladesTable, name: Annotated[str, Option("The claim", _theirs)]) -> Result:
    return ownership.seize(table, name)


@command("claim lose", "The crew loses a claim, or its lair", instead=_INSTEAD)
def lose(
    table: BladesTable,
    name: Annotated[str, Option("The claim", _ours)],
    to: Annotated[str, faction_option("The faction that takes it")] = "",
) -> Result:
    return ownership.lose_named(table, name, to)


@command("claim delete", "Take a claim off the map; /undo brings it back", instead="/clock delete")
def delete(
    table: BladesTable, name: Annotated[str, Option("Its whole name", names_of(Claim))]
) -> Result:
    return mapping.delete(table, name)


@command("claim layout", "Start the map from a starter, or from a grid", instead=_INSTEAD)
def layout(
    table: BladesTable,
    starter: Annotated[Starter | None, Option("A ready-made map")] = None,
    grid: Annotated[str, Option(f"Like this: {EXAMPLE}", longest=limits.SHEET_LINE)] = "",
    owner: Annotated[str, faction_option("The faction that has every claim at first")] = "",
    replace: Annotated[bool, Option("Discard the map that there is")] = False,
) -> Result:
    return mapping.lay_out(table, starter or "", grid, owner, replace)


@command("claim map", "A picture of the claim map", reads=True, instead="/clock board")
def show(table: BladesTable) -> Result:
    return showing.show(table)
