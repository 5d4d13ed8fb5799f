"""The crew's sheet, and the pages that open from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play.blades import benefits, standing
from bot.play.blades.claims import views as claims
from bot.play.blades.crew import assets, builder, cohorts, upgrades
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.crew.words import PROSE, edit_pressed, xp_items
from bot.play.blades.sheet import counters
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.follow import pinned
from bot.play.core.presses import press
from bot.play.core.report import Choice, Control, Report, Result, Section, Style
from bot.play.npcs import people
from bot.rules.blades import cohorts as cohort_rules
from bot.rules.blades.claims import LAIR
from bot.rules.blades.cohorts import CohortHarm, CohortKind
from bot.rules.blades.status import WAR
from bot.rules.blades.upgrades import UpgradeKind, exactly
from bot.rules.words import listed, shortened
from bot.store.blades.claims import Claim
from bot.store.blades.crews import Cohort, Crew, Upgrade
from bot.store.factions import Faction

_LONGEST_NAMES = 400
_KINDS = {UpgradeKind.ABILITY: "Abilities", UpgradeKind.UPGRADE: "Upgrades"}


class Page(StrEnum):
    """What opens from the sheet's menu."""

    ABILITIES = "abilities"
    UPGRADES = "upgrades"
    CLAIMS = "claims"
    WORDS = "words"


_PAGES = (
    Choice("Abilities", Page.ABILITIES, "What each does, and whether the bot applies it"),
    Choice("Upgrades", Page.UPGRADES, "What each does, and its boxes"),
    Choice("Claims", Page.CLAIMS, "What those that the crew holds give it"),
    Choice("Words", Page.WORDS, "Reputation, lair, contacts, notes and xp items"),
)


@dataclass(frozen=True)
class Listed:
    """A line of the picture."""

    name: str
    remark: str = ""
    # Hurt, or cut off.
    is_amiss: bool = False


@dataclass(frozen=True)
class CrewSheet(Result):
    """The text of the sheet, and what its picture shows."""

    report: Report
    tier: int
    hold: str
    # Vulnerable, or weakened by war.
    is_shaken: bool
    # Rep, heat, wanted level and xp.
    tracks: tuple[Gauge, ...]
    # Coin, and the packs' counters.
    purse: tuple[Gauge, ...]
    lists: Mapping[str, Sequence[Listed]]


def xp_gauge(table: BladesTable, crew: Crew, change: int = 0) -> Gauge:
    return Gauge("Crew xp", crew.xp, table.edition.crew_track, change)


def numbers(table: BladesTable, crew: Crew) -> list[Fact]:
    """Tier, hold and the tracks, then any warning of war or a lost lair."""
    figures = standing.figures(table, crew)
    now = table.edition.hold.crew_standing(figures)
    facts: list[Fact] = [
        standing.tier_gauge(now, crew),
        standing.hold_fact(now),
        standing.rep_gauge(table, figures),
        coin_gauge(table, crew),
        standing.heat_gauge(crew),
        standing.wanted_gauge(crew),
        xp_gauge(table, crew),
        *counters.gauges(table, None),
    ]
    if table.first(Claim, Claim.name == LAIR, ~Claim.held):
        facts.append(Line("The lair is lost, so no claim is in force.", "warning"))
    if figures.at_war:
        enemies = [each.name for each in table.all(Faction, Faction.status == WAR, ~Faction.hidden)]
        facts.append(Line(f"At war with {listed(enemies)}." if enemies else "At war.", "warning"))
    return facts


