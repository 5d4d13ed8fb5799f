import pytest


@pytest.fixture
def game():
    return "blades"


@pytest.fixture
async def crew(gm, campaign):
    return await gm.slash("crew create", name="The Lampwicks")
