"""Making the crew, setting its numbers by hand, and rising a Tier."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass

from bot.play.blades import standing
from bot.play.blades.crew import builder, sheet
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.effects import crew_effects
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge, Line
from bot.play.core.presses import Stale, press
from bot.play.core.report import MENU_SIZE, Blank, Choice, Form, Report, Result, Stuck, Tone
from bot.rules import limits
from bot.rules.blades.effects import Procedure
from bot.rules.blades.hold import Route, Strength
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal, require, within
from bot.rules.words import listed
from bot.store.blades.crews import Crew
from bot.store.factions import Faction


@dataclass(frozen=True)
class Numbers:
    """What was given; the rest stays as it is."""

    tier: int | None = None
    rep: int | None = None
    heat: int | None = None
    wanted: int | None = None
    coin: int | None = None
    xp: int | None = None
    hold_lost: int | None = None


def create(table: BladesTable, name: str, crew_type: str) -> Result:
    """With only a name, the guide follows the sheet. With a type it is a press away."""
    _require_none(table)
    known = table.content.crew_type(crew_type)
    crew_type = known.name if known else crew_type
    crew = table.add(Crew(name=clean_name(name), type=crew_type, coin=table.edition.starting_coin))
    if not crew_type:
        builder.NewCrewCard().post(table)
    table.entry.headline = f"New crew: {crew.name}"
    return sheet.show(table)


@press("crew.new", "form")
def ask_name(table: BladesTable) -> Form:
    _require_none(table)
    name = Blank("name", "The crew's name", required=True, longest=limits.NAME)
    return Form("Make the crew", named.target(), [name])


@press("crew.named")
def named(table: BladesTable, *, name: str) -> Result:
    table.entry.act = "crew create"
    return create(table, name, "")


def _require_none(table: BladesTable) -> None:
    table.require_player("create the crew")
    if crew := table.first(Crew):
        raise Refusal(f"This campaign already has a crew, {crew.name}. /crew show has its sheet.")


def set_numbers(table: BladesTable, numbers: Numbers, strength: Strength | None) -> Report:
    table.require_gm("set the crew's numbers", "/crew coin moves its coin.")
    crew = table.crew()
    given = {column: value for column, value in asdict(numbers).items() if value is not None}
    require(given or strength, "Give at least one number to set, such as coin:2.")
    if numbers.hold_lost is not None:
        standing.require_hold_option(table, "hold_lost", "strength")
    if strength:
        standing.require_hold_option(table, "strength", "rep or hold_lost")
    lost = crew.hold_lost
    with standing.watching_hold(table):
        crew.strong = strength is Strength.STRONG if strength else crew.strong
        changes = {}
        for column, value in given.items():
            changes[column] = value - getattr(crew, column)
            setattr(crew, column, value)
        # Checked last, since a wanted level may count as turf.
        if numbers.rep and (cap := table.edition.hold.rep_cap(standing.figures(table, crew))):
            within("Rep", numbers.rep, 0, cap)
        for column, change in changes.items():
            # A Tier that moves is told with the hold.
            if column != "hold_lost" and (column != "tier" or not change):
                table.tell(_gauge(table, crew, column, change))
    # Told last, since a collapse clears it and Tier 0 caps it.
    if numbers.hold_lost is not None:
        table.tell(_gauge(table, crew, "hold_lost", crew.hold_lost - lost))
    return table.report("Crew updated", byline=crew.name)


def _gauge(table: BladesTable, crew: Crew, column: str, change: int) -> Gauge:
    match column:
        case "tier":
            now = table.edition.hold.crew_standing(standing.figures(table, crew))
            return standing.tier_gauge(now, crew)
        case "coin":
            return coin_gauge(table, crew, change)
        case "rep":
            return standing.rep_gauge(table, standing.figures(table, crew), change)
        case "xp":
            return sheet.xp_gauge(table, crew, change)
    label, top = crew.gauges[column]
    return Gauge(label, getattr(crew, column), top, change)


def rise(table: BladesTable, route: Route | None, named: str) -> Report:
    table.require_gm("raise the crew's Tier")
    if not named and (missions := list(_missions(table, route))):
        raise Stuck(
            "Pick the mission that the crew has done.",
            by_mission.menu("Pick one", missions[:MENU_SIZE]),
        )
    return _rise(table, route, table.find(Faction, named) if named else None)


def _missions(table: BladesTable, route: Route | None) -> Iterator[Choice]:
    """Each faction by which the crew could rise now, in an edition that asks for one."""
    ours = standing.figures(table, table.crew())
    for faction in table.all(Faction):
        for each in [route] if route else Route:
            with suppress(Refusal):
                table.edition.hold.rise(ours, each, standing.faction_figures(faction))
                yield Choice(faction.name, f"{each} {faction.id}", f"By {each}")


@press("crew.tier")
def by_mission(table: BladesTable, picked: str) -> Report:
    table.require_gm("raise the crew's Tier")
    route, _, faction_id = picked.partition(" ")
    if route not in tuple(Route) or not faction_id.isdecimal():
        raise Stale
    return _rise(table, Route(route), table.get(Faction, int(faction_id)))


def _rise(table: BladesTable, route: Route | None, faction: Faction | None) -> Report:
    crew = table.crew()
    before, theirs = (
        standing.figures(table, crew),
        standing.faction_figures(faction) if faction else None,
    )
    risen = table.edition.hold.rise(before, route, theirs)
    standing.rely_on_hold(table, crew)
    with standing.watching_hold(table):
        standing.keep(crew, risen.crew)
    table.tell(standing.rep_gauge(table, risen.crew, risen.crew.rep - before.rep))
    if crew.tier > before.tier:
        cheaper = (Procedure.HALF_TIER_COIN, Procedure.CHEAPER_TIER)
        thanks = [boon.name for boon in crew_effects(table).applied if boon.effect.rule in cheaper]
        why = f"with {listed(thanks)}" if thanks else ""
        table.tell(coin_gauge(table, crew, crew.coin - before.coin, why))
    if faction and risen.faction:
        table.rely_on(faction, "tier", "hold", "status")
        table.tell(Line(faction.name, label=f"By {route}", secret=faction.hidden))
        if risen.faction != theirs:
            standing.move(table, faction, risen.faction)
    title = "The crew rises a Tier" if crew.tier > before.tier else "The crew's hold grows strong"
    return table.report(title, byline=crew.name, tone=Tone.CRITICAL)
