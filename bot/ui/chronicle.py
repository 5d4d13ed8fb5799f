"""The chronicle: a campaign in Markdown, for its GM to read."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import groupby

from bot.play.archive import layout
from bot.play.archive.exports import Export
from bot.play.core import marks
from bot.play.core.game import GAMES
from bot.rules.words import listed
from bot.store.base import Named, Row
from bot.store.campaigns import ChosenSetting
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.journal import EntryStatus, Values, references_of
from bot.ui.text import escaped

# Columns that only the bot has a use for, or that are said another way.
_UNSAID = re.compile("id|name|folded|picked|race|filled|segments|grid_.*")
# Dice can't be taken for a link, and many will read the file as plain text.
_ESCAPED_DICE = re.compile(r"\\(\[[0-9, ]+\])(?![(:])")


def chronicle(export: Export) -> str:
    return "\n".join(_Writer(export).lines()) + "\n"


class _Writer:
    def __init__(self, export: Export) -> None:
        self._export, self._archive = export, export.archive
        self._names: dict[int, str] = {}
        self._tops: dict[type[Row], list[Values]] = {}
        # What is nothing without another row, as a skill without its character, goes under it.
        self._parts: dict[int, list[tuple[type[Row], Values]]] = {}
        for cls, row, _ in self._archive.each_row():
            if "name" not in row or cls is ChosenSetting:
                continue  # Bookkeeping, such as cards and votes.
            self._names[row["id"]] = row["name"]
            if whole := _part_of(cls):
                self._parts.setdefault(row[whole], []).append((cls, row))
            else:
                self._tops.setdefault(cls, []).append(row)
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
        for cls in sorted(self._tops, key=lambda cls: not issubclass(cls, Character)):
            rows = self._tops[cls]
            plural = "s" if issubclass(cls, Named) or len(rows) > 1 else ""
            yield f"\n## {cls.noun.capitalize()}{plural}\n"
            for row in rows:
                yield from self._row(cls, row, "")
        yield "\n## History"
        for _, day in groupby(archive.history, lambda entry: entry["at"].date()):
            entries = list(day)
            yield f"\n### {_day(entries[0]['at'])}\n"
            yield from map(self._entry, entries)

    def _row(self, cls: type[Row], row: Values, indent: str) -> Iterator[str]:
        brief, texts = self._details(cls, row)
        if cls is Clock:
            brief.insert(0, f"{row['filled']}/{row['segments']}")
        name = self._said(row["name"]) or cls.noun.capitalize()
        yield f"{indent}- " + ": ".join(filter(None, (f"**{name}**", " · ".join(brief))))
        yield from (f"{indent}  - {text}" for text in texts)
        for part in self._parts.get(row["id"], ()):
            yield from self._row(*part, f"{indent}  ")

    def _details(self, cls: type[Row], row: Values) -> tuple[list[str], list[str]]:
        """Numbers and short words for the row's own line, and texts for a line each."""
        brief, texts, pointers = [], [], dict(references_of(cls))
        for key, column in layout.row_columns(cls).items():
            value = row[key]
            unsaid = _UNSAID.fullmatch(key) or key == _part_of(cls) or column.info.get("personal")
            if unsaid or not value:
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
                texts.append(f"{label}: {self._said(str(value))}")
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
    """The column that names the row which it belongs to, if it has one."""
    columns = layout.row_columns(cls)
    return next((key for key, _ in references_of(cls) if not columns[key].nullable), "")


def _day(at: datetime) -> str:
    return f"{at:%A} {at.day} {at:%B %Y}"
