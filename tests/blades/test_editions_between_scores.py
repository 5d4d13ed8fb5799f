"""Each difference from the payoff on: the published result beside that of 0.3."""

import pytest

from tests.tree import COMMANDS

OLD, PUBLISHED = "blades-0.3", "blades"


def both(names, old, published):
    return pytest.mark.parametrize(f"game, {names}", [(OLD, *old), (PUBLISHED, *published)])


old_only = pytest.mark.parametrize("game", [OLD])
published_only = pytest.mark.parametrize("game", [PUBLISHED])


@both("rep, coin, then", ("Rep 3", "Coin 4", "Rep 3"), ("Rep 2", "Coin 8", "Rep 2"))
async def test_payoff(gm, crew, rep, coin, then):
    await gm.slash("crew set", tier=3)
    (await gm.slash("score payoff", tier=3)).says(rep, coin)
    (await gm.slash("score payoff", tier=0)).says(then)


@published_only
async def test_an_unknown_score_earns_no_rep_and_hostile_turf_adds_heat(gm, crew):
    (await gm.slash("score payoff", tier=2, unknown=True, hostile_turf=True)).says(
        "Rep 0", "Heat 1/9"
    )


@both("parts", ["high profile 2"], ["high profile 1 + at war 1"])
async def test_heat(gm, crew, parts):
    await gm.slash("faction add", name="Wardens", status=-3)
    (await gm.slash("score payoff", noise="contained", killing=True, high_profile=True)).says(
        "Heat 6/9", parts
    )


@both("faces, result", ([6], "Show of Force"), ([1, 6], "Cooperation"))
async def test_entanglement(gm, crew, faces, result):
    await gm.slash("crew set", heat=3, wanted=2)
    (await gm.slash("score entanglement", faces=faces)).says(result)


@published_only
async def test_incarceration(club, gm, vex, crew):
    await gm.slash("faction add", name="Rats")
    await gm.slash("crew set", tier=2, heat=5, wanted=4)
    await club.refused(vex.slash("crew incarcerate"), "Only the GM")
    (await gm.slash("crew incarcerate", character="Vex", faces=[3, 1])).says(
        "Heat 0/9", "Wanted 3/4", "Trauma 1/4", "Pick a trauma"
    )
    assert "claim" not in (await gm.slash("crew incarcerate", faces=[5, 1])).says("Wanted 2/4")
    served = await gm.slash("crew incarcerate", faces=[6, 1])
    (await gm.pick(served, "Rats")).says("Status +1")
    (await gm.slash("crew incarcerate", faction="Rats", faces=[6, 6])).says("Rep 3", "Status +2")
    (await gm.slash("crew show")).says("Prison claim, Prison claim 2", "Wanted 0/4")


@both("left", ["Activities left 2/2"], ["Activities left 1/1"])
async def test_activities_at_war(gm, vex, downtime, left):
    await gm.slash("faction add", name="Wardens", status=-3)
    (await vex.slash("downtime status")).says(left)


@published_only
async def test_a_contact_helps_and_coin_buys_result_levels(club, gm, vex, rook, downtime):
    await vex.slash("character set", sheet="coin 2")
    await vex.slash("clock create", name="Gadget", kind="project", segments=8)
    work = await vex.slash(
        "downtime project", clock="Gadget", action="tinker", contact=True, faces=[1, 2]
    )
    await club.refused(rook.click(work, "+1 level (1 coin)"), "Only")
    (await vex.click(work, "+1 level (1 coin)")).says("Gadget 2/8", "Coin 1")
    (await vex.click(work, "+1 level (1 coin)")).says("Gadget 3/8", "Coin 0")
    await club.refused(vex.click(work, "+1 level (1 coin)"), "has 0")
    await gm.slash("crew set", coin=2, heat=3)
    assert (await vex.click(work, "+1 level (1 crew coin)")).says("Gadget 5/8").buttons == []
    late = await vex.slash("downtime heat", action="sway", faces=[1])
    await gm.slash("downtime end")
    await club.refused(vex.click(late, "+1 level (1 crew coin)"), "is over")


