"""Reads an upload or a paste: picks the parser for its format, and collects the records."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath

from bot.readers import documents, tables, workbooks
from bot.readers.characters import read_pasted
from bot.readers.doubts import Doubtful
from bot.readers.fields import Field, Kind, as_text
from bot.readers.finder import Finder, Scope
from bot.readers.foundry.files import read_compendium, read_json
from bot.readers.labels import Labels, is_for_the_gm, kind_named
from bot.readers.layout import Layout, Pasted
from bot.readers.markdown import read_markdown
from bot.readers.markup import split_hidden
from bot.readers.pasted import is_our_own, read_sheet
from bot.readers.records import ImportBatch, What, abridged
from bot.readers.text import decode
from bot.readers.yaml_files import read_yaml
from bot.readers.zips import Zip, is_zip
from bot.rules import limits
from bot.rules.names import clean_note
from bot.rules.refusal import Refusal, require
from bot.rules.words import listed, shortened

_MIB = limits.IMPORT_BYTES >> 20
_SUFFIXES = {".csv", ".tsv", ".txt", ".md", ".markdown", ".yml", ".yaml", ".json", ".db"}
_SUFFIXES |= {".xlsx", ".xlsm", ".ods"}
_AN_EXPORT = "This looks like a whole campaign's export. Restore it with /campaign import."
_A_PACK = "This looks like a pack. Add it with /pack add."
_NOT_OURS = (
    "This is not a format that I read. Save it as xlsx, ods, CSV, Markdown, YAML or text, "
    "or copy its text and paste it into /import."
)
_BY_FIRST_BYTES = {b"\xd0\xcf\x11\xe0": _NOT_OURS, b"\x1f\x8b": _AN_EXPORT, b"%PDF": _NOT_OURS}
# A word processor's or Numbers' file is a zip with one of these in it.
_IN_A_DOCUMENT = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_EXPORTS_MARK = re.compile(r'"format"\s*:\s*"tickwright-campaign"')
# The bot's own crew sheet starts with the type and reputation over the name, with no labels.
_OUR_CREW = re.compile(
    r"(?m)^([^\d\n·]{1,80}?)(?: · (.{1,80}))?\n(.{1,80})\n(?=Tier \d[^▰▱]{0,99}[▰▱]{2})"
)
_MOST_NAMED = 5


@dataclass(frozen=True)
class Reader:
    """Reads for one campaign's game. It can be pickled, and so run in another process."""

    layout: Layout
    what: What | None = None

    def upload(self, name: str, data: bytes) -> ImportBatch:
        require(len(data) <= limits.IMPORT_BYTES, f"That file is over the limit of {_MIB} MiB.")
        reading = _Reading(self)
        reading.file(_path(name), data)
        return reading.finished()

    def paste(self, text: str) -> ImportBatch:
        """Raise `Doubtful` for a sheet that could mean two things, so that its author is asked."""
        reading = _Reading(self)
        reading.text(PurePosixPath(), text)
        doubt = (
            reading.batch.has_doubts and read_sheet(text, self.layout, new=True, lenient=True).doubt
        )
        if doubt:
            raise Doubtful(doubt)
        return reading.finished()


