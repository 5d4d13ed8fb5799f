"""Looking at one campaign, or at all of a server's."""

from sqlalchemy import select

from bot.play.campaigns import lifecycle, members, reach, settings
from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.facts import Gauge, Line
from bot.play.core.game import GAMES
from bot.play.core.handlers import handler
from bot.play.core.lookup import where_played
from bot.play.core.pages import page_of
from bot.play.core.report import Report, Section
from bot.rules.words import listed
from bot.store.campaigns import Place, Standing
from bot.store.clocks import Clock

_PAGE = 10


def show(ctx: CampaignContext) -> Report:
    gms = [member for member in ctx.campaign.members if member.standing != Standing.BARRED]
    chosen = [settings.describe(each, ctx.setting(each)) for each in ctx.game.settings]
    return Report(
        ctx.campaign.name,
        [
            Line(listed(map(members.mention, gms)) or "nobody; see /campaign gm", label="GM"),
            Line(_where(list(ctx.all(Place))), label="Played in"),
            Gauge("Characters", len(ctx.player_characters())),
            Gauge("Clocks", ctx.count(Clock, ~Clock.hidden)),
            *reach.warnings(ctx.caller),
        ],
        byline=ctx.game.at(ctx).title,
        sections=[Section("Settings", chosen)],
    )


@handler("campaign.list", "reads")
def show_all(ctx: Context, page: int = 1) -> Report:
    shown = page_of(lifecycle.in_server(ctx), page, _PAGE, show_all)
    places = ctx.session.scalars(select(Place).where(Place.guild_id == ctx.guild_id)).all()
    lines = [
        Line(
            f"{GAMES[campaign.game].title}, in "
            + _where([place for place in places if place.campaign_id == campaign.id]),
            label=campaign.name,
        )
        for campaign in shown.items
    ]
    return shown.report(
        "Campaigns in this server",
        lines or [Line(f"None yet. Start one with {marks.code('/campaign create')}.")],
    )


def _where(places: list[Place]) -> str:
    return where_played(places) or "no channel"
