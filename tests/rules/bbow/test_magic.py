import pytest

from bot.rules.bbow.magic import check_drought, check_fits, fits, roll_casting, spell_wounds
from bot.rules.bbow.schools import read_mix
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal
from tests.rules.bbow.table import DEFAULTS, scripted, sheet

CASTER = sheet("will d8, solid 3, gas 4, life 6")


def cast(caster, faces, mix=None):
    return scripted(roll_casting, faces, caster, DEFAULTS, mix and read_mix(mix))


@pytest.mark.parametrize(
    "typed",
    [
        "solid 3, gas 2",
        "3 solid + 2 gas",
        "GAS2 Solid:3",
        "2 gas+3 solid",
        "solid ●●● and gas 2, life 0",
    ],
)
def test_a_mix_is_the_same_however_it_is_typed(typed):
    assert str(read_mix(typed)) == "Solid 3 + Gas 2"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "solid",
        "solid +3",
        "+3 solid",
        "solid 3, gas -2",
        "3 solid - 2 gas",
        "solid 3 +",
        "sol 3",
        "gas 0",
        "gas 1, gas 1",
        "gas d6",
        "gas 1.5",
    ],
)
def test_what_is_not_a_mix(typed):
    with pytest.raises(Refusal):
        read_mix(typed)


def test_a_five_is_spread_within_the_ranks():
    points = cast(CASTER, [5]).points
    fitting = ["solid 3 gas 2", "solid 3 life 2", "solid 3 gas 1 life 1", "gas 4", "life 5"]
    assert all(fits(CASTER, read_mix(mix), points) for mix in fitting)
    assert not any(fits(CASTER, read_mix(mix), points) for mix in ["life 6", "solid 4", "heat 1"])
    with pytest.raises(Refusal, match="takes 6 points, and the roll gave 5"):
        check_fits(CASTER, read_mix("life 6"), points)


def test_a_mix_over_a_rank_is_refused_before_the_roll_but_one_over_the_total_is_not():
    with pytest.raises(Refusal, match="Solid 4 is over rank 3"):
        cast(CASTER, [], "solid 4")
    with pytest.raises(Refusal, match="needs a rank"):
        cast(sheet(), [])
    assert cast(CASTER, [2], "life 6").points == 2


def test_inward_light_adds_and_dire_wounds_subtract():
    assert (
        cast(sheet("mind 5, inward light 3, dire 2", active=Technique.INWARD_LIGHT), [4]).points
        == 6
    )
    failed = cast(sheet("mind 1, inward light 3, dire 3"), [2])
    assert (failed.points, failed.is_drought) == (0, False)


def test_a_natural_one_is_drought_and_bars_the_next_round_only():
    dry = cast(sheet("mind 20"), [1])
    assert (dry.is_drought, dry.points) == (True, 0)
    with pytest.raises(Refusal, match="again in round 4"):
        check_drought(3, 2)
    check_drought(4, 2)
    check_drought(1, None)


def test_inward_light_mastery_adds_two_dice_and_dries_only_on_two_ones():
    master = sheet("gas 1, inward light 10")
    assert cast(master, [1, 2]).points == 3 + 2 + 10
    assert cast(master, [1, 1]).is_drought


def test_a_spell_says_whether_armour_applies():
    knight = sheet("armour 4")
    assert [spell_wounds(3, knight, armour_applies=it) for it in (True, False)] == [0, 3]
