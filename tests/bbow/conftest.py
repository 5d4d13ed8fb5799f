import pytest


@pytest.fixture
def game():
    return "bbow"


@pytest.fixture
def npc(gm, campaign):
    return lambda name, sheet, **options: gm.slash("npc create", name=name, sheet=sheet, **options)


@pytest.fixture
async def thug(npc):
    """All d6, and defends on auto: an untrained dodge and an untrained parry."""
    await npc("Thug", "clubs 3, limit 2")


@pytest.fixture
async def kestrel(club, campaign):
    """No bonuses: hits with d10, damages with d8."""
    return await club.player("Kestrel", "dex d10, force d8, knives 4, dodge 2")


@pytest.fixture
async def ilse(club, campaign):
    """The caster of the game's own example. Life 6 gives her a limit of 7."""
    return await club.player("Ilse", "willpower d8, solid 3, gas 4, life 6")


@pytest.fixture
def setting(gm, campaign):
    return lambda name, value: gm.slash("campaign setting", name=name, value=value)
