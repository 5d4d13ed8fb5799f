"""An archive as the bytes of a file."""

import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, Column

from bot.play.archive import layout
from bot.play.archive.layout import Archive
from bot.store.journal import Values

_encode = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode


def as_json(archive: Archive) -> bytes:
    """A row to a line: short enough to send, and easy to search and compare."""
    kinds = layout.kinds_of_row(archive.game)
    tables = ",\n".join(
        f"    {_encode(name)}: {_listed(rows, layout.row_columns(kinds[name]), '    ')}"
        for name, rows in archive.rows.items()
    )
    campaign = {"name": archive.name, "game": archive.game, "last_id": archive.last_id}
    parts = {
        "format": _encode(layout.FORMAT),
        "version": _encode(layout.VERSION),
        "campaign": _encode(campaign),
        "tables": f"{{\n{tables}\n  }}",
        "history": _listed(archive.history, layout.history_columns(), "  "),
    }
    body = ",\n".join(f'  "{key}": {text}' for key, text in parts.items())
    return f"{{\n{body}\n}}\n".encode()


def _listed(rows: Iterable[Values], columns: Mapping[str, Column[Any]], indent: str) -> str:
    # Discord's ids go as text: many JSON tools round a number that large.
    ids = [key for key, column in columns.items() if isinstance(column.type, BigInteger)]
    lines = ",\n".join(
        f"{indent}  {_encode(row | {key: str(row[key]) for key in ids if row[key] is not None})}"
        for row in rows
    )
    return f"[\n{lines}\n{indent}]" if lines else "[]"


def zipped(name: str, content: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as folder:
        folder.writestr(name, content)
    return packed.getvalue()
