import pytest

from bot.rules.blades import advancement
from bot.rules.blades.actions import Action, Attribute
from bot.rules.blades.advancement import Advanced, Progress, Track, advance, can_advance
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.refusal import Refusal


def test_desperate_ticks_top_up_but_never_fill_a_track():
    assert not can_advance(Progress(Track.PROWESS, 2, desperate=1), V03)
    assert not can_advance(Progress(Track.PROWESS, 0, desperate=9), V03)
    assert advance(Progress(Track.PROWESS, 1, desperate=5), Action.WRECK, V03) == Advanced(0, 2)
    assert advance(Progress(Track.PROWESS, 5, desperate=5), Action.WRECK, V03) == Advanced(1, 5)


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
    progress = Progress(Track.PROWESS, 6, dots={"prowl": dots}, **upgrades)
    assert (Action.PROWL in advancement.raisable(progress, edition)) == legal


def test_a_refusal_names_all_that_is_missing():
    with pytest.raises(Refusal, match=r"needs 6 ticks and has 5; choose Hunt"):
        advance(Progress(Track.INSIGHT, 5), Action.PROWL, PUBLISHED)


def test_one_playbook_advance_per_session_in_0_3():
    again = Progress(Track.PLAYBOOK, 8, playbook_advances=1)
    assert not can_advance(again, V03)
    assert advance(again, None, PUBLISHED) == Advanced(0, 0)


def test_the_vote():
    insight, prowess, _ = Attribute
    assert advancement.vote_leaders([prowess, insight, prowess]) == (prowess,)
    assert advancement.vote_leaders([prowess, insight]) == (insight, prowess)
    assert advancement.vote_leaders([]) == tuple(Attribute)


def test_earning_ticks():
    assert advancement.desperate_field(Action.SWAY, V03) == "desperate_xp"
    assert advancement.desperate_field(Action.SWAY, PUBLISHED) == "resolve_xp"
    assert advancement.train(Track.INSIGHT, True, [Track.RESOLVE]) == 2
    with pytest.raises(Refusal):
        advancement.train(Track.INSIGHT, True, [Track.INSIGHT])


def test_the_crew_advances():
    advanced = advancement.advance_crew(9, tier=1, advances=0, edition=V03)
    assert (advanced.xp, advanced.payout) == (1, 3)
    assert advancement.crew_advance_problems(9, 1, V03)
    assert advancement.crew_advance_problems(9, 0, PUBLISHED)
    assert not advancement.crew_advance_problems(10, 1, PUBLISHED)