@both("faces, stress", ([], "Stress 3/9"), ([5], "Stress 0/9"))
async def test_vice(vex, downtime, faces, stress):
    await vex.slash("character set", sheet="stress 5")
    assert (await vex.slash("downtime vice", faces=faces)).says(stress).buttons == []


@published_only
async def test_clearing_more_than_was_marked_overindulges(vex, downtime):
    await vex.slash("harm add", level=3, text="Broken leg")
    await vex.slash("character set", sheet="stress 2")
    first = (await vex.slash("downtime vice", faces=[3])).says("Overindulged")
    (await vex.click(first, "Loose talk (+2 heat)")).says("Heat 2/9")
    await vex.click(await vex.slash("downtime vice", faces=[1]), "Lost for weeks (all harm heals)")
    assert "Broken leg" not in await vex.slash("character show")


@both("faces, stress", ([], "Stress 0/9"), ([1], "Stress 1/9"))
async def test_skipping_vice(gm, vex, rook, crew, faces, stress):
    for seat in (vex, rook):
        await seat.slash("stress", amount=9)
    await gm.slash("downtime start")
    await gm.slash("downtime end")
    (await vex.slash("character show")).says("Stress 0/9", "Trauma 1/4")
    await rook.slash("stress", amount=1)
    await gm.slash("downtime start")
    await rook.slash("downtime vice", faces=faces)
    await gm.slash("downtime end")
    (await vex.slash("character show")).says(stress)
    (await rook.slash("character show")).says("Stress 0/9")


@both("stress, armour", ("Stress 0/9", "Armour used 0/1"), ("Stress 1/9", "Armour used 1/2"))
async def test_untreated_recovery(gm, vex, downtime, stress, armour):
    await vex.click(await gm.slash("consequence", character="Vex", kind="opportunity"), "Armour")
    await vex.slash("harm add", level=1, text="Sore")
    await vex.slash("downtime recover", faces=[1, 1])
    (await vex.slash("character show")).says(stress, armour)


@both(
    "first, faces, second",
    ("poor asset", [6, 1], "good asset"),
    ("quality 1 asset", [6, 1, 1], "quality 3 asset"),
)
async def test_acquire(gm, vex, downtime, first, faces, second):
    await gm.slash("crew set", tier=2)
    (await vex.slash("downtime acquire", asset="Skiff", faces=[3, 1])).says(first)
    (await vex.slash("downtime acquire", asset="skiff", faces=faces)).says(second)


@published_only
async def test_a_restricted_asset_draws_heat_and_coin_buys_past_a_critical(gm, vex, downtime):
    await gm.slash("crew set", tier=2, coin=3)
    got = await vex.slash("downtime acquire", asset="Poison", restricted=True, faces=[6, 6])
    got.says("quality 4", "Heat 2/9")
    await vex.click(got, "+1 level (2 crew coin)")
    (await vex.slash("crew show")).says("Poison: quality 5", "Coin 1", "Heat 2/9")


@both("options, heat", ({}, "Heat 4/9"), ({"action": "prowl"}, "Heat 3/9"))
async def test_reduce_heat(gm, vex, downtime, options, heat):
    await gm.slash("crew set", tier=2, heat=8)
    (await vex.slash("downtime heat", **options, faces=[6, 6])).says(heat)


@published_only
async def test_each_track_is_trained_once_in_a_downtime(club, gm, vex, downtime):
    await gm.slash("crew upgrade", name="Playbook training")
    (await vex.slash("downtime train", track="insight")).says("Insight xp 1/6")
    await club.refused(vex.slash("downtime train", track="insight"), "already trained")
    (await vex.slash("downtime train", track="playbook")).says("Playbook xp 2/8")


