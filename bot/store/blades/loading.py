"""Loading the frozen sheets that the Blades rules read: one statement for each kind of sheet."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import fields
from functools import cache, partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import (
    Executable,
    Integer,
    Text,
    bindparam,
    cast,
    literal_column,
    select,
    union_all,
)
from sqlalchemy.orm import Session

from bot.rules.blades.crew import CrewSheet, HeldClaim
from bot.rules.blades.packs.content import Content
from bot.rules.blades.sheet import Sheet
from bot.rules.status import ALLIED, WAR
from bot.store import user_text
from bot.store.base import Row
from bot.store.blades.characters import AbilityRow, BladesCharacter, ItemRow, Rating
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.blades.crews import Crew, Upgrade
from bot.store.blades.packs import CrewCounter, PackRow
from bot.store.cache import Cache, cache_of, cached, grouped
from bot.store.characters import Character
from bot.store.factions import Faction
from bot.store.journal import tables_of
from bot.store.reads import ONE_ROW, note

T = TypeVar("T")
Own = TypeVar("Own", Rating, AbilityRow, ItemRow)
OwnRow = Rating | AbilityRow | ItemRow

SHEET_COLUMNS = tuple(f.name for f in fields(Sheet) if hasattr(BladesCharacter, f.name))
CREW_COLUMNS = tuple(f.name for f in fields(CrewSheet) if hasattr(Crew, f.name))
_OWN: tuple[type[OwnRow], ...] = (Rating, AbilityRow, ItemRow)
_CREW_READS = (
    *(Upgrade, Claim, ClaimLink, CrewCounter, Faction.status),
    # One character's abilities may help the others, for as long as that character is in play.
    *(AbilityRow, Character.retired, Character.npc),
)
_CAMPAIGN = bindparam("campaign", type_=Integer)
_DIGESTS = (
    select(PackRow.digest).filter_by(campaign_id=_CAMPAIGN).order_by(PackRow.place, PackRow.id)
)
_CREW_ROW = select(Crew).filter_by(campaign_id=_CAMPAIGN)
# Past this many characters, a command is likely to want the rest too.
_LOADED_SINGLY = 3
# Each session's sheets are kept here, with the values that they were built from.
_sheets = WeakKeyDictionary[Cache, dict[Hashable, tuple[object, object, Any]]]()


def load_sheet(session: Session, who: BladesCharacter, crew: CrewSheet) -> Sheet:
    """Return the same value until something on the sheet changes."""
    rows = _rows_of(session, who)

    def build() -> Sheet:
        return Sheet(
            crew=crew,
            ratings={row.name: row.value for row in rows if isinstance(row, Rating)},
            ability_names=tuple(row.name for row in rows if isinstance(row, AbilityRow)),
            item_names=tuple(row.name for row in rows if isinstance(row, ItemRow)),
            **{column: getattr(who, column) for column in SHEET_COLUMNS},
        )

    return _reused_or_built(
        session, ("sheet", who.campaign_id, who.id), id(crew), [who, *rows], build
    )


def load_crew(session: Session, campaign_id: int, content: Content) -> CrewSheet:
    """Return the same value until something on the crew's sheet changes."""
    stored, row = _stored_crew(session, campaign_id), crew_row(session, campaign_id)

    def build() -> CrewSheet:
        columns = {column: getattr(row, column) for column in CREW_COLUMNS} if row else {}
        return CrewSheet(content=content, **stored, **columns)

    rows = [row] if row else []
    return _reused_or_built(session, ("crew", campaign_id), (stored, id(content)), rows, build)


def _reused_or_built(
    session: Session, key: Hashable, parts: object, rows: Sequence[Row], build: Callable[[], T]
) -> T:
    """Build a sheet only if its parts or rows differ, since a sheet keeps all that it works out."""
    built: dict[Hashable, tuple[object, object, T]] = _sheets.setdefault(cache_of(session), {})
    if key not in built or built[key][:2] != (parts, list(map(vars, rows))):
        sheet = build()
        built[key] = (parts, [vars(row).copy() for row in rows], sheet)
    return built[key][2]


def forget_sheets() -> None:
    """Drop every session's sheets, each of which holds its campaign's parsed packs."""
    _sheets.clear()


def crew_row(session: Session, campaign_id: int) -> Crew | None:
    note(session, Crew)
    load = partial(session.scalar, _CREW_ROW, {"campaign": campaign_id})
    if row := cached(session, (Crew.id,), ("crew", campaign_id), load):
        user_text.note(session, row)
    return row


def pack_digests(session: Session, campaign_id: int) -> tuple[str, ...]:
    """Return the campaign's packs, in the order that they stack."""

    def load() -> tuple[str, ...]:
        return tuple(session.scalars(_DIGESTS, {"campaign": campaign_id}))

    return cached(session, (PackRow,), ("digests", campaign_id), load)


