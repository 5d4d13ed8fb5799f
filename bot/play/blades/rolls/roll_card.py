"""The roll card: the table fills it in, and nothing is charged before Roll."""

from collections.abc import Iterator
from dataclasses import replace

from bot.play.blades import phrases, teammates
from bot.play.blades.rolls import group, stakes
from bot.play.blades.rolls.result import RETRY, ResultCard, roll_terms
from bot.play.blades.rolls.terms import Terms, require_may_assist, set_ups
from bot.play.blades.sheet.stress import trauma_warning
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import THREATS, face_of, require_may_tick, require_open, tickable
from bot.play.core import forms
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale, press
from bot.play.core.report import (
    MENU_SIZE,
    Blank,
    Button,
    Choice,
    Control,
    Form,
    Menu,
    Report,
    Stuck,
    Style,
    Tone,
)
from bot.rules import limits
from bot.rules.blades import effect, harm
from bot.rules.blades.actions import Action
from bot.rules.blades.effect import Factor, Position, Push, Trade
from bot.rules.blades.heat import HEAT_BOXES
from bot.rules.blades.outcome import RETRY_POSITION
from bot.rules.blades.rolls import ASSIST_STRESS, Plan
from bot.rules.refusal import require, within
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

_PUSHES = {Push.DIE: "Push", Push.POTENCY: "Push: potency", Push.ENDURE: "Push: endure"}


def action_menu(who: BladesCharacter) -> Menu:
    """Their actions, best first. Picking one posts a roll card."""
    best_first = sorted(Action, key=lambda each: -who.dots[each])
    choices = [Choice(f"{each.label} {who.dots[each]}", each) for each in best_first]
    return from_sheet.menu("Roll an action", choices, who.id)


@press("roll.prepare")
def from_sheet(table: BladesTable, character_id: int, picked: Action) -> "RollCard":
    terms = Terms(character_id=table.pressed_for(character_id).id, action=picked)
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
    card = group.GroupCard(members=rollers) if rollers[1:] else RollCard(terms=rollers[0])
    return card.post(table)


