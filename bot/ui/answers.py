"""Gets messages to the person who asked, whatever state their interaction is in."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.ui.access import ChannelAccess, can_view
from bot.ui.messages import Message, notice, unchanged
from bot.ui.sent import UNDELIVERED, Edit, Sent, Token, pictures_in

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
# An upload of this many bytes takes half a second at half a megabit a second.
_QUICK_UPLOAD = 32_000
_UNDER_WAY = "This is under way. There is no need to repeat it."


class Answer:
    """The replies to one interaction."""

    def __init__(self, interaction: discord.Interaction, access: ChannelAccess) -> None:
        self.interaction, self._access = interaction, access
        self._channel_id = interaction.channel_id or 0
        # This is set when a message never reached the person.
        self.failed = False
        # Discord shows a command's options to whoever can see its first answer.
        self.options_are_secret = False
        # While a deferred command's placeholder is unfilled, this says whether it is private.
        self._placeholder: bool | None = None
        # A request that seemed to fail may have arrived, and Discord says so at the next one.
        self._attempts = 0
        self._found_begun = False
        self._defers_privately = True
        self._timers: list[asyncio.TimerHandle] = []
        self._stalling: asyncio.Task[None] | None = None
        self._reassurance: discord.WebhookMessage | None = None

    @property
    def source_is_private(self) -> bool | None:
        """Return whether the pressed message is private, or None for a command."""
        source = self.interaction.message
        return None if source is None else source.flags.ephemeral

    @property
    def source(self) -> Sent | None:
        source = self.interaction.message
        return Sent(source.channel.id, source.id, None, pictures_in(source)) if source else None

    @property
    def is_pick(self) -> bool:
        data: Any = self.interaction.data or {}
        return bool(data.get("component_type") == discord.ComponentType.select.value)

    @property
    def _begun(self) -> bool:
        return self._found_begun or self.interaction.response.is_done()

    def defer_after(self, seconds: float, *, private: bool) -> None:
        """Defer after `seconds` unless a reply comes first. A second call keeps the time."""
        self._defers_privately = private
        if not self._timers:
            self._schedule(seconds, lambda: self._defer(private=self._defers_privately))

    def reassure_after(self, seconds: float) -> None:
        """Say after `seconds` that the work is under way, unless it is done."""
        self._schedule(seconds, self._reassure)

    def _schedule(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        async def in_turn(earlier: asyncio.Task[None] | None) -> None:
            if earlier:
                await earlier
            await work()

        def start() -> None:
            self._stalling = asyncio.create_task(in_turn(self._stalling))

        self._timers.append(asyncio.get_running_loop().call_later(seconds, start))

    async def settle(self) -> None:
        """Cancel the timers, and wait for any defer or notice that they have already begun."""
        for timer in self._timers:
            timer.cancel()
        if self._stalling:
            await self._stalling

    async def finish(self) -> None:
        """Delete the notice that the work is under way."""
        await self.settle()
        if self._reassurance:
            with suppress(*UNDELIVERED):
                await self._reassurance.delete()

    async def _reassure(self) -> None:
        with self._trying_to("reassure"):
            if self._placeholder is not None:
                await self.interaction.edit_original_response(content=_UNDER_WAY)
            elif self._begun:
                followup = self.interaction.followup
                self._reassurance = await followup.send(_UNDER_WAY, ephemeral=True, wait=True)

    async def repeated(self, message: Message) -> None:
        """Answer an interaction that Discord delivered twice, unless the first was answered."""
        await self.settle()
        with suppress(*UNDELIVERED):
            await (self._follow(message) if self._begun else self._begin(message))

    async def _defer(self, *, private: bool) -> None:
        self._attempts += 1
        with self._trying_to("defer"):
            if self.source_is_private is None:
                await self.interaction.response.defer(ephemeral=private, thinking=True)
                self._placeholder = private
            else:
                await self.interaction.response.defer()

    async def acknowledge(self) -> None:
        """End an interaction that had nothing to say, or that said it in the channel."""
        await self.settle()
        if self.failed or (self._begun and self._placeholder is None):
            return
        if self.source_is_private is not None:
            await self._defer(private=True)
            return
        with self._trying_to("end"):
            await self._send(notice("Done."))

    async def ask(self, modal: discord.ui.Modal) -> None:
        await self.settle()
        if self._begun:
            await self.send(notice("That took too long for its form to open. Try it again."))
            return
        self._attempts += 1
        with self._trying_to("open a form for"):
            await self.interaction.response.send_modal(modal)
            return
        self.failed = True

    async def replace_source(self, message: Message) -> Sent | None:
        """Edit the message that was pressed, or failing that send a new one."""
        await self._defer_for_upload(message)
        edited = await self._edit_source(partial(self._access.edit, message=message))
        return edited or await self.send(message)

    async def touch_source(self) -> Sent | None:
        """Answer with an edit that changes nothing, which resets the message's menus."""

        async def touch(source: Sent, edit: Edit) -> Sent:
            await edit(**unchanged())
            return source

        return await self._edit_source(touch)

    async def _edit_source(self, change: Callable[[Sent, Edit], Awaitable[Sent]]) -> Sent | None:
        await self.settle()
        self._attempts += 1
        interaction, source = self.interaction, self.source
        assert source is not None
        later: Edit = interaction.edit_original_response
        with self._trying_to("edit for"):
            sent = await change(source, later if self._begun else interaction.response.edit_message)
            sent = replace(sent, token=Token(later, interaction))
            return self._with_token_if_needed(sent, private=bool(self.source_is_private))
        return None

    async def _request(
        self, message: Message, request: Callable[[Message], Awaitable[Sent]]
    ) -> Sent:
        return await self._access.send(self._channel_id, message, request)

    async def _defer_for_upload(self, message: Message) -> None:
        """Defer before a large upload, since a first answer counts only once its files arrive."""
        await self.settle()
        if (
            self._access.fit(self._channel_id, message).upload_size > _QUICK_UPLOAD
            and not self._begun
        ):
            await self._defer(private=message.private or self.options_are_secret)

    async def send(self, message: Message) -> Sent | None:
        """Send a message. One that pings begins as plain words, and is then edited into itself."""
        sent = None
        if message.announcement:
            first = await self._post(message.announcement)
            if first is None:
                return None
            with self._trying_to("complete a ping for"):
                sent = await self._access.edit(
                    first, first.editor(self.interaction.client), message
                )
        sent = sent or await self._post(message)
        return sent and self._with_token_if_needed(sent, private=message.private)

    async def _post(self, message: Message) -> Sent | None:
        """Reply, or post a public message to the channel if the interaction won't take it."""
        await self._defer_for_upload(message)
        if message.private or self._begun or not self.options_are_secret:
            with self._trying_to("answer"):
                return await self._request(message, self._send)
        if not message.private and self._channel_id:
            with self._trying_to("post in the channel for"):
                return await self._request(message, self._send_to_the_channel)
        self.failed = True
        return None

    async def _send_to_the_channel(self, message: Message) -> Sent:
        channel = self.interaction.client.get_partial_messageable(self._channel_id)
        made = await channel.send(**message.to_send())
        return Sent(channel.id, made.id, None, pictures_in(made))

    async def last_word(self, words: str, *, or_directly: bool) -> None:
        """Say privately what became of the command: here, or if need be in a direct message."""
        await self.settle()
        with self._trying_to("explain"):
            await self._send(notice(words))
            return
        if or_directly:
            with self._trying_to("send a direct message about"):
                await self.interaction.user.send(
                    f"About what you just did in <#{self.interaction.channel_id}>: {words}"
                )

    async def _send(self, message: Message) -> Sent:
        self._attempts += 1
        if self._begun:
            return await self._follow(message)
        try:
            return await self._begin(message)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        # Look before following up: a public placeholder would make a private message public.
        original = await self.interaction.original_response()
        self._found_begun = True
        if original.flags.loading:
            self._placeholder = original.flags.ephemeral
        elif self._attempts == 1:
            # The first answer was this same message, which discord.py retried after a 5xx.
            return self._sent(original.id, original)
        return await self._follow(message)

    async def _begin(self, message: Message) -> Sent:
        response = self.interaction.response
        made = await response.send_message(ephemeral=message.private, **message.to_send())
        return self._sent(made.message_id or 0, made)

    async def _follow(self, message: Message) -> Sent:
        interaction = self.interaction
        # A defer fixes visibility, and a ping must come in a new message.
        if self._placeholder == message.private and not message.pings:
            filled = await interaction.edit_original_response(**message.to_edit())
            self._placeholder = None
            return self._sent(filled.id, filled)
        if spare := self._placeholder is not None:
            await interaction.edit_original_response(content="…")
            self._placeholder = None
        try:
            sent = await interaction.followup.send(
                ephemeral=message.private, wait=True, **message.to_send()
            )
        finally:
            if spare:
                try:
                    await interaction.delete_original_response()
                except UNDELIVERED as error:
                    log.info("Could not remove a placeholder: %s", error)
        return self._sent(sent.id, sent, original=False)

    def _sent(self, message_id: int, made: object, *, original: bool = True) -> Sent:
        interaction = self.interaction
        edit: Edit = interaction.edit_original_response
        if not original:
            edit = partial(interaction.followup.edit_message, message_id)
        return Sent(self._channel_id, message_id, Token(edit, interaction), pictures_in(made))

    def _with_token_if_needed(self, sent: Sent, *, private: bool) -> Sent:
        """A token holds on to its whole interaction, so keep it only where it is needed."""
        by_channel = can_view(self.interaction) and self._access.allows_edits(self._channel_id)
        return replace(sent, token=None) if by_channel and not private else sent

    @contextmanager
    def _trying_to(self, attempt: str) -> Iterator[None]:
        """Log a failure to deliver, and carry on after the block."""
        try:
            yield
        except UNDELIVERED as error:
            log.warning("Could not %s interaction %d: %s", attempt, self.interaction.id, error)
