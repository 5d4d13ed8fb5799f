"""Making, changing and deleting people. A player may only tie one to their own character."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import inspect

from bot.play.characters import roster
from bot.play.core.presses import press
from bot.play.core.report import Blank, Form, Report, Tone
from bot.play.core.table import Table
from bot.play.npcs import people, views
from bot.rules import limits, names
from bot.rules.refusal import require
from bot.store.characters import Character
from bot.store.factions import Faction
from bot.store.npcs import Npc, Tie, TieKind

# Typed for an option, it clears what the option sets.
NOTHING = "none"


class Bond(StrEnum):
    """What the `tie` option can say."""

    FRIEND = TieKind.FRIEND.value
    RIVAL = TieKind.RIVAL.value
    PURVEYOR = TieKind.PURVEYOR.value
    CONTACT = "crew contact"
    NONE = NOTHING


@dataclass(frozen=True, kw_only=True)
class Fields:
    """What was given. An empty one keeps what is there."""

    text: str = ""
    secret: str = ""
    faction: str = ""
    hidden: bool | None = None
    tie: Bond | None = None
    # Whose friend, rival or purveyor.
    character: str = ""


def create(table: Table[Any], name: str, fields: Fields) -> Report:
    """A person without a sheet."""
    _require_rights(table, replace(fields, text=""))
    hidden = bool(fields.hidden)
    npc = table.add(Npc(name=table.free_name(Npc, name, hidden=hidden), hidden=hidden))
    _apply(table, npc, fields)
    return _told(table, npc, "New person")


def describe(table: Table[Any], name: str, fields: Fields) -> Report:
    """The public person that goes with a new sheet."""
    npc = table.first(Npc, Npc.folded == names.fold(name), ~Npc.hidden)
    npc = npc or table.add(Npc(name=names.clean_name(name)))
    _apply(table, npc, fields)
    return _told(table, npc, "Person")


def edit(table: Table[Any], name: str, new_name: str, fields: Fields) -> Report:
    npc = views.named(table, name)
    if not new_name and fields == Fields():
        table.require_gm("edit a person")
        return replace(views.view(table, npc), private=True, footer="Edit opens their texts.")
    _require_rights(table, fields)
    npc = _stored(table, npc)
    if new_name:
        table.require_gm("rename a person")
        _rename(table, npc, new_name)
    _apply(table, npc, fields)
    only_secret = not new_name and fields == Fields(secret=fields.secret)
    return _told(table, npc, "Person changed", secret=only_secret)


@press(views.EDIT, "form")
def open_form(table: Table[Any], npc_id: int) -> Form:
    npc = views.with_id(table, npc_id)
    table.require_gm("edit a person")
    blanks = [
        Blank("name", "Name", npc.name, required=True, longest=limits.NAME),
        Blank("text", "What the players know", npc.text, longest=limits.LONG_TEXT, lines=True),
        Blank("secret", "For the GM alone", npc.secret, longest=limits.LONG_TEXT, lines=True),
    ]
    return Form(f"Edit {npc.name}", save.target(npc.id), blanks)


@press("npc.save")
def save(
    table: Table[Any], npc_id: int, *, name: str = "", text: str = "", secret: str = ""
) -> Report:
    npc = views.with_id(table, npc_id)
    table.require_gm("edit a person")
    npc = _stored(table, npc)
    known = npc.name, npc.text
    _rename(table, npc, name)
    npc.text = names.clean_note(text, "A text", limits.LONG_TEXT)
    npc.secret = names.clean_note(secret, "A secret", limits.LONG_TEXT)
    report = _told(table, npc, "Person changed", secret=known == (npc.name, npc.text))
    return replace(report, private=False, replaces=True)


@press(views.REVEAL)
def reveal(table: Table[Any], npc_id: int) -> Report:
    npc = table.get(Npc, npc_id)
    table.require_gm("reveal a person")
    require(npc.hidden, f"{npc.name} has already been revealed.")
    _apply(table, npc, Fields(hidden=False))
    return replace(_told(table, npc, "Revealed"), private=False)


def delete(table: Table[Any], name: str) -> Report:
    npc = views.named(table, name, exact=True)
    table.require_gm("delete a person")
    if sheet := views.sheet_of(table, npc):
        roster.delete(table, sheet.name)
    if inspect(npc).persistent:
        table.delete(npc)
    return table.report(
        f"{npc.name} deleted", tone=Tone.SPENT, footer="/undo brings them back.", secret=npc.hidden
    )


def _require_rights(table: Table[Any], fields: Fields) -> None:
    if fields.tie in (None, Bond.CONTACT) or replace(fields, tie=None, character="") != Fields():
        table.require_gm(
            "make or change an NPC",
            "Name your character's friend, rival or purveyor with the tie option, or make a "
            "character with /character create.",
        )


def _stored(table: Table[Any], npc: Npc) -> Npc:
    return npc if inspect(npc).persistent else table.add(Npc(name=npc.name))


def _rename(table: Table[Any], npc: Npc, typed: str) -> None:
    if sheet := views.sheet_of(table, npc):
        sheet.name = table.free_name(Character, typed, but=sheet.id)
    npc.name = table.free_name(Npc, typed, hidden=npc.hidden, but=npc.id)


def _apply(table: Table[Any], npc: Npc, fields: Fields) -> None:
    if fields.text:
        npc.text = "" if names.fold(fields.text) == NOTHING else fields.text
    if fields.secret:
        npc.secret = "" if names.fold(fields.secret) == NOTHING else fields.secret
    if names.fold(fields.faction) == NOTHING:
        npc.faction_id = None
    elif fields.faction:
        npc.faction_id = table.find(Faction, fields.faction).id
    if fields.hidden not in (None, npc.hidden):
        require(
            not views.sheet_of(table, npc),
            f"{npc.name} has a sheet, so players can see and target them. Put what they must not "
            "know in the secret option.",
        )
        table.free_name(Npc, npc.name, hidden=not npc.hidden)
        npc.hidden = not npc.hidden
    require(fields.tie or not fields.character, "Say what they are to that character with tie.")
    if fields.tie is Bond.CONTACT:
        npc.contact = True
    elif fields.tie is Bond.NONE:
        _untie(table, npc, fields.character)
    elif fields.tie:
        people.tie(table, roster.kept(table, fields.character), TieKind(fields.tie), npc)


def _untie(table: Table[Any], npc: Npc, character: str) -> None:
    """From one character; or, for a GM who names none, from everyone and the crew."""
    whose = []
    if character or not table.is_gm:
        whose = [Tie.character_id == roster.kept(table, character).id]
    else:
        npc.contact = False
    for tie in table.all(Tie, Tie.npc_id == npc.id, *whose):
        table.delete(tie)


def _told(table: Table[Any], npc: Npc, what: str, *, secret: bool = False) -> Report:
    """Private: Discord shows a command's options, the secret too, to all who see its reply.

    A change that the players can't see is `secret`, or their log would say where to dig.
    """
    return replace(views.view(table, npc), byline=what, private=True, secret=secret or npc.hidden)
