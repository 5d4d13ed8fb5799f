"""How every report looks: one container, with a heading, the substance and small print.

A container holds 4,000 characters and 40 components, so a long report has several pages.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import discord
from discord import ui

from bot.play.core.facts import Fact
from bot.play.core.report import Report, Tone
from bot.ui import dice, text

COLOURS = {
    Tone.PLAIN: 0x5B8DB8,
    Tone.WAITING: 0x9B6BD3,
    Tone.BAD: 0xD9534F,
    Tone.MIXED: 0xE8A33D,
    Tone.GOOD: 0x43A865,
    Tone.CRITICAL: 0x22C7D6,
    Tone.SPENT: 0x80848E,
}
CHARACTERS, _COMPONENTS = 4_000, 40
_HEADING, _FOOTER = 256, 600
# A longer heading is set smaller, since it would wrap on a phone.
_SHORT_HEADING = 24
# A blank line of this many characters parts two blocks when no component is left for a rule.
_BETWEEN = 2

Divider = Literal["nothing", "rule", "dice"]


@dataclass(frozen=True)
class Block:
    text: str
    # This is what stands above the block.
    under: Divider = "nothing"


@dataclass(frozen=True)
class Media:
    url: str
    alt: str


@dataclass(frozen=True)
class Pictures:
    beside: Media | None = None
    dice: Media | None = None
    below: Media | None = None


def footer(report: Report) -> str:
    return report.footer and text.fitted(text.small(text.markdown(report.footer)), _FOOTER)


def pages(report: Report, taken: int = 0) -> list[list[Block]]:
    """Split a report's text into pages, leaving `taken` characters of the first free."""
    found: list[list[Block]] = [[]]
    room = CHARACTERS - taken
    for under, lines in _blocks(report):
        whole, is_begun = "\n".join(lines), False
        fits = 0 < text.length(whole) <= room - _BETWEEN
        for line in [whole] if fits else _runs(lines):
            size = text.length(line) + _BETWEEN
            if size > room:
                found.append([])
                room, is_begun = CHARACTERS, False
            page, room = found[-1], room - size
            if is_begun:
                page[-1] = replace(page[-1], text=f"{page[-1].text}\n{line}")
            else:
                page.append(Block(line, under if page else "nothing"))
            is_begun = True
    return found


def _blocks(report: Report) -> Iterator[tuple[Divider, list[str]]]:
    level = "##" if len(report.title) <= _SHORT_HEADING else "###"
    head = [text.small(_label(report.byline)), f"{level} {_label(report.title) or '…'}"]
    facts: Sequence[Fact] = text.in_order(report.facts)
    first_dice = next((at for at, fact in enumerate(facts) if dice.is_drawn(fact)), len(facts))
    yield "nothing", [*filter(None, head), *text.lines(facts[:first_dice])]
    if first_dice < len(facts):
        yield "dice", text.lines(facts[first_dice:])
    for section in report.sections:
        if lines := text.lines(section.facts):
            if heading := _label(section.heading):
                # The heading joins the first line, so that no page ends on it.
                lines[0] = f"**{heading}**\n{lines[0]}"
            yield "rule", lines


def _label(words: str) -> str:
    return text.fitted(text.label(words), _HEADING)


def _runs(lines: Sequence[str]) -> Iterator[str]:
    """Split any line that is too long for a page."""
    room = CHARACTERS // 2
    for line in lines:
        while text.length(line) > room:
            head = text.fitted(line, room)[:-1]
            end = max(head.rfind("\n"), head.rfind(" "))
            head = head[:end] if end > room // 2 else head
            yield head
            line = line[len(head) :].lstrip()
        if line:
            yield line


def container(
    colour: int,
    blocks: Sequence[Block],
    pictures: Pictures = Pictures(),
    small_print: str = "",
    rows: Sequence[ui.ActionRow[Any]] = (),
) -> ui.Container[Any]:
    """Build one page of a report, merging its text where components would run out."""
    end: list[ui.Item[Any]] = [_gallery(pictures.below)] if pictures.below else []
    end += [ui.TextDisplay(small_print)] if small_print else []
    # The five are the container, a section with its text and picture, and the line of pings.
    spare = _COMPONENTS - 5 - len(end) - sum(1 + len(row.children) for row in rows)
    blocks = _merged(blocks, most=1 + max(spare // 2, bool(pictures.dice)))
    # A clock's face goes with the ticks, which follow the dice.
    with_picture = next((block for block in blocks if block.under == "dice"), blocks[0])
    parts: list[ui.Item[Any]] = []
    for block in blocks:
        if block.under == "rule":
            parts.append(ui.Separator())
        elif block.under == "dice" and pictures.dice:
            parts.append(_gallery(pictures.dice))
        if (beside := pictures.beside) and block is with_picture:
            thumbnail: ui.Thumbnail[Any] = ui.Thumbnail(beside.url, description=beside.alt)
            parts.append(ui.Section(block.text, accessory=thumbnail))
        else:
            parts.append(ui.TextDisplay(block.text))
    return ui.Container(*parts, *end, *rows, accent_colour=colour)


def _merged(blocks: Sequence[Block], most: int) -> Sequence[Block]:
    if len(blocks) <= most:
        return blocks
    rest = "\n\n".join(block.text for block in blocks[most - 1 :])
    return [*blocks[: most - 1], replace(blocks[most - 1], text=rest)]


def _gallery(picture: Media) -> ui.MediaGallery[Any]:
    return ui.MediaGallery(discord.MediaGalleryItem(picture.url, description=picture.alt))
