"""The packs that come with the bot. A campaign takes a copy, so editing one changes no campaign."""

from functools import cache
from importlib.resources import files

CORE = "Core"
# Each pack's name, and its file.
SHIPPED = {CORE: "core.toml", "Winter Road": "winter-road.toml"}


@cache
def shipped_text(name: str) -> str:
    return (files(__name__) / SHIPPED[name]).read_text(encoding="utf-8")
