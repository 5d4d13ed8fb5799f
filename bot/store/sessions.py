"""Keeps each server's session between its commands, so that they need not load its rows again.

Every write adds a journal entry or raises its campaigns' `version`. A command first compares both
with what the session last saw, so it notices whatever another process has written.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, event, update
from sqlalchemy.orm import Session

from bot.rules.refusal import Refusal
from bot.store.base import Row
from bot.store.cache import Cache, cache_of, cached
from bot.store.campaigns import Campaign, ChosenSetting, Member

# All kept sessions together hold this many rows, at about 2 kB each. A row with a long text, such
# as a pack, counts once more for each so many characters.
_MOST_ROWS, _CHARACTERS_IN_A_ROW = 20_000, 1_000
# A session starts afresh after this many transactions, which frees what it no longer needs.
_MOST_USES = 250
# A campaign is loaded with these rows, and does not follow their changes.
_LOADED_WITH_A_CAMPAIGN = {Member.__tablename__, ChosenSetting.__tablename__}
_RAISE_VERSION = (
    update(Campaign).filter_by(guild_id=bindparam("guild")).values(version=Campaign.version + 1)
)


class ServerSession(Session):
    """A session that works on a new connection in each transaction."""

    def __init__(self) -> None:
        super().__init__(expire_on_commit=False)
        self.current_connection: Connection | None = None
        self.uses = self.text_length = 0
        # Entries and pins are also changed by plain statements, so they last for one transaction.
        self.short_lived: WeakSet[object] = WeakSet()

    def get_bind(self, *_arguments: Any, **_keywords: Any) -> Connection:
        assert self.current_connection is not None, "a row was read after its transaction"
        return self.current_connection


class KeptSessions:
    def __init__(self) -> None:
        self._kept = LRUCache[int, ServerSession](_MOST_ROWS, getsizeof=_size)

    @contextmanager
    def lend(
        self, connection: Connection, guild_id: int, *, kept: bool, writes: bool
    ) -> Iterator[ServerSession]:
        """Lend the server's kept session, or a new one if that is in use or `kept` is false.

        An error discards the session, unless it is a refusal that came before any change.
        """
        session = self._kept.get(guild_id) if kept else None
        if session is None or session.current_connection:
            session = ServerSession()
            if kept and (writes or guild_id not in self._kept):
                self._kept[guild_id] = session
        session.current_connection, session.autoflush, keep = connection, writes, False
        session.uses += 1
        try:
            yield session
            keep = kept and _may_keep(session)
        except Refusal:
            unwritten = any((session.new, session.dirty, session.deleted))
            keep = kept and not (unwritten or "written" in session.info) and _may_keep(session)
            raise
        finally:
            # A write that began during this read has replaced its session with a newer one.
            is_latest = writes or self._kept.get(guild_id) is session
            if is_latest:
                self._kept.pop(guild_id, None)
            if keep and is_latest:
                _end_transaction(session)
                self._kept[guild_id] = session
            else:
                session.close()
                session.info.clear()
            session.current_connection = None

    def clear(self) -> None:
        self._kept.clear()


def resume(session: Session, campaign_id: int, version: int, last_entry: int) -> Campaign:
    """Return the campaign. Forget all that is loaded first, if the database has moved on."""
    now = (version, last_entry)
    if cache_of(session).versions.setdefault(campaign_id, now) != now:
        session.expunge_all()
        session.info["cache"] = Cache(versions={campaign_id: now})
    key = ("campaign", campaign_id)
    return cached(session, (), key, lambda: session.get_one(Campaign, campaign_id))


def use_other_campaigns(session: Session) -> None:
    """Call this before reading or changing a campaign that `resume` has not checked.

    Every row is then loaded again, a write raises every version, and the session is not kept.
    """
    if "other campaigns" not in session.info:
        session.flush()
        session.expire_all()
        session.info.update({"other campaigns": True, "cache": Cache()})


def note_plain_write(session: Session, campaign_id: int) -> None:
    """Have other processes notice a write by plain SQL. The caller updates this session's rows."""
    session.info.setdefault("plain writes", set()).add(campaign_id)


def mark_written(session: Session, guild_id: int, *, kept: bool) -> None:
    """Raise the server's versions, unless a journal entry shows all that was written."""
    versions = cache_of(session).versions
    campaign_id, number = session.info.get("entry", (0, 0))
    if campaign_id in versions:
        versions[campaign_id] = (versions[campaign_id][0], number)
    may_be_unjournalled = (
        not kept
        or ("written" in session.info and (not number or "other campaigns" in session.info))
        or any(each != campaign_id for each in session.info.get("plain writes", ()))
    )
    if guild_id and may_be_unjournalled:
        session.connection().execute(_RAISE_VERSION, {"guild": guild_id})
        versions.update({each: (version + 1, last) for each, (version, last) in versions.items()})


def _size(session: ServerSession) -> int:
    return len(session.identity_map) + session.text_length // _CHARACTERS_IN_A_ROW + 10


def _may_keep(session: ServerSession) -> bool:
    return (
        session.uses < _MOST_USES
        and _size(session) <= _MOST_ROWS // 4
        and "other campaigns" not in session.info
        and _LOADED_WITH_A_CAMPAIGN.isdisjoint(session.info.get("written", ()))
    )


def _end_transaction(session: ServerSession) -> None:
    """Drop all but the cache. `commit` only releases the connection, and stores nothing."""
    for each in list(session.short_lived):
        if each in session:
            session.expunge(each)
    session.commit()
    cache = cache_of(session)
    session.info.clear()
    session.info["cache"] = cache


@event.listens_for(ServerSession, "loaded_as_persistent")
@event.listens_for(ServerSession, "pending_to_persistent")
def _on_loaded(session: ServerSession, loaded: object) -> None:
    if not isinstance(loaded, Row | Campaign):
        session.short_lived.add(loaded)
        return
    texts = (value for value in vars(loaded).values() if isinstance(value, str | dict))
    session.text_length += sum(len(str(text)) for text in texts)


@event.listens_for(ServerSession, "after_soft_rollback")
def _after_rollback(session: ServerSession, _transaction: Any) -> None:
    """Discard the session, since a savepoint's rollback makes its rows load again one by one."""
    session.uses = _MOST_USES
