"""/npc create, which in BBOW makes a sheet as well as the person that every game has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select

from bot.play.bbow import phrases
from bot.play.bbow.fight import roster
from bot.play.bbow.sheet import changes, view
from bot.play.bbow.table import BbowTable
from bot.play.characters import pasted
from bot.play.core.facts import Line
from bot.play.core.report import Report, Result
from bot.play.core.sheet_reader import NOT_READ, take_back
from bot.play.core.table import Table
from bot.play.npcs import edits
from bot.play.npcs.edits import Fields
from bot.rules import limits
from bot.rules.drafts import Draft
from bot.rules.imports.pasted import Doubtful
from bot.rules.names import clean_name, fold
from bot.rules.refusal import require
from bot.rules.words import listed, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.ranks import each_rank
from bot.store.characters import Character

_MOST_NAMED = 5
# With more ranks than this in all, each NPC keeps theirs in one column.
_PACKED_PAST = 40
# Specialisations need rows.
_MOST_ROWS = 1_000
# What a copy takes that is no part of the rules' sheet.
_COPIED = ("look", "background", "abilities", "items", "contacts", "auto_defence", "packed_ranks")


@dataclass(frozen=True)
class Numbers:
    """The options that only a sheet has a use for."""

    sheet: str = ""
    bloodline: str = ""
    copies: int = 1


def create(table: Table[Any], name: str, fields: Fields, numbers: Numbers) -> Result:
    if not isinstance(table, BbowTable):
        require(
            numbers == Numbers(),
            f"NPCs have no sheets in {table.game.title}, so leave out sheet, bloodline and copies. "
            "Describe them with text, and track an obstacle with /clock create.",
        )
        return edits.create(table, name, fields)
    if numbers == Numbers() and (fields.hidden or (fields.tie and not table.is_gm)):
        return edits.create(table, name, fields)
    require(
        not fields.hidden,
        "Players can see and target any NPC that has a sheet, so it can't be hidden. Make the "
        "hidden person without one, and run /npc create again once they are revealed.",
    )
    sheet = with_sheets(table, name, numbers.sheet, numbers.bloodline, numbers.copies)
    if replace(fields, hidden=None) != Fields():
        table.also(edits.describe(table, name, fields))
    return sheet


def with_sheets(table: BbowTable, name: str, line: str, bloodline: str, copies: int) -> Result:
    """One NPC or numbered copies, from a typed or pasted sheet. Asks if that is in doubt."""
    table.require_gm("make an NPC", "Make your own character with /character create.")
    names = [table.free_name(Character, name)] if copies == 1 else _numbered(table, name, copies)
    try:
        read = pasted.read(table, line, name)
    except Doubtful as doubt:
        return NpcQuestion.ask(table, doubt.doubt, name=name, bloodline=bloodline, copies=copies)
    bloodline = bloodline or "".join(read.texts("bloodline")[:1])
    applied = changes.drafted(table, Draft(name, None, read.line, bloodline=bloodline))
    first, *rest = made = [BbowCharacter(name=each, npc=True) for each in names]
    table.add_all(made)
    is_horde = copies * len(list(each_rank(applied.sheet))) > _PACKED_PAST
    first.packed_ranks = "" if is_horde else None
    changes.fill_in(table, first, applied.sheet)
    table.game.sheet_reader.after_numbers(table, first, read.sections)
    warnings = [f for f in take_back(table) if isinstance(f, Line) and f.style == "warning"]
    _copy(table, first, rest)

    brief = list(map(phrases.brief_name, names)) if rest else names
    told = listed(brief) if copies <= _MOST_NAMED else f"{copies}, from {brief[0]} to {brief[-1]}"
    if rest:
        table.tell(Line(told, label="Copies"))
    table.tell(*changes.remarks(applied), *warnings)
    if read.unread:
        table.tell(Line(shortened("; ".join(read.unread), 600), "warning", label=NOT_READ))
    table.entry.headline = f"New NPC: {told}"
    table.entry.secret = True
    if table.fight:
        return view.show(table, first, roster.join.button("Join the fight", first.id, made[-1].id))
    return view.show(table, first, roster.pick_fighters.button("Start a fight"))


def _copy(table: BbowTable, first: BbowCharacter, copies: Sequence[BbowCharacter]) -> None:
    sheet = table.sheet_of(first)
    if first.packed_ranks is None:
        named = sum(len(skill.specialisations) for skill in sheet.skills)
        most = _MOST_ROWS // max(named + len(list(each_rank(sheet))), 1)
        require(
            len(copies) <= most,
            f"A sheet with those specialisations makes {most + 1} copies at a time, at most.",
        )
    for npc in copies:
        for column in _COPIED:
            setattr(npc, column, getattr(first, column))
        changes.fill_in(table, npc, sheet)


class NpcQuestion(pasted.Question):
    kind = "bbow-npc-question"
    family = "BBOW"

    name: str
    bloodline: str
    copies: Annotated[int, Field(ge=1, le=limits.CHARACTERS)]

    def view(self, table: Table[Any]) -> Report:
        return replace(super().view(table), secret=True)

    def carry_on(self, table: Table[Any], sheet: str) -> Result:
        assert isinstance(table, BbowTable)
        return with_sheets(table, self.name, sheet, self.bloodline, self.copies)


def _numbered(table: BbowTable, name: str, copies: int) -> list[str]:
    """Thug 1, Thug 2 and so on, passing over the numbers in use."""
    here = select(Character.folded).where(Character.campaign_id == table.campaign.id)
    taken, name = set(table.session.scalars(here)), clean_name(name)
    free = (each for number in count(1) if fold(each := f"{name} {number}") not in taken)
    return [clean_name(each, "A name with its number") for each in islice(free, copies)]
