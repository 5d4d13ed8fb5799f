"""Discord messages: a report with its pictures and pings, or a bare notice."""

import asyncio
import io
import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import LRUCache
from discord import ui

from bot.play.core import follow, portraits
from bot.play.core.facts import ClockFace
from bot.play.core.report import Ping, RefusalWithButtons, Report, Tone
from bot.rules.refusal import Refusal
from bot.ui import controls, dice, layout, text
from bot.ui.layout import COLOURS, Block, Media, Pictures
from bot.ui.pictures.clocks import clock_face
from bot.ui.pictures.dice import dice_rows
from bot.ui.presenters import Shown

_CONTENT, _ALT, _MOST_PINGS = 2_000, 1_024, 25
_READ_ALL = "-# This is too long to show whole."
_NO_FILE = (
    "Discord refused the file. Allow me Attach Files here, or ask in a channel where I have it."
)
# Keeping pictures here saves a trip to a thread as well as the drawing. The size is in bytes.
PICTURES = LRUCache[Hashable, bytes](4_000_000, getsizeof=len)

# A file is kept as its name, bytes and alt text, since a discord.File can be sent only once.
File = tuple[str, bytes, str | None]


@dataclass(frozen=True)
class HeldPicture:
    """A picture that a posted message holds. Its name ends in a digest of its content."""

    id: int
    name: str

    def to_dict(self) -> dict[str, str]:
        """Stand in for a `discord.Attachment`, of which an edit calls only this method.

        The id keeps the file, and the name lets `attachment://` find it.
        """
        return {"id": str(self.id), "filename": self.name}


@dataclass
class Message:
    """A message holds either `content` with a plain view, or a layout."""

    content: str | None = None
    view: ui.View | ui.LayoutView | None = None
    files: list[File] = field(default_factory=list)
    private: bool = False
    pings: Sequence[Ping] = ()
    # A layout's ping reaches a phone as an empty notification, so this carries the pings.
    announcement: "Message | None" = None
    has_downloads: bool = False
    without_files: Callable[[], "Message"] | None = None

    @property
    def upload_size(self) -> int:
        return sum(len(data) for _, data, _ in self.files)

    def to_send(self) -> dict[str, Any]:
        allowed = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(ping.id) for ping in self.pings if not ping.role],
            roles=[discord.Object(ping.id) for ping in self.pings if ping.role],
            replied_user=False,
        )
        parts = {"content": self.content, "view": self.view, "files": [*map(_upload, self.files)]}
        return {name: part for name, part in parts.items() if part} | {"allowed_mentions": allowed}

    def keeps(self, held: Sequence[HeldPicture]) -> bool:
        return any(each.name == name for each in held for name, _, _ in self.files)

    def to_edit(self, held: Sequence[HeldPicture] = ()) -> dict[str, Any]:
        """Return an edit's arguments. A picture that is `held` under the same name is kept."""
        kept = {each.name: each for each in held}
        attachments = [kept.get(file[0]) or _upload(file) for file in self.files]
        return {"content": self.content, "view": self.view, "attachments": attachments}


def _upload(file: File) -> discord.File:
    name, data, alt = file
    return discord.File(io.BytesIO(data), name, description=alt)


def unchanged() -> dict[str, Any]:
    """Return the arguments of an edit that changes nothing, and pings nobody."""
    return {"allowed_mentions": discord.AllowedMentions.none()}


def notice(words: str) -> Message:
    """Make a private message of markdown. It can't be edited into a container's place."""
    return Message(text.fitted(words, _CONTENT), private=True)


def refusal(refused: Refusal) -> Message:
    """Make a private message of a refusal, with any buttons that it offers."""
    message = notice(text.refusal(refused))
    if isinstance(refused, RefusalWithButtons):
        message.view = controls.view(refused.campaign_id, refused.controls)
    return message


def copy_of(posted: discord.Message) -> Message:
    """Copy a posted report's words into a public message."""
    parts = list(ui.LayoutView.from_message(posted).walk_children())
    said = [part.content for part in parts if isinstance(part, ui.TextDisplay)]
    colour = next((part.accent_colour for part in parts if isinstance(part, ui.Container)), 0)
    words = text.fitted("\n".join(said), layout.CHARACTERS)
    return Message(view=_view(layout.container(int(colour or 0), [Block(words)])))


