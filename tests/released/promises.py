"""What the user docs show, and what is stored or posted: one promise a line.

Python's names are not promises, so a nested value is known by its path and an argument by its
place. A line that starts with `required` is a demand on users instead: it may go, but none may be
added to something that is already released. Once it has gone, a `no longer` line says so.
"""

import argparse
import hashlib
import inspect
import json
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin

from bot import cli
from bot.app import create_bot
from bot.packs import SHIPPED
from bot.play.archive import layout
from bot.play.blades.content import core_content
from bot.play.core.cards import KINDS, Card
from bot.play.core.follow import VIEWS
from bot.play.core.game import GAMES
from bot.play.core.handlers import HANDLERS
from bot.play.core.report import Target
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.blades.packs.format import Pack
from bot.settings import Settings
from bot.store import revisions
from bot.ui.controls import custom_id
from tests.tree import COMMANDS

LOCK = Path(__file__).with_name("promises.txt")
REQUIRED, DROPPED = "required ", "no longer "
# Play gives these their default, since an engagement roll may set another. A test holds it.
RISKY_UNLESS_ENGAGED = (
    *("odds action", "roll action", "roll cohort", "roll group", "roll prepare", "roll setup"),
)


def locked():
    return set(LOCK.read_text(encoding="utf-8").splitlines()) if LOCK.exists() else set()


def today():
    return {*_commands(), *_buttons(), *_cards(), *_settings(), *_program(), *_stored(), *_packs()}


def extended(released, now):
    """The lock only ever gains lines."""
    dropped = {DROPPED + line for line in released - now if line.startswith(REQUIRED)}
    return released | now | dropped


def broken(released, now):
    gone = {line for line in released - now if not line.startswith((REQUIRED, DROPPED))}
    gone = {line for line in gone if not is_now_a_packs(line, now)}
    standing = {line for line in released if DROPPED + line not in released}
    demanded = {line for line in now - standing if line.startswith(REQUIRED)}
    demanded = {line for line in demanded if _owner(line) in released}
    # An export's digest is only of the latest version; the earlier ones have their fixtures.
    current = f"export version {layout.VERSION}:"
    gone = {line for line in gone if not line.startswith("export version") or current in line}
    return sorted(f"gone or changed: {line}" for line in gone) + sorted(
        f"newly {line}" for line in demanded
    )


def is_now_a_packs(line, now):
    """Actions and tracks were fixed lists. Now any text is taken, and the core pack knows them."""
    owner, _, value = line.partition(" may be ")
    known = value == "crew" or f"core pack names {value}" in now
    return known and f"{owner} is any text" in now


def _owner(line):
    return line.removeprefix(REQUIRED).rpartition(": ")[0]


def _values(kind):
    if inspect.isclass(kind) and issubclass(kind, Enum):
        return [each.value for each in kind]
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [value for each in get_args(kind) for value in _values(each)]


def _commands():
    for name, command in COMMANDS.items():
        owner = f"command /{name}"
        yield owner
        yield from [f"{owner}: works anywhere"] * command.anywhere
        for option in command.options:
            yield f"{owner}: {option.name} takes {option.takes}"
            yield from (f"{owner}: {option.name} may be {choice}" for choice in option.choices)
            if option.takes == "str" and not option.choices:
                yield f"{owner}: {option.name} is any text"
            if option.required:
                yield f"{REQUIRED}{owner}: {option.name}"
            elif option.name == "position" and name in RISKY_UNLESS_ENGAGED:
                yield f"{owner}: position defaults to risky"
            elif option.default not in (None, ""):
                yield f"{owner}: {option.name} defaults to {option.default}"


def _arguments(owner, function, given):
    """Yield the arguments that an id carries. A form's fields last only while it is open."""
    yield owner
    parameters = list(inspect.signature(function, eval_str=True).parameters.values())[given:]
    for place, each in enumerate(parameters, 1):
        if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD):
            continue
        which = f"{owner}: argument {place}"
        yield f"{which} and any more" if each.kind is each.VAR_POSITIONAL else which
        yield from (f"{which} may be {value}" for value in _values(each.annotation))
        if each.default is each.empty and each.kind is not each.VAR_POSITIONAL:
            yield REQUIRED + which


