"""An action roll's result, with the buttons for what comes next."""

from collections.abc import Iterator, Sequence

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import clocks, phrases
from bot.play.blades.rolls.terms import GIFTS, Terms
from bot.play.blades.rolls.threat_result import ThreatResult
from bot.play.clocks.ticks import (
    THREATS,
    chosen_ticks,
    clock_report,
    face_of,
    may_tick,
    require_may_tick,
    tick,
    tick_choices,
    tick_clock,
    tick_if_open,
)
from bot.play.core import waits
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import card_action, recent_rows
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import Stale
from bot.play.core.report import Button, Choice, Control, Report, Style, Target
from bot.rules.blades import effect as effects
from bot.rules.blades import threats
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.consequences import Consequence, ticks_given_back
from bot.rules.blades.effect import Effect
from bot.rules.blades.outcome import Outcome, outcome
from bot.rules.blades.pool import Band
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort
from bot.store.blades.scores import SetUp
from bot.store.cards import CardRow
from bot.store.clocks import Clock

# These handlers are named here because their modules import this one.
DEAL = "roll.consequence"
RETRY = "roll.retry"
PUSH = "roll.push"
_WITHDREW = Line("Withdrew.", "strong")


def forget_dares(ctx: BladesContext) -> None:
    """Stop the last score's rolls from making anything harder to resist."""
    for row in recent_rows(ctx, ResultCard.kind):
        if row.state.get("dares"):
            ResultCard.get(ctx, row.id).dares = []


def _rollers(row: CardRow) -> list[int]:
    return [*row.state["character_ids"], *row.state.get("cohort_ids", ())]


