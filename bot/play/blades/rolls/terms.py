"""The terms of a character's action roll, read against their sheet as it is now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import bargains, counters
from bot.play.blades.sheet import effects, numbers, stress
from bot.play.clocks.ticks import (
    clock_for_roll,
    require_may_tick,
    require_room,
)
from bot.play.core import forms
from bot.play.core.campaign_context import require_in_play
from bot.play.core.facts import Line
from bot.play.core.report import Choice
from bot.play.counters import values
from bot.rules import limits, names
from bot.rules.blades import effect
from bot.rules.blades.action_dice import ActionDice
from bot.rules.blades.effect import Push
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.blades.roller import Roller
from bot.rules.blades.rolls import ActionRoll
from bot.rules.blades.sums import Sum
from bot.rules.refusal import refuse_all, require, within
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

GIFTS = {effect.SetUp.EFFECT: "+1 effect", effect.SetUp.POSITION: "Better position"}

# A group lists everyone who rolls, the leader first. It is empty for a roll made alone.
Group = Sequence["Terms"]


@dataclass(frozen=True, kw_only=True)
class Texts:
    """The options of a roll's command that have yet to be looked up in the campaign."""

    character: str = ""
    assist: str = ""
    setup: str = ""
    clock: str = ""
    use: str = ""
    note: str = ""
    bargain_clock: str = ""
    bargain_counter: str = ""
    bargain_amount: int | None = None

    @property
    def need_a_sheet(self) -> bool:
        return any((self.setup, self.use, self.bargain_clock, self.bargain_counter))


