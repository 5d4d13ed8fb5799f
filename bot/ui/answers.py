"""Gets messages to the person who asked, whatever state their interaction is in."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.ui.messages import Message, notice, unchanged

log = logging.getLogger(__name__)

# Discord said no, or could not be reached. discord.py has already retried a 429 or a 5xx.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
# Bytes. At half a megabit a second this takes half a second.
_QUICK_UPLOAD = 32_000
_UNDER_WAY = "This is under way. There is no need to repeat it."


@dataclass(frozen=True)
class Token:
    """Lets an interaction edit a message of its own, for 15 minutes, wherever that is."""

    edit: Callable[..., Awaitable[object]]
    interaction: discord.Interaction

    @property
    def is_live(self) -> bool:
        return not self.interaction.is_expired()


@dataclass(frozen=True)
class Sent:
    channel_id: int
    message_id: int
    # Only where the channel can't serve: the message is private, or the bot is shut out.
    token: Token | None = None


def is_member(interaction: discord.Interaction) -> bool:
    """Whether the bot's user is in the server. Until the bot is ready, it is taken to be."""
    client, guild_id = interaction.client, interaction.guild_id
    return guild_id is not None and (not client.is_ready() or bool(client.get_guild(guild_id)))


class Answer:
    """The replies to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        # Whether something that was meant for the person never reached them.
        self.failed = False
        # Discord shows a command's options to whoever can see its first answer.
        self.options_are_secret = False
        # After a command is deferred: whether its placeholder, still to be filled, is private.
        self._placeholder: bool | None = None
        # A request that seemed to fail may have arrived, which Discord tells us at the next.
        self._attempts = 0
        self._found_begun = False
        self._defers_privately = True
        self._timers: list[asyncio.TimerHandle] = []
        self._stalling: asyncio.Task[None] | None = None
        self._reassurance: discord.WebhookMessage | None = None

    @property
    def source_is_private(self) -> bool | None:
        """For a press, whether the message pressed is private. None for a command."""
        source = self.interaction.message
        return None if source is None else source.flags.ephemeral

    @property
    def source(self) -> Sent | None:
        """The message that was pressed."""
        source = self.interaction.message
        return Sent(source.channel.id, source.id) if source else None

    @property
    def is_pick(self) -> bool:
        data: Any = self.interaction.data or {}
        return bool(data.get("component_type") == discord.ComponentType.select.value)

    @property
    def sees_channel(self) -> bool:
        """Commands work even where the bot can't view the channel, or is not in the server."""
        granted = self.interaction.app_permissions
        return is_member(self.interaction) and granted.view_channel and granted.attach_files

    @property
    def _begun(self) -> bool:
        return self._found_begun or self.interaction.response.is_done()

    def defer_after(self, seconds: float, *, private: bool) -> None:
        """Defer by then, unless something has been sent first. A second call keeps the time."""
        self._defers_privately = private
        if not self._timers:
            self._schedule(seconds, lambda: self._defer(private=self._defers_privately))

    def reassure_after(self, seconds: float) -> None:
        """Say by then that the work is under way, unless it is done."""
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
        """Call off the defer and what follows it, or wait for what is on its way."""
        for timer in self._timers:
            timer.cancel()
        if self._stalling:
            await self._stalling

    async def finish(self) -> None:
        """Take back the word that the work is under way."""
        await self.settle()
        if self._reassurance:
            with suppress(*UNDELIVERED):
                await self._reassurance.delete()

    async def _reassure(self) -> None:
        try:
            if self._placeholder is not None:
                await self.interaction.edit_original_response(content=_UNDER_WAY)
            elif self._begun:
                followup = self.interaction.followup
                self._reassurance = await followup.send(_UNDER_WAY, ephemeral=True, wait=True)
        except UNDELIVERED as error:
            self._warn("reassure", error)

    async def repeated(self, message: Message) -> None:
        """Answer a second delivery. If the first was answered, there is no more to say."""
        await self.settle()
        with suppress(*UNDELIVERED):
            await (self._follow(message) if self._begun else self._begin(message))

    async def _defer(self, *, private: bool) -> None:
        self._attempts += 1
        try:
            if self.source_is_private is None:
                await self.interaction.response.defer(ephemeral=private, thinking=True)
                self._placeholder = private
            else:
                await self.interaction.response.defer()
        except UNDELIVERED as error:
            self._warn("defer", error)

    async def acknowledge(self) -> None:
        """End an interaction that had nothing to say, or that said it in the channel."""
        await self.settle()
        if self.failed or (self._begun and self._placeholder is None):
            return
        if self.source_is_private is not None:
            await self._defer(private=True)
            return
        try:
            await self._send(notice("Done."))
        except UNDELIVERED as error:
            self._warn("end", error)

    async def ask(self, modal: discord.ui.Modal) -> None:
        await self.settle()
        if self._begun:
            await self.send(notice("That took too long for its form to open. Try it again."))
            return
        self._attempts += 1
        try:
            await self.interaction.response.send_modal(modal)
        except UNDELIVERED as error:
            self._warn("open a form for", error)
            self.failed = True

    async def replace_source(self, message: Message) -> Sent | None:
        """Edit the message that was pressed, or failing that send a new one."""
        await self._defer_for_upload(message)
        return await self._edit_source(message.to_edit()) or await self.send(message)

    async def touch_source(self) -> Sent | None:
        """Answer with an edit that changes nothing, which resets the message's menus."""
        return await self._edit_source(unchanged())

    async def _edit_source(self, parts: dict[str, Any]) -> Sent | None:
        await self.settle()
        self._attempts += 1
        try:
            if self._begun:
                await self.interaction.edit_original_response(**parts)
            else:
                await self.interaction.response.edit_message(**parts)
        except UNDELIVERED as error:
            self._warn("edit for", error)
            return None
        source = self.interaction.message
        return self._sent(source.id, source.flags.ephemeral) if source else None

    async def _defer_for_upload(self, message: Message) -> None:
        """A first answer counts only once its files have arrived, so a large one goes second."""
        await self.settle()
        if message.upload_size > _QUICK_UPLOAD and not self._begun:
            await self._defer(private=message.private or self.options_are_secret)

    async def send(self, message: Message) -> Sent | None:
        """A public message that the interaction won't take is posted to the channel instead."""
        await self._defer_for_upload(message)
        if message.private or self._begun or not self.options_are_secret:
            try:
                return await self._send(message)
            except UNDELIVERED as error:
                self._warn("answer", error)
        if not message.private and self.interaction.channel_id:
            channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id)
            try:
                return Sent(channel.id, (await channel.send(**message.to_send())).id)
            except UNDELIVERED as error:
                self._warn("post in the channel for", error)
        self.failed = True
        return None

    async def last_word(self, words: str, *, or_directly: bool) -> None:
        """Say privately what became of the command: here, or if need be in a direct message."""
        await self.settle()
        try:
            await self._send(notice(words))
        except UNDELIVERED as error:
            self._warn("explain", error)
        else:
            return
        if or_directly:
            try:
                await self.interaction.user.send(
                    f"About what you just did in <#{self.interaction.channel_id}>: {words}"
                )
            except UNDELIVERED as error:
                self._warn("send a direct message about", error)

    async def _send(self, message: Message) -> Sent | None:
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
            # It was this very message, which discord.py sent again after a 5xx.
            return self._sent(original.id, message.private)
        return await self._follow(message)

    async def _begin(self, message: Message) -> Sent | None:
        response = self.interaction.response
        made = await response.send_message(ephemeral=message.private, **message.to_send())
        return self._sent(made.message_id, message.private)

    async def _follow(self, message: Message) -> Sent | None:
        interaction = self.interaction
        # A defer fixes visibility, and a ping must come in a new message.
        if self._placeholder == message.private and not message.pings:
            filled = await interaction.edit_original_response(**message.to_edit())
            self._placeholder = None
            return self._sent(filled.id, message.private)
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
        return self._sent(sent.id, message.private, original=False)

    def _sent(self, message_id: int | None, private: bool, *, original: bool = True) -> Sent | None:
        interaction = self.interaction
        if not (interaction.channel_id and message_id):
            return None
        if self.sees_channel and not private:
            return Sent(interaction.channel_id, message_id)
        edit: Callable[..., Awaitable[object]] = interaction.edit_original_response
        if not original:
            edit = partial(interaction.followup.edit_message, message_id)
        return Sent(interaction.channel_id, message_id, Token(edit, interaction))

    def _warn(self, attempt: str, error: Exception) -> None:
        log.warning("Could not %s interaction %d: %s", attempt, self.interaction.id, error)
