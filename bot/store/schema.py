"""Every table of every game."""

from sqlalchemy import MetaData

from bot.discovery import import_all
from bot.store.base import Base


def metadata() -> MetaData:
    import_all("bot.store")
    return Base.metadata
