import pytest

from bot.rules.blades.consequences import (
    Consequence,
    Kind,
    resist_mode,
    resisted,
    ticks_given_back,
)
from bot.rules.blades.edition import PUBLISHED, V03, Resist
from bot.rules.blades.effect import Effect, Factor, Factors, Position, Push, SetUp, Trade
from bot.rules.blades.outcome import group_result, outcome
from bot.rules.blades.planning import plan
from bot.rules.blades.pool import Band, PoolRoll
from bot.rules.blades.rolls import ActionRoll, Circumstances
from bot.rules.blades.score import Load, loads_for
from bot.rules.refusal import Refusal


def planned(now=None, **agreed):
    return plan(ActionRoll(dice=2, **agreed), now or Circumstances(V03))


def test_a_traded_roll_with_push_assist_and_bargain():
    roll = ActionRoll(action="finesse", trade=Trade.EFFECT, pushes=[Push.DIE], bargain="Seen")
    found = plan(roll, Circumstances(V03, dots={"finesse": 2}, assisted=True))
    assert str(found.pool) == "Finesse +2, push +1, assist +1, bargain +1"
    assert (found.size, found.stress, found.helper_stress, found.problems) == (5, 2, 1, ())
    assert (found.position, found.effect) == (Position.DESPERATE, Effect.GREAT)


@pytest.mark.parametrize(
    ("edition", "setting", "legal"),
    [
        (V03, None, True),
        (V03, "either", False),
        (PUBLISHED, None, False),
        (PUBLISHED, "stack", True),
    ],
)
def test_push_and_bargain(edition, setting, legal):
    now = Circumstances(edition, push_and_bargain=setting)
    assert (not planned(now, pushes=[Push.DIE], bargain="Seen").problems) == legal


def test_only_the_published_edition_sells_several_pushes():
    found = planned(Circumstances(PUBLISHED, harm={3}), pushes=list(Push))
    assert (found.stress, found.problems) == (6, ())
    with pytest.raises(Refusal, match="1 push"):
        planned(pushes=list(Push)).require_legal()


def test_harm_costs_effect_a_die_and_the_roll_itself():
    hurt = planned(Circumstances(PUBLISHED, harm={1, 2}))
    assert (hurt.size, hurt.effect) == (1, Effect.LIMITED)
    assert "moderate harm" in str(hurt.pool)
    assert planned(Circumstances(V03, harm={3}), pushes=[Push.DIE]).problems
    assert not planned(Circumstances(V03, harm={3}), pushes=[Push.ENDURE]).problems
    assert not planned(Circumstances(V03, harm={3}, assisted=True)).problems


def test_shifts_are_summed_and_then_clamped():
    hurt = Circumstances(V03, harm={1})
    assert planned(hurt, effect=Effect.EXTREME, factors=Factors(quality=1)).effect == Effect.EXTREME
    both = Circumstances(V03, setback="earlier", setup=SetUp.POSITION)
    assert planned(both, position=Position.DESPERATE).position == Position.DESPERATE


def test_only_a_dominant_factor_counts():
    factors = Factors(quality=1, potency=1, scale=-1, dominant=Factor.SCALE)
    assert planned(factors=factors).effect == Effect.LIMITED
    assert planned(factors=factors, pushes=[Push.POTENCY]).problems


def test_a_trade_is_never_free_and_nothing_is_paid_for_nothing():
    assert planned(position=Position.CONTROLLED, trade=Trade.POSITION).problems
    assert planned(effect=Effect.EXTREME, trade=Trade.EFFECT).problems
    assert planned(effect=Effect.EXTREME, pushes=[Push.POTENCY]).problems
    assert not planned(effect=Effect.GREAT, pushes=[Push.POTENCY]).problems
    assert planned(position=Position.DESPERATE, trade=Trade.EFFECT).problems
    assert planned(Circumstances(V03, setback="earlier"), trade=Trade.EFFECT).problems
    assert planned(effect=Effect.ZERO, trade=Trade.POSITION).problems


@pytest.mark.parametrize(
    ("effect", "ticks", "critical"),
    list(zip(Effect, (0, 1, 2, 3, 5), (1, 2, 3, 5, 5), strict=True)),
)
def test_ticks_by_effect(effect, ticks, critical):
    results = [outcome(Position.RISKY, effect, band) for band in Band]
    by_band = [each.effect.ticks if each.succeeds else 0 for each in results]
    assert by_band == [0, ticks, ticks, critical]


def test_a_controlled_roll_leaves_a_choice():
    failed, partial, *clean = (outcome(Position.CONTROLLED, Effect.STANDARD, b) for b in Band)
    assert failed.may_retry
    assert not failed.consequences
    assert partial.waits
    assert not any(result.waits or result.consequences for result in clean)


def test_consequences_fit_the_position():
    result = outcome(Position.DESPERATE, Effect.STANDARD, Band.FAILURE)
    assert result.consequences == (
        Consequence(Kind.HARM, level=3),
        Consequence(Kind.COMPLICATION, ticks=3),
        Consequence(Kind.OPPORTUNITY),
    )


def test_reduced_effect_gives_back_only_what_the_lower_level_would_not_have_filled():
    assert ticks_given_back(Effect.GREAT, filled=3) == 1
    assert ticks_given_back(Effect.GREAT, filled=2) == 0
    assert ticks_given_back(Effect.EXTREME, filled=5) == 2


def test_resisting_reduces_only_in_the_published_edition():
    reduce = resist_mode(None, PUBLISHED, {})
    assert resisted(Consequence(Kind.HARM, level=2), reduce).level == 1
    assert resisted(Consequence(Kind.HARM, level=1), reduce) is None
    assert resisted(Consequence(Kind.HARM, level=3), resist_mode(None, V03, {})) is None
    with pytest.raises(Refusal):
        resist_mode(Resist.REDUCE, V03, {})


def test_a_group_takes_its_best_roll_and_charges_the_leader():
    group = group_result(
        [PoolRoll((2,)), PoolRoll((6, 3)), PoolRoll((5, 3), zero_dice=True)],
        [Effect.GREAT, Effect.LIMITED, Effect.GREAT],
    )
    assert (group.band, group.best, group.failures) == (Band.SUCCESS, 1, 2)
    assert group_result([PoolRoll((6,)), PoolRoll((6,))], [Effect.GREAT] * 2).band == Band.SUCCESS


def test_engagement():
    assert [V03.engagement[band].bonus_die for band in Band] == [False, False, False, True]
    positions = [PUBLISHED.engagement[band].position for band in Band]
    assert positions == ["desperate", "risky", "controlled", "controlled"]


@pytest.mark.parametrize(("load", "limit"), [(Load.LIGHT, 3), (Load.NORMAL, 5), (Load.HEAVY, 6)])
def test_loads(load, limit):
    assert loads_for(limit, (3, 5, 6, 9))[0] is load
    assert load not in loads_for(limit + 1, (3, 5, 6, 9))
