"""Creating a campaign, pointing channels at it, and deleting it."""

from functools import partial

from sqlalchemy import select

from bot.play.campaigns import reach
from bot.play.characters import arrivals
from bot.play.core import lookup, marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.dispatch import FollowUpJob
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import Report, Style, Tone, dismissal
from bot.play.core.rows import is_gm
from bot.rules import limits, names
from bot.rules.refusal import Refusal, require
from bot.store import sessions, staging, user_text
from bot.store.campaigns import Campaign, Member, Place, Scope, Standing
from bot.store.database import Database
from bot.store.journal import EntryStatus

_NARROWNESS = {scope.value: rank for rank, scope in enumerate(Scope)}


def in_server(ctx: Context) -> list[Campaign]:
    sessions.use_other_campaigns(ctx.session)
    here = select(Campaign).where(Campaign.guild_id == ctx.guild_id).order_by(Campaign.id)
    campaigns = list(ctx.session.scalars(here).unique())
    user_text.note(ctx.session, campaigns)
    return campaigns


def named(ctx: Context, typed: str, *, exact: bool = False) -> Campaign:
    """Find a campaign of this server by name, or with no name this channel's."""
    if not typed and isinstance(ctx, CampaignContext):
        return ctx.campaign
    require(typed, "This channel has no campaign. Name one; /campaign list shows them.")
    found = ((campaign.name, campaign) for campaign in in_server(ctx))
    return names.match(typed, found, "campaign", exact=exact, hint="/campaign list shows them.")


def create(ctx: Context, name: str, game: str, scope: Scope | None, pack: str = "") -> Report:
    campaign_ctx = found(ctx, name, Campaign(game=game, last_id=0), scope)
    controls = campaign_ctx.game.welcome(campaign_ctx)
    if pack:
        campaign_ctx.game.begin_with(campaign_ctx, pack)
    campaign_ctx.tell(
        Line("Each player makes a character below, or with /character create.", label="Next"),
        Line("/import reads spreadsheets, Foundry actors and sheets.", label="Moving in"),
    )
    report = campaign_ctx.report(campaign_ctx.campaign.name, byline="New campaign", tone=Tone.GOOD)
    del campaign_ctx.fact_log.told[1:]  # The log needs no advice.
    report.controls = [arrivals.ask_name.button("Make a character", style=Style.MAIN), *controls]
    report.footer = "/help shows the rest."
    return report


def require_may_found(ctx: Context, typed: str, scope: Scope | None) -> Scope:
    """Refuse whatever `found` would, and return the scope. The name may still be empty."""
    caller, others = ctx.caller, in_server(ctx)
    require(
        len(others) < limits.CAMPAIGNS_PER_SERVER,
        f"A server holds {limits.CAMPAIGNS_PER_SERVER} campaigns at most. Delete one first.",
    )
    mine = sum(other.creator_id == caller.user_id for other in others)
    require(
        caller.manages_channels or mine < limits.CAMPAIGNS_PER_MEMBER,
        f"A member may create {limits.CAMPAIGNS_PER_MEMBER} campaigns at most. Delete one, or ask "
        "someone with Manage Channels.",
    )
    name = typed and names.clean_name(typed)
    require(
        all(other.folded != names.fold(name) for other in others),
        f"This server already has a campaign called {name}. Pick another name.",
    )
    scope = scope or (Scope.SERVER if caller.manages_channels and not others else Scope.CHANNEL)
    _require_may_occupy(ctx, scope, None)
    return scope


def found(ctx: Context, typed: str, campaign: Campaign, scope: Scope | None) -> CampaignContext:
    """Put a new campaign here under this name, with the caller as its GM."""
    caller, name = ctx.caller, names.clean_name(typed)
    scope = require_may_found(ctx, name, scope)
    lookup.require_offered(ctx, campaign.game)
    campaign.guild_id, campaign.creator_id = ctx.guild_id, caller.user_id
    campaign.name, campaign.folded = name, names.fold(name)
    ctx.session.add(campaign)
    ctx.session.flush()
    campaign_ctx = lookup.enter_campaign(ctx, campaign, last_entry=0)
    campaign_ctx.add(Member(discord_id=caller.user_id, standing=Standing.GM))
    ctx.session.flush()
    ctx.session.refresh(campaign)
    gm = marks.member(caller.user_id)
    campaign_ctx.tell(
        Line(f"{campaign_ctx.game.title}, in {_covers(campaign_ctx, scope)}. {gm} is the GM.")
    )
    _occupy(campaign_ctx, scope)
    # Where the bot's user is missing, the invitation that follows says so.
    campaign_ctx.tell(*([] if caller.invite else reach.warnings(caller)))
    campaign_ctx.entry.status = EntryStatus.FINAL
    return campaign_ctx