class _Reading:
    """The state of one import while its files are read."""

    def __init__(self, reader: Reader) -> None:
        self.labels = Labels(reader.layout)
        self.what = kind_named(reader.what or "")
        self.batch = ImportBatch()
        self.unpacked = 0
        self.in_a_zip = False

    def finished(self) -> ImportBatch:
        batch = self.batch
        batch.require_within_limits()
        batch.unread, batch.remarks = abridged(batch.unread), abridged(batch.remarks)
        why = shortened(
            " ".join(f"{each.removesuffix('.')}." for each in batch.unread), limits.NOTE
        )
        require(batch.size, f"I found nothing to import. {why or 'It has no rows.'}")
        return batch

    def file(self, path: PurePosixPath, data: bytes) -> None:
        if is_zip(data):
            self._zip(path, data)
            return
        for start, refusal in _BY_FIRST_BYTES.items():
            require(not data.startswith(start), refusal)
        try:
            text, guessed = decode(data, guess=True)
        except UnicodeError:
            raise Refusal(_NOT_OURS) from None
        if guessed:
            self.batch.remarks.append(
                f"This file is not Unicode, so I read it as {guessed}. If a name looks wrong, "
                "upload the workbook itself, or save the file as UTF-8."
            )
        self.text(path, text)

    def _zip(self, path: PurePosixPath, data: bytes) -> None:
        archive = Zip(data)
        self.unpacked += archive.size
        self._require_within_limits()
        if workbooks.is_a_workbook(archive):
            for sheet in workbooks.read_workbook(data, archive):
                with self._apart(sheet.name):
                    self._table(
                        path / _path(sheet.name.replace("/", " ") + ".csv"),
                        sheet.rows,
                        is_hidden=sheet.is_hidden,
                    )
            return
        require(not _IN_A_DOCUMENT & set(archive.names) and not self.in_a_zip, _NOT_OURS)
        self.in_a_zip = True
        others = []
        for name in archive.names:
            if _path(name).suffix.lower() in _SUFFIXES:
                with self._apart(name.rpartition("/")[2]):
                    self.file(_path(name), archive.read(name))
                    is_named = all(each.name for each in self.batch.characters)
                    require(is_named, "It does not say whose sheet it is. Add a line: Name: Vex.")
            else:
                others.append(shortened(_path(name).name, limits.NAME))
        if others:
            named = listed(others, most=_MOST_NAMED)
            self.batch.unread.append(f"{named}: not a format that I read")

    @contextmanager
    def _apart(self, name: str) -> Iterator[None]:
        """Read one file or sheet of several. If it is refused, name it and keep the others."""
        whole, self.batch = self.batch, ImportBatch()
        try:
            yield
        except Refusal as refusal:
            self.batch = ImportBatch(unread=[str(refusal)])
        whole.add(self.batch, shortened(clean_note(name, longest=None), limits.NAME))
        self.batch = whole
        self._require_within_limits()

    def _require_within_limits(self) -> None:
        too_large = f"That unpacks to over the limit of {_MIB} MiB. Leave out any pictures."
        require(self.unpacked <= limits.IMPORT_BYTES, too_large)
        self.batch.require_within_limits()

    def text(self, path: PurePosixPath, text: str) -> None:
        suffix = path.suffix.lower()
        text = _unfenced(clean_note(re.sub("\r\n?", "\n", f"|{text}"), longest=None)[1:])
        require(text.strip(), "There is nothing in it.")
        is_a_pack = re.search(r"(?m)^format ?= ?\S", text[: limits.SHEET_LINE])
        require(not is_a_pack and suffix != ".toml", _A_PACK)
        is_plain = suffix not in (".md", ".markdown", ".yml", ".yaml")
        if suffix == ".db":
            read_compendium(text, self.labels.layout, self.batch)
        elif suffix == ".json" or (is_plain and re.match(r"\s*(\[\s*)?\{", text)):
            require(not _EXPORTS_MARK.search(text), _AN_EXPORT)
            read_json(text, self.labels.layout, self.batch)
        elif suffix in (".yml", ".yaml"):
            self._document(path, text, [], read_yaml(text))
        elif suffix in (".csv", ".tsv") or (is_plain and tables.is_a_table(text, self.labels)):
            self._table(path, tables.csv_rows(text, self.labels))
        elif is_plain and (sheet := self._as_one_sheet(text)):
            read_pasted(sheet, self.labels, self.batch)
        else:
            labelled = _OUR_CREW.sub(r"Type: \1\nReputation: \2\nCrew: \3\n", text, count=1)
            self._document(path, text, *read_markdown(labelled, self.labels))
            is_only_a_note = self.batch.size == len(self.batch.notes)
            require(
                path.name or not is_only_a_note,
                "I found no sheet in this, and no header with Name and other columns. "
                "To keep it as a note, use /note add.",
            )

    def _search(
        self, path: PurePosixPath, front: list[Field], body: list[Field], scope: Scope
    ) -> Field:
        for folder in path.parent.parts:
            scope = scope.under(PurePosixPath(folder).stem, is_a_path=True)
        is_a_vault_note = path.suffix == ".md" and (self.in_a_zip or bool(front))
        finder = Finder(self.labels, self.what, is_a_vault_note)
        if "template" in str(path).lower() and self.in_a_zip:
            return Field(children=[*front, *body])
        left = finder.search(path.stem, front, body, scope)
        documents.add_records(finder, self.batch)
        return left

    def _document(
        self, path: PurePosixPath, text: str, front: list[Field], body: list[Field]
    ) -> None:
        left = self._search(path, front, body, Scope())
        if self.batch.size:
            text = as_text(left.children)
            if left.has_rows:
                self.batch.remarks.append(
                    "Some rows are of no clear kind, so they come in as a hidden note. "
                    "To say what they are, set the what option."
                )
        elif not self.in_a_zip:
            self.batch.remarks.append(
                "I found no character, crew, faction, clock or person in this, so it can come in "
                "as a hidden note. If it is one of those, set the what option."
            )
        documents.add_note(left.label or path.stem, text, self.batch)

    def _table(
        self, path: PurePosixPath, rows: list[tables.Row], *, is_hidden: bool = False
    ) -> None:
        scope = Scope(is_secret=is_hidden or is_for_the_gm(path.stem))
        left = self._search(path, [], tables.read_table(rows, self.labels), scope)
        documents.list_unread(left.children, self.labels, self.batch)

    def _as_one_sheet(self, text: str) -> Pasted | None:
        """Read one of our own sheets, or a sheet on one line whose every label we know."""
        is_ours = is_our_own(text)
        if len(text) > limits.SHEET_LINE or self.what not in (None, Kind.CHARACTER):
            return None
        if not is_ours and ("\n" in text.strip() or is_for_the_gm(text)):
            return None
        if split_hidden(text.replace("<@", "@"))[1] or (
            is_ours and "\n#" in text and is_for_the_gm(text)
        ):
            return None
        sheet = read_sheet(text, self.labels.layout, new=True, lenient=True)
        has_other_labels = any(": " in each.text for each in sheet.sections) and not is_ours
        has_fields = sheet.pairs or any(each.label for each in sheet.sections)
        return (
            sheet if has_fields and not has_other_labels and (is_ours or not sheet.unread) else None
        )


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(clean_note(name.replace("\\", "/"), longest=None).lstrip("/"))


def _unfenced(text: str) -> str:
    """Take off the code block that text copied from a chat may be in."""
    bare = text.strip()
    if not (bare.startswith("```") and bare.endswith("```") and bare.count("```") == 2):
        return text
    return bare.partition("\n")[2].removesuffix("```")
