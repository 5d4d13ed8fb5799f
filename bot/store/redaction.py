"""Hiding works backwards: the journal's mentions of a hidden row are kept from the players.

An entry keeps its words. `hidden_parts` lists which of them name a hidden row, and `redacted` is
what is left. Entries are marked when the row is hidden and not when they are read, so a player who
later uses the same name by chance learns nothing, and deleting the row does not bring them back.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import (
    Connection,
    Text,
    bindparam,
    cast,
    false,
    func,
    or_,
    select,
    true,
    union_all,
    update,
)

from bot.rules.hidden_names import OWN_WORDS, stem, telling_words
from bot.store.base import Hideable
from bot.store.clocks import Clock
from bot.store.factions import Faction
from bot.store.journal import IS_MARKED, NOTE_PART, Change, Entry, row_classes
from bot.store.notes import NoteRow
from bot.store.npcs import Npc
from bot.store.searches import Narrow, not_narrowed
from bot.store.text import holds

# A summary's parts are its headline, which is part 0, and then each of its details.
_HEADLINE = "0"
_SEPARATOR = " · "
_TARGET = "Target: "
# With more names than this, reading every entry is quicker than asking the database to filter.
_MOST_SOUGHT = 8
_SAID = func.coalesce(func.nullif(Entry.summary, ""), Entry.secret_summary)


@dataclass
class Secret:
    """A row that is hidden now, or a clock whose progress is."""

    row_id: int
    # The row is hidden by this column: "hidden" or "veiled".
    column: str
    # The names are all that the row has had, and a clock's outcome.
    names: set[str]
    is_note: bool = False
    # A person or a faction is talked of before it has a row, and by a part of its name.
    is_someone: bool = False
    # This entry made the row. An imported row has none.
    made_in: int = 0
    was_public: bool = False
    # These public names contain one of the row's own, as "Orlan Vance" contains "Orlan".
    lookalikes: list[str] = field(default_factory=list)
    # These are the stems of someone's name that no public name has.
    parts: set[str] = field(default_factory=set)

    @property
    def key(self) -> str:
        return f"{self.row_id}.{self.column}"

    def found(self, text: str, typed: str | None = None) -> set[str]:
        """Return the names and words that give the secret away in this text.

        A part of a name counts only in `typed`, which is as much as a person may have written.
        """
        words = _words(text)
        for lookalike in self.lookalikes:
            words = words.replace(lookalike, " ")
        progress = r"\d+ / " if self.column == "veiled" else ""
        whole = {
            name for name in self.names if re.search(re.escape(_words(name)) + progress, words)
        }
        # A word before a number is the label of a reading, as in "Hull 2/4".
        loose = re.findall(r"\w+\b(?! \d+/)", text if typed is None else typed)
        return whole | {word for word in loose if stem(word) in self.parts}


def flipped_by(
    connect: Callable[[], Connection], campaign_id: int, changes: Sequence[Change], narrow: Narrow
) -> tuple[set[str], list[Secret]]:
    """Return the keys of all that these changes hid or revealed, and the secrets among them."""
    is_secret = {
        f"{change['id']}.{column}": change["after"][column]
        for change in changes
        if change["before"] and change["after"]
        for column in change["after"].keys() & {"hidden", "veiled"}
    }
    made = {
        f"{change['id']}.hidden": after["name"]
        for change in changes
        if change["table"] in (Npc.__tablename__, Faction.__tablename__)
        if not change["before"] and (after := change["after"] or {}).get("hidden")
    }
    # The players know a new secret only if it has been the target of their score all along.
    target = _latest_target(connect(), campaign_id) if made else ""
    known = {key for key, name in made.items() if _sans_article(name) == target}
    hidden = known.union(filter(is_secret.get, is_secret))
    secrets = _secrets(connect(), campaign_id, hidden, known, narrow) if hidden else []
    return known.union(is_secret), secrets


def follow_changes(
    connection: Connection, campaign_id: int, changes: Sequence[Change], narrow: Narrow
) -> None:
    """Bring the journal up to date with whatever these changes hid or revealed."""
    flipped, secrets = flipped_by(lambda: connection, campaign_id, changes, narrow)
    if flipped:
        _redact(connection, campaign_id, secrets, flipped, narrow=narrow)


def redact_entry(
    connection: Connection, campaign_id: int, number: int, keys: Collection[str], narrow: Narrow
) -> None:
    """Mark a new entry, which may repeat what was typed before these secrets were hidden."""
    secrets = _secrets(connection, campaign_id, keys, keys, narrow)
    _redact(connection, campaign_id, secrets, (), since=number)


def redact_all(connection: Connection, campaign_id: int) -> None:
    """Mark a journal that was written before entries could be redacted."""
    _redact(connection, campaign_id, _secrets(connection, campaign_id, None), ())


def withhold(entry: Entry) -> None:
    """Keep a whole entry from the players for good."""
    entry.hidden_parts, entry.redacted = f"{entry.hidden_parts} all:{_HEADLINE}".strip(), ""


def _latest_target(connection: Connection, campaign_id: int) -> str:
    starts = select(Entry.summary).filter_by(campaign_id=campaign_id, act="score start")
    latest = connection.scalar(starts.order_by(Entry.number.desc()).limit(1)) or ""
    targets = (part.removeprefix(_TARGET) for part in _parts(latest) if part.startswith(_TARGET))
    return _sans_article(next(targets, ""))


def _redact(
    connection: Connection,
    campaign_id: int,
    secrets: Sequence[Secret],
    flipped: Collection[str],
    since: int = 0,
    narrow: Narrow = not_narrowed,
) -> None:
    by_stem: dict[str, list[Secret]] = {}
    for secret in secrets:
        firsts = {stem("".join(_words(name).split()[:1])) for name in secret.names}
        for each in firsts | secret.parts:
            by_stem.setdefault(each, []).append(secret)
    names = {name for secret in secrets for name in secret.names | secret.parts}
    said = _SAID.concat(" ").concat(Entry.note)
    named = [true()] if len(names) > _MOST_SOUGHT else [holds(said, name[:20]) for name in names]
    entries = select(Entry.number, _SAID, Entry.summary, Entry.note, Entry.hidden_parts).where(
        Entry.campaign_id == campaign_id,
        Entry.number >= since if since else true(),
        narrow(("naming", frozenset(names)), or_(IS_MARKED, *named)) if named else IS_MARKED,
    )
    updates = []
    for number, text, summary, note, stored in connection.execute(entries).all():
        marks = {mark for mark in stored.split() if mark.partition(":")[0] not in flipped}
        for word in set(_words(f"{text} {note}").split()):
            for secret in by_stem.get(stem(word), ()):
                could_name = secret.is_someone or number >= secret.made_in
                if could_name and (summary or not secret.is_note):
                    marks.update(f"{secret.key}:{at}" for at in _naming(secret, text, note))
        if marks != set(stored.split()):
            parts, left = " ".join(sorted(marks)), _without(summary, marks)
            updates.append({"entry": number, "hidden_parts": parts, "redacted": left})
    if updates:
        one = (Entry.campaign_id == campaign_id, Entry.number == bindparam("entry"))
        connection.execute(update(Entry).where(*one), updates)


def _secrets(
    connection: Connection,
    campaign_id: int,
    flipped: Collection[str] | None,
    known: Collection[str] = (),
    narrow: Narrow = not_narrowed,
) -> list[Secret]:
    """Load the secrets that the players once knew: all of them, or those among `flipped`."""
    found, public = [], []
    for cls, name, outcome, veiled in (
        (Npc, Npc.name, Npc.name, false()),
        (Faction, Faction.name, Faction.name, false()),
        (Clock, Clock.name, Clock.outcome, Clock.veiled),
        (NoteRow, NoteRow.title, NoteRow.title, false()),
    ):
        rows = select(cls.id, name, outcome, cls.hidden, veiled).filter_by(campaign_id=campaign_id)
        for row_id, called, also, is_hidden, is_veiled in connection.execute(rows):
            if is_hidden:
                own = {called, also} - {""}
                found.append(Secret(row_id, "hidden", own, cls is NoteRow, cls in (Npc, Faction)))
            elif cls is not NoteRow:
                public.append(called)
            if is_veiled:
                found.append(Secret(row_id, "veiled", {called}))
    found = [secret for secret in found if flipped is None or secret.key in flipped]
    if not found:
        return []
    _read_history(connection, campaign_id, found, narrow)
    public = [] if all(secret.is_note for secret in found) else list(map(_words, public))
    for secret in (each for each in found if each.key in known):
        secret.was_public |= not any(_words(name) in public for name in secret.names)
    found = [each for each in found if each.was_public or not (each.made_in or each.key in known)]
    if any(secret.is_someone for secret in found):
        common = telling_words(" ".join([*public, *_other_names(connection, campaign_id)]))
        for secret in (each for each in found if each.is_someone):
            secret.parts = telling_words(" ".join(secret.names)) - common - OWN_WORDS
    for secret in found:
        own = set(map(_words, secret.names))
        longer = [each for name in own for each in public if name in each]
        secret.lookalikes = [each for each in longer if each not in own]
    return found


def _other_names(connection: Connection, campaign_id: int) -> Iterable[str]:
    """Return the names that can't be hidden, such as the characters' and the crew's."""
    classes = (cls for cls in row_classes().values() if not issubclass(cls, Hideable))
    tables = [cls.__table__.c for cls in classes if "name" in cls.__table__.c]
    each = (select(table.name).where(table.campaign_id == campaign_id) for table in tables)
    return connection.scalars(union_all(*each))


