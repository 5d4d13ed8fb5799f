import pytest

from bot.rules.bbow.fight import Fighter, has_action, is_decided, roll_initiative, standing
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.stats import summed
from bot.rules.bbow.techniques import Technique
from tests.rules.bbow.table import DEFAULTS, scripted, sheet


def player(number, line="", active=None):
    return Fighter(number, sheet(line, active=active), "Players", True)


def npc(number, line="", active=None, gazes_at=None):
    return Fighter(number, sheet(line, active=active), "NPCs", False, gazes_at)


def points(fighters, faces, round_number=1):
    order = scripted(roll_initiative, faces, fighters, round_number, DEFAULTS)
    assert all(each.roll.subtotal + summed(each.steps) == each.points for each in order)
    return {each.fighter_id: each.points for each in order}


def test_ties_go_to_the_larger_die_then_players_then_the_first_to_join():
    fighters = [npc(1), player(3), player(2), npc(4, "swift d8"), npc(5)]
    assert list(points(fighters, [3, 3, 3, 3, 4])) == [5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("spark", "gaze", "round_number", "expected"),
    [
        (3, 1, 1, 6 + 3 - 1),
        (1, 9, 1, 0),
        (10, 2, 1, 20 - 2),
        (10, 2, 2, 6 + 2 + 10 - 2),
        (15, 2, 2, 20 - 2),
        (9, 10, 1, 0),
        (9, 10, 2, 6 + 1 + 9 - 10),
        (10, 10, 1, 20 - 10),
    ],
)
def test_spark_against_gaze(spark, gaze, round_number, expected):
    quick = player(1, f"fleeting spark {spark}", Technique.FLEETING_SPARK)
    glaring = npc(2, f"iron gaze {gaze}", Technique.IRON_GAZE, gazes_at=1)
    assert points([quick, glaring], [6, 1], round_number)[1] == expected


def test_only_the_highest_active_gaze_counts():
    gazers = [npc(n, f"iron gaze {n}", Technique.IRON_GAZE, gazes_at=1) for n in (2, 3)]
    assert points([player(1), *gazers, npc(4, "iron gaze 5", gazes_at=1)], [6, 1, 1, 1])[1] == 3


def test_gaze_mastery_needs_no_aim_and_spares_allies():
    assert points([player(1), npc(2, "iron gaze 10"), npc(3)], [6, 2, 3]) == {1: 0, 2: 2, 3: 3}


def test_the_fallen_neither_roll_nor_gaze_and_dire_wounds_do_not_slow():
    fighters = [player(1, "dire 2"), npc(2, "iron gaze 10, dire 6", gazes_at=1)]
    assert points(fighters, [4]) == {1: 4}
    assert is_decided(each.side for each in standing(fighters))
    assert not is_decided(each.side for each in standing([*fighters, npc(3)]))


def test_no_points_is_no_action_unless_set_to_last():
    assert (has_action(1, DEFAULTS), has_action(0, DEFAULTS)) == (True, False)
    assert has_action(0, Settings(zero_points="last"))