def point_channel(ctx: Context, name: str, scope: Scope) -> Report:
    campaign_ctx = lookup.enter_campaign(ctx, named(ctx, name))
    if not ctx.caller.manages_channels:
        campaign_ctx.require_gm(f"bring {campaign_ctx.campaign.name} to a channel")
    campaign_ctx.tell(Line(f"Now played in {_covers(campaign_ctx, scope)}."))
    _occupy(campaign_ctx, scope)
    return campaign_ctx.report(campaign_ctx.campaign.name, byline="Campaign")


def _covers(ctx: CampaignContext, scope: Scope) -> str:
    if scope is Scope.SERVER:
        return "the whole server"
    return marks.channel(lookup.places_of(ctx.caller)[scope] or 0)


def _require_may_occupy(ctx: Context, scope: Scope, campaign_id: int | None) -> list[Place]:
    """Refuse if the caller may not take this place. Return the channel's places, widest first."""
    caller, here = ctx.caller, lookup.places_of(ctx.caller)
    require(
        scope is Scope.CHANNEL or caller.manages_channels,
        f"A campaign for a whole {scope} needs Manage Channels. Use scope:channel instead.",
    )
    require(here[scope], "This channel is in no category. Use scope:channel or scope:server.")
    sessions.use_other_campaigns(ctx.session)
    nearby = select(Place).where(Place.guild_id == ctx.guild_id)
    covering = [
        place for place in ctx.session.scalars(nearby) if here[Scope(place.scope)] == place.place_id
    ]
    covering.sort(key=lambda place: _NARROWNESS[place.scope])
    if covering and covering[-1].campaign_id != campaign_id:
        ruling = ctx.session.get_one(Campaign, covering[-1].campaign_id)
        require(
            caller.manages_channels or is_gm(ruling, caller),
            f"This channel belongs to {ruling.name}. Only its GM, or someone with Manage Channels, "
            "can give it to another campaign.",
        )
    return covering


def _occupy(ctx: CampaignContext, scope: Scope) -> None:
    covering = _require_may_occupy(ctx, scope, ctx.campaign.id)
    if covering and covering[-1].campaign_id != ctx.campaign.id:
        ruling = ctx.session.get_one(Campaign, covering[-1].campaign_id)
        if _NARROWNESS[covering[-1].scope] > _NARROWNESS[scope]:
            ctx.tell(Line(f"This channel stays with {ruling.name}, whose scope is narrower."))
        else:
            ctx.tell(Line(f"{ruling.name} is kept; /campaign channel brings it back here."))
    for place in covering:
        if place.scope != scope:
            continue
        if place.campaign_id == ctx.campaign.id:
            raise Refusal(f"This {scope} already belongs to {ctx.campaign.name}.")
        ctx.session.delete(place)
        ctx.session.flush()
        # One campaign's journal cannot give another its channel back.
        ctx.entry.status = EntryStatus.FINAL
    ctx.add(Place(guild_id=ctx.guild_id, place_id=lookup.places_of(ctx.caller)[scope], scope=scope))


def ask_to_delete(ctx: Context, name: str) -> Report:
    campaign_ctx = lookup.enter_campaign(ctx, named(ctx, name, exact=True))
    _require_may_delete(campaign_ctx)
    warning = "Its characters, clocks and log go for good. /campaign export keeps a copy first."
    return Report(
        f"Delete {campaign_ctx.campaign.name}?",
        [Line(warning, "warning")],
        tone=Tone.BAD,
        controls=[confirm_delete.button("Delete", style=Style.DANGER), keep.button("Cancel")],
        private=True,
    )


@handler("campaign.delete", travels=True)
def confirm_delete(ctx: CampaignContext) -> FollowUpJob:
    _require_may_delete(ctx)
    name = ctx.campaign.name
    staging.enter(ctx.session, ctx.campaign)
    ctx.entry.ctx, ctx.entry.status = None, EntryStatus.FINAL  # No journal is left.
    who = marks.member(ctx.caller.user_id)
    ctx.also(Report(f"{name} has been deleted", [Line(f"By {who}.")], tone=Tone.SPENT))
    return FollowUpJob(partial(_discard, ctx.guild_id, ctx.campaign.id))


async def _discard(guild_id: int, campaign_id: int, database: Database) -> Report:
    await staging.discard(database, guild_id, campaign_id)
    await database.checkpoint()
    return dismissal("Deleted")


@handler("keep", "reads")
def keep(ctx: Context) -> Report:
    return dismissal("Nothing has changed")


def _require_may_delete(ctx: CampaignContext) -> None:
    require(
        ctx.is_gm or ctx.caller.manages_server,
        "Only the GM, or someone with Manage Server, can delete a campaign.",
    )
