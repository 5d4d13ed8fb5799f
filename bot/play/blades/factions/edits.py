"""Adding, setting, weakening and deleting factions."""

from dataclasses import dataclass, replace

from bot.play.blades import standing
from bot.play.blades.factions import views
from bot.play.blades.standing import require_hold_option, watching_hold
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.rules import names
from bot.rules.blades.hold import Operation, Strength
from bot.rules.refusal import require
from bot.store.blades.crews import Crew
from bot.store.clocks import Clock
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fields:
    """What was given; the rest stays as it is."""

    tier: int | None = None
    hold: int | None = None
    strength: Strength | None = None
    status: int | None = None
    hidden: bool | None = None


def add(table: BladesTable, name: str, fields: Fields) -> Report:
    table.require_gm("add a faction")
    hidden = bool(fields.hidden)
    faction = table.add(Faction(name=table.free_name(Faction, name, hidden=hidden), hidden=hidden))
    standing.keep_faction(faction, table.edition.hold.new_faction(faction.name, fields.tier or 0))
    report = _apply(table, faction, fields)
    report.footer = "/clock create with its faction option gives it a project."
    table.entry.headline = f"New faction: {faction.name}"
    return report


def set_fields(table: BladesTable, name: str, new_name: str, fields: Fields) -> Report:
    table.require_gm("change a faction")
    faction = table.find(Faction, name)
    require(new_name or fields != Fields(), "Give at least one field to change, such as status.")
    hidden = faction.hidden if fields.hidden is None else fields.hidden
    faction.name = table.free_name(Faction, new_name or faction.name, hidden=hidden, but=faction.id)
    faction.hidden = hidden
    table.entry.headline = f"Changed {faction.name}"
    return _apply(table, faction, fields)


def _apply(table: BladesTable, faction: Faction, fields: Fields) -> Report:
    if fields.hold is not None:
        require_hold_option(table, "hold", "strength")
    if fields.strength:
        require_hold_option(table, "strength", "hold")
    was = standing.faction_figures(faction)
    asked = replace(
        was,
        tier=was.tier if fields.tier is None else fields.tier,
        hold=was.hold if fields.hold is None else fields.hold,
        strength=fields.strength or was.strength,
    )
    settled = table.edition.hold.settle_faction(asked)
    standing.keep_faction(faction, settled)
    if settled.tier < asked.tier:
        table.tell(Line("Its hold collapsed, so it drops a Tier.", "strong", secret=faction.hidden))
    remarks = table.take_facts()
    if fields.status is not None:
        with watching_hold(table):
            faction.status = fields.status
    # Apart, or the crew's Tier and hold would read as the faction's.
    if for_crew := table.take_facts():
        table.also(Report("The crew's standing", for_crew, secret=faction.hidden))
    return views.sheet(table, faction, remarks)


def weaken(table: BladesTable, name: str, operation: Operation) -> Report:
    table.require_gm("weaken a faction")
    try:
        faction = table.find(Faction, name)
    except names.Missing:
        ours = [crew.name for crew in table.all(Crew)]
        require(not names.nearly_one_of(name, ours), "That is the crew. /crew set lowers its hold.")
        raise
    weakened = table.edition.hold.weaken(standing.faction_figures(faction), operation)
    dropped = faction.tier - weakened.faction.tier
    fate = {0: "is weakened", 1: "drops a Tier"}.get(dropped, f"drops {dropped} Tiers")
    table.tell(Line(f"{weakened.loss.total} ({weakened.loss.working})", label="Hold taken"))
    standing.move(table, faction, weakened.faction)
    return table.report(
        f"{faction.name} {fate}",
        tone=Tone.GOOD,
        controls=views.reveal_button(faction),
        secret=faction.hidden,
    )


def delete(table: BladesTable, name: str) -> Report:
    table.require_gm("delete a faction")
    faction = table.find(Faction, name, exact=True)
    # Left without an owner, its projects would become the crew's.
    for clock in table.all(Clock, Clock.faction_id == faction.id):
        table.tell(Line(f"Its clock {clock.name} goes with it.", secret=clock.hidden))
        table.delete(clock)
    with watching_hold(table):
        table.delete(faction)
    return table.report(
        f"{faction.name} deleted",
        tone=Tone.SPENT,
        footer="/undo brings it back.",
        secret=faction.hidden,
    )
