"""Two libraries that know nothing of our parser must agree with it."""

import random
from collections import Counter
from itertools import product

import d20
import icepool
import pytest
from icepool import d4, d6

from bot.rules.notation import parse, roll
from tests.dice import ScriptedDice


@pytest.mark.parametrize(
    ("text", "sides", "expected"),
    [
        ("4d6k3", [6] * 4, d6.highest(4, 3)),
        ("4d6dh1", [6] * 4, d6.lowest(4, 3)),
        ("3d6dl1dh1", [6] * 3, d6.middle(3, 1)),
        ("4dF", [3] * 4, 4 @ icepool.Die([-1, 0, 1])),
        ("(d6 - 2d4) / d4", [6, 4, 4, 4], (d6 - 2 @ d4) // d4),
        ("-d6 * d4 + 1", [6, 4], -d6 * d4 + 1),
        ("2d4r1r2", [4] * 4, 2 @ d4.reroll([1, 2], depth=1)),
    ],
)
def test_every_possible_throw_gives_icepools_distribution(text, sides, expected):
    expression = parse(text)
    throws = product(*(range(1, count + 1) for count in sides))
    totals = Counter(roll(expression, ScriptedDice(*faces)).totals[0] for faces in throws)
    assert icepool.Die(totals).equals(expected, simplify=True)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("4d6k3 + 2", "4d6kh3 + 2"),
        ("5d8dl2 - 2d20kl1", "5d8pl2 - 2d20kl1"),
        ("3d4! * (d6 + -1)", "3d4e4 * (d6 + -1)"),
        ("4d6r1k3", "4d6ro1kh3"),
        ("3d4k2!", "3d4kh2e4"),
        ("3d4!dh1 / 2", "3d4e4ph1 // 2"),
    ],
)
def test_the_same_faces_give_d20s_total(ours, theirs, monkeypatch):
    for seed in range(100):
        monkeypatch.setattr(random, "randrange", random.Random(seed).randrange)
        assert roll(parse(ours), random.Random(seed)).totals == (d20.roll(theirs).total,)
