"""Factions. Any game's clock may belong to one; only Blades makes them."""

from typing import ClassVar

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.rules import limits
from bot.store.base import Hideable, between


class Faction(Hideable):
    __tablename__ = "factions"
    __table_args__ = (
        UniqueConstraint("campaign_id", "folded", "hidden"),
        between("tier", 0),
        between("status", -3, 3),
    )
    noun = "faction"
    most = limits.FACTIONS
    way_on = "/faction list shows them all."
    gauges: ClassVar = {"tier": ("Tier", None), "hold": ("Hold", None), "status": ("Status", None)}

    tier: Mapped[int] = mapped_column(default=0)
    hold: Mapped[int] = mapped_column(default=0)
    strong: Mapped[bool] = mapped_column(default=True)
    status: Mapped[int] = mapped_column(default=0)
