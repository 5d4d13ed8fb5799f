"""The roll card, which the players fill in. Nothing is charged before Roll."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import bargains, clocks, gather_card, phrases, stakes
from bot.play.blades.rolls.group import GroupCard
from bot.play.blades.rolls.preparation import Preparation, assisting, bonus_dice, lit
from bot.play.blades.rolls.result import RETRY, ResultCard
from bot.play.blades.rolls.terms import Terms, offer_choices, require_may_assist
from bot.play.blades.rolls.throws import roll_terms
from bot.play.blades.sheet import stress, teammates
from bot.play.core import marks
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import (
    Button,
    Control,
    Form,
    Menu,
    RefusalWithButtons,
    Report,
    Style,
    Tone,
    dismissal,
)
from bot.rules.blades import effect
from bot.rules.blades.effect import Push, Trade
from bot.rules.blades.outcome import RETRY_POSITION
from bot.rules.blades.roller import Roller
from bot.rules.blades.rolls import Plan
from bot.rules.words import listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

_MOST_MENUS = 2


def action_menu(ctx: BladesContext, who: BladesCharacter) -> Menu:
    """Return a menu of the character's actions. Picking one posts a roll card."""
    return from_sheet.menu("Roll an action", phrases.action_choices(ctx.sheet(who)), who.id)


@handler("roll.prepare")
def from_sheet(ctx: BladesContext, character_id: int, picked: str) -> "RollCard":
    who = ctx.pressed_for(character_id)
    terms = Terms(character_id=who.id, action=ctx.content.rollable(picked))
    return RollCard(terms=terms, log=ctx.take_facts()).post(ctx)


@handler(RETRY)
def retry(ctx: BladesContext, result_id: int) -> Card:
    """Post a controlled 1–3 again, as a new card at a worse position."""
    failed = ResultCard.get(ctx, result_id)
    if not (failed.result.may_retry and failed.retries):
        raise Stale
    failed.decide(ctx, f"Pressed on at {RETRY_POSITION}.")
    failed.keep_facts(ctx)
    failed.close()
    rollers = [replace(terms) for terms in failed.retries]
    for terms in rollers:
        # The set-up would lift the retry back to controlled, and so make every retry free.
        if (set_up := ctx.peek(SetUp, terms.setup_id)) and set_up.gives == effect.SetUp.POSITION:
            terms.setup_id = None
    if rollers[1:] or failed.cohort_ids:
        return GroupCard(
            members=rollers, cohort_ids=failed.cohort_ids, outside_ids=failed.outside_ids
        ).post(ctx)
    return RollCard(terms=rollers[0]).post(ctx)


