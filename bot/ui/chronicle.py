"""The chronicle: a campaign in Markdown, for its GM to read."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import groupby

from bot.play.archive import layout
from bot.play.archive.exports import Export, encoded
from bot.play.core import marks, portraits
from bot.play.core.game import GAMES
from bot.play.history.story import beats
from bot.rules import limits
from bot.rules.words import listed
from bot.store.base import Named, Row
from bot.store.campaigns import ChosenSetting
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.journal import EntryStatus, Values, references_of
from bot.store.notes import NoteRow
from bot.store.npcs import Npc, Tie
from bot.ui.text import escaped

# These columns are only of use to the bot, or are said another way.
_UNSAID = re.compile("id|name|folded|picked|race|filled|segments|grid_.*|digest|place")
# Dice can't be taken for a link, and many will read the file as plain text.
_ESCAPED_DICE = re.compile(r"\\(\[[0-9, ]+\])(?![(:])")


def chronicle(export: Export) -> bytes:
    return encoded(f"{line}\n" for line in _Writer(export).lines())


class _Writer:
    def __init__(self, export: Export) -> None:
        self._export, self._archive = export, export.archive
        self._names: dict[int, str] = {}
        self._tops: dict[type[Row], list[Values]] = {}
        # A row that belongs to another, as a skill does to its character, is listed under it.
        self._parts: dict[int, list[tuple[type[Row], Values]]] = {}
        # Rows that are only a name and a number, as an action's dots are, go on its line.
        self._ratings: dict[int, list[Values]] = {}
        for cls, row in self._archive.each_row():
            if "name" not in row or cls is ChosenSetting or row["name"].endswith("_uses"):
                continue  # Cards, votes and other bookkeeping are left out.
            self._names[row["id"]] = row["name"]
            if "value" in row and _part_of(cls):
                self._ratings.setdefault(row[_part_of(cls)], []).append(row)
            elif whole := _part_of(cls):
                self._parts.setdefault(row[whole], []).append((cls, row))
            else:
                self._tops.setdefault(cls, []).append(row)
        self._ties: dict[int, list[str]] = {}
        for tie in self._archive.rows[Tie.__tablename__]:
            said = f"{tie['kind'].capitalize()} of {self._names[tie['character_id']]}"
            self._ties.setdefault(tie["npc_id"], []).append(said)
        # The bot keeps no usernames, so a player goes by their active character.
        characters = self._archive.rows[Character.__tablename__]
        by_age = sorted(characters, key=lambda row: (not row["retired"], row["picked"]))
        self._people = {row["owner_id"]: f"{row['name']}'s player" for row in by_age}
        self._people |= dict.fromkeys(export.gm_ids, "the GM") | {None: "someone"}

    def lines(self) -> Iterator[str]:
        archive, export = self._archive, self._export
        yield f"# {self._said(archive.name)}\n"
        yield f"{GAMES[archive.game].title}, as of {_day(export.at)}. Times are in UTC."
        yield "**For the GM: this holds the campaign's secrets.**\n"
        yield "Settings: " + ", ".join(f"`{k}` {v}" for k, v in export.settings.items()) + "."
        yield from self._sessions()
        for cls in sorted(self._tops, key=lambda cls: not issubclass(cls, Character)):
            rows = self._tops[cls]
            plural = "s" if issubclass(cls, Named) or len(rows) > 1 else ""
            heading = "People" if cls is Npc else cls.noun.capitalize() + plural
            yield f"\n## {heading}\n"
            for row in rows:
                yield from self._row(cls, row, "")
        yield from self._notes()
        yield "\n## History"
        for _, day in groupby(archive.history, lambda entry: entry["at"].date()):
            entries = list(day)
            yield f"\n### {_day(entries[0]['at'])}\n"
            yield from map(self._entry, entries)

    def _sessions(self) -> Iterator[str]:
        """Yield each game session's story, as /recap tells it but with the secrets."""
        sessions, stories = self._export.game_sessions, dict[int, list[str]]()
        for entry in self._archive.history:
            if entry["status"] != EntryStatus.FINAL:
                continue
            said = entry["secret_summary"] or entry["summary"]
            for beat in beats([(entry["act"], said, entry["note"], bool(entry["dice"]))]):
                line = self._said(beat.text)
                at = bisect_left(sessions, entry["number"], key=lambda each: each.after) - 1
                story = stories.setdefault(sessions[at].number, [])
                if beat.label:
                    line = f"**{self._said(beat.label)}**: {line}"
                story.append(f"- **{line}**" if beat.style == "strong" else f"- {line}")
        notes = self._archive.rows[NoteRow.__tablename__]
        summaries = {note["session"]: note["text"] for note in notes if note["session"]}
        for number in sorted({*stories, *summaries}):
            yield f"\n## Game session {number}\n"
            yield from (f"{line}\n" for line in self._paragraphs(summaries.get(number, "")))
            yield from stories.get(number, ())

    def _notes(self) -> Iterator[str]:
        notes = [note for note in self._archive.rows[NoteRow.__tablename__] if not note["session"]]
        if notes:
            yield "\n## Notes\n"
        for note in notes:
            by = escaped(self._who(note["author_id"])) + (", hidden" if note["hidden"] else "")
            yield f"- **{self._said(note['title'])}** (by {by})"
            yield from (f"  - {line}" for line in self._paragraphs(note["text"]))

    def _paragraphs(self, text: str) -> list[str]:
        return [self._said(line.strip()) for line in text.splitlines() if line.strip()]

    def _row(self, cls: type[Row], row: Values, indent: str) -> Iterator[str]:
        brief, texts = self._details(cls, row)
        if cls is Clock:
            brief.insert(0, f"{row['filled']}/{row['segments']}")
        brief += map(self._said, self._ties.get(row["id"], ()))
        ratings = [each for each in self._ratings.get(row["id"], ()) if each["value"]]
        if ratings:
            texts.insert(0, " · ".join(f"{self._label(r['name'])} {r['value']}" for r in ratings))
        name = self._label(row["name"]) if "value" in row else self._said(row["name"])
        name = name or cls.noun.capitalize()
        yield f"{indent}- " + ": ".join(filter(None, (f"**{name}**", " · ".join(brief))))
        yield from (f"{indent}  - {text}" for text in texts)
        for part in self._parts.get(row["id"], ()):
            yield from self._row(*part, f"{indent}  ")

    def _label(self, key: str) -> str:
        return self._said(key.removesuffix("_count").replace("_", " ").capitalize())

    def _details(self, cls: type[Row], row: Values) -> tuple[list[str], list[str]]:
        """Return the numbers and short words for a row's line, and its longer texts."""
        brief, texts, pointers = [], [], dict(references_of(cls))
        readings = self._export.readings.get(row["id"], {})
        for key, column in layout.row_columns(cls).items():
            value = row[key]
            unsaid = _UNSAID.fullmatch(key) or key == _part_of(cls) or column.info.get("personal")
            if key in readings:
                brief += [readings[key]] if readings[key] else []
                continue
            # Only a file, such as a pack's, has more room than a text.
            if unsaid or not value or (getattr(column.type, "length", 0) or 0) > limits.IMPORT_TEXT:
                continue
            plain = re.sub(r"_(id|\d)$", "", key).replace("_", " ").capitalize()
            label, top = cls.gauges.get(key, ("NPC" if key == "npc" else plain, None))
            if key in pointers:
                if value in self._names:
                    brief.append(f"{label} {self._said(self._names[value])}")
            elif value is True:
                brief.append(label)
            elif key in cls.ladders:
                brief.append(cls.ladders[key][value])
            elif isinstance(value, int):
                brief.append(f"{label} {value}" + (f"/{top}" if top else ""))
            elif key in ("kind", "quality"):
                brief.append(self._said(value))
            else:
                texts.append(f"{label}: {self._said(portraits.in_words(str(value)))}")
        return brief, texts

    def _entry(self, entry: Values) -> str:
        headline, _, details = (entry["secret_summary"] or entry["summary"]).partition("\n")
        flags = ["undone"] if entry["status"] == EntryStatus.UNDONE else []
        if entry["secret_summary"]:
            flags.append("partly secret" if entry["summary"] else "secret")
        parts = [f"- {entry['at']:%H:%M} **{self._said(headline or entry['act'])}**"]
        parts += [f"*({listed(flags)})*"] if flags else []
        parts += [f"— {self._said(details)}"] if details else []
        parts += [f"— “{self._said(entry['note'])}”"] if entry["note"] else []
        return f"{' '.join(parts)} (#{entry['number']}, {escaped(self._who(entry['user_id']))})"

    def _who(self, user_id: int | None) -> str:
        return self._people.get(user_id, "a member")

    def _said(self, text: str) -> str:
        said = marks.rewrite("; ".join(filter(None, text.splitlines())), escaped, self._marked)
        return _ESCAPED_DICE.sub(r"\1", said)

    def _marked(self, kind: str, value: str) -> str:
        if kind == marks.MEMBER and re.fullmatch("[0-9]{1,19}", value):
            return "@" + escaped(self._who(int(value)).removeprefix("the "))
        if kind == marks.MOMENT and re.fullmatch("[0-9]{1,10}", value):
            return _day(datetime.fromtimestamp(int(value), UTC))
        return escaped(marks.NOUNS.get(kind, value))


@cache
def _part_of(cls: type[Row]) -> str:
    """Return the column that points at the row's owner, if it has one."""
    columns = layout.row_columns(cls)
    return next((key for key, _ in references_of(cls) if not columns[key].nullable), "")


def _day(at: datetime) -> str:
    return f"{at:%A} {at.day} {at:%B %Y}"
