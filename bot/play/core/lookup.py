"""Finds the caller's campaign, and gives a command the kind of context that it needs."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Select,
    Text,
    and_,
    bindparam,
    exists,
    func,
    literal_column,
    null,
    or_,
    select,
)

from bot.play.core import marks
from bot.play.core.caller import Caller
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.game import GAMES, Game
from bot.play.core.rows import Gone
from bot.rules.refusal import Refusal
from bot.rules.words import listed
from bot.store import sessions, user_text
from bot.store.campaigns import Campaign, Place, Scope, Standing
from bot.store.journal import Entry


class Repeated(Refusal):
    def __init__(self) -> None:
        super().__init__("That has already been applied, once.")


# The scopes are written into the statement, which every command sends, to save binding them.
_SCOPES = {scope.value: literal_column(f"'{scope}'", Text) for scope in Scope}
_NARROWEST = (
    select(Place.campaign_id)
    .where(
        Place.guild_id == bindparam("guild"),
        or_(*(and_(Place.place_id == bindparam(n), Place.scope == s) for n, s in _SCOPES.items())),
    )
    .order_by(*(Place.scope == scope for scope in _SCOPES.values()))
    .limit(1)
    .scalar_subquery()
)


def _campaign_where(campaign_id: Any, here: Any) -> Select[int, int, int | None, bool, int | None]:
    """Select what every command must check, since no kept session can know it."""
    last_entry = select(func.max(Entry.number)).where(Entry.campaign_id == Campaign.id)
    repeated = exists().where(Entry.interaction_id == bindparam("interaction"))
    checked = select(Campaign.id, Campaign.version, last_entry.scalar_subquery(), repeated, here)
    return checked.where(Campaign.id == campaign_id, Campaign.guild_id == bindparam("guild"))


_BY_PLACE = _campaign_where(_NARROWEST, null())
_BY_ID = _campaign_where(bindparam("campaign", type_=BigInteger), _NARROWEST)


def places_of(caller: Caller) -> dict[Scope, int | None]:
    return {
        Scope.SERVER: caller.guild_id,
        Scope.CATEGORY: caller.category_id,
        Scope.CHANNEL: caller.channel_id,
    }


def context_for(
    ctx: Context,
    needs: type[Context],
    campaign_id: int | None,
    *,
    writes: bool,
    instead: str,
    travels: bool,
) -> Context:
    """Return the campaign's context, or `ctx` itself if no campaign is needed or found."""
    caller = ctx.caller
    needs_campaign = issubclass(needs, CampaignContext)
    if caller.guild_id is None and not needs_campaign:
        return ctx
    values = {scope.value: place for scope, place in places_of(caller).items()}
    values |= {"guild": ctx.guild_id, "interaction": caller.interaction_id}
    query = _BY_ID if campaign_id else _BY_PLACE
    found = ctx.session.connection().execute(query, values | {"campaign": campaign_id}).first()
    if found is None and not needs_campaign:
        return ctx
    if found is None and campaign_id:
        raise Gone("That campaign is no longer there. Nothing has changed.")
    if found is None:
        start = marks.code("/campaign create")
        raise Refusal(
            f"This channel has no campaign. Start one with {start}, or bring one here with "
            f"{marks.code('/campaign channel')}."
        )
    found_id, version, last_entry, repeated, played_here = found
    campaign = sessions.resume(ctx.session, found_id, version, last_entry or 0)
    if repeated and writes:
        raise Repeated
    if is_barred(campaign, caller.user_id):
        if not needs_campaign:
            return ctx
        if not caller.manages_server:
            raise Refusal(f"The GM has barred you from {campaign.name}. Ask them to let you back.")
    act = ctx.entry.act
    # Such a campaign can still be listed, exported, deleted and erased from.
    if not act.startswith(("campaign", "privacy")) or act == "campaign new-day":
        kept = f"{campaign.name} is kept whole, and its GM can /campaign export it."
        require_offered(ctx, campaign.game, kept)
    if needs_campaign and played_here not in (None, campaign.id) and not travels:
        raise _moved(ctx, campaign, ctx.session.get_one(Campaign, played_here))
    campaign_ctx = enter_campaign(ctx, campaign, last_entry or 0)
    if issubclass(needs, CampaignContext) and not isinstance(campaign_ctx, needs):
        raise wrong_game(campaign_ctx, needs.family, instead)
    campaign_ctx.check_command(act)
    return campaign_ctx


def require_offered(ctx: Context, game: str, hint: str = "") -> None:
    if game in ctx.caller.games_left_out:
        raise Refusal(
            f"{GAMES[game].title} can't be played here, since the bot's host has left {game} out "
            f"of the GAMES setting. {hint}".strip()
        )


def offered_games(ctx: Context) -> list[Game]:
    return [game for key, game in GAMES.items() if key not in ctx.caller.games_left_out]


def _moved(ctx: Context, old: Campaign, new: Campaign) -> Refusal:
    """Refuse a button that was posted before its channel went to another campaign."""
    places = ctx.session.scalars(select(Place).where(Place.campaign_id == old.id))
    if where := where_played(list(places)):
        elsewhere = f"{old.name} is still played in {where}, and /pending there shows its cards"
    else:
        elsewhere = f"{old.name} is kept, and /campaign channel brings it back with its cards"
    return Refusal(
        f"That belongs to {old.name}, but this channel now plays {new.name}, so nothing has "
        f"changed. /pending shows the cards that wait here, imported ones too. {elsewhere}."
    )


def where_played(places: Sequence[Place]) -> str:
    return listed(
        "the whole server" if p.scope == Scope.SERVER else marks.channel(p.place_id) for p in places
    )


def enter_campaign(
    ctx: Context, campaign: Campaign, last_entry: int | None = None
) -> CampaignContext:
    """Make this campaign the one that the command plays in, and that gets its entry."""
    if last_entry is None:
        latest = select(func.max(Entry.number)).where(Entry.campaign_id == campaign.id)
        last_entry = ctx.session.scalar(latest) or 0
    user_text.note(ctx.session, campaign)
    game = GAMES[campaign.game]
    campaign_ctx: CampaignContext = game.context_class(ctx, campaign, game)
    ctx.entry.ctx, ctx.entry.follows = campaign_ctx, last_entry
    return campaign_ctx


def is_barred(campaign: Campaign, user_id: int) -> bool:
    return any(
        member.standing == Standing.BARRED and member.discord_id == user_id
        for member in campaign.members
    )


def wrong_game(ctx: CampaignContext, family: str, instead: str) -> Refusal:
    return Refusal(
        f"That is for {family} campaigns, and {ctx.campaign.name} plays {ctx.game.title}. "
        + (f"Here, use {instead}." if instead else "/help lists what to use here.")
    )
