"""Laying out a whole claim map, from a crew type's or from a grid."""

from typing import Literal, get_args

from bot.play.blades.claims import views
from bot.play.blades.claims.edits import link, take_worth
from bot.play.blades.claims.ownership import watching_claims
from bot.play.blades.content import core_content
from bot.play.blades.standing import graph, lair
from bot.play.blades.table import BladesTable
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.presses import Stale, press
from bot.play.core.report import MENU_SIZE, Blank, Choice, Control, Form, Report, Result, Style
from bot.rules import limits
from bot.rules.blades.claims import EXAMPLE, LAIR, Layout, read_grid
from bot.rules.blades.packs.content import grid_of
from bot.rules.names import fold
from bot.rules.refusal import require
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.factions import Faction

Starter = Literal["thieves", "smugglers", "cult"]


def choices(table: BladesTable) -> list[Choice]:
    """The crew types that have a map."""
    drawn = (each for each in table.content.crew_types.values() if each.claims)
    return [Choice(each.name, each.name, each.text) for each in drawn][:MENU_SIZE]


def of_type(table: BladesTable, name: str) -> Layout:
    """The starters are there even for a campaign that has removed their pack."""
    crew_type = table.content.crew_type(name) or core_content(table.edition).crew_type(name)
    if crew_type is None:
        raise Stale
    require(crew_type.claims, f"{crew_type.name} has no claim map. Paste a grid.")
    return grid_of(crew_type)


def is_blank(table: BladesTable) -> bool:
    return all(claim.is_lair for claim in graph(table).claims)


def draw_up(table: BladesTable, layout: Layout, faction_id: int | None = None) -> None:
    """Put this map in the place of any that there is."""
    with watching_claims(table):
        home = lair(table)
        for old in table.all(ClaimLink):
            table.session.delete(old)
        if others := table.all(Claim, Claim.id != home.id):
            table.delete_all(others)
        ids = {}
        for cell in layout.cells:
            claim = home
            if cell.name != LAIR:
                claim = table.add(Claim(name=cell.name, faction_id=faction_id))
                take_worth(table, claim)
            claim.grid_row, claim.grid_column, ids[cell.name] = cell.row, cell.column, claim.id
        for one, other in layout.links:
            link(table, ids[one], ids[other])


def lay_out(
    table: BladesTable, *, starter: str | None, grid: str, owner: str, replace: bool
) -> Result:
    """Build the map from a starter or a grid; with neither, offer them."""
    table.require_gm("lay out the claim map")
    require(not (starter and grid), "Give a starter map or a grid, not both.")
    _require_blank(table, replace)
    owner_id = table.find(Faction, owner).id if owner else 0
    if starter or grid:
        layout = of_type(table, starter) if starter else read_grid(grid)
        return _build(table, layout, owner_id, replace)
    starters = get_args(Starter)
    controls: list[Control] = [start.button(n.capitalize(), n, owner_id, replace) for n in starters]
    if own := [each for each in choices(table) if fold(each.label) not in starters]:
        controls.insert(0, start_from_type.menu("A crew type's map", own, owner_id, replace))
    return Report(
        "Lay out the claim map",
        [Line("Start from one of these maps, or paste a grid whose neighbours are linked.")],
        controls=[*controls, ask_grid.button("Paste a grid", owner_id, replace, style=Style.MAIN)],
        private=True,
    )


@press("claim.starter")
def start(table: BladesTable, starter: Starter, owner_id: int, replace: bool) -> Result:
    return _build(table, of_type(table, starter), owner_id, replace)


@press("claim.crew-type")
def start_from_type(table: BladesTable, owner_id: int, replace: bool, name: str) -> Result:
    return _build(table, of_type(table, name), owner_id, replace)


@press("claim.ask-grid", "form")
def ask_grid(table: BladesTable, owner_id: int, replace: bool) -> Form:
    table.require_gm("lay out the claim map")
    label, hint = "A row a line; commas between; - for a gap", EXAMPLE
    blank = Blank("grid", label, hint=hint, required=True, longest=limits.SHEET_LINE, lines=True)
    return Form("Claim map", paste.target(owner_id, replace), [blank])


@press("claim.grid")
def paste(table: BladesTable, owner_id: int, replace: bool, *, grid: str) -> Result:
    return _build(table, read_grid(grid), owner_id, replace)


def _require_blank(table: BladesTable, replace: bool) -> None:
    require(
        replace or is_blank(table),
        "There is a claim map already. Extend it with /claim add, or start afresh with "
        f"{marks.code('/claim layout replace:True')}.",
    )


def _build(table: BladesTable, layout: Layout, owner_id: int, replace: bool) -> Result:
    table.require_gm("lay out the claim map")
    _require_blank(table, replace)
    faction_id = table.get(Faction, owner_id).id if owner_id else None
    draw_up(table, layout, faction_id)
    table.entry.headline = "Laid out the claim map"
    return views.show(table)
