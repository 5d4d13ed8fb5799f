"""Where the latest sheet, board or party view was posted, so that it can be kept current."""

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.base import Base


class Pin(Base):
    """No part of the campaign's play: it is neither journalled nor exported."""

    __tablename__ = "pins"

    campaign_id: Mapped[int] = mapped_column(
        ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True
    )
    # The view's name and its arguments, as in `sheet:12`.
    view: Mapped[str] = mapped_column(primary_key=True)
    channel_id: Mapped[int] = mapped_column(BigInteger)
    message_id: Mapped[int] = mapped_column(BigInteger)
