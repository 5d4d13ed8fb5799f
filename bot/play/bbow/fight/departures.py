"""Leaving a fight: fleeing, yielding, and being taken off the table for good."""

from collections.abc import Sequence

from bot.play.bbow import phrases, turns
from bot.play.bbow.lineup import is_decided, lineup
from bot.play.bbow.magic.casts import CastCard
from bot.play.bbow.sheet.clarity import ClarityCard
from bot.play.bbow.table import BbowTable
from bot.play.bbow.wounds import WoundingCard
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.rules.refusal import Refusal
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Leaving


def leave(table: BbowTable, character: str, how: Leaving) -> Report:
    turns.under_way(table)
    return send_off(table, [table.character(character)], how)


def send_off(table: BbowTable, leaving: Sequence[BbowCharacter], how: Leaving) -> Report:
    """The caller has checked who may."""
    for who in leaving:
        row = table.fighter(who)
        if row is None:
            raise Refusal(f"{who.name} is not in the fight. /fight show lists who is.")
        row.left_by = how.value
    turns.settle(table)
    if is_decided(lineup(table)):
        turns.announce(table)
    if len(leaving) == 1:
        return table.report(f"{leaving[0].name} has {turns.LEFT[how]}")
    table.tell(Line(phrases.names(leaving)))
    return table.report(f"{len(leaving)} have {turns.LEFT[how]}")


def beaten(table: BbowTable) -> list[BbowCharacter]:
    """The NPCs who are down, in this fight or from an earlier one."""
    hurt = table.all(
        BbowCharacter, BbowCharacter.npc, ~BbowCharacter.retired, BbowCharacter.dire_wounds > 0
    )
    table.load_ranks(who.id for who in hurt)
    return [who for who in hurt if table.sheet_of(who).is_down]


def farewell(table: BbowTable, leaving: Sequence[BbowCharacter]) -> None:
    """Before characters are retired or deleted: withdraw their cards, and leave the fight."""
    ids = {who.id for who in leaving}
    for card in Card.open_ones(table):
        if ids.intersection(_parties(card)):
            card.withdraw(table)
    if rows := table.fighters(ids):
        for row in rows:
            row.left_by = Leaving.FLEE.value
        turns.settle(table)
        table.delete_all(rows)


def _parties(card: Card) -> tuple[int | None, ...]:
    match card:
        case WoundingCard():
            return card.character_id, card.target_id
        case ClarityCard():
            return card.vamp_id, card.victim_id
        case CastCard():
            return (card.character_id,)
    return ()
