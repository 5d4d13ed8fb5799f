"""Taking one journal entry back, and telling when a later one stands in the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy import UniqueConstraint, select
from sqlalchemy.orm import Session

from bot.store.journal import (
    Change,
    Entry,
    EntryStatus,
    Values,
    references_of,
    row_classes,
    tables_of,
)


@dataclass(frozen=True)
class Obstacle:
    entry: Entry
    reason: str


@dataclass
class _Footprint:
    """What an entry touched. Ids are unique across a campaign's tables."""

    created: set[int] = field(default_factory=set)
    deleted: set[int] = field(default_factory=set)
    values: set[str] = field(default_factory=set)
    updated: set[int] = field(default_factory=set)
    # Rows that its changes point at, as they were and as they became.
    pointed_before: set[int] = field(default_factory=set)
    pointed_after: set[int] = field(default_factory=set)

    @classmethod
    def of(cls, changes: Iterable[Change]) -> "_Footprint":
        found = cls()
        for change in changes:
            before, after = change["before"], change["after"]
            if before is None:
                found.created.add(change["id"])
            elif after is None:
                found.deleted.add(change["id"])
            else:
                found.updated.add(change["id"])
                found.values.update(f"{change['id']}.{key}" for key in after)
            for column, _ in references_of(row_classes()[change["table"]]):
                found.pointed_before.add((before or {}).get(column) or 0)
                found.pointed_after.add((after or {}).get(column) or 0)
        return found


def obstacle(session: Session, entry: Entry) -> Obstacle | None:
    """The latest entry that must be undone before this one can be."""
    if not entry.changes:
        return None
    mine = _Footprint.of(entry.changes)
    later = session.scalars(
        select(Entry)
        .where(Entry.campaign_id == entry.campaign_id, Entry.number > entry.number)
        .where(Entry.status.in_([EntryStatus.LIVE, EntryStatus.FINAL]))
        .order_by(Entry.number.desc())
        .execution_options(yield_per=200)
    )
    try:
        for other in later:
            if reason := _clash(mine, other):
                return Obstacle(other, reason)
    finally:
        later.close()
    return None


def _clash(mine: _Footprint, other: Entry) -> str:
    theirs = _Footprint.of(other.changes)
    relied = other.relied_on.split()
    used = {int(mark.partition(".")[0]) for mark in relied}
    if mine.values & theirs.values:
        return "changed the same value"
    if (mine.created | mine.updated | mine.pointed_before) & theirs.deleted:
        return "deleted something that it needs"
    if mine.created & (theirs.updated | theirs.pointed_after | used) or mine.values & set(relied):
        return "depends on it"
    return ""


def taken_since(session: Session, entry: Entry) -> str:
    """What undoing would make two of, such as a deleted clock whose name is in use again."""
    touched = [change["id"] for change in entry.changes]
    for change in entry.changes:
        if change["before"] is None:
            continue
        cls = row_classes()[change["table"]]
        row = session.get(cls, (entry.campaign_id, change["id"]))
        constraints = (key for table in tables_of(cls) for key in table.constraints)
        for unique in constraints:
            keys = unique.columns.keys() if isinstance(unique, UniqueConstraint) else []
            # A restored row may clash on its campaign alone, which no change lists.
            if not keys or (change["after"] and not change["before"].keys() & keys):
                continue
            wanted: Values = {key: getattr(row, key, None) for key in keys}
            wanted |= {"campaign_id": entry.campaign_id, **change["before"]}
            twins = select(cls).where(*(getattr(cls, key) == wanted[key] for key in keys))
            for twin in session.scalars(twins):
                if twin.campaign_id != entry.campaign_id or twin.id not in touched:
                    return cls.noun
    return ""


def is_edited_since(session: Session, entry: Entry) -> bool:
    """Whether a part that it changed has changed again with no entry, by a card's toggles."""
    for change in entry.changes:
        cls = row_classes()[change["table"]]
        for column, (_, after) in _parts_changed(change).items():
            now = getattr(session.get_one(cls, (entry.campaign_id, change["id"])), column)
            if any(now.get(part) != value for part, value in after.items()):
                return True
    return False


def _parts_changed(change: Change) -> dict[str, tuple[Values, Values]]:
    """For each JSON column that was edited, the parts that differ, before and after."""
    found = {}
    for column, after in (change["after"] or {}).items():
        if change["before"] and isinstance(before := change["before"][column], dict):
            parts = [part for part in after if before.get(part) != after[part]]
            found[column] = (
                {p: before[p] for p in parts if p in before},
                {p: after[p] for p in parts},
            )
    return found


def revert(session: Session, entry: Entry) -> None:
    """Put every row back. Deletions go first and restorations last, to free unique names."""
    for change in sorted(entry.changes, key=lambda c: (c["before"] is not None, not c["after"])):
        cls = row_classes()[change["table"]]
        key = (entry.campaign_id, change["id"])
        if change["before"] is None:
            session.delete(session.get_one(cls, key))
        elif change["after"] is None:
            session.add(cls(campaign_id=entry.campaign_id, id=change["id"], **change["before"]))
        else:
            row = session.get_one(cls, key)
            parts = _parts_changed(change).items()
            merged = {
                column: {k: v for k, v in getattr(row, column).items() if k not in after} | before
                for column, (before, after) in parts
            }
            for column, value in (change["before"] | merged).items():
                setattr(row, column, value)
        session.flush()
    entry.status = EntryStatus.UNDONE
