"""Checks what a server's session keeps between commands against the database itself."""

import sys

from sqlalchemy.orm import Session

from bot.store import cache, sessions
from bot.store.journal import columns_of


def check(monkeypatch):
    cached, resume = cache.cached, sessions.resume

    def loading_again(session, reads, key, load):
        value = cached(session, reads, key, load)
        if reads and not (session.new or session.dirty or session.deleted):
            assert load() == value, key
        return value

    def comparing(session, campaign_id, *version):
        campaign = resume(session, campaign_id, *version)
        with Session(session.connection()) as fresh:
            _compare_rows(session, fresh)
            _compare_groups(session, fresh)
        return campaign

    for name, module in list(sys.modules.items()):
        if name.startswith("bot.") and getattr(module, "cached", None) is cached:
            monkeypatch.setattr(module, "cached", loading_again)
    monkeypatch.setattr(sessions, "resume", comparing)


def _compare_rows(session, fresh):
    rows = cache.cache_of(session).rows
    for cls in set(map(type, rows.values())):
        stored = {(row.campaign_id, row.id): row for row in fresh.query(cls)}
        for key, row in rows.items():
            for column in columns_of(cls) if type(row) is cls else ():
                assert getattr(row, column) == getattr(stored[key], column), (cls, key, column)


def _compare_groups(session, fresh):
    for by, groups in cache.cache_of(session).groupings.items():
        queries = (fresh.query(cls).filter_by(campaign_id=by.campaign_id) for cls in by.kinds)
        stored = [row for query in queries for row in query]
        for key, group in groups.items():
            ids = sorted(row.id for row in stored if by.key_of(row) == key)
            assert [row.id for row in group] == ids, (by, key)