@dataclass(kw_only=True)
class Terms(ActionRoll):
    """An action roll, and the rows that it involves."""

    character_id: int
    helper_id: int | None = None
    # The roller named the helper, who has not agreed and may decline.
    helper_named: bool = False
    setup_id: int | None = None
    clock_id: int | None = None

    @classmethod
    def read(
        cls, ctx: BladesContext, who: BladesCharacter, roll: ActionRoll, texts: Texts
    ) -> "Terms":
        """Find what the command names, and tell its note."""
        terms = cls(character_id=who.id, **vars(roll))
        terms.action = ctx.content.rollable(roll.action) if roll.action else None
        if texts.assist:
            helper = ctx.find(BladesCharacter, texts.assist)
            require_may_assist(who, helper)
            terms.helper_id, terms.helper_named = helper.id, not ctx.owns(helper)
        if roll.bargain_heat:
            ctx.require(Feature.HEAT)
            ctx.crew()
        terms.bargain_cost = bargains.read_cost(
            ctx,
            who,
            roll.bargain_cost.coin,
            texts.bargain_clock,
            texts.bargain_counter,
            texts.bargain_amount,
        )
        if clock := clock_for_roll(ctx, texts.clock):
            terms.clock_id = clock.id
        if texts.setup:
            known = set_ups(ctx)
            require(known, "Nobody has set anything up. A teammate can, with /roll setup.")
            hint = "Start with its maker's name."
            made = names.match(texts.setup, known.items(), "set-up", hint=hint)
            terms.follow(ctx, made.id)
        if texts.use:
            terms.take(ctx, names.comma_list(texts.use))
        ctx.note(texts.note)
        return terms

    def roller(self, ctx: BladesContext, group: Group = ()) -> Roller:
        """Load the sheets that the rules need for this roll."""
        helper, set_up = self.helper(ctx), ctx.peek(SetUp, self.setup_id)
        return Roller(
            ctx.sheet(self.character(ctx)),
            self,
            ctx.sheet(helper) if helper else None,
            effect.SetUp(set_up.gives) if set_up else None,
            set_up.character_id if set_up else None,
            [ctx.sheet(each.character(ctx)) for each in group],
            ctx.setting(ctx.edition.push_and_bargain),
            tuple(bargains.problems(ctx, self.character(ctx), self)),
        )

    def character(self, ctx: BladesContext) -> BladesCharacter:
        return ctx.get(BladesCharacter, self.character_id)

    def helper(self, ctx: BladesContext) -> BladesCharacter | None:
        helper = ctx.peek(BladesCharacter, self.helper_id)
        return helper if helper and not helper.retired else None

    def open_clock(self, ctx: BladesContext) -> Clock | None:
        """Return the roll's clock, checked again. A clock that was deleted is left out."""
        clock = ctx.peek(Clock, self.clock_id)
        if clock and ctx.sees(clock):
            require_room(ctx, clock)
        return ctx.rely_on(clock) if clock else None

    def aim(self, ctx: BladesContext, clock_id: int) -> None:
        if clock_id:
            require_may_tick(ctx, clock := ctx.get(Clock, clock_id), by_roll=True)
            require_room(ctx, clock)
        self.clock_id = clock_id or None

    def follow(self, ctx: BladesContext, set_up_id: int) -> None:
        own = set_up_id and ctx.get(SetUp, set_up_id).character_id == self.character_id
        require(not own, "A set-up is for teammates, not for its maker.")
        self.setup_id = set_up_id or None

    def take(self, ctx: BladesContext, typed: Sequence[str], group: Group = ()) -> None:
        taken = self.roller(ctx, group).using(typed).roll
        self.use, self.pushes = taken.use, taken.pushes

    def offer_bargain(
        self, ctx: BladesContext, price: str = "", heat: str = "", cost: str = "", amount: str = ""
    ) -> None:
        """Take the bargain from its form."""
        require(price, "A bargain needs its price.")
        require(
            self.bargain == price or not self.has_bargain,
            "A bargain is already on the card. The roller or the GM can strike it first.",
        )
        self.bargain, who = price, self.character(ctx)
        self.bargain_heat = within(
            "Heat", forms.number(heat, "Heat") or 0, 0, ctx.content.rules.heat_boxes
        )
        if self.bargain_heat:
            ctx.crew()
        self.bargain_cost = bargains.picked_cost(
            ctx, who, cost, forms.number(amount or "1", "How much") or 0
        )
        refuse_all("That can't be paid", bargains.problems(ctx, who, self))

    def set_push(self, ctx: BladesContext, push: Push, on: bool) -> None:
        """Turn a push on or off. Where a roll takes only one, a new push replaces the old."""
        others = [each for each in self.pushes if each is not push]
        self.pushes = [*others, push][-ctx.edition.pushes_per_roll :] if on else others

    def take_help(self, ctx: BladesContext, helper: BladesCharacter) -> None:
        """Add a helper. Help gets past severe harm, so a push to endure becomes a usual one."""
        self.helper_id, self.helper_named = helper.id, False
        if Push.ENDURE in self.pushes:
            self.pushes = [push for push in self.pushes if push is not Push.ENDURE]
            self.set_push(ctx, self.roller(ctx).usual_push, True)

    def set_ignore_harm(self, ignore: bool) -> None:
        """A push to endure severe harm buys nothing once that is ignored."""
        self.pushes = [push for push in self.pushes if not (ignore and push is Push.ENDURE)]
        self.ignore_harm = ignore

    def following(self, ctx: BladesContext) -> Iterator[Line]:
        """Yield a line for the set-up that the roll follows, if any."""
        for label, set_up in set_ups(ctx).items() if self.setup_id else ():
            if set_up.id == self.setup_id:
                yield Line(label, "working", "Following")

    def helper_warning(self, ctx: BladesContext, group: Group = ()) -> Line | None:
        """Return a warning if assisting would give the helper a trauma."""
        if helper := self.helper(ctx):
            return stress.warning(ctx, helper, self.roller(ctx, group).plan.helper_stress)
        return None

    def require_helper_spared(self, ctx: BladesContext) -> None:
        """Refuse an assist that would give a trauma to a helper who has not agreed to it."""
        if self.helper_named and (helper := self.helper(ctx)):
            hint = "Use /roll prepare, where they can press Assist."
            if self.gathers:
                hint = "If they agree, they mark it with /stress, and you add the die as a bonus."
            require(
                not self.helper_warning(ctx),
                f"Assisting would give {helper.name} a trauma, so that is their player's call. "
                + hint,
            )

    def charge(
        self, ctx: BladesContext, roller: Roller, dice: ActionDice, leading: Sum | None = None
    ) -> None:
        """Mark all that the roll costs and earns. Its stress is one sum, for one trauma at most."""
        who, helper, planned = self.character(ctx), self.helper(ctx), roller.plan
        if not self.unopposed:
            who.engagement_die = who.worse_position = False
            who.opening_position = None
        if set_up := ctx.peek(SetUp, self.setup_id):
            ctx.rely_on(set_up)
        effects.spend(ctx, planned.effects)
        if parts := (*planned.costs.parts, *(leading.parts if leading else ())):
            why = ", ".join(part.label for part in parts)
            stress.mark_stress(ctx, who, Sum(parts).total, why)
        if helper and planned.helper_stress:
            stress.mark_stress(ctx, helper, planned.helper_stress, "assist")
        elif helper:
            ctx.tell(helps_freely(helper))
        effects.spend(ctx, planned.helper_effects)
        bargains.pay(ctx, who, self)
        track, xp = roller.xp
        if xp and track:
            numbers.mark(ctx, who, track, xp)
        elif xp:
            ctx.tell(Line("No action was rolled, so mark the desperate xp by hand.", "aside"))
        for name, amount, why in roller.gains(dice):
            if counter := counters.named(ctx, who, name):
                values.mark(ctx, counter, amount, why)


def offer_choices(roller: Roller) -> list[Choice]:
    return effects.offer_choices(replace(roller.plan.effects, offered=roller.useful_offers))


def helps_freely(helper: BladesCharacter) -> Line:
    return Line(f"{helper.name} assists for no stress.")


def require_may_assist(roller: BladesCharacter, helper: BladesCharacter) -> None:
    require(helper is not roller, f"{roller.name} can't assist their own roll. Push instead.")
    require_in_play(helper)


def set_ups(ctx: BladesContext) -> dict[str, SetUp]:
    """Return the set-ups by label. Each starts with its maker, so typing that name finds it."""
    found = {}
    for set_up in ctx.all(SetUp):
        maker = shortened(ctx.get(BladesCharacter, set_up.character_id).name, limits.NAME - 10)
        gift = GIFTS[effect.SetUp(set_up.gives)].lower()
        found[f"{maker}: {ctx.content.label(set_up.action)}, {gift}"] = ctx.hold(set_up)
    return found
