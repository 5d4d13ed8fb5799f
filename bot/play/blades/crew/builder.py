"""The guide through a new crew: one card, which the players fill in together."""

from collections.abc import Iterator

from bot.play.blades.context import BladesContext
from bot.play.blades.crew import upgrades
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.crew.steps import ROLES, Founding, Step
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.guides import Guide, Question
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import MENU_SIZE, Choice, Form, Menu, Report, Style, Tone
from bot.play.factions.views import status_gauge
from bot.rules import limits
from bot.rules.blades import new_crew as rules
from bot.rules.blades.claims import EXAMPLE
from bot.rules.blades.new_crew import Extra, Role
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.refusal import require
from bot.rules.words import signed
from bot.store.blades.crews import Crew, Upgrade
from bot.store.cards import CardStatus

_STEPS = list(Step)
_FACTION = "A faction. A new name adds one"
_GUIDE = Guide(
    {
        Step.TYPE: Question("Type", "What kind of crew are you?", longest=limits.NAME),
        Step.REPUTATION: Question("Reputation", "What are you known for?"),
        Step.LAIR: Question("Lair", "Where is your lair?"),
        Step.GROUNDS: Question("Hunting grounds", "Where do you hunt?", optional=True),
        Step.CONTACT: Question(
            "Contact",
            "Who is your best contact?",
            "A name, then who they are: Osk, a clerk",
            optional=True,
        ),
        Step.ABILITY: Question("Ability", "Pick a crew ability"),
        Step.UPGRADES: Question("Upgrades", "Pick two upgrades", "Two, with a comma between"),
        Step.COHORT: Question(
            "Cohort",
            "Do you start with a cohort?",
            "A name, then what they are: Pell, an expert physicker",
            optional=True,
        ),
        Step.MAP: Question(
            "Claim map",
            "Pick a claim map",
            f"A crew type, or a grid: {EXAMPLE}",
            limits.SHEET_LINE,
            optional=True,
        ),
        **{
            step: Question(label, f"Which faction {label.lower()}?", _FACTION, optional=True)
            for step, label in (
                (Step.OWNER, "Owns your hunting grounds"),
                (Step.HELPER, "Helped you to an upgrade"),
                (Step.VICTIM, "Lost out by an upgrade"),
                (Step.FRIEND, "Likes your contact"),
                (Step.ENEMY, "Dislikes your contact"),
            )
        },
        Step.TERMS: Question("Terms", "Settle up with the factions", optional=True),
    },
    forms=(_STEPS[:5], _STEPS[5:9], list(ROLES)),
)
# Each extra has a label, a price, and the factions that it bears on.
_EXTRAS = {
    Extra.REPAY: ("Repay your helper", "1 coin, for status +2 in place of +1", {Role.HELPER}),
    Extra.SOOTHE: ("Soothe the loser", "1 coin, for status −1 in place of −2", {Role.VICTIM}),
    Extra.DEEPEN: ("Your contact matters more", "Status +2 and −2", {Role.FRIEND, Role.ENEMY}),
}


def _guide(ctx: BladesContext) -> Guide[Step]:
    # The lair is the first of the claims.
    needs = {Step.LAIR: Feature.CLAIMS, Step.MAP: Feature.CLAIMS, Step.COHORT: Feature.COHORTS}
    return _GUIDE.without([step for step, feature in needs.items() if not ctx.content.has(feature)])


def is_new(crew: Crew) -> bool:
    return not (crew.tier or crew.rep or crew.xp)


def is_on_offer(ctx: BladesContext, crew: Crew) -> bool:
    """Say whether to offer the guide. A crew begun by hand would get its first upgrades twice."""
    if not is_new(crew):
        return False
    card = NewCrewCard.latest(ctx)
    return not card.overtaken if card else not ctx.all(Upgrade)


@handler("crew.guide")
def start(ctx: BladesContext) -> Card:
    """Post the guide, or bring back the one that there is."""
    crew = _require_founder(ctx)
    ctx.entry.headline = f"{crew.name}: Opened the guide"
    if card := NewCrewCard.latest(ctx):
        card.row.status = CardStatus.OPEN
        return card.repost(ctx)
    require(is_on_offer(ctx, crew), f"{crew.name} has begun already. /crew edit changes it.")
    card = NewCrewCard()
    if crew.type:
        card.founding.answer(ctx, Step.TYPE, crew.type)
        card.move_on(ctx, Step.TYPE)
    return card.post(ctx)


