"""Copies a checked export into a staged campaign in slices, and then reveals it in one step."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlalchemy import Executable, bindparam, func, select
from sqlalchemy.orm import Session

from bot.play.archive import consistency, layout
from bot.play.archive.layout import Header
from bot.play.archive.scratch import CAMPAIGN
from bot.play.campaigns import lifecycle
from bot.play.core import waits
from bot.play.core.context import Context
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.rules import limits
from bot.rules.words import counted
from bot.store import redaction, staging
from bot.store.base import Base
from bot.store.campaigns import Campaign, Member, Scope
from bot.store.database import Database
from bot.store.journal import Entry, Values


@dataclass(frozen=True)
class Arrival:
    """What a checked export holds."""

    header: Header
    characters: int
    clocks: int
    entries: int
    # These were the oldest of more open cards than an import may have.
    cancelled: int


class Slice(NamedTuple):
    """Rows to insert into a table or, with `link`, that column's values for rows already there."""

    table: str
    link: str
    rows: list[Values]


def read(content: bytes, gm_id: int) -> Iterator[Arrival | Slice]:
    """Check an export, and yield its `Arrival` and then its slices in the order to write them."""
    with closing(consistency.checked(content)) as scratch:
        counts = scratch.counts
        if scratch.header.version < 3:
            redaction.redact_all(scratch.connection, CAMPAIGN)
        kinds = ("characters", "clocks", "history", "cancelled")
        yield Arrival(scratch.header, *(counts[kind] for kind in kinds))
        for table in staging.tables():
            links = staging.self_links(table)
            apart = {"campaign_id", *(link.key for link in links)}
            query = select(*(column for column in table.columns if column.key not in apart))
            if table.name == Member.__tablename__:
                # Whoever imports it is its GM, even one who was barred.
                query = query.where(Member.discord_id != gm_id, Member.id >= layout.FIRST_ID)
            for rows in scratch.slices(query, staging.SLICE):
                yield Slice(table.name, "", rows)
            for link in links:
                linked = select(table.c.id.label("row"), link.label("target"))
                for rows in scratch.slices(linked.where(link.is_not(None)), staging.SLICE):
                    yield Slice(table.name, link.key, rows)


async def begin(database: Database, guild_id: int, header: Header) -> int:
    """Stage an empty campaign and return its id. The caller must restore or discard it."""

    def make(session: Session) -> int:
        campaign = Campaign(guild_id=guild_id, name=header.name, game=header.game, last_id=0)
        staging.enter(session, campaign)
        return campaign.id

    return await database.write(guild_id, make)


async def copy(
    database: Database, guild_id: int, campaign_id: int, slices: Iterable[Slice]
) -> None:
    for each in slices:
        await database.write(guild_id, partial(_write, campaign_id, each))


def _write(campaign_id: int, part: Slice, session: Session) -> None:
    """Bypass the ORM and the journal, since an import can't be undone."""
    table = Base.metadata.tables[part.table]
    statement: Executable = table.insert().values(campaign_id=campaign_id)
    if part.link:
        one = (table.c.campaign_id == campaign_id, table.c.id == bindparam("row"))
        statement = table.update().where(*one).values({part.link: bindparam("target")})
    session.connection().execute(statement, part.rows)


def restore(
    ctx: Context, staged_id: int, arrival: Arrival, name: str, scope: Scope | None
) -> Report:
    """Put the staged campaign into its server, with the caller as its GM."""
    header, campaign = arrival.header, ctx.session.get_one(Campaign, staged_id)
    campaign_ctx = lifecycle.found(ctx, name or header.name, campaign, scope)
    assert campaign.last_id < layout.FIRST_ID
    campaign.last_id = header.last_id
    for card in waits.waiting_cards(campaign_ctx)[-limits.FOLLOWED :]:
        # A file does not say where a card was posted, so its reminder comes here.
        card.row.channel_id = ctx.caller.channel_id
        waits.record(campaign_ctx, card)
    latest = select(func.max(Entry.number)).where(Entry.campaign_id == campaign.id)
    ctx.entry.follows = ctx.session.scalar(latest) or 0
    ctx.entry.headline = f"Imported: {campaign.name}"
    ctx.also(campaign_ctx.report(campaign.name, byline="Imported campaign", tone=Tone.GOOD))
    # The first answer is private: Discord shows its options, the file too, to all who see it.
    return Report(f"{campaign.name} imported", _advice(arrival), tone=Tone.GOOD, private=True)


def _advice(arrival: Arrival) -> list[Line]:
    cancelled = (
        f"Too many cards were waiting, so the oldest {counted(arrival.cancelled, 'card')} came in "
        "cancelled. /log still has what they rolled."
    )
    return [
        Line(f"{counted(arrival.characters, 'character')} and {counted(arrival.clocks, 'clock')}."),
        Line(
            f"{counted(arrival.entries, 'entry', 'entries')} of history, which /log reads "
            "and /undo leaves alone."
        ),
        *([Line(cancelled, "warning")] if arrival.cancelled else []),
        Line("Characters keep their players; /character give changes that."),
        Line("/pending shows cards that were waiting. Add other GMs and channels again.", "aside"),
    ]
