import pytest

from bot.rules.blades import downtime
from bot.rules.blades.activities import Activity
from bot.rules.blades.downtime import DowntimeRoll, plan
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.blades.pool import Band
from bot.rules.blades.sums import Sum
from bot.rules.blades.vice import Vice, indulge, withdrawal_stress
from bot.rules.refusal import Refusal
from tests.dice import ScriptedDice


def test_war_halves_only_published_downtime():
    assert [downtime.free_activities(True, edition) for edition in (V03, PUBLISHED)] == [2, 1]


def test_vice_by_level():
    def left(**vice):
        return indulge(ScriptedDice(), Vice(8, Sum(), **vice), V03).stress

    assert [left(), left(traumas=2), left(traumas=2, level=0), left(overindulge=True)] == [
        6,
        4,
        7,
        2,
    ]


def test_rolled_vice_overindulges_past_what_was_marked():
    pool = Sum.of("Prowess", 1)
    assert not indulge(ScriptedDice(4), Vice(4, pool), PUBLISHED).overindulged
    over = indulge(ScriptedDice(1, 5), Vice(4, pool, contact=True), PUBLISHED)
    assert (over.stress, over.overindulged) == (0, True)
    with pytest.raises(Refusal):
        indulge(ScriptedDice(), Vice(4, pool, overindulge=True), PUBLISHED)


def test_going_without():
    assert withdrawal_stress(2, PUBLISHED, indulged=False, new_trauma=False) == 2
    assert withdrawal_stress(2, PUBLISHED, indulged=False, new_trauma=True) == 0
    assert withdrawal_stress(2, V03, indulged=False, new_trauma=False) == 0


def test_untreated_recovery():
    roll = DowntimeRoll(Activity.RECOVER, tier=3, harm={2, 3})
    assert plan(roll, V03).size == 0
    assert [plan(roll, edition).stress.total for edition in (V03, PUBLISHED)] == [0, 1]


def test_harm_touches_a_characters_own_action():
    hurt = plan(DowntimeRoll(Activity.PROJECT, dice=2, harm={1, 2}), V03)
    assert (hurt.size, downtime.ticks(hurt.level(Band.SUCCESS))) == (1, 2)


def test_acquiring():
    roll = DowntimeRoll(Activity.ACQUIRE, tier=2, acquired_before=True, restricted=True)
    assert (plan(roll, PUBLISHED).size, plan(roll, PUBLISHED).heat) == (3, 2)
    assert downtime.asset_quality(Band.PARTIAL, 0, V03) == "standard"
    qualities = [downtime.asset_quality(level, 2, PUBLISHED) for level in range(1, 6)]
    assert qualities == [f"quality {n}" for n in (1, 2, 3, 4, 5)]


def test_heat_cleared():
    assert [downtime.heat_cleared(band, V03) for band in Band] == [1, 2, 3, 4]
    assert [downtime.heat_cleared(band, PUBLISHED) for band in Band] == [1, 2, 3, 5]


def test_buying_result_levels():
    price = downtime.next_level_price
    assert [price(Activity.ACQUIRE, level, PUBLISHED) for level in (3, 4, 5)] == [1, 2, 2]
    assert price(Activity.PROJECT, 4, PUBLISHED) is None
    assert price(Activity.PROJECT, 1, V03) is None


@pytest.mark.parametrize(
    ("roll", "edition", "cause"),
    [
        (DowntimeRoll(Activity.GATHER, dice=1), PUBLISHED, "no gather"),
        (DowntimeRoll(Activity.HEAT), PUBLISHED, "rolls an action"),
        (DowntimeRoll(Activity.HEAT, dice=1), V03, "Tier"),
        (DowntimeRoll(Activity.ACQUIRE, contact=True), V03, "only to gather"),
        (DowntimeRoll(Activity.ACQUIRE, restricted=True), V03, "Restricted"),
        (DowntimeRoll(Activity.PROJECT, dice=1, harm={3}), V03, "Severe"),
    ],
)
def test_refusals(roll, edition, cause):
    with pytest.raises(Refusal, match=cause):
        plan(roll, edition)