class RollCard(Card):
    kind = "roll"
    family = "Blades"

    terms: Terms
    # The helper was told of the trauma that assisting brings.
    helper_warned: bool = False

    def view(self, table: BladesTable) -> Report:
        who, planned = self.terms.roller(table), self.terms.plan(table)
        if self.is_done:
            return Report(f"{self.terms.label} roll", byline=who.name, tone=Tone.SPENT)
        at_stake = phrases.stakes(planned.position, planned.effect)
        return Report(
            f"{self.terms.label} {planned.size}d: {at_stake}",
            [*self._facts(table, planned), *self.log],
            f"{who.name} is about to roll",
            Tone.WAITING,
            controls=[*self._menus(table), *self._buttons(who, planned)],
        )

    def _facts(self, table: BladesTable, planned: Plan) -> Iterator[Fact]:
        terms = self.terms
        who, helper = terms.roller(table), terms.helper(table)
        size, _, parts = phrases.sources(planned.pool).partition(": ")
        yield Line(parts or size, label="Pool")
        if not planned.problems:
            yield Line(phrases.chances(planned.size), label="Odds")
        yield from phrases.shifts(planned)
        yield from terms.following(table)
        if clock := table.peek(Clock, terms.clock_id):
            yield face_of(clock, why=f"{counted(planned.effect.ticks, 'tick')} on a 4+")
        if terms.price:
            yield Line(terms.price, label="Bargain")
        costs = []
        if planned.stress:
            costs.append(f"{who.name} {planned.stress} stress (push for {listed(terms.pushes)})")
        if helper:
            costs.append(f"{helper.name} {planned.helper_stress} stress")
        if terms.bargain_heat:
            costs.append(f"{terms.bargain_heat} heat")
        if costs:
            yield Line(", ".join(costs), label="Costs")
        for payer, stress in ((who, planned.stress), (helper, planned.helper_stress)):
            if payer and (warning := trauma_warning(payer, stress)):
                yield warning
        for problem in planned.problems:
            yield Line(f"{problem[0].upper()}{problem[1:]}.", "warning")

    def _menus(self, table: BladesTable) -> Iterator[Menu]:
        terms = self.terms
        yield stakes.menu(self, self.set_stakes)
        clocks = tickable(table, MENU_SIZE - 1)
        if clocks := [clock for clock in clocks if clock.kind not in THREATS]:
            choices = [Choice(clock.name, clock.id) for clock in clocks]
            yield self.menu("Tick a clock", [*choices, Choice("No clock", 0)], self.set_clock)
        offered = set_ups(table).items()
        choices = [
            Choice(label, s.id) for label, s in offered if s.character_id != terms.character_id
        ]
        if choices:
            choices = [*choices[1 - MENU_SIZE :], Choice("No set-up", 0)]
            yield self.menu("Follow a set-up", choices, self.follow)

    def _buttons(self, who: BladesCharacter, planned: Plan) -> Iterator[Control]:
        terms, harms = self.terms, harm.levels(who.harm_slots)
        warned = trauma_warning(who, planned.stress) is not None
        yield self.button("Roll", self.roll, warned, style=Style.MAIN)
        yield self._push_button(Push.DIE)
        yield self.button("Assist", self.assist, style=_lit(terms.helper_id))
        if terms.price:
            yield self.button("Strike bargain", self.strike)
        else:
            yield self.button("Bargain", self.ask_bargain)
        if terms.trade is Trade.POSITION or (terms.trade and terms.position is Position.CONTROLLED):
            yield self.button("No trade", self.trade)
        elif terms.trade or terms.position is Position.DESPERATE:
            yield self.button("Trade for position", self.trade, Trade.POSITION)
        else:
            yield self.button("Trade for effect", self.trade, Trade.EFFECT)
        yield self._push_button(Push.POTENCY)
        if harm.SEVERE in harms or Push.ENDURE in terms.pushes:
            yield self._push_button(Push.ENDURE)
        if harms:
            label = "Apply harm" if terms.ignore_harm else "Ignore harm"
            yield self.button(label, self.ignore_harm, not terms.ignore_harm)
        yield self.button("Factors", self.show_factors)

    def _push_button(self, push: Push) -> Button:
        on = push in self.terms.pushes
        return self.button(_PUSHES[push], self.push, push, not on, style=_lit(on))

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [self.terms.roller(table)]

    def may_cancel(self, table: BladesTable) -> bool:
        return table.is_gm or table.owns(self.terms.roller(table))

    def _roller(self, table: BladesTable) -> BladesCharacter:
        return table.pressed_for(self.terms.character_id)

    @verb()
    def roll(self, table: BladesTable, warned: bool) -> ResultCard:
        who, helper = self._roller(table), self.terms.helper(table)
        if not warned and (warning := trauma_warning(who, self.terms.plan(table).stress)):
            raise Stuck(
                warning.text, self.button("Roll anyway", self.roll, True, style=Style.DANGER)
            )
        if helper and not self.helper_warned and (warning := trauma_warning(helper, ASSIST_STRESS)):
            raise Stuck(
                f"{warning.text} Their player must press Assist to agree to that.",
                self.button("Drop the assist", self.drop_assist),
            )
        self.close()
        table.tell(*(fact for fact in self.log if fact not in table.story.told))
        return roll_terms(table, self.terms)

    @verb(toggle=True)
    def set_stakes(self, table: BladesTable, picked: str) -> None:
        way_on = "You can trade one for the other."
        self.terms.position, self.terms.effect = stakes.read(table, picked, way_on)

    @verb(toggle=True)
    def trade(self, table: BladesTable, gain: Trade | None = None) -> None:
        self._roller(table)
        self.terms.trade = gain

    @verb(toggle=True)
    def push(self, table: BladesTable, push: Push, on: bool) -> None:
        self._roller(table)
        others = [each for each in self.terms.pushes if each is not push]
        # Where a roll takes one push, another benefit replaces it.
        self.terms.pushes = [*others, push][-table.edition.pushes_per_roll :] if on else others

    @verb(toggle=True)
    def ignore_harm(self, table: BladesTable, ignore: bool) -> None:
        self._roller(table)
        self.terms.set_ignore_harm(table, ignore)

    @verb(toggle=True)
    def set_clock(self, table: BladesTable, clock_id: int) -> None:
        self._roller(table)
        if clock_id:
            require_may_tick(table, clock := table.get(Clock, clock_id), by_roll=True)
            require_open(table, clock)
        self.terms.clock_id = clock_id or None

    @verb(toggle=True)
    def follow(self, table: BladesTable, set_up_id: int) -> None:
        self._roller(table)
        self.terms.setup_id = None
        if set_up_id:
            self.terms.follow(table, table.get(SetUp, set_up_id))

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
        warning = trauma_warning(helper, ASSIST_STRESS)
        self.terms.helper_id, self.terms.helper_named = helper.id, False
        self.helper_warned = warning is not None
        if not (warning or current):
            return teammates.picked(helper, character_id)
        facts = [*filter(None, [warning]), Line("Nothing is charged before Roll.")]
        title = f"{helper.name} is assisting"
        return Report(title, facts, controls=[drop], private=True, replaces=True)

    @verb(toggle=True)
    def drop_assist(self, table: BladesTable) -> Report:
        helper = self.terms.helper(table)
        if not (helper and table.owns(helper)):
            self._roller(table)
        self.terms.helper_id, self.helper_warned = None, False
        return Report("Nobody is assisting", tone=Tone.SPENT, private=True, replaces=True)

    @verb(form=True)
    def ask_bargain(self, table: BladesTable) -> Form:
        blanks = [
            Blank("price", "The price", hint="It is paid whatever the dice say", required=True),
            Blank("heat", "Heat that it adds, if any", longest=2),
        ]
        return Form("Offer a Devil's Bargain", self.target(self.bargain), blanks)

    @verb(toggle=True)
    def bargain(self, table: BladesTable, *, price: str, heat: str = "") -> None:
        require(price, "A bargain needs its price.")
        require(
            self.terms.price in ("", price),
            "A bargain is already on the card. The roller or the GM can strike it first.",
        )
        amount = within("Heat", forms.number(heat, "Heat") or 0, 0, HEAT_BOXES)
        if amount:
            table.crew()
        self.terms.bargain, self.terms.bargain_heat = price, amount

    @verb(toggle=True)
    def strike(self, table: BladesTable) -> None:
        self._roller(table)
        self.terms.bargain, self.terms.bargain_heat = "", 0

    @verb(form=True)
    def show_factors(self, table: BladesTable) -> Report:
        table.require_gm("weigh the factors")
        targets = (self.target(each) for each in (self.weigh, self.dominate, self.add_bonus))
        return stakes.panel(self.terms.factors, self.terms.bonus, *targets)

    @verb(toggle=True)
    def weigh(self, table: BladesTable, *picked: str) -> Report:
        self.terms.factors = stakes.weighed(self.terms.factors, picked)
        return self.show_factors(table)

    @verb(toggle=True)
    def dominate(self, table: BladesTable, picked: str) -> Report:
        dominant = next((factor for factor in Factor if factor == picked), None)
        self.terms.factors = replace(self.terms.factors, dominant=dominant)
        return self.show_factors(table)

    @verb(toggle=True)
    def add_bonus(self, table: BladesTable, bonus: int) -> Report:
        self.terms.bonus = within("Bonus", bonus, -limits.POOL, limits.POOL)
        return self.show_factors(table)


def _lit(on: object) -> Style:
    return Style.ON if on else Style.PLAIN