def _keys(owner, model):
    """Yield every key of a pydantic model by its path, with its fixed values and its demands."""
    schema = model.model_json_schema()

    def walk(node, path, within):
        if reference := node.get("$ref"):
            if reference not in within:
                yield from walk(
                    schema["$defs"][reference.split("/")[-1]], path, {*within, reference}
                )
            return
        yield from (f"{path}: may be {value}" for value in node.get("enum", ()))
        yield from (f"{REQUIRED}{path}: {key}" for key in node.get("required", ()))
        for key, value in node.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from walk(value, f"{path}.{key}", within)
        members = [node.get(key) for key in ("items", "additionalProperties", "propertyNames")]
        members += [each for key in ("anyOf", "oneOf", "prefixItems") for each in node.get(key, ())]
        for member in members:
            if isinstance(member, dict):
                yield from walk(member, path, within)

    yield owner
    yield from walk(schema, owner, set())


def _buttons():
    yield f"button id {custom_id(7, Target('card', (12, 'push', 'die', True)))}"
    for name, handler in HANDLERS.items():
        yield from _arguments(f"button {name}", handler.function, 1)
    for name, view in VIEWS.items():
        yield from _arguments(f"pinned {name}", view.draw, 1)
    for kind, card in KINDS.items():
        for name, method in inspect.getmembers(card, lambda each: hasattr(each, "card_action")):
            shared = name in ("cancel", "reveal")
            yield from _arguments(f"button card {'any' if shared else kind} {name}", method, 2)


def _cards():
    shared = set(_keys("card any", Card))
    yield from shared
    for kind, card in KINDS.items():
        owner = f"card {kind}"
        yield owner
        yield from (
            line for line in _keys(owner, card) if line.replace(owner, "card any") not in shared
        )


def _settings():
    for key, game in GAMES.items():
        for setting in game.settings:
            owner = f"game {key}: setting {setting.name}"
            yield f"{owner} defaults to {setting.default}"
            yield from (f"{owner} may be {value}" for value, _ in setting.meanings)
        yield from (f"game {key}: section {words.column}" for words in game.words)


def _program():
    yield from (f"environment {name.upper()}" for name in Settings.model_fields)
    for name in inspect.signature(create_bot).parameters:
        yield f"python bot.app.create_bot: takes {name}"
    (commands,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in commands.choices.items():
        yield (owner := f"tickwright {name}")
        for action in parser._actions:
            for flag in action.option_strings or [action.dest]:
                yield f"{owner}: {flag}"
                yield from (f"{owner}: {flag} may be {each}" for each in action.choices or ())
                yield from [f"{REQUIRED}{owner}: {flag}"] * action.required


def _packs():
    yield from _keys("pack", Pack)
    yield from (f"shipped pack {name}" for name in SHIPPED)
    core = core_content(V03)
    yield from (f"core pack names {name}" for name in (*core.actions, *core.tracks))
    # Open cards and posted buttons hold the names and ids of the shipped tables' rows.
    for content in (core, core_content(PUBLISHED)):
        for row in content.table("entanglement").rows:
            yield from (f"card entanglement.{f}: may be {row.name}" for f in ("options", "picked"))
        for row in content.table("overindulgence").rows:
            yield f"button card overindulgence pick: argument 1 may be {row.id}"


def _digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _stored():
    for file in (revisions.MIGRATIONS / "versions").glob("*.py"):
        yield f"migration {file.stem}: {_digest(file.read_text(encoding='utf-8'))}"
    columns = {
        game: {
            name: sorted(layout.row_columns(cls)) for name, cls in layout.kinds_of_row(game).items()
        }
        for game in GAMES
    }
    chosen = {line for line in _settings() if " may be " in line}
    held = [columns, sorted(layout.history_columns()), sorted({*_cards(), *chosen})]
    yield f"export version {layout.VERSION}: {_digest(json.dumps(held, sort_keys=True))}"
