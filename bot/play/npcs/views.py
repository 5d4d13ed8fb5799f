"""One person with their buttons, and the list of them."""

from sqlalchemy import select

from bot.play.core import panels
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line, lines_of
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import Button, Choice, Report, Result, Style, Target
from bot.play.core.rows import with_defaults
from bot.rules import names
from bot.rules.wording import WORDS
from bot.rules.words import listed, shortened
from bot.store import user_text
from bot.store.characters import Character
from bot.store.factions import Faction
from bot.store.npcs import Npc, Tie, TieKind

# These handlers are in `edits`, which imports this module.
EDIT, REVEAL = "npc.edit", "npc.reveal"

_PAGE = 12
_GLIMPSE = 90


def everyone(ctx: CampaignContext) -> dict[str, int]:
    """Map labels to ids for the people whom the caller may know of, and NPCs with only a sheet."""
    here = select(Npc.name, Npc.folded, Npc.id, Npc.hidden).filter_by(campaign_id=ctx.campaign.id)
    people = ctx.session.execute(here.order_by(Npc.id.desc())).all()
    user_text.note(ctx.session, [name for name, folded, *_ in people if folded in WORDS])
    public = {folded for _, folded, _, hidden in people if not hidden}
    sheets = select(Character.name, Character.folded, Character.id).filter_by(
        campaign_id=ctx.campaign.id, npc=True
    )
    found = {name: npc_id for name, _, npc_id, hidden in people if not hidden}
    for name, folded, sheet_id in ctx.session.execute(sheets):
        if folded not in public:
            found[name] = sheet_id
            public.add(folded)
    for name, folded, npc_id, hidden in people:
        if hidden and ctx.is_gm:
            found[f"{name} (hidden)" if folded in public else name] = npc_id
    return found


def named(ctx: CampaignContext, typed: str, *, exact: bool = False) -> Npc:
    found = names.match(typed, everyone(ctx).items(), Npc.noun, exact=exact, hint=Npc.hint)
    return with_id(ctx, found)


def with_id(ctx: CampaignContext, row_id: int) -> Npc:
    """Load a person. An NPC with only a sheet gets an unsaved one, with the sheet's id."""
    sheet = ctx.peek(ctx.characters, row_id)
    if sheet is None or not sheet.npc:
        return ctx.get(Npc, row_id)
    stored = ctx.first(Npc, folded=sheet.folded, hidden=False)
    return stored or with_defaults(Npc(id=sheet.id, name=sheet.name))


def sheet_of(ctx: CampaignContext, npc: Npc) -> Character | None:
    if npc.hidden:
        return None
    return ctx.first(Character, folded=npc.folded, npc=True)


def show(ctx: CampaignContext, name: str) -> Report:
    return view(ctx, named(ctx, name))


@handler("npc.show", "reads")
def show_pressed(ctx: CampaignContext, npc_id: int) -> Report:
    report = view(ctx, with_id(ctx, npc_id))
    report.private = True
    return report


def view(ctx: CampaignContext, npc: Npc) -> Report:
    facts = lines_of(npc.text)
    if faction := ctx.peek(Faction, npc.faction_id):
        facts.append(Line(faction.name, label="Faction", secret=faction.hidden))
    ties = ctx.all(Tie, npc_id=npc.id)
    for kind in TieKind:
        if tied := [ctx.get(Character, t.character_id).name for t in ties if t.kind == kind]:
            facts.append(Line(listed(tied), label=f"{kind.capitalize()} of"))
    if npc.contact:
        facts.append(Line("A contact of the crew."))
    if npc.secret:
        facts.append(Line(npc.secret, label="Secret", secret=True))
    controls = [Button("Edit", Target(EDIT, (npc.id,)))]
    if sheet := sheet_of(ctx, npc):
        controls.append(show_sheet.button("Sheet", sheet.id))
    if npc.hidden:
        controls.append(Button("Reveal", Target(REVEAL, (npc.id,)), Style.MAIN))
    byline = "Hidden person" if npc.hidden else "Person"
    return Report(npc.name, facts, byline=byline, controls=controls, secret=npc.hidden)


@handler("npc.sheet", "reads")
def show_sheet(ctx: CampaignContext, character_id: int) -> Result:
    return ctx.game.show_sheet(ctx, ctx.get(ctx.characters, character_id))


def glimpse(ctx: CampaignContext, npc: Npc) -> Line:
    faction = ctx.peek(Faction, npc.faction_id)
    parts = [faction.name] if faction and ctx.sees(faction) else []
    if npc.text:
        parts.append(shortened(" ".join(npc.text.split()), _GLIMPSE))
    name = f"{npc.name} (hidden)" if npc.hidden else npc.name
    return Line(" · ".join(parts), label=name) if parts else Line(name)


@handler("npc.list", "reads")
def show_all(ctx: CampaignContext, page: int = 1) -> Report:
    by_name = sorted(everyone(ctx).items(), key=lambda pair: names.fold(pair[0]))
    shown = page_of(by_name, page, _PAGE, show_all)
    menu = show_pressed.menu("Show one", [Choice(*pair) for pair in shown.items])
    ids = [row_id for _, row_id in shown.items]
    people = {npc.id: npc for npc in ctx.all(Npc, Npc.id.in_(ids))}
    for sheet in ctx.all(ctx.characters, ctx.characters.id.in_(ids)):
        people[sheet.id] = with_defaults(Npc(id=sheet.id, name=sheet.name))
    report = shown.report(
        "People",
        [glimpse(ctx, people[row_id]) for row_id in ids]
        or [Line("None yet. The GM adds one with /npc create.")],
        controls=[menu] if by_name else [],
        private=True,
    )
    return panels.mark(report, show_all.target(page))