async def render(campaign_id: int, shown: Shown, *, kept: bool = False) -> list[Message]:
    """Draw a report's pictures, and lay it out as one message or, if it is long, several.

    Only one message can be `kept` current, so that one gets a button to the whole.
    """
    report, private = shown.report, shown.is_private
    colour, footer = COLOURS[report.tone], layout.footer(report)
    pings = [] if private else list(dict.fromkeys(report.pings))[:_MOST_PINGS]
    called = " ".join(f"<@&{ping.id}>" if ping.role else f"<@{ping.id}>" for ping in pings)
    if called and report.tone is Tone.WAITING and not (kept or report.controls):
        return [Message(_call(called, report), pings=pings)]
    spare = f"{_READ_ALL}\n{_NO_FILE if shown.attachments else ''}"
    first, *later = layout.pages(report, taken=text.length(f"{called}{footer}\n{spare}"))
    buttons = list(report.controls)
    if later and kept and not private:
        later, footer = [], f"{_READ_ALL}\n{footer}".strip()
        buttons.append(follow.read_all.button("Read it all"))
    announcement = Message(_announcement(called, report), pings=pings) if called else None

    def first_page(pictures: Pictures, *below: ui.Item[Any]) -> Message:
        above: list[ui.Item[Any]] = [ui.TextDisplay(called)] if called else []
        page = layout.container(
            colour, first, pictures, footer, controls.rows(campaign_id, buttons)
        )
        return Message(None, _view(*above, page, *below), [], private, (), announcement)

    def without_files() -> Message:
        return first_page(Pictures(), *([ui.TextDisplay(_NO_FILE)] if shown.attachments else []))

    files: list[File] = [(file.name, file.content, None) for file in shown.attachments]
    downloads: list[ui.Item[Any]] = [ui.File(f"attachment://{name}") for name, _, _ in files]
    pictures = await _pictures(shown, files, with_dice=any(b.under == "dice" for b in first))
    message = first_page(pictures, *downloads)
    if files:
        message.files, message.without_files = files, without_files
        message.has_downloads = bool(downloads)
    rest = (Message(view=_view(layout.container(colour, page)), private=private) for page in later)
    return [message, *rest]


def _announcement(called: str, report: Report) -> str:
    about = ": ".join(filter(None, (report.byline, report.title)))
    return text.fitted(f"{called} {text.label(f'{report.wanted} {about}')}", _CONTENT)


def _call(called: str, report: Report) -> str:
    """Write a report that only calls people to other messages as plain content."""
    lines = [f"{called} {text.label(report.title)}", *text.lines(report.facts)]
    return text.fitted("\n".join(lines), _CONTENT)


def _view(*items: ui.Item[Any]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


async def _pictures(shown: Shown, files: list[File], *, with_dice: bool) -> Pictures:
    """Draw a report's pictures, and add them to `files`."""

    def attached(name: str, content: bytes, alt: str) -> Media:
        alt = text.fitted(alt, _ALT)
        name = name.replace(".", f"-{zlib.crc32(alt.encode(), zlib.crc32(content)):08x}.")
        files.append((name, content, alt))
        return Media(f"attachment://{name}", alt)

    report = shown.report
    beside = rolled = below = None
    if shown.picture:
        drawn = await _drawn(shown.picture.draw.func, *shown.picture.draw.args)
        below = attached("picture.png", drawn, shown.picture.alt)
    if with_dice and (rows := dice.handfuls(report.facts)):
        drawn = await _drawn(dice_rows, rows, COLOURS[report.tone])
        rolled = attached("dice.png", drawn, dice.alt(rows))
    faces = [fact for fact in report.facts if isinstance(fact, ClockFace)]
    if uploaded := portraits.picture_in(shown.portrait):
        beside = attached("portrait.jpg", uploaded, "A portrait")
    elif shown.portrait.lower().startswith("https://"):
        beside = Media(shown.portrait, "A portrait")
    elif len({face.name for face in faces}) == 1 and not below and report.tone is not Tone.WAITING:
        face = faces[-1]
        drawn = await _drawn(clock_face, face.segments, face.filled, face.kind)
        beside = attached("clock.png", drawn, f"A clock face: {face.reading}")
    return Pictures(beside, rolled, below)


async def _drawn(draw: Callable[..., bytes], *arguments: Hashable) -> bytes:
    key = (draw, *arguments)
    if (picture := PICTURES.get(key)) is None:
        picture = PICTURES[key] = await asyncio.to_thread(draw, *arguments)
    return picture
