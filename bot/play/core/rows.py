"""Finding, adding and deleting a campaign's rows. Hidden ones are missing to a player."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from sqlalchemy import (
    ColumnExpressionArgument,
    Executable,
    Integer,
    Select,
    bindparam,
    exists,
    func,
    inspect,
    literal_column,
    select,
    union_all,
)

from bot.play.core.caller import Caller
from bot.play.core.context import Context
from bot.rules import names
from bot.rules.refusal import Refusal
from bot.rules.wording import WORDS
from bot.store import reads, user_text
from bot.store.base import Hideable, Named, Row
from bot.store.bulk import flush_alike
from bot.store.cache import cache_of, cached, matching
from bot.store.campaigns import Campaign, Standing
from bot.store.journal import references_of, row_classes, tables_of

T = TypeVar("T")
R = TypeVar("R", bound=Row)
N = TypeVar("N", bound=Named)
Where = ColumnExpressionArgument[bool]

# A GM adds this to tell apart a hidden row and a public one of the same name.
_WHICH = re.compile(r"(.*?)\s*\((hidden|public)\)\s*", re.IGNORECASE | re.DOTALL)


class Gone(Refusal):
    """A button names a row that has been deleted, or that the presser may not know of."""


class Rows(Context):
    def __init__(self, ctx: Context, campaign: Campaign) -> None:
        super().__init__(ctx.session, ctx.caller, ctx.rng, ctx.entry, ctx.fact_log, ctx.outbox)
        self.campaign = campaign
        # Inside `in_bulk`, this counts the rows of each class.
        self._counts: dict[type[Row], int] | None = None
        self._derived: dict[Hashable, tuple[int, Any]] = {}

    @cached_property
    def is_gm(self) -> bool:
        return is_gm(self.campaign, self.caller)

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return what `make` gave earlier in this context, unless any row has changed since."""
        cache = cache_of(self.session)
        if self.session.deleted or self._derived.get(key, (-1,))[0] != cache.changes:
            made = make()
            self._derived[key] = (cache.changes, made)
        return cast(T, self._derived[key][1])

    def sees(self, row: Row) -> bool:
        return self.is_gm or not (isinstance(row, Hideable) and row.hidden)

    def select(self, cls: type[R], *where: Where) -> Select[R]:
        return select(cls).where(cls.campaign_id == self.campaign.id, *where)

    def all(self, cls: type[R], *where: Where, **values: Hashable) -> Sequence[R]:
        """Return rows oldest first. Hidden ones are included, so use `visible` to show them.

        Prefer the columns' `values` to `where`, since asking for those again is free.
        """
        if where or None in values.values():
            query = self.select(cls, *where).filter_by(**values).order_by(cls.id)
            return tuple(map(self.hold, self.session.scalars(query)))
        found = matching(self.session, self.campaign.id, cls, values)
        user_text.note(self.session, found)
        return found

    def visible(self, cls: type[R], *where: Where, **values: Hashable) -> list[R]:
        return [row for row in self.all(cls, *where, **values) if self.sees(row)]

    def first(self, cls: type[R], *where: Where, **values: Hashable) -> R | None:
        if not where:
            return next(iter(self.all(cls, **values)), None)
        query = self.select(cls, *where).filter_by(**values).order_by(cls.id)
        row = self.session.scalar(query.limit(1))
        return row and self.hold(row)

    def count(self, cls: type[R], *where: Where) -> int:
        def load() -> int:
            query = _counting(cls).where(*where) if where else _counting(cls)
            return self.session.scalar(query, {"campaign": self.campaign.id}) or 0

        key = ("count", cls, self.campaign.id)
        return load() if where else cached(self.session, (cls.id,), key, load)

    def peek(self, cls: type[R], row_id: int | None) -> R | None:
        """Return the row with this id, hidden or not, or None if it is gone."""
        if row_id is None or not 0 < row_id <= self.campaign.last_id:
            return None
        reads.note_row(self.session, row_id)
        key = (self.campaign.id, row_id)
        row = cache_of(self.session).rows.get(key)
        row = row or self.session.get(cls, key, execution_options=reads.ONE_ROW)
        return self.hold(row) if isinstance(row, cls) else None

    def get(self, cls: type[R], row_id: int | None) -> R:
        row = self.peek(cls, row_id)
        if row is None or not self.sees(row):
            raise Gone(f"That {cls.noun} is no longer there. Nothing has changed.")
        return self.rely_on(row)

    def find(self, cls: type[N], typed: str, *where: Where, exact: bool = False) -> N:
        """Find the row that a typed name means. Deleting asks for the `exact` name."""
        same = self.visible(cls, *where, folded=names.fold(typed))
        which = _WHICH.fullmatch(typed)
        if not same and issubclass(cls, Hideable) and which:
            hidden = which[2].lower() == "hidden"
            same = self.visible(cls, *where, folded=names.fold(which[1]), hidden=hidden)
        if len(same) > 1:
            name = same[0].name
            raise Refusal(f"That could be “{name} (hidden)” or “{name} (public)”. Which one?")
        if not same:
            row_id = names.match(
                typed, self._labelled(cls, *where), cls.noun, exact=exact, hint=cls.hint
            )
            same = [self.get(cls, row_id)]
        if isinstance(same[0], Hideable):
            # Even "Name (public)" says that a hidden one exists.
            self.outbox.secret_options |= same[0].hidden or (self.is_gm and bool(which))
        return self.rely_on(same[0])

    def means_none(self, cls: type[N], typed: str) -> bool:
        """Say whether this clears an option that names a row. A row may be called None."""
        return names.is_none(typed) and not (
            typed.isalpha() and self.visible(cls, folded=names.NONE)
        )

    def names(self, cls: type[N], *where: Where) -> list[str]:
        """List the names that autocomplete offers, newest first."""
        return [label for label, _ in self._labelled(cls, *where)]

    def free_name(self, cls: type[N], typed: str, *, hidden: bool = False, but: int = 0) -> str:
        """Clean a name, and refuse it if a row other than `but` has it."""
        name = names.clean_name(typed)
        for twin in self.all(cls, folded=names.fold(name)):
            if twin.id != but and (not isinstance(twin, Hideable) or twin.hidden == hidden):
                raise Refusal(
                    f"There is already a {cls.noun} called {twin.name}. Pick another name."
                )
        return name

    def next_id(self) -> int:
        self.campaign.last_id += 1
        return self.campaign.last_id

    def require_room(self, cls: type[Row], more: int = 1) -> None:
        if cls.most is None:
            return
        counts = {} if self._counts is None else self._counts
        counts[cls] = (counts[cls] if cls in counts else self.count(cls)) + more
        if counts[cls] > cls.most:
            raise Refusal(f"A campaign holds {cls.most} {cls.noun}s at most. Delete one first.")

    def add(self, row: R) -> R:
        self.add_all([row])
        return row

    def add_all(self, rows: Sequence[Row]) -> None:
        """Add rows and give each its id at once. They are counted against their limits together."""
        for cls, more in Counter(map(type, rows)).items():
            self.require_room(cls, more)
        for row in rows:
            row.campaign_id = self.campaign.id
            row.id = self.next_id()
            self.session.add(with_defaults(row))

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """Write the block's changes together at its end. Until then no query sees them."""
        self.session.flush()
        self._counts = {}
        try:
            with self.session.no_autoflush:
                yield
        finally:
            self._counts = None
        flush_alike(self.session)

    def delete(self, row: Row) -> None:
        """Delete a row, with what belongs to it; an optional pointer to it is cleared."""
        self.delete_all([row])

    def delete_all(self, rows: Sequence[Row]) -> None:
        """Delete rows as `delete` does, with a few statements however many they are."""
        if rows:
            self._doom(rows)
            self.session.flush()

    def _doom(self, rows: Sequence[Row]) -> None:
        ids = {row.id for row in rows}
        kinds, children = frozenset(map(type, rows)), []
        between = {"campaign": self.campaign.id, "low": min(ids), "high": max(ids)}
        pointers, pointing = _pointers_at(kinds)
        self.session.flush()
        for place in self.session.scalars(pointing, between).all() if pointers else ():
            cls, column = pointers[place]
            near = self.all(cls, getattr(cls, column).between(min(ids), max(ids)))
            for child in (each for each in near if getattr(each, column) in ids):
                if inspect(cls).columns[column].nullable:
                    setattr(child, column, None)
                else:
                    children.append(child)
        if children:
            self._doom(children)
        for row in rows:
            self.session.delete(row)

    def rely_on(self, row: R, *columns: str) -> R:
        """Keep undo from removing this row, or changing these columns, while this entry stands."""
        self.entry.relied_on.update([str(row.id), *(f"{row.id}.{column}" for column in columns)])
        return self.hold(row)

    def is_loaded(self, row_id: int) -> bool:
        return (self.campaign.id, row_id) in cache_of(self.session).rows

    def hold(self, row: R) -> R:
        """Keep a loaded row in the cache, so that `peek` sends no statement for it."""
        cache_of(self.session).rows[self.campaign.id, row.id] = row
        user_text.note(self.session, row)
        return row

    def _labelled(self, cls: type[N], *where: Where) -> list[tuple[str, int]]:
        def load() -> Sequence[Any]:
            query = _names(cls).where(*where) if where else _names(cls)
            return self.session.execute(query, {"campaign": self.campaign.id}).all()

        columns = _columns(cls, "name", *(["hidden"] if issubclass(cls, Hideable) else []))
        key = ("names", cls, self.campaign.id)
        every = load() if where else cached(self.session, columns, key, load)
        found = [row for row in every if self.is_gm or not row[3]]
        user_text.note(self.session, [name for name, _, folded, _ in found if folded in WORDS])
        shared = Counter(folded for _, _, folded, _ in found)
        return [
            (name if shared[folded] == 1 else f"{name} ({'hidden' if kept else 'public'})", row_id)
            for name, row_id, folded, kept in found
        ]


