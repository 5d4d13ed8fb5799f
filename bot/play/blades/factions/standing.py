"""A faction's Tier, hold and status, for whatever reads or moves them."""

from bot.play.blades.crew.standing import hold_fact, strength_of, watching_hold
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge
from bot.rules.blades import hold
from bot.rules.blades import status as rules
from bot.rules.blades.hold import Strength
from bot.store.factions import Faction

_STATUS_WORDS = {rules.WAR: "war", rules.ALLIED: "allied"}


def figures(faction: Faction) -> hold.Faction:
    """The faction as the rules of hold see it."""
    return hold.Faction(
        faction.name, faction.tier, faction.hold, strength_of(faction), faction.status
    )


def keep(faction: Faction, after: hold.Faction) -> None:
    faction.tier, faction.hold = after.tier, after.hold
    faction.strong = after.strength is Strength.STRONG


def move(table: BladesTable, faction: Faction, after: hold.Faction) -> None:
    """Keep a new Tier and hold, and tell them."""
    was = table.edition.hold.faction_standing(figures(faction))
    now = table.edition.hold.faction_standing(after)
    keep(table.rely_on(faction, "tier"), after)
    name, secret, dropped = faction.name, faction.hidden, now.tier - was.tier
    if dropped:
        table.tell(Gauge("Tier", now.tier, None, dropped, name, secret=secret))
    # Hold starts afresh with a new Tier, so its change would mean nothing.
    table.tell(hold_fact(now, None if dropped else was, name, secret=secret))


def status_gauge(faction: Faction, change: int = 0, owner: str = "") -> Gauge:
    why = _STATUS_WORDS.get(faction.status, "")
    return Gauge("Status", faction.status, None, change, owner, why, faction.hidden)


def shift_status(table: BladesTable, faction: Faction, change: int) -> None:
    with watching_hold(table):
        before = table.rely_on(faction, "status").status
        faction.status = rules.shift_status(before, change)
        table.tell(status_gauge(faction, faction.status - before, faction.name))
