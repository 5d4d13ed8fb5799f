"""The commands that make an action roll, at once or on a card."""

from collections.abc import Iterator
from dataclasses import replace

from bot.play.blades.context import BladesContext, content_at, edition_at, sheet_at, without_sheet
from bot.play.blades.rolls import phrases
from bot.play.blades.rolls.roll_card import RollCard, action_menu
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.rolls.throws import post_result, roll_terms
from bot.play.clocks.ticks import clock_for_roll
from bot.play.core.context import Context
from bot.play.core.facts import Fact, Line
from bot.play.core.report import RefusalWithButtons, Result
from bot.rules.blades.outcome import as_rolled, outcome
from bot.rules.blades.planning import plan
from bot.rules.blades.rolls import ActionRoll, Circumstances, Plan
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter

INSTEAD = "/roll skill or /attack"


def prepare(ctx: BladesContext, roll: ActionRoll, texts: Texts) -> RollCard:
    """Post a roll card for the players to fill in."""
    terms = _read(ctx, ctx.character(texts.character), roll, texts)
    return RollCard(terms=terms, log=ctx.take_facts()).post(ctx)


def set_up(ctx: BladesContext, roll: ActionRoll, texts: Texts) -> Result:
    return roll_now(ctx, replace(roll, sets_up=True), texts)


def roll_now(ctx: Context, roll: ActionRoll, texts: Texts) -> Result:
    """Roll from a sheet where there is one, and with plain dice anywhere else."""
    needs_sheet = roll.dice is None or texts.need_a_sheet
    who = sheet_at(ctx, texts.character, needed=needs_sheet)
    if isinstance(ctx, BladesContext) and who:
        terms = _read(ctx, ctx.act_as(who), roll, texts)
        terms.require_helper_spared(ctx)
        return roll_terms(ctx, terms)
    if needs_sheet or texts.character:
        raise without_sheet(ctx, INSTEAD, "/roll action dice:2")
    campaign_ctx, content = ctx if isinstance(ctx, BladesContext) else None, content_at(ctx)
    require(
        campaign_ctx or not texts.clock,
        "Ticking a clock by an action roll needs a Blades campaign.",
    )
    clock = clock_for_roll(campaign_ctx, texts.clock) if campaign_ctx else None
    label = replace(roll, action=roll.action and content.rollable(roll.action)).label(content)
    planned = plan(
        roll, Circumstances(edition_at(ctx), rules=content.rules, assisted=bool(texts.assist))
    )
    planned.require_legal()
    rolled = planned.roll(ctx.rng)
    dice: list[Fact] = [phrases.dice(rolled, planned.pool), *_owed(roll, planned, texts.assist)]
    ctx.note(texts.note)
    if campaign_ctx:
        return post_result(campaign_ctx, label, rolled, planned, dice, clock)
    result = outcome(planned.position, planned.effect, rolled.band)
    ctx.tell(Line(result.meaning), *dice, *phrases.shifts(as_rolled(planned, rolled.band)))
    byline = f"{label} · {phrases.stakes(planned.position, result.effect)}"
    return ctx.report(result.headline, byline=byline, tone=phrases.TONES[rolled.band])


def _read(ctx: BladesContext, who: BladesCharacter, roll: ActionRoll, texts: Texts) -> Terms:
    if not roll.action and roll.dice is None:
        menu = action_menu(ctx, who)
        raise RefusalWithButtons("Name an action or a number of dice, or pick one here.", menu)
    return Terms.read(ctx, who, roll, texts)


def _owed(roll: ActionRoll, planned: Plan, helper: str) -> Iterator[Line]:
    """Yield the costs of a roll with no sheet, which the players must write down."""
    costs = (
        (planned.stress, "stress for the push"),
        (planned.helper_stress, f"stress for {helper}"),
        (roll.bargain_heat, "heat"),
        (roll.bargain_cost.coin, "coin"),
    )
    if roll.bargain:
        yield Line(roll.bargain, label="Bargain")
    if owed := [f"{amount} {what}" for amount, what in costs if amount]:
        yield Line(", ".join(owed), label="Mark by hand")
