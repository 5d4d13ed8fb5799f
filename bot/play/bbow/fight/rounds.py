"""What moves a fight on: passing a turn, the end of a round, and the end of the fight."""

from collections.abc import Sequence

from bot.play import pending
from bot.play.bbow import phrases, turns, wounds
from bot.play.bbow.attack.strikes import AttackCard
from bot.play.bbow.fight import departures, initiative
from bot.play.bbow.fight.tracker import show_npcs, tracker
from bot.play.bbow.lineup import is_decided, lineup
from bot.play.bbow.table import BbowTable, save
from bot.play.bbow.turns import LEFT, Turn, TurnCard, close_turn_card
from bot.play.bbow.wounds import WoundingCard
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import press
from bot.play.core.report import Report, Stuck, Tone
from bot.rules.bbow.wounds import after_fight
from bot.rules.refusal import require
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight
from bot.store.bulk import flush_alike


def go_on(table: BbowTable) -> TurnCard:
    """Pass the turn. After the last one, run upkeep and open the next round."""
    fight = turns.under_way(table)
    if acting := turns.current(table):
        table.act_as(table.character_of(acting), even_retired=True)
        card = turns.advance(table)
        card.keep_facts(table)
        return card
    table.require_gm("end the round")
    require(
        not (fight.halted and is_decided(lineup(table))),
        "Only one side is left. Finish with /fight end, or bring someone in with /fight add.",
    )
    _require_no_attack_waits(table)
    kept_up = [] if fight.halted else _upkeep(table)
    fight.halted = is_decided(lineup(table))
    if fight.halted:
        table.tell(Line("At most one side is left standing."))
        card = turns.advance(table)
        card.keep_facts(table)
    else:
        fight.round += 1
        card = initiative.open_round(table)
    card.upkeep = kept_up
    return card


def _upkeep(table: BbowTable) -> list[Fact]:
    told = []
    for who in (table.character_of(row) for row in table.fighters() if not row.left_by):
        wounds.upkeep(table, who)
        told.append((who, table.take_facts()))
    flush_alike(table.session)
    return _briefly(told)


def _briefly(told: Sequence[tuple[BbowCharacter, Sequence[Fact]]]) -> list[Fact]:
    """What befell each. In a crowd, the NPCs past the first few are only counted."""
    told = [(who, facts) for who, facts in told if facts]
    shown = [facts for n, (who, facts) in enumerate(told) if n < phrases.MOST_LISTED or not who.npc]
    more = [Line(f"And {len(told) - len(shown)} more.")] if len(shown) < len(told) else []
    return [*(fact for facts in shown for fact in facts), *more]


@press(turns.NEXT)
def next_pressed(table: BbowTable, fight_id: int, round_number: int, character_id: int) -> TurnCard:
    turns.require_current(table, Turn(fight_id, round_number, character_id))
    return go_on(table)


def _require_no_attack_waits(table: BbowTable) -> None:
    """Its wounds would miss this upkeep, and its defences come out of the next round."""
    for card in WoundingCard.open_ones(table):
        if not (card.due or isinstance(card, AttackCard)):
            continue
        target = table.get(BbowCharacter, card.target_id)
        if table.fighter(target):
            raise Stuck(
                f"An attack still waits on {target.name}. Answer it for them or cancel it first.",
                pending.bring_back.button("Show it", card.id),
            )


def end(table: BbowTable) -> Report:
    fight, card = turns.under_way(table), tracker(table)
    table.require_gm("end a fight", "/fight leave takes your character out of it.")
    rows, told = table.fighters(), []
    for who in map(table.character_of, rows):
        before = table.sheet_of(who)
        after = after_fight(before).sheet
        save(table, who, after)
        if before.wounds or after.dire_wounds:
            dire = phrases.dire_wounds(who, after, after.dire_wounds - before.dire_wounds)
            down = " · down" if before.is_down else ""
            table.tell(Line(phrases.brief_name(who.name), "strong"), Line(f"{dire}{down}"))
        table.tell(*phrases.rise_or_fall(who, before, after))
        told.append((who, table.take_facts()))
    flush_alike(table.session)
    for how, word in LEFT.items():
        if gone := [table.character_of(row) for row in rows if row.left_by == how]:
            table.tell(Line(f"{phrases.names(gone)} {word}."))
    any_beaten = bool(departures.beaten(table))
    card.rounds = fight.round
    card.close()
    close_turn_card(table)
    table.delete_all([fight])
    table.fight = None
    return Report(
        "The fight is over",
        [*table.take_facts(), *_briefly(told)],
        byline=f"Round {card.rounds}",
        tone=Tone.GOOD,
        controls=[show_npcs.button("Beaten NPCs")] if any_beaten else [],
        footer="Ordinary wounds are cleared. Dire Wounds stay until they are healed.",
    )


@press(turns.END)
def end_pressed(table: BbowTable, fight_id: int) -> Report:
    table.get(Fight, fight_id)
    return end(table)
