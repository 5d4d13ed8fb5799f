"""Where the crew and the factions stand: Tier, hold, rep, heat, status and the claims in force."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bot.play.blades.context import BladesContext
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.factions.views import status_gauge
from bot.rules import status as status_rules
from bot.rules.blades import claims as claim_rules
from bot.rules.blades import heat as heat_rules
from bot.rules.blades import hold
from bot.rules.blades.claims import LAIR, ClaimMap
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.hold import Standing, Strength
from bot.rules.blades.packs.vocabulary import MOST_WANTED, Feature
from bot.rules.names import fold
from bot.rules.refusal import require
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.blades.crews import Crew
from bot.store.factions import Faction


@dataclass(frozen=True)
class Graph:
    # The claims are in the order added, and there are none until the map is begun.
    claims: list[Claim]
    map: ClaimMap[int]
    in_force: list[Claim]
    cut_off: list[Claim]


def lair(ctx: BladesContext) -> Claim:
    """Return the lair, which gets its row only when the map first needs one."""
    found = ctx.first(Claim, folded=fold(LAIR))
    return ctx.rely_on(found) if found else ctx.add(Claim(name=LAIR, held=True))


def graph(ctx: BladesContext) -> Graph:
    """Load the claim map, and work out which of its claims are in force."""
    claims = [ctx.hold(claim) for claim in ctx.all(Claim)]
    links = ctx.all(ClaimLink) if claims else ()
    joined = ClaimMap(
        lair=next((claim.id for claim in claims if claim.is_lair), 0),
        links=tuple((link.first_id, link.second_id) for link in links),
        held=frozenset(claim.id for claim in claims if claim.held),
    )
    working = claim_rules.in_force(joined, ctx.edition)
    return Graph(
        claims,
        joined,
        in_force=[claim for claim in claims if claim.id in working],
        cut_off=[claim for claim in claims if claim.held and claim.id not in working],
    )


def held_claims(ctx: BladesContext) -> list[Claim]:
    """List the crew's claims, in force or not, apart from the lair."""
    return [claim for claim in ctx.all(Claim, held=True) if not claim.is_lair]


def strength_of(row: Crew | Faction) -> Strength:
    return Strength.STRONG if row.strong else Strength.WEAK


def turf_in_words(crew: CrewSheet) -> str:
    """Write the crew's turf, such as `turf 3, with Fiends +2`."""
    turf, extra = crew.figures.turf, crew.turf_from_abilities
    return f"turf {turf}, with {extra}" if extra.parts else f"turf {turf}"


def tier(ctx: BladesContext) -> int:
    """Return the Tier to roll and to price by, which war may have lowered."""
    ctx.crew()
    return ctx.crew_sheet().standing.tier


def require_hold_option(ctx: BladesContext, option: str, instead: str) -> None:
    """Refuse an option that belongs to the other edition's kind of hold."""
    ctx.require(Feature.HOLD)
    edition = ctx.edition
    require(
        option in edition.hold.fields,
        f"There is no {option} option in {edition.title}. Use {instead}.",
    )


def hold_facts(
    now: Standing, was: Standing | None = None, owner: str = "", *, secret: bool = False
) -> list[Fact]:
    """Show hold as a number or as a word, with its change since `was`."""
    if now.hold is None:
        return []
    remarks = [now.parts.working] if len(now.parts.parts) > 1 else []
    if now.vulnerable:
        remarks.append("vulnerable")
    if now.lowered_by_war:
        remarks.append("lowered by war")
    why = "; ".join(remarks)
    if isinstance(now.hold, int):
        change = now.hold - was.hold if was and isinstance(was.hold, int) else 0
        return [Gauge("Hold", now.hold, None, change, owner, why, secret)]
    reading = f"Hold {now.hold} ({why})" if why else f"Hold {now.hold}"
    return [Line(f"{owner}: {reading}" if owner else reading, "strong", secret=secret)]


def tier_gauge(now: Standing, holder: CrewSheet | Faction, change: int = 0) -> Gauge:
    why = f"{holder.tier} in peace" if now.tier != holder.tier else ""
    return Gauge("Tier", now.tier, change=change, why=why)


def rep_gauge(crew: CrewSheet, change: int = 0, why: str = "") -> Gauge:
    return Gauge("Rep", crew.rep, crew.rep_cap, change, why=why)


@contextmanager
def watching_hold(ctx: BladesContext) -> Iterator[None]:
    """Settle the crew's hold after the enclosed change, and tell what became of it."""
    before = ctx.crew_sheet()
    yield
    if not before.exists:
        return
    moved = ctx.crew_sheet()
    after = moved.settled()
    ctx.save(after)
    was, now = before.standing, after.standing
    if after.at_war != before.at_war:
        ctx.tell(Line(f"{after.name}: {'at war!' if after.at_war else 'at peace.'}", "strong"))
    if after.tier < moved.tier:
        ctx.tell(Line(f"The hold of {after.name} collapses, so it drops a Tier.", "strong"))
    if (now.tier, after.tier) != (was.tier, before.tier):
        ctx.tell(tier_gauge(now, after, now.tier - was.tier))
    if (now.hold, now.vulnerable, now.tier) != (was.hold, was.vulnerable, was.tier):
        ctx.tell(*hold_facts(now, was))
    has_rep = ctx.content.has(Feature.REP)
    if has_rep and after.rep_cap != before.rep_cap:
        ctx.tell(rep_gauge(after, why=turf_in_words(after)))
    if has_rep and after.has_rep_to_rise and not before.has_rep_to_rise:
        ctx.tell(Line("That is enough rep for the next step. The GM takes it with /crew tier."))
    if isinstance(now.hold, int) and isinstance(was.hold, int) and now.hold < was.hold:
        # Whether the loss cost a Tier depended on the rest of the crew's hold.
        rely_on_hold(ctx)


