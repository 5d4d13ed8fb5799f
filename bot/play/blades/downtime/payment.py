"""Taking an activity: counting it, and paying for one that is not free."""

from typing import Any
from urllib.parse import parse_qs, urlencode

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.downtime import activities, phase
from bot.play.blades.downtime.allowance import activities_left, load_allowance, use_benefit
from bot.play.blades.downtime.work import ACTIVITIES, Request, Work
from bot.play.blades.sheet.numbers import mark
from bot.play.core.cards import card_action
from bot.play.core.facts import Line, Note
from bot.play.core.handlers import handler
from bot.play.core.report import Button, Report, Result, Style, Target, Tone
from bot.rules import names
from bot.rules.blades import downtime as rules
from bot.rules.blades.activities import Activity
from bot.rules.blades.allowance import Allowance, Benefit
from bot.rules.blades.downtime import EXTRA_ACTIVITY_PRICE, Payment
from bot.rules.blades.effect import Push
from bot.rules.blades.sheet import Sheet
from bot.rules.refusal import Refusal, require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort
from bot.store.blades.downtime import ActivityTaken
from bot.store.clocks import Clock

PAYMENTS = {Payment.COIN: "Coin", Payment.CREW_COIN: "Crew coin", Payment.REP: "Rep"}
_MOST_SPARES_SHOWN = 2
# A button's id holds 100 characters, and this many are left for a command's options.
_LONGEST_OPTIONS = 55


def take_typed(
    ctx: BladesContext,
    /,
    activity: Activity,
    *,
    character: str,
    pay: Payment | None,
    clock: str = "",
    question: str = "",
    cohort: str = "",
    action: str = "",
    use: str = "",
    push: Push | None = None,
    **fields: Any,
) -> Result:
    """Take an activity by its command. Any other option is the `Request` field of its name."""
    pushes, abilities = [push] if push else [], names.comma_list(use)
    request = Request(
        activity=activity, action=action or None, pushes=pushes, use=abilities, **fields
    )
    rules.check_activity(request.activity, ctx.edition)
    # A command that began a project is often sent again, to go on with it.
    begun = (Clock.folded == names.fold(clock), Clock.segments == request.segments, ~Clock.hidden)
    if request.segments is not None and ctx.first(Clock, *begun):
        request.segments = None
    if request.segments is not None:
        request.asset = clock
    elif clock:
        request.clock_id = _project(ctx, clock).id
    if cohort:
        request.cohort_id = ctx.find(Cohort, cohort).id
    if question:
        request.question = Note(question, ctx.caller.user_id)
    who = ctx.character(character)
    if not request.flashback:
        phase.current(ctx, _in_flashback(who, request))
    return take(ctx, who, request, pay)


def _in_flashback(who: BladesCharacter, request: Request) -> Target:
    """Put the command in a button, since a refusal stores nothing. A long one opens its form."""
    given = request.model_dump(mode="json", exclude_defaults=True, exclude={"activity"})
    options = urlencode(given, doseq=True)
    if len(options) > _LONGEST_OPTIONS:
        return Target(phase.ASK, (True, request.activity, who.id))
    return redo.target(who.id, request.activity, options)


@handler("downtime.redo")
def redo(ctx: BladesContext, character_id: int, activity: Activity, options: str) -> Result:
    """Take a typed activity in a flashback. Its card asks for the price before anything is paid."""
    given = {k: v if k in ("pushes", "use") else v[0] for k, v in parse_qs(options).items()}
    request = Request.model_validate({**given, "activity": activity, "flashback": True})
    return take(ctx, ctx.pressed_for(character_id), request, None)


def _project(ctx: BladesContext, typed: str) -> Clock:
    try:
        return ctx.find(Clock, typed)
    except names.Missing as missing:
        raise Refusal(f"{missing} To start it as a new project, give its segments too.") from None


def take(
    ctx: BladesContext, who: BladesCharacter, request: Request, pay: Payment | None, spare: str = ""
) -> Result:
    """Carry out an activity, or ask how it is paid for. `spare` is the key of one to claim."""
    work = begun(ctx, who, request)
    work.check()
    work.require_possible()
    allowance, sheet = load_allowance(ctx), ctx.sheet(who)
    if request.cohort_id and request.activity != Activity.COHORT:
        return _carry_out(work, None, _for_a_cohort(allowance, request))
    spares = allowance.claimable(sheet, flashback=request.flashback)
    if claimed := next((each for each in spares if each.key == spare), None):
        return _carry_out(work, None, claimed)
    if not request.flashback and allowance.free_left(sheet):
        if pay:
            ctx.tell(Line("This activity was free, so nothing was paid.", "aside"))
        return _carry_out(work, None)
    require(not spare, "That spare activity has been taken. Pay another way.")
    work.require_worth_paying()
    if pay:
        return _carry_out(work, pay)
    if not request.flashback and (own := allowance.own_spares(sheet)):
        return _carry_out(work, None, own[0])
    if not spares:
        require_means(sheet, request)
    return ExtraActivityCard(character_id=who.id, request=request).post(ctx)


def begun(ctx: BladesContext, who: BladesCharacter, request: Request) -> Work:
    """Make the activity's `Work`, or refuse if the character can take none now."""
    rules.check_activity(request.activity, ctx.edition)
    if request.flashback:
        require_flashback(ctx)
    else:
        phase.current(ctx)
    require(
        not who.away,
        f"{who.name} is away ({who.away.lower()}), and takes no activity. Back in play, on their "
        "sheet, brings them back.",
    )
    return ACTIVITIES[request.activity](ctx, who, request)


