"""Gets messages to the person who asked, whatever state their interaction is in."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.ui.messages import Message, notice

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sent:
    channel_id: int
    message_id: int


class Answer:
    """The replies to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        # After a command is deferred: whether its placeholder, still to be filled, is private.
        self._placeholder: bool | None = None
        self.failed = False
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None

    @property
    def source_is_private(self) -> bool | None:
        """For a press, whether the message pressed is private. None for a command."""
        source = self.interaction.message
        return None if source is None else source.flags.ephemeral

    def defer_after(self, seconds: float, *, private: bool) -> None:
        """Defer by then, unless something has been sent first."""

        def start() -> None:
            self._deferring = asyncio.create_task(self._defer(private=private))

        self._timer = asyncio.get_running_loop().call_later(seconds, start)

    async def settle(self) -> None:
        """Call off the defer, or wait for one that is on its way."""
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def repeated(self, message: Message) -> None:
        """Answer a second delivery. If the first was answered, there is no more to say."""
        await self.settle()
        with suppress(discord.HTTPException):
            await self._send(message)

    async def _defer(self, *, private: bool) -> None:
        try:
            if self.source_is_private is None:
                await self.interaction.response.defer(ephemeral=private, thinking=True)
                self._placeholder = private
            else:
                await self.interaction.response.defer()
        except discord.HTTPException as error:
            log.warning("Could not defer interaction %d: %s", self.interaction.id, error)

    async def acknowledge(self) -> None:
        """End an interaction that had nothing to say."""
        await self.settle()
        if self.interaction.response.is_done() and self._placeholder is None:
            return
        if self.source_is_private is None:
            await self.send(notice("Done."))
        else:
            await self._defer(private=True)

    async def replace_source(self, message: Message) -> Sent | None:
        """Edit the message that was pressed, or failing that send a new one."""
        await self.settle()
        try:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**message.to_edit())
            else:
                await self.interaction.response.edit_message(**message.to_edit())
        except discord.HTTPException as error:
            log.warning("Could not edit for interaction %d: %s", self.interaction.id, error)
            return await self.send(message)
        source = self.interaction.message
        return Sent(source.channel.id, source.id) if source else None

    async def send(self, message: Message) -> Sent | None:
        """A public message that the interaction won't take is posted to the channel instead."""
        await self.settle()
        try:
            return await self._send(message)
        except discord.HTTPException as error:
            log.warning("Could not answer interaction %d: %s", self.interaction.id, error)
        if not message.private and self.interaction.channel_id:
            channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id)
            try:
                return Sent(channel.id, (await channel.send(**message.to_send())).id)
            except discord.HTTPException as error:
                log.warning("Could not post to channel %d: %s", channel.id, error)
        self.failed = True
        return None

    async def _send(self, message: Message) -> Sent | None:
        interaction = self.interaction
        if not interaction.response.is_done():
            made = await interaction.response.send_message(
                ephemeral=message.private, **message.to_send()
            )
            return self._sent(made.message_id)
        # A defer fixes visibility, and a ping must come in a new message.
        if self._placeholder == message.private and message.ping is None:
            filled = await interaction.edit_original_response(**message.to_edit())
            self._placeholder = None
            return self._sent(filled.id)
        if spare := self._placeholder is not None:
            await interaction.edit_original_response(content="…")
            self._placeholder = None
        sent = await interaction.followup.send(
            ephemeral=message.private, wait=True, **message.to_send()
        )
        if spare:
            try:
                await interaction.delete_original_response()
            except discord.HTTPException as error:
                log.info("Could not remove a placeholder: %s", error)
        return self._sent(sent.id)

    def _sent(self, message_id: int | None) -> Sent | None:
        channel_id = self.interaction.channel_id
        return Sent(channel_id, message_id) if channel_id and message_id else None
