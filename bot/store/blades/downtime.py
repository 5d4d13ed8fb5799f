"""Downtime, and the activities taken in the one under way."""

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.rules.blades.activities import Activity
from bot.rules.blades.advancement import Track
from bot.rules.blades.downtime import Payment
from bot.store.base import Row, one_of, refers


class Downtime(Row):
    __tablename__ = "downtimes"
    __table_args__ = (UniqueConstraint("campaign_id"),)
    noun = "downtime"
    family = "Blades"

    under_way: Mapped[bool] = mapped_column(default=False)
    # The campaign's last id when downtime last ended, which tells one downtime from the next.
    ended_at_id: Mapped[int] = mapped_column(default=0)


class ActivityTaken(Row):
    __tablename__ = "activities_taken"
    __table_args__ = (
        refers("character_id", "characters"),
        one_of("activity", Activity),
        one_of("paid", Payment),
        one_of("track", Track),
    )
    noun = "downtime activity"
    family = "Blades"

    character_id: Mapped[int]
    activity: Mapped[str]
    # None for a free one.
    paid: Mapped[str | None]
    # What was trained.
    track: Mapped[str | None]
