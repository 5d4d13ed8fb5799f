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
        ("4d6>=5f1", [6] * 4, 4 @ icepool.Die([-1, 0, 0, 0, 1, 1])),
        ("4d6t5f2", [6] * 4, 4 @ icepool.Die([-1, -1, 0, 0, 1, 1])),
        ("4d6>4f2", [6] * 4, 4 @ icepool.Die([0, -1, 0, 0, 1, 1])),
        ("3d6<3 + 1", [6] * 3, 3 @ icepool.Die([1, 1, 0, 0, 0, 0]) + 1),
        ("2d4 + 1 dis", [4] * 4, icepool.lowest(2 @ d4 + 1, 2 @ d4 + 1)),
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
        ("4d6d1", "4d6pl1"),
        ("4d6r<=2", "4d6ro<3"),
        ("4d6ro<3", "4d6ro<3"),
        ("4d6rr1rr2k3", "4d6rr1rr2kh3"),
        ("3d6!>=5", "3d6e>4"),
        ("3d4!!", "3d4e4"),
        ("4d6min2max5", "4d6mi2ma5"),
        ("max(d8, d6) - min(2d4, 5)", "(d8, d6)kh1 - (2d4, 5)kl1"),
        ("2d6[fire] + 3 [cold]", "2d6[fire] + 3 [cold]"),
        ("3d4k2!", "3d4kh2e4"),
        ("3d4!dh1 / 2", "3d4e4ph1 // 2"),
    ],
)
def test_the_same_faces_give_d20s_total(ours, theirs, monkeypatch):
    for seed in range(100):
        monkeypatch.setattr(random, "randrange", random.Random(seed).randrange)
        assert roll(parse(ours), random.Random(seed)).totals == (d20.roll(theirs).total,)


@pytest.mark.parametrize(("edge", "theirs"), [("adv", d20.AdvType.ADV), ("dis", d20.AdvType.DIS)])
def test_an_edge_and_trailing_words_are_read_as_d20_reads_them(edge, theirs, monkeypatch):
    for seed in range(50):
        monkeypatch.setattr(random, "randrange", random.Random(seed).randrange)
        expected = d20.roll("1d20 + 1d4 + 5 to hit", allow_comments=True, advantage=theirs)
        ours = parse(f"1d20 + 1d4 + 5 {edge} to hit")
        assert roll(ours, random.Random(seed)).totals == (expected.total,)
        assert ours.comment == expected.comment
