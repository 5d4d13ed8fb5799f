"""Declaring a slash command. Any cog may add a subcommand to any group."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_origin

from bot.cogs.core.options import Declared
from bot.play.core.visit import Visit

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    function: Callable[..., Any]
    needs: type[Visit]
    options: tuple[Declared, ...]
    writes: bool
    private: bool
    anywhere: bool
    instead: str


COMMANDS: dict[str, Command] = {}
GROUPS: dict[str, str] = {}


def group(name: str, description: str) -> None:
    assert name not in GROUPS, name
    GROUPS[name] = description


def command(
    name: str,
    description: str,
    *,
    reads: bool = False,
    private: bool = False,
    anywhere: bool = False,
    instead: str = "",
) -> Callable[[F], F]:
    """Register `function(table, **options)`, which runs inside the command's transaction.

    The first parameter's type says what it needs: `Visit` no campaign, `Table` any, a game's table
    that game; elsewhere it is refused, naming `instead`. One that only `reads` takes no lock.
    `private` says that its answer always is. `anywhere` offers it in DMs and to user installs.
    """

    def register(function: F) -> F:
        first, *rest = inspect.signature(function).parameters.values()
        assert name not in COMMANDS, name
        options = tuple(map(Declared.of, rest))
        COMMANDS[name] = Command(
            name,
            description,
            function,
            needs_of(first),
            options,
            not reads,
            private,
            anywhere,
            instead,
        )
        return function

    return register


def needs_of(first: inspect.Parameter) -> type[Visit]:
    needs: Any = get_origin(first.annotation) or first.annotation
    assert issubclass(needs, Visit), first
    return needs  # type: ignore[no-any-return]
