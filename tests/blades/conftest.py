import pytest


@pytest.fixture
async def crew(gm, campaign):
    """Tier 0, with nothing."""
    return await gm.slash("crew create", name="The Lampwicks", type="Thieves")


@pytest.fixture
async def downtime(gm, crew):
    return await gm.slash("downtime start")
