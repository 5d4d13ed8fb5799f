"""Adding, setting, weakening and deleting factions."""

from dataclasses import dataclass, replace

from bot.play.blades import standing
from bot.play.blades.factions import views
from bot.play.blades.standing import require_hold_option, watching_hold
from bot.play.blades.table import BladesTable
from bot.play.clocks.edits import NOTHING
from bot.play.clocks.ends import watching_clocks
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Blank, Form, Report, Tone
from bot.rules import limits, names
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
    text: str = ""
    secret: str = ""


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
    if hidden and not faction.hidden:
        _hide_projects(table, faction)
    faction.hidden = hidden
    table.entry.headline = f"Changed {faction.name}"
    report = _apply(table, faction, fields)
    # A change that the players can't see would tell them that there is a secret.
    report.secret |= not new_name and fields == Fields(secret=fields.secret)
    return report


@press(views.EDIT, "form")
def open_form(table: BladesTable, faction_id: int) -> Form:
    faction = table.get(Faction, faction_id)
    table.require_gm("edit a faction")
    longest = limits.LONG_TEXT
    blanks = [
        Blank("name", "Name", faction.name, required=True, longest=limits.NAME),
        Blank("text", "What the players know", faction.text, longest=longest, lines=True),
        Blank("secret", "For the GM alone", faction.secret, longest=longest, lines=True),
    ]
    return Form(f"Edit {faction.name}", save.target(faction.id), blanks)


@press("faction.save")
def save(
    table: BladesTable, faction_id: int, *, name: str = "", text: str = "", secret: str = ""
) -> Report:
    faction = table.get(Faction, faction_id)
    table.require_gm("edit a faction")
    known = faction.name, faction.text
    faction.name = table.free_name(Faction, name, hidden=faction.hidden, but=faction.id)
    faction.text = names.clean_note(text, "A text", limits.LONG_TEXT)
    faction.secret = names.clean_note(secret, "A secret", limits.LONG_TEXT)
    table.entry.headline = f"Changed {faction.name}"
    unseen = faction.hidden or known == (faction.name, faction.text)
    return replace(views.sheet(table, faction), replaces=True, secret=unseen)


def _hide_projects(table: BladesTable, faction: Faction) -> None:
    """Their names would give the faction away."""
    for clock in table.all(Clock, Clock.faction_id == faction.id, ~Clock.hidden):
        table.free_name(Clock, clock.name, hidden=True)
        clock.hidden = True
        table.tell(Line(f"Its clock {clock.name} is hidden with it.", secret=True))


def _apply(table: BladesTable, faction: Faction, fields: Fields) -> Report:
    if fields.hold is not None:
        require_hold_option(table, "hold", "strength")
    if fields.strength:
        require_hold_option(table, "strength", "hold")
    if fields.text:
        faction.text = "" if fields.text == NOTHING else fields.text
    if fields.secret:
        faction.secret = "" if fields.secret == NOTHING else fields.secret
        # Discord shows a command's options to all who see its first reply.
        table.outbox.named_hidden = True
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
    if fields.hold is None and settled.tier > was.tier:
        _warn_if_vulnerable(table, faction)
    remarks = table.take_facts()
    if fields.status is not None:
        with watching_hold(table):
            faction.status = fields.status
    # Apart, or the crew's Tier and hold would read as the faction's.
    if for_crew := table.take_facts():
        table.also(Report("The crew's standing", for_crew, secret=faction.hidden))
    return views.sheet(table, faction, remarks)


def _warn_if_vulnerable(table: BladesTable, faction: Faction) -> None:
    if standing.faction_standing(table, faction).vulnerable:
        usual = table.edition.hold.new_faction(faction.name, faction.tier).hold
        mend = marks.code(f"/faction set name:{faction.name} hold:{usual}")
        said = f"Its hold did not rise with its Tier, so it is vulnerable. {mend} makes it secure."
        table.tell(Line(said, "warning", secret=faction.hidden))


def weaken(table: BladesTable, name: str, operation: Operation) -> Report:
    table.require_gm("weaken a faction")
    try:
        faction = table.find(Faction, name)
    except names.Missing:
        ours = [crew.name for crew in table.all(Crew)]
        require(not names.nearly_one_of(name, ours), "That is the crew. /crew set lowers its hold.")
        raise
    weakened = table.edition.hold.weaken(standing.faction_figures(faction), operation)
    was = standing.faction_standing(table, faction)
    table.tell(Line(f"{weakened.loss.total} ({weakened.loss.working})", label="Hold taken"))
    standing.move(table, faction, weakened.faction)
    now = standing.faction_standing(table, faction)
    if dropped := was.tier - now.tier:
        fate = "drops a Tier" if dropped == 1 else f"drops {dropped} Tiers"
    else:
        fate = "is no weaker" if now == was else "is weakened"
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
    if clocks := table.all(Clock, Clock.faction_id == faction.id):
        table.tell(*(Line(f"Its clock {c.name} goes with it.", secret=c.hidden) for c in clocks))
        with watching_clocks(table):
            table.delete_all(clocks)
    with watching_hold(table):
        table.delete(faction)
    return table.report(
        f"{faction.name} deleted",
        tone=Tone.SPENT,
        footer="/undo brings it back.",
        secret=faction.hidden,
    )
