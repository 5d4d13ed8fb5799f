"""A cohort's action roll, alone or in a group."""

from collections.abc import Sequence

from bot.play.blades import effects, phrases, standing
from bot.play.blades.rolls import offers
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.terms import Texts
from bot.play.blades.rolls.throws import post_result
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import clock_for_roll
from bot.play.core.facts import Fact, Line
from bot.rules.blades import cohorts as rules
from bot.rules.blades.cohorts import CohortHarm, CohortKind
from bot.rules.blades.effect import Position
from bot.rules.blades.effects import Effects, On, Procedure
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.rolls import ActionRoll, Plan
from bot.rules.names import comma_list
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort


def ask(
    table: BladesTable, cohort: Cohort, sender: BladesCharacter | None, position: Position
) -> offers.Ask:
    """With nobody sending it, every character's abilities are on offer."""
    return lambda use: effects.effects_for(
        table, sender, On.COHORT, use=use, position=position, cohort=cohort.trade
    )


def plan(table: BladesTable, cohort: Cohort, roll: ActionRoll, found: Effects) -> Plan:
    sent = rules.Cohort(CohortKind(cohort.kind), cohort.elite, CohortHarm(cohort.harm))
    return rules.cohort_plan(sent, standing.tier(table), roll, found)


def note(card: ResultCard, sent: Sequence[tuple[Cohort, Plan]]) -> None:
    """Note on a result the cohorts that rolled, which may then take its consequences."""
    card.cohort_ids = [cohort.id for cohort, _ in sent]
    card.armoured = [
        (cohort.id, leader.held.name)
        for cohort, planned in sent
        if (leader := planned.effects.by(Procedure.COHORT_FIGHTS_ON))
    ]
    card.owed = bool(card.consequences) and not card.band.succeeds


def roll(table: BladesTable, name: str, agreed: ActionRoll, texts: Texts) -> ResultCard:
    table.require_player("send a cohort into action")
    cohort = table.rely_on(table.find(Cohort, name))
    sender = None if table.is_gm else table.active_character()
    found = ask(table, cohort, sender, agreed.position or Position.RISKY)(comma_list(texts.use))
    found.check()
    planned = plan(table, cohort, agreed, found)
    planned.require_legal()
    clock = clock_for_roll(table, texts.clock)
    table.note(texts.note)
    rolled = roll_pool(table.rng, planned.size)
    traits = (("Edges", cohort.edges), ("Flaws", cohort.flaws))
    dice: list[Fact] = [
        phrases.dice(rolled, planned.pool),
        *(Line(words, "working", label) for label, words in traits if words),
    ]
    card = post_result(table, cohort.name, rolled.band, planned, dice, clock)
    card.sender_id = sender.id if sender else None
    note(card, [(cohort, planned)])
    effects.pay(table, found)
    card.keep_facts(table)
    return card