def rely_on_hold(ctx: BladesContext) -> None:
    ctx.rely_on(ctx.crew(), "tier", "rep", "hold_lost", "strong")
    for claim in graph(ctx).in_force:
        ctx.rely_on(claim, "held", "hold", "turf")


def add_rep(ctx: BladesContext, amount: int, why: str = "") -> None:
    """Add rep, or with a negative amount take it. The caller has checked that the crew can pay."""
    ctx.crew()
    if not ctx.content.has(Feature.REP):
        return
    with watching_hold(ctx):
        before = ctx.crew_sheet()
        after = before.with_figures(ctx.edition.hold.add_rep(before.figures, amount))
        ctx.save(after)
        if after.rep - before.rep < amount:
            why = "; ".join(filter(None, (why, "the track is full")))
        ctx.tell(rep_gauge(after, after.rep - before.rep, why))


def lose_hold(ctx: BladesContext, amount: int) -> None:
    ctx.crew()
    with watching_hold(ctx):
        crew = ctx.crew_sheet()
        ctx.save(crew.with_figures(ctx.edition.hold.lose_hold(crew.figures, amount)))


def faction_figures(faction: Faction) -> hold.Faction:
    return hold.Faction(
        faction.name, faction.tier, faction.hold, strength_of(faction), faction.status
    )


def faction_standing(ctx: BladesContext, faction: Faction) -> Standing:
    """Return the faction's Tier and hold, both of which war may have lowered."""
    return ctx.edition.hold.faction_standing(faction_figures(faction))


def keep_faction(faction: Faction, after: hold.Faction) -> None:
    faction.tier, faction.hold = after.tier, after.hold
    faction.strong = after.strength is Strength.STRONG


def move(ctx: BladesContext, faction: Faction, after: hold.Faction) -> None:
    """Save the faction's new Tier and hold, and tell them."""
    was = faction_standing(ctx, faction)
    keep_faction(ctx.rely_on(faction, "tier"), after)
    _tell_standing(ctx, faction, was)


def _tell_standing(ctx: BladesContext, faction: Faction, was: Standing) -> None:
    now, name, secret = faction_standing(ctx, faction), faction.name, faction.hidden
    if moved := now.tier - was.tier:
        ctx.tell(replace(tier_gauge(now, faction, moved), owner=name, secret=secret))
    # Hold starts afresh with a new Tier, so its change would mean nothing.
    ctx.tell(*hold_facts(now, None if moved else was, name, secret=secret))


def shift_status(ctx: BladesContext, faction: Faction, change: int) -> None:
    """Move a faction's status, and tell what war or peace does to the crew."""
    with watching_hold(ctx):
        before, was = ctx.rely_on(faction, "status").status, faction_standing(ctx, faction)
        faction.status = status_rules.shift_status(before, change)
        ctx.tell(status_gauge(faction, faction.status - before, faction.name))
        if faction_standing(ctx, faction) != was:
            _tell_standing(ctx, faction, was)


def heat_gauge(crew: CrewSheet, change: int = 0, why: str = "") -> Gauge:
    why = ", ".join(filter(None, (heat_rules.region_of(crew), why)))
    return Gauge("Heat", crew.heat, crew.content.rules.heat_boxes, change, why=why)


def wanted_gauge(crew: CrewSheet, change: int = 0, why: str = "") -> Gauge:
    why = ", ".join(filter(None, (heat_rules.region_of(crew), why)))
    return Gauge("Wanted", crew.wanted, MOST_WANTED, change, why=why)


def heat_gauges(crew: CrewSheet) -> list[Gauge]:
    return [heat_gauge(crew), wanted_gauge(crew)] if crew.content.has(Feature.HEAT) else []


def add_heat(ctx: BladesContext, amount: int, why: str = "") -> None:
    """Add heat, or clear it with a negative amount."""
    if not ctx.content.has(Feature.HEAT):
        return
    ctx.rely_on(ctx.crew(), "region")
    before = ctx.crew_sheet()
    after = heat_rules.add_heat(before, amount)
    risen = after.wanted - before.wanted
    ctx.tell(heat_gauge(after, amount if risen else after.heat - before.heat, why))
    # A wanted level may count as turf.
    with watching_hold(ctx):
        ctx.save(after)
        if risen:
            wrapped = f"heat reached {ctx.content.rules.heat_boxes} and began again"
            ctx.tell(wanted_gauge(after, risen, wrapped))


def enter_region(ctx: BladesContext, typed: str) -> None:
    """Move the crew to a region, whose heat and wanted level count from now on."""
    # Undoing an earlier change of heat would otherwise reach the wrong region.
    ctx.rely_on(ctx.crew(), "heat", "wanted")
    with watching_hold(ctx):
        ctx.save(heat_rules.in_region(ctx.crew_sheet(), typed))
        ctx.tell(*heat_gauges(ctx.crew_sheet()))
