"""The commands that make an action roll, at once or on a card."""

from collections.abc import Iterator
from dataclasses import replace

from bot.play.blades import phrases
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.roll_card import RollCard, action_menu
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.rolls.throws import post_result, roll_terms
from bot.play.blades.table import BladesTable, content_at, edition_at, sheet_at, without_sheet
from bot.play.clocks.ticks import clock_for_roll
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Result, Stuck
from bot.play.core.visit import Visit
from bot.rules.blades.outcome import outcome
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.rolls import ActionRoll, Circumstances, Plan, plan
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter

INSTEAD = "/roll skill or /attack"


def prepare(table: BladesTable, roll: ActionRoll, texts: Texts) -> RollCard:
    """Post a card that the table fills in."""
    terms = _read(table, table.character(texts.character), roll, texts)
    return RollCard(terms=terms, log=table.take_facts()).post(table)


def roll_now(visit: Visit, roll: ActionRoll, texts: Texts) -> Result:
    """With a sheet where there is one, and with plain dice anywhere else."""
    needs_sheet = roll.dice is None or bool(texts.setup or texts.use)
    who = sheet_at(visit, texts.character, needed=needs_sheet)
    if isinstance(visit, BladesTable) and who:
        return _roll_from_sheet(visit, _read(visit, visit.act_as(who), roll, texts))
    if needs_sheet or texts.character:
        raise without_sheet(visit, INSTEAD, "/roll action dice:2")
    table, content = visit if isinstance(visit, BladesTable) else None, content_at(visit)
    require(table or not texts.clock, "Ticking a clock by an action roll needs a Blades campaign.")
    clock = clock_for_roll(table, texts.clock) if table else None
    label = replace(roll, action=roll.action and content.action(roll.action)).label(content)
    planned = plan(roll, Circumstances(edition_at(visit), assisted=bool(texts.assist)))
    planned.require_legal()
    rolled = roll_pool(visit.rng, planned.size)
    dice: list[Fact] = [phrases.dice(rolled, planned.pool), *_owed(roll, planned, texts.assist)]
    visit.note(texts.note)
    if table:
        return post_result(table, label, rolled.band, planned, dice, clock)
    result = outcome(planned.position, planned.effect, rolled.band)
    visit.tell(Line(result.meaning), *dice, *phrases.shifts(planned))
    byline = f"{label} · {phrases.stakes(planned.position, result.effect)}"
    return visit.report(result.headline, byline=byline, tone=phrases.TONES[rolled.band])


def _read(table: BladesTable, who: BladesCharacter, roll: ActionRoll, texts: Texts) -> Terms:
    if not roll.action and roll.dice is None:
        menu = action_menu(table, who)
        raise Stuck("Name an action or a number of dice, or pick one here.", menu)
    return Terms.read(table, who, roll, texts)


def _roll_from_sheet(table: BladesTable, terms: Terms) -> ResultCard:
    terms.require_helper_spared(table)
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
