import pytest

from bot.rules.blades import advancement
from bot.rules.blades.advancement import Advanced, Progress, advance, can_advance
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.refusal import Refusal

DOTS = {"Prowl": 0, "Wreck": 0}


def test_desperate_ticks_top_up_but_never_fill_a_track():
    assert not can_advance(Progress("Prowess", 2, DOTS, desperate=1), V03)
    assert not can_advance(Progress("Prowess", 0, DOTS, desperate=9), V03)
    assert advance(Progress("Prowess", 1, DOTS, desperate=5), "Wreck", V03) == Advanced(0, 2)
    assert advance(Progress("Prowess", 5, DOTS, desperate=5), "Wreck", V03) == Advanced(1, 5)


@pytest.mark.parametrize(
    ("edition", "dots", "upgrades", "legal"),
    [
        (V03, 1, {}, True),
        (V03, 2, {"mastery": True}, False),
        (V03, 3, {"trained": True}, True),
        (V03, 4, {"trained": True}, False),
        (PUBLISHED, 2, {}, True),
        (PUBLISHED, 3, {"trained": True}, False),
        (PUBLISHED, 3, {"mastery": True}, True),
    ],
)
def test_top_dots_need_an_upgrade(edition, dots, upgrades, legal):
    progress = Progress("Prowess", 6, {"Prowl": dots}, **upgrades)
    assert ("Prowl" in advancement.raisable(progress, edition)) == legal


def test_a_refusal_names_all_that_is_missing():
    with pytest.raises(Refusal, match=r"needs 6 ticks and has 5; choose Hunt"):
        advance(Progress("Insight", 5, {"Hunt": 0}), "Prowl", PUBLISHED)


def test_one_playbook_advance_per_session_in_0_3():
    again = Progress("Playbook", 8, playbook_advances=1)
    assert not can_advance(again, V03)
    assert advance(again, None, PUBLISHED) == Advanced(0, 0)


def test_the_vote():
    every = ("mind", "body", "nerve")
    assert advancement.vote_leaders(["body", "mind", "body"], every) == ("body",)
    assert advancement.vote_leaders(["body", "mind"], every) == ("mind", "body")
    assert advancement.vote_leaders(["an attribute that has gone"], every) == every


def test_the_crew_advances():
    advanced = advancement.advance_crew(9, tier=1, advances=0, edition=V03)
    assert (advanced.xp, advanced.payout) == (1, 3)
    assert advancement.crew_advance_problems(9, 1, V03)
    assert advancement.crew_advance_problems(9, 0, PUBLISHED)
    assert not advancement.crew_advance_problems(10, 1, PUBLISHED)
