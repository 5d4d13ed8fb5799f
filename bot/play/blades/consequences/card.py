"""The consequence card. Nothing lands until it is answered."""

from collections.abc import Iterator

from bot.play.blades import teammates
from bot.play.blades.consequences import resistance
from bot.play.blades.consequences.threat import TICKING_KINDS, Threat
from bot.play.blades.sheet import harm
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import require_open
from bot.play.core import forms
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.presses import Stale
from bot.play.core.report import Blank, Choice, Control, Form, Report, Style, Tone
from bot.rules.blades import armour
from bot.rules.blades.actions import Attribute
from bot.rules.blades.consequences import Consequence, Kind, resist_mode, resisted
from bot.rules.blades.edition import Resist
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.clocks import Clock

UNSAID = "Say what happens, or give it a clock or heat. Otherwise there is nothing to resist."
_SIZES = ("level", "ticks", "segments", "heat")
_MODES = {Resist.REDUCE: "Make resisting only reduce it", Resist.AVOID: "Let resisting avoid it"}


def deal(
    table: BladesTable, character: BladesCharacter, consequence: Consequence, text: str = ""
) -> "ConsequenceCard":
    """Post a consequence for them to answer."""
    threat = Threat(consequence=consequence, text=text)
    mode = resist_mode(None, table.edition, table.settings)
    return ConsequenceCard(character_id=character.id, threat=threat, mode=mode).post(table)


