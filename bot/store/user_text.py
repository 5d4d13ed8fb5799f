"""Finds the text that people wrote, which a game's own words must leave alone."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from sqlalchemy import (
    Executable,
    Integer,
    bindparam,
    event,
    func,
    inspect,
    or_,
    select,
    true,
    union_all,
)
from sqlalchemy.orm import Session

from bot.rules.wording import ANY_WORD
from bot.store.base import Base
from bot.store.cache import cached
from bot.store.clocks import Clock
from bot.store.counters import CounterRow
from bot.store.journal import row_classes, tables_of
from bot.store.reads import Reads

# Bulk work reads more rows than any reply shows, and must be able to let them go.
_MOST_KEPT = 2_000


def note(session: Session, used: Base | Sequence[Base | str]) -> None:
    """Note texts that were read as columns, or rows that an earlier command may have loaded."""
    _read(session)[id(used)] = used


def read_so_far(session: Session) -> Iterator[str]:
    """Yield each text in the rows that this transaction has used."""
    noted = ([each] if isinstance(each, Base) else each for each in _read(session).values())
    for each in dict.fromkeys(chain.from_iterable(noted)):
        if not isinstance(each, Base):
            yield each
        elif getattr(each, "holds_user_text", True):
            for column, value in vars(each).items():
                yield from _texts(value) if column != "changes" else ()
            yield from _readings(each)


def _readings(row: Base) -> list[str]:
    """List the readings of a row called "Coin" or the like, which look like the bot's own."""
    if isinstance(row, Clock) and ANY_WORD.fullmatch(row.name):
        return [f"{row.name} {filled}/{row.segments}" for filled in range(row.segments + 1)]
    if isinstance(row, CounterRow) and ANY_WORD.fullmatch(row.name):
        return [f"{row.name} {each}" for each in (0, row.value, f"{row.value}/{row.top}")]
    return []


def names_with(session: Session, campaign_id: int, words: tuple[str, ...]) -> list[str]:
    """List the campaign's names that have one of these words in them.

    A clock, person or faction that is called by just the word is left out. It would keep that word
    in every reply, so it counts only in the commands that read it.
    """

    def load() -> list[str]:
        return list(session.scalars(_names_query(words), {"campaign": campaign_id}))

    return cached(session, _name_columns(), ("names with", campaign_id, words), load)


@cache
def _name_columns() -> Reads:
    mappers = map(inspect, row_classes().values())
    return tuple(
        mapper.attrs.name.class_attribute for mapper in mappers if "name" in mapper.columns
    )


@cache
def _names_query(words: tuple[str, ...]) -> Executable:
    every = {table.name: table for cls in row_classes().values() for table in tables_of(cls)}
    tables = [table for table in every.values() if "name" in table.c]
    campaign = bindparam("campaign", type_=Integer)
    names = union_all(
        *(
            select(table.c.name)
            .where(table.c.campaign_id == campaign)
            .where(table.c.folded.not_in(words) if "hidden" in table.c else true())
            for table in tables
        )
    )
    name = names.subquery().c.name
    return select(name).where(or_(*(func.lower(name).contains(word) for word in words)))


def _read(session: Session) -> dict[int, Base | Sequence[Base | str]]:
    read: dict[int, Base | Sequence[Base | str]] = session.info.setdefault("user text", {})
    return read


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, dict) and "fact" not in value:
        # A card's facts and its title are the bot's own words.
        yield from _texts([each for name, each in value.items() if name != "title"])


@event.listens_for(Session, "loaded_as_persistent")
@event.listens_for(Session, "transient_to_pending")
def _on_loaded(session: Session, row: Base) -> None:
    read = _read(session)
    read[id(row)] = row
    if len(read) > _MOST_KEPT:
        del read[next(iter(read))]