class RollCard(Preparation):
    kind = "roll"

    terms: Terms
    # The helper was told of the trauma that assisting brings.
    helper_warned: bool = False

    def rollers(self, ctx: BladesContext) -> list[Terms]:
        return [self.terms]

    def unwarned_helpers(self, ctx: BladesContext) -> list[BladesCharacter]:
        helper = self.terms.helper(ctx)
        if helper is None or self.helper_warned:
            return []
        return [helper] if self.terms.helper_warning(ctx) else []

    def view(self, ctx: BladesContext) -> Report:
        who, label = self.terms.character(ctx), self.terms.label(ctx.content)
        if self.is_done:
            return Report(f"{label} roll", byline=who.name, tone=Tone.SPENT)
        roller = self.terms.roller(ctx)
        planned = roller.plan
        return Report(
            # The dice of terms that break a rule are not those that will be rolled.
            label if planned.problems else f"{label} {planned.size}d",
            [*self._roll_facts(ctx, planned), *self._stake_facts(ctx, planned), *self.log],
            f"{who.name} is about to roll",
            Tone.WAITING,
            controls=[
                *islice(self._menus(ctx, roller), _MOST_MENUS),
                *self._buttons(roller),
            ],
        )

    def _roll_facts(self, ctx: BladesContext, planned: Plan) -> Iterator[Fact]:
        yield phrases.at_stake(planned.position, planned.effect)
        yield from self.question()
        if not planned.problems:
            yield phrases.prospects([planned])
        if parts := phrases.parts(planned.pool):
            yield Line(parts, "working")
        yield from phrases.shifts(planned)
        yield from phrases.abilities(planned.effects)
        yield from self.terms.following(ctx)
        if not (planned.problems or planned.threats):
            yield Line(phrases.chances(planned.size, planned.adjust), "working")

    def _stake_facts(self, ctx: BladesContext, planned: Plan) -> Iterator[Fact]:
        """Yield what the roll costs and stands to win, and then what stands in its way."""
        terms = self.terms
        who, helper = terms.character(ctx), terms.helper(ctx)
        if prices := phrases.prices(planned):
            pushed = (
                f" (push for {listed(map(ctx.edition.push_name, terms.pushes))})"
                if terms.pushes
                else ""
            )
            yield Line(f"{who.name} pays {marks.strong(prices)}{pushed}")
        if helper and not planned.helper_stress:
            why = f" ({planned.free_assist})" if planned.free_assist else ""
            yield Line(f"{helper.name} assists for no stress{why}")
        elif helper:
            yield Line(f"{helper.name} pays {marks.strong(f'{planned.helper_stress} stress')}")
        if terms.has_bargain:
            yield Line(bargains.describe(ctx, who, terms), label="Bargain")
        if clock := ctx.peek(Clock, terms.clock_id):
            yield from clocks.forecast(ctx, clock, [planned.effect.ticks])
        warnings = stress.warning(ctx, who, planned.stress), terms.helper_warning(ctx)
        yield from filter(None, warnings)
        yield from phrases.lapsed(terms.use, planned.effects)
        yield from map(phrases.problem, planned.problems)

    def _menus(self, ctx: BladesContext, roller: Roller) -> Iterator[Menu]:
        """Yield the likeliest menu first. More has any for which the card has no room."""
        if offered := offer_choices(roller):
            yield self.menu("Use an ability", offered, self.use, fewest=0, most=len(offered))
        if made := self.set_up_choices(ctx):
            yield self.menu("Follow a set-up", made, self.follow)
        if tickable := self.clock_choices(ctx):
            yield self.menu("Tick a clock", tickable, self.set_clock)

    def _buttons(self, roller: Roller) -> Iterator[Button]:
        terms, push = self.terms, roller.usual_push
        pushed = push in terms.pushes
        yield self.button("Roll", self.roll, style=Style.MAIN)
        if roller.plan.threats and push is not Push.ENDURE:
            yield self.threats_button()
        else:
            yield self.button("Push", self.push, push, not pushed, style=lit(pushed))
        yield self.button("Assist", self.assist, style=lit(roller.helper))
        if terms.has_bargain:
            yield self.button("Strike bargain", self.strike, new_row=True)
        else:
            yield self.button("Bargain", self.ask_bargain, new_row=True)
        yield from self.last_buttons()

    def own_controls(self, ctx: BladesContext, terms: Terms) -> Iterator[Control]:
        for gain in Trade:
            on = terms.trade is gain
            taken = () if on else (gain,)
            yield self.button(f"Trade for {gain}", self.choose_trade, *taken, style=lit(on))
        if terms.action and not terms.gathers:
            on = terms.sets_up
            yield self.button("As a set-up", self.choose_purpose, not on, style=lit(on))

    def gm_controls(self, ctx: BladesContext) -> Iterator[Control]:
        yield self.menu("Bonus dice", stakes.bonuses(self.terms.bonus), self.add_bonus)

    def onlookers_panel(self, ctx: BladesContext) -> Report:
        """Refuse, since only the roller and the GM have a panel."""
        return self.panel(ctx, self.leaders_terms(ctx))

    @card_action()
    def roll(self, ctx: BladesContext, _warned: bool = False) -> ResultCard:
        """Roll the action. Buttons that earlier versions posted carry the second argument."""
        self.leaders_terms(ctx)
        if not self.helper_warned and (warning := self.terms.helper_warning(ctx)):
            raise RefusalWithButtons(
                f"{warning.text} Their player must press Assist to agree to that.",
                self.button("Drop the assist", self.drop_assist),
            )
        self.close_to_roll(ctx)
        result = roll_terms(ctx, self.terms)
        if self.terms.gathers:
            gather_card.follow(ctx, result)
        return result

    @card_action(toggle=True)
    def use(self, ctx: BladesContext, *picked: str) -> None:
        self.leaders_terms(ctx).take(ctx, picked)

    @card_action(toggle=True)
    def choose_trade(self, ctx: BladesContext, gain: Trade | None = None) -> Report:
        self.leaders_terms(ctx).trade = gain
        return self.panel(ctx, self.terms)

    @card_action(toggle=True)
    def choose_purpose(self, ctx: BladesContext, sets_up: bool) -> Report:
        self.leaders_terms(ctx).sets_up = sets_up and bool(self.terms.action)
        return self.panel(ctx, self.terms)

    @card_action(toggle=True)
    def push(self, ctx: BladesContext, push: Push, on: bool) -> None:
        self.leaders_terms(ctx).set_push(ctx, push, on)

    @card_action(toggle=True)
    def set_clock(self, ctx: BladesContext, clock_id: int) -> None:
        self.leaders_terms(ctx).aim(ctx, clock_id)

    @card_action(toggle=True)
    def follow(self, ctx: BladesContext, set_up_id: int) -> None:
        self.leaders_terms(ctx).follow(ctx, set_up_id)

    @card_action(toggle=True)
    def assist(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        roller, current = self.terms.character(ctx), self.terms.helper(ctx)
        drop = self.button("Drop the assist", self.drop_assist)
        if current and not ctx.owns(current) and not ctx.is_gm:
            already = f"{current.name} is already assisting, and a roll takes one helper."
            raise RefusalWithButtons(already, *([drop] if ctx.owns(roller) else ()))
        helper = current or teammates.presser(
            ctx, character_id, self.target(self.assist), [roller.id]
        )
        require_may_assist(roller, helper)
        self.terms.take_help(ctx, helper)
        warning = self.terms.helper_warning(ctx)
        self.helper_warned = warning is not None
        if warning or current:
            return assisting(helper, warning, drop)
        return teammates.picked(helper, character_id)

    @card_action(toggle=True)
    def drop_assist(self, ctx: BladesContext) -> Report:
        helper = self.terms.helper(ctx)
        if not (helper and ctx.owns(helper)):
            self.leaders_terms(ctx)
        self.terms.helper_id, self.helper_warned = None, False
        return dismissal("Nobody is assisting")

    @card_action(form=True)
    def ask_bargain(self, ctx: BladesContext) -> Form:
        fields = bargains.fields(ctx, [self.terms.character(ctx)])
        return Form("Offer a Devil's Bargain", self.target(self.bargain), fields)

    @card_action(toggle=True)
    def bargain(self, ctx: BladesContext, **typed: str) -> None:
        self.terms.offer_bargain(ctx, **typed)
        self.call_to_bargain(ctx, self.terms)

    @card_action(toggle=True)
    def strike(self, ctx: BladesContext) -> None:
        self.leaders_terms(ctx).strike_bargain()

    @card_action(toggle=True)
    def add_bonus(self, ctx: BladesContext, bonus: int) -> Report:
        self.terms.bonus = bonus_dice(bonus)
        return self.show_factors(ctx)
