"""Laying out a whole claim map, from a crew type's or from a grid."""

from typing import Literal, get_args

from bot.play.blades.claims import views
from bot.play.blades.claims.edits import link, take_worth
from bot.play.blades.claims.ownership import watching_claims
from bot.play.blades.content import core_content
from bot.play.blades.context import BladesContext
from bot.play.blades.standing import graph, lair
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import MENU_SIZE, Choice, Control, Form, FormField, Report, Result, Style
from bot.rules import limits
from bot.rules.blades.claims import EXAMPLE, LAIR, Layout, read_grid
from bot.rules.blades.packs.content import grid_of
from bot.rules.names import fold
from bot.rules.refusal import require
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.factions import Faction

Starter = Literal["thieves", "smugglers", "cult"]


def choices(ctx: BladesContext) -> list[Choice]:
    """List the crew types that have a map."""
    drawn = (each for each in ctx.content.crew_types.values() if each.claims)
    return [Choice(each.name, each.name, each.text) for each in drawn][:MENU_SIZE]


def of_type(ctx: BladesContext, name: str) -> Layout:
    """Return a crew type's map. Core's maps work even in a campaign that has removed Core."""
    crew_type = ctx.content.crew_type(name) or core_content(ctx.edition).crew_type(name)
    if crew_type is None:
        raise Stale
    require(crew_type.claims, f"{crew_type.name} has no claim map. Paste a grid.")
    return grid_of(crew_type)


def is_blank(ctx: BladesContext) -> bool:
    return all(claim.is_lair for claim in graph(ctx).claims)


def draw_up(ctx: BladesContext, layout: Layout, faction_id: int | None = None) -> None:
    """Replace the claim map with this one."""
    with watching_claims(ctx):
        home = lair(ctx)
        for old in ctx.all(ClaimLink):
            ctx.session.delete(old)
        ctx.delete_all(ctx.all(Claim, Claim.id != home.id))
        with ctx.in_bulk():
            _place(ctx, layout, home, faction_id)


def _place(ctx: BladesContext, layout: Layout, home: Claim, faction_id: int | None) -> None:
    ids = {}
    for cell in layout.cells:
        claim = home
        if cell.name != LAIR:
            claim = ctx.add(Claim(name=cell.name, faction_id=faction_id))
            take_worth(ctx, claim)
        claim.grid_row, claim.grid_column, ids[cell.name] = cell.row, cell.column, claim.id
    for one, other in layout.links:
        link(ctx, ids[one], ids[other])


def lay_out(
    ctx: BladesContext, *, starter: str | None, grid: str, owner: str, replace: bool
) -> Result:
    """Build the map from a starter or a grid; with neither, offer them."""
    ctx.require_gm("lay out the claim map")
    require(not (starter and grid), "Give a starter map or a grid, not both.")
    _require_blank(ctx, replace)
    owner_id = ctx.find(Faction, owner).id if owner else 0
    if starter or grid:
        layout = of_type(ctx, starter) if starter else read_grid(grid)
        return _build(ctx, layout, owner_id, replace)
    starters = get_args(Starter)
    controls: list[Control] = [start.button(n.capitalize(), n, owner_id, replace) for n in starters]
    if own := [each for each in choices(ctx) if fold(each.label) not in starters]:
        controls.insert(0, start_from_type.menu("A crew type's map", own, owner_id, replace))
    return Report(
        "Lay out the claim map",
        [Line("Start from one of these maps, or paste a grid whose neighbours are linked.")],
        controls=[*controls, ask_grid.button("Paste a grid", owner_id, replace, style=Style.MAIN)],
        private=True,
    )


@handler("claim.starter")
def start(ctx: BladesContext, starter: Starter, owner_id: int, replace: bool) -> Result:
    return _build(ctx, of_type(ctx, starter), owner_id, replace)


@handler("claim.crew-type")
def start_from_type(ctx: BladesContext, owner_id: int, replace: bool, name: str) -> Result:
    return _build(ctx, of_type(ctx, name), owner_id, replace)


@handler("claim.ask-grid", "form")
def ask_grid(ctx: BladesContext, owner_id: int, replace: bool) -> Form:
    ctx.require_gm("lay out the claim map")
    label, hint = "A row a line; commas between; - for a gap", EXAMPLE
    field = FormField(
        "grid", label, hint=hint, required=True, longest=limits.SHEET_LINE, lines=True
    )
    return Form("Claim map", paste.target(owner_id, replace), [field])


@handler("claim.grid")
def paste(ctx: BladesContext, owner_id: int, replace: bool, *, grid: str) -> Result:
    return _build(ctx, read_grid(grid), owner_id, replace)


def _require_blank(ctx: BladesContext, replace: bool) -> None:
    require(
        replace or is_blank(ctx),
        "There is a claim map already. Extend it with /claim add, or start afresh with "
        f"{marks.code('/claim layout replace:True')}.",
    )


def _build(ctx: BladesContext, layout: Layout, owner_id: int, replace: bool) -> Result:
    ctx.require_gm("lay out the claim map")
    _require_blank(ctx, replace)
    faction_id = ctx.get(Faction, owner_id).id if owner_id else None
    draw_up(ctx, layout, faction_id)
    ctx.entry.headline = "Laid out the claim map"
    return views.show(ctx)
