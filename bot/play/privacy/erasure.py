"""Removes one member from every campaign, a campaign at a time and under its server's lock.

The journal goes first and the rows last. An undo in between can then only put the id into rows
that are still to be cleaned, and the last step also takes the entries written meanwhile.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, Text, cast, func, inspect, or_, select, update
from sqlalchemy.orm import Session

from bot.play.privacy.retention import ERASE_ACT
from bot.play.privacy.traces import Traces, personal_columns, worded_columns
from bot.rules import limits
from bot.rules.words import listed, shortened
from bot.store import staging
from bot.store.base import Named, Row
from bot.store.campaigns import Campaign, Member, Standing
from bot.store.cards import CardRow, CardStatus
from bot.store.characters import Character
from bot.store.database import Database
from bot.store.journal import Change, Entry, EntryStatus, Values, row_classes, take_changes

# One transaction rewrites this many entries or cards, and other commands run in between.
_BATCH = 125


class Site(NamedTuple):
    guild_id: int
    campaign_id: int


def sites(traces: Traces, session: Session) -> list[Site]:
    """Find each campaign that holds a trace. This reads the whole journal, so it takes no lock."""
    logged = select(Entry.campaign_id).where(traces.owned(Entry) | traces.mentioned(Entry))
    holders = set(session.scalars(logged.distinct()))
    # One statement for all the tables would hold the event loop while it is built.
    for cls in row_classes().values():
        held = select(cls.campaign_id).select_from(cls).where(_held(traces, cls))
        holders.update(session.scalars(held.distinct()))
    found = select(func.abs(Campaign.guild_id), Campaign.id).order_by(Campaign.id)
    found = found.where(or_(traces.owned(Campaign), Campaign.id.in_(holders)))
    return [Site(*row) for row in session.execute(found)]


async def erase(database: Database, traces: Traces, site: Site, at: datetime) -> None:
    """Take a member's traces out of one campaign, a batch of entries at a time."""
    eraser = _Eraser(traces, site.campaign_id)
    latest, numbers = await database.read(eraser.survey, guild_id=site.guild_id)
    for start in range(0, len(numbers), _BATCH):
        batch = Entry.number.in_(numbers[start : start + _BATCH])
        await database.write(site.guild_id, partial(eraser.rewrite, batch))
    while await database.write(site.guild_id, partial(eraser.disown, staging.SLICE)):
        pass
    cards = await database.read(eraser.find_cards, guild_id=site.guild_id)
    for start in range(0, len(cards), _BATCH):
        batch = CardRow.id.in_(cards[start : start + _BATCH])
        await database.write(site.guild_id, partial(eraser.clean_cards, batch))
    await database.write(site.guild_id, partial(eraser.finish, latest, at))


def _numbers(session: Session, query: Select[int]) -> list[int]:
    """Fetch in batches, between which other commands run."""
    return list(session.scalars(query.execution_options(yield_per=1_000)))


def _held(traces: Traces, cls: type[Row]) -> ColumnElement[bool]:
    held = traces.owned(cls) | traces.mentioned(cls)
    # A bar stays, or erasing would be a way round it.
    return held & (Member.standing != Standing.BARRED) if cls is Member else held


def _personal_classes() -> list[type[Row]]:
    return [cls for cls in row_classes().values() if cls.personal_text]


def _changes_personal_text() -> ColumnElement[bool]:
    changes = cast(Entry.changes, Text)
    return or_(*(changes.contains(f'"{cls.__tablename__}"') for cls in _personal_classes()))


def _is_theirs(traces: Traces, cls: type[Row], get: Callable[[str], object]) -> bool:
    """Say whether a row must be deleted with the member, as their note or GM role is."""
    columns = personal_columns(cls).items()
    binding = [key for key, column in columns if cls.personal_text or not column.nullable]
    return any(get(key) == traces.user_id for key in binding)


