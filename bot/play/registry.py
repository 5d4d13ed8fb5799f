"""Registers every game, card and handler, for a process that loads no cogs."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from bot import play
from bot.play.archive import consistency, imports, parser
from bot.play.bbow.game import Bbow
from bot.play.blades.game import Blades
from bot.play.core.game import GAMES
from bot.rules.blades.edition import EDITIONS


def register_games() -> None:
    GAMES.update({edition.key: Blades(edition) for edition in EDITIONS.values()}, bbow=Bbow())


def read_export(gm_id: int, content: bytes) -> Iterator[Any]:
    _register_in_a_child()
    return imports.read(content, gm_id)


def check_export(content: bytes) -> Iterator[str]:
    """Yield the reason why an import would refuse this file, if it would."""
    _register_in_a_child()
    try:
        consistency.checked(content).close()
    except parser.BadFile as bad:
        yield bad.fault


def _register_in_a_child() -> None:
    """A child process has no games or cards registered yet."""
    if not GAMES:
        register_games()
        for module in walk_packages(play.__path__, "bot.play."):
            import_module(module.name)
