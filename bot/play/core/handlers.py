"""Handlers: the functions that buttons, menus and forms call.

A posted button holds only a handler's name and arguments, so it works after any restart. Both are
part of the released interface: add arguments only at the end, with defaults.
"""

import inspect
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Literal, cast, get_origin

from pydantic import TypeAdapter, ValidationError
from typing_extensions import ParamSpec, TypeVar

from bot.play.core.context import Context
from bot.play.core.report import Button, Choice, Menu, Report, Result, Style, Target
from bot.rules.refusal import Refusal

# A form must be the first answer, so a handler that opens one takes no lock and never defers.
Mode = Literal["writes", "reads", "form"]

P = ParamSpec("P", default=...)
R = TypeVar("R", bound=Result | None, default=Result | None, covariant=True)

HANDLERS: dict[str, "Handler"] = {}


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That button no longer works. /pending shows its card again, if it still waits. "
            "Otherwise run its command again."
        )


# A message holds five rows of five buttons.
_MOST_ANSWERS = 25


class AskFirst(Exception):
    """Stops a handler to ask a question, whose buttons call `again` with the answer's id.

    The answer may roll or charge, so it is never picked from a menu.
    """

    def __init__(self, title: str, again: Target, names: Mapping[int, str], more: str = "") -> None:
        buttons = [
            Button(name, Target(again.handler, (*again.arguments, row_id)))
            for row_id, name in list(names.items())[:_MOST_ANSWERS]
        ]
        footer = more if len(names) > len(buttons) else ""
        self.question = Report(title, controls=buttons, footer=footer, private=True)


@dataclass(frozen=True)
class Handler(Generic[P, R]):
    """A function that controls can name. A command may still call it directly."""

    name: str
    function: Callable[P, R]
    mode: Mode
    # The handler also works from a channel where its campaign is not played.
    travels: bool

    def __call__(self, /, *arguments: P.args, **keywords: P.kwargs) -> R:
        return self.function(*arguments, **keywords)

    @property
    def needs(self) -> type[Context]:
        """Return the context class that the function's first parameter asks for."""
        first = next(iter(_signature(self.function).parameters.values())).annotation
        return cast(type[Context], get_origin(first) or first)

    def target(self, *arguments: object) -> Target:
        return Target(self.name, arguments)

    def button(
        self, label: str, *arguments: object, style: Style = Style.PLAIN, **rest: bool
    ) -> Button:
        return Button(label, self.target(*arguments), style, **rest)

    def menu(self, prompt: str, choices: Sequence[Choice], *arguments: object, **rest: int) -> Menu:
        return Menu(prompt, self.target(*arguments), choices, **rest)


def handler(
    name: str, mode: Mode = "writes", *, travels: bool = False
) -> Callable[[Callable[P, R]], Handler[P, R]]:
    """Register `function(ctx, *arguments, **form_fields)`, which must check who is pressing."""

    def register(function: Any) -> Any:
        assert name not in HANDLERS, name
        HANDLERS[name] = Handler(name, function, mode, travels)
        return HANDLERS[name]

    return register


def travels(name: str) -> bool:
    """Say whether this handler works from a channel where its campaign is not played."""
    return name in HANDLERS and HANDLERS[name].travels


def digest(text: str) -> str:
    """Return a short hash for a button's id. Posted buttons hold these, so it must not change."""
    return f"{zlib.crc32(text.encode()):x}"


def call(
    function: Callable[..., Result | None],
    given: Sequence[object],
    arguments: Sequence[str],
    fields: Mapping[str, str],
) -> Result | None:
    """Call a function with `given`, and then a button's texts as the types that it declares."""
    signature = _signature(function)
    try:
        bound = signature.bind(*given, *arguments, **fields)
        for name in list(bound.arguments)[len(given) :]:
            parameter, value = signature.parameters[name], bound.arguments[name]
            convert = _adapter(parameter.annotation).validate_python
            if parameter.kind is parameter.VAR_POSITIONAL:
                bound.arguments[name] = tuple(map(convert, value))
            elif parameter.kind is not parameter.VAR_KEYWORD:
                bound.arguments[name] = convert(value)
    except (TypeError, ValidationError):
        raise Stale from None
    try:
        return function(*bound.args, **bound.kwargs)
    except AskFirst as asking:
        return asking.question


@cache
def _signature(function: Callable[..., Result | None]) -> inspect.Signature:
    return inspect.signature(function, eval_str=True)


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
