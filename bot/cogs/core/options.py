"""Options: declared by annotation, and checked again on arrival."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

import discord

from bot.play.core.caller import Person, Role
from bot.rules import limits
from bot.rules.names import clean_note, match
from bot.rules.refusal import Refusal, within
from bot.rules.words import listed
from bot.ui.labour import in_turn

# (table or visit, the other options so far): names, or pairs of label and value.
Completer = Callable[[Any, Mapping[str, Any]], Iterable[str | tuple[str, str]]]


@dataclass(frozen=True)
class Option:
    """Use as `Annotated[type, Option(...)]`.

    The types are str, int, bool, a StrEnum or Literal for choices, Person, Role and Upload.
    A StrEnum with `complete` is typed as text instead, and matched as a name is.
    Limits are ours to check, not Discord's, so that the refusal can name them.
    """

    description: str
    complete: Completer | None = None
    low: int = -limits.NUMBER
    high: int = limits.NUMBER
    longest: int = limits.NOTE
    # Giving it may name or make a secret, so a late answer is deferred privately.
    discreet: bool = False
    # Slow reading, done in a thread before the transaction. Its parameter's type is what Discord
    # asks for, and the command gets what it returns.
    parse: Callable[[Any], object] | None = None


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


_DISCORD_TYPES = {Person: discord.User, Role: discord.Role, Upload: discord.Attachment}


@dataclass(frozen=True)
class Declared:
    name: str
    kind: Any
    option: Option
    default: Any

    @classmethod
    def of(cls, parameter: inspect.Parameter) -> "Declared":
        assert get_origin(parameter.annotation) is Annotated, f"{parameter} needs an Option"
        kind, *_, option = get_args(parameter.annotation)
        if NoneType in get_args(kind):
            (kind,) = (each for each in get_args(kind) if each is not NoneType)
        if option.parse:
            kind = next(iter(inspect.signature(option.parse).parameters.values())).annotation
        return cls(parameter.name, kind, option, parameter.default)

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_enum(self) -> bool:
        return isinstance(self.kind, type) and issubclass(self.kind, StrEnum)

    def for_discord(self) -> inspect.Parameter:
        kind = _DISCORD_TYPES.get(self.kind, self.kind)
        if self.is_enum:
            kind = str if self.option.complete else Literal[tuple(each.value for each in self.kind)]
        return inspect.Parameter(
            self.name,
            inspect.Parameter.KEYWORD_ONLY,
            annotation=kind if self.required else kind | None,
            default=inspect.Parameter.empty if self.required else None,
        )

    async def read(self, value: Any) -> Any:
        if value is None:
            return self.default
        checked = await self._checked(value)
        return await in_turn(self.option.parse, checked) if self.option.parse else checked

    async def _checked(self, value: Any) -> Any:
        if self.is_enum:
            known = {each.value: each for each in self.kind}
            if value in known:
                return known[value]
            way_on = f"It can be {listed(known, 'or')}."
            return match(clean_note(value), known.items(), self.name, way_on=way_on)
        if self.kind is str:
            text = clean_note(value, f"The {self.name} option", self.option.longest)
            if self.required and not text:
                raise Refusal(f"The {self.name} option can't be blank.")
            return text
        if self.kind is int:
            return within(f"The {self.name} option", value, self.option.low, self.option.high)
        if self.kind is Person:
            return Person(value.id, value.bot)
        if self.kind is Role:
            return Role(value.id)
        if self.kind is Upload:
            if value.size > limits.IMPORT_BYTES:
                raise Refusal(f"That file is over the limit of {limits.IMPORT_BYTES >> 20} MiB.")
            return Upload(value.filename, await value.read())
        return value
