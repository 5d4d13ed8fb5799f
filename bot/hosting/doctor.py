"""`tickwright doctor`: checks what can be checked without Discord, and changes nothing."""

import os
import re
import shutil
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, inspect, make_url

from bot.app import create_bot, load_extensions
from bot.hosting import logs
from bot.hosting.backups import campaigns_in
from bot.hosting.config import Failure, load_settings, token_of
from bot.settings import Settings
from bot.store import revisions
from bot.store.address import data_folder, named, sqlite_file
from bot.store.backup import damage
from bot.store.engine import connected
from bot.store.faults import StoreError, explained
from bot.store.schema import metadata

_LEAST_FREE_MIB = 50
_MOST_COMMANDS, _MOST_CHARACTERS, _MOST_PARTS, _LONGEST_DESCRIPTION = 100, 8_000, 25, 100


async def examine() -> bool:
    """Print a line for each check, and say whether all passed."""
    try:
        settings = load_settings()
    except Failure as failure:
        _say("FAIL", "settings", failure)
        return False
    logs.hide_secrets(settings)
    _say("ok", "settings", "They can be read.")
    checks = {"token": _token, "folder": _folder, "database": _database, "commands": _commands}
    well = True
    for name, check in checks.items():
        try:
            _say("ok", name, await check(settings))
        except (Failure, StoreError) as failure:
            _say("FAIL", name, failure)
            well = False
    return well


def _say(verdict: str, name: str, words: object) -> None:
    print(logs.redacted(f"{verdict:<5}{name:<10}{words}"))


async def _token(settings: Settings) -> str:
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token_of(settings)):
        raise Failure(
            "A bot's token has three parts joined by dots, so this may be the client secret or "
            "the public key."
        )
    return "It has a token's shape; only Discord can say whether it is valid."


async def _folder(settings: Settings) -> str:
    folder = data_folder(make_url(settings.database_url)).absolute()
    nearest = next(path for path in (folder, *folder.parents) if os.access(path, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise Failure(f"Can't write to the folder {folder}.")
    free = shutil.disk_usage(nearest).free >> 20
    if free < _LEAST_FREE_MIB:
        raise Failure(f"The disk that holds {folder} has only {free} MiB free.")
    return f"{folder} can be written, with {free:,} MiB free."


async def _database(settings: Settings) -> str:
    url = make_url(settings.database_url)
    with explained(url):
        if (file := sqlite_file(url)) and file.exists():
            if not (file.is_file() and os.access(file, os.R_OK | os.W_OK)):
                raise Failure(f"Can't write to {named(url)}.")
            if problem := damage(file):
                raise Failure(f"{named(url)} is damaged ({problem}), so restore a backup.")
        found = await revisions.revision_of(url)
        revisions.refuse_newer(url, found)
        if found is None:
            return f"{named(url)} will be set up at the first start."
        if found != revisions.head():
            return f"{named(url)} will be backed up and migrated at the next start."
        async with connected(url) as connection:
            if missing := await connection.run_sync(_missing_columns):
                raise Failure(f"{named(url)} has lost {missing[0]}, so restore a backup.")
        return f"{named(url)} is at revision {found}, with {await campaigns_in(url)}."


def _missing_columns(connection: Connection) -> list[str]:
    stored = inspect(connection).get_multi_columns()
    have = {f"{table}.{column['name']}" for (_, table), rows in stored.items() for column in rows}
    wanted = (str(column) for table in metadata().tables.values() for column in table.columns)
    return [name for name in wanted if name not in have]


async def _commands(_settings: Settings) -> str:
    # With the default database, which is never opened, so that a bad one fails only its own check.
    async with create_bot(Settings.model_construct()) as bot:
        await load_extensions(bot)
        commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    if problems := list(over_the_limits(commands)):
        raise Failure(f"Discord would refuse them: {'; '.join(problems)}.")
    return f"All {len(commands)} are within Discord's limits."


def over_the_limits(commands: list[dict[str, Any]]) -> Iterator[str]:
    if len(commands) > _MOST_COMMANDS:
        yield f"there are over {_MOST_COMMANDS} commands"
    for command in commands:
        parts = list(_parts(command, "/"))
        texts = (part.get(key, "") for _, part in parts for key in ("name", "description", "value"))
        if sum(len(str(text)) for text in texts) > _MOST_CHARACTERS:
            yield f"/{command['name']} has over {_MOST_CHARACTERS:,} characters"
        for path, part in parts:
            if "description" in part and not 0 < len(part["description"]) <= _LONGEST_DESCRIPTION:
                yield f"{path} needs a description of 1 to {_LONGEST_DESCRIPTION} characters"
            if len(part.get("options") or part.get("choices") or ()) > _MOST_PARTS:
                yield f"{path} has over {_MOST_PARTS} options or choices"


def _parts(part: dict[str, Any], before: str) -> Iterator[tuple[str, dict[str, Any]]]:
    path = f"{before}{part['name']}"
    yield path, part
    for inner in part.get("options") or part.get("choices") or ():
        yield from _parts(inner, f"{path} ")
