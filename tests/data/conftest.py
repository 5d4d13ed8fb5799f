import pytest


@pytest.fixture
async def played(club, gm, vex, rook):
    """A little of everything that all games share."""
    await gm.slash("campaign setting", name="players_tick", value="on")
    await gm.slash("clock create", name="Wall", segments=6, outcome="Über *alles* 🎲")
    await gm.slash("clock create", name="Vault", after="Wall")
    await gm.slash("clock create", name="Traitor", kind="danger", hidden=True)
    await vex.slash("clock create", name="Lockpicks", kind="project")
    await gm.slash("clock tick", name="Wall", ticks=2, note="Over the top")
    await vex.slash("roll dice", expression="2d6+1", note="For luck", faces=[3, 5])
    await gm.slash("roll dice", expression="d20", secret=True, faces=[17])
    await gm.slash("character set", character="Rook", sheet="stress 8, coin 2")
    await gm.slash("clock tick", name="Wall")
    await gm.slash("undo")
    await gm.slash("campaign kick", member=club.member("pest"))
