"""What the roll card and the group card share: Ask the GM, and the private panels behind More.

A panel shows no figures. Only the card is kept current, so only the card has them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import stakes
from bot.play.blades.rolls.panels import PanelledCard
from bot.play.blades.rolls.terms import Terms, set_ups
from bot.play.blades.sheet import teammates
from bot.play.clocks.ticks import THREATS, reading_of, tickable
from bot.play.core import waits
from bot.play.core.cards import card_action
from bot.play.core.facts import Line
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Control,
    Report,
    Style,
    Target,
)
from bot.rules import limits
from bot.rules.blades.effect import Factor, Push
from bot.rules.blades.rolls import MOST_THREATS
from bot.rules.blades.sheet import text_only
from bot.rules.refusal import Refusal, require, within
from bot.store.blades.characters import BladesCharacter
from bot.store.characters import Character
from bot.store.clocks import Clock


class Preparation(PanelledCard):
    """A roll that the players fill in. Nothing is charged before Roll."""

    # The card waits for the GM to set its position and effect.
    asked: bool = False

    def rollers(self, ctx: BladesContext) -> list[Terms]:
        """Return the terms of everyone who rolls. Whoever presses Roll comes first."""
        raise NotImplementedError

    def unwarned_helpers(self, ctx: BladesContext) -> list[BladesCharacter]:
        """Return the helpers who would take a trauma, and have not agreed to that."""
        raise NotImplementedError

    def own_controls(self, ctx: BladesContext, terms: Terms) -> Iterator[Control]:
        """Yield the controls that this kind of card adds to a roller's panel."""
        raise NotImplementedError

    def gm_controls(self, ctx: BladesContext) -> Iterator[Control]:
        """Yield the controls that this kind of card adds to the GM's panel."""
        raise NotImplementedError

    def onlookers_panel(self, ctx: BladesContext) -> Report:
        """Return what More shows to someone who is not rolling."""
        raise NotImplementedError

    def waits_on(self, ctx: BladesContext) -> Sequence[BladesCharacter | None]:
        awaited = [*([None] if self.asked else ()), *self.unwarned_helpers(ctx)]
        return awaited or self.next_to_act(ctx)

    def next_to_act(self, ctx: BladesContext) -> list[BladesCharacter]:
        return [self.rollers(ctx)[0].character(ctx)]

    def is_stranded(self, ctx: BladesContext, gone: Character) -> bool:
        return gone.id == self.rollers(ctx)[0].character_id

    def call_to_bargain(self, ctx: BladesContext, terms: Terms) -> None:
        """Ping the roller about someone else's bargain, since an edit pings nobody."""
        if waits.pings(ctx, roller := [terms.character(ctx)]):
            ctx.also(waits.call(ctx, "A Devil's Bargain is offered", [(self, roller)]))

    def may_cancel(self, ctx: BladesContext) -> bool:
        return ctx.is_gm or ctx.owns(self.rollers(ctx)[0].character(ctx))

    def terms_of(self, ctx: BladesContext, character_id: int) -> Terms:
        """Return one roller's terms, if the caller may act for that character."""
        who = ctx.pressed_for(character_id)
        for terms in self.rollers(ctx):
            if terms.character_id == who.id:
                return terms
        raise Refusal(f"{who.name} is not in this group action. Press Join first.")

    def leaders_terms(self, ctx: BladesContext) -> Terms:
        """Return the terms of whoever presses Roll, if the caller may act for them."""
        return self.terms_of(ctx, self.rollers(ctx)[0].character_id)

    def close_to_roll(self, ctx: BladesContext) -> None:
        """Close the card, and carry its remarks over to the result."""
        self.close()
        ctx.tell(*(fact for fact in self.log if fact not in ctx.fact_log.told))

    def pressers_terms(self, ctx: BladesContext, character_id: int, again: Target) -> Terms:
        """Return the presser's own terms. With several rollers, the GM first gets a menu."""
        inside = [terms.character_id for terms in self.rollers(ctx)]
        if not character_id and ctx.is_gm and len(inside) == 1:
            return self.terms_of(ctx, inside[0])
        outside = [who.id for who in ctx.player_characters() if who.id not in inside]
        who = teammates.presser(ctx, character_id, again, outside)
        return self.terms_of(ctx, who.id)

    def last_buttons(self) -> list[Button]:
        label, style = ("GM: answer", Style.ON) if self.asked else ("Ask the GM", Style.PLAIN)
        return [self.button(label, self.ask_gm, style=style), self.button("More", self.show_more)]

    def threats_button(self) -> Button:
        return self.button("Threats", self.show_threats)

    def question(self) -> Iterator[Line]:
        if self.asked:
            yield Line("The GM is asked for position and effect.", "strong")

    def clock_choices(self, ctx: BladesContext) -> list[Choice]:
        clocks = (c for c in tickable(ctx, MENU_SIZE - 1) if c.kind not in THREATS and not c.full)
        choices = [Choice(reading_of(clock), clock.id) for clock in clocks]
        named = ctx.peek(Clock, self.rollers(ctx)[0].clock_id)
        return [*choices, Choice("No clock", 0)] if choices or (named and not named.hidden) else []

    def set_up_choices(self, ctx: BladesContext) -> list[Choice]:
        first = self.rollers(ctx)[0].character_id
        choices = [Choice(k, s.id) for k, s in set_ups(ctx).items() if s.character_id != first]
        return [*choices[1 - MENU_SIZE :], Choice("No set-up", 0)] if choices else []

    @card_action(toggle=True)
    def ask_gm(self, ctx: BladesContext) -> Report | None:
        if ctx.is_gm:
            return self.show_factors(ctx)
        ctx.require_player("ask the GM about a roll")
        require(not self.asked, "The GM has been asked. Nudge, in /pending, pings them again.")
        self.asked = True
        return None

    @card_action(form=True)
    def show_more(self, ctx: BladesContext) -> Report:
        if ctx.is_gm:
            return self.show_factors(ctx)
        own = [terms for terms in self.rollers(ctx) if ctx.owns(terms.character(ctx))]
        active = ctx.active_character()
        own.sort(key=lambda terms: terms.character(ctx) is not active)
        return self.panel(ctx, own[0]) if own else self.onlookers_panel(ctx)

    @card_action(form=True)
    def show_factors(self, ctx: BladesContext) -> Report:
        ctx.require_gm("weigh the factors")
        factors = self.rollers(ctx)[0].factors
        sides = stakes.sides(factors)
        controls = [
            self.menu("Set position and effect", stakes.pairs(), self.set_stakes),
            self.menu("Factors for and against", sides, self.weigh, fewest=0, most=len(sides)),
            self.menu("Dominant factor", stakes.dominants(factors), self.dominate),
            *self.gm_controls(ctx),
        ]
        if self.asked:
            controls.append(self.button("As it stands", self.let_stand, style=Style.MAIN))
        controls += [
            self.button("Player's choices", self.show_choices),
            self.button("Cancel", self.call_off),
        ]
        hint = Line("Each factor moves the effect a level, unless another dominates.", "aside")
        return Report("Position and effect", [hint], controls=controls, private=True, replaces=True)

    @card_action(form=True)
    def show_threats(self, ctx: BladesContext) -> Report:
        now = self.leaders_terms(ctx).threats
        buttons = [
            self.button(str(count), self.set_threats, count, style=lit(count == now))
            for count in range(1, MOST_THREATS + 1)
        ]
        hint = Line("Each after the first adds a die, and takes a die of its own.")
        return Report("How many threats?", [hint], controls=buttons, private=True, replaces=True)

    @card_action(toggle=True)
    def set_threats(self, ctx: BladesContext, count: int) -> Report:
        for terms in self.rollers(ctx):
            terms.threats = within("Threats", count, 1, MOST_THREATS)
        return self.show_threats(ctx)

    @card_action(toggle=True)
    def set_stakes(self, ctx: BladesContext, picked: str) -> Report:
        ctx.require_gm("set position and effect", "Press Ask the GM.")
        for terms in self.rollers(ctx):
            terms.position, terms.effect = stakes.pair(picked)
        return self.let_stand(ctx)

    @card_action(toggle=True)
    def let_stand(self, ctx: BladesContext) -> Report:
        self.asked = False
        return self.show_factors(ctx)

    @card_action(toggle=True)
    def weigh(self, ctx: BladesContext, *picked: str) -> Report:
        for terms in self.rollers(ctx):
            terms.factors = stakes.weighed(terms.factors, picked)
        return self.show_factors(ctx)

    @card_action(toggle=True)
    def dominate(self, ctx: BladesContext, picked: str) -> Report:
        dominant = next((factor for factor in Factor if factor == picked), None)
        for terms in self.rollers(ctx):
            terms.factors = replace(terms.factors, dominant=dominant)
        return self.show_factors(ctx)

    @card_action(form=True)
    def show_choices(self, ctx: BladesContext, character_id: int = 0) -> Report:
        terms = self.pressers_terms(ctx, character_id, self.target(self.show_choices))
        return self.panel(ctx, terms)

    def panel(self, ctx: BladesContext, terms: Terms) -> Report:
        who, leads = terms.character(ctx), terms is self.rollers(ctx)[0]
        controls: list[Control] = []
        if leads and (clocks := self.clock_choices(ctx)):
            controls.append(self.menu("Tick a clock", clocks, self.choose_clock))
        if leads and (made := self.set_up_choices(ctx)):
            controls.append(self.menu("Follow a set-up", made, self.choose_set_up))
        if nameable := text_only(ctx.crew_sheet(), [ctx.sheet(who)])[:MENU_SIZE]:
            choices = [Choice(name, name, chosen=name in terms.use) for name in nameable]
            prompt = "Name a text-only ability"
            controls.append(
                self.menu(prompt, choices, self.name_abilities, who.id, fewest=0, most=len(choices))
            )
        controls += self.own_controls(ctx, terms)
        for push in Push:
            on = push in terms.pushes
            label = f"Push: {'a die' if push is Push.DIE else ctx.edition.push_name(push)}"
            if on or push in terms.roller(ctx).possible_pushes:
                button = self.button(label, self.choose_push, who.id, push, not on, style=lit(on))
                controls.append(button)
        if terms.ignore_harm or ctx.sheet(who).hindering_harm:
            label = "Apply harm" if terms.ignore_harm else "Ignore harm"
            controls.append(self.button(label, self.choose_harm, who.id, not terms.ignore_harm))
        if leads:
            controls.append(self.button("Cancel", self.call_off))
        return Report(f"More for {who.name}", controls=controls, private=True, replaces=True)

    @card_action(toggle=True)
    def choose_clock(self, ctx: BladesContext, clock_id: int) -> Report:
        first = self.leaders_terms(ctx)
        first.aim(ctx, clock_id)
        return self.panel(ctx, first)

    @card_action(toggle=True)
    def choose_set_up(self, ctx: BladesContext, set_up_id: int) -> Report:
        first = self.leaders_terms(ctx)
        first.follow(ctx, set_up_id)
        for terms in self.rollers(ctx):
            terms.setup_id = first.setup_id
        return self.panel(ctx, first)

    @card_action(toggle=True)
    def name_abilities(self, ctx: BladesContext, character_id: int, *picked: str) -> Report:
        terms = self.terms_of(ctx, character_id)
        nameable = text_only(ctx.crew_sheet(), [ctx.sheet(terms.character(ctx))])
        terms.use = [*(name for name in terms.use if name not in nameable), *picked]
        return self.panel(ctx, terms)

    @card_action(toggle=True)
    def choose_push(self, ctx: BladesContext, character_id: int, push: Push, on: bool) -> Report:
        terms = self.terms_of(ctx, character_id)
        terms.set_push(ctx, push, on)
        return self.panel(ctx, terms)

    @card_action(toggle=True)
    def choose_harm(self, ctx: BladesContext, character_id: int, ignore: bool) -> Report:
        terms = self.terms_of(ctx, character_id)
        terms.set_ignore_harm(ignore)
        return self.panel(ctx, terms)


def bonus_dice(bonus: int) -> int:
    return within("Bonus", bonus, -limits.POOL, limits.POOL)


def assisting(helper: BladesCharacter, warning: Line | None, drop: Button) -> Report:
    """Return the private reply to a helper, with a button to step back."""
    facts = [*filter(None, [warning]), Line("Nothing is charged before Roll.")]
    title = f"{helper.name} is assisting"
    return Report(title, facts, controls=[drop], private=True, replaces=True)


def lit(on: object) -> Style:
    """Return the style of a toggle."""
    return Style.ON if on else Style.PLAIN
