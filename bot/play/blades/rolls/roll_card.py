"""The roll card: the table fills it in, and nothing is charged before Roll."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.play.blades import phrases, teammates
from bot.play.blades.rolls import gather_card, offers, stakes
from bot.play.blades.rolls.group import GroupCard
from bot.play.blades.rolls.preparation import BARGAIN, Preparation, assisting, bonus_dice, lit
from bot.play.blades.rolls.result import RETRY, ResultCard
from bot.play.blades.rolls.terms import Terms, require_may_assist
from bot.play.blades.rolls.throws import roll_terms
from bot.play.blades.sheet import stress
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import face_of
from bot.play.core import marks
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale, press
from bot.play.core.report import (
    Button,
    Choice,
    Control,
    Form,
    Menu,
    Report,
    Stuck,
    Style,
    Tone,
    dismissal,
)
from bot.rules.blades import effect, odds
from bot.rules.blades.effect import Push, Trade
from bot.rules.blades.effects import Procedure
from bot.rules.blades.outcome import RETRY_POSITION
from bot.rules.blades.rolls import Plan
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

_MOST_MENUS = 2


def action_menu(table: BladesTable, who: BladesCharacter) -> Menu:
    """Their actions, best first. Picking one posts a roll card."""
    best_first = table.dots(who).most_common()
    choices = [Choice(f"{table.content.label(each)} {dots}", each) for each, dots in best_first]
    return from_sheet.menu("Roll an action", choices, who.id)


@press("roll.prepare")
def from_sheet(table: BladesTable, character_id: int, picked: str) -> "RollCard":
    who = table.pressed_for(character_id)
    terms = Terms(character_id=who.id, action=table.content.action(picked))
    return RollCard(terms=terms, log=table.take_facts()).post(table)


@press(RETRY)
def retry(table: BladesTable, result_id: int) -> Card:
    """After a controlled 1–3: the same try, as a new card at a worse position."""
    failed = ResultCard.get(table, result_id)
    if not (failed.result.may_retry and failed.retries):
        raise Stale
    failed.decide(table, f"Pressed on at {RETRY_POSITION}.")
    failed.keep_facts(table)
    failed.close()
    rollers = [replace(terms) for terms in failed.retries]
    for terms in rollers:
        # It would lift the new try back to controlled, and so make every retry free.
        if (set_up := table.peek(SetUp, terms.setup_id)) and set_up.gives == effect.SetUp.POSITION:
            terms.setup_id = None
    if rollers[1:] or failed.cohort_ids:
        return GroupCard(members=rollers, cohort_ids=failed.cohort_ids).post(table)
    return RollCard(terms=rollers[0]).post(table)


class RollCard(Preparation):
    kind = "roll"

    terms: Terms
    # The helper was told of the trauma that assisting brings.
    helper_warned: bool = False

    def rollers(self, table: BladesTable) -> list[Terms]:
        return [self.terms]

    def unwarned_helpers(self, table: BladesTable) -> list[BladesCharacter]:
        helper = self.terms.helper(table)
        if helper is None or self.helper_warned:
            return []
        return [helper] if self.terms.helper_warning(table, self.terms.plan(table)) else []

    def view(self, table: BladesTable) -> Report:
        who, label = self.terms.roller(table), self.terms.label(table.content)
        if self.is_done:
            return Report(f"{label} roll", byline=who.name, tone=Tone.SPENT)
        planned = self.terms.plan(table)
        return Report(
            f"{label} {planned.size}d",
            [*self._roll_facts(table, planned), *self._stake_facts(table, planned), *self.log],
            f"{who.name} is about to roll",
            Tone.WAITING,
            controls=[
                *islice(self._menus(table, planned), _MOST_MENUS),
                *self._buttons(table, planned),
            ],
        )

    def _roll_facts(self, table: BladesTable, planned: Plan) -> Iterator[Fact]:
        by_band = odds.band_odds(planned.size) if not planned.problems else None
        yield phrases.at_stake(planned.position, planned.effect)
        yield from self.question()
        if by_band:
            yield phrases.prospects(by_band)
        if parts := phrases.sources(planned.pool).partition(": ")[2]:
            yield Line(parts, "working")
        yield from phrases.shifts(planned)
        yield from phrases.abilities(planned.effects)
        yield from self.terms.following(table)
        if by_band:
            yield Line(phrases.chances(planned.size), "working")

    def _stake_facts(self, table: BladesTable, planned: Plan) -> Iterator[Fact]:
        """What it costs and stands to win, and then what stands in its way."""
        terms = self.terms
        who, helper = terms.roller(table), terms.helper(table)
        if prices := phrases.prices(planned):
            pushed = f" (push for {listed(terms.pushes)})" if terms.pushes else ""
            yield Line(f"{who.name} pays {marks.strong(prices)}{pushed}")
        if helper and (free := planned.helper_effects.by(Procedure.FREE_ASSIST)):
            yield Line(f"{helper.name} assists for no stress ({free.name})")
        elif helper:
            yield Line(f"{helper.name} pays {marks.strong(f'{planned.helper_stress} stress')}")
        if terms.price:
            yield Line(phrases.bargain(terms), label="Bargain")
        if clock := table.peek(Clock, terms.clock_id):
            yield face_of(clock, why=f"{counted(planned.effect.ticks, 'tick')} on a 4+")
        warnings = stress.warning(table, who, planned.stress), terms.helper_warning(table, planned)
        yield from filter(None, warnings)
        yield from offers.lapsed(terms.use, planned.effects)
        yield from map(phrases.problem, planned.problems)

    def _menus(self, table: BladesTable, planned: Plan) -> Iterator[Menu]:
        """The likeliest first. More has any that is left off."""
        if offered := self.terms.offers(table, planned):
            yield self.menu("Use an ability", offered, self.use, fewest=0, most=len(offered))
        if made := self.set_up_choices(table):
            yield self.menu("Follow a set-up", made, self.follow)
        if clocks := self.clock_choices(table):
            yield self.menu("Tick a clock", clocks, self.set_clock)

    def _buttons(self, table: BladesTable, planned: Plan) -> Iterator[Button]:
        terms, push = self.terms, self.terms.usual_push(table)
        warned = stress.warning(table, terms.roller(table), planned.stress) is not None
        pushed = push in terms.pushes
        yield self.button("Roll", self.roll, warned, style=Style.MAIN)
        yield self.button("Push", self.push, push, not pushed, style=lit(pushed))
        yield self.button("Assist", self.assist, style=lit(terms.helper(table)))
        if terms.price:
            yield self.button("Strike bargain", self.strike, new_row=True)
        else:
            yield self.button("Bargain", self.ask_bargain, new_row=True)
        yield from self.last_buttons()

    def own_controls(self, table: BladesTable, terms: Terms) -> Iterator[Control]:
        for gain in Trade:
            on = terms.trade is gain
            taken = () if on else (gain,)
            yield self.button(f"Trade for {gain}", self.choose_trade, *taken, style=lit(on))
        if terms.action and not terms.gathers:
            on = terms.sets_up
            yield self.button("As a set-up", self.choose_purpose, not on, style=lit(on))

    def gm_controls(self, table: BladesTable) -> Iterator[Control]:
        yield self.menu("Bonus dice", stakes.bonuses(self.terms.bonus), self.add_bonus)

    def onlookers_panel(self, table: BladesTable) -> Report:
        """There is none, so this refuses."""
        return self.panel(table, self._own(table))

    def _own(self, table: BladesTable) -> Terms:
        return self.terms_of(table, self.terms.character_id)

    @verb()
    def roll(self, table: BladesTable, warned: bool) -> ResultCard:
        who, planned = self._own(table).roller(table), self.terms.plan(table)
        if not warned and (warning := stress.warning(table, who, planned.stress)):
            raise Stuck(
                warning.text, self.button("Roll anyway", self.roll, True, style=Style.DANGER)
            )
        if not self.helper_warned and (warning := self.terms.helper_warning(table, planned)):
            raise Stuck(
                f"{warning.text} Their player must press Assist to agree to that.",
                self.button("Drop the assist", self.drop_assist),
            )
        self.close()
        table.tell(*(fact for fact in self.log if fact not in table.story.told))
        result = roll_terms(table, self.terms)
        if self.terms.gathers:
            gather_card.follow(table, result)
        return result

    @verb(toggle=True)
    def use(self, table: BladesTable, *picked: str) -> None:
        self._own(table).take(table, picked)

    @verb(toggle=True)
    def trade(self, table: BladesTable, gain: Trade | None = None) -> None:
        self._own(table).trade = gain

    @verb(toggle=True)
    def choose_trade(self, table: BladesTable, gain: Trade | None = None) -> Report:
        self.trade(table, gain)
        return self.panel(table, self.terms)

    @verb(toggle=True)
    def choose_purpose(self, table: BladesTable, sets_up: bool) -> Report:
        self._own(table).sets_up = sets_up and bool(self.terms.action)
        return self.panel(table, self.terms)

    @verb(toggle=True)
    def push(self, table: BladesTable, push: Push, on: bool) -> None:
        self._own(table).set_push(table, push, on)

    @verb(toggle=True)
    def ignore_harm(self, table: BladesTable, ignore: bool) -> None:
        self._own(table).set_ignore_harm(ignore)

    @verb(toggle=True)
    def set_clock(self, table: BladesTable, clock_id: int) -> None:
        self._own(table).aim(table, clock_id)

    @verb(toggle=True)
    def follow(self, table: BladesTable, set_up_id: int) -> None:
        self._own(table).follow(table, set_up_id)

    @verb(toggle=True)
    def assist(self, table: BladesTable, character_id: int = 0) -> Report | None:
        roller, current = self.terms.roller(table), self.terms.helper(table)
        drop = self.button("Drop the assist", self.drop_assist)
        if current and not table.owns(current) and not table.is_gm:
            already = f"{current.name} is already assisting, and a roll takes one helper."
            raise Stuck(already, drop) if table.owns(roller) else Stuck(already)
        helper = current or teammates.presser(
            table, character_id, self.target(self.assist), [roller.id]
        )
        if isinstance(helper, Report):
            return helper
        require_may_assist(roller, helper)
        self.terms.take_help(helper)
        warning = self.terms.helper_warning(table, self.terms.plan(table))
        self.helper_warned = warning is not None
        if warning or current:
            return assisting(helper, warning, drop)
        return teammates.picked(helper, character_id)

    @verb(toggle=True)
    def drop_assist(self, table: BladesTable) -> Report:
        helper = self.terms.helper(table)
        if not (helper and table.owns(helper)):
            self._own(table)
        self.terms.helper_id, self.helper_warned = None, False
        return dismissal("Nobody is assisting")

    @verb(form=True)
    def ask_bargain(self, table: BladesTable) -> Form:
        return Form("Offer a Devil's Bargain", self.target(self.bargain), BARGAIN)

    @verb(toggle=True)
    def bargain(self, table: BladesTable, *, price: str, heat: str = "") -> None:
        self.terms.offer_bargain(table, price, heat)

    @verb(toggle=True)
    def strike(self, table: BladesTable) -> None:
        terms = self._own(table)
        terms.bargain, terms.bargain_heat = "", 0

    @verb(toggle=True)
    def add_bonus(self, table: BladesTable, bonus: int) -> Report:
        self.terms.bonus = bonus_dice(bonus)
        return self.show_factors(table)
