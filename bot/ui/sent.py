"""A message that has been posted, and the ways to edit it."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import discord

from bot.ui.messages import HeldPicture, Message

# Discord said no, or could not be reached. discord.py has already retried a 429 or a 5xx.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

Edit = Callable[..., Awaitable[Any]]


@dataclass(frozen=True)
class Token:
    """Lets an interaction edit a message of its own for 15 minutes, in any channel."""

    edit: Edit
    interaction: discord.Interaction


@dataclass(frozen=True)
class Sent:
    channel_id: int
    message_id: int
    token: Token | None = None
    # The message is known to hold these pictures, so an edit need not upload them again.
    pictures: Sequence[HeldPicture] = ()

    @property
    def live_token(self) -> Token | None:
        return self.token if self.token and not self.token.interaction.is_expired() else None

    def editor(self, client: discord.Client) -> Edit:
        if token := self.live_token:
            return token.edit
        channel = client.get_partial_messageable(self.channel_id)
        return channel.get_partial_message(self.message_id).edit

    async def edited(self, edit: Edit, message: Message) -> "Sent":
        """Edit it to `message`, uploading only the pictures that it lacks."""
        return replace(self, pictures=pictures_in(await edit(**message.to_edit(self.pictures))))


def pictures_in(made: object) -> tuple[HeldPicture, ...]:
    """Return the uploaded pictures of a message, or of the one in Discord's answer to a request.

    Discord leaves a picture that a component shows out of the message's `attachments`.
    """
    if isinstance(made, discord.InteractionCallbackResponse):
        made = made.resource
    if not isinstance(made, discord.Message):
        return ()
    return tuple(
        HeldPicture(media.attachment_id, urlsplit(media.url).path.rpartition("/")[2])
        for media in _media(made.components)
        if media.attachment_id
    )


def _media(components: Iterable[discord.Component]) -> Iterator[discord.UnfurledMediaItem]:
    for part in components:
        match part:
            case discord.Container():
                yield from _media(part.children)
            case discord.SectionComponent(accessory=discord.ThumbnailComponent(media=media)):
                yield media
            case discord.MediaGalleryComponent():
                yield from (item.media for item in part.items)
