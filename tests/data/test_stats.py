import random
from collections import Counter

import pytest

from bot.rules import fairness


async def roll(seat, faces, sides=6, **options):
    return await seat.slash("roll dice", expression=f"{len(faces)}d{sides}", faces=faces, **options)


async def test_every_number_is_in_the_text_beside_the_chart(vex):
    await roll(vex, [1] * 5 + [2] * 8 + [3] * 9 + [4] * 8 + [5] * 10 + [6] * 20)
    stats = await vex.slash("campaign stats")
    # Chi-square is 13.4 on 5 degrees of freedom, so p is 0.0199.
    stats.says("d6 × 60", "1: 5 (expected 10)", "6: 20 (expected 10)", "Unusual", "once in 50")
    stats.says("Average 4.17, expected 3.50")
    (chart,) = stats.messages[0].attachments
    assert "6: 20" in chart.description
    assert not stats.private


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([1] * 29, "Too few to tell: a test needs 30 dice, and has only 29"),
        ([1] * 30, "less than once in 1,000,000"),
        ([1, 2, 3, 4, 5, 6] * 5, "Nothing unusual: fair dice come out at least this uneven nearly"),
        ([1, 2, 3, 4, 5, 6] * 5 + [1] * 6, "about 42% of the time"),
    ],
)
async def test_the_verdict_is_one_plain_sentence(vex, faces, verdict):
    await roll(vex, faces)
    (await vex.slash("campaign stats")).says(verdict)


async def test_one_player_or_one_die(vex, rook):
    (await vex.slash("campaign stats")).says("No dice rolled yet")
    await roll(vex, [1, 1, 1])
    await roll(rook, [6])
    await roll(rook, [20, 3], sides=20)
    (await vex.slash("campaign stats")).says("d6 × 4", "Also rolled: d20 × 2")
    (await vex.slash("campaign stats", player=rook)).says("d20 × 2", "20: 1 (expected 0.1)")
    (await vex.slash("campaign stats", player=rook, sides=6)).says("d6 × 1", "1: 0")
    (await vex.slash("campaign stats", sides=8)).says("No d8 rolled yet")
    await vex.club.refused(vex.slash("campaign stats", sides=1), "from 2 to 10,000")


async def test_large_dice_are_counted_in_runs_of_faces(vex):
    await roll(vex, [1, 10, 11, 100], sides=100)
    await roll(vex, [23], sides=23)
    stats = (await vex.slash("campaign stats")).says("1–10: 2 (expected 0.4)", "91–100: 1")
    assert stats.messages[0].attachments
    (await vex.slash("campaign stats", sides=23)).says("21–23: 1")


async def test_undone_rolls_count_and_secret_ones_only_for_the_gm_alone(club, gm, vex):
    await roll(vex, [1, 2])
    await gm.slash("undo")
    before = (await vex.slash("campaign stats")).says("d6 × 2").text
    await roll(gm, [6, 6, 6], secret=True)
    await roll(gm, [13], sides=20, secret=True)
    assert (await vex.slash("campaign stats")).text == before
    assert (await gm.slash("campaign stats")).text == before
    (await vex.slash("campaign stats", player=gm)).says("No dice rolled yet")
    await club.refused(vex.slash("campaign stats", secret=True), "Only the GM")
    assert (await gm.slash("campaign stats", secret=True)).says("d6 × 5", "d20 × 1").private


@pytest.mark.parametrize(
    ("freedom", "statistic", "tail"),
    [(1, 3.841, 0.05), (2, 9.210, 0.01), (5, 11.070, 0.05), (9, 4.168, 0.9), (19, 43.820, 0.001)],
)
def test_the_tail_matches_the_tables_of_critical_values(freedom, statistic, tail):
    assert fairness.chi_square_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


@pytest.mark.parametrize("sides", [6, 20, 23])
def test_fair_dice_look_unusual_one_time_in_twenty_even_at_the_fewest_rolls(sides):
    rng, faces, rolls = random.Random(sides), range(1, sides + 1), fairness.rolls_needed(sides)
    tallies = (Counter(rng.choices(faces, k=rolls)) for _ in range(4_000))
    alarms = sum(fairness.chance(fairness.grouped(sides, tally)) < 0.05 for tally in tallies)
    assert 0.035 < alarms / 4_000 < 0.065