def own_rows(session: Session, who: BladesCharacter, cls: type[Own]) -> Sequence[Own]:
    """Return a character's ratings, abilities or items, oldest first."""
    rows = [row for row in _rows_of(session, who) if isinstance(row, cls)]
    user_text.note(session, rows)
    return rows


def load_own_rows(session: Session, campaign_id: int, character_ids: Iterable[int]) -> None:
    """Load the rows of many characters in one statement."""
    loaded = _loaded_rows(session, campaign_id)
    if missing := [each for each in character_ids if each not in loaded]:
        found = session.execute(_own_query(), {"campaign": campaign_id, "characters": missing})
        loaded.update({each: [] for each in missing})
        for row in (row for joined in found for row in joined if row):
            loaded[row.character_id].append(row)


def _rows_of(session: Session, who: BladesCharacter) -> list[OwnRow]:
    if who.id is None:
        # A draft is checked before it is stored.
        return []
    if session.deleted:
        session.flush()
    loaded = _loaded_rows(session, who.campaign_id)
    if who.id not in loaded:
        ids = [who.id]
        if len(loaded) >= _LOADED_SINGLY:
            ids += session.scalars(
                select(BladesCharacter.id).filter_by(campaign_id=who.campaign_id)
            )
        load_own_rows(session, who.campaign_id, ids)
    return loaded[who.id]


def _loaded_rows(session: Session, campaign_id: int) -> dict[int, list[OwnRow]]:
    return grouped(session, campaign_id, _OWN)


@cache
def _own_query() -> Executable:
    """Select one result for each row of any of the three kinds. Building it is slow."""
    whose = bindparam("characters", type_=Integer, expanding=True)
    ids = union_all(
        *(select(c.id).where(c.campaign_id == _CAMPAIGN, c.character_id.in_(whose)) for c in _OWN)
    ).subquery()
    query = select(*_OWN).select_from(ids).order_by(ids.c.id)
    for cls in _OWN:
        query = query.outerjoin(cls, (cls.campaign_id == _CAMPAIGN) & (cls.id == ids.c.id))
    return query


def _stored_crew(session: Session, campaign_id: int) -> dict[str, Any]:
    """Return the fields of `CrewSheet` that come from other rows than the crew's own."""

    def load() -> dict[str, Any]:
        found = defaultdict(list)
        for result in session.connection().execute(_crew_query(), {"campaign": campaign_id}):
            found[result.kind].append(result)
        statuses = [each.first for each in found["faction"]]
        return {
            "upgrades": tuple(each.name for each in found["upgrade"]),
            "claims": tuple(
                HeldClaim(each.first, each.name, each.second, bool(each.flag))
                for each in found["claim"]
            ),
            "links": tuple((each.first, each.second) for each in found["link"]),
            "counts": {each.name: each.first for each in found["count"]},
            "party_abilities": tuple(each.name for each in found["ability"]),
            "at_war": WAR in statuses,
            "allies": statuses.count(ALLIED),
        }

    return cached(session, _CREW_READS, campaign_id, load)


@cache
def _crew_query() -> Executable:
    """Select, as narrow results, all that the crew's sheet is made from but its own row."""
    zero, blank = literal_column("0", Integer), literal_column("''", Text)

    def part(kind: str, cls: type[Row], *where: Any, **given: Any) -> Any:
        columns: dict[str, Any] = {
            "name": blank,
            "first": zero,
            "second": zero,
            "flag": zero,
            **given,
        }
        labelled = (column.label(label) for label, column in columns.items())
        query = select(literal_column(f"'{kind}'").label("kind"), *labelled)
        return query.where(cls.campaign_id == _CAMPAIGN, *where)

    people = tables_of(Character)[0].c
    in_play = select(people.id).where(people.campaign_id == _CAMPAIGN, ~people.retired, ~people.npc)
    held = AbilityRow.character_id.in_(in_play)
    parts = union_all(
        part("ability", AbilityRow, held, name=AbilityRow.name, first=AbilityRow.id),
        part("upgrade", Upgrade, Upgrade.boxes_left == 0, name=Upgrade.name, first=Upgrade.id),
        part(
            "claim",
            Claim,
            Claim.held,
            name=Claim.name,
            first=Claim.id,
            second=Claim.hold,
            flag=cast(Claim.turf, Integer),
        ),
        part("link", ClaimLink, first=ClaimLink.first_id, second=ClaimLink.second_id),
        part("count", CrewCounter, name=CrewCounter.name, first=CrewCounter.value),
        part("faction", Faction, Faction.status.in_((WAR, ALLIED)), first=Faction.status),
    ).subquery()
    query = select(parts).order_by(parts.c.first, parts.c.second)
    # The cache notes what this reads, so that one character's stress redraws no other's sheet.
    return query.execution_options(**ONE_ROW)
