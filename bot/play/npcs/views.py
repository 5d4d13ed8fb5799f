"""One person with their buttons, and the list of them."""

from typing import Any

from sqlalchemy import select

from bot.play.core.facts import Line, lines_of
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Button, Choice, Report, Result, Style, Target
from bot.play.core.rows import with_defaults
from bot.play.core.table import Table
from bot.rules import names
from bot.rules.words import listed, shortened
from bot.store.characters import Character
from bot.store.factions import Faction
from bot.store.npcs import Npc, Tie, TieKind

# The presses of `edits`, which shows its results through this module.
EDIT, REVEAL = "npc.edit", "npc.reveal"

_PAGE = 12
_GLIMPSE = 90


def everyone(table: Table[Any]) -> dict[str, int]:
    """Ids by label, of the people that the caller may know of and the NPCs with only a sheet."""
    here = select(Npc.name, Npc.id, Npc.hidden).where(Npc.campaign_id == table.campaign.id)
    people = table.session.execute(here.order_by(Npc.id.desc())).all()
    public = {names.fold(name) for name, _, hidden in people if not hidden}
    sheets = select(Character.name, Character.id).where(Character.campaign_id == table.campaign.id)
    found = {name: npc_id for name, npc_id, hidden in people if not hidden}
    for name, sheet_id in table.session.execute(sheets.where(Character.npc)):
        if names.fold(name) not in public:
            found[name] = sheet_id
    public = set(map(names.fold, found))
    for name, npc_id, hidden in people:
        if hidden and table.is_gm:
            found[f"{name} (hidden)" if names.fold(name) in public else name] = npc_id
    return found


def named(table: Table[Any], typed: str, *, exact: bool = False) -> Npc:
    found = names.match(typed, everyone(table).items(), Npc.noun, exact=exact, way_on=Npc.way_on)
    return with_id(table, found)


def with_id(table: Table[Any], row_id: int) -> Npc:
    """A person. For an NPC with only a sheet, a blank that is not stored and has the sheet's id."""
    sheet = table.peek(table.characters, row_id)
    if sheet is None or not sheet.npc:
        return table.get(Npc, row_id)
    stored = table.first(Npc, Npc.folded == sheet.folded, ~Npc.hidden)
    return stored or with_defaults(Npc(id=sheet.id, name=sheet.name))


def sheet_of(table: Table[Any], npc: Npc) -> Character | None:
    if npc.hidden:
        return None
    return table.first(Character, Character.folded == npc.folded, Character.npc)


def show(table: Table[Any], name: str) -> Report:
    return view(table, named(table, name))


@press("npc.show", "reads")
def show_pressed(table: Table[Any], npc_id: int) -> Report:
    report = view(table, with_id(table, npc_id))
    report.private = True
    return report


def view(table: Table[Any], npc: Npc) -> Report:
    facts = lines_of(npc.text)
    if faction := table.peek(Faction, npc.faction_id):
        facts.append(Line(faction.name, label="Faction", secret=faction.hidden))
    ties = table.all(Tie, Tie.npc_id == npc.id)
    for kind in TieKind:
        if tied := [table.get(Character, t.character_id).name for t in ties if t.kind == kind]:
            facts.append(Line(listed(tied), label=f"{kind.capitalize()} of"))
    if npc.contact:
        facts.append(Line("A contact of the crew."))
    if npc.secret:
        facts.append(Line(npc.secret, label="Secret", secret=True))
    controls = [Button("Edit", Target(EDIT, (npc.id,)))]
    if sheet := sheet_of(table, npc):
        controls.append(show_sheet.button("Sheet", sheet.id))
    if npc.hidden:
        controls.append(Button("Reveal", Target(REVEAL, (npc.id,)), Style.MAIN))
    byline = "Hidden person" if npc.hidden else "Person"
    return Report(npc.name, facts, byline=byline, controls=controls, secret=npc.hidden)


@press("npc.sheet", "reads")
def show_sheet(table: Table[Any], character_id: int) -> Result:
    return table.game.show_sheet(table, table.get(table.characters, character_id))


def glimpse(table: Table[Any], npc: Npc) -> Line:
    """A person in one line of a list."""
    faction = table.peek(Faction, npc.faction_id)
    parts = [faction.name] if faction and table.sees(faction) else []
    if npc.text:
        parts.append(shortened(" ".join(npc.text.split()), _GLIMPSE))
    name = f"{npc.name} (hidden)" if npc.hidden else npc.name
    return Line(" · ".join(parts), label=name) if parts else Line(name)


def show_all(table: Table[Any], page: int = 1) -> Report:
    by_name = sorted(everyone(table).items(), key=lambda pair: names.fold(pair[0]))
    shown = page_of(by_name, page, _PAGE, turn_page)
    menu = show_pressed.menu("Show one", [Choice(*pair) for pair in shown.items])
    return Report(
        "People",
        [glimpse(table, with_id(table, row_id)) for _, row_id in shown.items]
        or [Line("None yet. The GM adds one with /npc create.")],
        controls=[menu, *shown.buttons] if by_name else [],
        footer=shown.footer,
        private=True,
        replaces=True,
    )


turn_page = press("npc.list", "reads")(show_all)
