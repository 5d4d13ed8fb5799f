"""/find: one search of all that is written down. A player finds none of the GM's secrets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from typing import TypeVar

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, true
from sqlalchemy.orm import defer

from bot.play import notes
from bot.play.clocks.ticks import face_of
from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import Choice, Report, Result, Section
from bot.play.history import log, sessions
from bot.play.npcs import views as npcs
from bot.rules import names
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.base import Hideable, Row
from bot.store.clocks import Clock
from bot.store.factions import Faction
from bot.store.journal import PUBLIC_NOTE, Entry
from bot.store.notes import NoteRow
from bot.store.npcs import Npc
from bot.store.text import holds

R = TypeVar("R", bound=Row)
H = TypeVar("H", bound=Hideable)
Text = SQLColumnExpression[str]

# The first page shows five hits of each kind, and a page of one kind shows ten.
_EACH, _PAGE = 5, 10
_MOST_WORDS = 8
_EXCERPT = 100
_PUNCTUATION = "\"'‘’“”„«».:!?()"


class Kind(StrEnum):
    PEOPLE = "People"
    NOTES = "Notes"
    FACTIONS = "Factions"
    CLOCKS = "Clocks"
    LOG = "Log"


@dataclass(frozen=True)
class _Hit:
    fact: Fact
    # A person or a note has a menu choice that opens it.
    choice: Choice | None = None


def find(ctx: CampaignContext, typed: str, session: int) -> Report:
    """Find whatever has every word. With a `session`, only that game session's log is searched."""
    words = _words(typed)
    kinds = [Kind.LOG] if session else list(Kind)
    found = {kind: _search(ctx, kind, words, session, _EACH + 1) for kind in kinds}
    pages = [
        _page_choice(f"More in {kind}", kind, _EACH, words)
        for kind, hits in found.items()
        if len(hits) > _EACH
    ]
    return _report(words, session, {kind: hits[:_EACH] for kind, hits in found.items()}, pages)


@handler("find.page", "reads")
def turn_page(ctx: CampaignContext, session: int, picked: str) -> Report:
    """Show more of one kind. The search travels in a menu's value, since a button has no room."""
    parts = re.fullmatch(rf"({'|'.join(Kind)}) ([0-9]{{1,5}}) (.+)", picked)
    if parts is None:
        raise Stale
    kind, start, words = Kind(parts[1]), int(parts[2]), _words(parts[3])
    if start < _EACH:
        return find(ctx, parts[3], session)
    hits = _search(ctx, kind, words, session, start + _PAGE + 1)[start:]
    pages = [_page_choice("Previous", kind, max(start - _PAGE, 0), words)]
    if len(hits) > _PAGE:
        pages.insert(0, _page_choice("Next", kind, start + _PAGE, words))
    return _report(words, session, {kind: hits[:_PAGE]}, pages)


def _words(typed: str) -> list[str]:
    pieces = (piece for part in names.comma_list(typed) for piece in part.split())
    words = [piece.strip(_PUNCTUATION) or piece for piece in pieces if names.fold(piece)]
    words = [word for word in words if word.strip(_PUNCTUATION)] or words
    require(0 < len(words) <= _MOST_WORDS, f"Search for 1 to {_MOST_WORDS} words.")
    return words


def _page_choice(label: str, kind: Kind, start: int, words: Sequence[str]) -> Choice:
    return Choice(label, f"{kind} {start} {' '.join(words)}")


def _report(
    words: Sequence[str], session: int, found: Mapping[Kind, list[_Hit]], pages: list[Choice]
) -> Report:
    sections = [Section(kind, [hit.fact for hit in hits]) for kind, hits in found.items() if hits]
    choices = [hit.choice for hits in found.values() for hit in hits if hit.choice]
    menus = [read.menu("Read one", choices), turn_page.menu("More results", pages, session)]
    return Report(
        shortened(" ".join(words), 60),
        [] if sections else [Line("Nothing has all of those words. Try fewer, or part of one.")],
        byline="Search",
        sections=sections,
        controls=[menu for menu in menus if menu.choices],
        private=True,
        replaces=True,
    )


