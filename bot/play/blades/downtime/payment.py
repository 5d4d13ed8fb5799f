"""Taking an activity: counting it, and paying for one past the free ones."""

from bot.play.blades import standing
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.downtime import phase
from bot.play.blades.downtime.activities import ACTIVITIES, Request, Work
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.table import BladesTable
from bot.play.core.cards import verb
from bot.play.core.facts import Line, Note
from bot.play.core.report import Report, Result, Style, Tone
from bot.rules.blades import downtime as rules
from bot.rules.blades.downtime import EXTRA_ACTIVITY_PRICE, Payment
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew
from bot.store.blades.downtime import ActivityTaken
from bot.store.clocks import Clock

_WHY = "extra activity"


def take(
    table: BladesTable,
    request: Request,
    *,
    character: str,
    pay: Payment | None,
    clock: str = "",
    question: str = "",
) -> Result:
    """Carry out an activity, or ask how an extra one is paid for."""
    if clock:
        request.clock_id = table.find(Clock, clock).id
    if question:
        request.question = Note(question, table.caller.user_id)
    rules.check_activity(request.activity, table.edition)
    who = table.character(character)
    work = _checked(table, who, request)
    if pay or _has_free_one(table, who):
        return _carry_out(work, pay)
    require(
        any(has >= EXTRA_ACTIVITY_PRICE for has in _means(table, who).values()),
        f"{who.name} has no free activity left. An extra one costs {EXTRA_ACTIVITY_PRICE} coin or "
        "rep, but they have no coin, and the crew has neither coin nor rep.",
    )
    return ExtraActivityCard(character_id=who.id, request=request).post(table)


def _checked(table: BladesTable, who: BladesCharacter, request: Request) -> Work:
    phase.current(table)
    require(
        not who.away,
        f"{who.name} is away ({who.away.lower()}), and takes no activity. Back in play, on their "
        "sheet, brings them back.",
    )
    work = ACTIVITIES[request.activity](table, who, request)
    work.check()
    return work


def _taken(table: BladesTable, who: BladesCharacter) -> list[ActivityTaken]:
    return list(table.all(ActivityTaken, ActivityTaken.character_id == who.id))


def _has_free_one(table: BladesTable, who: BladesCharacter) -> bool:
    return phase.left_gauge(_taken(table, who), phase.allowance(table)).value > 0


def _means(table: BladesTable, who: BladesCharacter) -> dict[Payment, int]:
    crew = table.first(Crew)
    coin, rep = (crew.coin, crew.rep) if crew else (0, 0)
    return {Payment.COIN: who.coin, Payment.CREW_COIN: coin, Payment.REP: rep}


def _carry_out(work: Work, pay: Payment | None) -> Result:
    table, who, request = work.table, work.who, work.request
    if pay and _has_free_one(table, who):
        table.tell(Line("This activity was free, so nothing was paid.", "aside"))
        pay = None
    if pay:
        rules.pay_for_extra(pay, _means(table, who)[pay])
        for earlier_one in _taken(table, who):
            table.rely_on(earlier_one)
    taken = ActivityTaken(character_id=who.id, activity=request.activity, track=request.track)
    table.add(taken).paid = pay
    # The price reads best after the result, but must be taken before a vice empties the purse.
    earlier = table.take_facts()
    if pay:
        _pay(table, who, pay)
    left = phase.left_gauge(_taken(table, who), phase.allowance(table))
    return work.carry_out(taken, [*table.take_facts(), left, *earlier])


def _pay(table: BladesTable, who: BladesCharacter, pay: Payment) -> None:
    match pay:
        case Payment.COIN:
            mark(table, who, "coin", -EXTRA_ACTIVITY_PRICE)
        case Payment.CREW_COIN:
            add_coin(table, -EXTRA_ACTIVITY_PRICE, _WHY)
        case Payment.REP:
            standing.add_rep(table, -EXTRA_ACTIVITY_PRICE, _WHY)


class ExtraActivityCard(phase.DowntimeCard):
    kind = "extra-activity"
    family = "Blades"

    character_id: int
    request: Request

    def view(self, table: BladesTable) -> Report:
        who = table.get(BladesCharacter, self.character_id)
        byline = f"{who.name}: {ACTIVITIES[self.request.activity].title}"
        if self.is_done:
            return Report("Extra activity paid for", byline=byline, tone=Tone.SPENT)
        means = _means(table, who)
        labels = {Payment.COIN: "Coin", Payment.CREW_COIN: "Crew coin", Payment.REP: "Rep"}
        has = (
            f"{who.name} has {means[Payment.COIN]} coin; the crew has "
            f"{means[Payment.CREW_COIN]} coin and {means[Payment.REP]} rep."
        )
        return Report(
            f"An extra activity costs {EXTRA_ACTIVITY_PRICE} coin or rep",
            [Line(has)],
            byline,
            Tone.WAITING,
            controls=[self.button(labels[pay], self.pay, pay, style=Style.MAIN) for pay in Payment],
        )

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [table.get(BladesCharacter, self.character_id)]

    def may_cancel(self, table: BladesTable) -> bool:
        who = table.peek(BladesCharacter, self.character_id)
        return table.is_gm or (who is not None and table.owns(who))

    @verb()
    def pay(self, table: BladesTable, pay: Payment) -> Result:
        who = table.pressed_for(self.character_id)
        work = _checked(table, who, self.request)
        self.close()
        return _carry_out(work, pay)
