"""The fortune roll, which works anywhere."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play import dice
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import phrases
from bot.play.blades.sheet import effects
from bot.play.clocks.ticks import chosen_ticks, clock_for_roll, tick, tick_choices, tick_clock
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action
from bot.play.core.context import Context
from bot.play.core.facts import Fact
from bot.play.core.report import Report, Result
from bot.rules.blades.effects import NO_EFFECTS, Effects
from bot.rules.blades.outcome import FORTUNES
from bot.rules.blades.packs.vocabulary import Of, On
from bot.rules.blades.pool import TICKS, Band, roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require


def roll_fortune(
    ctx: Context,
    size: int,
    *,
    bonus: int,
    clock: str,
    secret: bool,
    blind: bool,
    use: Sequence[str],
    note: str,
) -> Result:
    campaign_ctx = ctx if isinstance(ctx, CampaignContext) else None
    require(campaign_ctx or not clock, "Clocks live in a campaign, and there is none here.")
    dice.check_blind(ctx, blind)
    named = clock_for_roll(campaign_ctx, clock) if campaign_ctx else None
    if campaign_ctx and named and (secret or blind) and not named.hidden:
        campaign_ctx.require_gm("tick a clock unseen", "Its ticks would give the result away.")
    found = _found(ctx, use)
    pool = found.pool(Sum.of("dice", size).plus("bonus", bonus))
    roll = roll_pool(ctx.rng, pool.total)
    ctx.tell(phrases.dice(roll, pool), *phrases.text_only(found))
    if isinstance(ctx, BladesContext):
        effects.pay(ctx, found)
    if campaign_ctx and named:
        tick(campaign_ctx, named, TICKS[roll.band])
    ctx.note(note)
    if campaign_ctx and not (named or secret or blind):
        return FortuneCard(band=roll.band, log=campaign_ctx.take_facts()).post(
            campaign_ctx, done=True
        )
    report = _fortune_report(roll.band, ctx.take_facts())
    return dice.shown(ctx, report, secret or bool(named and named.hidden), blind=blind)


def _found(ctx: Context, use: Sequence[str]) -> Effects:
    if not isinstance(ctx, BladesContext):
        require(not use, "Abilities live in a Blades campaign. Here, use the bonus option.")
        return NO_EFFECTS
    who = ctx.active_character()
    found = effects.effects_for(ctx, who, On.FORTUNE, use=use)
    found.check()
    if who:
        return found
    # The GM often rolls for the other side, so nothing of the crew's applies unasked.
    asked = (b for b in found.applied if b.effect.is_offered or b.source.ability.of == Of.EVERYONE)
    kept = replace(found, applied=tuple(asked))
    effects.require_may_pay(ctx, kept.applied)
    return kept


def _fortune_report(band: Band, facts: Sequence[Fact]) -> Report:
    return Report(FORTUNES[band].capitalize(), facts, "Fortune", phrases.TONES[band])


class FortuneCard(Card):
    """A fortune roll that named no clock, and may tick one. Every game has it."""

    kind = "fortune"
    family = ""

    band: Band
    spent: bool = False

    def view(self, ctx: CampaignContext) -> Report:
        report = _fortune_report(self.band, self.log)
        if not self.spent and (choices := tick_choices(ctx, lambda _: TICKS[self.band])):
            report.controls = [self.menu("GM: tick a clock", choices, self.pick_clock)]
        return report

    @card_action(afterwards=True)
    def pick_clock(self, ctx: CampaignContext, picked: str) -> Report:
        if self.row.author_id != ctx.caller.user_id:
            ctx.require_gm("tick a clock by someone else's roll")
        require(not self.spent, "This roll has ticked its clock. For others, use /clock tick.")
        self.spent = True
        return tick_clock(ctx, *chosen_ticks(ctx, picked))