@pinned("crew")
def sheet(table: BladesTable) -> CrewSheet:
    crew = table.crew()
    figures = standing.figures(table, crew)
    now = table.edition.hold.crew_standing(figures)
    lists = _lists(table)
    small = [
        Line(shortened(", ".join(map(_in_words, found)), _LONGEST_NAMES), "working", heading)
        for heading, found in lists.items()
        if found
    ]
    if figures.turf:
        turf = standing.turf_in_words(table, figures.turf)
        small.append(Line(f"The rep track is shorter for {turf}.", "working"))
    gangs = table.all(Cohort)
    parts = [
        Section("Cohorts", [cohorts.describe(table, cohort, now.tier) for cohort in gangs]),
        Section("Assets", assets.lines(table)),
        Section("", small),
    ]
    report = Report(
        crew.name,
        [*table.take_facts(), *numbers(table, crew)],
        byline=" · ".join(filter(None, (crew.type or "Crew", shortened(crew.reputation, 40)))),
        sections=[section for section in parts if section.facts],
        controls=list(_controls(table, crew)),
    )
    tracks = (
        standing.rep_gauge(table, figures),
        standing.heat_gauge(crew),
        standing.wanted_gauge(crew),
        xp_gauge(table, crew),
    )
    return CrewSheet(
        report,
        tier=now.tier,
        hold=str(now.hold).replace("-", "−"),
        is_shaken=now.vulnerable or now.lowered_by_war,
        tracks=tracks,
        purse=(
            replace(coin_gauge(table, crew), top=standing.coin_cap(table)),
            *counters.gauges(table, None),
        ),
        lists={**lists, "Cohorts": [_cohort(cohort, now.tier) for cohort in gangs]},
    )


def show(table: BladesTable) -> Result:
    return sheet.post(table)


@press("crew.open", "reads")
def open_page(table: BladesTable, page: Page) -> Report:
    """Anyone may read them. They open privately, to keep the channel short."""
    crew = table.crew()
    if page == Page.WORDS:
        facts = [Line(text, label=w.label) for w in PROSE if (text := getattr(crew, w.column))]
        items = Section("XP items", [Line(item) for item in xp_items(table, crew)])
        facts += people.of_crew(table)
        controls = [edit_pressed.button("Edit")]
        return Report(
            f"About {crew.name}", facts, sections=[items], controls=controls, private=True
        )
    if page == Page.CLAIMS:
        sections, way_on = list(_claims(table)), "None yet. /claim map shows what there is to take."
    else:
        kind = UpgradeKind.ABILITY if page == Page.ABILITIES else UpgradeKind.UPGRADE
        sections = [_upgrade(table, row) for row in table.kept(Upgrade) if row.kind == kind]
        way_on = "None yet. The GM gives one with /crew upgrade."
    facts = [fact for section in sections for fact in section] or [Line(way_on)]
    return Report(page.capitalize(), facts, crew.name, private=True)


def _upgrade(table: BladesTable, row: Upgrade) -> list[Line]:
    held = None if row.words_only else exactly(table.content, row.name)
    name = Line(upgrades.reading(table, row), "strong")
    return [name, *benefits.explain(held.ability if held else None, row.text)]


def _claims(table: BladesTable) -> Iterator[list[Line]]:
    cut_off = standing.graph(table).cut_off
    for claim in standing.held_claims(table):
        name = f"{claim.name} (cut off, so it gives nothing)" if claim in cut_off else claim.name
        yield [Line(name, "strong"), *claims.explained(table, claim)]


def _lists(table: BladesTable) -> dict[str, list[Listed]]:
    found: dict[str, list[Listed]] = {heading: [] for heading in _KINDS.values()}
    for row in table.kept(Upgrade):
        found[_KINDS[UpgradeKind(row.kind)]].append(
            Listed(row.name, upgrades.boxes_filled(table, row))
        )
    cut_off = standing.graph(table).cut_off
    found["Claims"] = [
        Listed(claim.name, "cut off", is_amiss=True) if claim in cut_off else Listed(claim.name)
        for claim in standing.held_claims(table)
    ]
    return found


def _in_words(each: Listed) -> str:
    return f"{each.name} ({each.remark})" if each.remark else each.name


def _cohort(cohort: Cohort, tier: int) -> Listed:
    if cohort.harm:
        return Listed(cohort.name, CohortHarm(cohort.harm).label, is_amiss=True)
    return Listed(cohort.name, f"Quality {cohort_rules.quality(CohortKind(cohort.kind), tier)}")


def _controls(table: BladesTable, crew: Crew) -> Iterator[Control]:
    yield open_page.menu("Abilities, upgrades, words", _PAGES)
    yield edit_pressed.button("Edit")
    if builder.is_on_offer(table, crew):
        yield builder.start.button("Guide us", style=Style.MAIN)
    if benefits.recognised_words(table):
        yield benefits.apply_words.button(benefits.APPLY, style=Style.MAIN)
