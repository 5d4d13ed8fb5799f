"""Sends the commands to Discord, when they differ from those that it holds."""

import logging
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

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


async def sync(tree: app_commands.CommandTree[Any], guild_id: int | None) -> None:
    """Ask Discord what it has, so that a new database or a second process syncs no more."""
    guild = discord.Object(guild_id) if guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    posted = {command.name: command.to_dict() for command in await tree.fetch_commands(guild=guild)}
    ours = {command.name: command.to_dict(tree) for command in tree.get_commands(guild=guild)}
    compared = _COMPARED if guild else (*_COMPARED, "contexts", "integration_types")
    if posted.keys() != ours.keys() or any(
        _essence(ours[name], compared) != _essence(posted[name], compared) for name in ours
    ):
        await tree.sync(guild=guild)
        log.info("Synced %d commands", len(ours))


def _essence(value: Any, keys: tuple[str, ...]) -> Any:
    """A command without what Discord adds to it, and the empty values that Discord leaves out."""
    if isinstance(value, list):
        return [_essence(each, keys) for each in value]
    if isinstance(value, dict):
        return {key: _essence(value[key], keys) for key in keys if value.get(key)}
    return value
