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
    if posted.keys() != ours.keys() or not all(
        _is_same(ours[name], posted[name], with_places=guild is None) for name in ours
    ):
        await tree.sync(guild=guild)
        log.info("Synced %d commands", len(ours))


def _is_same(ours: Any, posted: Any, *, with_places: bool) -> bool:
    for key in ("contexts", "integration_types") if with_places else ():
        declared = set(ours.get(key) or ())
        # discord.py 2.7 reads each of these numbers back as one less, and so loses a 0.
        if set(posted.get(key) or ()) not in (declared, {n - 1 for n in declared if n}):
            return False
    return bool(_essence(ours) == _essence(posted))


def _essence(value: Any) -> Any:
    """A command without what Discord adds to it, and the empty values that Discord leaves out."""
    if isinstance(value, list):
        return [_essence(each) for each in value]
    if isinstance(value, dict):
        return {key: _essence(value[key]) for key in _COMPARED if value.get(key)}
    return value
