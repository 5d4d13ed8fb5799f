"""The shape of each value in a file, built from the columns that it will be stored in."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationError,
    create_model,
)
from sqlalchemy import JSON, BigInteger, Boolean, Column, DateTime, Integer, String

from bot.play.archive import layout
from bot.play.archive.parsing import BadFile, quoted, too_deep
from bot.rules import limits
from bot.rules.clocks import FEWEST_SEGMENTS, MOST_SEGMENTS, ClockKind
from bot.store.base import Row

M = TypeVar("M", bound=BaseModel)

# Discord's ids; nothing else is this large.
_SNOWFLAKES = range(2**40, 2**63)
# PostgreSQL stores neither.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# One entry may hold every die of its command.
_LONGEST_DICE = 100_000
_CAUSES = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such key",
    "model_type": "this should be an object",
    "dict_type": "this should be an object",
    "int_type": "this should be a whole number",
}


def _storable(text: str) -> str:
    if found := _UNSTORABLE.search(text):
        raise ValueError(f"text can't hold the character U+{ord(found[0]):04X}")
    return text


def _digits(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,19}", value) else value


def text(longest: int) -> Any:
    return Annotated[str, Field(strict=True, max_length=longest), AfterValidator(_storable)]


def number(low: int = -limits.IMPORT_NUMBER, high: int = limits.IMPORT_NUMBER) -> Any:
    return Annotated[int, Field(strict=True, ge=low, le=high)]


_DISCORD_ID = Annotated[int, Field(strict=True, ge=0, lt=2**63), BeforeValidator(_digits)]
_MOMENT = Annotated[
    AwareDatetime,
    Field(ge=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    AfterValidator(lambda at: at.astimezone(UTC)),
]


@cache
def row_shape(cls: type[Row]) -> type[BaseModel]:
    return _shape(layout.row_columns(cls), id=number(layout.FIRST_ID))


@cache
def entry_shape() -> type[BaseModel]:
    return _shape(layout.history_columns(), number=number(1), dice=text(_LONGEST_DICE))


def _shape(columns: Mapping[str, Column[Any]], **special: Any) -> type[BaseModel]:
    """A column with a default may be missing, which is how older files stay readable."""
    fields: dict[str, Any] = {}
    for key, column in columns.items():
        kind = special.get(key) or _kind(column)
        default = getattr(column.default, "arg", None if column.nullable else ...)
        fields[key] = (kind | None if column.nullable else kind, default)
    return create_model("Shape", __config__=ConfigDict(extra="forbid"), **fields)


def _kind(column: Column[Any]) -> Any:
    match column.type:
        case Boolean():
            return StrictBool
        case BigInteger():
            return _DISCORD_ID
        case Integer():
            return number()
        case String(length=length):
            return text(length or limits.IMPORT_TEXT)
        case DateTime():
            return _MOMENT
        case JSON():
            return dict[str, Any]
    raise TypeError(f"An export can't hold {column}, of type {column.type}")


def shaped(shape: type[M], value: object, place: str) -> M:
    try:
        return shape.model_validate(value)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    said = error["msg"].removeprefix("Value error, ")
    cause = _CAUSES.get(error["type"]) or re.sub("^(Input|String) ", "this ", said)
    if error["type"] not in ("missing", "extra_forbidden", "value_error", "union_tag_invalid"):
        cause += f", not {quoted(error['input'])}"
    raise BadFile(_UNSTORABLE.sub("?", cause[:300]), inside(place, *error["loc"]))


def inside(place: str, *steps: str | int) -> str:
    for step in steps:
        place += f"[{step}]" if isinstance(step, int) else "." + quoted(step).strip('"')
    return place.lstrip(".")


def check_state(value: object, place: str, depth: int = 0, *, in_fact: bool = False) -> None:
    """Bound what a card's own types leave open, such as a pool of a billion dice."""
    if depth > limits.IMPORT_DEPTH:
        raise too_deep(place[:100])
    if isinstance(value, dict):
        in_fact = in_fact or "fact" in value
        for key, each in value.items():
            check_state(key, place)
            check_state(each, inside(place, key), depth + 1, in_fact=in_fact)
    elif isinstance(value, list):
        for at, each in enumerate(value):
            check_state(each, f"{place}[{at}]", depth + 1, in_fact=in_fact)
    elif isinstance(value, str):
        if len(value) > limits.IMPORT_TEXT:
            raise BadFile(f"this should have at most {limits.IMPORT_TEXT} characters", place)
        if _UNSTORABLE.search(value):
            raise BadFile("this holds a character that can't be stored", place)
    # A fact is only ever shown, and a roll's total may be any size.
    elif isinstance(value, int | float) and not in_fact and not _in_range(value):
        raise BadFile(f"{quoted(value)} is out of range", place)


def _in_range(value: float) -> bool:
    return abs(value) <= limits.IMPORT_NUMBER or (isinstance(value, int) and value in _SNOWFLAKES)


def check_clock_faces(state: object, place: str) -> None:
    """The one fact that is drawn, so its numbers must make a picture. Takes validated state."""
    if isinstance(state, list):
        for at, each in enumerate(state):
            check_clock_faces(each, f"{place}[{at}]")
    elif isinstance(state, dict) and state.get("fact") == "clock":
        sound = FEWEST_SEGMENTS <= state["segments"] <= MOST_SEGMENTS
        if not (sound and 0 <= state["filled"] <= state["segments"]):
            raise BadFile("this clock's numbers are out of range", place)
        if state["kind"] not in tuple(ClockKind):
            raise BadFile(f"there is no kind of clock called {quoted(state['kind'])}", place)
    elif isinstance(state, dict):
        for key, each in state.items():
            check_clock_faces(each, inside(place, key))
