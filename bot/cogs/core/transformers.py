"""The kinds of option. Limits are ours to check, not Discord's, so that a refusal can name them."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, get_args

import discord
from discord import AppCommandOptionType, app_commands
from discord.app_commands import Choice, Transform, Transformer

from bot.cogs.core import suggestions
from bot.cogs.core.client import Client, Interaction
from bot.cogs.core.suggestions import Completer, Others
from bot.play.core.caller import Person, Role
from bot.rules import limits, names
from bot.rules.refusal import Refusal, require, within
from bot.rules.words import listed

__all__ = [
    "Between",
    "Completer",
    "Discreet",
    "LongText",
    "Name",
    "Number",
    "OneOf",
    "Others",
    "PersonOption",
    "RoleOption",
    "Suggested",
    "Text",
    "TextOption",
]


class _Typed(Transformer[Client]):
    async def read(self, interaction: Interaction, option: str, value: str) -> str:
        """Return the text that was meant."""
        return value


class _Completing(_Typed):
    complete: Completer
    has_labels = True

    async def read(self, interaction: Interaction, option: str, value: str) -> str:
        if not self.has_labels:
            return value
        return await suggestions.value_of(interaction, _labelled(interaction), option, value)

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Choice[Any]]:
        others = _labelled(interaction, but=self)
        return await suggestions.choices(interaction, others, self.complete, value)


class TextOption(_Typed):
    """Cleaned text. Giving a `discreet` one may name a secret, so a late answer is private."""

    def __init__(self, *, longest: int = limits.NOTE, discreet: bool = False) -> None:
        self.longest = longest
        self.discreet = discreet

    async def transform(self, interaction: Interaction, value: str) -> str:
        option = _option(interaction, self, value)
        name = option.display_name
        with _checking(interaction):
            value = await self.read(interaction, name, value)
            value = names.clean_note(value, f"The {name} option", self.longest)
            require(value or not option.required, f"The {name} option can't be blank.")
        if self.discreet:
            interaction.extras["discreet"] = True
        return value


class Suggested(TextOption, _Completing):
    """Text with autocomplete. People may send any other text, so play checks it again."""

    def __init__(
        self, complete: Completer, *, longest: int = limits.NOTE, discreet: bool = False
    ) -> None:
        super().__init__(longest=longest, discreet=discreet)
        self.complete = complete


class Name(Suggested):
    """A name with autocomplete. Its completer offers no labels, so none is looked up."""

    has_labels = False


class OneOf(_Typed):
    """A member of an enum, picked by its value."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self.kind = kind

    @property
    def choices(self) -> list[Choice[Any]] | None:
        return [Choice(name=each.value, value=each.value) for each in self.kind]

    async def transform(self, interaction: Interaction, value: str) -> StrEnum:
        known = {each.value: each for each in self.kind}
        name = _option(interaction, self, value).display_name
        hint = f"It can be {listed(known, 'or')}."
        with _checking(interaction):
            typed = names.clean_note(await self.read(interaction, name, value))
            return names.match(typed, known.items(), name, hint=hint)
        return next(iter(self.kind))


class Between(Transformer[Client]):
    type = AppCommandOptionType.integer

    def __init__(self, *, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> None:
        self.low = low
        self.high = high

    async def transform(self, interaction: Interaction, value: int) -> int:
        name = _option(interaction, self, value).name
        with _checking(interaction):
            within(f"The {name} option", value, self.low, self.high)
        return value


class _Discreet(Transformer[Client]):
    """A flag that makes a secret when it is true, so that a late answer is private."""

    type = AppCommandOptionType.boolean

    async def transform(self, interaction: Interaction, value: bool) -> bool:
        if value:
            interaction.extras["discreet"] = True
        return value


class _Person(Transformer[Client]):
    type = AppCommandOptionType.user

    async def transform(self, interaction: Interaction, value: discord.User) -> Person:
        return Person(value.id, value.bot)


class _Role(Transformer[Client]):
    type = AppCommandOptionType.role

    async def transform(self, interaction: Interaction, value: discord.Role) -> Role:
        return Role(value.id, value.mentionable or interaction.app_permissions.mention_everyone)


Text = Transform[str, TextOption()]
LongText = Transform[str, TextOption(longest=limits.LONG_TEXT)]
Number = Transform[int, Between()]
Discreet = Transform[bool, _Discreet()]
PersonOption = Transform[Person, _Person()]
RoleOption = Transform[Role, _Role()]


@contextmanager
def _checking(interaction: Interaction) -> Iterator[None]:
    """Keep the first refusal for the responder, which sends it and plays nothing.

    Raised from a transformer, it would count as an error of the bot's.
    """
    try:
        yield
    except Refusal as refused:
        interaction.extras.setdefault("refused", refused)
        interaction.extras["discreet"] = True


def _transformers(interaction: Interaction) -> list[tuple[app_commands.Parameter, Any]]:
    """List the options that were given, each with its transformer."""
    command = interaction.command
    assert isinstance(command, app_commands.Command)
    if "transformers" not in interaction.extras:
        given = {name for name, _ in interaction.namespace}
        declared = command.callback.__annotations__
        interaction.extras["transformers"] = [
            (option, kind)
            for option in command.parameters
            if option.display_name in given
            for kind in (declared[option.name], *get_args(declared[option.name]))
        ]
    found: list[tuple[app_commands.Parameter, Any]] = interaction.extras["transformers"]
    return found


def _option(
    interaction: Interaction, transformer: Transformer[Client], value: object
) -> app_commands.Parameter:
    """Find the option that is being read, since discord.py does not tell a transformer which."""
    return next(
        option
        for option, kind in _transformers(interaction)
        if kind is transformer and interaction.namespace[option.display_name] == value
    )


def _labelled(interaction: Interaction, but: object = None) -> dict[str, Completer]:
    """Return the completers of the given options that may hold a label."""
    return {
        option.display_name: kind.complete
        for option, kind in _transformers(interaction)
        if isinstance(kind, _Completing) and kind.has_labels and kind is not but
    }
