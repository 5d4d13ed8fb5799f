"""The consequence card. Nothing lands until it is answered."""

from collections.abc import Iterator, Sequence

from bot.play.blades import effects, loads, phrases, teammates
from bot.play.blades.consequences import edits, resistance
from bot.play.blades.consequences.resistance import Resistance
from bot.play.blades.consequences.threat import Threat
from bot.play.blades.rolls import offers
from bot.play.blades.rolls.panels import PanelledCard
from bot.play.blades.sheet import abilities, harm
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import require_open
from bot.play.core.cards import verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale
from bot.play.core.report import Button, Choice, Control, Form, Menu, Report, Style, Tone
from bot.rules.blades import armour
from bot.rules.blades.consequences import Consequence, Kind, resist_mode, resisted
from bot.rules.blades.edition import Resist
from bot.rules.blades.effects import Effects, SpecialArmour
from bot.rules.refusal import Refusal, require
from bot.store.blades.characters import BladesCharacter
from bot.store.clocks import Clock

_MODES = {Resist.REDUCE: "Make resisting only reduce it", Resist.AVOID: "Let resisting avoid it"}


def deal(
    table: BladesTable, character: BladesCharacter, consequence: Consequence, text: str = ""
) -> "ConsequenceCard":
    """Post a consequence for them to answer."""
    threat = Threat(consequence=consequence, text=text)
    mode = resist_mode(None, table.edition, table.settings)
    return ConsequenceCard(character_id=character.id, threat=threat, mode=mode).post(table)


