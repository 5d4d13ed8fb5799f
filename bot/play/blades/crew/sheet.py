"""The crew's sheet, and the pages that open from it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play.blades import standing
from bot.play.blades.claims import views as claims
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import assets, builder, cohorts, upgrades
from bot.play.blades.crew.coin import coin_gauge
from bot.play.blades.crew.words import PROSE, edit
from bot.play.blades.sheet import benefits
from bot.play.core.facts import Fact, Gauge, Line, Readings
from bot.play.core.follow import pinned
from bot.play.core.handlers import handler
from bot.play.core.report import Choice, Control, Report, Result, Section, Style
from bot.play.counters import values as counters
from bot.play.npcs import people
from bot.rules.blades import cohorts as cohort_rules
from bot.rules.blades import heat
from bot.rules.blades.advancement import crew_xp_items
from bot.rules.blades.claims import LAIR
from bot.rules.blades.cohorts import CohortHarm, CohortKind
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.blades.upgrades import UpgradeKind, exactly
from bot.rules.status import WAR
from bot.rules.words import listed, shortened
from bot.store.blades.claims import Claim
from bot.store.blades.crews import Cohort, Crew, Upgrade
from bot.store.factions import Faction

_LONGEST_NAMES = 400
_KINDS = {UpgradeKind.ABILITY: "Abilities", UpgradeKind.UPGRADE: "Upgrades"}


class Page(StrEnum):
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
    # A hurt cohort or a cut-off claim is amiss.
    is_amiss: bool = False


@dataclass(frozen=True)
class CrewView(Result):
    """The text of the sheet, and what its picture shows."""

    report: Report
    tier: int
    # These two are empty in a game that has no such thing.
    hold: str
    region: str
    # The crew is shaken if it is vulnerable, or weakened by war.
    is_shaken: bool
    tracks: tuple[Gauge, ...]
    coin: Gauge
    counters: tuple[Gauge, ...]
    lists: Mapping[str, Sequence[Listed]]


def xp_gauge(ctx: BladesContext, crew: Crew, change: int = 0) -> Gauge:
    return Gauge("Crew xp", crew.xp, ctx.edition.crew_track, change)


def numbers(ctx: BladesContext, crew: Crew) -> list[Fact]:
    """List the Tier, hold and tracks, then any warning of war or a lost lair."""
    values = ctx.crew_sheet()
    now = values.standing
    facts: list[Fact] = [
        standing.tier_gauge(now, values),
        *standing.hold_facts(now),
        *_rep(values),
        coin_gauge(ctx, crew),
        *standing.heat_gauges(values),
        xp_gauge(ctx, crew),
        *_heat_elsewhere(values),
    ]
    if counted := tuple(counters.gauges(ctx, None)):
        facts.append(Readings(counted))
    if ctx.content.has(Feature.CLAIMS) and ctx.all(Claim, name=LAIR, held=False):
        facts.append(Line("The lair is lost, so no claim is in force.", "warning"))
    if values.at_war:
        enemies = [each.name for each in ctx.all(Faction, status=WAR, hidden=False)]
        facts.append(Line(f"At war with {listed(enemies)}." if enemies else "At war.", "warning"))
    return facts


def _rep(crew: CrewSheet) -> list[Gauge]:
    return [standing.rep_gauge(crew)] if crew.content.has(Feature.REP) else []


def _heat_elsewhere(crew: CrewSheet) -> Iterator[Line]:
    for region in heat.regions(crew):
        there = heat.in_region(crew, region)
        if there is not crew and (there.heat or there.wanted):
            readings = (gauge.reading for gauge in standing.heat_gauges(there))
            yield Line(" · ".join(readings), label=region)


@pinned("crew")
def sheet(ctx: BladesContext) -> CrewView:
    crew = ctx.crew()
    values = ctx.crew_sheet()
    now = values.standing
    lists = _lists(ctx)
    small = [
        Line(shortened(", ".join(map(_in_words, found)), _LONGEST_NAMES), "working", heading)
        for heading, found in lists.items()
        if found
    ]
    if values.figures.turf and _rep(values) and ctx.edition.hold.fields:
        turf = standing.turf_in_words(values)
        small.append(Line(f"The crew has {turf}, which shortens its rep track.", "working"))
    has_cohorts = ctx.content.has(Feature.COHORTS)
    gangs = ctx.all(Cohort) if has_cohorts else ()
    parts = [
        Section("Cohorts", [cohorts.describe(ctx, cohort, now.tier) for cohort in gangs]),
        Section("Assets", assets.lines(ctx)),
        Section("", small),
    ]
    report = Report(
        crew.name,
        [*ctx.take_facts(), *numbers(ctx, crew)],
        byline=" · ".join(filter(None, (crew.type or "Crew", shortened(crew.reputation, 40)))),
        sections=[section for section in parts if section.facts],
        controls=list(_controls(ctx, crew)),
    )
    tracks = (*_rep(values), *standing.heat_gauges(values), xp_gauge(ctx, crew))
    if has_cohorts:
        lists["Cohorts"] = [_cohort(cohort, now.tier) for cohort in gangs]
    return CrewView(
        report,
        tier=now.tier,
        hold="" if now.hold is None else str(now.hold).replace("-", "−"),
        region=heat.region_of(values),
        is_shaken=now.vulnerable or now.lowered_by_war,
        tracks=tracks,
        coin=replace(coin_gauge(ctx, crew), top=values.coin_cap),
        counters=tuple(counters.gauges(ctx, None)),
        lists=lists,
    )


def show(ctx: BladesContext) -> Result:
    return sheet.post(ctx)


@handler("crew.open", "reads")
def open_page(ctx: BladesContext, page: Page) -> Report:
    """Open a page of the sheet for anyone, privately, to keep the channel short."""
    crew = ctx.crew()
    if page == Page.WORDS:
        facts = [Line(text, label=w.label) for w in PROSE if (text := getattr(crew, w.column))]
        items = Section("XP items", [Line(item) for item in crew_xp_items(ctx.crew_sheet())])
        facts += people.of_crew(ctx)
        controls = [edit.button("Edit")]
        return Report(
            f"About {crew.name}", facts, sections=[items], controls=controls, private=True
        )
    if page == Page.CLAIMS:
        sections, hint = list(_claims(ctx)), "None yet. /claim map shows what there is to take."
    else:
        kind = UpgradeKind.ABILITY if page == Page.ABILITIES else UpgradeKind.UPGRADE
        sections = [_upgrade(ctx, row) for row in ctx.all(Upgrade) if row.kind == kind]
        hint = "None yet. The GM gives one with /crew upgrade."
    facts = [fact for section in sections for fact in section] or [Line(hint)]
    return Report(page.capitalize(), facts, crew.name, private=True)


def _upgrade(ctx: BladesContext, row: Upgrade) -> list[Line]:
    source = exactly(ctx.content, row.name)
    name = Line(upgrades.reading(ctx, row), "strong")
    return [name, *benefits.explain(source.ability if source else None, row.text)]


def _claims(ctx: BladesContext) -> Iterator[list[Line]]:
    cut_off = standing.graph(ctx).cut_off
    for claim in standing.held_claims(ctx):
        name = f"{claim.name} (cut off, so it gives nothing)" if claim in cut_off else claim.name
        yield [Line(name, "strong"), *claims.explained(ctx, claim)]


def _lists(ctx: BladesContext) -> dict[str, list[Listed]]:
    found: dict[str, list[Listed]] = {heading: [] for heading in _KINDS.values()}
    for row in ctx.all(Upgrade):
        found[_KINDS[UpgradeKind(row.kind)]].append(
            Listed(row.name, upgrades.boxes_filled(ctx, row))
        )
    if not ctx.content.has(Feature.CLAIMS):
        return found
    crew = ctx.crew_sheet()
    found["Claims"] = [
        Listed(claim.name)
        if claim in crew.claims_in_force
        else Listed(claim.name, "cut off", is_amiss=True)
        for claim in crew.claims
        if claim.name != LAIR
    ]
    return found


def _in_words(each: Listed) -> str:
    return f"{each.name} ({each.remark})" if each.remark else each.name


def _cohort(cohort: Cohort, tier: int) -> Listed:
    if cohort.harm:
        return Listed(cohort.name, CohortHarm(cohort.harm).label, is_amiss=True)
    return Listed(cohort.name, f"Quality {cohort_rules.quality(CohortKind(cohort.kind), tier)}")


def _controls(ctx: BladesContext, crew: Crew) -> Iterator[Control]:
    pages = [p for p in _PAGES if p.value != Page.CLAIMS or ctx.content.has(Feature.CLAIMS)]
    yield open_page.menu("Abilities, upgrades, words", pages)
    yield edit.button("Edit")
    if builder.is_on_offer(ctx, crew):
        yield builder.start.button("Guide us", style=Style.MAIN)