def require_flashback(ctx: BladesContext) -> None:
    require(
        ctx.edition.activity_in_flashback,
        f"In {ctx.edition.title} a flashback can't be a downtime activity. Use /flashback.",
    )
    require(not phase.under_way(ctx), "It is downtime now, so this needs no flashback.")


def require_means(sheet: Sheet, request: Request) -> None:
    if all(has < EXTRA_ACTIVITY_PRICE for has in rules.means(sheet).values()):
        none_free = "" if request.flashback else f"{sheet.name} has no free activity left. "
        lacks = "neither coin nor rep" if Payment.REP in rules.means(sheet) else "none"
        raise Refusal(
            f"{none_free}{price_of(sheet, request)}, but {sheet.name} has no coin, and the crew "
            f"has {lacks}."
        )


def price_of(sheet: Sheet, request: Request) -> str:
    what = "An activity in a flashback" if request.flashback else "An extra activity"
    return f"{what} costs {rules.extra_price(sheet.content)}"


def _for_a_cohort(allowance: Allowance, request: Request) -> Benefit:
    require(not request.flashback, "A cohort takes no activity in a flashback.")
    given = allowance.for_cohorts()
    require(
        given and request.activity in rules.COHORT_ACTIVITIES,
        "No cohort has an activity left. It takes a crew ability that gives them one.",
    )
    return given[0]


def _carry_out(work: Work, pay: Payment | None, spare: Benefit | None = None) -> Result:
    ctx, who, request = work.ctx, work.who, work.request
    if pay:
        rules.check_payment(work.sheet, pay)
    if (pay or spare) and not request.flashback:
        for earlier_one in ctx.all(ActivityTaken, character_id=who.id):
            ctx.rely_on(earlier_one)
    subject = str(request.cohort_id) if request.cohort_id else request.track
    taken = ActivityTaken(character_id=who.id, activity=request.activity, track=subject)
    taken.paid, taken.spare = pay, spare is not None
    ctx.add(taken)
    # The price reads best after the result, but must be taken before a vice empties the purse.
    earlier = ctx.take_facts()
    if pay:
        _pay(ctx, who, pay, "flashback" if request.flashback else "extra activity")
    if spare:
        use_benefit(ctx, spare)
        ctx.tell(Line(f"This activity is from {spare.label}.", "working"))
    counts = not (request.flashback or taken.by_cohort)
    left = [activities_left(load_allowance(ctx), work.sheet)] if counts else []
    # The downtime card may now wait on someone else, who must be called.
    for card in phase.PhaseCard.open_ones(ctx):
        card.redraw(ctx)
    return activities.carry_out(work, taken, [*ctx.take_facts(), *left, *earlier])


def _pay(ctx: BladesContext, who: BladesCharacter, pay: Payment, why: str) -> None:
    match pay:
        case Payment.COIN:
            mark(ctx, who, "coin", -EXTRA_ACTIVITY_PRICE)
        case Payment.CREW_COIN:
            add_coin(ctx, -EXTRA_ACTIVITY_PRICE, why)
        case Payment.REP:
            standing.add_rep(ctx, -EXTRA_ACTIVITY_PRICE, why)


class ExtraActivityCard(phase.PhaseCard):
    kind = "extra-activity"

    character_id: int
    request: Request

    def view(self, ctx: BladesContext) -> Report:
        who = ctx.get(BladesCharacter, self.character_id)
        byline = f"{who.name}: {ACTIVITIES[self.request.activity](ctx, who, self.request).name}"
        if self.is_done:
            return Report("The activity is paid for", byline=byline, tone=Tone.SPENT)
        sheet = ctx.sheet(who)
        has = rules.means(sheet)
        rep = f" and {has[Payment.REP]} rep" if Payment.REP in has else ""
        said = f"{who.name} has {sheet.coin} coin; the crew has {sheet.crew.coin} coin{rep}."
        buttons: list[Button] = [
            self.button(PAYMENTS[pay], self.pay, pay, style=Style.MAIN)
            for pay in has
            if has[pay] >= EXTRA_ACTIVITY_PRICE
        ]
        spares = load_allowance(ctx).claimable(sheet, flashback=self.request.flashback)
        for spare in spares[:_MOST_SPARES_SHOWN]:
            buttons.append(self.button(spare.label, self.claim, spare.key, style=Style.ON))
        return Report(
            price_of(sheet, self.request), [Line(said)], byline, Tone.WAITING, controls=buttons
        )

    def waits_on(self, ctx: BladesContext) -> list[BladesCharacter]:
        return [ctx.get(BladesCharacter, self.character_id)]

    def agreed(self, ctx: BladesContext) -> str:
        """Give no terms, since the price does not depend on what the others have spent."""
        return ""

    def went_away(self, ctx: BladesContext, who: BladesCharacter) -> None:
        if who.id == self.character_id:
            self.withdraw(ctx)

    def may_cancel(self, ctx: BladesContext) -> bool:
        who = ctx.peek(BladesCharacter, self.character_id)
        return ctx.is_gm or (who is not None and ctx.owns(who))

    @card_action()
    def pay(self, ctx: BladesContext, pay: Payment) -> Result:
        self.close()
        return take(ctx, ctx.pressed_for(self.character_id), self.request, pay)

    @card_action()
    def claim(self, ctx: BladesContext, spare: str) -> Result:
        self.close()
        return take(ctx, ctx.pressed_for(self.character_id), self.request, None, spare)
