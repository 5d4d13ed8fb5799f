"""The crew. A campaign has one."""

from typing import ClassVar

from sqlalchemy import String, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from bot.rules import limits
from bot.rules.blades.heat import HEAT_BOXES, MOST_WANTED
from bot.store.base import Row, between


class Crew(Row):
    __tablename__ = "crews"
    __table_args__ = (
        UniqueConstraint("campaign_id"),
        between("heat", 0, HEAT_BOXES),
        between("wanted", 0, MOST_WANTED),
    )
    noun = "crew"
    gauges: ClassVar = {"heat": ("Heat", HEAT_BOXES), "wanted": ("Wanted", MOST_WANTED)}

    name: Mapped[str] = mapped_column(String(limits.NAME))
    type: Mapped[str] = mapped_column(default="")
    heat: Mapped[int] = mapped_column(default=0)
    wanted: Mapped[int] = mapped_column(default=0)
