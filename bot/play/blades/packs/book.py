"""Stores an imported book as a pack of the campaign."""

from collections.abc import Iterator, Sequence

from bot.play.blades.content import parsed
from bot.play.blades.context import BladesContext
from bot.play.blades.packs import edits
from bot.play.core.sheet_reader import leave_out
from bot.readers.book import PACK_NAME, Book
from bot.readers.records import BookRecord
from bot.rules.blades.packs.format import Pack
from bot.rules.blades.packs.parts import Entry
from bot.rules.blades.packs.writer import toml_of
from bot.rules.names import fold
from bot.store.blades.packs import PackRow

_NOUNS = {"playbook": "playbook", "crew_type": "crew type", "ability": "ability", "item": "item"}
# A change holds an entry's noun, its name, whether it is new, and a line for each key.
Change = tuple[str, str, bool, list[str]]


def take(ctx: BladesContext, records: Sequence[BookRecord]) -> list[Change]:
    """Add the records to the book's pack, and return the entries that are new or differ."""
    row = ctx.first(PackRow, folded=fold(PACK_NAME))
    earlier = parsed(row.text) if row else None
    book = Book(earlier, ctx.content)
    pack = book.with_records(records)
    for each in book.unread:
        leave_out(ctx, each)
    changes = list(_changes(earlier or Pack(format=pack.format, name=pack.name), pack))
    if changes:
        edits.put(ctx, toml_of(pack))
    return changes


def _changes(before: Pack, after: Pack) -> Iterator[Change]:
    for table, noun in _NOUNS.items():
        had = {entry.name: entry for entry in before.entries[table]}
        for entry in after.entries[table]:
            if entry != had.get(entry.name):
                yield noun, entry.name, entry.name not in had, list(_described(entry))
    for name, values in after.lists:
        if values != (was := getattr(before.lists, name)):
            yield "list", name.capitalize(), not was, [", ".join(values)]


def _described(entry: Entry) -> Iterator[str]:
    keys = entry.model_dump(mode="json", exclude_unset=True, exclude={"name", "unlinked"})
    if text := keys.pop("text", ""):
        yield text
    for name, value in keys.items():
        if isinstance(value, dict):
            value = [f"{action} {dots}" for action, dots in value.items()]
        if isinstance(value, list):
            value = " · ".join(", ".join(v) if isinstance(v, list) else str(v) for v in value)
        if name == "common":
            yield "Anyone may carry it" if value else ""
        elif value != "" and (name, value) != ("of", "character"):
            yield f"{'Kind' if name == 'of' else name.capitalize()}: {value}"
