"""Sends all that a committed command has to show: the answer first, then other messages' edits."""

import logging
from dataclasses import dataclass, replace

from bot.play.clocks import board
from bot.play.core.acts import Outcome, Redraw, Reply, remember_message
from bot.store.database import Database
from bot.ui import controls, messages
from bot.ui.answers import UNDELIVERED, Answer, Sent
from bot.ui.board import Boards
from bot.ui.messages import Message
from bot.ui.presenters import Shown, shown

log = logging.getLogger(__name__)


@dataclass
class Delivery:
    answer: Answer
    outcome: Outcome
    database: Database
    boards: Boards
    # The card whose button was pressed.
    pressed_card: int | None = None

    async def run(self) -> None:
        outcome = self.outcome
        if outcome.form:
            await self.answer.ask(controls.modal(outcome.campaign_id, outcome.form))
            return
        self.answer.options_are_secret = outcome.named_hidden
        try:
            await self._answer()
        finally:
            if outcome.board_is_stale:
                self.boards.refresh(outcome.campaign_id)

    async def _answer(self) -> None:
        replies = [(reply, await shown(reply.result)) for reply in self.outcome.replies]
        redraws, source = list(self.outcome.redraws), self.answer.source_is_private
        placed: list[tuple[Reply, Sent | None]] = []
        asides: list[Message] = []

        async def rendered(laid_out: Shown) -> list[Message]:
            main, aside = await self._render(laid_out)
            asides.extend(aside)
            return main

        own = next((each for each in redraws if each.card_id == self.pressed_card), None)
        if replies and replies[0][1].report.replaces and _is_private(replies[0][1]) == source:
            first, *overflow = await rendered(replies.pop(0)[1])
            await self.answer.replace_source(first)
            for message in overflow:
                await self.answer.send(message)
        elif own and _is_private(Shown(own.report)) == source:
            sent = await self.answer.replace_source((await rendered(Shown(own.report)))[0])
            if sent and not source and sent.message_id == own.message_id:
                redraws.remove(own)
            elif sent and not source:
                placed.append((Reply(None, own.card_id), sent))
        ready = [(reply, await rendered(laid_out)) for reply, laid_out in replies]
        if self.outcome.named_hidden and ready and not ready[0][1][0].private:
            # A private first answer keeps the command's options from the players.
            await self.answer.send(asides.pop(0) if asides else messages.notice("Posted below."))
        for reply, parts in ready:
            sent_parts = [await self.answer.send(message) for message in parts]
            placed += [] if parts[0].private else [(reply, sent_parts[0])]
        for aside in asides:
            await self.answer.send(aside)
        await self.answer.acknowledge()
        for reply, sent in placed:
            await self._remember(reply, sent)
        for redraw in redraws:
            await self._edit(redraw)

    async def _render(self, laid_out: Shown) -> tuple[list[Message], list[Message]]:
        """A report's messages, and those that hold its secret facts for the GM."""
        campaign_id, is_gm = self.outcome.campaign_id, self.outcome.is_gm
        if is_gm and _is_private(laid_out):
            return await messages.render(campaign_id, laid_out), []
        public, secret = messages.split_secrets(laid_out.report)
        main = await messages.render(campaign_id, replace(laid_out, report=public))
        return main, await messages.render(campaign_id, Shown(secret)) if secret and is_gm else []

    async def _remember(self, reply: Reply, sent: Sent | None) -> None:
        if sent is None:
            return
        where = (sent.channel_id, sent.message_id)
        if reply.card_id is not None:
            await remember_message(self.database, self.outcome.campaign_id, reply.card_id, *where)
        elif isinstance(reply.result, board.Board) and reply.result.live:
            await board.remember(self.database, self.outcome.campaign_id, *where)

    async def _edit(self, redraw: Redraw) -> None:
        if not (redraw.channel_id and redraw.message_id) or _is_private(Shown(redraw.report)):
            return
        message = (await self._render(Shown(redraw.report)))[0][0]
        channel = self.answer.interaction.client.get_partial_messageable(redraw.channel_id)
        try:
            await channel.get_partial_message(redraw.message_id).edit(**message.to_edit())
        except UNDELIVERED as error:
            # The card is still right in the database: a press or /pending shows it afresh.
            log.info("Card %d was not redrawn: %s", redraw.card_id, error)


def _is_private(laid_out: Shown) -> bool:
    return laid_out.report.private or laid_out.report.secret
