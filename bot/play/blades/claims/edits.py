"""Drawing up the map: adding, editing and deleting claims, or laying out a whole grid."""

from dataclasses import dataclass

from bot.play.blades.claims import views
from bot.play.blades.claims.ownership import watching_claims
from bot.play.blades.standing import graph, lair, require_hold_option
from bot.play.blades.table import BladesTable
from bot.play.clocks.edits import NOTHING
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Blank, Form, Report, Result, Style, Tone
from bot.rules import limits
from bot.rules.blades.claims import EXAMPLE, LAIR, Layout, read_grid
from bot.rules.blades.starter_maps import STARTER_MAPS, Starter
from bot.rules.names import comma_list, fold
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fields:
    """What was given; the rest stays as it is."""

    links: str = ""
    hold: int | None = None
    benefit: str = ""
    owner: str = ""
    turf: bool | None = None


def require_room(table: BladesTable) -> None:
    require(
        table.count(Claim, Claim.folded != fold(LAIR)) < limits.CLAIMS,
        f"A campaign holds {limits.CLAIMS} claims at most. Delete one first.",
    )


def add(table: BladesTable, name: str, fields: Fields) -> Report:
    table.require_gm("add a claim")
    require_room(table)
    lair(table)
    claim = table.add(Claim(name=table.free_name(Claim, name)))
    _apply(table, claim, fields)
    _describe(table, claim)
    return table.report(claim.name, byline="New claim", footer="/claim map draws the map.")


def edit(table: BladesTable, name: str, new_name: str, fields: Fields) -> Report:
    table.require_gm("edit a claim")
    lair(table)
    claim = table.find(Claim, name)
    require(new_name or fields != Fields(), "Give at least one field to change, such as hold.")
    require(not (new_name and claim.is_lair), "The lair keeps its name. /crew edit describes it.")
    require(
        not (fields.owner and claim.held),
        f"The crew holds {claim.name}. Use /claim lose to hand it to a faction.",
    )
    with watching_claims(table):
        claim.name = table.free_name(Claim, new_name or claim.name, but=claim.id)
        _apply(table, claim, fields)
        _describe(table, claim)
    return table.report(claim.name, byline="Claim updated")


def delete(table: BladesTable, name: str) -> Report:
    table.require_gm("delete a claim")
    require(fold(name) != fold(LAIR), "The lair can't be deleted. Use /claim lose if it is taken.")
    claim = table.find(Claim, name, exact=True)
    with watching_claims(table):
        table.delete(claim)
    return table.report(f"{claim.name} deleted", tone=Tone.SPENT, footer="/undo brings it back.")


def _apply(table: BladesTable, claim: Claim, fields: Fields) -> None:
    if fields.hold:
        require(
            "hold" in table.edition.hold.fields,
            f"Claims give no hold in {table.edition.title}. Use turf to shorten the rep track.",
        )
    if fields.turf:
        require_hold_option(table, "turf", "hold")
    claim.hold = claim.hold if fields.hold is None else fields.hold
    claim.turf = claim.turf if fields.turf is None else fields.turf
    if fields.benefit:
        claim.benefit = "" if fields.benefit == NOTHING else fields.benefit
    if fields.owner:
        claim.faction_id = None if fields.owner == NOTHING else table.find(Faction, fields.owner).id
    if fields.links:
        _relink(table, claim, [] if fields.links == NOTHING else _linked(table, fields.links))


def _linked(table: BladesTable, typed: str) -> list[Claim]:
    # A claim's own name may hold a comma.
    if whole := table.first(Claim, Claim.folded == fold(typed)):
        return [table.rely_on(whole)]
    return [table.find(Claim, name) for name in comma_list(typed)]


def _links_of(table: BladesTable, claim: Claim) -> dict[int, ClaimLink]:
    """By the id of the claim at the other end."""
    links = table.all(
        ClaimLink, (ClaimLink.first_id == claim.id) | (ClaimLink.second_id == claim.id)
    )
    return {link.first_id + link.second_id - claim.id: link for link in links}