class _Eraser:
    def __init__(self, traces: Traces, campaign_id: int) -> None:
        self._traces = traces
        self._campaign_id = campaign_id
        self._here = Entry.campaign_id == campaign_id
        # These are the ids of their notes and saved rolls, deleted ones too. They are needed
        # because an edit's record holds the text, and not who wrote it.
        self._personal_ids: set[int] = set()
        # The cards up to this id have been searched.
        self._searched = 0
        self._queries: list[Select[Row]] = []

    def survey(self, session: Session) -> tuple[int, Sequence[int]]:
        latest = self._latest(session)
        self._find_personal_rows(session, self._here)
        marked = select(Entry.number).where(self._here, self._marked())
        return latest, _numbers(session, marked.order_by(Entry.number))

    def _find_personal_rows(self, session: Session, among: ColumnElement[bool]) -> None:
        traces = self._traces
        for cls in _personal_classes():
            kept = select(cls.id).where(cls.campaign_id == self._campaign_id, traces.owned(cls))
            self._personal_ids.update(session.scalars(kept))
        recorded = select(Entry.changes).where(
            among, _changes_personal_text(), traces.mentioned(Entry)
        )
        for changes in session.scalars(recorded):
            self._personal_ids.update(
                change["id"]
                for change in changes
                if row_classes()[change["table"]].personal_text and self._needs_them(change)
            )

    def _marked(self) -> ColumnElement[bool]:
        """Return the condition that selects entries which may hold a trace."""
        mentioned = self._traces.mentioned(Entry)
        return mentioned | _changes_personal_text() if self._personal_ids else mentioned

    def rewrite(self, which: ColumnElement[bool], session: Session) -> None:
        traces = self._traces
        for entry in session.scalars(select(Entry).where(self._here, which)).all():
            entry.summary = traces.removed(entry.summary)
            entry.secret_summary = traces.removed(entry.secret_summary)
            entry.redacted = entry.redacted and traces.removed(entry.redacted)
            entry.note = traces.removed(entry.note)
            if entry.status == EntryStatus.LIVE and any(map(self._needs_them, entry.changes)):
                entry.status = EntryStatus.FINAL
            entry.changes = [self._change(change) for change in entry.changes]
        session.flush()

    def disown(self, most: int | None, session: Session) -> bool:
        """Take the member's id and notes off a batch of their entries, and say if it had any."""
        theirs = select(Entry.number).where(self._here, self._traces.owned(Entry)).limit(most)
        some = update(Entry).where(self._here, Entry.number.in_(theirs))
        return bool(session.connection().execute(some.values(user_id=None, note="")).rowcount)

    def find_cards(self, session: Session) -> Sequence[int]:
        """Find the member's cards beforehand, since they are too many for the last transaction."""
        for cls in (each for each in row_classes().values() if each is not CardRow):
            # Building and compiling these takes longer than the last transaction should.
            held = select(cls).filter_by(campaign_id=self._campaign_id)
            self._queries.append(held.where(_held(self._traces, cls)))
            session.scalars(self._queries[-1]).all()
        here = select(CardRow.id).where(CardRow.campaign_id == self._campaign_id)
        self._searched = session.scalar(here.order_by(CardRow.id.desc()).limit(1)) or 0
        return _numbers(session, here.where(_held(self._traces, CardRow)))

    def _cards_changed_since(self, surveyed: int, session: Session) -> set[int]:
        """Find the cards that may have gained a trace after they were searched."""
        here = select(CardRow.id).where(CardRow.campaign_id == self._campaign_id)
        later = select(Entry.changes).where(self._here, Entry.number > surveyed)
        return {
            *session.scalars(here.where(CardRow.id > self._searched)),
            *session.scalars(here.where(CardRow.status == CardStatus.OPEN)),
            *(change["id"] for changes in session.scalars(later) for change in changes),
        }

    def clean_cards(self, which: ColumnElement[bool], session: Session) -> None:
        here = select(CardRow).where(CardRow.campaign_id == self._campaign_id)
        for row in session.scalars(here.where(which)).all():
            self._clean(session, row)

    def finish(self, surveyed: int, at: datetime, session: Session) -> None:
        traces, campaign = self._traces, session.get(Campaign, self._campaign_id)
        if campaign is None:
            return
        self._find_personal_rows(session, self._here & (Entry.number > surveyed))
        self.rewrite((Entry.number > surveyed) & self._marked(), session)
        # A bulk update bypasses the journal, which must not keep what is being erased.
        self.disown(None, session)
        played = select(Character.name).where(Character.campaign_id == campaign.id)
        names = session.scalars(played.where(traces.owned(Character), ~Character.npc)).all()
        for query in self._queries:
            for row in session.scalars(query).all():
                self._clean(session, row)
        changed = CardRow.id.in_(self._cards_changed_since(surveyed, session))
        self.clean_cards(changed & _held(traces, CardRow), session)
        if campaign.creator_id == traces.user_id:
            campaign.creator_id = None
        # Deleted rows are noted, so that no earlier entry that needs them can be undone.
        gone = [c for c in take_changes(session, campaign.id) if c["after"] is None]
        passed = f"\nThe GM now plays {traces.removed(listed(names))}" if names else ""
        session.add(
            Entry(
                campaign_id=campaign.id,
                number=self._latest(session) + 1,
                at=at,
                act=ERASE_ACT,
                status=EntryStatus.FINAL,
                summary=shortened(f"A member erased their data{passed}", limits.NOTE),
                changes=[self._change(change) for change in gone],
            )
        )

    def _latest(self, session: Session) -> int:
        return session.scalar(select(func.max(Entry.number)).where(self._here)) or 0

    def _clean(self, session: Session, row: Row) -> None:
        cls = type(row)
        if _is_theirs(self._traces, cls, partial(getattr, row)):
            session.delete(row)
            return
        held = {key: getattr(row, key) for key in (*personal_columns(cls), *worded_columns(cls))}
        for key, value in self._values(cls, row.id, held).items():
            if value != held[key]:
                setattr(row, key, value)

    def _needs_them(self, change: Change) -> bool:
        cls, sides = row_classes()[change["table"]], (change["before"], change["after"])
        theirs = any(_is_theirs(self._traces, cls, side.get) for side in sides if side)
        return theirs or change["id"] in self._personal_ids

    def _change(self, change: Change) -> Change:
        cls, row_id = row_classes()[change["table"]], change["id"]
        before, after = (
            side and self._values(cls, row_id, side) for side in (change["before"], change["after"])
        )
        return {**change, "before": before, "after": after}

    def _values(self, cls: type[Row], row_id: int, values: Values) -> Values:
        cleaned: Values = self._traces.removed(values)
        if row_id in self._personal_ids:
            cleaned |= {key: "" for key in cls.personal_text if key in cleaned}
        if issubclass(cls, Named) and cleaned.get("name") != values.get("name"):
            # Two names may now read the same. The id is shorter than what it replaces.
            cleaned["name"] += f" {row_id}"
        for key in inspect(cls).validators:
            if cleaned.get(key) != values.get(key):
                # Columns derived from this one, such as a name's folded form, must change too.
                derived = vars(cls(**{key: cleaned[key]}))
                cleaned |= {column: derived[column] for column in derived.keys() & values.keys()}
        return cleaned
