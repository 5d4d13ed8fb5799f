"""Fortune and engagement: the GM's dice. Both work anywhere."""

from collections.abc import Sequence
from typing import Any

from bot.play import dice
from bot.play.blades import phrases
from bot.play.blades.table import BladesTable, edition_at
from bot.play.clocks.ticks import chosen_ticks, clock_for_roll, tick, tick_choices, tick_clock
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Blank, Control, Form, Report, Result, Style
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules.blades.outcome import FORTUNES
from bot.rules.blades.pool import TICKS, Band, roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require


def roll_fortune(
    visit: Visit, size: int, *, bonus: int, clock: str, secret: bool, blind: bool, note: str
) -> Result:
    table = visit if isinstance(visit, Table) else None
    require(table or not clock, "Clocks live in a campaign, and there is none here.")
    dice.check_blind(visit, blind)
    named = clock_for_roll(table, clock) if table else None
    if table and named and (secret or blind) and not named.hidden:
        table.require_gm("tick a clock unseen", "Its ticks would give the result away.")
    pool = Sum.of("dice", size).plus("bonus", bonus)
    roll = roll_pool(visit.rng, pool.total)
    visit.tell(phrases.dice(roll, pool))
    if table and named:
        tick(table, named, TICKS[roll.band])
    visit.note(note)
    if table and not (named or secret or blind):
        return FortuneCard(band=roll.band, log=table.take_facts()).post(table, done=True)
    report = _fortune_report(roll.band, visit.take_facts())
    return dice.shown(visit, report, secret or bool(named and named.hidden), blind=blind)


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
        require(not self.spent, "This roll has ticked its clock. For others, use /clock tick.")
        self.spent = True
        return tick_clock(table, *chosen_ticks(table, picked))


def roll_engagement(visit: Visit, size: int, note: str) -> Result:
    roll = roll_pool(visit.rng, size)
    result = edition_at(visit).engagement[roll.band]
    visit.tell(phrases.dice(roll, Sum.of("dice", size)))
    visit.note(note)
    if not isinstance(visit, BladesTable):
        if result.bonus_die:
            visit.tell(Line(_BONUS_DIE))
        return visit.report(result.headline, byline="Engagement", tone=phrases.TONES[roll.band])
    card = EngagementCard(band=roll.band, unclaimed=result.bonus_die)
    if result.bonus_die and visit.is_gm:
        card.grant(visit)
    card.keep_facts(visit)
    return card.post(visit, done=True)


_BONUS_DIE = "+1d on each character's first action roll of the score."


class EngagementCard(Card):
    kind = "engagement"
    family = "Blades"

    band: Band
    # A player rolled the critical, so its die waits for the GM.
    unclaimed: bool = False
    other_bonus: str = ""

    def view(self, table: BladesTable) -> Report:
        result = table.edition.engagement[self.band]
        controls: list[Control] = []
        if self.unclaimed:
            controls.append(self.button("Give +1d", self.grant, style=Style.MAIN))
        if result.bonus_die and not self.other_bonus:
            controls.append(self.button("Another bonus", self.ask_bonus))
        tone = phrases.TONES[self.band]
        return Report(result.headline, self.log, "Engagement", tone, controls=controls)

    @verb(afterwards=True)
    def grant(self, table: BladesTable) -> None:
        table.require_gm("give the engagement's bonus")
        require(self.unclaimed, "The bonus has already been given.")
        self.unclaimed = False
        for who in table.player_characters():
            who.engagement_die = True
        table.tell(Line(f"{_BONUS_DIE} The bot adds it."))

    @verb(form=True, afterwards=True)
    def ask_bonus(self, table: BladesTable) -> Form:
        table.require_gm("name another bonus")
        blank = Blank("bonus", "In place of the extra die", required=True)
        return Form("Another bonus", self.target(self.name_bonus), [blank])

    @verb(afterwards=True)
    def name_bonus(self, table: BladesTable, *, bonus: str) -> None:
        table.require_gm("name another bonus")
        require(bonus, "Say what the bonus is.")
        self.unclaimed, self.other_bonus = False, bonus
        for who in table.player_characters():
            who.engagement_die = False
        self.log = [fact for fact in self.log if _BONUS_DIE not in str(fact)]
        table.tell(Line(bonus, label="Bonus"))
