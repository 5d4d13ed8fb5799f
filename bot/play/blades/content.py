"""A campaign's content, from its own copies of its packs. Each stack is parsed once, and kept."""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from operator import itemgetter
from typing import TypeVar

from cachetools import LRUCache
from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.packs import CORE, shipped_text, table_texts
from bot.readers.packs import read_pack
from bot.rules.blades.edition import EDITIONS, Edition
from bot.rules.blades.packs.checks import check_game, check_names
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.format import Pack
from bot.rules.blades.packs.stack import stack
from bot.rules.blades.sheet_line import reserved_names
from bot.store.blades.loading import forget_sheets, pack_digests
from bot.store.blades.packs import PackRow, digest_of
from bot.store.database import leave_the_loop

T = TypeVar("T")


class _Contents(LRUCache[Hashable, tuple[int, Content]]):
    def popitem(self) -> tuple[Hashable, tuple[int, Content]]:
        # An idle server's sheets would keep the evicted content in memory.
        forget_sheets()
        return super().popitem()


# Each cache holds what was parsed from this many characters, which may take 80 times as much.
_MOST_KEPT = 4_000_000
_NEW_IN_CORE = frozenset({"Functioning Vice", "Ghost Veil"})
# This many characters of packs, which leaves room beside Core, are parsed on the event loop.
_QUICK = 50_000
# The key is the edition's key and the packs' digests. Campaigns with the same packs share one.
_contents = _Contents(_MOST_KEPT, getsizeof=itemgetter(0))
# Packs are frozen, so one parse serves every stack that holds the same text.
_packs = LRUCache[Hashable, tuple[int, Pack]](_MOST_KEPT, getsizeof=itemgetter(0))
_lock = threading.Lock()


def content_of(session: Session, campaign_id: int, edition: Edition) -> Content:
    key = (edition.key, *pack_digests(session, campaign_id))
    with _lock:
        if found := _contents.get(key):
            return found[1]
    theirs = select(PackRow.text).where(PackRow.campaign_id == campaign_id)
    return stacked(session.scalars(theirs.order_by(PackRow.place, PackRow.id)).all(), edition)


def core_content(edition: Edition) -> Content:
    """Return the content of a new campaign, which also holds where there is no campaign."""
    return stacked([shipped_text(CORE)], edition)


def parsed(text: str) -> Pack:
    return _cached(_packs, text, len(text), lambda: read_pack(text))


def stacked(texts: Sequence[str], edition: Edition) -> Content:
    """Stack these packs' texts, in this order."""

    def make() -> Content:
        packs = [_completed(parsed(text)) for text in (*table_texts(edition.key), *texts)]
        return stack(packs, EDITIONS[edition.key])

    # Digests are worked out again, so that a forged one in an import reaches no other campaign.
    return _cached(_contents, (edition.key, *map(digest_of, texts)), sum(map(len, texts)), make)


def checked(texts: Sequence[str], text: str, edition: Edition) -> Content:
    """Refuse the pack `text` at its place among `texts`, or return what they all come to."""

    def make() -> Content:
        so_far = stacked(texts[: texts.index(text) + 1], edition)
        check_names(parsed(text), so_far, reserved_names())
        check_game(content := stacked(texts, edition))
        return content

    key = ("checked", texts.index(text), edition.key, *map(digest_of, texts))
    return _cached(_contents, key, sum(map(len, texts)), make)


def _completed(pack: Pack) -> Pack:
    """Give an older copy of Core the newer abilities that change no roll unless they are used."""
    missing = _NEW_IN_CORE - {ability.name for ability in pack.ability}
    if pack.name != CORE or not missing:
        return pack
    added = (each for each in parsed(shipped_text(CORE)).ability if each.name in missing)
    return pack.model_copy(update={"ability": (*pack.ability, *added)})


def _cached(
    cache: LRUCache[Hashable, tuple[int, T]], key: Hashable, size: int, make: Callable[[], T]
) -> T:
    with _lock:
        if found := cache.get(key):
            return found[1]
    if size > _QUICK:
        leave_the_loop(partial(_cached, cache, key, size, make))
    made = make()
    with _lock:
        # The largest stack must fit, with room for other servers' beside it.
        cache[key] = (min(size, _MOST_KEPT // 4), made)
    return made
