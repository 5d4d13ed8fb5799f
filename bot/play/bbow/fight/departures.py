"""Leaving a fight by fleeing, yielding, retiring or being deleted."""

from collections.abc import Collection, Sequence

from bot.play import pending
from bot.play.bbow import phrases, turns
from bot.play.bbow.context import BbowContext
from bot.play.bbow.lineup import is_decided, lineup
from bot.play.bbow.sheet.clarity import ClarityCard
from bot.play.bbow.turns import ActionCard
from bot.play.bbow.wounds import WoundingCard
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.report import RefusalWithButtons, Report
from bot.rules.refusal import Refusal
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Leaving


def leave(ctx: BbowContext, character: str, how: Leaving) -> Report:
    turns.under_way(ctx)
    return remove(ctx, [ctx.character(character)], how)


def remove(ctx: BbowContext, leaving: Sequence[BbowCharacter], how: Leaving) -> Report:
    """Take fighters out of the fight. The caller has checked the rights."""
    ids = {who.id for who in leaving}
    require_no_attack_waits(ctx, ids)
    for who in leaving:
        row = ctx.fighter(who)
        if row is None:
            raise Refusal(f"{who.name} is not in the fight. /fight show lists who is.")
        row.left_by = how.value
    for gazer in ctx.all(BbowCharacter, BbowCharacter.gazes_at_id.in_(ids)):
        gazer.gazes_at_id = None
    turns.skip_if_unable(ctx)
    if is_decided(lineup(ctx)):
        turns.announce(ctx)
    if len(leaving) == 1:
        return ctx.report(f"{leaving[0].name} has {turns.LEFT[how]}")
    ctx.tell(Line(phrases.names(leaving)))
    return ctx.report(f"{len(leaving)} have {turns.LEFT[how]}")


def beaten(ctx: BbowContext) -> list[BbowCharacter]:
    """List the NPCs who are down, in this fight or from an earlier one."""
    hurt = ctx.all(
        BbowCharacter, BbowCharacter.npc, ~BbowCharacter.retired, BbowCharacter.dire_wounds > 0
    )
    ctx.load_ranks(who.id for who in hurt)
    return [who for who in hurt if ctx.sheet_of(who).is_down]


def farewell(ctx: BbowContext, leaving: Sequence[BbowCharacter]) -> None:
    """Withdraw the cards and fight rows of characters who are about to retire or be deleted."""
    ids = {who.id for who in leaving}
    for card in Card.open_ones(ctx):
        if ids.intersection(_parties(card)):
            card.withdraw(ctx)
    if rows := ctx.fighters(ids):
        for row in rows:
            row.left_by = Leaving.FLEE.value
        turns.skip_if_unable(ctx)
        ctx.delete_all(rows)


def _parties(card: Card) -> tuple[int, ...]:
    match card:
        case WoundingCard():
            return card.character_id, *card.aimed_at
        case ClarityCard():
            return card.vamp_id, card.victim_id
        case ActionCard():
            return (card.character_id,)
    return ()


def require_no_attack_waits(ctx: BbowContext, character_ids: Collection[int]) -> None:
    """Refuse to move these characters to another round, or into or out of a fight, in mid-attack.

    The attack would meet other defences, and its wounds another upkeep.
    """
    if card := turns.undefended(ctx, character_ids):
        raise RefusalWithButtons(
            f"An attack still waits on {ctx.get(BbowCharacter, card.target_id).name}. Answer it "
            "first, or have the GM cancel it.",
            pending.bring_back.button("Show it", card.id),
        )
