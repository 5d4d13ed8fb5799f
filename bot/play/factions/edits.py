"""Adding, changing and deleting factions."""

from dataclasses import dataclass, replace

from bot.play.clocks.ends import watching_clocks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.faction_rules import Figures
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import Form, FormField, Report
from bot.play.factions import views
from bot.rules import limits, names
from bot.rules.refusal import require
from bot.store.clocks import Clock
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fields(Figures):
    """An option that is left out keeps the faction's present value."""

    status: int | None = None
    hidden: bool | None = None
    text: str = ""
    secret: str = ""


def add(ctx: CampaignContext, name: str, fields: Fields) -> Report:
    ctx.require_gm("add a faction")
    hidden = bool(fields.hidden)
    faction = ctx.add(Faction(name=ctx.free_name(Faction, name, hidden=hidden), hidden=hidden))
    report = _apply(ctx, faction, fields, new=True)
    report.footer = "/clock create with its faction option gives it a project."
    ctx.entry.headline = f"New faction: {faction.name}"
    return report


def set_fields(ctx: CampaignContext, name: str, new_name: str, fields: Fields) -> Report:
    ctx.require_gm("change a faction")
    faction = ctx.find(Faction, name)
    require(
        new_name or fields != Fields(),
        "Give at least one field to change, such as status.",
    )
    hidden = faction.hidden if fields.hidden is None else fields.hidden
    faction.name = ctx.free_name(Faction, new_name or faction.name, hidden=hidden, but=faction.id)
    if hidden and not faction.hidden:
        _hide_projects(ctx, faction)
    faction.hidden = hidden
    ctx.entry.headline = f"Changed {faction.name}"
    report = _apply(ctx, faction, fields)
    # A change that the players can't see would tell them that there is a secret.
    report.secret |= not new_name and fields == Fields(secret=fields.secret)
    return report


@handler(views.EDIT, "form")
def open_form(ctx: CampaignContext, faction_id: int) -> Form:
    faction = ctx.get(Faction, faction_id)
    ctx.require_gm("edit a faction")
    longest = limits.LONG_TEXT
    fields = [
        FormField("name", "Name", faction.name, required=True, longest=limits.NAME),
        FormField("text", "What the players know", faction.text, longest=longest, lines=True),
        FormField("secret", "For the GM alone", faction.secret, longest=longest, lines=True),
    ]
    return Form(f"Edit {faction.name}", save.target(faction.id), fields)


@handler("faction.save")
def save(
    ctx: CampaignContext, faction_id: int, *, name: str = "", text: str = "", secret: str = ""
) -> Report:
    faction = ctx.get(Faction, faction_id)
    ctx.require_gm("edit a faction")
    known = faction.name, faction.text
    faction.name = ctx.free_name(Faction, name, hidden=faction.hidden, but=faction.id)
    faction.text = names.clean_note(text, "A text", limits.LONG_TEXT)
    faction.secret = names.clean_note(secret, "A secret", limits.LONG_TEXT)
    ctx.entry.headline = f"Changed {faction.name}"
    unseen = faction.hidden or known == (faction.name, faction.text)
    return replace(views.sheet(ctx, faction), replaces=True, secret=unseen)


def _hide_projects(ctx: CampaignContext, faction: Faction) -> None:
    """Hide the faction's clocks too, since their names would give it away."""
    for clock in ctx.all(Clock, faction_id=faction.id, hidden=False):
        ctx.free_name(Clock, clock.name, hidden=True)
        clock.hidden = True
        ctx.tell(Line(f"Its clock {clock.name} is hidden with it.", secret=True))


def _apply(ctx: CampaignContext, faction: Faction, fields: Fields, *, new: bool = False) -> Report:
    ctx.game.faction_rules.set_figures(ctx, faction, fields, new=new)
    faction.text = names.edited(faction.text, fields.text)
    faction.secret = names.edited(faction.secret, fields.secret)
    # Discord shows a command's options to all who see its first reply.
    ctx.outbox.secret_options |= bool(fields.secret)
    remarks = ctx.take_facts()
    if fields.status is not None:
        with ctx.game.faction_rules.watching_status(ctx):
            faction.status = fields.status
    # The crew's Tier and hold get a reply of their own, or they would read as the faction's.
    if for_crew := ctx.take_facts():
        ctx.also(Report("The crew's standing", for_crew, secret=faction.hidden))
    return views.sheet(ctx, faction, remarks)


def delete(ctx: CampaignContext, name: str) -> Report:
    ctx.require_gm("delete a faction")
    faction = ctx.find(Faction, name, exact=True)
    # Left without an owner, its projects would become the party's.
    if clocks := ctx.all(Clock, faction_id=faction.id):
        ctx.tell(*(Line(f"Its clock {c.name} goes with it.", secret=c.hidden) for c in clocks))
        with watching_clocks(ctx):
            ctx.delete_all(clocks)
    with ctx.game.faction_rules.watching_status(ctx):
        ctx.delete(faction)
    return ctx.report_deleted(f"{faction.name} deleted", secret=faction.hidden)
