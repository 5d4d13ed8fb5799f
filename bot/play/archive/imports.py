"""An import: a new campaign made from an archive that has passed its checks."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table as SqlTable
from sqlalchemy import inspect
from sqlalchemy.orm import Session

from bot.play.archive import layout
from bot.play.archive.layout import Archive
from bot.play.campaigns import lifecycle
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.play.core.visit import Visit
from bot.rules import names
from bot.rules.words import counted
from bot.store.base import Base, Named, Row
from bot.store.campaigns import Member, Scope
from bot.store.journal import Entry, Values, tables_of

# Other commands' reads get a turn between batches.
_BATCH = 1_000


def restore(visit: Visit, archive: Archive, name: str, scope: Scope | None) -> Report:
    """Found a campaign here, and fill it from the archive."""
    table = lifecycle.found(visit, name or archive.name, archive.game, scope)
    campaign = table.campaign
    assert campaign.last_id < layout.FIRST_ID
    campaign.last_id = archive.last_id
    # Not through the ORM: the import is final, so the journal has no use for these rows.
    rows: dict[SqlTable, list[Values]] = {}
    for cls, row, _ in archive.each_row():
        if not (cls is Member and row["discord_id"] == visit.caller.user_id):
            for stored, values in as_stored(cls, row):
                rows.setdefault(stored, []).append(values)
    for stored in Base.metadata.sorted_tables:
        _insert(visit.session, stored, rows.get(stored, []), campaign_id=campaign.id)
    entries = Base.metadata.tables[Entry.__tablename__]
    _insert(visit.session, entries, archive.history, campaign_id=campaign.id, changes=[])
    visit.entry.follows = archive.history[-1]["number"] if archive.history else 0
    visit.entry.headline = f"Imported: {campaign.name}"
    visit.also(table.report(campaign.name, byline="Imported campaign", tone=Tone.GOOD))
    # The first answer is private: Discord shows its options, the file too, to all who see it.
    return Report(f"{campaign.name} imported", _advice(archive), tone=Tone.GOOD, private=True)


def as_stored(cls: type[Row], row: Values) -> Iterator[tuple[SqlTable, Values]]:
    """A row from a file as its values in each of its tables."""
    mapper: Any = inspect(cls)
    whole = dict(row)
    if issubclass(cls, Named):
        whole["folded"] = names.fold(row["name"])
    if mapper.polymorphic_on is not None:
        whole[mapper.polymorphic_on.key] = mapper.polymorphic_identity
    for stored in tables_of(cls):
        yield stored, {key: value for key, value in whole.items() if key in stored.columns}


def _insert(session: Session, stored: SqlTable, rows: list[Values], **shared: object) -> None:
    for at in range(0, len(rows), _BATCH):
        session.execute(stored.insert(), [row | shared for row in rows[at : at + _BATCH]])


def _advice(archive: Archive) -> list[Line]:
    characters, clocks = (len(archive.rows.get(key, ())) for key in ("characters", "clocks"))
    return [
        Line(f"{counted(characters, 'character')} and {counted(clocks, 'clock')}."),
        Line(
            f"{counted(len(archive.history), 'entry', 'entries')} of history, which /log reads "
            "and /undo leaves alone."
        ),
        Line("Characters keep their players; /character give changes that."),
        Line("/pending shows cards that were waiting. Add other GMs and channels again.", "aside"),
    ]
