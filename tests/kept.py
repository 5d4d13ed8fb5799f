"""Checks what a server's session keeps between commands against the database itself."""

import sys
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import partial

from pydantic import BaseModel
from sqlalchemy import inspect
from sqlalchemy.orm import Session

from bot.play.core import dispatch, follow
from bot.play.core.cards import Card
from bot.play.core.report import Result
from bot.rules.blades.packs.content import Content
from bot.store import cache, sessions
from bot.store.base import Base, Row
from bot.store.campaigns import Campaign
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
            _compare_campaign(campaign, fresh.get_one(Campaign, campaign_id))
            _compare_rows(session, fresh, campaign_id)
            _compare_groups(session, fresh, campaign_id)
        return campaign

    for name, module in list(sys.modules.items()):
        if name.startswith("bot.") and getattr(module, "cached", None) is cached:
            monkeypatch.setattr(module, "cached", loading_again)
    monkeypatch.setattr(sessions, "resume", comparing)
    monkeypatch.setattr(dispatch, "run_request", partial(without_rows, dispatch.run_request))
    monkeypatch.setattr(follow, "_drawn", partial(without_rows, follow._drawn))


def _compare_campaign(kept, stored):
    _compare(kept, stored, set(inspect(Campaign).columns.keys()) - {"version"})
    for name in ("members", "settings"):
        ours, theirs = ({row.id for row in getattr(each, name)} for each in (kept, stored))
        assert ours == theirs, name


def _compare_rows(session, fresh, campaign_id):
    loaded = (*cache.cache_of(session).rows.values(), *session)
    rows = {row for row in loaded if isinstance(row, Row) and row.campaign_id == campaign_id}
    for cls in set(map(type, rows)):
        stored = {row.id: row for row in fresh.query(cls).filter_by(campaign_id=campaign_id)}
        for row in (each for each in rows if type(each) is cls):
            _compare(row, stored[row.id], columns_of(cls))


def _compare(kept, stored, columns):
    """Compare the types too, since True equals 1 but is shown differently."""
    for column in columns:
        ours, theirs = getattr(kept, column), getattr(stored, column)
        # A refusal rolls back the deferred note of a card's message, and the next write repeats it.
        if theirs is None and column in ("channel_id", "message_id"):
            continue
        assert (ours, type(ours)) == (theirs, type(theirs)), (type(kept), kept.id, column)


def _compare_groups(session, fresh, campaign_id):
    for by, groups in cache.cache_of(session).groupings.items():
        if by.campaign_id != campaign_id:
            continue
        stored = [
            row for cls in by.kinds for row in fresh.query(cls).filter_by(campaign_id=campaign_id)
        ]
        for key in {*groups, *(map(by.key_of, stored) if by.is_whole else ())}:
            ids = sorted(row.id for row in stored if by.key_of(row) == key)
            assert [row.id for row in groups.get(key, ())] == ids, (by, key)


def without_rows(function, *arguments):
    """Fail if a result holds a row, which the next command could change before it is shown."""
    result = function(*arguments)
    seen, left = {}, [result]
    while left:
        each = left.pop()
        if id(each) not in seen:
            seen[id(each)] = each
            assert not isinstance(each, Base | Card | Session), f"{result} holds {each}"
            left += _parts_of(each)
    return result


def _parts_of(value):
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return value
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, type | Content):
        return []
    if is_dataclass(value) or isinstance(value, BaseModel | Result):
        return getattr(value, "__dict__", {}).values()
    cells = getattr(value, "__closure__", None) or ()
    return [getattr(value, "__self__", None), *(cell.cell_contents for cell in cells)]