@cache
def _counting(cls: type[Row]) -> Select[int]:
    return select(func.count()).select_from(cls).where(cls.campaign_id == bindparam("campaign"))


@cache
def _names(cls: type[Named]) -> Select[Any, Any, Any, Any]:
    hidden: Any = cls.hidden if issubclass(cls, Hideable) else False
    query = select(cls.name, cls.id, cls.folded, hidden).select_from(cls)
    return query.where(cls.campaign_id == bindparam("campaign")).order_by(cls.id.desc())


@cache
def _pointers_at(kinds: frozenset[type[Row]]) -> tuple[list[tuple[type[Row], str]], Executable]:
    """List the columns that point at these kinds of row, with a query for those that are in use.

    The query gives the place in the list of each column that has a value from `low` to `high`.
    """
    tables = {table.name for cls in kinds for table in tables_of(cls)}
    pointers = [
        (cls, column)
        for cls in row_classes().values()
        for column, table in references_of(cls)
        if table in tables
    ]
    in_use = []
    for place, (cls, column) in enumerate(pointers):
        pointer = inspect(cls).columns[column]
        ours = pointer.table.c.campaign_id == bindparam("campaign")
        used = exists().where(ours, pointer.between(bindparam("low"), bindparam("high")))
        in_use.append(select(literal_column(str(place), Integer)).where(used))
    return pointers, union_all(*in_use)


@cache
def _columns(cls: type[Row], *names: str) -> reads.Reads:
    return tuple(getattr(cls, name) for name in names)


def is_gm(campaign: Campaign, caller: Caller) -> bool:
    return any(
        (member.standing == Standing.GM and member.discord_id == caller.user_id)
        or (member.standing == Standing.GM_ROLE and member.discord_id in caller.role_ids)
        for member in campaign.members
    )


def with_defaults(row: R) -> R:
    """Fill in column defaults now; SQLAlchemy would leave them None until the row is written."""
    for key, default in _defaults(type(row)):
        if key not in row.__dict__:
            setattr(row, key, default)
    return row


@cache
def _defaults(cls: type[Row]) -> list[tuple[str, object]]:
    defaults = ((key, getattr(each, "default", None)) for key, each in inspect(cls).columns.items())
    return [(key, default.arg) for key, default in defaults if default is not None]
