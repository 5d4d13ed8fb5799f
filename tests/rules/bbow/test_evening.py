"""Two rounds worked out on paper, with every figure checked."""

from bot.rules.bbow.bloodlines import JUMPER, SON_OF_CAIN, SON_OF_MOSES
from bot.rules.bbow.fight import (
    Fighter,
    default_side,
    has_action,
    is_decided,
    roll_initiative,
    standing,
)
from bot.rules.bbow.magic import fits, roll_casting, spell_wounds
from bot.rules.bbow.schools import read_mix
from bot.rules.bbow.stats import check_budget
from bot.rules.bbow.techniques import Technique
from bot.rules.bbow.wounds import deal, upkeep
from tests.dice import ScriptedDice
from tests.rules.bbow.table import DEFAULTS, resolve, scripted, sheet

KESTREL, BRAM, ILSE, THUG, CAPTAIN = range(5)


class Table:
    def __init__(self):
        kestrel = "swift d8 dex d10 force d8 phys d8 pers d4 knives 4 dodge 2 jump speed 2"
        bram = "cain force physique dex, force d10 phys d10 axes 3 parry 2 cain's mark 2"
        ilse = "will d8 cog d10 swift d8 solid 3 gas 4 life 6"
        self.sheets = {
            KESTREL: sheet(f"{kestrel} dancing viper 2", JUMPER, Technique.DANCING_VIPER),
            BRAM: sheet(f"{bram} steel wall 1", SON_OF_CAIN, Technique.STEEL_WALL),
            ILSE: sheet(f"{ilse} iron gaze 2", SON_OF_MOSES, Technique.IRON_GAZE),
            THUG: sheet("clubs 3, limit 2"),
            CAPTAIN: sheet("swift d8 dex d8 force d8 swords 5 dodge 2 parry 1 armour 1 limit 3"),
        }

    def fighters(self):
        return [
            Fighter(
                who, its, default_side(who < THUG), who < THUG, CAPTAIN if who == ILSE else None
            )
            for who, its in self.sheets.items()
        ]

    def round(self, number, *faces):
        self.spent = {who: {} for who in self.sheets}
        order = scripted(roll_initiative, faces, self.fighters(), number, DEFAULTS)
        return [(each.fighter_id, each.points) for each in order]

    def attack(self, who, skill, whom, hit, *faces):
        """The totals of hit, dodge, damage and parry, and then the defender's wounds."""
        attacker, defender, spent = self.sheets[who], self.sheets[whom], self.spent[whom]
        attack, blow = scripted(resolve, faces, attacker, skill, defender, hit, **spent)
        spent |= {
            name: True for name, it in [("dodged", blow.dodge), ("parried", blow.parry)] if it
        }
        self.deal(who, whom, blow.wounds)
        rolls = attack.hit, blow.dodge, blow.damage, blow.parry
        return *(roll and roll.total for roll in rolls), self.sheets[whom].wounds

    def deal(self, who, whom, wounds):
        dealt = deal(self.sheets[who], self.sheets[whom], wounds)
        self.sheets |= {who: dealt.attacker, whom: dealt.defender}

    def upkeep(self, *faces):
        rng = ScriptedDice(*faces)
        self.sheets = {who: upkeep(rng, its, DEFAULTS).sheet for who, its in self.sheets.items()}
        assert not rng.faces
        return [(its.dire_wounds, its.wounds) for its in self.sheets.values()]


def test_the_evening():
    table = Table()
    assert [its.limit for its in table.sheets.values()] == [6, 11, 7, 2, 3]
    for who in (KESTREL, BRAM, ILSE):
        check_budget(table.sheets[who].dice)

    order = table.round(1, 6, 2, 4, 5, 5)
    assert order == [(KESTREL, 7), (THUG, 5), (ILSE, 4), (CAPTAIN, 3), (BRAM, 2)]
    assert table.attack(KESTREL, "knives", THUG, 1, 7, 6, 8, 6, 5, 3) == (7, 3, 18, 2, 16)
    assert table.attack(THUG, "clubs", BRAM, 1, 4, 2, 6, 6, 3, 2) == (4, 2, 12, 6, 4)
    assert table.sheets[THUG].wounds == 18
    mix = read_mix("Solid 3 + Gas 2")
    assert scripted(roll_casting, [5], table.sheets[ILSE], DEFAULTS, mix).points == 9
    assert fits(table.sheets[ILSE], mix, 9)
    table.deal(ILSE, CAPTAIN, spell_wounds(5 + 4, table.sheets[CAPTAIN], armour_applies=True))
    assert table.sheets[CAPTAIN].wounds == 8
    assert table.attack(CAPTAIN, "swords", KESTREL, 3, 7, 6, 4, 8, 7) == (17, 17, None, None, 0)
    assert table.attack(BRAM, "axes", CAPTAIN, 2, 6, 3, 4, 3, 9, 2) == (10, 7, 10, 2, 15)
    assert table.upkeep(6, 3, 1) == [(0, 0), (0, 0), (0, 0), (1, 5), (1, 4)]

    order = table.round(2, 3, 6, 7, 1, 2)
    assert order == [(ILSE, 7), (BRAM, 6), (KESTREL, 4), (THUG, 1), (CAPTAIN, 0)]
    assert scripted(roll_casting, [1], table.sheets[ILSE], DEFAULTS).is_drought
    assert table.attack(BRAM, "axes", CAPTAIN, 1, 6, 5, 2, 10, 8, 4) == (7, 6, 19, 3, 19)
    assert table.attack(KESTREL, "knives", CAPTAIN, 1, 2, 3, 2, 2) == (2, None, 6, None, 24)
    del table.sheets[THUG]
    assert not has_action(dict(order)[CAPTAIN], DEFAULTS)
    assert table.upkeep()[-1] == (3, 4)
    assert table.sheets[CAPTAIN].is_down
    assert is_decided(each.side for each in standing(table.fighters()))