class ConsequenceCard(PanelledCard):
    kind = "consequence"

    character_id: int
    threat: Threat
    # None leaves it to the player, starting from `suggested`.
    attribute: str | None = None
    suggested: str = ""
    mode: Resist = Resist.AVOID
    # The offers that Resist takes.
    use: Sequence[str] = ()
    # The ability that makes it harder to resist, for whoever rolled.
    dared: str = ""
    # They took it for someone else: this character, or with no id, a cohort.
    protects: bool = False
    protected_id: int | None = None
    answer: str = ""
    reduced: bool = False
    landed: bool = False

    @classmethod
    def awaiting(cls, table: BladesTable, who: BladesCharacter) -> list["ConsequenceCard"]:
        """Their open consequences, oldest first."""
        return [card for card in cls.open_ones(table) if card.character_id == who.id]

    def resistance(self, table: BladesTable, attribute: str | None = None) -> Resistance:
        content, is_harm = table.content, self.threat.consequence.kind is Kind.HARM
        bodily = content.rules.resists_harm_with if is_harm else None
        likely = (attribute, self.attribute, bodily, self.suggested, *content.attributes)
        return Resistance(
            table,
            table.get(BladesCharacter, self.character_id),
            next(each for each in likely if each in content.attributes),
            protects=self.protects,
            dared="" if self.protects else self.dared,
            may_be_harm=is_harm,
        )

    def view(self, table: BladesTable) -> Report:
        who = table.get(BladesCharacter, self.character_id)
        if self.is_done and self.answer:
            said = [] if self.threat.consequence.kind is Kind.HARM else [Line(self.threat.text)]
            tone = Tone.BAD if self.landed else Tone.GOOD
            return Report(
                f"{self.threat.heading}: {self.answer}", [*said, *self.log], who.name, tone
            )
        heading, byline = self.threat.heading, f"A consequence for {who.name}"
        if self.threat.is_blank:
            unsaid = [Line("The GM has yet to say what it is.")]
            edit = self.button("Edit", self.ask_edit, style=Style.MAIN)
            buttons = [edit, self.button("Cancel", self.cancel)]
            return Report(heading, unsaid, byline, Tone.WAITING, controls=buttons)
        resisting = self.resistance(table)
        found = offers.standing(resisting.ask, self.use)
        facts = [*self.threat.facts(table, who), *self._prospect(resisting, found), *self.log]
        if self.reduced:
            facts.append(Line("What is left still needs an answer.", "strong"))
        controls: list[Control] = [
            *self._menus(resisting, found),
            *self._buttons(table, who, found),
        ]
        return Report(heading, facts, byline, Tone.WAITING, controls=controls)

    def _prospect(self, resisting: Resistance, found: Effects) -> Iterator[Fact]:
        """What Resist would do."""
        table = resisting.table
        if found.armour:
            left = self._left_by(found.armour)
            label = f"Resist to {'reduce' if left else 'avoid'} it"
            yield Line(f"{found.used[0]}, for special armour and no roll", label=label)
        else:
            pool, left = resisting.pool(found), resisted(self.threat.size, self.mode)
            label = f"Resist to {'reduce' if left else 'avoid'} it"
            rolls = f"{pool.parts[0].label} {max(pool.total, 0)}d"
            yield Line(rolls, label=label if table.edition.resistance else "Resist")
            if pool.parts[1:]:
                yield Line(phrases.sources(pool).partition(": ")[2], "working")
            yield Line(resisting.forecast(found, pool))
        yield from offers.lapsed(self.use, found)

    def _menus(self, resisting: Resistance, found: Effects) -> Iterator[Menu]:
        content = resisting.table.content
        if offered := effects.offer_choices(found):
            yield self.menu("Use an ability", offered, self.choose, fewest=0, most=len(offered))
        if self.attribute not in content.attributes and not found.armour:
            choices = []
            for each in content.attributes:
                other = resisting.using(each)
                size = other.pool(offers.standing(other.ask, self.use)).total
                choices.append(Choice(f"{content.label(each)} {max(size, 0)}d", each))
            yield self.menu("Resist with another attribute", choices, self.resist_with)

    def _buttons(
        self, table: BladesTable, who: BladesCharacter, found: Effects
    ) -> Iterator[Button]:
        yield self.button("Resist", self.resist, style=Style.MAIN)
        if armour.next_box(harm.armour_of(who), table.edition):
            yield self.button("Armour", self.use_armour)
        yield self.button("Take it", self.take, style=Style.DANGER)
        in_words = not who.special_armour_used and abilities.has_special_armour(table, who)
        if in_words or any(boon.armour for boon in found.offered):
            yield self.button("Special armour", self.use_armour, True)
        if table.edition.has_protect:
            yield self.button("Protect", self.protect)
        yield self.button("GM", self.show_panel)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter | None]:
        return [None if self.threat.is_blank else table.get(BladesCharacter, self.character_id)]

    def require_said(self) -> None:
        require(not self.threat.is_blank, "The GM has yet to say what it is. Nothing was spent.")

    def resist_by(
        self,
        table: BladesTable,
        attribute: str | None = None,
        use: Sequence[str] = (),
        dice: int | None = None,
        bonus: int = 0,
    ) -> str:
        """Roll or spend special armour, with `use` or else the card's own. Gives a headline."""
        self.require_said()
        if attribute and self.attribute in table.content.attributes and not table.is_gm:
            named = table.content.label(str(self.attribute))
            require(
                attribute == self.attribute,
                f"The GM named {named} for this one. Leave attribute out.",
            )
        resisting = self.resistance(table, attribute)
        found = resisting.ask(use) if use else offers.standing(resisting.ask, self.use)
        found.check()
        if found.armour:
            self._spend_special(table, found, found.armour)
            return f"{'Reduced' if self.is_open else 'Avoided'} by {found.used[0]}"
        roll = resisting.roll(found, resisting.pool(found, dice, bonus))
        self._settle(table, resisting.who, "resisted", resisted(self.threat.size, self.mode))
        return f"Resisted: {resistance.price(roll, table.edition, found.total('stress'))}"

    def _left_by(self, use: SpecialArmour) -> Consequence | None:
        modes = {SpecialArmour.RESIST: Resist.AVOID, SpecialArmour.REDUCE: Resist.REDUCE}
        return resisted(self.threat.size, modes.get(use, self.mode))

    def _spend_special(self, table: BladesTable, found: Effects, use: SpecialArmour) -> None:
        effects.pay(table, found)
        self.use = []
        self._blunt(table, found.used[0], self._left_by(use))
        spared = table.peek(BladesCharacter, self.protected_id)
        if use == SpecialArmour.PROTECT and self.is_open and spared and not spared.retired:
            # They help from afar, so what is left is not theirs to bear.
            self.character_id, self.protects, self.protected_id = spared.id, False, None

    def _blunt(self, table: BladesTable, by: str, left: Consequence | None) -> None:
        """What armour leaves stays open, for another box or a resistance roll."""
        who = table.get(BladesCharacter, self.character_id)
        if left is None:
            self._settle(table, who, f"met with {by}", None)
            return
        table.entry.headline = f"{who.name}: {self.threat.label}, reduced by {by}"
        table.tell(Line(f"Reduced by {by}."))
        self.threat.consequence, self.reduced = left, True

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
        table.pressed_for(self.character_id)
        self.resist_by(table)

    @verb()
    def resist_with(self, table: BladesTable, attribute: str) -> None:
        table.pressed_for(self.character_id)
        self.resist_by(table, table.content.attribute(attribute))

    @verb(toggle=True)
    def choose(self, table: BladesTable, *picked: str) -> None:
        table.pressed_for(self.character_id)
        self.use = offers.taken(self.resistance(table).ask, picked)

    @verb()
    def use_armour(self, table: BladesTable, special: bool = False) -> None:
        who = table.pressed_for(self.character_id)
        self.require_said()
        before = harm.armour_of(who)
        after = armour.use_armour(before, table.edition, special=special)
        if special and (ability := self._armour_ability(table, who)):
            self.resist_by(table, use=[ability])
            return
        if not special:
            loads.declare_armour(table, who, before.used)
        harm.set_armour(table, who, after)
        box = "special armour" if special else armour.next_box(before, table.edition)
        self._blunt(table, str(box), resisted(self.threat.size, self.mode))

    def _armour_ability(self, table: BladesTable, who: BladesCharacter) -> str:
        """The ability that Special armour means, or nothing where it may be one in words."""
        fitting = [boon.name for boon in self.resistance(table).ask(()).offered if boon.armour]
        if picked := [name for name in fitting if name in self.use]:
            return picked[0]
        if abilities.has_special_armour(table, who):
            return ""
        if not fitting:
            raise Refusal(f"{who.name} has no ability that spends special armour on this.")
        require(not fitting[1:], "Several abilities could do that. Pick one in the card's menu.")
        return fitting[0]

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
        first = self.protected_id if self.protects else target.id
        self.character_id, self.use, self.protects = who.id, [], who.id != first
        self.protected_id = first if self.protects else None
        table.tell(Line(f"{who.name} steps in to protect {target.name}."))
        table.entry.headline = f"{who.name} protects {target.name}"
        return teammates.picked(who, character_id)

    @verb(form=True)
    def show_panel(self, table: BladesTable) -> Report:
        table.require_gm("change a consequence")
        controls = [self.button("Edit", self.ask_edit), self.button("Cancel", self.call_off)]
        if table.edition.resistance:
            other = Resist.AVOID if self.mode is Resist.REDUCE else Resist.REDUCE
            controls.insert(0, self.button(_MODES[other], self.set_mode, other))
        return Report("Change the consequence", controls=controls, private=True, replaces=True)

    @verb(toggle=True)
    def set_mode(self, table: BladesTable, mode: Resist) -> Report:
        table.require_gm("say whether resisting avoids or reduces it")
        self.mode = resist_mode(mode, table.edition, table.settings)
        return self.show_panel(table)

    @verb(toggle=True)
    def aim(self, table: BladesTable, clock_id: int) -> None:
        table.require_gm("pick the clock")
        require_open(table, table.get(Clock, clock_id))
        self.threat.clock_id = clock_id

    @verb(form=True)
    def ask_edit(self, table: BladesTable) -> Form:
        table.require_gm("edit a consequence")
        return Form(self.threat.heading, self.target(self.edit), edits.blanks(table, self.threat))

    @verb(toggle=True)
    def edit(
        self, table: BladesTable, *, text: str = "", clock: str = "", **typed: str
    ) -> Report | None:
        table.require_gm("edit a consequence")
        old, self.threat = self.threat, edits.read(table, self.threat, text, clock, typed)
        if not old.is_blank:
            return None
        # Only a new message calls the player.
        self.repost(table)
        return Report(f"{old.heading}: see below", tone=Tone.SPENT, replaces=True)
