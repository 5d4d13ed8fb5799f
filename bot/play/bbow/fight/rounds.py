"""What moves a fight on: the turn card's presses, the end of a round, and the end of the fight."""

from bot.play.bbow import phrases, turns, wounds
from bot.play.bbow.attack import strikes
from bot.play.bbow.attack.strikes import AttackCard
from bot.play.bbow.fight import initiative, npcs
from bot.play.bbow.fight.tracker import tracker
from bot.play.bbow.magic import casts
from bot.play.bbow.table import BbowTable, save
from bot.play.bbow.turns import LEFT, Turn, TurnCard, close_turn_card
from bot.play.bbow.wounds import WoundingCard
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Choice, Report, Result, Stuck, Tone
from bot.rules.bbow.attack import likely_skills
from bot.rules.bbow.wounds import after_fight
from bot.rules.refusal import require
from bot.rules.words import listed, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight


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
        not (fight.halted and turns.is_decided(table)),
        "Only one side is left. Finish with /fight end, or bring someone in with /fight add.",
    )
    _require_no_attack_waits(table)
    for row in table.fighters:
        if not row.left_by and not fight.halted:
            wounds.upkeep(table, table.character_of(row))
    kept_up = table.take_facts()
    fight.halted = turns.is_decided(table)
    if fight.halted:
        table.tell(Line("At most one side is left standing."))
        card = turns.advance(table)
        card.keep_facts(table)
    else:
        fight.round += 1
        card = initiative.open_round(table)
    card.upkeep = kept_up
    return card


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
        require(
            not table.fighter(target),
            f"An attack still waits on {target.name}. Answer it for them or cancel it first; "
            "/pending shows the card.",
        )


def end(table: BbowTable) -> Report:
    fight, card = turns.under_way(table), tracker(table)
    table.require_gm("end a fight", "/fight leave takes your character out of it.")
    for how, word in LEFT.items():
        if gone := [table.character_of(row).name for row in table.fighters if row.left_by == how]:
            table.tell(Line(f"{shortened(listed(gone), 600)} {word}."))
    for row in table.fighters:
        who = table.character_of(row)
        before = table.sheet_of(who)
        after = after_fight(before).sheet
        save(table, who, after)
        if before.wounds or after.dire_wounds:
            table.tell(Line(phrases.condition(who, after), label=who.name))
        table.tell(*phrases.rise_or_fall(who, before, after))
    any_beaten = bool(npcs.beaten(table))
    card.rounds = fight.round
    card.close()
    close_turn_card(table)
    table.delete_all([fight])
    table.fight, table.fighters = None, []
    return table.report(
        "The fight is over",
        byline=f"Round {card.rounds}",
        tone=Tone.GOOD,
        controls=[npcs.show.button("Beaten NPCs")] if any_beaten else [],
        footer="Ordinary wounds are cleared. Dire Wounds stay until they are healed.",
    )


@press(turns.END)
def end_pressed(table: BbowTable, fight_id: int) -> Report:
    table.get(Fight, fight_id)
    return end(table)


def _acting(table: BbowTable, turn: Turn) -> BbowCharacter:
    turns.require_current(table, turn)
    who, row = table.pressed_for(turn.character_id), turns.current(table)
    require(row and not row.acted, f"{who.name} has already acted. /pending shows what waits.")
    return who


@press(turns.ATTACK)
def attack(
    table: BbowTable,
    fight_id: int,
    round_number: int,
    character_id: int,
    target_id: int,
    skill: str = "",
) -> Result:
    """With the skill and the split that they last used."""
    who = _acting(table, Turn(fight_id, round_number, character_id))
    target = table.get(BbowCharacter, target_id)
    likely = likely_skills(table.sheet_of(who), who.attack_skill)
    if not skill and len(likely) > 1:
        choices = [Choice(name, name) for name in likely[:MENU_SIZE]]
        menu = attack.menu("Skill", choices, fight_id, round_number, character_id, target_id)
        raise Stuck("With which skill? It is remembered for next time.", menu)
    card = strikes.attack(table, who.name, target.name, skill)
    if not skill:
        return card
    table.also(card)
    return Report(f"{who.name} attacks with {skill}", private=True, replaces=True)


@press(turns.CAST)
def cast(table: BbowTable, fight_id: int, round_number: int, character_id: int) -> Result:
    who = _acting(table, Turn(fight_id, round_number, character_id))
    return casts.cast(table, who.name)
