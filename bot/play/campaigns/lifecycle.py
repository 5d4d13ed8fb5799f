"""Creating a campaign, pointing channels at it, and deleting it."""

from functools import partial
from typing import Any

from sqlalchemy import select

from bot.play.campaigns import reach
from bot.play.characters import arrivals
from bot.play.core import marks, seats
from bot.play.core.acts import Errand
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Report, Style, Tone, dismissal
from bot.play.core.rows import is_gm
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules import limits, names
from bot.rules.refusal import Refusal, require
from bot.store import limbo
from bot.store.campaigns import Campaign, Member, Place, Scope, Standing
from bot.store.database import Database
from bot.store.journal import EntryStatus

_NARROWNESS = {scope.value: rank for rank, scope in enumerate(Scope)}


def in_server(visit: Visit) -> list[Campaign]:
    here = select(Campaign).where(Campaign.guild_id == visit.guild_id).order_by(Campaign.id)
    return list(visit.session.scalars(here).unique())


def named(visit: Visit, typed: str, *, exact: bool = False) -> Campaign:
    """A campaign of this server by name, or else this channel's."""
    if not typed and isinstance(visit, Table):
        return visit.campaign
    require(typed, "This channel has no campaign. Name one; /campaign list shows them.")
    found = ((campaign.name, campaign) for campaign in in_server(visit))
    return names.match(typed, found, "campaign", exact=exact, way_on="/campaign list shows them.")


def create(visit: Visit, name: str, game: str, scope: Scope | None) -> Report:
    table = found(visit, name, Campaign(game=game, last_id=0), scope)
    controls = table.game.welcome(table)
    table.tell(
        Line("Each player makes a character below, or with /character create.", label="Next"),
        Line("/import reads spreadsheets, Foundry actors and sheets.", label="Moving in"),
    )
    report = table.report(table.campaign.name, byline="New campaign", tone=Tone.GOOD)
    del table.story.told[1:]  # The log needs no advice.
    report.controls = [arrivals.ask_name.button("Make a character", style=Style.MAIN), *controls]
    report.footer = "/help shows the rest."
    return report


def require_may_found(visit: Visit, typed: str, scope: Scope | None) -> Scope:
    """Refuse what `found` would, and give the scope. A name that is not known yet is empty."""
    caller, others = visit.caller, in_server(visit)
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
    _require_may_occupy(visit, scope, None)
    return scope


def found(visit: Visit, typed: str, campaign: Campaign, scope: Scope | None) -> Table[Any]:
    """Put a new campaign here under this name, with the caller as its GM."""
    caller, name = visit.caller, names.clean_name(typed)
    scope = require_may_found(visit, name, scope)
    campaign.guild_id, campaign.creator_id = visit.guild_id, caller.user_id
    campaign.name, campaign.folded = name, names.fold(name)
    visit.session.add(campaign)
    visit.session.flush()
    table = seats.sit(visit, campaign, last_entry=0)
    table.add(Member(discord_id=caller.user_id, standing=Standing.GM))
    visit.session.flush()
    visit.session.refresh(campaign)
    gm = marks.member(caller.user_id)
    table.tell(Line(f"{table.game.title}, in {_covers(table, scope)}. {gm} is the GM."))
    _occupy(table, scope)
    # Where the bot's user is missing, the invitation that follows says so.
    table.tell(*([] if caller.invite else reach.warnings(caller)))
    table.entry.status = EntryStatus.FINAL
    return table


def point_channel(visit: Visit, name: str, scope: Scope) -> Report:
    table = seats.sit(visit, named(visit, name))
    if not visit.caller.manages_channels:
        table.require_gm(f"bring {table.campaign.name} to a channel")
    table.tell(Line(f"Now played in {_covers(table, scope)}."))
    _occupy(table, scope)
    return table.report(table.campaign.name, byline="Campaign")


def _covers(table: Table[Any], scope: Scope) -> str:
    if scope is Scope.SERVER:
        return "the whole server"
    return marks.channel(seats.places_of(table.caller)[scope] or 0)


def _require_may_occupy(visit: Visit, scope: Scope, campaign_id: int | None) -> list[Place]:
    """Gives the places that cover this channel now, widest first."""
    caller, here = visit.caller, seats.places_of(visit.caller)
    require(
        scope is Scope.CHANNEL or caller.manages_channels,
        f"A campaign for a whole {scope} needs Manage Channels. Use scope:channel instead.",
    )
    require(here[scope], "This channel is in no category. Use scope:channel or scope:server.")
    nearby = select(Place).where(Place.guild_id == visit.guild_id)
    covering = [
        place
        for place in visit.session.scalars(nearby)
        if here[Scope(place.scope)] == place.place_id
    ]
    covering.sort(key=lambda place: _NARROWNESS[place.scope])
    if covering and covering[-1].campaign_id != campaign_id:
        ruling = visit.session.get_one(Campaign, covering[-1].campaign_id)
        require(
            caller.manages_channels or is_gm(ruling, caller),
            f"This channel belongs to {ruling.name}. Only its GM, or someone with Manage Channels, "
            "can give it to another campaign.",
        )
    return covering


def _occupy(table: Table[Any], scope: Scope) -> None:
    covering = _require_may_occupy(table, scope, table.campaign.id)
    if covering and covering[-1].campaign_id != table.campaign.id:
        ruling = table.session.get_one(Campaign, covering[-1].campaign_id)
        if _NARROWNESS[covering[-1].scope] > _NARROWNESS[scope]:
            table.tell(Line(f"This channel stays with {ruling.name}, whose scope is narrower."))
        else:
            table.tell(Line(f"{ruling.name} is kept; /campaign channel brings it back here."))
    for place in covering:
        if place.scope != scope:
            continue
        if place.campaign_id == table.campaign.id:
            raise Refusal(f"This {scope} already belongs to {table.campaign.name}.")
        table.session.delete(place)
        table.session.flush()
        # One campaign's journal cannot give another its channel back.
        table.entry.status = EntryStatus.FINAL
    table.add(
        Place(guild_id=table.guild_id, place_id=seats.places_of(table.caller)[scope], scope=scope)
    )


def ask_to_delete(visit: Visit, name: str) -> Report:
    table = seats.sit(visit, named(visit, name, exact=True))
    _require_may_delete(table)
    warning = "Its characters, clocks and log go for good. /campaign export keeps a copy first."
    return Report(
        f"Delete {table.campaign.name}?",
        [Line(warning, "warning")],
        tone=Tone.BAD,
        controls=[confirm_delete.button("Delete", style=Style.DANGER), keep.button("Cancel")],
        private=True,
    )


@press("campaign.delete", travels=True)
def confirm_delete(table: Table[Any]) -> Errand:
    _require_may_delete(table)
    name = table.campaign.name
    limbo.enter(table.session, table.campaign)
    table.entry.table, table.entry.status = None, EntryStatus.FINAL  # No journal is left.
    who = marks.member(table.caller.user_id)
    table.also(Report(f"{name} has been deleted", [Line(f"By {who}.")], tone=Tone.SPENT))
    return Errand(partial(_discard, table.guild_id, table.campaign.id))


async def _discard(guild_id: int, campaign_id: int, database: Database) -> Report:
    await limbo.discard(database, guild_id, campaign_id)
    await database.scour()
    return dismissal("Deleted")


@press("keep", "reads")
def keep(visit: Visit) -> Report:
    return dismissal("Nothing has changed")


def _require_may_delete(table: Table[Any]) -> None:
    require(
        table.is_gm or table.caller.manages_server,
        "Only the GM, or someone with Manage Server, can delete a campaign.",
    )
