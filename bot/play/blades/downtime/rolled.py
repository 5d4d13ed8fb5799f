"""The activities that roll for a result level, and buying a better one afterwards."""

from contextlib import suppress

from bot.play.blades import phrases, standing
from bot.play.blades.crew import assets, cohorts
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.downtime import results
from bot.play.blades.downtime.request import TITLES, Ready, Request
from bot.play.blades.sheet.harm import refill_armour
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import require_may_tick, require_open
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line, updated
from bot.play.core.report import Button, Report
from bot.rules import names
from bot.rules.blades import downtime as rules
from bot.rules.blades import harm
from bot.rules.blades.activities import Activity
from bot.rules.blades.armour import Refill
from bot.rules.blades.downtime import DowntimeRoll
from bot.rules.blades.pool import Band, roll_pool
from bot.rules.clocks import ClockKind
from bot.rules.refusal import Refusal, require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort
from bot.store.blades.downtime import ActivityTaken
from bot.store.clocks import Clock

_NEED_CREW = (Activity.ACQUIRE, Activity.HEAT)


def check(table: BladesTable, who: BladesCharacter, request: Request) -> Ready:
    activity, action = request.activity, request.action
    tier = standing.tier(table) if activity in _NEED_CREW else 0
    if activity is Activity.PROJECT:
        _require_workable(table, table.get(Clock, request.clock_id))
    asked = DowntimeRoll(
        activity,
        tier,
        dice=who.dots[action] if action else _healer_dice(table, request),
        label=action.label if action else "dice",
        contact=request.contact,
        bonus=request.bonus,
        harm=frozenset() if request.ignore_harm else harm.levels(who.harm_slots),
        acquired_before=bool(request.asset and assets.known(table, request.asset)),
        restricted=request.restricted,
    )
    plan = rules.plan(asked, table.edition)

    def roll(taken: ActivityTaken, cost: list[Fact]) -> Card:
        rolled = roll_pool(table.rng, plan.size)
        level = plan.level(rolled.band)
        table.tell(phrases.dice(rolled, plan.pool), *filter(None, [request.question]))
        if level != rolled.band:
            table.tell(Line(f"counts as {Band(level).label} ({plan.shifts})", label="Result"))
        if request.healer:
            table.tell(Line(request.healer, label="Healer"))
        if plan.stress:
            mark_stress(table, who, plan.stress, "untreated")
        results.apply(table, who, request, tier, level)
        if activity is Activity.RECOVER:
            refill_armour(table, who, Refill.RECOVER)
        if plan.heat:
            add_heat(table, plan.heat, "restricted")
        card = ActivityCard(
            character_id=who.id,
            taken_id=taken.id,
            request=request,
            tier=tier,
            level=level,
            log=[*table.take_facts(), *cost],
        )
        return card.post(table, done=True)

    return roll


def _require_workable(table: BladesTable, clock: Clock) -> None:
    require(
        clock.kind == ClockKind.PROJECT,
        f"{clock.name} is a {clock.kind} clock. Start a project with /clock create kind:project.",
    )
    if clock.character_id or clock.faction_id:
        require_may_tick(table, clock)
    require_open(table, clock)
    require(not clock.full, f"{clock.name} is already complete.")


def _healer_dice(table: BladesTable, request: Request) -> int | None:
    """As given; or else a character's Tinker, or a cohort's quality."""
    if request.dice is not None or not request.healer:
        return request.dice
    with suppress(names.Missing):
        return table.find(BladesCharacter, request.healer).tinker
    with suppress(names.Missing):
        return cohorts.plan(table, table.find(Cohort, request.healer)).size
    raise Refusal(f"{request.healer} is no character or cohort here, so give their dice as well.")


class ActivityCard(Card):
    kind = "activity"
    family = "Blades"

    character_id: int
    taken_id: int
    request: Request
    # The crew's, when it was rolled.
    tier: int
    level: int
    bought: int = 0

    def _price(self, table: BladesTable) -> int | None:
        return rules.next_level_price(self.request.activity, self.level, table.edition)

    def view(self, table: BladesTable) -> Report:
        who = table.get(BladesCharacter, self.character_id)
        controls: list[Button] = []
        if price := self._price(table):
            controls = [
                self.button(f"+1 level ({price} coin)", self.buy, self.level, False),
                self.button(f"+1 level ({price} crew coin)", self.buy, self.level, True),
            ]
        return Report(
            results.headline(table, self.request, self.tier, self.level),
            self.log,
            f"{who.name}: {TITLES[self.request.activity]}",
            phrases.TONES[Band(min(self.level, Band.CRITICAL))],
            controls=controls,
        )

    @verb(afterwards=True)
    def buy(self, table: BladesTable, level: int, crew_pays: bool) -> None:
        who, price = table.pressed_for(self.character_id), self._price(table) or 0
        require(price and level == self.level, "That level has already been bought.")
        require(table.peek(ActivityTaken, self.taken_id), "That downtime is over.")
        if self.request.activity is Activity.PROJECT:
            _require_workable(table, table.get(Clock, self.request.clock_id))
        payer, has = ("the crew", table.crew().coin) if crew_pays else (who.name, who.coin)
        require(has >= price, f"That costs {price} coin, and {payer} has {has}.")
        self.bought += 1
        table.tell(Line(str(self.bought), label="Levels bought"))
        if crew_pays:
            add_coin(table, -price)
        else:
            mark(table, who, "coin", -price)
        self.level += 1
        results.apply(table, who, self.request, self.tier, self.level, had=level)
        self.log = updated(self.log, table.take_facts())
