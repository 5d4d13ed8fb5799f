"""What a consequence threatens, and what it does when it lands."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import counters
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.sheet.harm import harm_label, suffer_harm
from bot.play.blades.standing import add_heat
from bot.play.clocks import edits
from bot.play.clocks.ticks import (
    face_of,
    is_veiled,
    reading_of,
    require_room,
    tick_if_open,
    ticks_that_fit,
    why_no_ticks,
)
from bot.play.core.facts import Fact, Line
from bot.play.counters import values
from bot.rules import limits, names
from bot.rules.blades import harm
from bot.rules.blades.consequences import Consequence, Kind, heat_that_fits, resisted
from bot.rules.blades.edition import Resist
from bot.rules.blades.effect import Effect
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.clocks import FEWEST_SEGMENTS, MOST_SEGMENTS, ClockKind
from bot.rules.refusal import require, within
from bot.rules.words import shortened, signed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort
from bot.store.cards import CardRow
from bot.store.clocks import Clock

TICKING_KINDS = (Kind.TIME, Kind.COMPLICATION)


class Threat(BaseModel):
    consequence: Consequence
    text: str = ""
    clock_id: int | None = None
    # A clock of this name starts if the consequence lands.
    new_clock: str = ""
    segments: int = 0
    # The counter of this name is the crew's, or belongs to whoever takes the consequence.
    counter: str = ""
    # Reduced effect applies to the roll with this id.
    result_id: int | None = None

    @classmethod
    def read(
        cls,
        ctx: BladesContext,
        kind: Kind,
        text: str,
        *,
        level: int | None = None,
        clock: str = "",
        ticks: int | None = None,
        segments: int | None = None,
        heat: int | None = None,
        counter: str = "",
        amount: int | None = None,
    ) -> "Threat":
        """Read what the GM typed. What doesn't fit the kind is refused, never dropped."""
        require(level is None or kind is Kind.HARM, "Only harm has a level. Use kind:harm.")
        named = ctx.find(Clock, clock) if clock and segments is None else None
        hidden = bool(named and named.hidden)
        require(
            kind in TICKING_KINDS or hidden or not (clock or ticks or segments),
            "Only extra time and a complication tick a clock. Use kind:complication.",
        )
        require(
            kind is Kind.COMPLICATION or not (heat or counter),
            "Only a complication adds heat or marks a counter.",
        )
        require(counter or amount is None, "Name the counter as well.")
        require(amount != 0, "An amount of 0 would change nothing. Give a number such as 1.")
        require(clock or segments is None, "Name the clock as well.")
        threat = cls(consequence=Consequence(kind), text=text, counter=counter)
        if segments is not None:
            threat.segments = within("Segments", segments, FEWEST_SEGMENTS, MOST_SEGMENTS)
            threat.new_clock = ctx.free_name(Clock, clock)
            ctx.require_room(Clock)
        elif named:
            require(
                (ticks or 0) >= 0 or named.kind == ClockKind.TUG_OF_WAR,
                f"Only a tug-of-war can be pulled back, and {named.name} is a {named.kind} clock.",
            )
            require_room(ctx, named, ticks or 1)
            require(
                not hidden or text or heat or counter or kind not in TICKING_KINDS,
                "The card can't show a hidden clock, so say what the players see. To tick it with "
                "no card, use /clock tick.",
            )
            threat.clock_id, ticks = named.id, 1 if ticks is None else ticks
        if heat:
            ctx.require(Feature.HEAT)
            ctx.crew()
        if segments and ticks:
            ticks = min(ticks, segments)
        threat.consequence = Consequence(
            kind,
            0 if level is None else within("A harm's level", level, harm.LESSER, harm.FATAL),
            within("Ticks", ticks or 0, -MOST_SEGMENTS if named else 0, MOST_SEGMENTS),
            within("Heat", heat or 0, 0, ctx.content.rules.heat_boxes),
            within("The amount", amount or 1, -limits.NUMBER, limits.NUMBER) if counter else 0,
        )
        return threat

    @property
    def size(self) -> Consequence:
        """Return the size. Ticks are kept for an edit, but count only with a clock."""
        aimed = self.clock_id or self.new_clock
        return self.consequence if aimed else replace(self.consequence, ticks=0)

    def without_clock(self) -> "Threat":
        """Return a copy for a further victim, so that the clock ticks only once."""
        size = replace(self.consequence, ticks=0)
        return Threat(consequence=size, text=self.text, result_id=self.result_id)

    def at_stake(self, ctx: BladesContext, who: BladesCharacter | None) -> Consequence:
        """Return the size, without what there is no room for. A cohort has no `who`."""
        size, counter = self.size, counters.named(ctx, who, self.counter)
        if (clock := ctx.peek(Clock, self.clock_id)) and not clock.hidden:
            size = replace(size, ticks=ticks_that_fit(ctx, clock, size.ticks))
        elif not (clock or self.new_clock):
            size = replace(size, ticks=0)
        heat = heat_that_fits(ctx.crew_sheet(), size.heat)
        return replace(size, heat=heat, marks=counters.that_fits(counter, size.marks))

    def after_resisting(
        self, ctx: BladesContext, who: BladesCharacter | None, mode: Resist
    ) -> Consequence | None:
        clock = ctx.peek(Clock, self.clock_id)
        return resisted(self.at_stake(ctx, who), mode, ticks_hidden=bool(clock and clock.hidden))

    def changes_nothing(self, ctx: BladesContext, who: BladesCharacter | None = None) -> bool:
        """Say whether taking it would change nothing, so that nobody should pay to stop it."""
        size = self.at_stake(ctx, who)
        if size.kind is Kind.POSITION:
            return bool(who and who.worse_position)
        if size.kind is Kind.EFFECT and ctx.peek(CardRow, self.result_id):
            return ResultCard.get(ctx, self.result_id).effect is Effect.ZERO
        has_content = self.text or self.new_clock or size.ticks or size.heat or size.marks
        return size.kind in TICKING_KINDS and not has_content

    @property
    def heading(self) -> str:
        return f"{self.consequence.kind.label} {self.consequence.level or ''}".strip()

    @property
    def is_blank(self) -> bool:
        """Say whether the GM has yet to say what the consequence is."""
        named = (
            self.text or self.clock_id or self.new_clock or self.consequence.heat or self.counter
        )
        return self.consequence.kind in TICKING_KINDS and not named

    @property
    def label(self) -> str:
        """Return the name that `/resist` knows the consequence by."""
        return shortened(f"{self.heading}: {self.text}" if self.text else self.heading, limits.NAME)

    def facts(self, ctx: BladesContext, who: BladesCharacter | None = None) -> Iterator[Fact]:
        size = self.at_stake(ctx, who)
        if self.text:
            yield Line(self.text)
        if who and size.kind is Kind.HARM:
            lands = harm.add_harm(who.harm_slots, size.level, self.text).level
            if lands > size.level:
                moved = harm_label(lands, ctx.edition)
                yield Line(f"Level {size.level} is full, so it would be {moved}.", "warning")
        if who and size.kind is Kind.POSITION and who.worse_position:
            already = f"{who.name}'s next roll is already a position worse, and this adds nothing."
            yield Line(already, "warning")
        if size.kind is Kind.EFFECT and self.changes_nothing(ctx):
            yield Line("The roll has no effect left to lose.", "warning")
        if (clock := ctx.peek(Clock, self.clock_id)) and size.ticks:
            yield Line(f"{clock.name} {signed(size.ticks)}", label="Clock", secret=clock.hidden)
        elif clock and self.size.ticks:
            yield Line(why_no_ticks(ctx, clock, self.size.ticks), "warning")
        if self.new_clock:
            yield Line(f"{self.new_clock}, at {size.ticks} of {self.segments}", label="New clock")
        if size.heat:
            yield Line(signed(size.heat), label="Heat")
        elif self.size.heat:
            yield Line("Heat can rise no higher.", "warning")
        if size.marks:
            yield Line(signed(size.marks), label=self.counter)
        elif self.size.marks:
            yield Line(f"{self.counter} can't change by {signed(self.size.marks)}.", "warning")

    def clock_now(self, ctx: BladesContext, who: BladesCharacter | None = None) -> str:
        """Say how a public clock stands, since that decides whether resisting is worth it."""
        clock, ticks = ctx.peek(Clock, self.clock_id), self.at_stake(ctx, who).ticks
        if not (clock and ticks) or clock.hidden or is_veiled(clock):
            return ""
        fills = ", and this would fill it" if clock.filled + ticks >= clock.segments else ""
        return f"{reading_of(clock)} now{fills}."

    def land(self, ctx: BladesContext, who: BladesCharacter, size: Consequence) -> None:
        """Apply `size`, which is what is left after resisting."""
        if size.level:
            suffer_harm(ctx, who, size.level, self.text or "Hurt")
        elif size.kind is Kind.POSITION:
            ctx.rely_on(who, "worse_position").worse_position = True
            ctx.tell(Line(f"{who.name}'s next action roll starts one position worse."))
        self.spread(ctx, who, size)

    def spread(self, ctx: BladesContext, who: BladesCharacter | Cohort, size: Consequence) -> None:
        """Apply the parts that are the same for a character and a cohort."""
        if size.kind is Kind.OPPORTUNITY:
            ctx.tell(Line(f"{who.name}'s chance is gone."))
        elif size.kind is Kind.EFFECT and ctx.peek(CardRow, self.result_id):
            ResultCard.get(ctx, self.result_id).reduce_effect(ctx)
        elif size.kind is Kind.EFFECT:
            ctx.tell(Line("The effect is one level less."))
        if (clock := self._clock(ctx)) and size.ticks:
            tick_if_open(ctx, clock, size.ticks)
        elif clock:
            ctx.tell(face_of(clock))
        if size.heat:
            add_heat(ctx, size.heat)
        owner = who if isinstance(who, BladesCharacter) else None
        if size.marks and (counter := counters.named(ctx, owner, self.counter)):
            values.mark(ctx, counter, size.marks)

    def _clock(self, ctx: BladesContext) -> Clock | None:
        if not self.new_clock:
            return ctx.peek(Clock, self.clock_id)
        # Another card may have started the same clock meanwhile.
        started = ctx.first(Clock, folded=names.fold(self.new_clock), hidden=False)
        return started or edits.start(ctx, self.new_clock, ClockKind.DANGER, self.segments)