@both("marked", ["Desperate xp 1"], ["Prowess xp 1/6"])
async def test_a_desperate_roll(vex, marked):
    (await vex.slash("roll action", action="prowl", position="desperate", faces=[1, 1])).says(
        marked
    )


@published_only
async def test_items_mark_any_track_and_the_crews_stop_at_two(gm, vex, crew):
    card = await gm.slash("session end")
    assert card.part(1).buttons == ["My ticks", "Crew ticks", "Finish"]
    panel = await vex.click(card, "My ticks")
    await vex.pick(panel, "Met a challenge")
    await vex.click(panel, "Resolve")
    (await vex.pick(panel, "Met a challenge")).says("Playbook xp 1/8", "Resolve xp 1/6")
    assert len(panel.choices()) == 2
    panel = await gm.click(card, "Crew ticks")
    await gm.pick(panel, "Pulled off")
    assert len((await gm.pick(panel, "Pulled off")).says("Crew xp 2/10").choices()) == 3
    (await gm.click(card, "Finish")).says("is over")


@published_only
async def test_only_a_fourth_dot_needs_an_upgrade_and_advances_have_no_limit(club, gm, vex, crew):
    await vex.slash("character set", sheet="prowess xp 12, playbook xp 16")
    (await vex.slash("advance", track="prowess", choice="prowl")).says("Prowl 3", "xp 6/6")
    await club.refused(vex.slash("advance", track="prowess", choice="prowl"), "Mastery")
    await gm.slash("crew upgrade", name="mastery")
    (await vex.slash("advance", track="prowess", choice="prowl")).says("Prowl 4")
    await vex.slash("advance", track="playbook", choice="Daring")
    (await vex.slash("advance", track="playbook", choice="Cunning")).says("Playbook xp 0/8")


@published_only
async def test_a_crew_advance_is_two_upgrades_or_an_ability_and_pays_stash(club, gm, vex, crew):
    await gm.slash("crew set", tier=1, xp=20)
    await club.refused(gm.slash("advance", track="crew", choice="Vault"), "2 upgrades")
    (await gm.slash("advance", track="crew", choice="Vault, Boat")).says("Vex: Stash 3")
    (await gm.slash("advance", track="crew", choice="Quiet feet")).says("New ability", "Stash 6")


@published_only
async def test_two_stash_come_out_as_one_coin(club, vex, crew):
    await vex.slash("character set", sheet="stash 5")
    taken = await vex.slash("crew coin", amount=2, to="character", source="stash")
    taken.says("Stash 1", "Coin 2")


@published_only
async def test_hold_is_weak_or_strong(club, gm, crew):
    crew.says("Hold strong", "Rep 0/12", "Coin 2")
    await gm.slash("claim add", name="Row", links="Lair", turf=True)
    (await gm.slash("claim seize", name="Row")).says("Rep 0/11")
    await club.refused(gm.slash("crew tier"), "11 rep and has 0", "8 coin and has 2")
    (await gm.slash("score payoff", rep=20, coin=7)).says("Rep 11/11")
    (await gm.slash("crew tier")).says("Tier 1", "Hold weak", "Rep 0/11", "Coin 1")
    await gm.slash("crew set", rep=11)
    await gm.slash("crew tier")
    (await gm.slash("crew show")).says("Tier 1", "Hold strong", "Rep 0/11", "Coin 1")
    await gm.slash("claim lose", name="Row")
    await gm.slash("crew set", heat=4, wanted=1)
    for then in (["Hold weak"], ["Tier 0", "Hold weak"]):
        card = await gm.slash("score entanglement", faces=[6])
        (await gm.click(card, "Lose hold (1 hold)")).says(*then)
    await gm.slash("faction add", name="Wardens", tier=2)
    (await gm.slash("faction weaken", name="Wardens")).says("Hold weak")
    (await gm.slash("faction weaken", name="Wardens")).says("Tier 1", "Hold weak")


