"""Each downtime activity, described once: what it checks, what it rolls, and what it does."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from pydantic import BaseModel

from bot.play.blades import phrases, standing
from bot.play.blades.advancement.advances import advance_buttons
from bot.play.blades.crew import assets, cohorts
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.crew.upgrades import has_training
from bot.play.blades.downtime.overindulgence import OverindulgenceCard
from bot.play.blades.sheet.harm import harm_lines, refill_armour
from bot.play.blades.sheet.numbers import gauge, mark
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import require_may_tick, require_open, tick
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line, Note, updated
from bot.play.core.report import Button, Report, Result, Tone
from bot.rules import names
from bot.rules.blades import advancement, harm, vice
from bot.rules.blades import downtime as rules
from bot.rules.blades.actions import Action
from bot.rules.blades.activities import Activity
from bot.rules.blades.advancement import Track
from bot.rules.blades.edition import Refill
from bot.rules.blades.pool import Band, roll_pool
from bot.rules.clocks import ClockKind
from bot.rules.refusal import Refusal, require
from bot.rules.words import counted
from bot.store.blades.characters import HARM_COLUMNS, BladesCharacter
from bot.store.blades.crews import Asset, Cohort
from bot.store.blades.downtime import ActivityTaken
from bot.store.clocks import Clock


class Request(BaseModel):
    """An activity as it was asked for. Cards keep one."""

    activity: Activity
    action: Action | None = None
    bonus: int = 0
    contact: bool = False
    ignore_harm: bool = False
    overindulge: bool = False
    # The healer's.
    dice: int | None = None
    healer: str = ""
    asset: str = ""
    # Once it has been acquired.
    asset_id: int | None = None
    restricted: bool = False
    question: Note | None = None
    clock_id: int | None = None
    track: Track | None = None


@dataclass
class Work:
    """A character at one activity."""

    title: ClassVar[str]

    table: BladesTable
    who: BladesCharacter
    request: Request

    def check(self) -> None:
        """Refuse before anything is paid or rolled. `carry_out` uses what this works out."""
        raise NotImplementedError

    def carry_out(self, taken: ActivityTaken, cost: list[Fact]) -> Result:
        """Roll and apply it. The reply ends with `cost`: what was paid, and what is left."""
        raise NotImplementedError


class Vice(Work):
    title = "Indulge vice"

    def check(self) -> None:
        self.vice = vice.Vice(
            stress=self.who.stress,
            dots=self.who.dots,
            traumas=self.who.traumas,
            level=self.who.vice_level,
            overindulge=self.request.overindulge,
            contact=self.request.contact,
            bonus=self.request.bonus,
        )
        vice.vice_pool(self.vice, self.table.edition)

    def carry_out(self, taken: ActivityTaken, cost: list[Fact]) -> Report:
        table, who = self.table, self.who
        indulged = vice.indulge(table.rng, self.vice, table.edition)
        if indulged.roll and indulged.pool:
            table.tell(phrases.dice(indulged.roll, indulged.pool))
        clears = indulged.clears
        working = f" ({clears.working})" if len(clears.parts) > 1 else ""
        table.tell(Line(f"up to {clears.total} stress{working}", label="Clears"))
        if indulged.roll and indulged.overindulged:
            table.tell(Line(f"That is more than the {who.stress} marked."))
        elif not (who.stress or indulged.overindulged):
            table.tell(Line("There was no stress to clear. /undo takes this back.", "warning"))
        mark_stress(table, who, -clears.total)
        facts = [*table.take_facts(), *cost]
        if not indulged.overindulged:
            return Report("Vice indulged", facts, who.name, Tone.GOOD)
        OverindulgenceCard(character_id=who.id).post(table)
        return Report("Overindulged", facts, who.name, Tone.MIXED)


class Train(Work):
    title = "Train"

    def check(self) -> None:
        assert self.request.track is not None
        self.track = self.request.track
        taken = self.table.all(ActivityTaken, ActivityTaken.character_id == self.who.id)
        done = [Track(each.track) for each in taken if each.track]
        self.ticks = advancement.train(self.track, has_training(self.table, self.track), done)

    def carry_out(self, taken: ActivityTaken, cost: list[Fact]) -> Report:
        table, who = self.table, self.who
        mark(table, who, self.track.field, self.ticks)
        facts, controls = [*table.take_facts(), *cost], advance_buttons(table, who)
        return Report(f"{self.track.label} trained", facts, who.name, Tone.GOOD, controls=controls)


class Rolled(Work):
    """An activity that rolls for a result level, which coin may raise afterwards."""

    # The crew's, for those that need it.
    tier = 0

    def headline(self, level: int) -> str:
        raise NotImplementedError

    def apply(self, level: int, had: int) -> None:
        """Do what the level is worth. `had` is the level already applied, or 0."""
        raise NotImplementedError

    def require_useful(self) -> None:
        """Refuse a roll, or a bought level, that could do nothing."""

    def dice(self) -> int | None:
        return self.who.dots[self.request.action] if self.request.action else None

    def treats_self(self) -> bool:
        return False

    def check(self) -> None:
        request = self.request
        self.require_useful()
        asked = rules.DowntimeRoll(
            request.activity,
            tier=self.tier,
            dice=self.dice(),
            label=request.action.label if request.action else "dice",
            contact=request.contact,
            bonus=request.bonus,
            harm=frozenset() if request.ignore_harm else harm.levels(self.who.harm_slots),
            acquired_before=bool(request.asset and assets.known(self.table, request.asset)),
            restricted=request.restricted,
            treats_self=self.treats_self(),
        )
        self.plan = rules.plan(asked, self.table.edition)

    def carry_out(self, taken: ActivityTaken, cost: list[Fact]) -> Card:
        table, plan, request = self.table, self.plan, self.request
        rolled = roll_pool(table.rng, plan.size)
        level = plan.level(rolled.band)
        table.tell(phrases.dice(rolled, plan.pool))
        if request.question:
            table.tell(request.question)
        if level != rolled.band:
            table.tell(Line(f"counts as {Band(level).label} ({plan.shifts})", label="Result"))
        self.apply(level, had=0)
        if plan.heat:
            standing.add_heat(table, plan.heat, "restricted")
        return ActivityCard(
            character_id=self.who.id,
            taken_id=taken.id,
            request=request,
            tier=self.tier,
            level=level,
            log=[*table.take_facts(), *cost],
        ).post(table, done=True)


def _gain(worth: Callable[[int], int], level: int, had: int) -> int:
    return worth(level) - worth(had) if had else worth(level)


class Recover(Rolled):
    title = "Recover"

    def headline(self, level: int) -> str:
        return f"{counted(rules.ticks(level), 'tick')} of healing"

    def dice(self) -> int | None:
        """As given; or else a character's Tinker, or a cohort's quality."""
        table, healer = self.table, self.request.healer
        if self.request.dice is not None or not healer:
            return self.request.dice
        with suppress(names.Missing):
            return table.find(BladesCharacter, healer).tinker
        with suppress(names.Missing):
            return cohorts.plan(table, table.find(Cohort, healer)).size
        raise Refusal(f"{healer} is no character or cohort here, so give their dice as well.")

    def treats_self(self) -> bool:
        with suppress(names.Missing):
            healer = self.request.healer
            return bool(healer) and self.table.find(BladesCharacter, healer) is self.who
        return False

    def apply(self, level: int, had: int) -> None:
        table, who, ticks = self.table, self.who, _gain(rules.ticks, level, had)
        if not had and self.request.healer:
            table.tell(Line(self.request.healer, label="Healer"))
        if not had and self.plan.stress.total:
            mark_stress(table, who, self.plan.stress.total, self.plan.stress.working)
        was_harmed = bool(harm.harms(who.harm_slots))
        healed = harm.heal(who.harm_slots, who.healing, ticks)
        table.rely_on(who, "healing", *HARM_COLUMNS)
        who.harm_slots, who.healing = healed.slots, healed.healing
        table.tell(gauge(who, "healing", table.edition, ticks))
        if healed.levels and was_harmed:
            levels = counted(healed.levels, "level")
            table.tell(Line(f"The healing clock filled: every harm drops {levels}.", "strong"))
            table.tell(*harm_lines(who, table.edition) or [Line("No harm is left.")])
        if not had:
            refill_armour(table, who, Refill.RECOVER)


class Acquire(Rolled):
    title = "Acquire an asset"

    def check(self) -> None:
        self.request.asset = names.clean_name(self.request.asset, "An asset's name")
        self.tier = standing.tier(self.table)
        super().check()

    def headline(self, level: int) -> str:
        quality = rules.asset_quality(level, self.tier, self.table.edition)
        return f"{'An' if quality[0] in 'aeiou' else 'A'} {quality} asset"

    def apply(self, level: int, had: int) -> None:
        table, request = self.table, self.request
        if not had:
            request.asset_id = assets.acquire(table, self.who, request.asset).id
        asset = table.get(Asset, request.asset_id)
        asset.quality = rules.asset_quality(level, self.tier, table.edition)
        table.tell(Line(asset.quality, label=asset.name))


class Gather(Rolled):
    title = "Gather information"

    def headline(self, level: int) -> str:
        return f"Learned in {rules.detail(level)} detail"

    def apply(self, level: int, had: int) -> None:
        """The GM gives the answer."""


class ReduceHeat(Rolled):
    title = "Reduce heat"

    def check(self) -> None:
        self.tier = standing.tier(self.table)
        super().check()

    def headline(self, level: int) -> str:
        return f"Clears {self._cleared(level)} heat"

    def apply(self, level: int, had: int) -> None:
        table = self.table
        if not table.rely_on(table.crew(), "heat").heat:
            table.tell(Line("There was no heat to clear. /undo takes this back.", "warning"))
        standing.add_heat(table, -_gain(self._cleared, level, had))

    def _cleared(self, level: int) -> int:
        return rules.heat_cleared(level, self.table.edition)


class Project(Rolled):
    title = "Work on a project"

    def require_useful(self) -> None:
        clock = self.table.get(Clock, self.request.clock_id)
        require(
            clock.kind == ClockKind.PROJECT,
            f"{clock.name} is a {clock.kind} clock. "
            "Start a project with /clock create kind:project.",
        )
        if clock.character_id or clock.faction_id:
            require_may_tick(self.table, clock)
        require_open(self.table, clock)
        require(not clock.full, f"{clock.name} is already complete.")

    def headline(self, level: int) -> str:
        return f"{counted(rules.ticks(level), 'tick')} of work"

    def apply(self, level: int, had: int) -> None:
        clock = self.table.get(Clock, self.request.clock_id)
        tick(self.table, clock, _gain(rules.ticks, level, had))


ACTIVITIES: dict[Activity, type[Work]] = {
    Activity.VICE: Vice,
    Activity.RECOVER: Recover,
    Activity.ACQUIRE: Acquire,
    Activity.GATHER: Gather,
    Activity.HEAT: ReduceHeat,
    Activity.PROJECT: Project,
    Activity.TRAIN: Train,
}


class ActivityCard(Card):
    """A rolled activity's result, with buttons that buy a better one."""

    kind = "activity"
    family = "Blades"

    character_id: int
    taken_id: int
    request: Request
    # The crew's, when it was rolled.
    tier: int
    level: int
    bought: int = 0

    def _work(self, table: BladesTable) -> Rolled:
        who = table.get(BladesCharacter, self.character_id)
        work = ACTIVITIES[self.request.activity](table, who, self.request)
        assert isinstance(work, Rolled)
        work.tier = self.tier
        return work

    def _price(self, table: BladesTable) -> int | None:
        return rules.next_level_price(self.request.activity, self.level, table.edition)

    def view(self, table: BladesTable) -> Report:
        work = self._work(table)
        controls: list[Button] = []
        if price := self._price(table):
            controls = [
                self.button(f"+1 level ({price} coin)", self.buy, self.level, False),
                self.button(f"+1 level ({price} crew coin)", self.buy, self.level, True),
            ]
        return Report(
            work.headline(self.level),
            self.log,
            byline=f"{work.who.name}: {work.title}",
            tone=phrases.TONES[Band(min(self.level, Band.CRITICAL))],
            controls=controls,
        )

    @verb(afterwards=True)
    def buy(self, table: BladesTable, level: int, crew_pays: bool) -> None:
        who, price = table.pressed_for(self.character_id), self._price(table) or 0
        require(price and level == self.level, "That level has already been bought.")
        require(table.peek(ActivityTaken, self.taken_id), "That downtime is over.")
        work = self._work(table)
        work.require_useful()
        if isinstance(work, ReduceHeat):
            require(table.crew().heat, "There is no heat left to clear. Nothing was paid.")
        payer, has = ("the crew", table.crew().coin) if crew_pays else (who.name, who.coin)
        require(has >= price, f"That costs {price} coin, and {payer} has {has}.")
        self.bought += 1
        table.tell(Line(str(self.bought), label="Levels bought"))
        if crew_pays:
            add_coin(table, -price)
        else:
            mark(table, who, "coin", -price)
        self.level += 1
        work.apply(self.level, had=level)
        self.log = updated(self.log, table.take_facts())
