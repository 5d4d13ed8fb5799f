"""The GM's characters, in one line each."""

from itertools import count, islice

from sqlalchemy import select

from bot.play.bbow.sheet import changes, view
from bot.play.bbow.table import BbowTable
from bot.play.core.facts import Line
from bot.play.core.report import Result
from bot.rules.drafts import Draft
from bot.rules.names import clean_name, fold
from bot.rules.words import listed
from bot.store.bbow.characters import BbowCharacter
from bot.store.characters import Character

_MOST_NAMED = 5


def create(table: BbowTable, name: str, line: str, bloodline: str, copies: int) -> Result:
    table.require_gm("make an NPC", "Make your own character with /character create.")
    names = [table.free_name(Character, name)] if copies == 1 else _numbered(table, name, copies)
    applied = changes.drafted(table, Draft(name, None, line, bloodline=bloodline))
    made = [BbowCharacter(name=each, npc=True) for each in names]
    table.add_all(made)
    for npc in made:
        changes.fill_in(table, npc, applied.sheet)
    told = listed(names) if copies <= _MOST_NAMED else f"{copies}, from {names[0]} to {names[-1]}"
    if copies > 1:
        table.tell(Line(told, label="Copies"))
    table.tell(*changes.remarks(applied))
    table.entry.headline = f"New NPC: {told}"
    table.entry.secret = True
    return view.show(table, made[0])


def _numbered(table: BbowTable, name: str, copies: int) -> list[str]:
    """Thug 1, Thug 2 and so on, passing over the numbers in use."""
    here = select(Character.folded).where(Character.campaign_id == table.campaign.id)
    taken, name = set(table.session.scalars(here)), clean_name(name)
    free = (each for number in count(1) if fold(each := f"{name} {number}") not in taken)
    return [clean_name(each, "A name with its number") for each in islice(free, copies)]