@both("options, tier", ({"rep": 12}, "Tier 2"), ({"strength": "weak"}, "Tier 1"))
async def test_war_lowers_hold_while_it_lasts(gm, crew, options, tier):
    await gm.slash("crew set", tier=2, **options)
    await gm.slash("faction add", name="Wardens", status=-3)
    assert (await gm.slash("crew show")).says("At war with Wardens").text.split("\n")[2][:6] == tier
    await gm.slash("faction set", name="Wardens", status=-2)
    assert (await gm.slash("crew show")).text.split("\n")[2] == "Tier 2"


@both("tower", ["✘ Cut off\n3) Tower"], ["✔ Held\n1) Lair\n3) Tower"])
async def test_claims_need_a_path_or_only_the_lair(gm, crew, tower):
    await gm.slash("claim layout", grid="Lair, Dock, Tower")
    await gm.slash("claim seize", name="Dock")
    await gm.slash("claim seize", name="Tower")
    await gm.slash("claim lose", name="Dock")
    (await gm.slash("claim map")).says(tower)
    await gm.slash("claim lose", name="Lair")
    (await gm.slash("claim map")).says("✘ Cut off\n3) Tower")


@pytest.mark.parametrize("game", [OLD, PUBLISHED])
async def test_cohorts_are_the_same_in_both(gm, crew):
    await gm.slash("crew set", tier=1)
    await gm.slash("crew cohort", name="Bruisers", elite=True)
    (await gm.slash("roll cohort", name="Bruisers", faces=[4, 1])).says("quality 1, elite +1")


@old_only
async def test_the_published_options_are_refused_in_0_3(club, gm, vex, downtime):
    await vex.slash("character set", sheet="stash 4")
    for seat, command, options, hint in [
        (gm, "score payoff", {"hostile_turf": True}, "louder noise"),
        (gm, "score payoff", {"unknown": True}, "rep to 0"),
        (gm, "crew incarcerate", {}, "by hand"),
        (gm, "faction add", {"name": "Rats", "strength": "weak"}, "Use hold"),
        (vex, "downtime train", {"track": "insight"}, "gather"),
        (vex, "downtime heat", {"action": "sway"}, "crew's Tier"),
        (vex, "downtime heat", {"contact": True}, "as a bonus"),
        (vex, "downtime vice", {"bonus": 1}, "not rolled"),
        (vex, "downtime acquire", {"asset": "Poison", "restricted": True}, "Leave restricted out"),
        (vex, "crew coin", {"amount": 1, "to": "character", "source": "stash"}, "permanent"),
    ]:
        await club.refused(seat.slash(command, **options), hint)
    await gm.slash("crew set", heat=4)
    assert (await vex.slash("downtime heat", faces=[1, 1])).buttons == []


@published_only
async def test_the_options_of_0_3_are_refused_in_the_published_edition(club, gm, vex, downtime):
    await gm.slash("faction add", name="Rats")
    for seat, command, options, hint in [
        (gm, "crew set", {"hold_lost": 1}, "Use strength"),
        (gm, "crew set", {"rep": 13}, "0 to 12"),
        (gm, "crew tier", {"route": "patron"}, "rep and coin alone"),
        (gm, "faction set", {"name": "Rats", "hold": 3}, "Use strength"),
        (gm, "faction weaken", {"name": "Rats", "smaller": True}, "name an amount"),
        (gm, "claim add", {"name": "Dock", "hold": 1}, "Use turf"),
        (vex, "downtime gather", {"action": "sway"}, "train"),
        (vex, "downtime heat", {}, "Name one"),
        (vex, "downtime vice", {"overindulge": True}, "dice decide"),
    ]:
        await club.refused(seat.slash(command, **options), hint)


def test_each_command_names_what_to_use_in_another_game():
    groups = ("crew", "faction", "claim", "downtime", "session", "advance", "score")
    blades = {n: each for n, each in COMMANDS.items() if getattr(each.needs, "family", "")}
    assert not [n for n, each in blades.items() if n.startswith(groups) and not each.instead]
