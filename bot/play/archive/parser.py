"""From an uploaded file's bytes to plain JSON values, in bounded memory."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from itertools import accumulate
from typing import Any

from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.words import shortened

TOO_DEEP = f"it is nested more than {limits.IMPORT_DEPTH} levels deep"
_NESTING = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1)


class BadFile(Refusal):
    """Why an upload can't be imported, and where in it."""

    def __init__(self, cause: str, place: str = "") -> None:
        self.fault = f"{'At ' + place + ': ' if place else ''}{cause.rstrip('.')}."
        super().__init__(f"That file can't be imported. {self.fault} Nothing was written.")


def too_large(content: bytes) -> str:
    """Why this JSON is more than an import will parse, if it is."""
    if len(content) > limits.IMPORT_UNPACKED_BYTES:
        return f"Unpacked, it is over the limit of {limits.IMPORT_UNPACKED_BYTES >> 20} MiB"
    # Each value costs far more in memory than the few bytes that it takes to write.
    if sum(map(content.count, b",[{")) > limits.IMPORT_VALUES:
        return f"It holds more than the limit of {limits.IMPORT_VALUES:,} values"
    return ""


def parse(content: bytes) -> Any:
    """Plain, gzipped or zipped, in any of the encodings that `json` reads."""
    content = _unpacked(content)
    if why := too_large(content):
        raise BadFile(why)
    if not content.strip():
        raise BadFile("It is empty")
    try:
        return json.loads(content, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        if not error.doc[error.pos :].strip() or cause == "unterminated string":
            cause = "it ends too soon"
        advice = "Use the .json or .json.zip file from /campaign export"
        place = f"line {error.lineno:,}, column {error.colno:,}"
        raise BadFile(f"this is not valid JSON ({cause}). {advice}", place) from None
    except UnicodeDecodeError as error:
        cause = "this is not Unicode text. Save the export as UTF-8"
        raise BadFile(cause, _at(content, error.start)) from None
    except RecursionError:
        depths = accumulate(_NESTING.get(byte, 0) for byte in content)
        spot = next((at for at, depth in enumerate(depths) if depth > limits.IMPORT_DEPTH), 0)
        raise BadFile(TOO_DEEP, _at(content, spot)) from None
    except ValueError:
        found = re.search(rb"\d{100}", content)
        raise BadFile(
            "this number is too long", _at(content, found.start()) if found else ""
        ) from None


def _unpacked(content: bytes) -> bytes:
    """Unpacks one byte past the limit at most, whatever size the file claims to have."""
    most = limits.IMPORT_UNPACKED_BYTES + 1
    try:
        if content.startswith(b"\x1f\x8b"):
            return gzip.GzipFile(fileobj=io.BytesIO(content)).read(most)
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as folder, folder.open(_one(folder)) as file:
                return file.read(most)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        raise BadFile("It is compressed, but damaged, cut short or locked by a password") from None
    return content


def _one(folder: zipfile.ZipFile) -> zipfile.ZipInfo:
    found = [
        file
        for file in folder.infolist()
        if file.filename.lower().endswith(".json") and not file.filename.startswith("__MACOSX/")
    ]
    if len(found) != 1:
        raise BadFile(f"A zip must hold one .json file, and this holds {len(found)}")
    # The other methods unpack without a bound.
    if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadFile("It is zipped by an unusual method. Zip it with Deflate")
    return found[0]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        row = f" with id {found['id']}" if isinstance(found.get("id"), int) else ""
        raise BadFile(f"The key {quoted(key)} comes twice in one object{row[:30]}")
    return found


def quoted(value: object) -> str:
    """A value from the file, short and safe to repeat in a refusal."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    shown = json.dumps(value[:50] if isinstance(value, str) else value, ensure_ascii=False)
    return shortened(shown.encode(errors="backslashreplace").decode(), 50)


def _at(content: bytes, position: int) -> str:
    line, start = content.count(b"\n", 0, position) + 1, content.rfind(b"\n", 0, position)
    return f"line {line:,}, column {position - start:,}"
