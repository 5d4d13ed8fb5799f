import pytest

from bot.rules.bbow.attack import Defence, Split, choose_split, defences, may_steel_wall, strike
from bot.rules.bbow.bloodlines import SON_OF_CAIN
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.techniques import Technique
from bot.rules.bbow.wounds import after_fight, deal, healed, upkeep
from bot.rules.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.bbow.table import DEFAULTS, resolve, scripted, sheet

KNIFER = sheet("dex d10, force d8, knives 4")
ONE = Settings(defences="one")


@pytest.mark.parametrize(("hit", "sides"), [(3, [10, 10, 10, 8]), (1, [10, 8, 8, 8])])
def test_four_ranks_of_knives_split_either_way(hit, sides):
    rng = ScriptedDice(2, 2, 2, 2)
    attack, blow = resolve(rng, KNIFER, "knives", sheet(), hit, Defence.TAKE_IT)
    assert (rng.sides, attack.hit.total, blow.wounds) == (sides, 2 * hit, 8 - 2 * hit)


@pytest.mark.parametrize(
    ("rank", "last", "split"),
    [
        (5, None, (3, 2)),
        (4, None, (2, 2)),
        (4, 1, (1, 3)),
        (3, 3, (2, 1)),
        (1, None, (1, 0)),
        (1, 0, (0, 1)),
        (0, 2, (0, 0)),
    ],
)
def test_with_no_split_given_it_is_the_last_or_else_half(rank, last, split):
    assert choose_split(rank, last=last) == Split(*split)


@pytest.mark.parametrize(
    ("rank", "hit", "why"), [(4, 4, "1 to 3"), (4, 0, "1 to 3"), (1, 2, "0 to 1"), (0, 1, "Rank 0")]
)
def test_an_illegal_split_is_refused_before_any_die(rank, hit, why):
    with pytest.raises(Refusal, match=why):
        scripted(strike, [], sheet(f"knives {rank}"), "knives", DEFAULTS, hit=hit)


@pytest.mark.parametrize(
    ("rank", "hit", "totals"), [(1, 1, (6, 3)), (1, 0, (3, 6)), (0, None, (3, 3))]
)
def test_a_side_without_a_die_is_untrained(rank, hit, totals):
    attacker = sheet(f"knives {rank}")
    attack, blow = scripted(resolve, [6, 6], attacker, "knives", sheet(), hit, Defence.TAKE_IT)
    assert (attack.hit.total, blow.wounds) == totals
    assert attack.last == hit


def test_specialisations_bonus_and_dire_wounds_touch_only_the_hit():
    attacker = sheet("knives 2, dire 1")
    attack, _ = scripted(strike, [3], attacker, "knives", DEFAULTS, specialisations=1, bonus=2)
    assert (attack.hit.total, scripted(attack.damage.roll, [4]).total) == (5, 4)


def test_a_hit_of_zero_misses_and_spends_no_defence():
    _, blow = scripted(resolve, [1], sheet("knives 2, dire 1"), "knives", sheet())
    assert (blow.hits, blow.dodge, blow.wounds) == (False, None, 0)


def test_a_tied_dodge_works_and_saves_the_parry():
    _, blow = scripted(resolve, [3, 5], KNIFER, "knives", sheet(), 1)
    assert (blow.was_dodged, blow.parry, blow.wounds) == (True, None, 0)


def test_parry_and_armour_never_heal():
    _, blow = scripted(
        resolve, [1, 1, 1, 1, 6], KNIFER, "knives", sheet("armour 2"), 1, Defence.PARRY
    )
    assert (blow.hits, blow.wounds) == (True, 0)


def test_each_defence_answers_one_attack_until_mastered():
    spent = {"dodged": True, "parried": True}
    assert defences(sheet(), DEFAULTS) == ("Dodge", "Parry", "Both", "Take it")
    assert defences(sheet(), ONE) == ("Dodge", "Parry", "Take it")
    assert defences(sheet(), DEFAULTS, **spent) == defences(sheet("dire 6"), ONE) == ("Take it",)
    assert defences(sheet("dancing viper 10"), DEFAULTS, **spent) == ("Dodge", "Take it")
    assert defences(sheet("returning blades 10"), DEFAULTS, **spent) == ("Parry", "Take it")
    with pytest.raises(Refusal, match="Parry or Take it"):
        scripted(resolve, [5], KNIFER, "knives", sheet(), 1, Defence.BOTH, dodged=True)


def test_with_one_defence_auto_only_dodges():
    _, blow = scripted(resolve, [9, 1, 2, 2, 2], KNIFER, "knives", sheet(), 1, settings=ONE)
    assert (blow.parry, blow.wounds) == (None, 6)


@pytest.mark.parametrize(
    ("active", "totals"),
    [(None, (2, 2)), (Technique.DANCING_VIPER, (6, 2)), (Technique.RETURNING_BLADES, (2, 7))],
)
def test_viper_and_blades_train_their_defence_and_add_their_rank(active, totals):
    defender = sheet("dancing viper 2, returning blades 3", active=active)
    _, blow = scripted(resolve, [10, 4, 8, 8, 8, 4], KNIFER, "knives", defender, 1)
    assert (blow.dodge.total, blow.parry.total) == totals


def test_turning_page_comes_just_before_each_roll_that_needs_it():
    reader = sheet("cog d12, turning page 1", active=Technique.TURNING_PAGE)
    rng = ScriptedDice(8, 6, 7, 6, 6, 8, 2)
    attack, blow = resolve(rng, reader, "axes", reader)
    assert rng.sides == [12, 6, 12, 6, 6, 12, 6]
    assert (attack.hit.total, blow.dodge.total, blow.damage.total, blow.parry.total) == (6, 3, 3, 2)
    assert scripted(strike, [7, 6], reader, "axes", DEFAULTS, hit=1)[0].hit.total == 3


def test_steel_wall_mastery_stops_damage_once_until_it_is_paid_for():
    master = sheet("steel wall 10")
    assert (master.armour, may_steel_wall(master, 1)) == (20, True)
    assert not may_steel_wall(master, 1, owes_action=True)
    assert not may_steel_wall(master, 0)
    assert not may_steel_wall(sheet("steel wall 9", active=Technique.STEEL_WALL), 1)


def test_cains_mark_ignores_armour_and_never_loops():
    cain = sheet("cain's mark 3, armour 9", SON_OF_CAIN)
    dealt = deal(cain, cain, 1)
    assert (dealt.attacker.wounds, dealt.defender.wounds, dealt.mark) == (3, 1, 3)
    assert deal(cain, cain, 0).mark == 0


@pytest.mark.parametrize(
    ("line", "recovery", "faces", "after"),
    [
        ("wounds 27", "every-round", [3], (2, 4)),
        ("wounds 2", "every-round", [6], (0, 0)),
        ("wounds 20", "every-round", [], (2, 0)),
        ("wounds 15, limit 1", "every-round", [], (1, 5)),
        ("wounds 9", "after-dire", [], (0, 9)),
        ("wounds 15", "after-dire", [1], (1, 4)),
    ],
)
def test_upkeep_converts_and_then_recovers(line, recovery, faces, after):
    done = scripted(upkeep, faces, sheet(line), Settings(wound_recovery=recovery)).sheet
    assert (done.dire_wounds, done.wounds) == after


def test_a_fight_ends_with_one_more_conversion():
    assert after_fight(sheet("wounds 19, dire 1")).sheet == sheet("dire 2")


def test_healing_stops_at_nothing():
    assert healed(sheet("wounds 3, dire 2"), wounds=9, dire_wounds=1) == sheet("dire 1")
