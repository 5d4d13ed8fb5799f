import pytest

from bot.store.database import Database
from tests.faults import load


@pytest.fixture
async def database(database_url):
    opened = Database(database_url)
    await load.set_the_table(opened)
    yield opened
    await opened.close()
