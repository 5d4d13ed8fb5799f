import pytest

from bot.rules.blades import cohorts
from bot.rules.blades.cohorts import Cohort, CohortHarm, CohortKind
from bot.rules.blades.coin import Purse, Transfer, cap, over_cap, transfer
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.blades.effect import Effect
from bot.rules.blades.hold import Crew, Faction, Operation, Route, Strength
from bot.rules.blades.rolls import ActionRoll
from bot.rules.refusal import Refusal

WEAK, STRONG = Strength


def test_hold_is_rep_and_claims_less_losses():
    standing = V03.hold.crew_standing(Crew(tier=1, rep=4, claim_hold=2, hold_lost=1))
    assert (standing.hold, standing.vulnerable) == (5, True)
    assert not V03.hold.crew_standing(Crew(tier=1, rep=6)).vulnerable


def test_hold_of_minus_three_costs_a_tier():
    assert V03.hold.lose_hold(Crew(tier=2, rep=1), 3).tier == 2
    assert V03.hold.lose_hold(Crew(tier=2, rep=1), 4) == Crew(tier=1, rep=1)
    assert V03.hold.lose_hold(Crew(rep=1, hold_lost=3), 5) == Crew(rep=1, hold_lost=4)
    struck = V03.hold.weaken(Faction("Moles", 2, hold=1), Operation(True, True, True))
    assert (struck.loss.total, struck.faction) == (4, Faction("Moles", 1, hold=6))


def test_rising_by_either_route():
    crew = Crew(rep=4, claim_hold=2, coin=5)
    patron = Faction("Moles", 2, hold=12, status=3)
    risen = V03.hold.rise(crew, Route.PATRON, patron)
    assert (risen.crew, risen.faction) == (Crew(tier=1, claim_hold=2, coin=1), patron)
    assert V03.hold.rise(crew, Route.EXPLOIT, Faction("Moles", 2, hold=11)).faction.tier == 1


@pytest.mark.parametrize(("route", "lack"), [(Route.PATRON, "status"), (Route.EXPLOIT, "under 18")])
def test_rising_names_all_that_is_missing(route, lack):
    with pytest.raises(Refusal, match=f"hold 6.*4 coin.*Tier 1 or 2.*{lack}"):
        V03.hold.rise(Crew(rep=5, coin=3), route, V03.hold.new_faction("Moles", 3))


def test_old_losses_do_not_take_back_a_new_tier():
    crew = Crew(rep=9, hold_lost=3, coin=4)
    risen = V03.hold.rise(crew, Route.PATRON, Faction("Moles", 1, status=3)).crew
    assert V03.hold.settle_crew(risen).tier == 1


def test_published_rep_stops_at_twelve_less_turf():
    assert [PUBLISHED.hold.add_rep(Crew(turf=n), 20).rep for n in (0, 2, 9)] == [12, 10, 6]


def test_published_tier():
    rise = PUBLISHED.hold.rise
    assert rise(Crew(1, rep=12, strength=WEAK), None, None).crew == Crew(1, strength=STRONG)
    assert rise(Crew(1, rep=12, coin=17), None, None).crew == Crew(2, coin=1, strength=WEAK)
    with pytest.raises(Refusal, match=r"12 rep.*16 coin"):
        rise(Crew(1), None, None)


def test_published_hold_falls_by_steps_and_war_lowers_it_one():
    assert PUBLISHED.hold.lose_hold(Crew(2), 1) == Crew(2, strength=WEAK)
    assert PUBLISHED.hold.lose_hold(Crew(2, strength=WEAK), 1) == Crew(1, strength=WEAK)
    at_war = [PUBLISHED.hold.crew_standing(Crew(2, strength=s, at_war=True)) for s in Strength]
    assert [(standing.tier, standing.hold) for standing in at_war] == [(1, WEAK), (2, WEAK)]


def test_coin_moves():
    assert transfer(Purse.CREW, Purse.CHARACTER, 3, 3, V03) == Transfer(3, 3)
    assert transfer(Purse.STASH, Purse.CHARACTER, 2, 4, PUBLISHED) == Transfer(4, 2)
    with pytest.raises(Refusal, match="permanent"):
        transfer(Purse.STASH, Purse.CHARACTER, 1, 40, V03)
    with pytest.raises(Refusal, match="has 2"):
        transfer(Purse.CHARACTER, Purse.STASH, 3, 2, V03)


def test_coin_caps():
    assert [cap(Purse.CREW, vaults) for vaults in range(3)] == [4, 8, 16]
    assert (over_cap(Purse.CHARACTER, 5), over_cap(Purse.STASH, 40)) == (1, 0)


def test_cohorts():
    def rolled(*cohort):
        plan = cohorts.cohort_plan(Cohort(*cohort), 2, ActionRoll())
        plan.require_legal()
        return plan.size, plan.effect

    assert rolled(CohortKind.EXPERT, True) == (4, Effect.STANDARD)
    assert rolled(CohortKind.GANG, False, CohortHarm.WEAKENED) == (2, Effect.LIMITED)
    assert rolled(CohortKind.GANG, False, CohortHarm.IMPAIRED) == (1, Effect.STANDARD)
    with pytest.raises(Refusal, match="broken"):
        rolled(CohortKind.GANG, False, CohortHarm.BROKEN)
    assert [cohorts.after_downtime(harm) for harm in CohortHarm] == [0, 0, 1, 2, 4]
