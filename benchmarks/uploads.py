"""Files at the edge of what an upload may be: small on the wire, and huge once read."""

import gzip

from benchmarks.wire import Upload

_HEAD = (
    '{"format":"tickwright-campaign","version":1,'
    '"campaign":{"name":"Huge","game":"blades-0.3","last_id":5},'
)
_ENTRY = '{"number":%d,"at":"2026-01-01T20:15:00Z","act":"a","status":"final","summary":"a"}'


def _export(rest):
    return Upload("huge.json.gz", gzip.compress(f"{_HEAD}{rest}}}".encode(), compresslevel=1))


def long_history(shrink):
    entries = ",".join(_ENTRY % number for number in range(1, 650_000 // shrink))
    return _export(f'"tables":{{}},"history":[{entries}]')


def unknown_keys(shrink):
    keys = ",".join(f'"k{number}":0' for number in range(1_000_000 // shrink))
    return _export(f'"tables":{{"clocks":[{{{keys}}}]}},"history":[]')


def empty_rows(shrink):
    rows = ",".join(["{}"] * (1_900_000 // shrink))
    return _export(f'"tables":{{"clocks":[{rows}]}},"history":[]')


def one_long_text(shrink):
    name = "🔥" + "a" * (60_000_000 // shrink)
    return _export(f'"tables":{{"clocks":[{{"id":3,"name":"{name}"}}]}},"history":[]')


# The command that takes each, and words of its answer.
HEAVIEST = {
    "650,000 entries": (long_history, "campaign import", "Imported"),
    "a million unknown keys": (unknown_keys, "campaign import", "can't be imported"),
    "two million empty rows": (empty_rows, "campaign import", "can't be imported"),
    "60 MB of one text": (one_long_text, "campaign import", "can't be imported"),
}
