"""A report as Discord messages that fit Discord's limits. What overflows goes in another."""

import asyncio
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import discord

from bot.play.core import marks
from bot.play.core.facts import ClockFace
from bot.play.core.report import Ping, Report, Section, Stuck, Tone
from bot.rules.refusal import Refusal
from bot.ui import controls, text
from bot.ui.pictures.clocks import clock_face
from bot.ui.presenters import Shown

_COLOURS = {
    Tone.PLAIN: 0x5B8DB8,
    Tone.WAITING: 0x9B6BD3,
    Tone.BAD: 0xD9534F,
    Tone.MIXED: 0xE8A33D,
    Tone.GOOD: 0x43A865,
    Tone.CRITICAL: 0x22C7D6,
    Tone.SPENT: 0x80848E,
}
_CONTENT, _TITLE, _DESCRIPTION, _FIELD, _FIELDS, _EMBED = 2_000, 256, 4_096, 1_024, 25, 6_000


@dataclass
class Message:
    content: str | None = None
    embed: discord.Embed | None = None
    view: discord.ui.View | None = None
    # Name, bytes and alt text. A discord.File can be read only once, and sending may be retried.
    files: list[tuple[str, bytes, str | None]] = field(default_factory=list)
    private: bool = False
    ping: Ping | None = None

    @property
    def upload_size(self) -> int:
        return sum(len(data) for _, data, _ in self.files)

    def to_send(self) -> dict[str, Any]:
        parts = {"embed": self.embed, "view": self.view, "files": self._files()}
        sent = {name: part for name, part in parts.items() if part}
        if self.ping is None:
            return {"content": self.content, **sent}
        allowed, who = discord.AllowedMentions.none(), discord.Object(self.ping.id)
        if self.ping.role:
            allowed.roles, mention = [who], f"<@&{who.id}>"
        else:
            allowed.users, mention = [who], f"<@{who.id}>"
        return {"content": mention, "allowed_mentions": allowed, **sent}

    def to_edit(self) -> dict[str, Any]:
        parts = {"content": self.content, "embed": self.embed, "view": self.view}
        return {**parts, "attachments": self._files()}

    def _files(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(data), name, description=alt) for name, data, alt in self.files
        ]


def notice(words: str) -> Message:
    """A private sentence of our own, already markdown."""
    return Message(text.fitted(words, _CONTENT), private=True)


def refusal(refused: Refusal) -> Message:
    """A refusal as a private message, with any buttons that are its way on."""
    message = notice(text.refusal(refused))
    if isinstance(refused, Stuck):
        message.view = controls.view(refused.campaign_id, refused.controls)
    return message


async def render(campaign_id: int, shown: Shown) -> list[Message]:
    """Draw its pictures, and lay it out as one message or, if it is long, several."""
    report = shown.report
    embeds = _embeds(report)
    messages = [Message(embed=embed, private=report.private or report.secret) for embed in embeds]
    first = messages[0]
    first.view = controls.view(campaign_id, report.controls)
    first.ping = None if first.private else report.ping
    first.files = [(file.name, file.content, None) for file in shown.attachments]
    faces = [fact for fact in report.facts if isinstance(fact, ClockFace)]
    if shown.picture:
        drawn = await asyncio.to_thread(shown.picture.draw)
        first.files.append(("picture.png", drawn, text.fitted(shown.picture.alt, _FIELD)))
        embeds[0].set_image(url="attachment://picture.png")
    elif shown.portrait:
        embeds[0].set_thumbnail(url=shown.portrait)
    elif len({face.name for face in faces}) == 1 and report.tone is not Tone.WAITING:
        face = faces[-1]
        first.files.append(("clock.png", await _face(face), f"A clock face: {face.reading}"))
        embeds[0].set_thumbnail(url="attachment://clock.png")
    return messages


@lru_cache(maxsize=256)
def _drawn_face(*_key: object) -> list[bytes]:
    """A slot for a face already drawn, which saves the hop to a thread."""
    return []


async def _face(face: ClockFace) -> bytes:
    key = (face.segments, face.filled, face.kind)
    slot = _drawn_face(*key)
    if not slot:
        slot.append(await asyncio.to_thread(clock_face, *key))
    return slot[0]


def _embeds(report: Report) -> list[discord.Embed]:
    colour = _COLOURS[report.tone]
    title = text.fitted(text.escaped(marks.unmarked(report.title)), _TITLE)
    byline = text.fitted(marks.unmarked(report.byline), _TITLE)
    footer = text.fitted(marks.unmarked(report.footer), _FIELD)
    first, *overflow = list(_packed(text.lines(report.facts), _DESCRIPTION)) or [""]
    embeds = [discord.Embed(title=title, description=first or None, colour=colour)]
    embeds += [discord.Embed(description=more, colour=colour) for more in overflow]
    if byline:
        embeds[0].set_author(name=byline)
    if footer:
        embeds[0].set_footer(text=footer)
    used = text.length(overflow[-1] if overflow else title + byline + footer + first)
    for name, value, beside in _fields(report.sections):
        size = text.length(name + value)
        if used + size > _EMBED or len(embeds[-1].fields) == _FIELDS:
            embeds.append(discord.Embed(colour=colour))
            used = 0
        embeds[-1].add_field(name=name, value=value, inline=beside)
        used += size
    return embeds


def _fields(sections: Sequence[Section]) -> Iterator[tuple[str, str, bool]]:
    for section in sections:
        name = text.fitted(text.escaped(marks.unmarked(section.heading)), _TITLE)
        for place, value in enumerate(_packed(text.lines(section.facts), _FIELD)):
            yield "…" if place else name, value, section.beside


def _packed(lines: Sequence[str], room: int) -> Iterator[str]:
    """Lines joined into as few blocks as fit. One too long for a block runs on in the next."""
    block = ""
    for line in lines:
        if block and text.length(block) + 1 + text.length(line) > room:
            yield block
            block = ""
        while text.length(line) > room:
            head = text.fitted(line, room)
            yield head
            line = line[len(head) - 1 :]
        block = f"{block}\n{line}" if block else line
    if block:
        yield block
