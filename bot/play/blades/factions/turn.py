"""The factions' turn: each rolls its Tier on each of its projects."""

from dataclasses import replace

from bot.play.blades import phrases, standing
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import tick, why_shut
from bot.play.core import marks
from bot.play.core.report import Report
from bot.rules.blades.pool import TICKS, roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.clocks import ClockKind
from bot.rules.refusal import require
from bot.store.clocks import Clock
from bot.store.factions import Faction


def take_turn(table: BladesTable, name: str) -> Report:
    table.require_gm("roll the factions' turn")
    factions = [table.find(Faction, name)] if name else table.all(Faction)
    projects = [
        clock
        for clock in table.all(Clock, Clock.kind == ClockKind.PROJECT)
        if not clock.full and not why_shut(table, clock)
    ]
    work = [(each, clock) for each in factions for clock in projects if clock.faction_id == each.id]
    example = marks.code("/clock create name:Seize the docks faction:…")
    require(work, f"There is no open faction project to roll for. Start one with {example}.")
    for faction, clock in work:
        told = len(table.story.told)
        tier = standing.faction_standing(table, table.rely_on(faction)).tier
        roll = roll_pool(table.rng, tier)
        table.tell(phrases.dice(roll, Sum.of("Tier", tier), faction.name))
        tick(table, clock, TICKS[roll.band])
        if faction.hidden or clock.hidden:
            table.story.told[told:] = [replace(f, secret=True) for f in table.story.told[told:]]
    secret = all(faction.hidden or clock.hidden for faction, clock in work)
    return table.report("The factions move", secret=secret)
