"""Writes the reference pages of docs/ from the commands and the rules."""

import json
import re
import sys
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from bot.play.core.campaign_context import CampaignContext  # noqa: E402
from bot.play.core.game import GAMES  # noqa: E402
from bot.rules import clocks  # noqa: E402
from bot.rules.blades.packs.schema import pack_schema  # noqa: E402
from bot.rules.reference import Source  # noqa: E402
from tests.tree import COMMANDS, GROUPS  # noqa: E402

_WRITTEN = "<!-- Written by scripts/write_docs.py. Change the source, then run it. -->"
_TYPES = {
    "str": "text",
    "int": "number",
    "bool": "true or false",
    "Person": "member",
    "Role": "role",
    "Upload": "file",
}
_MARKS = {
    Source.GAME: "",
    Source.STAND_IN: " **(SRD stand-in)**",
    Source.RULING: " **(our ruling)**",
}


def pages():
    rules = {f"rules-{key}.md": _rules(game) for key, game in GAMES.items()}
    schema = {"pack.schema.json": json.dumps(pack_schema(), indent=1) + "\n"}
    written = {"commands.md": _commands(), **rules, **schema}
    return {ROOT / "docs" / name: text for name, text in written.items()}


def _commands():
    by_root = groupby(sorted(COMMANDS), key=lambda name: name.split()[0])
    roots = {root: [COMMANDS[name] for name in names] for root, names in by_root}
    lines = [
        "# Commands",
        _WRITTEN,
        "Options in **bold** are required. [What you can type](typing.md) covers names, sheet\n"
        "lines, dice and limits. See also [who may do what](gms.md#who-may-do-what).",
        " · ".join(f"[/{root}](#{root})" for root in roots),
    ]
    for root, commands in roots.items():
        lines += [f"## /{root}", *([f"{GROUPS[root]}."] if root in GROUPS else [])]
        for command in commands:
            if command.name != root:
                lines.append(f"### /{command.name}")
            lines.append(re.sub(r"(?<![.?…])$", ".", command.description) + _where(command))
            if rows := list(map(_option, command.options)):
                lines.append("\n".join(["| Option | Takes | Meaning |", "|---|---|---|", *rows]))
    return "\n\n".join(lines) + "\n"


def _where(command):
    if command.anywhere:
        return " Works anywhere, DMs included."
    return (
        "" if issubclass(command.needs, CampaignContext) else " Needs no campaign in the channel."
    )


def _option(declared):
    takes = ", ".join(f"`{choice}`" for choice in declared.choices) or _TYPES[declared.takes]
    name = f"**`{declared.name}`**" if declared.required else f"`{declared.name}`"
    return f"| {name} | {takes} | {declared.description.replace('|', '/')} |"


def _rules(game):
    settings = {setting.name: setting.default for setting in game.settings}
    lines = [
        f"# The rules of {game.title}, as the bot applies them",
        _WRITTEN,
        f"For a campaign with `game:{game.key}` and default settings; `/rules` follows yours.\n"
        "An unmarked rule is from the game. A marked one fills a gap in it.",
    ]
    # The table at the end says all that a topic of settings would.
    for topic in (*(t for t in game.topics(settings) if t.name != "Settings"), clocks.TOPIC):
        lines += [
            f"## {topic.name}",
            "\n".join(f"- {r.text}{_MARKS[r.source]}" for r in topic.rules),
        ]
        if topic.commands:
            lines.append(" ".join(f"`/{name.lstrip('/')}`" for name in topic.commands))
    rows = (
        f"| `{setting.name}` | `{value}`{' (default)' if value == setting.default else ''} "
        f"| {meaning} |"
        for setting in game.settings
        for value, meaning in setting.meanings
    )
    lines += ["## Settings", "\n".join(["| Name | Value | Meaning |", "|---|---|---|", *rows])]
    return "\n\n".join(lines) + "\n"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
