"""The commands that make an action roll, at once or on a card."""

from collections.abc import Iterator

from bot.play.blades import phrases
from bot.play.blades.rolls.result import ResultCard, post_result, roll_terms
from bot.play.blades.rolls.roll_card import RollCard, action_menu
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.table import BladesTable, edition_at, sheet_at, without_sheet
from bot.play.clocks.ticks import clock_for_roll
from bot.play.core.facts import Line
from bot.play.core.report import Result, Stuck
from bot.play.core.visit import Visit
from bot.rules.blades.outcome import outcome
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.rolls import ASSIST_STRESS, ActionRoll, Circumstances, Plan, plan
from bot.rules.blades.stress import would_traumatise
from bot.rules.refusal import require

INSTEAD = "/roll skill or /attack"


def prepare(table: BladesTable, roll: ActionRoll, texts: Texts) -> RollCard:
    """Post a card that the table fills in."""
    return RollCard(terms=_read(table, roll, texts), log=table.take_facts()).post(table)


def roll_now(visit: Visit, roll: ActionRoll, texts: Texts) -> Result:
    """With a sheet where there is one, and with plain dice anywhere else."""
    who = sheet_at(visit, texts.character, needed=roll.dice is None or bool(texts.setup))
    if isinstance(visit, BladesTable) and who:
        return _roll_from_sheet(visit, _read(visit, roll, texts))
    if roll.dice is None or texts.setup or texts.character:
        raise without_sheet(visit, INSTEAD, "/roll action dice:2")
    table = visit if isinstance(visit, BladesTable) else None
    require(table or not texts.clock, "Ticking a clock by an action roll needs a Blades campaign.")
    clock = clock_for_roll(table, texts.clock) if table else None
    planned = plan(roll, Circumstances(edition_at(visit), assisted=bool(texts.assist)))
    planned.require_legal()
    rolled = roll_pool(visit.rng, planned.size)
    explained = [*phrases.shifts(planned), *_owed(roll, planned, texts.assist)]
    visit.note(texts.note)
    if table:
        return post_result(
            table,
            byline=roll.label,
            roll=rolled,
            pool=planned.pool,
            position=planned.position,
            effect=planned.effect,
            clock=clock,
            explained=explained,
        )
    result = outcome(planned.position, planned.effect, rolled.band)
    visit.tell(phrases.dice(rolled, planned.pool), Line(result.meaning), *explained)
    byline = f"{roll.label} · {phrases.stakes(planned.position, result.effect)}"
    return visit.report(result.headline, byline=byline, tone=phrases.TONES[rolled.band])


def _read(table: BladesTable, roll: ActionRoll, texts: Texts) -> Terms:
    who = table.character(texts.character)
    if roll.action is None and roll.dice is None:
        raise Stuck("Name an action or a number of dice, or pick one here.", action_menu(who))
    return Terms.read(table, who, roll, texts)


def _roll_from_sheet(table: BladesTable, terms: Terms) -> ResultCard:
    if terms.helper_named and (helper := terms.helper(table)):
        require(
            not would_traumatise(helper.stress, ASSIST_STRESS),
            f"Assisting would give {helper.name} a trauma, so that is their player's call. Use "
            "/roll prepare, where they can press Assist.",
        )
    return roll_terms(table, terms)


def _owed(roll: ActionRoll, planned: Plan, helper: str) -> Iterator[Line]:
    """With no sheet, the costs are the players' to write down."""
    costs = (
        (planned.stress, "stress for the push"),
        (planned.helper_stress, f"stress for {helper}"),
        (roll.bargain_heat, "heat"),
    )
    if roll.bargain:
        yield Line(roll.bargain, label="Bargain")
    if owed := [f"{amount} {what}" for amount, what in costs if amount]:
        yield Line(", ".join(owed), label="Mark by hand")
