"""Edits posted messages, one at a time in each channel, and only when they would change.

Requests take time and may overtake each other. So each render is numbered when it is read from
the database, and none is sent after a later one.
"""

import asyncio
import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial

import discord
from cachetools import LRUCache

from bot.play.core import follow
from bot.store.database import Database
from bot.ui import messages
from bot.ui.access import ChannelAccess
from bot.ui.background import Background
from bot.ui.presenters import Shown
from bot.ui.sent import UNDELIVERED, Sent

log = logging.getLogger(__name__)

MOST_KEPT = 10_000
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _TOO_MANY_OLD_EDITS, _ARCHIVED = 10003, 10008, 30046, 50083
_RETRY_SECONDS = (30, 120, 600)


@dataclass(frozen=True)
class Render:
    """What a message should show. One with a higher number was read later."""

    guild_id: int
    campaign_id: int
    number: int
    shown: Shown

    @cached_property
    def digest(self) -> str:
        """Stand for its content without drawing a picture, in the same way in every process."""
        shown, picture = self.shown, self.shown.picture
        report = replace(shown.report, pings=(), wanted="", replaces=False)
        drawn = picture and picture.draw.args
        content = repr((report, drawn, shown.portrait))
        return hashlib.blake2b(content.encode(errors="replace"), digest_size=8).hexdigest()


@dataclass
class _Posted:
    sent: Sent
    # These are the latest sent render's number, and the digest of what the message surely shows.
    number: int = 0
    digest: str | None = None
    wanted: Render | None = None
    # These track the edits under way, the last of them, and whether any two have overlapped.
    sending: int = 0
    last_sent: Render | None = None
    overlapped: bool = False
    failures: int = 0
    retry: asyncio.TimerHandle | None = None
    is_rate_limited: bool = False


