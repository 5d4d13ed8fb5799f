import pytest

from tests.blades.evening import THE_SCORE, set_the_table


@pytest.mark.parametrize("restarting", [False, True])
async def test_the_score_of_the_evening(club, restarting):
    at = await set_the_table(club)
    for step in THE_SCORE:
        await step(at)
        if restarting:
            await club.restart()
    assert "Informer" not in club.seen_by_all()
