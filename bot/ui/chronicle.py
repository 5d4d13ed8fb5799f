"""The chronicle: a campaign in Markdown, for its GM to read."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby

from bot.play.archive import layout
from bot.play.archive.exporting import Export
from bot.play.core import marks
from bot.play.core.game import GAMES
from bot.rules.words import listed
from bot.store.base import Row
from bot.store.campaigns import ChosenSetting, Member
from bot.store.cards import CardRow
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.journal import EntryStatus, Values, references_of
from bot.ui.text import escaped

# Rows and columns that only the bot has a use for.
_MACHINERY = (CardRow, ChosenSetting, Member)
_UNSAID = ("id", "name", "picked", "race", "filled", "segments")


def chronicle(export: Export) -> str:
    return "\n".join(_Writer(export).lines()) + "\n"


class _Writer:
    def __init__(self, export: Export) -> None:
        self._export, self._archive = export, export.archive
        rows = [row for each in self._archive.rows.values() for row in each]
        self._names = {row["id"]: row["name"] for row in rows if "name" in row}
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
        kinds = layout.kinds_of_row(archive.game)
        for key in sorted(kinds, key=lambda key: not issubclass(kinds[key], Character)):
            if kinds[key] not in _MACHINERY and archive.rows[key]:
                yield from self._table(kinds[key], archive.rows[key])
        yield "\n## History"
        for _, day in groupby(archive.history, lambda entry: entry["at"].date()):
            entries = list(day)
            yield f"\n### {_day(entries[0]['at'])}\n"
            yield from map(self._entry, entries)

    def _table(self, cls: type[Row], rows: list[Values]) -> Iterator[str]:
        plural = "" if cls.noun.endswith("s") or (len(rows) == 1 and not cls.most) else "s"
        yield f"\n## {cls.noun.capitalize()}{plural}\n"
        for row in rows:
            brief, texts = self._details(cls, row)
            if cls is Clock:
                brief.insert(0, f"{row['filled']}/{row['segments']}")
            name = f"**{self._said(row['name'])}**" if "name" in row else ""
            yield "- " + ": ".join(filter(None, (name, " · ".join(brief))))
            yield from (f"  - {text}" for text in texts)

    def _details(self, cls: type[Row], row: Values) -> tuple[list[str], list[str]]:
        """Numbers and short words for the row's own line, and texts for a line each."""
        brief, texts, pointers = [], [], dict(references_of(cls))
        for key, column in layout.row_columns(cls).items():
            value = row[key]
            if not value or key in _UNSAID or column.info.get("personal"):
                continue
            plain = re.sub(r"_(id|\d)$", "", key).replace("_", " ").capitalize()
            label, top = cls.gauges.get(key, ("NPC" if key == "npc" else plain, None))
            if key in pointers:
                brief += [f"{label} {self._said(self._names[value])}"] * (value in self._names)
            elif value is True:
                brief.append(label)
            elif isinstance(value, int):
                brief.append(f"{label} {value}" + (f"/{top}" if top else ""))
            elif key == "kind":
                brief.append(self._said(value))
            else:
                texts.append(f"{label}: {self._said(str(value))}")
        return brief, texts

    def _entry(self, entry: Values) -> str:
        headline, _, details = (entry["secret_summary"] or entry["summary"]).partition("\n")
        flags = ["undone"] * (entry["status"] == EntryStatus.UNDONE)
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
        return marks.rewrite("; ".join(filter(None, text.splitlines())), escaped, self._marked)

    def _marked(self, kind: str, value: str) -> str:
        if kind == marks.MEMBER and re.fullmatch("[0-9]{1,19}", value):
            return escaped(self._who(int(value)))
        if kind == marks.MOMENT and re.fullmatch("[0-9]{1,10}", value):
            return _day(datetime.fromtimestamp(int(value), UTC))
        return escaped(marks.NOUNS.get(kind, value))


def _day(at: datetime) -> str:
    return f"{at:%A} {at.day} {at:%B %Y}"