class ConsequenceCard(Card):
    kind = "consequence"
    family = "Blades"

    character_id: int
    threat: Threat
    # None leaves it to the player, starting from `suggested`.
    attribute: Attribute | None = None
    suggested: Attribute = Attribute.INSIGHT
    mode: Resist = Resist.AVOID
    answer: str = ""
    reduced: bool = False
    landed: bool = False

    @classmethod
    def awaiting(cls, table: BladesTable, who: BladesCharacter) -> list["ConsequenceCard"]:
        """Their open consequences, oldest first."""
        return [card for card in cls.open_ones(table) if card.character_id == who.id]

    @property
    def resisted_with(self) -> Attribute:
        bodily = self.threat.consequence.kind is Kind.HARM
        return self.attribute or (Attribute.PROWESS if bodily else self.suggested)

    def view(self, table: BladesTable) -> Report:
        who = table.get(BladesCharacter, self.character_id)
        if self.is_done and self.answer:
            said = [] if self.threat.consequence.kind is Kind.HARM else [Line(self.threat.text)]
            tone = Tone.BAD if self.landed else Tone.GOOD
            return Report(
                f"{self.threat.heading}: {self.answer}", [*said, *self.log], who.name, tone
            )
        byline = f"A consequence for {who.name}"
        if self.threat.is_blank:
            unsaid = [Line("The GM has yet to say what it is.")]
            edit = self.button("Edit", self.ask_edit, style=Style.MAIN)
            return Report(self.threat.heading, unsaid, byline, Tone.WAITING, controls=[edit])
        pool = resistance.pool_of(who, self.resisted_with)
        odds = resistance.forecast(pool.total, who, table.edition)
        verb_does = f"Resist to {self.mode} it" if table.edition.resistance else "Resist"
        facts = [
            *self.threat.facts(table),
            Line(f"{self.resisted_with.label} {pool.total}d, {odds}", label=verb_does),
            *self.log,
        ]
        if self.reduced:
            facts.append(Line("What is left still needs an answer.", "strong"))
        controls = list(self._controls(table, who))
        return Report(self.threat.heading, facts, byline, Tone.WAITING, controls=controls)

    def _controls(self, table: BladesTable, who: BladesCharacter) -> Iterator[Control]:
        if self.attribute is None:
            pools = {each: resistance.pool_of(who, each).total for each in Attribute}
            choices = [Choice(f"{each.label} {pools[each]}d", each) for each in Attribute]
            yield self.menu("Resist with another attribute", choices, self.resist_with)
        yield self.button("Resist", self.resist, style=Style.MAIN)
        yield self.button("Armour", self.use_armour)
        if armour.has_special(harm.armour_of(who), table.edition):
            yield self.button("Special armour", self.use_armour, True)
        yield self.button("Take it", self.take, style=Style.DANGER)
        if table.edition.has_protect:
            yield self.button("Protect", self.protect)
        if table.edition.resistance:
            other = Resist.AVOID if self.mode is Resist.REDUCE else Resist.REDUCE
            yield self.button(_MODES[other], self.set_mode, other)
        yield self.button("Edit", self.ask_edit)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter | None]:
        return [None if self.threat.is_blank else table.get(BladesCharacter, self.character_id)]

    def require_said(self) -> None:
        require(not self.threat.is_blank, "The GM has yet to say what it is. Nothing was spent.")

    def resist_by(self, table: BladesTable, who: BladesCharacter, pool: Sum) -> str:
        """Roll, pay and close. Gives the price in words."""
        self.require_said()
        roll = resistance.resist(table, who, pool)
        self._settle(table, who, "resisted", resisted(self.threat.size, self.mode))
        return resistance.price(roll, table.edition)

    def _settle(
        self, table: BladesTable, who: BladesCharacter, answer: str, left: Consequence | None
    ) -> None:
        self.answer, self.landed = answer, left is not None
        if left is None:
            table.tell(Line("Avoided."))
        else:
            if left != self.threat.size:
                table.tell(Line("Reduced."))
            self.threat.land(table, who, left)
        table.entry.headline = f"{who.name}: {self.threat.label}, {answer}"
        self.close()

    @verb()
    def resist(self, table: BladesTable) -> None:
        self.resist_with(table, self.resisted_with)

    @verb()
    def resist_with(self, table: BladesTable, attribute: Attribute) -> None:
        who = table.pressed_for(self.character_id)
        self.resist_by(table, who, resistance.pool_of(who, attribute))

    @verb()
    def use_armour(self, table: BladesTable, special: bool = False) -> None:
        who = table.pressed_for(self.character_id)
        self.require_said()
        before = harm.armour_of(who)
        box = "special armour" if special else armour.next_box(before, table.edition)
        harm.set_armour(table, who, armour.use_armour(before, table.edition, special=special))
        if left := resisted(self.threat.size, self.mode):
            # The card stays open, for another box or a resistance roll.
            table.entry.headline = f"{who.name}: {self.threat.label}, reduced by {box}"
            table.tell(Line(f"Reduced by {box}."))
            self.threat.consequence, self.reduced = left, True
        else:
            self._settle(table, who, f"met with {box}", None)

    @verb()
    def take(self, table: BladesTable) -> None:
        who = table.act_as(table.get(BladesCharacter, self.character_id), even_retired=True)
        self.require_said()
        self._settle(table, who, "taken", self.threat.size)

    @verb()
    def protect(self, table: BladesTable, character_id: int = 0) -> Report | None:
        if not table.edition.has_protect:
            raise Stale
        target = table.get(BladesCharacter, self.character_id)
        who = teammates.presser(table, character_id, self.target(self.protect), [target.id])
        if isinstance(who, Report):
            return who
        require(who is not target, f"It is already {who.name}'s. A teammate can press Protect.")
        self.character_id = who.id
        table.tell(Line(f"{who.name} steps in to protect {target.name}."))
        table.entry.headline = f"{who.name} protects {target.name}"
        return teammates.picked(who, character_id)

    @verb(toggle=True)
    def set_mode(self, table: BladesTable, mode: Resist) -> None:
        table.require_gm("say whether resisting avoids or reduces it")
        self.mode = resist_mode(mode, table.edition, table.settings)

    @verb(toggle=True)
    def aim(self, table: BladesTable, clock_id: int) -> None:
        table.require_gm("pick the clock")
        require_open(table, table.get(Clock, clock_id))
        self.threat.clock_id = clock_id

    @verb(form=True)
    def ask_edit(self, table: BladesTable) -> Form:
        table.require_gm("edit a consequence")
        threat, size = self.threat, self.threat.consequence
        blanks = [Blank("text", "What happens", threat.text)]
        if size.kind is Kind.HARM:
            blanks.append(
                Blank("level", "Level, 1 to 4", str(size.level), required=True, longest=1)
            )
        if size.kind in TICKING_KINDS:
            named = threat.new_clock
            if clock := table.peek(Clock, threat.clock_id):
                named = f"{clock.name} (hidden)" if clock.hidden else clock.name
            ticks = str(size.ticks) if named or size.ticks else ""
            blanks += [
                Blank("clock", "Clock", named, longest=100),
                Blank("ticks", "Ticks on it", ticks, longest=2),
                Blank(
                    "segments",
                    "Segments, if it is a new clock",
                    str(threat.segments or ""),
                    longest=2,
                ),
            ]
        if size.kind is Kind.COMPLICATION:
            blanks.append(Blank("heat", "Heat", str(size.heat or ""), longest=2))
        return Form(threat.heading, self.target(self.edit), blanks)

    @verb(toggle=True)
    def edit(
        self, table: BladesTable, *, text: str = "", clock: str = "", **typed: str
    ) -> Report | None:
        table.require_gm("edit a consequence")
        old = self.threat
        sizes = {name: forms.number(typed.get(name, ""), name.capitalize()) for name in _SIZES}
        if old.consequence.kind is Kind.HARM and sizes["level"] is None:
            sizes["level"] = old.consequence.level
        self.threat = Threat.read(table, old.consequence.kind, text, clock=clock, **sizes)
        self.threat.result_id = old.result_id
        require(not self.threat.is_blank, UNSAID)
        if not old.is_blank:
            return None
        # Only a new message calls the player.
        self.repost(table)
        return Report(f"{old.heading}: see below", tone=Tone.SPENT, replaces=True)
