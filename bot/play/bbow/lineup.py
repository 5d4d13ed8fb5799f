"""Who is where in the fight.

Cards that show it are drawn again after every command, and a fight may hold hundreds. So this reads
a few columns of each fighter, and a sheet only where it takes one to tell whether they are down.
"""

import re
import string
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, select

from bot.play.bbow.context import BbowContext
from bot.play.core.campaign_context import require_in_play
from bot.play.core.report import MENU_SIZE, Choice, Target
from bot.rules.bbow import fight as rules
from bot.rules.names import fold
from bot.rules.refusal import require
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow


@dataclass(frozen=True)
class Turn:
    """A moment in a fight. A button carries one, so that it passes that turn and no later one."""

    fight_id: int
    round: int
    # The id is 0 once everyone has had their turn.
    character_id: int = 0

    @classmethod
    def of(cls, fight: Fight) -> "Turn":
        return cls(fight.id, fight.round, fight.turn_id or 0)

    def target(self, handler: str) -> Target:
        return Target(handler, (self.fight_id, self.round, self.character_id))


class Entrant(NamedTuple):
    character_id: int
    name: str
    npc: bool
    side: str
    left_by: str | None
    points: int | None
    swiftness: int
    acted: bool
    is_down: bool

    @property
    def stands(self) -> bool:
        return not (self.left_by or self.is_down)


_LINEUP = (
    select(
        *(BbowCharacter.id, BbowCharacter.name, BbowCharacter.npc),
        *(FighterRow.side, FighterRow.left_by, FighterRow.points, BbowCharacter.swiftness),
        *(FighterRow.acted, BbowCharacter.dire_wounds, BbowCharacter.set_limit),
    )
    .join_from(FighterRow, BbowCharacter, BbowCharacter.id == FighterRow.character_id)
    .where(FighterRow.campaign_id == bindparam("campaign"))
    .where(BbowCharacter.campaign_id == FighterRow.campaign_id)
    .order_by(FighterRow.id)
)


def lineup(ctx: BbowContext) -> list[Entrant]:
    """List the fighters in acting order, and then those who are out of this round."""
    return list(ctx.derived("lineup", partial(_load, ctx)))


def _load(ctx: BbowContext) -> list[Entrant]:
    found = ctx.session.execute(_LINEUP, {"campaign": ctx.campaign.id}).all()
    hurt = [each for each in found if each.dire_wounds]
    down = {each.id for each in hurt if each.set_limit and each.dire_wounds >= each.set_limit}
    by_physique = ctx.load(each.id for each in hurt if not each.set_limit)
    down |= {each.id for each in by_physique if ctx.sheet_of(each).is_down}
    return sorted((Entrant._make((*each[:-2], each.id in down)) for each in found), key=_order)


def _order(entrant: Entrant) -> tuple[bool, tuple[int, int, bool]]:
    is_out = not entrant.stands or entrant.points is None
    return is_out, rules.precedence(
        entrant.points or 0, entrant.swiftness, is_player=not entrant.npc
    )


def is_decided(entrants: Iterable[Entrant]) -> bool:
    return rules.is_decided(entrant.side for entrant in entrants if entrant.stands)


def present_ids(entrants: Iterable[Entrant]) -> set[int]:
    return {each.character_id for each in entrants if not each.left_by}


def foes(entrants: Iterable[Entrant], side: str, chosen_id: int | None) -> list[Choice]:
    """List as many standing opponents as a menu holds. The only one is always chosen."""
    standing = sorted(each for each in entrants if each.stands and each.side != side)
    return [
        Choice(
            each.name, each.character_id, chosen=each.character_id == chosen_id or not standing[1:]
        )
        for each in standing[:MENU_SIZE]
    ]


def targets(ctx: BbowContext, chosen: Collection[int | None] = ()) -> list[Choice]:
    """List as many targets as a menu holds, preferring the chosen and then those in the fight."""
    who = BbowCharacter
    fighting = ctx.select(FighterRow, FighterRow.left_by.is_(None))
    is_fighting = who.id.in_(fighting.with_only_columns(FighterRow.character_id))
    is_chosen = who.id.in_([each for each in chosen if each])
    first = (is_chosen.desc(), is_fighting.desc(), who.npc, who.id.desc())
    query = select(who.folded, who.name, who.id).select_from(who)
    query = query.where(who.campaign_id == ctx.campaign.id, ~who.retired).order_by(*first)
    offered = sorted(ctx.session.execute(query.limit(MENU_SIZE)))
    return [Choice(name, each, chosen=each in chosen) for _, name, each in offered]


def named_other(ctx: BbowContext, who: BbowCharacter, typed: str, cannot: str) -> BbowCharacter:
    """Find someone in play other than `who`. The refusal says what they `cannot` do."""
    other = ctx.named_character(typed)
    require(other is not who, f"{who.name} can't {cannot}")
    require_in_play(other)
    return other


def named(ctx: BbowContext, typed: str, *, prefer_fighting: bool = False) -> list[BbowCharacter]:
    """Find the characters in a comma list. `Thug` or `Thugs` means Thug 1, Thug 2 and so on.

    With `prefer_fighting` it means only the copies that are in the fight, if any are.
    """
    everyone = ctx.all(BbowCharacter)
    fighting = present_ids(lineup(ctx) if prefer_fighting and ctx.fight else [])
    copies: dict[str, list[BbowCharacter]] = {}
    for who in everyone:
        if who.npc and not who.retired and (stem := who.folded.rstrip(string.digits)):
            copies.setdefault(stem, []).append(who)
    groups = {
        stem: [who for who in group if who.id in fighting] or group
        for stem, group in copies.items()
    }
    meant = {f"{stem}s": group for stem, group in groups.items()} | groups
    meant |= {who.folded: [who] for who in everyone}

    def split(text: str, separator: str) -> list[str]:
        """Split a list of names, allowing for a name that has the separator in it."""
        return [text] if fold(text) in meant else re.split(separator, text)

    parts = (
        part.strip() for each in split(typed, "[,;，、]") for part in split(each, r"\band\b|&")
    )
    found = (meant.get(fold(part)) or [ctx.named_character(part)] for part in parts if part)
    characters = list(dict.fromkeys(who for group in found for who in group))
    for who in characters:
        require_in_play(ctx.rely_on(who))
    return characters
