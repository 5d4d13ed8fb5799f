"""An export, with what its chronicle can't read off the rows: hold, and the size of tracks."""

from dataclasses import replace

from bot.play.archive import exports
from bot.play.archive.exports import Export
from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Gauge
from bot.store.blades.crews import Crew
from bot.store.factions import Faction


def export(ctx: CampaignContext, before: int | None) -> Export:
    whole = exports.export(ctx, before)
    return replace(whole, readings=_readings(ctx)) if isinstance(ctx, BladesContext) else whole


def _readings(ctx: BladesContext) -> dict[int, dict[str, str]]:
    """Return numbers as the sheets show them, after the edition, effects, claims and war."""
    found = {}
    for who in ctx.all(ctx.characters):
        found[who.id] = {
            column: Gauge(label, value, ctx.top_of(who, column)).reading
            for column, (label, _) in who.gauges.items()
            if (value := getattr(who, column))
        }
    for crew in ctx.all(Crew):
        now = ctx.crew_sheet().standing
        tier = standing.tier_gauge(now, ctx.crew_sheet())
        hold = "".join(map(str, standing.hold_facts(now)))
        found[crew.id] = {"tier": str(tier), "strong": hold, "hold_lost": ""}
    for faction in ctx.all(Faction):
        now = standing.faction_standing(ctx, faction)
        hold = "".join(map(str, standing.hold_facts(now)))
        found[faction.id] = {"tier": f"Tier {now.tier}", "strong": hold, "hold": ""}
    return found
