"""Rolling an action: the dice, and all that they cost."""

from dataclasses import dataclass

from bot.play.blades import phrases
from bot.play.blades.rolls.result import ResultCard, post_result
from bot.play.blades.rolls.terms import Terms, Typed
from bot.play.blades.sheet import numbers
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import require_open
from bot.play.core.facts import Line
from bot.rules.blades import advancement
from bot.rules.blades.effect import Position
from bot.rules.blades.pool import PoolRoll, roll_pool
from bot.rules.blades.rolls import ASSIST_STRESS, Plan, legal_plan
from bot.rules.blades.stress import would_traumatise
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.clocks import Clock


@dataclass(frozen=True)
class Rolled:
    terms: Terms
    plan: Plan
    roll: PoolRoll


def roll_typed(
    table: BladesTable, who: BladesCharacter, typed: Typed, *, sets_up: bool = False
) -> ResultCard:
    terms = Terms.read(table, who, typed)
    terms.sets_up = sets_up
    if helper := terms.helper(table):
        require(
            not (terms.helper_named and would_traumatise(helper.stress, ASSIST_STRESS)),
            f"Assisting would give {helper.name} a trauma, so that is their player's call. Use "
            "/roll prepare, where they can press Assist.",
        )
    table.note(typed.note)
    return roll(table, terms)


def roll(table: BladesTable, terms: Terms) -> ResultCard:
    who, clock = terms.roller(table), open_clock(table, terms)
    plan = legal_plan(terms.roll(table), table.edition)
    if terms.bargain_heat:
        table.crew()
    rolled = Rolled(terms, plan, roll_pool(table.rng, plan.size))
    card = post_result(
        table,
        byline=f"{who.name} · {terms.label}" + " set-up" * terms.sets_up,
        roll=rolled.roll,
        pool=plan.pool,
        position=plan.position,
        effect=plan.effect,
        clock=clock,
        character=who,
        explained=list(phrases.shifts(plan)),
        sets_up=terms.sets_up,
    )
    card.made_by(terms)
    card.declining_id = terms.helper_id if terms.helper_named and terms.helper(table) else None
    charge(table, rolled)
    card.keep_facts(table)
    return card


def open_clock(table: BladesTable, terms: Terms) -> Clock | None:
    """The roll's clock, checked again. One that has been deleted is simply left out."""
    clock = table.peek(Clock, terms.clock_id)
    if clock and table.sees(clock):
        require_open(table, clock)
    return table.rely_on(clock) if clock else None


def charge(table: BladesTable, rolled: Rolled) -> None:
    terms, plan = rolled.terms, rolled.plan
    who, helper = terms.roller(table), terms.helper(table)
    who.engagement_die = who.worse_position = False
    if plan.stress:
        mark_stress(table, who, plan.stress, "push")
    if helper:
        mark_stress(table, helper, plan.helper_stress, "assist")
    if terms.bargain:
        table.tell(Line(terms.bargain, label="Bargain"))
    if terms.bargain_heat:
        add_heat(table, terms.bargain_heat)
    if plan.position is Position.DESPERATE:
        if field := advancement.desperate_field(terms.action, table.edition):
            numbers.mark(table, who, field, advancement.DESPERATE_TICKS)
        else:
            table.tell(Line("No action was named, so mark the desperate xp by hand.", "aside"))


def set_up(table: BladesTable, typed: Typed) -> ResultCard:
    return roll_typed(table, table.character(typed.character), typed, sets_up=True)
