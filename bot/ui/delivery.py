"""Sends all that a command has to show: the answer first, then other messages' edits."""

from dataclasses import dataclass, field, replace

from bot.play.core import follow
from bot.play.core.dispatch import Outcome
from bot.play.core.follow import Reply
from bot.play.core.report import Menu
from bot.store.database import Database
from bot.ui import controls, messages
from bot.ui.answers import Answer
from bot.ui.editor import MessageEditor, Render
from bot.ui.messages import Message
from bot.ui.presenters import Shown, shown
from bot.ui.sent import Sent
from bot.ui.updater import MessageUpdater


@dataclass
class Delivery:
    answer: Answer
    outcome: Outcome
    database: Database
    updater: MessageUpdater
    # This orders the outcome's renders among those of other commands.
    number: int
    pressed_card: int | None = None
    # The asides hold secret facts for the GM, and follow the replies.
    _asides: list[Message] = field(default_factory=list)
    _source_is_fresh: bool = False

    async def run(self) -> None:
        outcome = self.outcome
        if outcome.form:
            await self.answer.ask(controls.modal(outcome.campaign_id, outcome.form))
            await self._reset_menu()
            return
        self.answer.options_are_secret = outcome.secret_options
        try:
            await self._answer()
        finally:
            await self._redraw()

    async def refuse(self, refusal: Message, card: Shown | None) -> None:
        """Send a refusal, and redraw the pressed card, since it may have been out of date."""
        source = self.answer.source
        if card and card.is_private != self.answer.source_is_private:
            card = None
        if card and not self._can_edit_later():
            await self._replace(card)
        await self._reset_menu_first()
        await self.answer.send(refusal)
        if card and source and not self._source_is_fresh:
            await self._editor.show_now(source, self._render_of(card))
        await self._reset_menu()

    async def _answer(self) -> None:
        replies = [(reply, await shown(reply.result)) for reply in self.outcome.replies]
        private = self.answer.source_is_private
        own = next((r for r in self.outcome.redraws if r.card_id == self.pressed_card), None)
        placed: list[tuple[Reply, Sent]] = []
        if replies and replies[0][1].report.replaces and replies[0][1].is_private == private:
            reply, laid_out = replies.pop(0)
            if sent := await self._replace(laid_out, whole=True):
                placed.append((reply, sent))
        elif own and (card := await shown(own.report)).is_private == private:
            sent = await self._replace(card)
            if sent and sent.message_id != own.message_id:
                placed.append((Reply(None, own.card_id), sent))
        if private:
            placed.clear()
        await self._reset_menu_first()
        ready = [
            (reply, laid_out, await self._messages(laid_out, kept=bool(reply.card_id or reply.pin)))
            for reply, laid_out in replies
        ]
        if self.outcome.secret_options and ready and not ready[0][1].is_private:
            # A private first answer keeps the command's options from the players.
            first = self._asides.pop(0) if self._asides else messages.notice("Posted below.")
            await self.answer.send(first)
        for reply, laid_out, parts in ready:
            sent, *_ = [await self.answer.send(message) for message in parts]
            if sent:
                await self._note(sent, reply, laid_out)
            if sent and not laid_out.is_private:
                placed.append((reply, sent))
        for aside in self._asides:
            await self.answer.send(aside)
        await self.answer.acknowledge()
        if kept := [(reply, sent) for reply, sent in placed if reply.card_id or reply.pin]:
            await self._remember(kept)
        await self._reset_menu()

    async def _replace(self, laid_out: Shown, *, whole: bool = False) -> Sent | None:
        """Edit the message that was pressed, unless it already shows something later."""
        source = self.answer.source
        assert source is not None
        first, *overflow = await self._messages(laid_out, kept=not whole)
        self._source_is_fresh = True
        if self._editor.shows_later(source, self.number) and not whole:
            return source
        render = self._render_of(laid_out)
        with self._editor.sending(source, render):
            sent = await self.answer.replace_source(first)
            if sent:
                self._editor.note(sent, render)
        for message in overflow:
            await self.answer.send(message)
        return sent

    async def _messages(self, laid_out: Shown, *, kept: bool) -> list[Message]:
        campaign_id = self.outcome.campaign_id
        seen = self._render_of(laid_out).shown
        if seen is not laid_out and self.outcome.is_gm and (secret := laid_out.secrets()):
            self._asides += await messages.render(campaign_id, secret)
        return await messages.render(campaign_id, seen, kept=kept)

    def _render_of(self, laid_out: Shown) -> Render:
        """Make a render, keeping secret facts only if the GM alone will see it."""
        if not (self.outcome.is_gm and laid_out.is_private):
            laid_out = laid_out.public()
        return Render(self._guild_id, self.outcome.campaign_id, self.number, laid_out)

    async def _note(self, sent: Sent, reply: Reply, laid_out: Shown) -> None:
        if reply.pinned:
            # The command's remarks then stay until one of the view's own numbers changes.
            self._editor.note(sent, self._render_of(await shown(reply.pinned)))
        elif reply.card_id or any(isinstance(each, Menu) for each in laid_out.report.controls):
            self._editor.note(sent, self._render_of(laid_out))

    async def _remember(self, placed: list[tuple[Reply, Sent]]) -> None:
        campaign = (self._guild_id, self.outcome.campaign_id)
        if self.updater.has_changed(self.outcome.campaign_id, since=self.number):
            placed = [(replace(reply, is_closed=False), sent) for reply, sent in placed]
        where = [(reply, sent.channel_id, sent.message_id) for reply, sent in placed]
        await follow.remember(self.database, *campaign, where)
        for reply, sent in placed:
            if not reply.is_closed:
                self._note_entries()
                self.updater.follow(*campaign, sent.message_id)
        if self.updater.has_changed(self.outcome.campaign_id, since=self.number):
            # Another command changed the campaign before these messages' ids were stored.
            also = [reply.card_id for reply, _ in placed if reply.card_id]
            self.updater.refresh(*campaign, {follow.NEWCOMER}, also)

    async def _redraw(self) -> None:
        if self.outcome.written or self.outcome.redraws:
            self._note_entries()
        for redraw in self.outcome.redraws:
            laid_out = await shown(redraw.report)
            if redraw.channel_id and redraw.message_id and not laid_out.is_private:
                sent = Sent(redraw.channel_id, redraw.message_id)
                self.updater.want(sent, self._render_of(laid_out))
        if self.outcome.written:
            self.updater.refresh(self._guild_id, self.outcome.campaign_id, self.outcome.written)
        elif self.outcome.changed:
            self.updater.forget_reads()
        for guild_id, campaign_id in self.outcome.touched:
            self.updater.refresh(guild_id, campaign_id, {follow.NEWCOMER})

    def _note_entries(self) -> None:
        self.updater.note_entries(self._guild_id, self.outcome.campaign_id, *self.outcome.entries)

    async def _reset_menu_first(self) -> None:
        """Reset the picked menu by the first answer, if no later edit could reach it."""
        if self.answer.is_pick and not self._source_is_fresh and not self._can_edit_later():
            self._source_is_fresh = True
            if sent := await self.answer.touch_source():
                self._editor.note(sent)

    async def _reset_menu(self) -> None:
        source = self.answer.source
        if source and self.answer.is_pick and not self._source_is_fresh and self._can_edit_later():
            await self._editor.touch(source)

    def _can_edit_later(self) -> bool:
        source = self.answer.source
        assert source is not None
        return self._editor.can_reach(source, private=bool(self.answer.source_is_private))

    @property
    def _editor(self) -> MessageEditor:
        return self.updater.editor

    @property
    def _guild_id(self) -> int:
        return self.answer.interaction.guild_id or 0
