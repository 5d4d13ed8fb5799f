"""Files at the edge of what an upload may be: small on the wire, and huge once read."""

import asyncio
import gzip
import io
import itertools
import json
import zipfile

from PIL import Image

from benchmarks.tables import set_a_small_table
from benchmarks.wire import Upload
from bot.play.blades import content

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


def unclosed_tags(shrink):
    notes = json.dumps(
        {"name": "Ash", "type": "npc", "system": {"notes": "<a " * (490_000 // shrink)}}
    )
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ash.json", notes)
    return Upload("actors.zip", packed.getvalue())


def _pack(name, effect, each, abilities):
    effects = ",".join([effect] * each)
    entries = (f'{{name="{name} {n}",effects=[{effects}]}}' for n in range(abilities))
    text = f'format=1\nname="{name}"\nability=[{",".join(entries)}]'
    return Upload("pack.toml", text.encode())


def empty_effects(shrink):
    return _pack("Empty", "{}", 20, 2_000 // shrink)


def most_effects(shrink, name="Dense"):
    return _pack(name, "{dice=1}", 20, 2_000 // shrink)


def _picture(side, mode, kind, **options):
    Image.new(mode, (side, side)).save(file := io.BytesIO(), kind, **options)
    return Upload(f"portrait.{kind}", file.getvalue())


def vast_jpeg(shrink):
    return _picture(13_000 if shrink == 1 else 4_200, "L", "JPEG", progressive=True)


def largest_jpeg(shrink):
    return _picture(4_100 // shrink, "RGB", "JPEG", progressive=True, subsampling=0)


def largest_webp(shrink):
    return _picture(2_640 // shrink, "RGBA", "WEBP", method=0)


# Each file has the command that takes it, and words of its answer.
HEAVIEST = {
    "650,000 entries": (long_history, "campaign import", "Imported"),
    "a million unknown keys": (unknown_keys, "campaign import", "can't be imported"),
    "two million empty rows": (empty_rows, "campaign import", "can't be imported"),
    "60 MB of one text": (one_long_text, "campaign import", "can't be imported"),
    "490,000 unclosed HTML tags": (unclosed_tags, "import", "1 person"),
    "a pack of 40,000 empty effects": (empty_effects, "pack add", "can't be used"),
    "a pack of 40,000 effects": (most_effects, "pack add", "Pack added"),
    "a 13,000-pixel progressive JPEG": (vast_jpeg, "portrait", "million pixels"),
    "the largest progressive JPEG": (largest_jpeg, "portrait", "Portrait updated"),
    "the largest WebP": (largest_webp, "portrait", "Portrait updated"),
}


async def send(wire, command, file):
    """Send a file from the server of a small table."""
    gm = wire.seat()
    if command == "portrait":
        body, menu = (await gm.slash("character edit")).controls()[0]
        portrait = [each for each in menu["options"] if each["label"].startswith("Portrait")]
        return await gm.submit(await gm.use(body, menu | {"options": portrait}), lambda _: "", file)
    # An import makes a campaign, so it needs a server that has none.
    return await (wire.seat(500) if command == "campaign import" else gm).slash(command, file=file)


async def uploading(wire, share, timed):
    """A scene for `heavy.measure`. The longest history is among the floods."""
    await set_a_small_table(gm := wire.seat())
    for name, (make, command, words) in itertools.islice(HEAVIEST.items(), 1, None):
        file = await asyncio.to_thread(make, share)
        (await timed(f"An upload of {name}", send(wire, command, file))).says(words)
    (await gm.slash("pack add", file=most_effects(share, "Denser"))).says("Pack added")
    content._packs.clear()
    content._contents.clear()
    roll = gm.slash("roll action", action="prowl")
    (await timed("The first roll after a restart, with two such packs", roll)).is_public()
