"""Pings that come later: a card's one reminder, and the ping for a GM who acted and then left."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby

from sqlalchemy import Integer, Select, case, cast, select, true, union
from sqlalchemy.orm import Session

from bot.play.core import cards, follow, waits
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.report import Ping, Report
from bot.play.core.rewording import Rewording
from bot.play.core.texts import reworded
from bot.rules.settings import REMINDERS
from bot.store.campaigns import Campaign, ChosenSetting
from bot.store.cards import CardRow, CardStatus
from bot.store.database import Database
from bot.store.journal import Entry

_HOUR = 3_600
# A GM who has done nothing for this long has left.
_GM_HAS_LEFT = timedelta(minutes=15)


@dataclass(frozen=True)
class Reminder:
    campaign_id: int
    channel_id: int
    report: Report


async def campaigns_due(
    database: Database, now: datetime, games: Collection[str]
) -> list[tuple[int, int]]:
    """Return the server id and campaign id of each campaign that has a reminder due."""
    due = union(*(each(now).with_only_columns(CardRow.campaign_id) for each in (_due, _missed)))
    query = select(Campaign.guild_id, Campaign.id)
    query = query.where(Campaign.id.in_(due), Campaign.game.in_(games))
    return await database.read(lambda session: list(session.execute(query)))


async def take(
    database: Database, guild_id: int, campaign_id: int, now: datetime
) -> list[Reminder]:
    """Return the reminders due and mark them sent, since a lost one beats a repeated one."""
    return await database.write(guild_id, partial(_take, campaign_id, now))


def _due(now: datetime) -> Select[CardRow]:
    # Without the CASE, a database may cast other settings' values before it filters them out.
    is_set = (ChosenSetting.name == REMINDERS.name) & (ChosenSetting.value != REMINDERS.default)
    hours = case((is_set, cast(ChosenSetting.value, Integer)))
    kinds = [name for name, kind in cards.KINDS.items() if kind.waits_when_done]
    can_wait = (CardRow.status == CardStatus.OPEN) | CardRow.kind.in_(kinds)
    return (
        select(CardRow)
        .select_from(ChosenSetting)
        .join(CardRow, CardRow.campaign_id == ChosenSetting.campaign_id)
        .where(is_set, can_wait, CardRow.awaited != "", CardRow.channel_id.is_not(None))
        .where(
            CardRow.reminded_at.is_(None),
            CardRow.awaited_at + hours * _HOUR <= int(now.timestamp()),
        )
    )


def _missed(now: datetime) -> Select[CardRow]:
    """Select the cards that spared a GM their ping, if that GM has since left."""
    by_gm = select(Entry.at).where(Entry.campaign_id == CardRow.campaign_id, Entry.by_gm)
    last_acted = by_gm.order_by(Entry.number.desc()).limit(1).scalar_subquery()
    return select(CardRow).where(CardRow.gm_spared == true(), last_acted <= now - _GM_HAS_LEFT)


def _take(campaign_id: int, now: datetime, session: Session) -> list[Reminder]:
    def rows(query: Select[CardRow]) -> Sequence[CardRow]:
        mine = query.where(CardRow.campaign_id == campaign_id)
        return session.scalars(mine.order_by(CardRow.channel_id, CardRow.id)).all()

    due = rows(_due(now))
    for row in due:
        row.reminded_at, row.gm_spared = int(now.timestamp()), False
    missed = rows(_missed(now))
    for row in missed:
        row.gm_spared = False
    if not (due or missed):
        return []
    ctx = follow.public_context(session, session.get_one(Campaign, campaign_id))
    return [*_calls(ctx, "A reminder", due), *_calls(ctx, "Over to you", missed, ctx.ping(None))]


def _calls(
    ctx: CampaignContext, title: str, rows: Sequence[CardRow], only: Ping | None = None
) -> Iterator[Reminder]:
    """Make one message for each channel, which pings everyone who is awaited or `only` one."""
    for channel_id, here in groupby(rows, lambda row: row.channel_id):
        waiting = []
        for card in (cards.load(ctx, row) for row in here):
            if everyone := [
                who for who in waits.awaited(ctx, card) if only in (None, ctx.ping(who))
            ]:
                waiting.append((card, everyone))
        if waiting and channel_id:
            report = waits.call(ctx, title, waiting[-waits.MOST_CALLED :])
            yield Reminder(ctx.campaign.id, channel_id, reworded(report, Rewording(ctx).text))