def _relink(table: BladesTable, claim: Claim, others: list[Claim]) -> None:
    require(claim not in others, f"{claim.name} can't be linked to itself.")
    had, wanted = _links_of(table, claim), {other.id for other in others}
    if dropped := table.all(Claim, Claim.id.in_(had.keys() - wanted)):
        table.tell(Line(listed(other.name for other in dropped), label="No longer linked to"))
    for other_id in sorted(had.keys() - wanted):
        table.delete(had[other_id])
    for other_id in sorted(wanted - had.keys()):
        _link(table, claim.id, other_id)


def _link(table: BladesTable, one: int, other: int) -> None:
    table.add(ClaimLink(first_id=min(one, other), second_id=max(one, other)))


def _describe(table: BladesTable, claim: Claim) -> None:
    if gives := views.gives(claim):
        table.tell(Line(gives, label="Gives"))
    if owner := table.peek(Faction, claim.faction_id):
        table.tell(Line(owner.name, label="Owner", secret=owner.hidden))
    linked = _links_of(table, claim)
    if names := [other.name for other in table.all(Claim, Claim.id.in_(linked))]:
        table.tell(Line(listed(names), label="Linked to"))
    elif table.edition.claims_need_path and not claim.is_lair:
        example = marks.code(f"/claim edit name:{claim.name} links:{LAIR}")
        table.tell(Line(f"With no links it can't come into force. Try {example}.", "warning"))


def lay_out(
    table: BladesTable, *, starter: str | None, grid: str, owner: str, replace: bool
) -> Result:
    """Build the map from a starter or a grid; with neither, offer them."""
    table.require_gm("lay out the claim map")
    require(not (starter and grid), "Give a starter map or a grid, not both.")
    _require_blank(table, replace)
    owner_id = table.find(Faction, owner).id if owner else 0
    if starter or grid:
        layout = STARTER_MAPS[starter] if starter else read_grid(grid)
        return _build(table, layout, owner_id, replace)
    controls = [start.button(name.capitalize(), name, owner_id, replace) for name in STARTER_MAPS]
    return Report(
        "Lay out the claim map",
        [Line("Start from one of these maps, or paste a grid whose neighbours are linked.")],
        controls=[*controls, ask_grid.button("Paste a grid", owner_id, replace, style=Style.MAIN)],
        private=True,
    )


@press("claim.starter")
def start(table: BladesTable, starter: Starter, owner_id: int, replace: bool) -> Result:
    return _build(table, STARTER_MAPS[starter], owner_id, replace)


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
        replace or all(claim.is_lair for claim in graph(table).claims),
        "There is a claim map already. Extend it with /claim add, or start afresh with "
        f"{marks.code('/claim layout replace:True')}.",
    )


def _build(table: BladesTable, layout: Layout, owner_id: int, replace: bool) -> Result:
    table.require_gm("lay out the claim map")
    _require_blank(table, replace)
    faction_id = table.get(Faction, owner_id).id if owner_id else None
    with watching_claims(table):
        home = lair(table)
        for link in table.all(ClaimLink):
            table.session.delete(link)
        for old in table.all(Claim, Claim.id != home.id):
            table.delete(old)
        ids = {}
        for cell in layout.cells:
            claim = home
            if cell.name != LAIR:
                claim = table.add(
                    Claim(name=cell.name, benefit=cell.benefit, faction_id=faction_id)
                )
                if "hold" in table.edition.hold.fields:
                    claim.hold = cell.hold
                else:
                    claim.turf = cell.turf
            claim.grid_row, claim.grid_column, ids[cell.name] = cell.row, cell.column, claim.id
        for one, other in layout.links:
            _link(table, ids[one], ids[other])
    table.entry.headline = "Laid out the claim map"
    return views.show(table)
