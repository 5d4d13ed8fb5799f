"""The terms of a character's action roll, read against their sheet as it is now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.play.blades.sheet import numbers
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import clock_for_roll, require_open
from bot.play.core.facts import Line
from bot.play.core.table import require_in_play
from bot.rules import limits, names
from bot.rules.blades import advancement, effect, harm
from bot.rules.blades.effect import Position, Push
from bot.rules.blades.rolls import ActionRoll, Circumstances, Plan, plan
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

GIFTS = {effect.SetUp.EFFECT: "+1 effect", effect.SetUp.POSITION: "Better position"}


@dataclass(frozen=True, kw_only=True)
class Texts:
    """What a roll's command gives as text: the names of rows, and a note."""

    character: str = ""
    assist: str = ""
    setup: str = ""
    clock: str = ""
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
            terms.follow(table, names.match(texts.setup, known.items(), "set-up", way_on=way_on))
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

    def follow(self, table: BladesTable, set_up: SetUp) -> None:
        own = set_up.character_id == self.character_id
        require(not own, "A set-up is for teammates, not for its maker.")
        self.setup_id = table.rely_on(set_up).id

    def must_endure(self, table: BladesTable) -> bool:
        """Whether severe harm stands in the way."""
        return not self.ignore_harm and harm.SEVERE in self.circumstances(table).harm

    def set_ignore_harm(self, table: BladesTable, ignore: bool) -> None:
        """A push to endure severe harm buys nothing once that is ignored."""
        if ignore and self.must_endure(table):
            self.pushes = [push for push in self.pushes if push is not Push.ENDURE]
        self.ignore_harm = ignore

    def circumstances(self, table: BladesTable, group: Sequence["Terms"] = ()) -> Circumstances:
        """In a `group`, whatever shifts one member's position shifts everyone's."""
        who, rollers = self.roller(table), [each.roller(table) for each in group or [self]]
        setback = ""
        if worse := next((each for each in rollers if each.worse_position), None):
            setback = f"{worse.name}'s earlier consequence" if group else "earlier consequence"
        setup = None
        if set_up := table.peek(SetUp, self.setup_id):
            helped = rollers if set_up.gives == effect.SetUp.POSITION else [who]
            if all(each.id != set_up.character_id for each in helped):
                setup = effect.SetUp(set_up.gives)
        return Circumstances(
            table.edition,
            dots=who.dots,
            harm=harm.levels(who.harm_slots),
            assisted=self.helper(table) is not None,
            setup=setup,
            engagement_die=who.engagement_die,
            setback=setback,
            push_and_bargain=table.setting(table.edition.push_and_bargain),
        )

    def plan(self, table: BladesTable, group: Sequence["Terms"] = ()) -> Plan:
        return plan(self, self.circumstances(table, group))

    def following(self, table: BladesTable) -> Iterator[Line]:
        """The set-up that it follows, if any."""
        for label, set_up in set_ups(table).items() if self.setup_id else ():
            if set_up.id == self.setup_id:
                yield Line(label, label="Following")

    def charge(self, table: BladesTable, planned: Plan) -> None:
        """Mark all that the roll costs and earns, whatever its dice say."""
        who, helper = self.roller(table), self.helper(table)
        who.engagement_die = who.worse_position = False
        if planned.stress:
            mark_stress(table, who, planned.stress, "push")
        if helper:
            mark_stress(table, helper, planned.helper_stress, "assist")
        if self.price:
            table.tell(Line(self.price, label="Bargain"))
        if self.bargain_heat:
            add_heat(table, self.bargain_heat)
        if planned.position is not Position.DESPERATE:
            return
        if field := advancement.desperate_field(self.action, table.edition):
            numbers.mark(table, who, field, advancement.DESPERATE_TICKS)
        else:
            table.tell(Line("No action was named, so mark the desperate xp by hand.", "aside"))


def require_may_assist(roller: BladesCharacter, helper: BladesCharacter) -> None:
    require(helper is not roller, f"{roller.name} can't assist their own roll. Push instead.")
    require_in_play(helper)


def set_ups(table: BladesTable) -> dict[str, SetUp]:
    """By label. Each begins with its maker's name, so that typing the name finds it."""
    found = {}
    for set_up in table.all(SetUp):
        maker = shortened(table.get(BladesCharacter, set_up.character_id).name, limits.NAME - 10)
        gift = GIFTS[effect.SetUp(set_up.gives)].lower()
        found[f"{maker}: {set_up.action.capitalize()}, {gift}"] = table.hold(set_up)
    return found
