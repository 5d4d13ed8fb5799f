"""/npc create, which in BBOW makes a sheet as well as the person that every game has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Annotated

from pydantic import Field
from sqlalchemy import select

from bot.play.bbow.context import BbowContext
from bot.play.bbow.fight import roster
from bot.play.bbow.sheet import changes, view
from bot.play.characters import pasted
from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line
from bot.play.core.report import Report, Result
from bot.play.core.sheet_reader import NOT_READ, discard_facts
from bot.play.counters import values as counters
from bot.play.npcs import edits
from bot.play.npcs.edits import Fields
from bot.readers.doubts import Doubtful
from bot.rules import limits
from bot.rules.bbow.sheet import Sheet
from bot.rules.drafts import Draft
from bot.rules.names import clean_name, fold
from bot.rules.refusal import require
from bot.rules.words import listed, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.ranks import each_rank
from bot.store.bulk import insert_copies
from bot.store.characters import Character
from bot.store.counters import CharacterCounter

_MOST_NAMED = 5
# With more ranks than this in all, each NPC keeps theirs in one column.
_PACKED_PAST = 40
# Specialisations can't be packed, so a horde that has them is limited to this many rows.
_MOST_ROWS = 1_000


@dataclass(frozen=True)
class Numbers:
    """These options apply only to an NPC with a sheet."""

    sheet: str = ""
    bloodline: str = ""
    copies: int = 1


def create(ctx: CampaignContext, name: str, fields: Fields, numbers: Numbers) -> Result:
    if not isinstance(ctx, BbowContext):
        require(
            numbers == Numbers(),
            f"NPCs have no sheets in {ctx.game.title}, so leave out sheet, bloodline and copies. "
            "Describe them with text, and track an obstacle with /clock create.",
        )
        return edits.create(ctx, name, fields)
    if numbers == Numbers() and (fields.hidden or (fields.tie and not ctx.is_gm)):
        return edits.create(ctx, name, fields)
    require(
        not fields.hidden,
        "Players can see and target any NPC that has a sheet, so it can't be hidden. Make the "
        "hidden person without one, and run /npc create again once they are revealed.",
    )
    return _with_sheets(ctx, name, fields, numbers)


def _with_sheets(ctx: BbowContext, name: str, fields: Fields, numbers: Numbers) -> Result:
    """Make one NPC or numbered copies from a typed or pasted sheet, or ask what it means."""
    line, bloodline, copies = numbers.sheet, numbers.bloodline, numbers.copies
    ctx.require_gm("make an NPC", "Make your own character with /character create.")
    names = [ctx.free_name(Character, name)] if copies == 1 else _numbered(ctx, name, copies)
    try:
        read = pasted.read(ctx, line, name)
    except Doubtful as doubt:
        return NpcQuestion.ask(
            ctx, doubt.doubt, name=name, bloodline=bloodline, copies=copies, person=fields
        )
    bloodline = bloodline or "".join(read.texts("bloodline")[:1])
    sheet = changes.drafted(ctx, Draft(name, None, read.line, bloodline=bloodline))
    ctx.require_room(BbowCharacter, copies)
    first, rest = ctx.add(BbowCharacter(name=names[0], npc=True)), names[1:]
    is_horde = copies * len(list(each_rank(sheet))) > _PACKED_PAST
    first.packed_ranks = "" if is_horde else None
    changes.fill_in(ctx, first, sheet)
    ctx.game.sheet_reader.after_numbers(ctx, first, read.sections)
    pasted.set_counters(ctx, first, read.sections)
    warnings = [f for f in discard_facts(ctx) if isinstance(f, Line) and f.style == "warning"]
    last_id = _copy(ctx, first, rest) if rest else first.id

    brief = list(map(marks.name, names)) if rest else names
    told = listed(brief) if copies <= _MOST_NAMED else f"{copies}, from {brief[0]} to {brief[-1]}"
    if rest:
        ctx.tell(Line(told, label="Copies"))
    ctx.tell(*changes.new_skills(Sheet(), sheet), *warnings)
    if read.unread:
        ctx.tell(Line(shortened("; ".join(read.unread), 600), "warning", label=NOT_READ))
    ctx.entry.headline = f"New NPC: {told}"
    ctx.entry.secret = True
    join = roster.join.button("Join the fight", first.id, last_id)
    shown = view.show(ctx, first, join if ctx.fight else roster.start.button("Start a fight"))
    if replace(fields, hidden=None) != Fields():
        ctx.also(edits.describe(ctx, name, fields))
    return shown


def _copy(ctx: BbowContext, first: BbowCharacter, names: Sequence[str]) -> int:
    """Make a copy under each name, and return the last one's id."""
    sheet = ctx.sheet_of(first)
    if first.packed_ranks is None:
        named = sum(len(skill.specialisations) for skill in sheet.skills)
        most = _MOST_ROWS // max(named + len(list(each_rank(sheet))), 1)
        require(
            len(names) <= most,
            f"A sheet with those specialisations makes {most + 1} copies at a time, at most.",
        )
    copies = {ctx.next_id(): name for name in names}
    insert_copies(ctx.session, first, copies)
    ctx.add_all(
        [
            CharacterCounter(
                character_id=each, name=c.name, value=c.value, top=c.top, start=c.start
            )
            for c in counters.rows_of(ctx, first)
            for each in copies
        ]
    )
    if first.packed_ranks is None or sheet.conditions:
        # These are rows of their own, which saving the sheet adds.
        for npc in ctx.all(BbowCharacter, BbowCharacter.id.in_(copies)):
            changes.fill_in(ctx, npc, sheet)
    return max(copies)


class NpcQuestion(pasted.Question):
    kind = "bbow-npc-question"

    name: str
    bloodline: str
    copies: Annotated[int, Field(ge=1, le=limits.CHARACTERS)]
    person: Fields = Fields()

    def view(self, ctx: CampaignContext) -> Report:
        return replace(super().view(ctx), secret=True)

    def carry_on(self, ctx: CampaignContext, sheet: str) -> Result:
        assert isinstance(ctx, BbowContext)
        return _with_sheets(
            ctx, self.name, self.person, Numbers(sheet, self.bloodline, self.copies)
        )


def _numbered(ctx: BbowContext, name: str, copies: int) -> list[str]:
    """Name the copies Thug 1, Thug 2 and so on, skipping the numbers in use."""
    here = select(Character.folded).where(Character.campaign_id == ctx.campaign.id)
    taken, name = set(ctx.session.scalars(here)), clean_name(name)
    free = (each for number in count(1) if fold(each := f"{name} {number}") not in taken)
    return [clean_name(each, "A name with its number") for each in islice(free, copies)]