def _search(
    ctx: CampaignContext, kind: Kind, words: Sequence[str], session: int, most: int
) -> list[_Hit]:
    """Find the best `most` hits of one kind."""

    def rows(cls: type[R], name: Text, text: Text, known: ColumnElement[bool]) -> list[R]:
        # Rows with the words in their name come first, and then the newest.
        query = ctx.select(cls, known, _matching(words, name, text))
        query = query.order_by(_matching(words, name).desc(), cls.id.desc())
        return list(map(ctx.hold, ctx.session.scalars(query.limit(most))))

    def named(cls: type[H], text: Text, secret: Text | None = None) -> list[H]:
        if ctx.is_gm and secret is not None:
            text = text.concat(" ").concat(secret)
        return rows(cls, cls.name, text, true() if ctx.is_gm else ~cls.hidden)

    match kind:
        case Kind.PEOPLE:
            people, cls = named(Npc, Npc.text, Npc.secret), ctx.characters
            listed = cls.folded.in_([npc.folded for npc in people if not npc.hidden])
            only_sheets = rows(cls, cls.name, cls.name, cls.npc & ~listed)
            people += [npcs.with_id(ctx, sheet.id) for sheet in only_sheets]
            return [
                _Hit(_line(ctx, words, row, row.name), Choice(row.name, row.id, "Person"))
                for row in people[:most]
            ]
        case Kind.NOTES:
            return [
                _Hit(_line(ctx, words, row, row.title), Choice(row.title, row.id, "Note"))
                for row in rows(NoteRow, NoteRow.title, NoteRow.text, notes.readable(ctx))
            ]
        case Kind.FACTIONS:
            factions = named(Faction, Faction.text, Faction.secret)
            return [_Hit(_line(ctx, words, row, row.name)) for row in factions]
        case Kind.CLOCKS:
            return [_Hit(face_of(row)) for row in named(Clock, Clock.outcome)]
        case Kind.LOG:
            return list(map(_Hit, _logged(ctx, words, session, most)))


@handler("find.read", "reads")
def read(ctx: CampaignContext, row_id: int) -> Result:
    is_note = ctx.first(NoteRow, NoteRow.id == row_id, notes.readable(ctx))
    report = notes.view(is_note) if is_note else npcs.view(ctx, npcs.with_id(ctx, row_id))
    report.private = True
    return report


def _matching(words: Sequence[str], *texts: Text) -> ColumnElement[bool]:
    whole = reduce(lambda first, second: first.concat(" ").concat(second), texts)
    return and_(*(holds(whole, word) for word in words))


def _line(
    ctx: CampaignContext, words: Sequence[str], row: Npc | NoteRow | Faction, name: str
) -> Line:
    text = row.text
    if ctx.is_gm and not isinstance(row, NoteRow) and row.secret:
        text += f" Secret: {row.secret}"
    label = f"{name} (hidden)" if row.hidden else name
    return Line(_excerpt(text, words), label=label) if text else Line(label)


def _logged(ctx: CampaignContext, words: Sequence[str], session: int, most: int) -> list[Line]:
    said, note = log.wording(ctx), Entry.note if ctx.is_gm else PUBLIC_NOTE
    query = log.readable(ctx).where(said != "", _matching(words, said, note))
    if session:
        query = query.where(sessions.during(ctx, session))
    query = query.options(defer(Entry.changes)).order_by(Entry.number.desc()).limit(most)
    lines, found = [], ctx.session.scalars(query).all()
    for number, each in zip(log.numbers(ctx, found), found, strict=True):
        entry = log.as_read(ctx, each)
        flags = (f"#{number} " if number else "") + ("(undone) " if entry.undone else "")
        label = flags + entry.headline.replace(" · ", ", ")
        label = shortened(marks.unmarked(label), _EXCERPT)
        facts = [*entry.details.split(" · "), entry.note]
        hits = [each for each in facts if any(_place(each, word) >= 0 for word in words)]
        excerpt = _excerpt(marks.unmarked(". ".join(hits)), words)
        lines.append(Line(excerpt, label=label) if excerpt else Line(label))
    return lines


def _excerpt(text: str, words: Sequence[str]) -> str:
    """Cut out the part around the first of the words that the text has."""
    text = " ".join(text.split())
    places = (_place(text, word) for word in words)
    start = min((place for place in places if place >= 0), default=0) - _EXCERPT // 3
    if start > 0 and len(text) > _EXCERPT:
        text = f"…{text[start:]}"
    return shortened(text, _EXCERPT)


def _place(text: str, word: str) -> int:
    return names.unaccented(text).lower().find(names.unaccented(word).lower())
