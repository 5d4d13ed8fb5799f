import pytest


@pytest.mark.parametrize(
    ("dice", "fractions"),
    [
        (0, ["3/4", "2/9", "1/36"]),
        (1, ["1/2", "1/3", "1/6"]),
        (2, ["1/4", "4/9", "5/18", "1/36"]),
        (3, ["1/8", "49/108", "25/72", "2/27"]),
        (4, ["1/16", "34/81", "125/324", "19/144"]),
    ],
)
async def test_action_odds_are_the_check_values_and_need_no_campaign(gm, dice, fractions):
    odds = await gm.slash("odds action", dice=dice)
    assert odds.says(*(f"({fraction})" for fraction in fractions)).private


async def test_action_odds_read_the_sheet_and_compare_a_push_and_an_assist(club, vex):
    await vex.slash("harm add", level=2, text="Cut")
    await vex.slash("stress", amount=7)
    before = await club.dump(history=True)
    odds = await vex.slash("odds action", action="prowl")
    odds.says("50% to succeed on 1d", "Stress 7/9", "trauma risk 0%")
    odds.says("With a push\n2d, 75% to succeed, 2 stress", "2 more brings a trauma")
    odds.says("With an assist\n2d, 75%", "With a push and an assist\n3d, 87.5%")
    assert await club.dump(history=True) == before


@pytest.mark.parametrize(("game", "mean"), [("blades-0.3", "1.53"), ("blades", "1.50")])
async def test_resistance_odds(vex, mean):
    # On 2d the best die is 1 to 6 in 1, 3, 5, 7, 9 and 11 ways of 36: 55/36 stress, or 54/36 when
    # a critical clears one. From 5 stress, a best die of 1 or 2 brings a trauma.
    await vex.slash("stress", amount=5)
    odds = await vex.slash("odds resist", attribute="prowess")
    odds.says(
        f"{mean} stress on average · trauma risk 11.1%", "5 stress: 2.8% (1/36)", "one more die"
    )
    (await vex.slash("odds resist")).says("Insight 2", "Resolve 1: 2.50 stress on average")


async def test_odds_take_a_rolls_note_too(club, vex):
    for command in ("odds action", "odds resist"):
        (await vex.slash(command, dice=2, note="Over the wall")).says("Over the wall")
    gm = club.another_server()[2]
    await gm.slash("campaign create", name="Knives", game="bbow")
    await gm.slash("character create", name="Kestrel", sheet="knives 4")
    (await gm.slash("odds attack", note="Over the wall")).says("Over the wall")
