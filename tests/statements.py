"""Counts what a command sends to the database."""

from collections import Counter

from sqlalchemy import event
from sqlalchemy.engine import Engine


async def statements(interaction):
    """How often each is sent, by its first and last words. Redraws are included."""
    seen = Counter()

    def note(_connection, _cursor, statement, *_):
        words = statement.split()
        seen[" ".join([*words[:4], "…", *words[4:][-8:]])] += 1

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await interaction
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    return seen
