"""The consequence card. Nothing lands until it is answered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.consequences import edits, resistance
from bot.play.blades.consequences.threat import Threat
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import phrases
from bot.play.blades.rolls.panels import PanelledCard
from bot.play.blades.sheet import abilities, effects, harm, loads, teammates
from bot.play.core.cards import card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import Stale
from bot.play.core.report import Button, Choice, Control, Form, Menu, Report, Style, Tone
from bot.rules.blades import armour
from bot.rules.blades.consequences import Consequence, Kind, resist_mode
from bot.rules.blades.edition import Resist
from bot.rules.blades.harm import add_harm
from bot.rules.blades.resistance import Resistance
from bot.rules.refusal import Refusal, require
from bot.rules.sheet_line import key
from bot.store.blades.characters import BladesCharacter

_NOTHING = "It would change nothing, so there is nothing to resist."
_MODES = {Resist.REDUCE: "Make resisting only reduce it", Resist.AVOID: "Let resisting avoid it"}


def deal(
    ctx: BladesContext, character: BladesCharacter, consequence: Consequence, text: str = ""
) -> "ConsequenceCard":
    """Post a consequence for the character to answer."""
    threat = Threat(consequence=consequence, text=text)
    mode = resist_mode(None, ctx.edition, ctx.settings)
    return ConsequenceCard(character_id=character.id, threat=threat, mode=mode).post(ctx)


class ConsequenceCard(PanelledCard):
    kind = "consequence"

    character_id: int
    threat: Threat
    # The GM named this attribute. With None the player picks one, starting from `suggested`.
    attribute: str | None = None
    suggested: str = ""
    picked: str = ""
    mode: Resist = Resist.AVOID
    # Resist uses the abilities with these names.
    use: Sequence[str] = ()
    # This ability makes the consequence harder to resist for whoever rolled.
    dared: str = ""
    # The character stepped in for another: the one with `protected_id`, or else a cohort.
    protects: bool = False
    protected_id: int | None = None
    # The threat behind the card has been pushed against, so it can't be resisted again.
    pushed: bool = False
    answer: str = ""
    reduced: bool = False
    landed: bool = False

    @classmethod
    def awaiting(cls, ctx: BladesContext, who: BladesCharacter) -> list["ConsequenceCard"]:
        """Return a character's open consequences, oldest first."""
        return [card for card in cls.open_ones(ctx) if card.character_id == who.id]

    def victim(self, ctx: BladesContext) -> BladesCharacter:
        return ctx.get(BladesCharacter, self.character_id)

    def resistance(self, ctx: BladesContext, attribute: str | None = None) -> Resistance:
        content, is_harm = ctx.content, self.threat.consequence.kind is Kind.HARM
        bodily = content.rules.resists_harm_with if is_harm else None
        counter = content.counters.get(key(self.threat.counter))
        likely = (
            attribute,
            self.attribute,
            self.picked,
            counter.resisted_with if counter else None,
            bodily,
            self.suggested,
            *content.attributes,
        )
        return Resistance(
            ctx.sheet(self.victim(ctx)),
            next(each for each in likely if each in content.attributes),
            self.use,
            protects=self.protects,
            dared="" if self.protects else self.dared,
            may_be_harm=is_harm,
        )

    def view(self, ctx: BladesContext) -> Report:
        who = self.victim(ctx)
        if self.is_done and self.answer:
            is_in_log = self.landed and self.threat.consequence.kind is Kind.HARM
            said = [] if is_in_log else [Line(self.threat.text)]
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
        if self.threat.changes_nothing(ctx, who):
            facts = [*self.threat.facts(ctx, who), Line(_NOTHING), *self.log]
            buttons = [self.button("Take it", self.take), self.button("GM", self.show_panel)]
            return Report(heading, facts, byline, Tone.WAITING, controls=buttons)
        resisting = self.resistance(ctx)
        facts = [*self.threat.facts(ctx, who), *self._prospect(ctx, resisting), *self.log]
        if self.reduced:
            facts.append(Line("What is left still needs an answer.", "strong"))
        controls: list[Control] = [
            *self._menus(ctx, resisting),
            *self._buttons(ctx, who, resisting),
        ]
        wanted = f"{who.name} has a consequence to answer."
        report = Report(heading, facts, byline, Tone.WAITING, controls=controls, wanted=wanted)
        return replace(report, footer=self.threat.clock_now(ctx, who))

    def _prospect(self, ctx: BladesContext, resisting: Resistance) -> Iterator[Fact]:
        """Yield what Resist would do."""
        found, pool = resisting.effects, resisting.pool
        verb = resistance.verb(ctx)
        label = f"{verb} to {'reduce' if self._left_by(ctx, resisting) else 'avoid'} it"
        if futile := self._why_futile(ctx, resisting):
            yield Line(futile, "warning")
        elif found.armour:
            yield Line(f"{found.used[0]}, for special armour and no roll", label=label)
        else:
            rolls = f"{pool.parts[0].label} {max(pool.total, 0)}d"
            yield Line(rolls, label=label if ctx.edition.resistance else verb)
            if pool.parts[1:]:
                yield Line(phrases.parts(pool), "working")
            yield Line(resistance.forecast(resisting))
        if not found.armour:
            yield from phrases.abilities(found)
        yield from phrases.lapsed(self.use, found)

    def _menus(self, ctx: BladesContext, resisting: Resistance) -> Iterator[Menu]:
        content, found = resisting.sheet.content, resisting.effects
        if offered := effects.offer_choices(found):
            yield self.menu("Use an ability", offered, self.choose, fewest=0, most=len(offered))
        if self.attribute not in content.attributes and not (
            found.armour or self._why_futile(ctx, resisting)
        ):
            choices = []
            for each in content.attributes:
                size = replace(resisting, attribute=each).pool.total
                choices.append(Choice(f"{content.label(each)} {max(size, 0)}d", each))
            yield self.menu(
                f"{resistance.verb(ctx)} with another attribute", choices, self.resist_with
            )

    def _buttons(
        self, ctx: BladesContext, who: BladesCharacter, resisting: Resistance
    ) -> Iterator[Button]:
        found = resisting.effects
        if not self._why_futile(ctx, resisting):
            yield self.button(resistance.verb(ctx), self.resist, style=Style.MAIN)
        if armour.next_box(loads.armour_of(ctx, who), ctx.edition):
            yield self.button("Armour", self.use_armour)
        yield self.button("Take it", self.take, style=Style.DANGER)
        in_words = not who.special_armour_used and abilities.has_special_armour(ctx, who)
        if in_words or any(each.armour for each in found.offered):
            yield self.button("Special armour", self.use_armour, True)
        if ctx.edition.has_protect:
            yield self.button("Protect", self.protect)
        yield self.button("GM", self.show_panel)

    def waits_on(self, ctx: BladesContext) -> list[BladesCharacter | None]:
        return [None if self.threat.is_blank else self.victim(ctx)]

    def _require_said(self) -> None:
        require(not self.threat.is_blank, "The GM has yet to say what it is. Nothing was spent.")

    def _require_worth_stopping(self, ctx: BladesContext) -> None:
        self._require_said()
        who = self.victim(ctx)
        require(not self.threat.changes_nothing(ctx, who), f"{_NOTHING} Press Take it.")

    def _why_futile(self, ctx: BladesContext, resisting: Resistance) -> str:
        """Return a sentence if a resistance roll could do no good."""
        if self.pushed and not (self.protects or resisting.effects.armour):
            return "This threat has already been pushed against."
        left, level = self._left_by(ctx, resisting), self.threat.size.level
        if resisting.effects.armour or not (left and left.level):
            return ""
        slots = resisting.sheet.harm_slots
        if add_harm(slots, left.level, "").level < add_harm(slots, level, "").level:
            return ""
        return f"Level {left.level} is full, so resisting would leave the harm as it is."

    def resist_by(
        self,
        ctx: BladesContext,
        attribute: str | None = None,
        use: Sequence[str] = (),
        dice: int | None = None,
        bonus: int = 0,
    ) -> str:
        """Roll or spend special armour, with `use` or else the card's own. Gives a headline."""
        self._require_worth_stopping(ctx)
        if attribute and self.attribute in ctx.content.attributes and not ctx.is_gm:
            named = ctx.content.label(str(self.attribute))
            require(
                attribute == self.attribute,
                f"The GM named {named} for this one. Leave attribute out.",
            )
        resisting = replace(self.resistance(ctx, attribute), dice=dice, bonus=bonus)
        resisting = resisting.using(use) if use else resisting
        found, left = resisting.effects, self._left_by(ctx, resisting)
        found.check()
        require(not (futile := self._why_futile(ctx, resisting)), futile)
        if found.armour:
            effects.pay(ctx, found)
            self.use = []
            self._blunt(ctx, found.used[0], left)
            return f"{'Reduced' if self.is_open else 'Avoided'} by {found.used[0]}"
        headline = resistance.roll(ctx, resisting)
        self._settle(ctx, f"{resistance.verb(ctx).lower()}ed", left)
        return headline

    def _left_by(self, ctx: BladesContext, resisting: Resistance) -> Consequence | None:
        return self.threat.after_resisting(ctx, self.victim(ctx), resisting.mode(self.mode))

    def _blunt(self, ctx: BladesContext, by: str, left: Consequence | None) -> None:
        """Apply armour. What it leaves stays open, for another box or a resistance roll."""
        if left is None:
            self._settle(ctx, f"met with {by}", None)
            return
        ctx.entry.headline = f"{self.victim(ctx).name}: {self.threat.label}, reduced by {by}"
        ctx.tell(Line(f"Reduced by {by}."))
        self.threat.consequence, self.reduced = left, True

    def _settle(self, ctx: BladesContext, answer: str, left: Consequence | None) -> None:
        who = self.victim(ctx)
        self.answer, self.landed = answer, left is not None
        if left is None:
            ctx.tell(Line("Avoided."))
        else:
            if left != self.threat.size:
                ctx.tell(Line("Reduced."))
            self.threat.land(ctx, who, left)
        ctx.entry.headline = f"{who.name}: {self.threat.label}, {answer}"
        self.close()

    @card_action()
    def resist(self, ctx: BladesContext) -> None:
        ctx.pressed_for(self.character_id)
        self.resist_by(ctx)

    @card_action(toggle=True)
    def resist_with(self, ctx: BladesContext, attribute: str) -> None:
        ctx.pressed_for(self.character_id)
        self.picked = ctx.content.attribute(attribute)

    @card_action(toggle=True)
    def choose(self, ctx: BladesContext, *picked: str) -> None:
        ctx.pressed_for(self.character_id)
        self.use = self.resistance(ctx).using(picked).use

    @card_action()
    def use_armour(self, ctx: BladesContext, special: bool = False) -> None:
        who = ctx.pressed_for(self.character_id)
        self._require_worth_stopping(ctx)
        before = loads.armour_of(ctx, who)
        after = armour.use_armour(before, ctx.edition, special=special)
        if special and (ability := self._armour_ability(ctx, who)):
            self.resist_by(ctx, use=[ability])
            return
        if not special:
            loads.declare_armour(ctx, who, before.used)
        harm.set_armour(ctx, who, after)
        box = "special armour" if special else armour.next_box(before, ctx.edition)
        self._blunt(ctx, str(box), self.threat.after_resisting(ctx, who, self.mode))

    def _armour_ability(self, ctx: BladesContext, who: BladesCharacter) -> str:
        """Return the ability that Special armour means, or nothing if it may be text only."""
        fitting = [each.name for each in self.resistance(ctx).ask(()).offered if each.armour]
        if picked := [name for name in fitting if name in self.use]:
            return picked[0]
        if abilities.has_special_armour(ctx, who):
            return ""
        if not fitting:
            raise Refusal(f"{who.name} has no ability that spends special armour on this.")
        require(not fitting[1:], "Several abilities could do that. Pick one in the card's menu.")
        return fitting[0]

    @card_action()
    def take(self, ctx: BladesContext) -> None:
        ctx.pressed_for(self.character_id, even_retired=True)
        self._require_said()
        self._settle(ctx, "taken", self.threat.size)

    @card_action()
    def protect(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        if not ctx.edition.has_protect:
            raise Stale
        target = self.victim(ctx)
        who = teammates.presser(ctx, character_id, self.target(self.protect), [target.id])
        require(who is not target, f"It is already {who.name}'s. A teammate can press Protect.")
        first = self.protected_id if self.protects else target.id
        self.character_id, self.use, self.picked = who.id, [], ""
        self.protects = who.id != first
        self.protected_id = first if self.protects else None
        ctx.tell(Line(f"{who.name} steps in to protect {target.name}."))
        ctx.entry.headline = f"{who.name} protects {target.name}"
        return teammates.picked(who, character_id)

    @card_action(form=True)
    def show_panel(self, ctx: BladesContext) -> Report:
        ctx.require_gm("change a consequence")
        controls = [self.button("Edit", self.ask_edit), self.button("Cancel", self.call_off)]
        if ctx.edition.resistance:
            other = Resist.AVOID if self.mode is Resist.REDUCE else Resist.REDUCE
            controls.insert(0, self.button(_MODES[other], self.set_mode, other))
        return Report("Change the consequence", controls=controls, private=True, replaces=True)

    @card_action(toggle=True)
    def set_mode(self, ctx: BladesContext, mode: Resist) -> Report:
        ctx.require_gm("say whether resisting avoids or reduces it")
        self.mode = resist_mode(mode, ctx.edition, ctx.settings)
        return self.show_panel(ctx)

    @card_action(form=True)
    def ask_edit(self, ctx: BladesContext) -> Form:
        ctx.require_gm("edit a consequence")
        return Form(self.threat.heading, self.target(self.edit), edits.fields(ctx, self.threat))

    @card_action(toggle=True)
    def edit(
        self, ctx: BladesContext, *, text: str = "", clock: str = "", **typed: str
    ) -> Report | None:
        ctx.require_gm("edit a consequence")
        old, self.threat = self.threat, edits.read(ctx, self.threat, text, clock, typed)
        if not old.is_blank:
            return None
        # Only a new message calls the player.
        self.repost(ctx)
        return Report(f"{old.heading}: see below", tone=Tone.SPENT, replaces=True)
