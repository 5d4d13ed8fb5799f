import random

import pytest

from bot.rules.notation import parse, roll
from tests.dice import ScriptedDice


def rolled(text, *faces):
    dice = ScriptedDice(*faces)
    result = roll(parse(text), dice)
    assert not dice.faces, "fewer dice were rolled than scripted"
    return result


def shown(result, room=2000):
    return [
        "".join(f"~~{text}~~" if dropped else text for text, dropped in working)
        for working in result.workings(room)
    ]


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("2D6 + 3", [4, 5], 12, "2d6 [4, 5] + 3"),
        ("4d6 k3", [2, 6, 1, 5], 13, "4d6k3 [2, 6, ~~1~~, 5]"),
        ("1d6 + -1", [4], 3, "1d6 [4] + -1"),
        ("d%", [100], 100, "d% [100]"),
        ("4dF", [1, 2, 3, 1], -1, "4dF [−, 0, +, −]"),
        ("2d20kh", [7, 15], 15, "2d20kh [~~7~~, 15]"),
        ("2d20kl1", [7, 15], 7, "2d20kl1 [7, ~~15~~]"),
        ("3d6dh1", [6, 6, 2], 8, "3d6dh1 [~~6~~, 6, 2]"),
        ("3d6dl2", [1, 2, 3], 3, "3d6dl2 [~~1~~, ~~2~~, 3]"),
        ("3d20dh1dl1", [20, 1, 9], 9, "3d20dh1dl1 [~~20~~, ~~1~~, 9]"),
        ("2d6k3", [1, 2], 3, "2d6k3 [1, 2]"),
        ("2d6!", [6, 3, 6, 2], 17, "2d6! [6!, 3, 6!, 2]"),
        ("2d6r1", [1, 4, 1], 5, "2d6r1 [~~1~~, 1, 4]"),
        ("2d6r1r2", [1, 2, 2, 5], 7, "2d6r1r2 [~~1~~, 2, ~~2~~, 5]"),
        ("2d6!k1", [6, 3, 4], 6, "2d6!k1 [6!, ~~3~~, ~~4~~]"),
        ("2d6k1!", [6, 6, 4], 10, "2d6k1! [6!, ~~6~~, 4]"),
        ("2 + 3 * d4", [4], 14, "2 + 3 × d4 [4]"),
        ("(2 + 3) * d4", [4], 20, "(2 + 3) × d4 [4]"),
        ("10 - d4 - 1", [3], 6, "10 - d4 [3] - 1"),
        ("d8 / 2", [7], 3, "d8 [7] / 2"),
        ("-d8 / 2", [7], -4, "-d8 [7] / 2"),
        ("4d10>=7f1", [7, 1, 10, 6], 1, "4d10>=7f1 [7✓, 1✗, 10✓, 6]"),
        ("2d10>=8!", [10, 3, 8], 2, "2d10>=8! [10!✓, 3, 8✓]"),
        ("2d6!!k1", [6, 5, 6, 1], 13, "2d6!!k1 [6+6+1→13, ~~5~~]"),
        ("2d6!!t8", [6, 5, 2], 1, "2d6!!t8 [6+2→8✓, 5]"),
        ("2d6rr1", [1, 4, 1, 3], 7, "2d6rr1 [~~1~~, ~~1~~, 3, 4]"),
        ("2d6min2", [1, 4], 6, "2d6min2 [1→2, 4]"),
        ("d20+5 adv", [3, 18], 23, "2d20kh1 [~~3~~, 18] + 5"),
        ("max(d8, d6)", [2, 5], 5, "max(d8 [~~2~~], d6 [5])"),
        ("2d6[fire] + 3", [2, 5], 10, "2d6 [2, 5] [fire] + 3"),
        ("7", [], 7, "7"),
    ],
)
def test_totals_and_workings(text, faces, total, working):
    result = rolled(text, *faces)
    assert (result.totals, shown(result), result.capped) == ((total,), [working], False)


def test_dice_are_drawn_from_left_to_right_and_repeat_by_repeat():
    dice = ScriptedDice(1, 50, 3, 8, 4, 10, 1, 2)
    assert roll(parse("2x d4 + d% * (dF + d8)"), dice).totals == (451, 14)
    assert dice.sides == [4, 100, 3, 8] * 2


def test_explosions_stop_at_the_dice_limit_and_later_dice_are_still_thrown():
    result = rolled("2x d1! + d6", *[1] * 997, 5, 1, 3)
    assert (result.totals, result.capped) == ((1002, 4), True)


def test_a_roll_that_ends_by_itself_at_the_limit_is_not_capped():
    assert not rolled("d2!", *[2] * 999, 1).capped


def test_endless_rerolls_and_compounding_stop_at_the_dice_limit():
    assert rolled("d2rr1", *[1] * 1001).capped
    result = rolled("d1!!", *[1] * 1000)
    assert (result.totals, result.capped) == ((1000,), True)


def test_each_roll_is_announced_in_its_own_unit():
    assert rolled("2#d6>4; d8 + 1", 5, 2, 3).readings == ["1 success", "0 successes", "4"]


def test_rerolls_work_at_the_dice_limit():
    result = rolled("1000d6r1", *[1] * 1000, *[2] * 1000)
    assert (result.totals, result.capped) == ((2000,), False)


@pytest.mark.parametrize(
    ("room", "working"),
    [
        (27, "4d6kh3 [6, 5, 3, ~~1~~] + 2"),
        (26, "4d6kh3 [6, 5, 3, …] + 2"),
        (22, "4d6kh3 [6, 5, …] + 2"),
        (14, "4d6kh3 […] + 2"),
        (13, ""),
        (-1, ""),
    ],
)
def test_a_working_gives_up_dice_to_fit(room, working):
    assert shown(rolled("4d6kh3+2", 6, 5, 3, 1), room) == [working]


def test_twenty_times_fifty_d100_fits_one_message():
    result = roll(parse("20x 50d100"), random.Random(1))
    totals = "".join(f" = {total}\n" for total in result.totals)
    workings = shown(result, 2000 - len(totals))
    assert len(result.totals) == len(workings) == 20
    assert all(working.endswith(", …]") for working in workings)
    assert len("".join(workings) + totals) <= 2000
