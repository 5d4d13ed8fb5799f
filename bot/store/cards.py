"""Cards: messages whose buttons act on stored state."""

from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, false, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import PERSONAL, UNJOURNALLED, Row, one_of


class CardStatus(StrEnum):
    OPEN = "open"
    DONE = "done"
    CANCELLED = "cancelled"


class CardRow(Row):
    __tablename__ = "cards"
    __table_args__ = (
        Index(None, "campaign_id", "status", "kind"),
        Index(None, "campaign_id", "kind", "id"),
        Index(None, "gm_spared", sqlite_where=text("gm_spared = 1"), postgresql_where="gm_spared"),
        one_of("status", CardStatus),
    )
    noun = "card"

    kind: Mapped[str]
    status: Mapped[str]
    state: Mapped[dict[str, Any]] = mapped_column(JSON)
    author_id: Mapped[int | None] = mapped_column(BigInteger, info=PERSONAL)
    channel_id: Mapped[int | None] = mapped_column(BigInteger, info=UNJOURNALLED)
    message_id: Mapped[int | None] = mapped_column(BigInteger, info=UNJOURNALLED)
    # `awaited` has the ids of the characters that the card waits on, with 0 for the GM. The times
    # are in seconds since 1970.
    awaited: Mapped[str | None] = mapped_column(info=UNJOURNALLED)
    awaited_at: Mapped[int | None] = mapped_column(BigInteger, info=UNJOURNALLED)
    nudged_at: Mapped[int | None] = mapped_column(BigInteger, info=UNJOURNALLED)
    reminded_at: Mapped[int | None] = mapped_column(BigInteger, info=UNJOURNALLED)
    # The card waits on a GM who was present, and who has not been pinged for it.
    gm_spared: Mapped[bool] = mapped_column(
        default=False, server_default=false(), info=UNJOURNALLED
    )
