"""Rising a Tier."""

from bot.play.blades import standing
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.rules.blades.hold import Route
from bot.store.factions import Faction


def rise(table: BladesTable, route: Route | None, named: str) -> Report:
    table.require_gm("raise the crew's Tier")
    crew = table.crew()
    faction = table.find(Faction, named) if named else None
    before, theirs = (
        standing.figures(table, crew),
        standing.faction_figures(faction) if faction else None,
    )
    risen = table.edition.hold.rise(before, route, theirs)
    standing.rely_on_hold(table, crew)
    with standing.watching_hold(table):
        standing.keep(crew, risen.crew)
    table.tell(standing.rep_gauge(table, risen.crew, risen.crew.rep - before.rep))
    if crew.coin != before.coin:
        table.tell(coin_gauge(table, crew, crew.coin - before.coin))
    if faction and risen.faction:
        table.rely_on(faction, "tier", "hold", "status")
        table.tell(Line(faction.name, label=f"By {route}", secret=faction.hidden))
        if risen.faction != theirs:
            standing.move(table, faction, risen.faction)
    title = "The crew rises a Tier" if crew.tier > before.tier else "The crew's hold grows strong"
    return table.report(title, byline=crew.name, tone=Tone.CRITICAL)
