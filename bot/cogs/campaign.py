"""/campaign"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.campaigns import lifecycle, members, overview, settings
from bot.play.core.caller import Person, Role
from bot.play.core.report import Result
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.store.campaigns import Scope

group("campaign", "Start and run a campaign")

GameKey: Any = StrEnum("GameKey", {key: key for key in ("blades-0.3", "blades", "bbow")})  # type: ignore[misc]


def _campaigns(visit: Visit, _others: Mapping[str, Any]) -> list[str]:
    return [campaign.name for campaign in lifecycle.in_server(visit)]


def _settings(table: Table[Any], _others: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(f"{name} (now {value})", name) for name, value in table.settings.items()]


def _values(table: Table[Any], others: Mapping[str, Any]) -> list[tuple[str, str]]:
    setting = settings.named(table, others.get("name") or "")
    return [(f"{value}: {meaning}", value) for value, meaning in setting.meanings]


@command("campaign create", "Start a campaign, with you as its GM")
def create(
    visit: Visit,
    name: Annotated[str, Option("What to call it")],
    game: Annotated[GameKey, Option("Blades in the Dark (0.3 notes or published), or BBOW")],
    scope: Annotated[Scope | None, Option("Where it is played; threads follow")] = None,
) -> Result:
    return lifecycle.create(visit, name, str(game), scope)


@command("campaign show", "This campaign's GMs, channels and settings", reads=True)
def show(table: Table[Any]) -> Result:
    return overview.show(table)


@command("campaign list", "The campaigns in this server", reads=True)
def show_all(visit: Visit) -> Result:
    return overview.show_all(visit)


@command("campaign channel", "Play a campaign in this channel (GM)")
def channel(
    visit: Visit,
    name: Annotated[str, Option("The campaign", _campaigns)],
    scope: Annotated[
        Scope, Option("This channel (default), its category or the server")
    ] = Scope.CHANNEL,
) -> Result:
    return lifecycle.point_channel(visit, name, scope)


@command("campaign gm", "Add or remove a GM (GM)")
def gm(
    table: Table[Any],
    member: Annotated[Person | None, Option("A member")] = None,
    role: Annotated[Role | None, Option("A role, for all who have it")] = None,
    remove: Annotated[bool, Option("Remove instead of adding")] = False,
) -> Result:
    return members.change_gm(table, member, role, remove)


@command("campaign kick", "Bar a member from the campaign (GM)")
def kick(
    table: Table[Any],
    member: Annotated[Person, Option("Who")],
    lift: Annotated[bool, Option("Let them back instead")] = False,
) -> Result:
    return members.kick(table, member, lift)


@command("campaign setting", "Change a house rule (GM)")
def setting(
    table: Table[Any],
    name: Annotated[str, Option("The setting", _settings)],
    value: Annotated[str, Option("Its new value", _values)],
) -> Result:
    return settings.change(table, name, value)


@command("campaign new-day", "End the day, and what lasted for it (GM)")
def new_day(table: Table[Any]) -> Result:
    return settings.new_day(table)


@command("campaign delete", "Delete a campaign for good; asks first (GM)", reads=True, private=True)
def delete(
    visit: Visit,
    name: Annotated[str, Option("Its whole name; by default this channel's", _campaigns)] = "",
) -> Result:
    return lifecycle.ask_to_delete(visit, name)
