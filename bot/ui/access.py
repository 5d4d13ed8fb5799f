"""Remembers where Discord refuses edits or uploads, since it bans a host that keeps trying."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.ui.messages import Message
from bot.ui.sent import Edit, Sent

_HOUR, _MOST_CHANNELS, _MOST_REFUSALS_AN_HOUR = 3_600, 10_000, 3
# Missing Permissions, and uploads switched off for the whole server.
_NO_UPLOADS = (50013, 400001)
_TOO_LARGE, _INVALID_BODY = 413, 50035


def is_member(interaction: discord.Interaction) -> bool:
    """Return whether the bot's user is in the server, assuming so until the bot is ready."""
    client, guild_id = interaction.client, interaction.guild_id
    return guild_id is not None and (not client.is_ready() or bool(client.get_guild(guild_id)))


def can_view(interaction: discord.Interaction) -> bool:
    """Commands work even where the bot can't view the channel, or is not in the server."""
    return is_member(interaction) and interaction.app_permissions.view_channel


def _now() -> float:
    # A simulated Discord replaces this function after the import.
    return time.monotonic()


class ChannelAccess:
    def __init__(self) -> None:
        # In both, True means that permissions rule it out, and False that Discord refused.
        self._no_edits = TTLCache[int, bool](_MOST_CHANNELS, _HOUR, _now)
        self._no_uploads = TTLCache[int, bool](_MOST_CHANNELS, _HOUR, _now)
        self._refused_at = TTLCache[int, list[float]](_MOST_CHANNELS, _HOUR, _now)
        # In these channels Discord has refused to keep a picture, so edits upload them all.
        self._no_keeping = TTLCache[int, bool](_MOST_CHANNELS, _HOUR, _now)

    def allows_edits(self, channel_id: int) -> bool:
        return channel_id not in self._no_edits

    def observe(self, interaction: discord.Interaction) -> None:
        """Learn from the permissions that come with every interaction."""
        channel_id = interaction.channel_id or 0
        if not can_view(interaction):
            self._no_edits[channel_id] = True
        elif self._no_edits.get(channel_id):
            del self._no_edits[channel_id]
        else:
            self.try_again(channel_id)
        if not interaction.app_permissions.attach_files:
            self._no_uploads[channel_id] = True
        elif self._no_uploads.get(channel_id):
            del self._no_uploads[channel_id]

    def try_again(self, channel_id: int) -> None:
        """Allow edits after a sign of change, unless too many signs have misled lately."""
        if (
            channel_id in self._no_edits
            and len(self._refusals(channel_id)) < _MOST_REFUSALS_AN_HOUR
        ):
            del self._no_edits[channel_id]

    def edit_refused(self, channel_id: int) -> None:
        self._no_edits.setdefault(channel_id, False)
        self._count_refusal(channel_id)

    def fit(self, channel_id: int, message: Message) -> Message:
        """Leave out pictures that would be refused. A file that was asked for is always tried."""
        if message.without_files and not message.has_downloads and channel_id in self._no_uploads:
            return message.without_files()
        return message

    async def send(
        self, channel_id: int, message: Message, request: Callable[[Message], Awaitable[Sent]]
    ) -> Sent:
        """Make a request, and make it again without its files if Discord refuses those."""
        message = self.fit(channel_id, message)
        try:
            return await request(message)
        except discord.HTTPException as error:
            refuses_files = error.code in _NO_UPLOADS or error.status == _TOO_LARGE
            if not (message.without_files and refuses_files):
                raise
            if error.code in _NO_UPLOADS:
                self._no_uploads.setdefault(channel_id, False)
                self._count_refusal(channel_id)
        return await request(message.without_files())

    async def edit(self, sent: Sent, edit: Edit, message: Message) -> Sent:
        """Edit a message, keeping its unchanged pictures unless Discord refuses to."""

        async def request(message: Message) -> Sent:
            if message.keeps(sent.pictures) and sent.channel_id not in self._no_keeping:
                try:
                    return await sent.edited(edit, message)
                except discord.HTTPException as error:
                    if error.code != _INVALID_BODY:
                        raise
                    self._no_keeping[sent.channel_id] = True
            return await replace(sent, pictures=()).edited(edit, message)

        return await self.send(sent.channel_id, message, request)

    def _refusals(self, channel_id: int) -> list[float]:
        return [at for at in self._refused_at.get(channel_id, ()) if _now() - at < _HOUR]

    def _count_refusal(self, channel_id: int) -> None:
        self._refused_at[channel_id] = [*self._refusals(channel_id), _now()]
