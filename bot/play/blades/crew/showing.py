"""The crew's sheet."""

from bot.play.blades import standing
from bot.play.blades.crew import assets, cohorts, words
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.standing import graph
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.report import Report, Section
from bot.rules.blades.heat import HEAT_BOXES, MOST_WANTED
from bot.rules.blades.status import WAR
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.words import listed
from bot.store.blades.crews import Cohort, Crew, Upgrade
from bot.store.factions import Faction


def xp_gauge(table: BladesTable, crew: Crew, change: int = 0) -> Gauge:
    return Gauge("Crew xp", crew.xp, table.edition.crew_track, change)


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
    sections = [
        *(Section(name, [Line(" · ".join(found))]) for name, found in lists.items() if found),
        Section("Cohorts", [cohorts.describe(cohort, tier) for cohort in table.all(Cohort)]),
        Section("Assets", assets.lines(table)),
        *(
            Section(section.label, [Line(text)])
            for section in words.PROSE
            if (text := getattr(crew, section.column))
        ),
    ]
    return Report(
        crew.name,
        numbers(table, crew),
        byline=crew.type or "Crew",
        sections=[section for section in sections if section.facts],
        controls=[words.edit_pressed.button("Edit")],
    )
