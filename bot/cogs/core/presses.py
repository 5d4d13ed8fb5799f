"""Answers every button, menu and form from its id alone."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.cogs.core.client import Client, Interaction
from bot.cogs.core.responder import Responder, Source
from bot.cogs.core.uploads import read_file
from bot.play.core import cards, follow, panels, portraits
from bot.play.core.dispatch import Request
from bot.play.core.handlers import HANDLERS, Stale
from bot.play.core.report import Report, Tone
from bot.play.dice import REVEAL_COPY
from bot.rules import limits
from bot.rules.names import clean_note
from bot.ui import controls, messages
from bot.ui.pictures.portrait import small_copy
from bot.ui.presenters import Shown

_REMEMBERED = 1_000
_PRESS_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Presses(commands.Cog):
    def __init__(self, responder: Responder) -> None:
        self._responder = responder
        # The journal stops most repeated presses, but records no toggle and no reveal without a
        # campaign.
        self._seen: deque[int] = deque(maxlen=_REMEMBERED)

    def _is_first(self, discord_id: int) -> bool:
        if first := discord_id not in self._seen:
            self._seen.append(discord_id)
        return first

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        if interaction.type not in _PRESS_TYPES:
            return
        pressed = controls.read_custom_id(data["custom_id"])
        if pressed is None or not self._is_first(interaction.id):
            return
        if pressed.handler == REVEAL_COPY.handler:
            await self._reveal_copy(interaction)
            return
        handler = HANDLERS.get(pressed.handler)
        arguments = (*pressed.arguments, *data.get("values", ()))
        if handler is follow.read_all and interaction.message:
            arguments = (str(interaction.message.id),)

        async def read() -> Request:
            if handler is None:
                raise Stale
            fields = await _fields(interaction)
            return Request(
                handler.name,
                lambda ctx: panels.press(ctx, handler, arguments, fields),
                handler.needs,
                handler.mode == "writes",
                pressed.campaign_id or None,
            )

        is_cards = pressed.handler in (cards.PRESS, cards.ASK)
        on_card = is_cards and arguments and arguments[0].isdecimal()
        await self._responder.respond(
            interaction,
            read,
            defers=handler is None or handler.mode != "form",
            discreet=True,
            source=Source(
                pressed.campaign_id,
                int(arguments[0]) if on_card else None,
                controls.panel_in(interaction.message),
            ),
        )

    async def _reveal_copy(self, interaction: Interaction) -> None:
        """Reveal a secret roll made outside any campaign. Only its roller can see the button."""
        answer, source = self._responder.answer_to(interaction), interaction.message
        first_press = source is not None and self._is_first(source.id)
        revealed = Report("Revealed to the table", tone=Tone.SPENT, private=True)
        await answer.replace_source(*await messages.render(0, Shown(revealed)))
        if source and first_press:
            await answer.send(messages.copy_of(source))


async def _fields(interaction: Interaction) -> dict[str, Any]:
    """Read a submitted form's values, by field name."""
    data: Any = interaction.data
    fields: dict[str, Any] = {}
    for control in _controls(data.get("components", ())):
        name, picked = control["custom_id"], control.get("values") or []
        if name.endswith(controls.SEVERAL):
            fields[name.removesuffix(controls.SEVERAL)] = picked
        elif control["type"] == discord.ComponentType.checkbox.value:
            fields[name] = bool(control.get("value"))
        elif control["type"] == discord.ComponentType.file_upload.value:
            fields[name] = await _picture(interaction, picked[0]) if picked else ""
        else:
            fields[name] = clean_note(control.get("value") or "".join(picked), longest=None)
    return fields


async def _picture(interaction: Interaction, attachment_id: str) -> str:
    """Download and shrink a form's picture. The sender's rights were checked as the form opened."""
    data: Any = interaction.data
    uploaded = data["resolved"]["attachments"][attachment_id]
    file = discord.Attachment(data=uploaded, state=interaction.client._connection)
    shrink = partial(small_copy, most_bytes=portraits.MOST_BYTES)
    jpeg = await read_file(interaction, file, limits.PORTRAIT_UPLOAD, shrink)
    return portraits.address_of(jpeg, interaction.user.id)


def _controls(components: Any) -> Iterator[Any]:
    for component in components:
        if "custom_id" in component:
            yield component
        yield from _controls(component.get("components") or ())
        yield from _controls([component["component"]] if "component" in component else ())


async def setup(bot: Client) -> None:
    await bot.add_cog(Presses(bot.responder))
