"""The group card: others join by button, the best roll counts, and the leader pays for failures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import bargains, stakes
from bot.play.blades.rolls.group_roll import GroupRoll
from bot.play.blades.rolls.preparation import Preparation, assisting, bonus_dice
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.terms import Terms, Texts, offer_choices
from bot.play.blades.sheet import effects, teammates
from bot.play.blades.sheet.away import NoticesAbsence
from bot.play.core.cards import card_action
from bot.play.core.handlers import Stale
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Control,
    Form,
    FormField,
    Menu,
    RefusalWithButtons,
    Report,
    Style,
    Tone,
    dismissal,
)
from bot.rules.blades import offers
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.group import Group
from bot.rules.blades.rolls import ActionRoll
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort

_MOST_MEMBERS = 12
_MOST_COHORTS = 4
_SHARED = ("action", "position", "effect", "factors", "setup_id", "threats")
# In the menu of offers, this stands for the cohorts where a character's id would be.
_COHORTS = 0


def lead(ctx: BladesContext, roll: ActionRoll, texts: Texts) -> "GroupCard":
    """Post a group action for others to join."""
    terms = Terms.read(ctx, ctx.character(texts.character), roll, texts)
    return GroupCard(members=[terms], log=ctx.take_facts()).post(ctx)


class GroupCard(Preparation, NoticesAbsence):
    kind = "group"

    # The leader comes first, and then the others as they joined.
    members: list[Terms]
    cohort_ids: Sequence[int] = ()
    # These cohorts act outside their types.
    outside_ids: Sequence[int] = ()
    # The leader has taken these offers for the cohorts.
    cohort_use: Sequence[str] = ()
    # These helpers were warned that assisting brings a trauma.
    warned_ids: Sequence[int] = ()

    def rollers(self, ctx: BladesContext) -> list[Terms]:
        others = ((t, ctx.peek(BladesCharacter, t.character_id)) for t in self.members[1:])
        return [self.members[0], *(terms for terms, who in others if who and not who.retired)]

    def _load(self, ctx: BladesContext) -> GroupRoll:
        sent = [cohort for each in self.cohort_ids if (cohort := ctx.peek(Cohort, each))]
        terms = self.rollers(ctx)
        frozen = [c.frozen.sent_outside() if c.id in self.outside_ids else c.frozen for c in sent]
        group = Group([each.roller(ctx, terms) for each in terms], frozen, self.cohort_use)
        return GroupRoll(ctx, group, terms, sent)

    def unwarned_helpers(self, ctx: BladesContext) -> list[BladesCharacter]:
        present = self.rollers(ctx)
        return [
            helper
            for terms in present
            if (helper := terms.helper(ctx))
            and helper.id not in self.warned_ids
            and terms.helper_warning(ctx, present)
        ]

    def next_to_act(self, ctx: BladesContext) -> list[BladesCharacter]:
        """Call the others to join, and the leader once somebody has."""
        others = [who for who in ctx.present() if who.id != self.members[0].character_id]
        is_alone = not (self.rollers(ctx)[1:] or self.cohort_ids)
        return others if others and is_alone else super().next_to_act(ctx)

    def view(self, ctx: BladesContext) -> Report:
        first = self.members[0]
        title, byline = f"Group {first.label(ctx.content)}", f"{first.character(ctx).name} leads"
        if self.is_done:
            return Report(title, byline=byline, tone=Tone.SPENT)
        loaded = self._load(ctx)
        controls: list[Control] = [
            *self._menus(ctx, loaded.group),
            self.button("Roll", self.roll, style=Style.MAIN),
            self.button("Join", self.join, style=Style.ON),
            self.threats_button()
            if ctx.content.has_threat_rolls
            else self.button("Push", self.push),
            self.button("Assist", self.assist, new_row=True),
            *self.last_buttons(),
        ]
        at_stake, *rest = loaded.facts()
        facts = [at_stake, *self.question(), *rest, *self.log]
        wanted = Report.wanted if self.members[1:] else "Will you join?"
        return Report(title, facts, byline, Tone.WAITING, controls=controls, wanted=wanted)

    def _menus(self, ctx: BladesContext, group: Group) -> Iterator[Menu]:
        """An offer is taken or dropped alone, since each belongs to another player."""
        offered = [
            _theirs(roller.sheet.name, roller.sheet.id, choice)
            for roller in group.members
            for choice in offer_choices(roller)
        ]
        led = {
            c.label: c for plan in group.cohort_plans for c in effects.offer_choices(plan.effects)
        }
        offered += [_theirs("Cohorts", _COHORTS, choice) for choice in led.values()]
        if offered:
            yield self.menu("Use an ability", offered[:MENU_SIZE], self.use)
        able = [c for c in ctx.all(Cohort) if c.harm < CohortHarm.DEAD or c.id in self.cohort_ids]
        if choices := [Choice(c.name, c.id, chosen=c.id in self.cohort_ids) for c in able]:
            choices = sorted(choices, key=lambda choice: not choice.chosen)[:MENU_SIZE]
            yield self.menu("Bring a cohort", choices, self.bring, fewest=0, most=_MOST_COHORTS)

    def own_controls(self, ctx: BladesContext, terms: Terms) -> Iterator[Control]:
        who = terms.character_id
        yield self.menu("Bonus dice", stakes.bonuses(terms.bonus), self.choose_bonus, who)
        if terms is self.members[0] and (sent := self._load(ctx).cohorts):
            choices = [Choice(c.name, c.id, chosen=c.id in self.outside_ids) for c in sent]
            prompt = "Cohorts outside their types"
            yield self.menu(prompt, choices, self.send_outside, fewest=0, most=len(choices))
        if terms.has_bargain:
            yield self.button("Strike bargain", self.strike, who)
        yield self.button("Bargain", self.ask_bargain)
        if terms is not self.members[0]:
            yield self.button("Leave", self.leave, who)

    def gm_controls(self, ctx: BladesContext) -> Iterator[Control]:
        yield self.button("Bargain", self.ask_bargain)

    def onlookers_panel(self, ctx: BladesContext) -> Report:
        return Report("More", controls=[self.button("Bargain", self.ask_bargain)], private=True)

    def _member(self, ctx: BladesContext, character_id: int) -> Terms:
        found = [terms for terms in self.rollers(ctx) if terms.character_id == character_id]
        require(found, "They are no longer in this group action.")
        return found[0]

    @card_action(toggle=True)
    def join(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        """Add a character to the group. A helper who joins stops assisting."""
        inside = [terms.character_id for terms in self.members]
        who = teammates.presser(ctx, character_id, self.target(self.join), inside)
        if who.id in inside[1:]:
            leave = self.button("Leave", self.leave, who.id)
            raise RefusalWithButtons(f"{who.name} is already in this group action.", leave)
        require(who.id not in inside, f"{who.name} is already in this group action, and leads it.")
        require(len(inside) < _MOST_MEMBERS, f"A group holds {_MOST_MEMBERS} at most.")
        self._stop_helping(who.id)
        shared = {name: getattr(self.members[0], name) for name in _SHARED}
        self.members.append(Terms(character_id=who.id, **shared))
        return teammates.picked(who, character_id)

    @card_action(toggle=True)
    def leave(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        terms = self.pressers_terms(ctx, character_id, self.target(self.leave))
        require(terms is not self.members[0], "The leader can't leave. Cancel the card instead.")
        self.members.remove(terms)
        return teammates.picked(terms.character(ctx), character_id)

    @card_action(toggle=True)
    def push(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        """Push for a die, or with severe harm to take part. A second press takes it back."""
        terms = self.pressers_terms(ctx, character_id, self.target(self.push))
        push = terms.roller(ctx).usual_push
        terms.set_push(ctx, push, push not in terms.pushes)
        return teammates.picked(terms.character(ctx), character_id)

    @card_action(toggle=True)
    def choose_bonus(self, ctx: BladesContext, character_id: int, bonus: int) -> Report:
        terms = self.terms_of(ctx, character_id)
        terms.bonus = bonus_dice(bonus)
        return self.panel(ctx, terms)

    @card_action(toggle=True)
    def use(self, ctx: BladesContext, picked: str) -> None:
        if picked.count(" ") < 2 or not picked.split()[0].isdecimal():
            raise Stale
        whose, way, name = picked.split(" ", 2)
        group, added = self._load(ctx).group, [name] if way == "+" else []
        if int(whose) != _COHORTS:
            terms = self.terms_of(ctx, int(whose))
            used = terms.roller(ctx, self.rollers(ctx)).plan.effects.used
            terms.take(ctx, [*(n for n in used if n != name), *added], self.rollers(ctx))
            return
        self.leaders_terms(ctx)
        asks = map(group.ask_for, group.cohorts)
        fitting = [ask for ask in asks if name in (each.name for each in ask(()).offered)]
        require(fitting, f"{name} is no longer on offer.")
        offers.taken(fitting[0], added)
        self.cohort_use = [*(n for n in self.cohort_use if n != name), *added]

    @card_action(toggle=True)
    def bring(self, ctx: BladesContext, *cohort_ids: int) -> None:
        self.leaders_terms(ctx)
        self.cohort_ids = sorted({ctx.get(Cohort, each).id for each in cohort_ids})

    @card_action(toggle=True)
    def send_outside(self, ctx: BladesContext, *cohort_ids: int) -> Report:
        leader = self.leaders_terms(ctx)
        self.outside_ids = cohort_ids
        return self.panel(ctx, leader)

    @card_action(toggle=True)
    def assist(
        self, ctx: BladesContext, character_id: int = 0, member_id: int = 0
    ) -> Report | None:
        """Let someone who is not rolling give a die to someone who is."""
        present = self.rollers(ctx)
        inside = [terms.character_id for terms in present]
        helper = teammates.presser(ctx, character_id, self.target(self.assist), inside)
        require(
            helper.id not in inside, f"{helper.name} is rolling, so can't assist. Push instead."
        )
        helped = [terms for terms in present if terms.helper_id == helper.id]
        free = [t for t in present if not t.helper(ctx) and member_id in (0, t.character_id)]
        require(helped or free, "They already have a helper, and a roll takes one.")
        if not helped and len(free) > 1:
            choices = [Choice(t.character(ctx).name, t.character_id) for t in free]
            menu = self.menu("Pick a teammate", choices, self.assist, helper.id)
            return Report("Who gets the die?", controls=[menu], private=True, replaces=True)
        terms = (helped or free)[0]
        self._stop_helping(helper.id)
        terms.take_help(ctx, helper)
        if warning := terms.helper_warning(ctx, present):
            self.warned_ids = [*self.warned_ids, helper.id]
        if warning or helped:
            drop = self.button("Drop the assist", self.drop_assist, helper.id)
            return assisting(helper, warning, drop)
        return teammates.picked(helper, character_id)

    @card_action(toggle=True)
    def drop_assist(self, ctx: BladesContext, helper_id: int) -> Report:
        helper = ctx.get(BladesCharacter, helper_id)
        if not ctx.owns(helper):
            self.leaders_terms(ctx)
        self._stop_helping(helper_id)
        return dismissal(f"{helper.name} is not assisting")

    def _stop_helping(self, helper_id: int) -> None:
        self.warned_ids = [each for each in self.warned_ids if each != helper_id]
        for terms in self.members:
            if terms.helper_id == helper_id:
                terms.helper_id = None

    @card_action(form=True)
    def ask_bargain(self, ctx: BladesContext) -> Form:
        rollers = [terms.character(ctx) for terms in self.rollers(ctx)]
        usual = next((who for who in rollers if ctx.owns(who)), rollers[0])
        choices = [Choice(who.name, who.id, chosen=who is usual) for who in rollers]
        whose = FormField("member", "Who gets the die", required=True, choices=choices)
        fields = [whose, *bargains.fields(ctx, rollers)]
        return Form("Offer a Devil's Bargain", self.target(self.bargain), fields)

    @card_action(toggle=True)
    def bargain(self, ctx: BladesContext, *, member: int, **typed: str) -> Report:
        terms = self._member(ctx, member)
        terms.offer_bargain(ctx, **typed)
        self.call_to_bargain(ctx, terms)
        if ctx.owns(terms.character(ctx)):
            return self.panel(ctx, terms)
        return dismissal("The bargain is on the card")

    @card_action(toggle=True)
    def strike(self, ctx: BladesContext, character_id: int) -> Report:
        terms = self.terms_of(ctx, character_id)
        terms.strike_bargain()
        return self.panel(ctx, terms)

    @card_action()
    def roll(self, ctx: BladesContext) -> ResultCard:
        self.leaders_terms(ctx)
        for helper in self.unwarned_helpers(ctx):
            raise RefusalWithButtons(
                f"Assisting would give {helper.name} a trauma. Their player must press Assist to "
                "agree to that.",
                self.button("Drop the assist", self.drop_assist, helper.id),
            )
        self.close_to_roll(ctx)
        result = self._load(ctx).roll()
        result.outside_ids = self.outside_ids
        return result


def _theirs(name: str, character_id: int, offer: Choice) -> Choice:
    what = f"drop {offer.label}" if offer.chosen else offer.label
    label = f"{shortened(name, 20)}: {what}"
    value = f"{character_id} {'-' if offer.chosen else '+'} {offer.value}"
    return replace(offer, label=label, value=value, chosen=False)
