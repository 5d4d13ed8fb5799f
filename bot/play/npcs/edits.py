"""Making, changing and deleting people. A player may only tie one to their own character."""

from dataclasses import dataclass, replace
from enum import StrEnum

from sqlalchemy import inspect

from bot.play.characters import roster
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.handlers import handler
from bot.play.core.report import Form, FormField, Report
from bot.play.npcs import people, views
from bot.rules import limits, names
from bot.rules.refusal import require
from bot.store.characters import Character
from bot.store.factions import Faction
from bot.store.npcs import Npc, Tie, TieKind


class Bond(StrEnum):
    """The values of the `tie` option."""

    FRIEND = TieKind.FRIEND.value
    RIVAL = TieKind.RIVAL.value
    PURVEYOR = TieKind.PURVEYOR.value
    CONTACT = "crew contact"
    NONE = names.NONE


@dataclass(frozen=True, kw_only=True)
class Fields:
    """An option that is left empty keeps the person's present value."""

    text: str = ""
    secret: str = ""
    faction: str = ""
    hidden: bool | None = None
    tie: Bond | None = None
    # The person is this character's friend, rival or purveyor.
    character: str = ""


def create(ctx: CampaignContext, name: str, fields: Fields) -> Report:
    """Make a person who has no sheet."""
    _require_rights(ctx, replace(fields, text=""))
    hidden = bool(fields.hidden)
    npc = ctx.add(Npc(name=ctx.free_name(Npc, name, hidden=hidden), hidden=hidden))
    _apply(ctx, npc, fields)
    return _told(ctx, npc, "New person")


def describe(ctx: CampaignContext, name: str, fields: Fields) -> Report:
    """Make or change the public person who goes with a new sheet."""
    npc = ctx.first(Npc, folded=names.fold(name), hidden=False)
    npc = npc or ctx.add(Npc(name=names.clean_name(name)))
    _apply(ctx, npc, fields)
    return _told(ctx, npc, "Person")


def edit(ctx: CampaignContext, name: str, new_name: str, fields: Fields) -> Report:
    npc = views.named(ctx, name)
    if not new_name and fields == Fields():
        ctx.require_gm("edit a person")
        return replace(views.view(ctx, npc), private=True, footer="Edit opens their texts.")
    _require_rights(ctx, fields)
    npc = _stored(ctx, npc)
    if new_name:
        ctx.require_gm("rename a person")
        _rename(ctx, npc, new_name)
    _apply(ctx, npc, fields)
    only_secret = not new_name and fields == Fields(secret=fields.secret)
    return _told(ctx, npc, "Person changed", secret=only_secret)


@handler(views.EDIT, "form")
def open_form(ctx: CampaignContext, npc_id: int) -> Form:
    npc = views.with_id(ctx, npc_id)
    ctx.require_gm("edit a person")
    texts = [
        FormField("name", "Name", npc.name, required=True, longest=limits.NAME),
        FormField("text", "What the players know", npc.text, longest=limits.LONG_TEXT, lines=True),
        FormField("secret", "For the GM alone", npc.secret, longest=limits.LONG_TEXT, lines=True),
    ]
    return Form(f"Edit {npc.name}", save.target(npc.id), texts)


@handler("npc.save")
def save(
    ctx: CampaignContext, npc_id: int, *, name: str = "", text: str = "", secret: str = ""
) -> Report:
    npc = views.with_id(ctx, npc_id)
    ctx.require_gm("edit a person")
    npc = _stored(ctx, npc)
    known = npc.name, npc.text
    _rename(ctx, npc, name)
    npc.text = names.clean_note(text, "A text", limits.LONG_TEXT)
    npc.secret = names.clean_note(secret, "A secret", limits.LONG_TEXT)
    report = _told(ctx, npc, "Person changed", secret=known == (npc.name, npc.text))
    return replace(report, private=False, replaces=True)


@handler(views.REVEAL)
def reveal(ctx: CampaignContext, npc_id: int) -> Report:
    npc = ctx.get(Npc, npc_id)
    ctx.require_gm("reveal a person")
    require(npc.hidden, f"{npc.name} has already been revealed.")
    _apply(ctx, npc, Fields(hidden=False))
    return replace(_told(ctx, npc, "Revealed"), private=False)


def delete(ctx: CampaignContext, name: str) -> Report:
    npc = views.named(ctx, name, exact=True)
    ctx.require_gm("delete a person")
    if sheet := views.sheet_of(ctx, npc):
        roster.delete(ctx, sheet.name)
    if inspect(npc).persistent:
        ctx.delete(npc)
    return ctx.report_deleted(f"{npc.name} deleted", "them", secret=npc.hidden)


def _require_rights(ctx: CampaignContext, fields: Fields) -> None:
    if fields.tie in (None, Bond.CONTACT) or replace(fields, tie=None, character="") != Fields():
        ctx.require_gm(
            "make or change an NPC",
            "Name your character's friend, rival or purveyor with the tie option, or make a "
            "character with /character create.",
        )


def _stored(ctx: CampaignContext, npc: Npc) -> Npc:
    return npc if inspect(npc).persistent else ctx.add(Npc(name=npc.name))


def _rename(ctx: CampaignContext, npc: Npc, typed: str) -> None:
    if sheet := views.sheet_of(ctx, npc):
        sheet.name = ctx.free_name(Character, typed, but=sheet.id)
    npc.name = ctx.free_name(Npc, typed, hidden=npc.hidden, but=npc.id)


def _apply(ctx: CampaignContext, npc: Npc, fields: Fields) -> None:
    npc.text = names.edited(npc.text, fields.text)
    npc.secret = names.edited(npc.secret, fields.secret)
    if ctx.means_none(Faction, fields.faction):
        npc.faction_id = None
    elif fields.faction:
        npc.faction_id = ctx.find(Faction, fields.faction).id
    if fields.hidden not in (None, npc.hidden):
        require(
            not views.sheet_of(ctx, npc),
            f"{npc.name} has a sheet, so players can see and target them. Put what they must not "
            "know in the secret option.",
        )
        ctx.free_name(Npc, npc.name, hidden=not npc.hidden)
        npc.hidden = not npc.hidden
    require(fields.tie or not fields.character, "Say what they are to that character with tie.")
    if fields.tie is Bond.CONTACT:
        npc.contact = True
    elif fields.tie is Bond.NONE:
        _untie(ctx, npc, fields.character)
    elif fields.tie:
        people.tie(ctx, roster.kept(ctx, fields.character), TieKind(fields.tie), npc)


def _untie(ctx: CampaignContext, npc: Npc, character: str) -> None:
    """Untie a person from one character or, if a GM names none, from everyone and the crew."""
    whose = []
    if character or not ctx.is_gm:
        whose = [Tie.character_id == roster.kept(ctx, character).id]
    else:
        npc.contact = False
    for tie in ctx.all(Tie, Tie.npc_id == npc.id, *whose):
        ctx.delete(tie)


def _told(ctx: CampaignContext, npc: Npc, what: str, *, secret: bool = False) -> Report:
    """Report a change privately, since the command's options may hold the person's secret.

    A change that the players can't see is `secret`, or their log would say where to dig.
    """
    return replace(views.view(ctx, npc), byline=what, private=True, secret=secret or npc.hidden)
