"""Loads an uploaded export into a scratch database, whose constraints check its rows.

The database is SQLite's nameless temporary file, so it takes little memory and is never left over.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from datetime import UTC
from decimal import Decimal
from functools import cache, partial
from typing import Any

from sqlalchemy import (
    CheckConstraint,
    Column,
    Integer,
    MetaData,
    Select,
    StaticPool,
    Text,
    create_engine,
    func,
    insert,
    inspect,
    select,
    update,
)
from sqlalchemy import Table as SqlTable
from sqlalchemy.exc import IntegrityError

from bot.play.archive import checks, layout
from bot.play.archive.layout import Header
from bot.play.archive.parser import BadFile, Part, quoted
from bot.rules import names
from bot.store.base import Base, Named, Row
from bot.store.campaigns import Campaign
from bot.store.cards import CardRow
from bot.store.journal import Change, Entry, EntryStatus, Values, references_of, tables_of

CAMPAIGN = 1
ENTRIES = Base.metadata.tables[Entry.__tablename__]

# A batch ends at this many rows, or this many characters.
_BATCH, _BATCH_TEXT = 200, 1_000_000
# This table records where in the file each id is.
_IDS = SqlTable(
    "ids",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("key", Text),
    Column("at", Integer),
)


class Scratch:
    """A scratch database. Its methods are slow, so keep them off the event loop."""

    def __init__(self, header: Header) -> None:
        self.header = header
        # The keys are the file's table names, "history", and "cancelled" for open cards.
        self.counts: Counter[str] = Counter()
        self._kinds = layout.kinds_of_row(header.game)
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect("", check_same_thread=False),
            poolclass=StaticPool,
        )
        self.connection = self._engine.connect()

    def close(self) -> None:
        self.connection.close()
        self._engine.dispose()

    def fill(self, content: bytes) -> None:
        """Take in the file's rows, or refuse the first that is wrong."""
        Base.metadata.create_all(self.connection)
        _IDS.create(self.connection)
        waiting: list[Part] = []
        baseline: dict[int, Values] = {}
        size = 0
        for part in checks.rows(content, self.header):
            if part.path[0] != "baseline":
                waiting.append(part)
            elif len(baseline) < layout.LONGEST_BASELINE:
                baseline[part.value["id"]] = part.value["was"]
            size += part.size
            if len(waiting) == _BATCH or size > _BATCH_TEXT:
                self._store(waiting)
                waiting, size = [], 0
        self._store(waiting)
        header = self.header
        campaign = {"name": header.name, "game": header.game, "last_id": header.last_id}
        self.connection.execute(
            insert(Campaign).values(id=CAMPAIGN, guild_id=1, folded="", **campaign)
        )
        for cls in self._kinds.values():
            self._check_links(cls)
        self._mend_rounded_ids()
        self._keep_baseline(baseline)
        self.connection.commit()

    def place(self, row_id: int) -> str:
        """Return where in the file the row with this id is."""
        key, at = self.connection.execute(
            select(_IDS.c.key, _IDS.c.at).where(_IDS.c.id == row_id)
        ).one()
        return f"tables.{key}[{at}]"

    def slices(self, query: Select[*tuple[Any, ...]], most: int) -> Iterator[list[Values]]:
        """Yield the query's rows, in lists that are short in both rows and text."""
        rows: list[Values] = []
        size = 0
        result = self.connection.execute(query)
        keys = list(result.keys())
        for values in result:
            rows.append(row := dict(zip(keys, values, strict=True)))
            size += sum(len(str(each)) for each in values if isinstance(each, str | dict))
            if "at" in row:
                row["at"] = row["at"].replace(tzinfo=UTC)  # SQLite keeps no zone.
            if len(rows) == most or size > _BATCH_TEXT:
                yield rows
                rows, size = [], 0
        if rows:
            yield rows

    def _store(self, parts: list[Part]) -> None:
        by_key: dict[str, list[Part]] = {}
        for part in parts:
            by_key.setdefault(part.path[-2], []).append(part)
        for key, some in by_key.items():
            self.counts[key] += len(some)
            if key == "history":
                self._insert(ENTRIES, some, [part.value | {"changes": []} for part in some])
                continue
            self._insert(
                _IDS, some, [{"id": p.value["id"], "key": key, "at": p.path[-1]} for p in some]
            )
            rows = [part.value | _derived(self._kinds[key], part.value) for part in some]
            for table in tables_of(self._kinds[key]):
                columns = set(table.columns.keys())
                self._insert(
                    table, some, [{k: row[k] for k in columns & row.keys()} for row in rows]
                )

    def _insert(self, table: SqlTable, parts: list[Part], rows: list[Values]) -> None:
        changes = select(func.total_changes())
        before = self.connection.scalar(changes)
        whose = {} if table is _IDS else {"campaign_id": CAMPAIGN}
        try:
            self.connection.execute(table.insert(), [row | whose for row in rows])
        except IntegrityError as error:
            # The rows before the failed one were inserted, so their count is its index.
            failed = parts[self.connection.execute(changes).scalar_one() - before]
            raise self._broken(str(error.orig), table, failed) from None

    def _broken(self, error: str, table: SqlTable, part: Part) -> BadFile:
        row, (*_, key, at) = part.value, part.path
        if table is ENTRIES:
            return BadFile(f"there is already an entry #{row['number']}", f"history[{at}].number")
        place, noun = f"tables.{key}[{at}]", self._kinds[key].noun
        if table is _IDS:
            return BadFile(f"{self.place(row['id'])} already has the id {row['id']}", f"{place}.id")
        for check in table.constraints:
            if isinstance(check, CheckConstraint) and error.endswith(f": {check.name}"):
                rule, column = str(check.sqltext), str(check.name).removeprefix(f"ck_{table.name}_")
                if column not in row:
                    return BadFile(f"this breaks the rule {rule}", place)
                allowed = rule.replace(" BETWEEN ", " must be from ").replace(" AND ", " to ")
                allowed = allowed.replace(" IN ", " must be one of ").replace("'", "")
                return BadFile(f"{allowed}, not {quoted(row[column])}", f"{place}.{column}")
        if ".folded" in error and "name" in row:
            return BadFile(f"there is already a {noun} called {quoted(row['name'])}", place)
        return BadFile(f"this repeats an earlier {noun}", place)

    def _check_links(self, cls: type[Row]) -> None:
        for key, target in references_of(cls):
            column, there = inspect(cls).columns[key], Base.metadata.tables[target].alias()
            ids = column.table.c.id
            lost = select(ids, column).where(column.is_not(None), column.not_in(select(there.c.id)))
            if found := self.connection.execute(lost.limit(1)).first():
                cause = f"nothing in {target} has the id {found[1]}"
                raise BadFile(cause, f"{self.place(found[0])}.{key}")
            if key != cls.chain:
                continue
            # What can't be reached from the start of a chain is in a cycle, or hangs from one.
            reached = select(ids).where(column.is_(None)).cte(recursive=True)
            ours = column.table.c.campaign_id == CAMPAIGN
            reached = reached.union_all(select(ids).where(ours, column == reached.c.id))
            if looped := self.connection.scalar(
                select(ids).where(ids.not_in(select(reached.c.id)))
            ):
                raise BadFile(f"this makes a cycle of {cls.noun}s", f"{self.place(looped)}.{key}")

    def _mend_rounded_ids(self) -> None:
        """Version 1 wrote a member's id in a card as a number, which many JSON tools round.

        The file also has that id as text, beside the member's rows and entries.
        """
        cards = select(CardRow.id, CardRow.author_id, CardRow.state)
        rounded: dict[float, set[int]] = {}

        def note(number: int) -> int:
            if _may_be_rounded(number):
                rounded[float(number)] = set()
            return number

        for _, _, state in self.connection.execute(cards):
            layout.with_large_numbers(state, note)
        if not rounded:
            return
        for table in Base.metadata.tables.values():
            for column in (each for each in table.columns if each.info.get("personal")):
                for known in self.connection.scalars(select(column).where(column > 0).distinct()):
                    rounded.get(float(known), set()).add(known)
        for card_id, author_id, state in self.connection.execute(cards):
            meant = partial(self._meant, rounded, card_id, author_id)
            if (mended := layout.with_large_numbers(state, meant)) != state:
                card = update(CardRow).where(CardRow.campaign_id == CAMPAIGN, CardRow.id == card_id)
                self.connection.execute(card.values(state=mended))

    def _meant(
        self, rounded: dict[float, set[int]], card_id: int, author_id: int | None, number: int
    ) -> int:
        near = rounded[float(number)] if _may_be_rounded(number) else set()
        if not near or number in near:
            return number
        if author_id is not None and author_id in near:
            return author_id
        if len(near) > 1:
            cause = f"the id {number} was rounded by a JSON tool. Use the file as it was exported"
            raise BadFile(cause, f"{self.place(card_id)}.state")
        return min(near)

    def _keep_baseline(self, baseline: dict[int, Values]) -> None:
        """Store the baseline as the changes of the latest public entry, where a recap looks."""
        changes = []
        for row_id, was in baseline.items():
            key = self.connection.scalar(select(_IDS.c.key).where(_IDS.c.id == row_id))
            if key is None or not was.keys() <= layout.numbers_of(cls := self._kinds[key]):
                raise BadFile(f"no row with the id {row_id} has those numbers", "baseline")
            now = select(*(getattr(cls, column) for column in was)).select_from(cls)
            now = now.where(cls.campaign_id == CAMPAIGN, cls.id == row_id)
            after = dict(self.connection.execute(now).mappings().one())
            changes.append(Change(table=cls.__tablename__, id=row_id, before=was, after=after))
        public = (Entry.status == EntryStatus.FINAL, Entry.summary != "")
        if changes and (
            latest := self.connection.scalar(select(func.max(Entry.number)).where(*public))
        ):
            self.connection.execute(
                update(Entry).where(Entry.number == latest).values(changes=changes)
            )


def _may_be_rounded(number: int) -> bool:
    """Say whether the number is a float's exact value, or its shortest decimal form."""
    return number < 2**63 and number in (int(float(number)), int(Decimal(repr(float(number)))))


def _derived(cls: type[Row], row: Values) -> Values:
    """Work out the columns that a file leaves out."""
    if issubclass(cls, Named):
        return {"folded": names.fold(row["name"]), **_identity(cls)}
    return _identity(cls)


@cache
def _identity(cls: type[Row]) -> Values:
    mapper: Any = inspect(cls)
    if mapper.polymorphic_on is None:
        return {}
    return {mapper.polymorphic_on.key: mapper.polymorphic_identity}
