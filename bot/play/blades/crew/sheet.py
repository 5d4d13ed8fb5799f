"""The crew's sheet, and editing its words."""

from bot.play.blades import standing
from bot.play.blades.crew import assets, cohorts
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.standing import graph
from bot.play.blades.table import BladesTable
from bot.play.core import sections
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.presses import press
from bot.play.core.report import Form, Report, Section
from bot.play.core.sections import Words
from bot.rules import limits
from bot.rules.blades.advancement import CREW_ITEMS
from bot.rules.blades.claims import LAIR
from bot.rules.blades.heat import HEAT_BOXES, MOST_WANTED
from bot.rules.blades.status import WAR
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.names import clean_name, clean_note
from bot.rules.words import listed
from bot.store.blades.claims import Claim
from bot.store.blades.crews import Cohort, Crew, Upgrade
from bot.store.factions import Faction

_NAME = Words("name", "Name", longest=limits.NAME, required=True)
_XP_ITEMS = Words("xp_items", "XP items", "One a line. Leave it empty for the usual four")
_PROSE = (
    Words("reputation", "Reputation"),
    Words("lair", "Lair", "Where it is, and the hunting grounds around it"),
    Words("contacts", "Contacts", "One a line"),
    Words("notes", "Notes"),
    _XP_ITEMS,
)
_SECTIONS = (_NAME, Words("type", "Type", longest=limits.NAME), *_PROSE)


def xp_gauge(table: BladesTable, crew: Crew, change: int = 0) -> Gauge:
    return Gauge("Crew xp", crew.xp, table.edition.crew_track, change)


def xp_items(table: BladesTable, crew: Crew) -> list[str]:
    """Those that the GM wrote, or else the usual with its type's."""
    crew_type = table.content.crew_type(crew.type)
    first = crew_type.xp if crew_type and crew_type.xp else CREW_ITEMS[:1]
    written = [line.strip() for line in crew.xp_items.splitlines() if line.strip()]
    return written or [*first, *CREW_ITEMS[1:]]


def numbers(table: BladesTable, crew: Crew) -> list[Fact]:
    figures = standing.figures(table, crew)
    now = table.edition.hold.crew_standing(figures)
    facts: list[Fact] = [
        standing.tier_gauge(now, crew),
        standing.hold_fact(now),
        standing.rep_gauge(table, figures),
        coin_gauge(table, crew),
        Gauge("Heat", crew.heat, HEAT_BOXES),
        Gauge("Wanted", crew.wanted, MOST_WANTED),
        xp_gauge(table, crew),
    ]
    if table.first(Claim, Claim.name == LAIR, ~Claim.held):
        facts.append(Line("The lair is lost, so no claim is in force.", "warning"))
    if figures.at_war:
        enemies = [each.name for each in table.all(Faction, Faction.status == WAR, ~Faction.hidden)]
        facts.append(Line(f"At war with {listed(enemies)}." if enemies else "At war.", "warning"))
    return facts


def show(table: BladesTable) -> Report:
    crew = table.crew()
    tier, upgrades, claims = standing.tier(table), table.all(Upgrade), graph(table)
    lists = {
        "Abilities": [each.name for each in upgrades if each.kind == UpgradeKind.ABILITY],
        "Upgrades": [each.name for each in upgrades if each.kind == UpgradeKind.UPGRADE],
        "Claims": [claim.name for claim in claims.in_force if not claim.is_lair],
        "Claims cut off": [claim.name for claim in claims.cut_off],
    }
    parts = [
        *(Section(name, [Line(" · ".join(found))]) for name, found in lists.items() if found),
        Section("Cohorts", [cohorts.describe(table, cohort, tier) for cohort in table.all(Cohort)]),
        Section("Assets", assets.lines(table)),
        *(
            Section(section.label, [Line(text)])
            for section in _PROSE
            if (text := getattr(crew, section.column))
        ),
    ]
    return Report(
        crew.name,
        numbers(table, crew),
        byline=crew.type or "Crew",
        sections=[section for section in parts if section.facts],
        controls=[edit_pressed.button("Edit")],
    )


def edit(table: BladesTable) -> Report:
    crew = _editable(table)
    return Report(
        f"Edit {crew.name}",
        controls=[sections.menu(_SECTIONS, crew, open_section)],
        footer="Numbers change with /crew set.",
        private=True,
    )


edit_pressed = press("crew.edit", "reads")(edit)


@press("crew.section", "form")
def open_section(table: BladesTable, column: str) -> Form:
    crew, words = _editable(table), sections.find(_SECTIONS, column)
    text = getattr(crew, column) or ("\n".join(CREW_ITEMS) if words is _XP_ITEMS else "")
    return words.form(crew.name, text, save_section.target(column))


@press("crew.words")
def save_section(table: BladesTable, column: str, *, text: str = "") -> Report:
    crew, words = _editable(table), sections.find(_SECTIONS, column)
    text = clean_name(text) if words is _NAME else clean_note(text, words.label, words.longest)
    setattr(crew, column, text)
    return Report(f"{words.label} updated", [Line(text or "Cleared.")], crew.name)


def _editable(table: BladesTable) -> Crew:
    table.require_gm("edit the crew's sheet")
    return table.crew()
