"""The fortune roll, which works anywhere."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.play import dice
from bot.play.blades import effects, phrases
from bot.play.blades.joint_offers import require_may_pay
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import chosen_ticks, clock_for_roll, tick, tick_choices, tick_clock
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact
from bot.play.core.report import Report, Result
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules.blades.effects import NO_EFFECTS, Effects, On
from bot.rules.blades.outcome import FORTUNES
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.blades.pool import TICKS, Band, roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require


def roll_fortune(
    visit: Visit,
    size: int,
    *,
    bonus: int,
    clock: str,
    secret: bool,
    blind: bool,
    use: Sequence[str],
    note: str,
) -> Result:
    table = visit if isinstance(visit, Table) else None
    require(table or not clock, "Clocks live in a campaign, and there is none here.")
    dice.check_blind(visit, blind)
    named = clock_for_roll(table, clock) if table else None
    if table and named and (secret or blind) and not named.hidden:
        table.require_gm("tick a clock unseen", "Its ticks would give the result away.")
    found = _found(visit, use)
    pool = found.pool(Sum.of("dice", size).plus("bonus", bonus))
    roll = roll_pool(visit.rng, pool.total)
    visit.tell(phrases.dice(roll, pool))
    if isinstance(visit, BladesTable):
        effects.pay(visit, found)
    if table and named:
        tick(table, named, TICKS[roll.band])
    visit.note(note)
    if table and not (named or secret or blind):
        return FortuneCard(band=roll.band, log=table.take_facts()).post(table, done=True)
    report = _fortune_report(roll.band, visit.take_facts())
    return dice.shown(visit, report, secret or bool(named and named.hidden), blind=blind)


def _found(visit: Visit, use: Sequence[str]) -> Effects:
    if not isinstance(visit, BladesTable):
        require(not use, "Abilities live in a Blades campaign. Here, use the bonus option.")
        return NO_EFFECTS
    who = visit.active_character()
    found = effects.effects_for(visit, who, On.FORTUNE, use=use)
    found.check()
    if who:
        return found
    # The GM often rolls for the other side, so nothing of the crew's applies unasked.
    asked = (b for b in found.applied if b.effect.is_offered or b.held.ability.of == Of.EVERYONE)
    kept = replace(found, applied=tuple(asked))
    require_may_pay(visit, kept.applied)
    return kept


def _fortune_report(band: Band, facts: Sequence[Fact]) -> Report:
    return Report(FORTUNES[band].capitalize(), facts, "Fortune", phrases.TONES[band])


class FortuneCard(Card):
    """A fortune roll that named no clock, and may tick one. Every game has it."""

    kind = "fortune"

    band: Band
    spent: bool = False

    def view(self, table: Table[Any]) -> Report:
        report = _fortune_report(self.band, self.log)
        if not self.spent and (choices := tick_choices(table, lambda _: TICKS[self.band])):
            report.controls = [self.menu("GM: tick a clock", choices, self.pick_clock)]
        return report

    @verb(afterwards=True)
    def pick_clock(self, table: Table[Any], picked: str) -> Report:
        if self.row.author_id != table.caller.user_id:
            table.require_gm("tick a clock by someone else's roll")
        require(not self.spent, "This roll has ticked its clock. For others, use /clock tick.")
        self.spent = True
        return tick_clock(table, *chosen_ticks(table, picked))