def _read_history(
    connection: Connection, campaign_id: int, secrets: Iterable[Secret], narrow: Narrow
) -> None:
    """Fill in when each was made, what it used to be called, and whether it was ever public."""
    by_id: dict[int, list[Secret]] = {}
    for secret in secrets:
        by_id.setdefault(secret.row_id, []).append(secret)
    keys = ("hidden", "veiled", "folded", "title", "outcome")
    relevant = or_(*(cast(Entry.changes, Text).contains(f'"{key}":') for key in keys))
    if len(by_id) <= _MOST_SOUGHT:
        relevant &= or_(*(cast(Entry.changes, Text).contains(str(each)) for each in by_id))
    relevant = narrow(("history", frozenset(by_id)), relevant)
    entries = select(Entry.number, Entry.changes).where(Entry.campaign_id == campaign_id, relevant)
    for number, changes in connection.execute(entries):
        for change in changes:
            for secret in by_id.get(change["id"], ()):
                if change["before"] is None:
                    secret.made_in = number
                texts = ("name",) if secret.column == "veiled" else ("name", "title", "outcome")
                for values in (change["before"] or {}, change["after"] or {}):
                    secret.names.update(values[key] for key in texts if values.get(key))
                    secret.was_public |= values.get(secret.column) is False


def _naming(secret: Secret, text: str, note: str) -> Iterator[str]:
    """Yield the numbers of the parts that give the secret away."""
    if secret.is_note:
        # The journal has a note's title only as the remark on the note's own entries.
        if note in secret.names:
            yield _HEADLINE
        return
    if secret.found(note):
        yield NOTE_PART
    for at, part in enumerate(_parts(text)):
        # What a person typed follows a label, as in "Detail: …".
        if secret.found(part, part.partition(": ")[2]):
            yield str(at)


def _without(summary: str, marks: Collection[str]) -> str | None:
    hidden = {mark.partition(":")[2] for mark in marks} - {NOTE_PART}
    if not hidden:
        return None
    if _HEADLINE in hidden:
        return ""
    headline, *details = (part for at, part in enumerate(_parts(summary)) if str(at) not in hidden)
    return f"{headline}\n{_SEPARATOR.join(details)}".strip()


def _parts(summary: str) -> list[str]:
    headline, _, details = summary.partition("\n")
    return [headline, *details.split(_SEPARATOR)]


def _sans_article(name: str) -> str:
    return _words(name).removeprefix(" the ").strip()


def _words(text: str) -> str:
    """Put each word and sign between spaces, so that `in` matches whole words only."""
    return " ".join(["", *re.findall(r"\w+|\S", text.casefold()), ""])
