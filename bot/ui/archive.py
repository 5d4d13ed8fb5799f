"""Lays out an export as two files that Discord will take."""

import asyncio
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from bot import child
from bot.play import registry
from bot.play.archive import exports
from bot.play.archive.exports import Export
from bot.play.archive.layout import Archive
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.words import counted
from bot.ui.chronicle import chronicle
from bot.ui.presenters import Attachment, Shown

log = logging.getLogger(__name__)

# An export may hold a long history, and twenty packs that are checked together.
IMPORT_LIMITS = child.Limits(seconds=200, mebibytes=512)
# This share of the history is kept each time that the files turn out too large.
_SHRINK = 0.7
# With one thread of their own, exports neither add up in memory nor take the threads that draw.
_writer = ThreadPoolExecutor(1, "export")


async def lay_out(export: Export) -> Shown:
    laid_out, rows = await asyncio.get_running_loop().run_in_executor(_writer, _packed, export)
    # The GM should hear of a fault now, and not on the day that the copy is needed. In a thread,
    # the check's many small queries would starve the event loop of the interpreter's lock.
    try:
        async with child.run(partial(registry.check_export, rows), IMPORT_LIMITS) as faults:
            fault = next(faults, "")
    except Refusal:
        fault = "It takes too much time or memory to read."
    except (RuntimeError, OSError):
        # The copy matters more than its check.
        log.exception("Could not check an export")
        fault = ""
    if not fault:
        return laid_out
    warning = Line(f"This file would need mending before an import. {fault}", "warning")
    report = replace(laid_out.report, facts=[*laid_out.report.facts, warning])
    return replace(laid_out, report=report)


def _packed(export: Export) -> tuple[Shown, bytes]:
    """Return the reply, and the export without its history."""
    whole = export.archive
    kept = len(whole.history)
    while True:
        archive = replace(whole, history=whole.history[len(whole.history) - kept :])
        if files := _files(replace(export, archive=archive)):
            break
        if not kept:
            raise Refusal(
                "Even without its history this campaign is too large for a file that could be "
                "imported. Shorten its longest texts, or ask whoever hosts the bot for a backup."
            )
        kept = int(kept * _SHRINK)
    facts = [
        Line("The whole campaign, for /campaign import.", label=files[0].name),
        Line(
            f"Sheets, clocks and {counted(kept, 'entry', 'entries')} to read.", label=files[1].name
        ),
        *_warnings(whole, archive),
    ]
    footer = "Both hold the GM's secrets. Save them now: this message won't last."
    report = Report(whole.name, facts, "Export", Tone.GOOD, footer=footer, private=True)
    return Shown(report, attachments=files), exports.as_json(replace(whole, history=[]))


def _warnings(whole: Archive, sent: Archive) -> list[Line]:
    if not (left_out := len(whole.history) - len(sent.history)):
        return []
    older = marks.code(f"/campaign export before:{whole.history[left_out - 1]['number'] + 1}")
    warning = (
        f"The history is too long for one file. Every sheet, clock and waiting card is here, "
        f"but not the oldest {counted(left_out, 'entry', 'entries')}: {older} gives those."
    )
    return [Line(warning, "warning")]


def _files(export: Export) -> list[Attachment]:
    """Return both files, or none if either would not fit."""
    slug = "-".join(re.findall(r"\w+", export.archive.name.lower(), re.ASCII)) or "campaign"
    stem = f"{slug}-{export.at:%Y-%m-%d}"
    content = exports.as_json(export.archive)
    if len(content) > limits.IMPORT_UNPACKED_BYTES:
        return []
    room = min(export.upload_limit, limits.IMPORT_BYTES)
    data = _fitted(f"{stem}.json", content, room)
    story = data and _fitted(f"{stem}.md", chronicle(export), room)
    return [data, story] if data and story else []


def _fitted(name: str, content: bytes, room: int) -> Attachment | None:
    if len(content) > room:
        name, content = f"{name}.zip", exports.zipped(name, content)
    return Attachment(name, content) if len(content) <= room else None