def put_away(ctx: BladesContext) -> None:
    """Close the guide, since a crew that has had a payoff is made, whatever is left to ask."""
    if (card := NewCrewCard.latest(ctx)) and (card.is_open or not card.overtaken):
        card.overtaken = True
        card.founding.pay_up(ctx)
        card.close()
        card.redraw(ctx)


class NewCrewCard(Card):
    kind = "new-crew"
    pending = False
    shows_cancel = False

    step: Step = Step.TYPE
    founding: Founding = Founding()
    # A payoff has come since. Rep can be spent, so it does not show that a crew is no longer new.
    overtaken: bool = False

    def agreed(self, ctx: BladesContext) -> str:
        """Each control names its own step, so several people can answer at once."""
        return ""

    def view(self, ctx: BladesContext) -> Report:
        crew, answers = ctx.crew(), self.founding.answers(ctx)
        if self.is_done:
            return self._end(ctx, crew, answers)
        # A pack may have taken the step away since it was reached.
        step = self.step if self.step in _guide(ctx).steps else Step.TERMS
        last = step == Step.TERMS
        facts = self._summary(ctx, answers, small=not last)
        if step == Step.COHORT:
            facts.insert(0, Line("A cohort takes both upgrades, unless your crew type gives one."))
        if due := self.founding.due:
            short = self._shortfall(ctx)
            facts.append(Line(short, "warning") if short else Line(f"Done pays {due} coin."))
        report = _guide(ctx).ask(
            step,
            crew.name,
            facts,
            list(self._terms(ctx) if last else self._choices(ctx)),
            answered=bool(answers[step]),
            go=lambda other: self.target(self.go, other),
            form=self.target(self.open_form, step),
            done=self.target(self.finish),
        )
        if not last:
            steps = [
                Choice(q.label, each, answers[each]) for each, q in _guide(ctx).questions.items()
            ]
            report.controls = [*report.controls, self.menu("Go to a step", steps, self.jump)]
        report.footer = "Any player may answer."
        return report

    def _shortfall(self, ctx: BladesContext) -> str:
        due, has = self.founding.due, ctx.crew().coin
        said = f"The terms come to {due} coin, and the crew has {has}. Pay less, under Terms."
        return said if due > has else ""

    def _end(self, ctx: BladesContext, crew: Crew, answers: dict[Step, str]) -> Report:
        facts = self._summary(ctx, answers, small=self.overtaken)
        controls = [self.button("Change something", self.reopen)]
        if self.overtaken:
            return Report(f"How {crew.name} began", facts, tone=Tone.GOOD, controls=controls)
        if missing := _guide(ctx).warn_of_missing(self._complete(ctx)):
            controls = [self.button("Carry on", self.reopen, style=Style.MAIN)]
        return Report(
            f"{crew.name}: {'steps left' if missing else 'ready for a first score'}",
            [*missing, *facts],
            tone=Tone.WAITING if missing else Tone.GOOD,
            controls=controls,
            footer="The GM begins with /score start.",
        )

    def _complete(self, ctx: BladesContext) -> dict[Step, str]:
        """Return the answers, in which the upgrades count only if both boxes are spent."""
        answers, picked = self.founding.answers(ctx), self.founding.kept(ctx, Step.UPGRADES)
        if sum(upgrades.size_of(ctx, name) for name in picked) < rules.UPGRADE_BOXES:
            answers[Step.UPGRADES] = answers[Step.COHORT]
        return answers

    @card_action(toggle=True)
    def go(self, ctx: BladesContext, step: Step) -> None:
        _require_founder(ctx)
        self.step = step

    @card_action(toggle=True)
    def jump(self, ctx: BladesContext, step: Step) -> None:
        self.go(ctx, step)

    @card_action()
    def pick(self, ctx: BladesContext, step: Step, *picked: str) -> None:
        _require_founder(ctx)
        self._save(ctx, {step: ", ".join(picked)})
        self.move_on(ctx, step)

    @card_action(form=True)
    def open_form(self, ctx: BladesContext, step: Step) -> Form:
        crew = _require_founder(ctx)
        fields, opened = _guide(ctx).form_fields(step, self.founding.answers(ctx))
        return Form(crew.name, self.target(self.typed, step, opened), fields)

    @card_action()
    def typed(self, ctx: BladesContext, step: Step, opened: str, **texts: str) -> None:
        _require_founder(ctx)
        self._save(ctx, _guide(ctx).retyped(step, opened, texts))
        self.move_on(ctx, step, or_stay=True)

    @card_action()
    def pay(self, ctx: BladesContext, tribute: int) -> None:
        _require_founder(ctx)
        if tribute not in rules.TRIBUTE:
            raise Stale
        self.founding.tribute = tribute
        self._save(ctx, {})

    @card_action()
    def add_extras(self, ctx: BladesContext, *extras: Extra) -> None:
        _require_founder(ctx)
        self.founding.extras = list(extras)
        self._save(ctx, {})

    @card_action()
    def finish(self, ctx: BladesContext) -> None:
        ctx.require_player("finish the crew")
        require(not self._shortfall(ctx), self._shortfall(ctx))
        self.founding.pay_up(ctx)
        self.close()

    @card_action(afterwards=True)
    def reopen(self, ctx: BladesContext) -> None:
        ctx.entry.headline = f"{_require_founder(ctx).name}: Opened the guide"
        missing = _guide(ctx).missing(self._complete(ctx))
        self.row.status, self.step = CardStatus.OPEN, missing[0] if missing else Step.TYPE

    def move_on(self, ctx: BladesContext, step: Step, *, or_stay: bool = False) -> None:
        place = _guide(ctx).steps.index(step) + (0 if or_stay else 1)
        self.step = _guide(ctx).next_open(self.founding.answers(ctx), place) or Step.TERMS

    def _save(self, ctx: BladesContext, texts: dict[Step, str]) -> None:
        for step, text in texts.items():
            self.founding.answer(ctx, step, text)
            ctx.tell(*_guide(ctx).summary({step: text or "none"}, small=False))
        self.founding.settle(ctx)
        ctx.entry.headline = f"{ctx.crew().name}: Sheet updated"
        # The facts are only for the journal, since the view reads the sheet.
        ctx.take_facts()

    def _choices(self, ctx: BladesContext) -> Iterator[Menu]:
        if choices := self.founding.choices(ctx, self.step)[:MENU_SIZE]:
            most = rules.UPGRADE_BOXES if self.step == Step.UPGRADES else 1
            large = ", or one that takes several boxes" * (ctx.edition.upgrades_per_advance > 1)
            prompt = "Pick one" if most == 1 else f"Pick two{large}"
            yield self.menu(prompt, choices, self.pick, self.step, most=most)

    def _terms(self, ctx: BladesContext) -> Iterator[Menu]:
        named, deals = self.founding.factions(ctx), self.founding.deals
        purse = ctx.crew().coin + self.founding.paid
        has_choice = purse or self.founding.due
        if Role.OWNER in named and has_choice and self.founding.tribute is not None:
            tributes = [
                Choice(
                    f"Pay {coin} coin to hunt there",
                    coin,
                    f"Status {signed(status)}" if status else "Status stays",
                    coin == deals[Role.OWNER].coin,
                )
                for coin, status in rules.TRIBUTE.items()
                if coin <= purse
            ]
            yield self.menu("Pay for the hunting grounds", tributes, self.pay)
        extras = [
            Choice(label, extra, price, extra in self.founding.extras)
            for extra, (label, price, roles) in _EXTRAS.items()
            if roles & named.keys() and (has_choice or extra is Extra.DEEPEN)
        ]
        if extras:
            yield self.menu("Anything more?", extras, self.add_extras, fewest=0, most=len(extras))

    def _summary(self, ctx: BladesContext, answers: dict[Step, str], *, small: bool) -> list[Fact]:
        said = dict(answers)
        held = (*self.founding.kept(ctx, Step.TYPE), *self.founding.kept(ctx, Step.UPGRADES))
        rows = filter(None, (upgrades.row_of(ctx, name) for name in held))
        said[Step.UPGRADES] = ", ".join(upgrades.reading(ctx, row) for row in rows)
        deals, verb = self.founding.deals, "for" if self.founding.due else "paid"
        for role, faction in self.founding.factions(ctx).items():
            paid = f", {verb} {deals[role].coin} coin" if deals[role].coin else ""
            # Play has moved the statuses since, and this card tells how the crew began.
            status = "" if self.overtaken else f", {status_gauge(faction)}"
            said[Step(role)] = f"{faction.name}{status}{paid}"
        facts = _guide(ctx).summary(said, small=small)
        return facts if small else [*facts, coin_gauge(ctx, ctx.crew())]


def _require_founder(ctx: BladesContext) -> Crew:
    ctx.require_player("fill in the crew")
    crew = ctx.crew()
    card = NewCrewCard.latest(ctx)
    if not is_new(crew) or (card and card.overtaken):
        ctx.require_gm("change how the crew began, now that it has had a payoff, rep, xp or a Tier")
    return crew
