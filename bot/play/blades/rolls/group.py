"""The group card: others join by button, the best roll counts, and the leader pays for failures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades import effects, phrases, teammates
from bot.play.blades.rolls import cohort as cohorts
from bot.play.blades.rolls import offers, stakes
from bot.play.blades.rolls.group_roll import GroupRoll
from bot.play.blades.rolls.preparation import BARGAIN, Preparation, assisting, bonus_dice
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.table import BladesTable
from bot.play.core.cards import verb
from bot.play.core.presses import Stale
from bot.play.core.report import (
    MENU_SIZE,
    Blank,
    Choice,
    Control,
    Form,
    Menu,
    Report,
    Stuck,
    Style,
    Tone,
    dismissal,
)
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.rolls import ActionRoll
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort

_MOST_MEMBERS = 12
_MOST_COHORTS = 4
_SHARED = ("action", "position", "effect", "factors", "setup_id")
# In the menu of offers, this stands for the cohorts where a character's id would be.
_COHORTS = 0


def lead(table: BladesTable, roll: ActionRoll, texts: Texts) -> "GroupCard":
    """Post a group action for others to join."""
    terms = Terms.read(table, table.character(texts.character), roll, texts)
    return GroupCard(members=[terms], log=table.take_facts()).post(table)


class GroupCard(Preparation):
    kind = "group"

    # The leader, then the others as they joined.
    members: list[Terms]
    cohort_ids: Sequence[int] = ()
    # The offers that the leader has taken for the cohorts.
    cohort_use: Sequence[str] = ()
    # The helpers who were told of the trauma that assisting brings.
    warned_ids: Sequence[int] = ()

    def rollers(self, table: BladesTable) -> list[Terms]:
        others = ((t, table.peek(BladesCharacter, t.character_id)) for t in self.members[1:])
        return [self.members[0], *(terms for terms, who in others if who and not who.retired)]

    def _standing(self, table: BladesTable) -> GroupRoll:
        sent = [cohort for each in self.cohort_ids if (cohort := table.peek(Cohort, each))]
        return GroupRoll.of(table, self.rollers(table), sent, self.cohort_use)

    def unwarned_helpers(self, table: BladesTable) -> list[BladesCharacter]:
        present = self.rollers(table)
        return [
            helper
            for terms in present
            if (helper := terms.helper(table))
            and helper.id not in self.warned_ids
            and terms.helper_warning(table, terms.plan(table, present))
        ]

    def view(self, table: BladesTable) -> Report:
        first = self.members[0]
        title, byline = f"Group {first.label(table.content)}", f"{first.roller(table).name} leads"
        if self.is_done:
            return Report(title, byline=byline, tone=Tone.SPENT)
        group = self._standing(table)
        at_stake = phrases.at_stake(group.members[0][1].position, first.effect)
        controls: list[Control] = [
            *self._menus(table, group),
            self.button("Roll", self.roll, style=Style.MAIN),
            self.button("Join", self.join, style=Style.ON),
            self.button("Push", self.push),
            self.button("Assist", self.assist, new_row=True),
            *self.last_buttons(),
        ]
        facts = [at_stake, *self.question(), *group.facts(), *self.log]
        return Report(title, facts, byline, Tone.WAITING, controls=controls)

    def _menus(self, table: BladesTable, group: GroupRoll) -> Iterator[Menu]:
        """An offer is taken or dropped alone, since each belongs to another player."""
        offered = [
            _theirs(terms.roller(table).name, terms.character_id, choice)
            for terms, plan in group.members
            for choice in terms.offers(table, plan)
        ]
        led = {c.label: c for _, plan in group.cohorts for c in effects.offer_choices(plan.effects)}
        offered += [_theirs("Cohorts", _COHORTS, choice) for choice in led.values()]
        if offered:
            yield self.menu("Use an ability", offered[:MENU_SIZE], self.use)
        able = [c for c in table.all(Cohort) if c.harm < CohortHarm.DEAD or c.id in self.cohort_ids]
        if choices := [Choice(c.name, c.id, chosen=c.id in self.cohort_ids) for c in able]:
            choices = sorted(choices, key=lambda choice: not choice.chosen)[:MENU_SIZE]
            yield self.menu("Bring a cohort", choices, self.bring, fewest=0, most=_MOST_COHORTS)

    def own_controls(self, table: BladesTable, terms: Terms) -> Iterator[Control]:
        who = terms.character_id
        yield self.menu("Bonus dice", stakes.bonuses(terms.bonus), self.choose_bonus, who)
        if terms.price:
            yield self.button("Strike bargain", self.strike, who)
        yield self.button("Bargain", self.ask_bargain)
        if terms is not self.members[0]:
            yield self.button("Leave", self.leave, who)

    def gm_controls(self, table: BladesTable) -> Iterator[Control]:
        yield self.button("Bargain", self.ask_bargain)

    def onlookers_panel(self, table: BladesTable) -> Report:
        return Report("More", controls=[self.button("Bargain", self.ask_bargain)], private=True)

    def _member(self, table: BladesTable, character_id: int) -> Terms:
        found = [terms for terms in self.rollers(table) if terms.character_id == character_id]
        require(found, "They are no longer in this group action.")
        return found[0]

    @verb(toggle=True)
    def join(self, table: BladesTable, character_id: int = 0) -> Report | None:
        """A helper who joins stops assisting."""
        inside = [terms.character_id for terms in self.members]
        who = teammates.presser(table, character_id, self.target(self.join), inside)
        if isinstance(who, Report):
            return who
        if who.id in inside[1:]:
            leave = self.button("Leave", self.leave, who.id)
            raise Stuck(f"{who.name} is already in this group action.", leave)
        require(who.id not in inside, f"{who.name} is already in this group action, and leads it.")
        require(len(inside) < _MOST_MEMBERS, f"A group holds {_MOST_MEMBERS} at most.")
        self._stop_helping(who.id)
        shared = {name: getattr(self.members[0], name) for name in _SHARED}
        self.members.append(Terms(character_id=who.id, **shared))
        return teammates.picked(who, character_id)

    @verb(toggle=True)
    def leave(self, table: BladesTable, character_id: int = 0) -> Report | None:
        terms = self.pressers_terms(table, character_id, self.target(self.leave))
        if isinstance(terms, Report):
            return terms
        require(terms is not self.members[0], "The leader can't leave. Cancel the card instead.")
        self.members.remove(terms)
        return teammates.picked(terms.roller(table), character_id)

    @verb(toggle=True)
    def push(self, table: BladesTable, character_id: int = 0) -> Report | None:
        """For a die; with severe harm, to take part at all. A second press takes it back."""
        terms = self.pressers_terms(table, character_id, self.target(self.push))
        if isinstance(terms, Report):
            return terms
        push = terms.usual_push(table)
        terms.set_push(table, push, push not in terms.pushes)
        return teammates.picked(terms.roller(table), character_id)

    @verb(toggle=True)
    def ignore_harm(self, table: BladesTable, character_id: int = 0) -> Report | None:
        terms = self.pressers_terms(table, character_id, self.target(self.ignore_harm))
        if isinstance(terms, Report):
            return terms
        terms.set_ignore_harm(not terms.ignore_harm)
        return teammates.picked(terms.roller(table), character_id)

    @verb(toggle=True)
    def choose_bonus(self, table: BladesTable, character_id: int, bonus: int) -> Report:
        terms = self.terms_of(table, character_id)
        terms.bonus = bonus_dice(bonus)
        return self.panel(table, terms)

    @verb(toggle=True)
    def use(self, table: BladesTable, picked: str) -> None:
        if picked.count(" ") < 2 or not picked.split()[0].isdecimal():
            raise Stale
        whose, way, name = picked.split(" ", 2)
        group, added = self._standing(table), [name] if way == "+" else []
        if int(whose) != _COHORTS:
            terms = self.terms_of(table, int(whose))
            used = next(plan.effects.used for each, plan in group.members if each is terms)
            terms.take(table, [*(n for n in used if n != name), *added], self.rollers(table))
            return
        leader = table.pressed_for(self.members[0].character_id)
        fits = [(c, p) for c, p in group.cohorts if name in (b.name for b in p.effects.offered)]
        require(fits, f"{name} is no longer on offer.")
        offers.taken(cohorts.ask(table, fits[0][0], leader, fits[0][1].position), added)
        self.cohort_use = [*(n for n in self.cohort_use if n != name), *added]

    @verb(toggle=True)
    def bring(self, table: BladesTable, *cohort_ids: int) -> None:
        table.pressed_for(self.members[0].character_id)
        self.cohort_ids = sorted({table.get(Cohort, each).id for each in cohort_ids})

    @verb(toggle=True)
    def assist(
        self, table: BladesTable, character_id: int = 0, member_id: int = 0
    ) -> Report | None:
        """Someone who is not rolling gives a die to one who is."""
        present = self.rollers(table)
        inside = [terms.character_id for terms in present]
        helper = teammates.presser(table, character_id, self.target(self.assist), inside)
        if isinstance(helper, Report):
            return helper
        require(
            helper.id not in inside, f"{helper.name} is rolling, so can't assist. Push instead."
        )
        helped = [terms for terms in present if terms.helper_id == helper.id]
        free = [t for t in present if not t.helper(table) and member_id in (0, t.character_id)]
        require(helped or free, "They already have a helper, and a roll takes one.")
        if not helped and len(free) > 1:
            choices = [Choice(t.roller(table).name, t.character_id) for t in free]
            menu = self.menu("Pick a teammate", choices, self.assist, helper.id)
            return Report("Who gets the die?", controls=[menu], private=True, replaces=True)
        terms = (helped or free)[0]
        self._stop_helping(helper.id)
        terms.take_help(helper)
        if warning := terms.helper_warning(table, terms.plan(table, present)):
            self.warned_ids = [*self.warned_ids, helper.id]
        if warning or helped:
            drop = self.button("Drop the assist", self.drop_assist, helper.id)
            return assisting(helper, warning, drop)
        return teammates.picked(helper, character_id)

    @verb(toggle=True)
    def drop_assist(self, table: BladesTable, helper_id: int) -> Report:
        helper = table.get(BladesCharacter, helper_id)
        if not table.owns(helper):
            table.pressed_for(self.members[0].character_id)
        self._stop_helping(helper_id)
        title = f"{helper.name} is not assisting"
        return dismissal(title)

    def _stop_helping(self, helper_id: int) -> None:
        self.warned_ids = [each for each in self.warned_ids if each != helper_id]
        for terms in self.members:
            if terms.helper_id == helper_id:
                terms.helper_id = None

    @verb(form=True)
    def ask_bargain(self, table: BladesTable) -> Form:
        rollers = [terms.roller(table) for terms in self.rollers(table)]
        usual = next((who for who in rollers if table.owns(who)), rollers[0])
        choices = [Choice(who.name, who.id, chosen=who is usual) for who in rollers]
        whose = Blank("member", "Who gets the die", required=True, choices=choices)
        return Form("Offer a Devil's Bargain", self.target(self.bargain), [whose, *BARGAIN])

    @verb(toggle=True)
    def bargain(self, table: BladesTable, *, member: int, price: str, heat: str = "") -> Report:
        terms = self._member(table, member)
        terms.offer_bargain(table, price, heat)
        if table.owns(terms.roller(table)):
            return self.panel(table, terms)
        return dismissal("The bargain is on the card")

    @verb(toggle=True)
    def strike(self, table: BladesTable, character_id: int) -> Report:
        terms = self.terms_of(table, character_id)
        terms.bargain, terms.bargain_heat = "", 0
        return self.panel(table, terms)

    @verb()
    def roll(self, table: BladesTable) -> ResultCard:
        table.pressed_for(self.members[0].character_id)
        for helper in self.unwarned_helpers(table):
            raise Stuck(
                f"Assisting would give {helper.name} a trauma. Their player must press Assist to "
                "agree to that.",
                self.button("Drop the assist", self.drop_assist, helper.id),
            )
        self.close()
        table.tell(*(fact for fact in self.log if fact not in table.story.told))
        return self._standing(table).roll()


def _theirs(name: str, character_id: int, offer: Choice) -> Choice:
    what = f"drop {offer.label}" if offer.chosen else offer.label
    label = f"{shortened(name, 20)}: {what}"
    value = f"{character_id} {'-' if offer.chosen else '+'} {offer.value}"
    return replace(offer, label=label, value=value, chosen=False)