class ResultCard(ThreatResult):
    kind = "result"
    # Cancel would wipe the dice from the channel. Withdraw is the way out.
    shows_cancel = False
    waits_when_done = True

    byline: str
    # These characters rolled. In a group action the leader comes first.
    character_ids: list[int]
    cohort_ids: Sequence[int] = ()
    # These cohorts acted outside their types, which matters if they press on.
    outside_ids: Sequence[int] = ()
    # This character sent a cohort that rolled alone.
    sender_id: int | None = None
    action: str | None = None
    # The effect includes a critical's level, and any that a consequence took.
    effect: Effect
    band: Band
    clock_id: int | None = None
    # The roll put this many ticks on its clock, not counting any that were wasted.
    filled: int = 0
    # The card shows the facts of the dice, then those of its clock, and then its log.
    rolled: Sequence[Fact] = ()
    ticked: Sequence[Fact] = ()
    # The GM has ticked a clock as the roll's consequence.
    cost_ticked: bool = False
    # The roller has yet to press on or withdraw, or to say which die goes to which threat.
    undecided: bool = False
    # Each roller presses on with these terms after a controlled 1–3.
    retries: Sequence[Terms] = ()
    # These pair an id with an ability, for who resists at −1d and which cohorts have armour.
    dares: Sequence[tuple[int, str]] = ()
    armoured: Sequence[tuple[int, str]] = ()
    to_set_up: bool = False
    set_up_id: int | None = None

    @classmethod
    def latest_of(cls, ctx: BladesContext, who: BladesCharacter | Cohort) -> "ResultCard | None":
        """Return a character's or a cohort's last action roll, if it was a recent one."""
        row = next((row for row in recent_rows(ctx, cls.kind) if who.id in _rollers(row)), None)
        return cls.get(ctx, row.id) if row else None

    def in_play(self, ctx: BladesContext) -> list[BladesCharacter | Cohort]:
        """Return everyone who rolled and can still face a consequence."""
        characters = (ctx.peek(BladesCharacter, each) for each in self.character_ids)
        cohorts = (ctx.peek(Cohort, each) for each in self.cohort_ids)
        return [
            *(who for who in characters if who and not who.retired),
            *(cohort for cohort in cohorts if cohort and cohort.harm < CohortHarm.DEAD),
        ]

    @property
    def leader_id(self) -> int | None:
        return self.character_ids[0] if self.character_ids else self.sender_id

    @property
    def result(self) -> Outcome:
        if self.threats is not None:
            return threats.outcome(self.position, self.effect, self.threats)
        return outcome(self.position, self.effect, self.band)

    @property
    def withdrew(self) -> bool:
        return _WITHDREW in self.log

    @property
    def consequences(self) -> tuple[Consequence, ...]:
        """Return the consequences that fit. A roller who may still withdraw, or has, faces none."""
        return () if self.undecided or self.withdrew else self.result.consequences

    def view(self, ctx: BladesContext) -> Report:
        helper = ctx.peek(BladesCharacter, self.declining_id)
        facts = [*self.rolled, *self.threat_lines(), *self.ticked, *self.log]
        if self.undecided and self.threats:
            facts.append(Line("Keep the dice as they are, or swap them.", "strong"))
        if self.to_set_up and not self.undecided:
            facts.append(Line("Pick what the set-up gives.", "strong"))
        return Report(
            self.result.headline,
            facts,
            f"{self.byline} · {phrases.stakes(self.position, self.effect)}",
            phrases.TONES[self.result.band],
            controls=[*self._for_the_players(ctx), *self._for_the_gm(ctx)],
            pings=waits.pings(ctx, [helper] if helper else []),
            wanted=" ".join(self._wanted(helper)) or Report.wanted,
        )

    def _wanted(self, helper: BladesCharacter | None) -> Iterator[str]:
        if helper:
            yield f"{helper.name}'s assist was used, and they may decline it."
        if self.owed and self.consequences:
            yield "The GM says what this roll costs."

    def _for_the_gm(self, ctx: BladesContext) -> Iterator[Button]:
        if self.consequences and (self.character_ids or self.cohort_ids):
            yield Button("Consequence", Target(DEAL, (self.id,)), Style.MAIN)
        if self.consequences and self.owed:
            yield self.button("No consequence", self.waive)
        if self._tick_choices(ctx):
            yield self.button("Tick a clock", self.ask_clock)

    def _earns_ticks_on(self, clock: Clock) -> bool:
        """Say whether the roll still has its effect to put on this clock.

        A roll that named a hidden clock has, since a missing button would give that clock away.
        """
        named = self.clock_id and not (self.ticked and self.ticked[0].secret)
        unspent = self.result.succeeds and not named and self.effect.ticks > 0
        return unspent and not (self.undecided or self.withdrew or clock.kind in THREATS)

    def _tick_choices(self, ctx: BladesContext, *, for_the_caller: bool = False) -> list[Choice]:
        is_costly = self.consequences and not self.cost_ticked

        def ticks_for(clock: Clock) -> int:
            if for_the_caller and not may_tick(ctx, clock, by_roll=self._earns_ticks_on(clock)):
                return 0
            if self._earns_ticks_on(clock):
                return self.effect.ticks
            costly = is_costly and clock.id != self.clock_id
            return self.result.usual_ticks if costly and clock.kind in clocks.CONTESTED else 0

        return tick_choices(ctx, ticks_for)

    def _for_the_players(self, ctx: BladesContext) -> list[Control]:
        buttons: list[Control] = []
        if self.undecided and self.threats:
            buttons += [
                self.menu("Swap the dice", self.swap_choices(), self.swap),
                self.button("Keep the dice", self.keep_dice, style=Style.MAIN),
            ]
        elif self.undecided:
            onward = Target(RETRY, (self.id,)) if self.result.may_retry else None
            buttons += [
                Button("Press on", onward or self.target(self.press_on), Style.MAIN),
                self.button("Withdraw", self.back_off),
            ]
        elif self.to_set_up:
            buttons += [self.button(GIFTS[g], self.set_up, g, style=Style.MAIN) for g in GIFTS]
        if self.pushable and self.character_ids and not self.undecided:
            buttons.append(Button("Push", Target(PUSH, (self.id,))))
        if ctx.peek(SetUp, self.set_up_id):
            buttons.append(self.button("Clear", self.clear))
        if self.declining_id:
            buttons.append(self.button("Decline", self.decline))
        return buttons

    def waits_on(self, ctx: BladesContext) -> list[BladesCharacter | None]:
        deciding = [ctx.peek(BladesCharacter, self.leader_id)] if self.is_open else []
        owes = self.owed and self.consequences and self.in_play(ctx)
        return [*deciding, None] if owes else [*deciding]

    def withdraw(self, ctx: CampaignContext) -> None:
        """From /pending, cancelling drops the choice or the consequence, and keeps the roll."""
        if self.undecided and not self.threats:
            self.log.append(_WITHDREW)
        self.undecided = self.to_set_up = self.owed = False
        self.close()

    def roller(self, ctx: BladesContext) -> BladesCharacter | None:
        """Return the character who rolled, after checking that the presser may act for them."""
        if self.character_ids:
            return ctx.act_as(ctx.get(BladesCharacter, self.character_ids[0]), even_retired=True)
        require(
            ctx.is_gm or self.row.author_id == ctx.caller.user_id,
            "Only whoever rolled, or the GM, can decide that.",
        )
        return None

    def fill(self, ctx: BladesContext, clock: Clock) -> None:
        if self.result.succeeds and self.effect.ticks:
            self.filled = tick_if_open(ctx, clock, self.effect.ticks)
        else:
            ctx.tell(face_of(clock, why="no ticks"))
        self.ticked = ctx.take_facts()

    def reduce_effect(self, ctx: BladesContext) -> None:
        """Lower the effect by a level, and take back the ticks that this loses."""
        given_back = ticks_given_back(self.effect, self.filled)
        self.effect = self.effect.shifted(-1)
        self.rolled = [f for f in self.rolled if getattr(f, "label", "") != phrases.EFFECT]
        self.log.append(Line(f"Reduced to {self.effect} effect by a consequence."))
        ctx.tell(Line(f"{self.effect}", label="Effect"))
        if given_back and (clock := ctx.peek(Clock, self.clock_id)):
            self.filled += tick_if_open(ctx, clock, -given_back)
            self.ticked = [face_of(clock, self.filled)]

    def decide(self, ctx: BladesContext, words: str) -> None:
        """Settle a controlled roll's choice, once."""
        self.roller(ctx)
        require(
            self.undecided and not self.threats,
            "That has already been decided. Nothing has changed.",
        )
        self.undecided = False
        ctx.tell(Line(words, "strong"))

    @card_action(form=True, afterwards=True)
    def ask_clock(self, ctx: BladesContext) -> Report:
        self.roller(ctx)
        left, choices = self._tick_choices(ctx), self._tick_choices(ctx, for_the_caller=True)
        require(left, "This roll has no ticks left to give. For others, use /clock tick.")
        require(choices, "Only the GM can tick the clocks that this roll could move.")
        menu = self.menu("Pick a clock", choices, self.pick_clock)
        return Report("Tick a clock", byline=self.byline, controls=[menu], private=True)

    @card_action(afterwards=True)
    def pick_clock(self, ctx: BladesContext, picked: str) -> Report:
        """A roll gives its effect to one clock, and its cost to one."""
        self.roller(ctx)
        clock, ticks = chosen_ticks(ctx, picked)
        require(
            picked in [choice.value for choice in self._tick_choices(ctx)],
            "This roll no longer has those ticks to give. For others, use /clock tick.",
        )
        if not self._earns_ticks_on(clock):
            self.settle_one()
            self.cost_ticked = not self.owed
            return tick_clock(ctx, clock, ticks)
        require_may_tick(ctx, clock, by_roll=True)
        self.clock_id, self.filled = clock.id, tick(ctx, clock, ticks).moved
        ctx.entry.headline = f"Ticked {clock.name}"
        report = clock_report(ctx, clock)
        self.ticked = list(report.facts)
        return report

    @card_action(toggle=True)
    def swap(self, ctx: BladesContext, dice: str) -> None:
        self.roller(ctx)
        if not self.undecided or dice not in [choice.value for choice in self.swap_choices()]:
            raise Stale
        self.threats = [threats.FacedThreat(int(die)) for die in dice]

    @card_action()
    def keep_dice(self, ctx: BladesContext) -> None:
        self.roller(ctx)
        self.undecided = False
        if not self.to_set_up:
            self.close()

    @card_action(afterwards=True)
    def waive(self, ctx: BladesContext) -> None:
        ctx.require_gm("say that a roll has no consequence")
        require(self.owed, "That roll no longer waits for a consequence. Nothing has changed.")
        which = self.threat_name(min(self.due_threats)).lower() if self.threats else ""
        self.settle_one()
        ctx.tell(
            Line(f"No consequence from {which}." if which[-1:].isdigit() else "No consequence.")
        )
        ctx.entry.headline = f"No consequence for {self.byline}"

    @card_action(afterwards=True)
    def press_on(self, ctx: BladesContext) -> None:
        if not self.result.waits:
            raise Stale
        self.decide(ctx, "Pressed on.")
        self.keep_facts(ctx)
        if clock := ctx.peek(Clock, self.clock_id):
            self.fill(ctx, clock)
        if not self.to_set_up:
            self.close()

    @card_action(afterwards=True)
    def back_off(self, ctx: BladesContext) -> None:
        self.decide(ctx, _WITHDREW.text)
        self.ticked = []
        self.to_set_up = False
        self.close()

    @card_action()
    def set_up(self, ctx: BladesContext, gives: effects.SetUp) -> None:
        who = self.roller(ctx)
        if not (who and self.to_set_up) or self.undecided:
            raise Stale
        made = ctx.add(SetUp(character_id=who.id, action=self.action, gives=gives))
        self.to_set_up, self.set_up_id = False, made.id
        follows = "for a teammate who picks it on their roll card"
        ctx.tell(Line(f"{GIFTS[gives]}, {follows}.", label="Set up"))
        ctx.entry.headline = f"{who.name} picks what the set-up gives"
        self.close()

    @card_action(afterwards=True)
    def clear(self, ctx: BladesContext) -> None:
        ctx.require_gm("clear a set-up")
        ctx.delete(ctx.get(SetUp, self.set_up_id))
        ctx.tell(Line("The set-up is cleared."))
        ctx.entry.headline = f"Cleared: {self.byline}"
