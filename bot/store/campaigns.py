"""A campaign, where it is played, who runs it and how it is set."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, DateTime, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from bot.rules import limits
from bot.store.base import PERSONAL, Base, Row, one_of


class Scope(StrEnum):
    """The scopes are listed from the widest to the narrowest."""

    SERVER = "server"
    CATEGORY = "category"
    CHANNEL = "channel"


class Standing(StrEnum):
    GM = "gm"
    GM_ROLE = "gm-role"
    BARRED = "barred"


class Campaign(Base):
    __tablename__ = "campaigns"
    __table_args__ = (UniqueConstraint("guild_id", "folded"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    guild_id: Mapped[int] = mapped_column(BigInteger)
    name: Mapped[str] = mapped_column(String(limits.NAME))
    folded: Mapped[str]
    game: Mapped[str]
    creator_id: Mapped[int | None] = mapped_column(BigInteger, info=PERSONAL)
    last_id: Mapped[int] = mapped_column(default=0)
    # A write that adds no journal entry raises this instead. See `sessions`.
    version: Mapped[int] = mapped_column(BigInteger, server_default="0")
    # The GM's inbox is unread from the entry with this number.
    unheard_from: Mapped[int | None]
    # The bot's absence counts as a removal only once its user has been seen in the server.
    bot_seen: Mapped[bool] = mapped_column(default=False, server_default=false())
    left_at: Mapped[datetime | None] = mapped_column(DateTime(timezone=True))
    # A GM was told at this time that the server has the app's commands but not its bot user.
    warned_at: Mapped[datetime | None] = mapped_column(DateTime(timezone=True))

    # Every command needs both, so they come with the campaign in one statement.
    members: Mapped[list["Member"]] = relationship(viewonly=True, lazy="joined")
    settings: Mapped[list["ChosenSetting"]] = relationship(viewonly=True, lazy="joined")


class Place(Row):
    """A server, category or channel that belongs to a campaign."""

    __tablename__ = "places"
    __table_args__ = (UniqueConstraint("guild_id", "place_id", "scope"), one_of("scope", Scope))
    noun = "channel"

    guild_id: Mapped[int] = mapped_column(BigInteger)
    place_id: Mapped[int] = mapped_column(BigInteger)
    scope: Mapped[str]


class Member(Row):
    """A member or role that is a GM, or is barred."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("campaign_id", "discord_id"), one_of("standing", Standing))
    noun = "member"

    discord_id: Mapped[int] = mapped_column(BigInteger, info=PERSONAL)
    standing: Mapped[str]


class ChosenSetting(Row):
    __tablename__ = "settings"
    __table_args__ = (UniqueConstraint("campaign_id", "name"),)
    noun = "setting"

    name: Mapped[str]
    value: Mapped[str]
