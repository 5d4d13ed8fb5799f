"""The kinds of option. Limits are ours to check, not Discord's, so that a refusal can name them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, get_args

import discord
from discord import AppCommandOptionType, app_commands
from discord.app_commands import Choice, Transform, Transformer

from bot.cogs.core.client import Client, Interaction, act_of
from bot.play.core.caller import Person, Role
from bot.play.core.report import MENU_SIZE, Result
from bot.rules import limits, names
from bot.rules.refusal import Refusal, require, within
from bot.rules.words import listed
from bot.ui.text import fitted

# The command's other options, as typed so far.
Others = Mapping[str, Any]
# Given the command's table and those options: names, or pairs of label and value.
Completer = Callable[[Any, Others], Iterable[str | tuple[str, str]]]

_CHOICE_LENGTH = 100


class Words(Transformer[Client]):
    """Cleaned text. Giving a `discreet` one may name a secret, so a late answer is private."""

    def __init__(self, *, longest: int = limits.NOTE, discreet: bool = False) -> None:
        self.longest = longest
        self.discreet = discreet

    async def transform(self, interaction: Interaction, value: str) -> str:
        option = _option(interaction, self, value)
        with _checking(interaction):
            value = names.clean_note(value, f"The {option.name} option", self.longest)
            require(value or not option.required, f"The {option.name} option can't be blank.")
        if self.discreet:
            interaction.extras["discreet"] = True
        return value


class Suggested(Words):
    """Text with autocomplete. People may send any other text, so play checks it again."""

    def __init__(
        self, complete: Completer, *, longest: int = limits.NOTE, discreet: bool = False
    ) -> None:
        super().__init__(longest=longest, discreet=discreet)
        self.complete = complete

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Choice[Any]]:
        return await _suggestions(interaction, self.complete, value)


class OneOf(Transformer[Client]):
    """A member of an enum, picked by its value."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self.kind = kind

    @property
    def choices(self) -> list[Choice[Any]] | None:
        return [Choice(name=each.value, value=each.value) for each in self.kind]

    async def transform(self, interaction: Interaction, value: str) -> StrEnum:
        known = {each.value: each for each in self.kind}
        name, way_on = _option(interaction, self, value).name, f"It can be {listed(known, 'or')}."
        with _checking(interaction):
            return names.match(names.clean_note(value), known.items(), name, way_on=way_on)
        return next(iter(self.kind))


class SuggestedOneOf(OneOf):
    """A member of an enum that is typed as text, and matched as a name is."""

    choices = None

    def __init__(self, kind: type[StrEnum], complete: Completer) -> None:
        super().__init__(kind)
        self.complete = complete

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Choice[Any]]:
        return await _suggestions(interaction, self.complete, value)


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
    """True makes a secret, so a late answer is private."""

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
        return Role(value.id)


Text = Transform[str, Words()]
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


def _option(
    interaction: Interaction, transformer: Transformer[Client], value: object
) -> app_commands.Parameter:
    """The option that is being read. discord.py does not tell a transformer which."""
    command = interaction.command
    assert isinstance(command, app_commands.Command)
    for name, given in interaction.namespace:
        declared = command.callback.__annotations__[name]
        if given == value and transformer in (declared, *get_args(declared)):
            option = command.get_parameter(name)
            assert option is not None
            return option
    raise LookupError(value)


@dataclass(frozen=True)
class _Offers(Result):
    # By label.
    values: Mapping[str, str]


async def _suggestions(
    interaction: Interaction, complete: Completer, typed: str
) -> list[Choice[Any]]:
    def offer(table: Any) -> _Offers:
        offered = complete(table, dict(iter(interaction.namespace)))
        return _Offers(dict((each, each) if isinstance(each, str) else each for each in offered))

    act = replace(act_of(interaction, offer), writes=False, suggests=True)
    try:
        offers = (await interaction.client.responder.perform(interaction, act)).replies[0].result
    except Refusal:
        return []
    assert isinstance(offers, _Offers)
    return [
        Choice(name=fitted(label, _CHOICE_LENGTH), value=offers.values[label][:_CHOICE_LENGTH])
        for label in names.suggest(typed, list(offers.values), MENU_SIZE)
    ]
