"""Builds discord.py's command tree from the declared commands, and syncs it when it has changed."""

import inspect
import logging
from typing import Any

import discord
from discord import app_commands

from bot.cogs.core.commands import COMMANDS, GROUPS, Command
from bot.cogs.core.options import Completer
from bot.cogs.core.responder import Responder
from bot.play.core.acts import Act
from bot.play.core.report import MENU_SIZE
from bot.rules import names
from bot.rules.refusal import Refusal
from bot.ui.text import fitted

log = logging.getLogger(__name__)

_CHOICE_LENGTH = 100


def fill(tree: app_commands.CommandTree[Any], responder: Responder) -> None:
    roots: dict[str, list[Command]] = {}
    for declared in COMMANDS.values():
        roots.setdefault(declared.name.split()[0], []).append(declared)
    for root, members in sorted(roots.items()):
        top: app_commands.Group | app_commands.Command[Any, ..., None]
        if members[0].name == root:
            top = _leaf(members[0], responder)
        else:
            top = app_commands.Group(name=root, description=GROUPS[root])
            for member in sorted(members, key=lambda member: member.name):
                top.add_command(_leaf(member, responder))
        anywhere = any(member.anywhere for member in members)
        top.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
        top.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=anywhere, private_channel=anywhere
        )
        tree.add_command(top)


def _leaf(declared: Command, responder: Responder) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        async def read() -> Act:
            values = {each.name: await each.read(given[each.name]) for each in declared.options}
            return Act(
                declared.name,
                lambda table: declared.function(table, **values),
                declared.needs,
                declared.writes,
                instead=declared.instead,
            )

        named = any(each.option.discreet and given[each.name] for each in declared.options)
        await responder.respond(interaction, read, discreet=declared.private or named)

    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    parameters = [first, *(each.for_discord() for each in declared.options)]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    descriptions = {each.name: each.option.description for each in declared.options}
    leaf: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=declared.name.split()[-1],
        description=declared.description,
        callback=app_commands.describe(**descriptions)(callback),
    )
    for each in declared.options:
        if each.option.complete:
            leaf.autocomplete(each.name)(_autocomplete(declared, each.option.complete, responder))
    return leaf


def _autocomplete(declared: Command, complete: Completer, responder: Responder) -> Any:
    async def offer(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        others = dict(iter(interaction.namespace))
        act = Act(declared.name, lambda table: list(complete(table, others)), declared.needs, False)
        try:
            offered: Any = (await responder.perform(interaction, act)).replies[0].result
        except Refusal:
            return []
        values = dict((each, each) if isinstance(each, str) else each for each in offered)
        return [
            app_commands.Choice(
                name=fitted(label, _CHOICE_LENGTH),
                value=values[label][:_CHOICE_LENGTH],
            )
            for label in names.suggest(typed, list(values), MENU_SIZE)
        ]

    return offer


async def sync(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Ask Discord what it has, so that a new database or a second process syncs no more."""
    client, guild = tree.client, discord.Object(guild_id) if guild_id else None
    assert client.application_id is not None
    if guild:
        tree.copy_global_to(guild=guild)
        posted = await client.http.get_guild_commands(client.application_id, guild.id)
    else:
        posted = await client.http.get_global_commands(client.application_id)
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    compared = _COMPARED if guild else (*_COMPARED, "contexts", "integration_types")
    if _essence(ours, compared) != _essence(sorted(posted, key=lambda c: c["name"]), compared):
        await tree.sync(guild=guild)
        log.info("Synced %d commands", len(ours))


_COMPARED = (
    "name",
    "description",
    "type",
    "options",
    "required",
    "choices",
    "value",
    "autocomplete",
)


def _essence(value: Any, keys: tuple[str, ...]) -> Any:
    """A command without what Discord adds to it, and the empty values that Discord leaves out."""
    if isinstance(value, list):
        return [_essence(each, keys) for each in value]
    if isinstance(value, dict):
        return {key: _essence(value[key], keys) for key in keys if value.get(key)}
    return value
