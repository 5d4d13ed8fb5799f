"""The board: one picture of the open clocks, and keeping its message current."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

import discord

from bot.play.clocks import board as stored
from bot.play.clocks.board import Board
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Report
from bot.rules.words import counted
from bot.store.database import Database
from bot.ui import messages
from bot.ui.answers import UNDELIVERED
from bot.ui.pictures.clocks import BoardClock, board
from bot.ui.presenters import Picture, Shown

log = logging.getLogger(__name__)

_MOST_DRAWN = 18
# Unknown channel, unknown message.
_DELETED = (10003, 10008)
# Too many edits of a message over an hour old.
_SLOW_DOWN = 30046
_RETRY_SECONDS = (30, 120, 600)


def lay_out(result: Board) -> Shown:
    faces = result.faces[-_MOST_DRAWN:]
    facts: list[Fact] = [replace(f, name=f"{n}) {f.name}") for n, f in enumerate(faces, 1)]
    if older := len(result.faces) - len(faces):
        facts.append(Line(f"And {counted(older, 'older clock')}: see /clock list.", "aside"))
    report = Report("Clock board", facts or [Line("No clock is open.")])
    report.footer = "This board keeps itself current." if result.live else "As of now."
    if not faces:
        return Shown(report)
    clocks = tuple(
        BoardClock(n, face.name, face.segments, face.filled, face.kind, locked=bool(face.why))
        for n, face in enumerate(faces, 1)
    )
    return Shown(report, Picture(partial(board, clocks), "; ".join(f.reading for f in faces)))


class Boards:
    """One edit at a time for each board. Ticks that come meanwhile share the next."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._stale: set[int] = set()
        self._editing: dict[int, asyncio.Task[None]] = {}

    def refresh(self, campaign_id: int) -> None:
        self._stale.add(campaign_id)
        if campaign_id not in self._editing:
            self._editing[campaign_id] = asyncio.create_task(self._catch_up(campaign_id))

    async def close(self) -> None:
        for task in (tasks := list(self._editing.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _catch_up(self, campaign_id: int) -> None:
        waits = iter(_RETRY_SECONDS)
        try:
            while campaign_id in self._stale:
                self._stale.discard(campaign_id)
                if not await self._edit(campaign_id) and (wait := next(waits, None)):
                    self._stale.add(campaign_id)
                    await asyncio.sleep(wait)
        except Exception:
            log.exception("Could not draw the board of campaign %d", campaign_id)
        finally:
            del self._editing[campaign_id]

    async def _edit(self, campaign_id: int) -> bool:
        """False if it is worth trying again later."""
        posted = await stored.current(self._database, campaign_id)
        if posted is None:
            return True
        message, *_ = await messages.render(campaign_id, lay_out(posted.board))
        channel = self._client.get_partial_messageable(posted.channel_id)
        try:
            await channel.get_partial_message(posted.message_id).edit(**message.to_edit())
        except discord.HTTPException as error:
            log.info("The board of campaign %d was not edited: %s", campaign_id, error)
            if error.code in _DELETED:
                await stored.forget(self._database, campaign_id, posted.message_id)
            # Forbidden or archived may pass, so the board is kept for the next tick to try.
            return error.code != _SLOW_DOWN and error.status < 500 and error.status != 429
        except UNDELIVERED as error:
            log.info("The board of campaign %d was not edited: %s", campaign_id, error)
            return False
        return True
