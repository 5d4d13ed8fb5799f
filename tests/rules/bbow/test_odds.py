from fractions import Fraction
from math import prod

import icepool
import pytest

from bot.rules.bbow.bloodlines import JUMPER, define_bloodline
from bot.rules.bbow.odds import PlainDefence, PlainRoll, attack_odds
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal
from tests.rules.bbow.table import DEFAULTS, resolve, sheet

OTHERS = Settings(stat_bonus="per-die", halving="down")
SMALL = "dex d4 force d4 phys d4 cog d4 "


def by_icepool(rank, dex, force, defence, settings=DEFAULTS, hit_modifier=0):
    """`dex` and `force` are (sides, bonus). Shares nothing with the package."""

    def total(dice, sides, bonus, modifier=0):
        die = icepool.Die(range(1, sides + 1))
        if dice == 0:
            rolled = (die + bonus + (settings.halving == "up")) // 2
        else:
            rolled = dice @ die + bonus * (dice if settings.stat_bonus == "per-die" else 1)
        return (rolled + modifier).clip(0, None)

    dodge, parry = (
        total(it.dice, it.sides, it.bonus, it.modifier) if it else icepool.Die([0])
        for it in (defence.dodge, defence.parry)
    )
    rows = []
    for hit in range(1, rank) if rank > 1 else range(rank + 1):
        chance = (total(hit, *dex, hit_modifier) > dodge).probability(True)
        wounds = (total(rank - hit, *force) - parry - defence.armour).clip(0, None).mean()
        rows.append((hit, chance, chance * wounds))
    return rows


def rows(odds):
    return [(each.split.hit, each.hit, each.wounds) for each in odds]


@pytest.mark.parametrize("settings", [DEFAULTS, OTHERS])
@pytest.mark.parametrize("rank", [0, 1, 2, 5, 9])
@pytest.mark.parametrize(
    ("dex", "force", "dire", "defence"),
    [
        ((6, 0), (6, 0), 0, PlainDefence()),
        ((10, 1), (8, -1), 2, PlainDefence(PlainRoll(0), PlainRoll(0, 8, 1), 1)),
        ((4, -3), (12, 2), 0, PlainDefence(PlainRoll(2, 8, -2, 1), PlainRoll(3, 4, -2, -1), 4)),
        ((12, 2), (4, -3), 1, PlainDefence(parry=PlainRoll(1, 10, 3))),
        ((8, 0), (8, 0), 0, PlainDefence(PlainRoll(9, 12, 1), armour=30)),
    ],
)
def test_odds_equal_icepools(settings, rank, dex, force, dire, defence):
    bloodline = define_bloodline("Odd", f"dex {dex[1]}, force {force[1]}")
    attacker = sheet(f"axes {rank}, dex d{dex[0]}, force d{force[0]}, dire {dire}", bloodline)
    odds = attack_odds(attacker, "axes", defence, settings, bonus=1)
    assert rows(odds) == by_icepool(rank, dex, force, defence, settings, 1 - dire)
    (best,) = (each for each in odds if each.is_best)
    assert best.wounds == max(each.wounds for each in odds)


class EveryRoll:
    """An rng that counts through every sequence of faces, as an odometer does."""

    def __init__(self):
        self.drawn = []

    def __iter__(self):
        while True:
            self.at = 0
            yield self
            while self.drawn and self.drawn[-1][0] == self.drawn[-1][1]:
                self.drawn.pop()
            if not self.drawn:
                return
            self.drawn[-1][0] += 1

    def randint(self, low, high):
        if self.at == len(self.drawn):
            self.drawn.append([low, high])
        self.at += 1
        return self.drawn[self.at - 1][0]


@pytest.mark.parametrize(
    ("attacker", "defender", "settings", "spent"),
    [
        (sheet(SMALL + "axes 3 dire 1", JUMPER), sheet(SMALL + "dodge 1", JUMPER), DEFAULTS, {}),
        (sheet(SMALL + "axes 3 solid 5"), sheet(SMALL + "armour 1 dire 1"), OTHERS, {}),
        (sheet(SMALL + "axes 1"), sheet(SMALL), Settings(defences="one"), {}),
        (sheet(SMALL + "axes 2"), sheet(SMALL), Settings(defences="one"), {"dodged": True}),
        (
            sheet(SMALL),
            sheet(SMALL + "dancing viper 1", active=Technique.DANCING_VIPER),
            OTHERS,
            {},
        ),
        (
            sheet(SMALL + "turning page 5", active=Technique.TURNING_PAGE),
            sheet(SMALL),
            DEFAULTS,
            {},
        ),
        (
            sheet(SMALL + "axes 2"),
            sheet(SMALL + "turning page 6", active=Technique.TURNING_PAGE),
            DEFAULTS,
            {},
        ),
    ],
)
def test_odds_equal_every_roll_resolved(attacker, defender, settings, spent):
    for odds in attack_odds(attacker, "axes", defender, settings, **spent):
        hit = wounds = 0
        for rng in EveryRoll():
            _, blow = resolve(
                rng, attacker, "axes", defender, odds.split.hit, None, settings, **spent
            )
            chance = Fraction(1, prod(sides for _, sides in rng.drawn))
            hit += chance * blow.hits
            wounds += chance * blow.wounds
        assert (odds.hit, odds.wounds) == (hit, wounds)


def test_plain_numbers_honour_one_defence_per_attack():
    attacker, one = sheet("axes 4"), Settings(defences="one")
    both = attack_odds(attacker, "axes", PlainDefence(PlainRoll(1), PlainRoll(2)), one)
    assert both == attack_odds(attacker, "axes", PlainDefence(PlainRoll(1)), DEFAULTS)


@pytest.mark.parametrize(
    "defence", [PlainDefence(PlainRoll(101)), PlainDefence(parry=PlainRoll(1, 7))]
)
def test_impossible_defences_are_refused(defence):
    with pytest.raises(Refusal, match="must be"):
        attack_odds(sheet(), None, defence, DEFAULTS)


def test_the_largest_attack_has_odds_for_every_split():
    giant = sheet("axes 100, dodge 100, parry 100, dex d12, force d12, phys d12")
    chances = [each.hit for each in attack_odds(giant, "axes", giant, DEFAULTS)]
    assert len(chances) == 99
    assert chances == sorted(chances)
    assert chances[-1] < Fraction(1, 2)
