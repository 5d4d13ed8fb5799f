"""Puts an import into words: the lines and pages of its preview, and its public result."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line
from bot.play.core.report import Report, Section, Tone
from bot.play.core.sheet_reader import NOT_READ
from bot.play.imports.ledger import Item, Ledger
from bot.readers.book import PACK_NAME
from bot.readers.records import abridged
from bot.rules.words import counted, listed, shortened

# A page holds this many lines and characters, which is about two screens of a phone.
_PAGE_LINES, _PAGE_LENGTH = 24, 1_200
_LONGEST_PROBLEM = 700
_MOST_NAMED = 8
_PLURALS = {"person": "people", "ability": "abilities"}


def tally(items: Sequence[Item]) -> str:
    """Count the items by kind: `1 crew, 4 characters and 30 factions`."""
    counts = Counter(item.noun for item in items)
    return listed(counted(count, noun, _PLURALS.get(noun, "")) for noun, count in counts.items())


def title(ledger: Ledger) -> str:
    if ledger.moving:
        return f"Import {tally(ledger.moving)}?"
    if shareable := [item for item in ledger.items if item.shareable]:
        return f"Nothing is new. Share the notes of {tally(shareable)}?"
    has_any = ledger.items or ledger.has_a_book
    return "Nothing here is new" if has_any else "Nothing here can be imported"


def preview(ledger: Ledger, *, is_gm: bool) -> Iterator[Line]:
    """Give the counts, the problems and then each record. A strong line is a heading."""
    only = "GM only" if is_gm else "You and the GM only"
    public = [item for item in ledger.moving if not item.hidden]
    if hidden := [item for item in ledger.moving if item.hidden]:
        yield Line(tally(public) or "nothing", label="Players will see")
        yield Line(tally(hidden), label=only)
    if any(item.shareable for item in ledger.items):
        yield Line("Import and share also publishes what is marked “If shared”.")
    if same := [item for item in ledger.items if not item.moves and not item.shareable]:
        yield Line(tally(same), label="Already as the file says")
    yield from (Line(shortened(str(fact), _LONGEST_PROBLEM)) for fact in ledger.news)
    problems = [Line(each, "warning") for each in abridged(ledger.remarks)]
    problems += [Line(each, "warning", NOT_READ) for each in abridged(ledger.unread)]
    if problems:
        yield Line(counted(len(problems), "thing to check", "things to check"), "strong")
        yield from (replace(each, text=shortened(each.text, _LONGEST_PROBLEM)) for each in problems)
    for item in sorted(ledger.items, key=lambda each: (not each.moves, each.is_new)):
        if item.moves or item.shareable:
            yield from _record(item, only)


def _record(item: Item, only: str) -> Iterator[Line]:
    fate = ("new " if item.is_new else "changed " if item.moves else "") + item.noun
    yield Line(f"{item.name} · {fate}{', hidden' * item.hidden}", "strong")
    private_label = "" if item.hidden and not item.shareable else only
    for label, texts in (
        ("", item.details),
        ("If shared", item.shareable),
        (private_label, item.private),
    ):
        for text in filter(None, texts):
            for index, piece in enumerate(_pieces(text)):
                yield Line(piece, label=f"{label}, continued" if index and label else label)


def _pieces(text: str) -> list[str]:
    """Split a text that is longer than a page. None of it is left out."""
    return textwrap.wrap(text, _PAGE_LENGTH - 200, replace_whitespace=False, break_on_hyphens=False)


def pages(lines: Sequence[Line]) -> list[list[Section]]:
    """Break the lines into pages. A record moves whole to the next page if it fits there."""
    blocks: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if line.style == "strong":
            blocks.append((line.text, []))
        else:
            blocks[-1][1].append(line)
    found: list[list[Section]] = [[]]
    for heading, body in blocks:
        # A section with no lines would not be drawn.
        body = body or [Line("Only the name.", "working")] * bool(heading)
        whole, has_a_record = Section(heading, body), any(each.heading for each in found[-1])
        if has_a_record and _fits([whole]) and not _fits([*found[-1], whole]):
            found.append([])
        part: list[Line] = []
        for line in body:
            if (part or found[-1]) and not _fits([*found[-1], Section(heading, [*part, line])]):
                found[-1] += [Section(heading, part)] if part else []
                found.append([])
                heading, part = f"{whole.heading} (continued)" if part else heading, []
            part.append(line)
        found[-1] += [Section(heading, part)] if part else []
    return found


def _fits(sections: Sequence[Section]) -> bool:
    texts = [text for each in sections for text in (each.heading, *map(str, each.facts))]
    return len(texts) <= _PAGE_LINES and sum(map(len, texts)) <= _PAGE_LENGTH


def result(ctx: CampaignContext, ledger: Ledger) -> Report:
    """Report the public counts, and no names but the characters' and the crew's."""
    public = [item for item in ledger.moving if not item.hidden]
    named = [item for item in public if item.noun in ("character", "crew")]
    for is_new, label in ((True, "New"), (False, "Changed")):
        if names := [item.name for item in named if item.is_new == is_new]:
            ctx.tell(Line(listed(names, most=_MOST_NAMED), label=label))
    if ledger.has_a_book and public:
        ctx.tell(Line(PACK_NAME, label="Pack"))
    if ctx.is_gm:
        ctx.tell(*(replace(fact, secret=True) for fact in ledger.news[:_MOST_NAMED]))
        if public and (hidden := [item for item in ledger.moving if item.hidden]):
            ctx.tell(Line(tally(hidden), label="Hidden", secret=True))
    return ctx.report(
        f"Imported {tally(public or ledger.moving)}",
        tone=Tone.GOOD,
        footer="/undo takes it all back.",
        secret=not public,
    )
