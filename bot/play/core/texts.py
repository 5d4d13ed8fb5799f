"""Changes every text in a result."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from functools import partial
from typing import TypeVar, cast

from bot.play.core.facts import Gauge, Note
from bot.play.core.report import FormField, Target

T = TypeVar("T")

# These fields hold what a person wrote, or what the bot reads back.
_LEFT_ALONE = frozenset({"value", "name", "portrait", "attachments"})


def reworded(value: T, say: Callable[[str], str]) -> T:
    """Pass each text in a result through `say`, copying only the parts that change."""
    new: object = value
    if isinstance(value, str):
        new = say(value)
    elif isinstance(value, list | tuple):
        items = [reworded(each, say) for each in value]
        if any(each is not old for each, old in zip(items, value, strict=True)):
            new = items if isinstance(value, list) else tuple(items)
    elif isinstance(value, partial):
        new = partial(value.func, *reworded(value.args, say), **value.keywords)
    elif is_dataclass(value) and not isinstance(value, type | Target | Note):
        old = {f.name: getattr(value, f.name) for f in fields(value) if f.name not in _LEFT_ALONE}
        changed = {name: now for name in old if (now := reworded(old[name], say)) is not old[name]}
        if label := _own_label(value):
            # As part of a reading, it is not taken for a name that is the same word.
            said = say(f"{label} 0").removesuffix(" 0")
            changed |= {"label": said} if said != label else {}
        new = replace(value, **changed) if changed else value
    return cast(T, new)


def _own_label(value: object) -> str:
    """Return the label of a number, if it is one word."""
    is_number = isinstance(value, Gauge | FormField) or getattr(value, "style", "") == "working"
    label = getattr(value, "label", "") if is_number else ""
    return label if label.isalpha() else ""
