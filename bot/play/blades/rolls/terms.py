"""The terms of a character's action roll, read against their sheet as it is now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.play.blades import effects
from bot.play.blades.rolls import offers
from bot.play.blades.sheet import numbers, stress
from bot.play.blades.sheet.harm import hindering
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import clock_for_roll, require_may_tick, require_open
from bot.play.core import forms
from bot.play.core.facts import Line
from bot.play.core.report import Choice
from bot.play.core.table import require_in_play
from bot.rules import limits, names
from bot.rules.blades import advancement, effect, harm
from bot.rules.blades.effect import Position, Push
from bot.rules.blades.effects import NO_EFFECTS, On, Procedure
from bot.rules.blades.heat import HEAT_BOXES
from bot.rules.blades.packs.content import xp_field
from bot.rules.blades.rolls import ActionRoll, Circumstances, Plan, adds_nothing, plan, position_of
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require, within
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

GIFTS = {effect.SetUp.EFFECT: "+1 effect", effect.SetUp.POSITION: "Better position"}

# Everyone who rolls in a group action, the leader first. Empty for a roll made alone.
Group = Sequence["Terms"]


@dataclass(frozen=True, kw_only=True)
class Texts:
    """What a roll's command gives as text: the names of rows and abilities, and a note."""

    character: str = ""
    assist: str = ""
    setup: str = ""
    clock: str = ""
    use: str = ""
    note: str = ""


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
        cls, table: BladesTable, who: BladesCharacter, roll: ActionRoll, texts: Texts
    ) -> "Terms":
        """Find what the command names, and tell its note."""
        terms = cls(character_id=who.id, **vars(roll))
        terms.action = table.content.action(roll.action) if roll.action else None
        if texts.assist:
            helper = table.find(BladesCharacter, texts.assist)
            require_may_assist(who, helper)
            terms.helper_id, terms.helper_named = helper.id, not table.owns(helper)
        if roll.bargain_heat:
            table.crew()
        if clock := clock_for_roll(table, texts.clock):
            terms.clock_id = clock.id
        if texts.setup:
            known = set_ups(table)
            require(known, "Nobody has set anything up. A teammate can, with /roll setup.")
            way_on = "Start with its maker's name."
            made = names.match(texts.setup, known.items(), "set-up", way_on=way_on)
            terms.follow(table, made.id)
        if texts.use:
            terms.take(table, names.comma_list(texts.use))
        table.note(texts.note)
        return terms

    def roller(self, table: BladesTable) -> BladesCharacter:
        return table.get(BladesCharacter, self.character_id)

    def helper(self, table: BladesTable) -> BladesCharacter | None:
        helper = table.peek(BladesCharacter, self.helper_id)
        return helper if helper and not helper.retired else None

    def open_clock(self, table: BladesTable) -> Clock | None:
        """The roll's clock, checked again. One that has been deleted is simply left out."""
        clock = table.peek(Clock, self.clock_id)
        if clock and table.sees(clock):
            require_open(table, clock)
        return table.rely_on(clock) if clock else None

    def aim(self, table: BladesTable, clock_id: int) -> None:
        if clock_id:
            require_may_tick(table, clock := table.get(Clock, clock_id), by_roll=True)
            require_open(table, clock)
        self.clock_id = clock_id or None

    def follow(self, table: BladesTable, set_up_id: int) -> None:
        own = set_up_id and table.get(SetUp, set_up_id).character_id == self.character_id
        require(not own, "A set-up is for teammates, not for its maker.")
        self.setup_id = set_up_id or None

    def take(self, table: BladesTable, typed: Sequence[str], group: Group = ()) -> None:
        """Use just these offers. One that goes with a push brings the usual push with it."""
        ask = self._ask(table, self._sheet(table, group))
        self.use = offers.taken(ask, typed)
        if not self.pushes and ask(self.use).needs_push:
            self.pushes = [self.usual_push(table)]

    def offer_bargain(self, table: BladesTable, price: str, heat: str) -> None:
        require(price, "A bargain needs its price.")
        require(
            self.price in ("", price),
            "A bargain is already on the card. The roller or the GM can strike it first.",
        )
        amount = within("Heat", forms.number(heat, "Heat") or 0, 0, HEAT_BOXES)
        if amount:
            table.crew()
        self.bargain, self.bargain_heat = price, amount

    def must_endure(self, table: BladesTable) -> bool:
        """Whether severe harm stands in the way."""
        return not self.ignore_harm and harm.SEVERE in hindering(table, self.roller(table))

    def usual_push(self, table: BladesTable) -> Push:
        """What a plain Push buys: a die, or with severe harm and no helper, the roll itself."""
        endures = Push.ENDURE in self.pushes or (self.must_endure(table) and not self.helper(table))
        return Push.ENDURE if endures else Push.DIE

    def set_push(self, table: BladesTable, push: Push, on: bool) -> None:
        """Where a roll takes one push, another benefit replaces it."""
        others = [each for each in self.pushes if each is not push]
        self.pushes = [*others, push][-table.edition.pushes_per_roll :] if on else others

    def take_help(self, helper: BladesCharacter) -> None:
        """Help gets them past severe harm, so a push that was to do that buys a die instead."""
        self.helper_id, self.helper_named = helper.id, False
        self.pushes = list(dict.fromkeys(Push.DIE if p is Push.ENDURE else p for p in self.pushes))

    def set_ignore_harm(self, ignore: bool) -> None:
        """A push to endure severe harm buys nothing once that is ignored."""
        self.pushes = [push for push in self.pushes if not (ignore and push is Push.ENDURE)]
        self.ignore_harm = ignore

    def circumstances(self, table: BladesTable, group: Group = ()) -> Circumstances:
        now, helper = self._sheet(table, group), self.helper(table)
        return replace(
            now,
            effects=offers.standing(self._ask(table, now), self.use),
            assisted=helper is not None,
            helper_effects=effects.effects_for(table, helper, On.ASSIST) if helper else NO_EFFECTS,
        )

    def _sheet(self, table: BladesTable, group: Group) -> Circumstances:
        """In a group, whatever shifts one member's position shifts everyone's."""
        who, rollers = self.roller(table), [each.roller(table) for each in group or [self]]
        setback = ""
        if worse := next((each for each in rollers if each.worse_position), None):
            setback = f"{worse.name}'s earlier consequence" if group else "earlier consequence"
        setup = None
        if set_up := table.peek(SetUp, self.setup_id):
            helped = rollers if set_up.gives == effect.SetUp.POSITION else [who]
            if all(each.id != set_up.character_id for each in helped):
                setup = effect.SetUp(set_up.gives)
        levels, opening = hindering(table, who), rollers[0].opening_position
        tough = table.sheet_effects(who).by(Procedure.HARM_HINDERS_LESS) if levels else None
        return Circumstances(
            table.edition,
            dots=table.dots(who),
            labels=table.content.labels,
            harm=levels,
            harm_eased_by=tough.name if tough else "",
            opening=Position(opening) if opening else None,
            setup=setup,
            engagement_die=who.engagement_die,
            setback=setback,
            push_and_bargain=table.setting(table.edition.push_and_bargain),
        )

    def _ask(self, table: BladesTable, now: Circumstances) -> offers.Ask:
        who, position = self.roller(table), position_of(self, now)
        on = (On.GATHER, On.ACTION) if self.gathers else (On.ACTION,)
        return lambda use: effects.effects_for(
            table, who, *on, use=use, action=self.action, position=position
        )

    def plan(self, table: BladesTable, group: Group = ()) -> Plan:
        return plan(self, self.circumstances(table, group))

    def offers(self, table: BladesTable, planned: Plan) -> list[Choice]:
        """Those that would do something, and any that is taken and so must be droppable."""
        found, dots = planned.effects, table.dots(self.roller(table))
        useful = (b for b in found.offered if b in found.applied or not adds_nothing(b, self, dots))
        return effects.offer_choices(replace(found, offered=tuple(useful)))

    def following(self, table: BladesTable) -> Iterator[Line]:
        """The set-up that it follows, if any."""
        for label, set_up in set_ups(table).items() if self.setup_id else ():
            if set_up.id == self.setup_id:
                yield Line(label, "working", "Following")

    def helper_warning(self, table: BladesTable, planned: Plan) -> Line | None:
        helper = self.helper(table)
        return stress.warning(table, helper, planned.helper_stress) if helper else None

    def require_helper_spared(self, table: BladesTable) -> None:
        """Nobody is given a trauma by an assist that they have not agreed to."""
        if self.helper_named and (helper := self.helper(table)):
            way_on = "Use /roll prepare, where they can press Assist."
            if self.gathers:
                way_on = "If they agree, they mark it with /stress, and you add the die as a bonus."
            require(
                not self.helper_warning(table, self.plan(table)),
                f"Assisting would give {helper.name} a trauma, so that is their player's call. "
                + way_on,
            )

    def charge(self, table: BladesTable, planned: Plan, leading: Sum | None = None) -> None:
        """Mark all that the roll costs and earns. Its stress is one sum, for one trauma at most."""
        who, helper = self.roller(table), self.helper(table)
        who.engagement_die = who.worse_position = False
        who.opening_position = None
        if set_up := table.peek(SetUp, self.setup_id):
            table.rely_on(set_up)
        effects.spend(table, planned.effects)
        if parts := (*planned.costs.parts, *(leading.parts if leading else ())):
            why = ", ".join(part.label for part in parts)
            stress.mark_stress(table, who, Sum(parts).total, why)
        if helper and planned.helper_stress:
            stress.mark_stress(table, helper, planned.helper_stress, "assist")
        elif helper:
            table.tell(helps_freely(helper))
        effects.spend(table, planned.helper_effects)
        if self.price:
            table.tell(Line(self.price, label="Bargain"))
        if self.bargain_heat:
            add_heat(table, self.bargain_heat)
        if planned.position is Position.DESPERATE:
            self._mark_desperate(table, who)

    def _mark_desperate(self, table: BladesTable, who: BladesCharacter) -> None:
        if table.edition.has_desperate_ticks:
            numbers.mark(table, who, "desperate_xp", advancement.DESPERATE_TICKS)
        elif self.action:
            track = xp_field(table.content.attribute_of(self.action))
            numbers.mark(table, who, track, advancement.DESPERATE_TICKS)
        else:
            table.tell(Line("No action was named, so mark the desperate xp by hand.", "aside"))


def helps_freely(helper: BladesCharacter) -> Line:
    return Line(f"{helper.name} assists for no stress.")


def require_may_assist(roller: BladesCharacter, helper: BladesCharacter) -> None:
    require(helper is not roller, f"{roller.name} can't assist their own roll. Push instead.")
    require_in_play(helper)


def set_ups(table: BladesTable) -> dict[str, SetUp]:
    """By label. Each begins with its maker's name, so that typing the name finds it."""
    found = {}
    for set_up in table.all(SetUp):
        maker = shortened(table.get(BladesCharacter, set_up.character_id).name, limits.NAME - 10)
        gift = GIFTS[effect.SetUp(set_up.gives)].lower()
        found[f"{maker}: {table.content.label(set_up.action)}, {gift}"] = table.hold(set_up)
    return found
