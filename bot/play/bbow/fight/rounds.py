"""What moves a fight on: passing a turn, the end of a round, and the end of the fight."""

from dataclasses import replace

from bot.play import pending
from bot.play.bbow import phrases, turns, wounds
from bot.play.bbow.context import BbowContext, save
from bot.play.bbow.fight import departures, initiative
from bot.play.bbow.fight.tracker import show_npcs, tracker
from bot.play.bbow.lineup import Turn, is_decided, lineup, present_ids
from bot.play.bbow.magic.effects import SpellCard
from bot.play.bbow.turns import LEFT, ActionCard, TurnCard
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import handler
from bot.play.core.report import RefusalWithButtons, Report, Style, Tone
from bot.play.counters import values as counters
from bot.rules.bbow.wounds import after_fight
from bot.rules.counters import Resets
from bot.rules.refusal import require
from bot.rules.words import listed, shortened
from bot.store.bbow.fights import Fight
from bot.store.bulk import flush_alike


def next_turn(ctx: BbowContext) -> TurnCard:
    """Pass the turn. After the last one, run upkeep and open the next round."""
    fight = turns.under_way(ctx)
    if acting := turns.current(ctx):
        who = ctx.act_as(ctx.character_of(acting), even_retired=True)
        # "The GM acted for" would read, on the next turn's card, as if it were about that turn.
        if ctx.fact_log.gm_acted_for:
            ctx.fact_log.told[-1] = Line(f"The GM passed {who.name}'s turn.", "aside")
        card = turns.advance(ctx)
        card.keep_facts(ctx)
        return card
    ctx.require_gm("end the round")
    require(
        not (fight.halted and is_decided(lineup(ctx))),
        "Only one side is left. Finish with /fight end, or bring someone in with /fight add.",
    )
    departures.require_no_attack_waits(ctx, present_ids(lineup(ctx)))
    kept_up = [] if fight.halted else _upkeep(ctx)
    fight.halted = is_decided(lineup(ctx))
    if fight.halted:
        ctx.tell(Line("At most one side is left standing."))
        card = turns.advance(ctx)
        card.keep_facts(ctx)
    else:
        fight.round += 1
        card = initiative.open_round(ctx)
    card.upkeep = kept_up
    return card


def _upkeep(ctx: BbowContext) -> list[Fact]:
    present = [ctx.character_of(row) for row in ctx.fighters() if not row.left_by]
    for who in phrases.each_briefly(ctx, present):
        wounds.upkeep(ctx, who)
    flush_alike(ctx.session)
    return ctx.take_facts()


@handler(turns.NEXT)
def next_pressed(ctx: BbowContext, fight_id: int, round_number: int, character_id: int) -> TurnCard:
    turns.require_current(ctx, Turn(fight_id, round_number, character_id))
    return next_turn(ctx)


def _abandon_actions(ctx: BbowContext, fight: Fight, *, anyway: bool) -> None:
    """An attack or a spell that outlived the fight would wound someone after its last upkeep."""
    fighting = {each.character_id for each in lineup(ctx)}
    for card in ActionCard.open_ones(ctx):
        is_harmless = isinstance(card, SpellCard) and card.awaits_effect and not card.aimed_at
        if is_harmless or fighting.isdisjoint([card.character_id, *card.aimed_at]):
            continue
        if not anyway:
            raise RefusalWithButtons(
                f"“{card.view(ctx).byline}” is not finished. Answer it first, or end the "
                "fight anyway, and no open attack or spell will land.",
                pending.bring_back.button("Show it", card.id),
                end_pressed.button("End anyway", fight.id, True, style=Style.DANGER),
            )
        ctx.tell(Line(f"{card.actor(ctx).name}'s unfinished action does not land."))
        card.abandon(ctx)


def end(ctx: BbowContext, *, anyway: bool = False) -> Report:
    fight, card = turns.under_way(ctx), tracker(ctx)
    ctx.require_gm("end a fight", "/fight leave takes your character out of it.")
    _abandon_actions(ctx, fight, anyway=anyway)
    rows = ctx.fighters()
    for how, word in LEFT.items():
        if gone := [ctx.character_of(row) for row in rows if row.left_by == how]:
            ctx.tell(Line(f"{phrases.names(gone)} {word}."))
    ended: list[str] = []
    for who in phrases.each_briefly(ctx, map(ctx.character_of, rows)):
        before = ctx.sheet_of(who)
        after = after_fight(before).sheet
        save(ctx, who, after)
        ended += phrases.ended(before, after)
        if after.dire_wounds:
            dire = phrases.dire_wounds(who, after, after.dire_wounds - before.dire_wounds, who.name)
            ctx.tell(replace(dire, why="down" if before.is_down and after.is_down else ""))
        ctx.tell(*phrases.up_or_down(who, before, after))
    if ended:
        ctx.tell(Line(shortened(listed(dict.fromkeys(ended)), 300), label="Conditions ended"))
    flush_alike(ctx.session)
    counters.reset(ctx, Resets.FIGHT)
    any_beaten = bool(departures.beaten(ctx))
    card.rounds = fight.round
    card.close()
    for turn_card in TurnCard.open_ones(ctx):
        turn_card.close()
    ctx.delete_all([fight])
    return Report(
        "The fight is over",
        ctx.take_facts(),
        byline=f"Round {card.rounds}",
        tone=Tone.GOOD,
        controls=[show_npcs.button("Beaten NPCs")] if any_beaten else [],
        footer="Ordinary wounds are cleared. Dire Wounds stay until they are healed.",
    )


@handler(turns.END)
def end_pressed(ctx: BbowContext, fight_id: int, anyway: bool = False) -> Report:
    ctx.get(Fight, fight_id)
    return end(ctx, anyway=anyway)