class MessageEditor:
    def __init__(self, client: discord.Client, database: Database, background: Background) -> None:
        self.access = ChannelAccess()
        self._client, self._database, self._background = client, database, background
        self._posted = LRUCache[int, _Posted](MOST_KEPT)
        # Each channel has a queue of the messages that wait for an edit.
        self._queues = LRUCache[int, dict[int, _Posted]](MOST_KEPT)
        self._serving: set[int] = set()

    def note(self, sent: Sent, render: Render | None = None) -> None:
        """Record that a message was just sent or edited, and now shows `render`."""
        posted = self._find(sent)
        posted.sent = replace(sent, token=sent.token or posted.sent.token)
        if render:
            posted.digest, posted.number = render.digest, max(posted.number, render.number)

    def assume(self, sent: Sent, digest: str) -> None:
        """Take a stored digest for a message that this process has not touched."""
        if not (posted := self._find(sent)).number:
            posted.digest = digest

    def digest_of(self, message_id: int) -> str | None:
        """Return the digest of what a message shows, unless that is unknown or about to change."""
        posted = self._posted.get(message_id)
        return posted.digest if posted and not posted.wanted else None

    def shows_later(self, sent: Sent, number: int) -> bool:
        return self._find(sent).number > number

    def can_reach(self, sent: Sent, *, private: bool = False) -> bool:
        """Return whether a message can be edited other than by answering a press on it."""
        by_channel = not private and self.access.allows_edits(sent.channel_id)
        return by_channel or self._find(sent).sent.live_token is not None

    @contextmanager
    def sending(self, sent: Sent, render: Render) -> Iterator[None]:
        """Surround an edit. None waits for another, so if two overlap the last is sent again."""
        posted = self._find(sent)
        posted.overlapped |= posted.sending > 0
        posted.sending += 1
        posted.number = max(posted.number, render.number)
        # An edit that seems to fail may have arrived.
        posted.digest, posted.last_sent = None, render
        try:
            yield
        finally:
            posted.sending -= 1
            if not posted.sending:
                last, posted.last_sent = posted.last_sent, None
                if posted.overlapped and last:
                    posted.overlapped, posted.digest = False, None
                    posted.sent = replace(posted.sent, pictures=())
                    if self.can_reach(sent, private=True) or not last.shown.is_private:
                        self._enqueue(posted, replace(last, number=posted.number))
                self._serve(sent.channel_id)

    def want(self, sent: Sent, render: Render) -> None:
        """Bring a message to this render in its channel's turn. Later renders share the edit."""
        self._enqueue(self._find(sent), render)
        self._serve(sent.channel_id)

    async def show_now(self, sent: Sent, render: Render) -> None:
        """Bring a message that was just pressed to this render, ahead of its channel's queue."""
        await self._edit(self._find(sent), render)

    async def touch(self, sent: Sent) -> None:
        """Make an edit that changes nothing. Until one, a menu ignores the same choice again."""
        posted = self._find(sent)
        try:
            await posted.sent.editor(self._client)(**messages.unchanged())
        except UNDELIVERED as error:
            log.info("The menus of message %d were not reset: %s", sent.message_id, error)
            if _is_refusal(error):
                self._refused(posted)

    def resume(self, channel_id: int) -> None:
        """Try again the edits that a network error or a refusal has left waiting."""
        for posted in self._queues.get(channel_id, {}).values():
            if posted.retry and not posted.is_rate_limited:
                posted.retry.cancel()
                posted.retry = None
            if not posted.retry:
                posted.failures = 0
        self._serve(channel_id)

    def _find(self, sent: Sent) -> _Posted:
        return self._posted.setdefault(sent.message_id, _Posted(sent))

    def _enqueue(self, posted: _Posted, render: Render) -> None:
        if posted.wanted is None or posted.wanted.number <= render.number:
            posted.wanted = render
        self._queues.setdefault(posted.sent.channel_id, {})[posted.sent.message_id] = posted

    def _next(self, channel_id: int) -> _Posted | None:
        for posted in self._queues.get(channel_id, {}).values():
            is_resting = posted.retry or posted.failures > len(_RETRY_SECONDS)
            if not (posted.sending or is_resting) and self.can_reach(posted.sent):
                return posted
        return None

    def _serve(self, channel_id: int) -> None:
        if channel_id not in self._serving and self._next(channel_id):
            self._serving.add(channel_id)
            self._background.start(self._empty_the_queue(channel_id))

    async def _empty_the_queue(self, channel_id: int) -> None:
        try:
            while posted := self._next(channel_id):
                del self._queues[channel_id][posted.sent.message_id]
                render, posted.wanted = posted.wanted, None
                assert render is not None
                try:
                    await self._edit(posted, render)
                except Exception:
                    log.exception("Could not redraw message %d", posted.sent.message_id)
        finally:
            self._serving.discard(channel_id)

    async def _edit(self, posted: _Posted, render: Render) -> None:
        if render.digest == posted.digest:
            posted.number = max(posted.number, render.number)
            return
        message, *_ = await messages.render(render.campaign_id, render.shown, kept=True)
        if render.number < posted.number:
            return
        sent = posted.sent
        with self.sending(sent, render):
            try:
                self.note(await self.access.edit(sent, sent.editor(self._client), message), render)
                posted.failures = 0
            except UNDELIVERED as error:
                log.info("Message %d was not redrawn: %s", sent.message_id, error)
                await self._failed(posted, render, error)

    async def _failed(self, posted: _Posted, render: Render, error: Exception) -> None:
        status, code = getattr(error, "status", 500), getattr(error, "code", 0)
        if code in (_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE):
            campaign = (render.guild_id, render.campaign_id)
            await follow.forget(self._database, *campaign, posted.sent.message_id)
        elif _is_refusal(error):
            self._refused(posted)
            self._enqueue(posted, render)
        elif status >= 500 or status == 429 or code == _TOO_MANY_OLD_EDITS:
            self._enqueue(posted, render)
            posted.is_rate_limited = status < 500
            if posted.failures < len(_RETRY_SECONDS) and not posted.retry:
                seconds = _RETRY_SECONDS[posted.failures]
                posted.retry = self._background.after(seconds, partial(self._retry, posted))
            posted.failures += 1

    def _refused(self, posted: _Posted) -> None:
        self.access.edit_refused(posted.sent.channel_id)
        posted.sent = replace(posted.sent, token=None)

    def _retry(self, posted: _Posted) -> None:
        posted.retry = None
        self._serve(posted.sent.channel_id)


def _is_refusal(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (401, 403) or error.code == _ARCHIVED
