"""Replies between scores say what really happened, and what to do next."""

import re

import pytest

from tests.data.files import download

published = pytest.mark.parametrize("game", ["blades"])


@pytest.mark.parametrize(("game", "short"), [("blades-0.3", 5), ("blades", 11)])
async def test_enough_rep_points_to_the_next_tier_once(gm, crew, short):
    assert "/crew tier" not in await gm.slash("crew set", rep=short)
    assert "/crew tier" in await gm.slash("score payoff", rep=1)
    assert "/crew tier" not in await gm.slash("score payoff", rep=1)


@published
async def test_rep_that_would_be_negative_is_explained(gm, crew):
    await gm.slash("crew set", tier=3)
    (await gm.slash("score payoff", tier=0)).says("score 2 − crew's Tier 3, never below 0")


@published
async def test_war_never_hides_the_tier_that_was_set_or_won(gm, crew):
    await gm.slash("faction add", name="Wardens", status=-3)
    await gm.slash("crew set", rep=12, coin=8)
    (await gm.slash("crew tier")).says("Tier 0 (1 in peace)")
    (await gm.slash("crew set", tier=3)).says("Tier 2 (+2, 3 in peace)")
    (await gm.slash("session end")).says("Tier 3 (+3, in peace)")


@published
async def test_weakening_counts_the_tiers_lost(club, gm, crew):
    await gm.slash("faction add", name="Wardens", tier=4)
    reply = (await gm.slash("faction weaken", name="Wardens", amount=3)).says("drops 2 Tiers")
    assert "named by the GM 3" not in reply
    await club.refused(gm.slash("faction weaken", name="The Lampwicks"), "/crew set")


@published
async def test_prison_with_no_wanted_level_says_so(gm, crew):
    (await gm.slash("crew incarcerate", faces=[4, 4])).says("was not wanted")


@published
async def test_someone_in_prison_is_marked_and_not_waited_for(club, gm, vex, rook, crew):
    await gm.slash("crew incarcerate", character="Vex", faces=[4, 4])
    sheet = (await vex.slash("character show")).says("Away: In prison")
    (await rook.slash("character list")).says("In prison")
    loads = (await gm.slash("score start")).says("Vex: away (in prison)")
    await rook.click(loads, "Light")
    assert "Vex" not in await gm.slash("pending")
    await club.refused(rook.click(sheet, "Back in play"), "for Vex")
    copy = await club.posted_long_ago({"Back in play": sheet.button_ids["Back in play"]})
    await vex.click(sheet, "Back in play")
    assert "Away" not in await vex.slash("character show")
    await club.refused(vex.click(copy, "Back in play"), "not away")


async def test_someone_lost_is_back_once_they_pick_a_load(gm, vex, downtime):
    await vex.click(await vex.slash("downtime vice", overindulge=True), "Lost for weeks")
    (await vex.slash("character show")).says("Away: Lost for weeks")
    await vex.click(await gm.slash("score start"), "Light")
    assert "Away" not in await vex.slash("character show")


@published
async def test_overindulging_by_the_dice_says_why(vex, downtime):
    await vex.slash("stress", amount=1)
    (await vex.slash("downtime vice", faces=[3])).says(
        "Overindulged", "more than the 1 stress marked"
    )


async def test_a_vice_with_no_stress_to_clear_can_be_taken_back(vex, downtime):
    (await vex.slash("downtime vice")).says("no stress to clear", "/undo")


async def test_a_second_asset_of_one_name_does_not_replace_the_first(gm, vex, rook, downtime):
    await vex.slash("downtime acquire", asset="Boat", faces=[6, 6])
    await rook.slash("downtime acquire", asset="boat", faces=[1, 1])
    (await gm.slash("crew show")).says("Boat: good · Vex", "boat 2: poor · Rook")
    await vex.slash("crew spend", asset="Boat")
    await rook.slash("downtime acquire", asset="Boat", faces=[4, 4])
    (await gm.slash("crew show")).says("Boat: standard · Rook", "boat 2: poor · Rook")


@published
async def test_bought_levels_improve_one_asset_and_read_as_one_line(gm, vex, downtime):
    await gm.slash("crew set", tier=2, coin=4)
    card = await vex.slash("downtime acquire", asset="Boat", faces=[1, 1])
    for _ in range(2):
        await vex.click(card, "+1 level (1 crew coin)")
    card.says("Boat: quality 3", "Coin 2 (−2)", "Levels bought: 2")
    assert card.text.count("Boat") == card.text.count("Coin") == 1
    assert "Boat 2" not in await gm.slash("crew show")


async def test_a_long_recap_says_what_it_leaves_out(gm, crew):
    for _ in range(12):
        await gm.slash("score payoff")
    (await gm.slash("session end")).says("2 more")


@published
@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("armor", "Resistance and armour"),
        ("incarceration", "Payoff and heat"),
        ("flashback", "Stress and"),
    ],
)
async def test_rules_are_found_by_the_words_that_people_use(vex, typed, topic):
    (await vex.slash("rules", topic=typed)).says(topic)


async def test_a_hidden_owner_is_named_once_for_all_its_claims(gm, crew):
    await gm.slash("faction add", name="Choir", hidden=True)
    laid = await gm.slash("claim layout", grid="Lair, Dock, Mill", owner="Choir")
    assert laid.says("Choir owns Dock and Mill.").text.count("Choir") == 1
    assert "Choir" not in laid.public_text


@published
async def test_the_chronicle_uses_the_games_words(club, gm, vex, downtime):
    await gm.slash("claim layout", starter="thieves")
    await gm.slash("crew cohort", name="Thugs", kind="gang", harm="impaired")
    await vex.slash("downtime acquire", asset="Boat", faces=[6, 6])
    _, chronicle = download(club, await gm.slash("campaign export")).values()
    state = chronicle.decode().partition("## History")[0]
    assert "**Thugs**: gang · impaired" in state
    assert "**Boat**: quality 1" in state
    assert "Hold strong" in state
    assert not re.search(r"Hold −?\d", state)


async def test_a_payoff_in_the_middle_of_downtime_warns(gm, crew):
    assert "/undo" not in await gm.slash("score payoff")
    (await gm.slash("score payoff")).says("No score was open", "/undo", "+0 rep")


async def test_reducing_no_heat_says_so(club, vex, downtime):
    await club.refused(vex.slash("downtime heat"), "no heat to clear")


async def test_ending_downtime_drops_unpaid_extras_and_counts_what_waits(gm, vex, downtime):
    await gm.slash("crew set", coin=1)
    await vex.slash("downtime vice")
    await vex.slash("downtime vice", overindulge=True)
    await vex.slash("stress", amount=1)
    extra = await vex.slash("downtime vice")
    (await gm.slash("downtime end")).says("1 card still waits")
    assert not extra.says("Cancelled: An extra activity").buttons


@published
async def test_finishing_names_those_who_have_marked_nothing(club, gm, vex, rook):
    card = await gm.slash("session end")
    await vex.pick(await vex.click(card, "My ticks"), "", menu="for an item")
    asked = await club.refused(gm.click(card, "Finish"), "Rook has marked no ticks")
    assert "Vex" not in asked
    await gm.click(asked, "Finish anyway")
    card.says("The game session is over")


async def test_the_recap_lists_harm(gm, vex):
    await vex.slash("harm add", level=3, text="Impaled")
    (await gm.slash("session end")).says("Vex: Harm 3 (severe): Impaled")


async def test_turf_belongs_to_the_published_edition(club, gm, crew):
    await club.refused(gm.slash("claim add", name="Dock", turf=True), "no turf", "hold")
    assert "turf" not in await gm.slash("claim layout", starter="thieves")


async def test_a_crews_project_takes_a_downtime_activity(club, gm, vex, downtime):
    await gm.slash("clock create", name="Tunnel", kind="project")
    await club.refused(vex.slash("roll fortune", dice=3, clock="Tunnel"), "/downtime project")
    (await vex.slash("downtime project", clock="Tunnel", action="sway", faces=[4])).says("2/4")


async def test_only_the_gm_hands_someone_over(club, gm, vex, crew):
    await gm.slash("crew set", heat=7, coin=3)
    card = await gm.slash("score entanglement", faces=[6])
    (hand_over,) = (label for label in card.buttons if label.startswith("Hand"))
    await club.refused(vex.click(card, hand_over), "Only the GM")
    (await gm.click(card, hand_over)).says("Heat 0/9")


async def test_a_secret_entanglement_is_not_named_by_its_harm(club, gm, vex, crew):
    await gm.slash("crew set", heat=7)
    card = await gm.slash("score entanglement", secret=True, faces=[1])
    await gm.click(card, "Interrogation")
    (suffer,) = (label for label in card.buttons if label.startswith("Suffer"))
    (await gm.click(await gm.click(card, suffer), "Vex")).says("Harm 2")
    assert "Interrogation" not in club.seen_by_all()


@published
async def test_a_prisoner_is_not_charged_for_their_vice(gm, vex, downtime):
    await vex.slash("character set", sheet="traumas 1")
    await gm.slash("crew incarcerate", character="Vex", faces=[4, 4])
    assert "Stress" not in await gm.slash("downtime end")
    loads = await gm.slash("score start")
    await vex.click(await vex.slash("character show"), "Back in play")
    loads.says("Vex: no load yet")


async def test_a_payout_outlives_one_who_retires_unpaid(gm, vex, rook, moth, crew):
    await gm.slash("crew set", xp=8)
    payout = await gm.slash("advance", track="crew", choice="Vault")
    await vex.click(payout, "Coin")
    await moth.slash("character retire")
    assert "Moth" not in payout
    await rook.slash("character retire")
    assert "Cancelled" not in payout.says("Vex: Coin 2")


async def test_the_log_names_a_consequence_and_a_set_ups_gift_and_not_their_roll(gm, vex, rook):
    await vex.click(await vex.slash("roll setup", action="sway", faces=[4]), "+1 effect")
    await gm.slash("consequence", character="Vex, Rook", kind="harm", level=1, text="Burns")
    log = (await gm.slash("log")).says("Vex picks what the set-up gives")
    log.says("Vex faces Harm 1: Burns; Rook faces Harm 1: Burns\n")
    assert log.text.count("Partial success") == 1


async def test_a_consequence_says_how_a_public_clock_stands(gm, vex):
    await gm.slash("clock create", name="Alert 3/6", kind="danger")
    card = await gm.slash("consequence", character="Vex", kind="complication", clock="Al", ticks=2)
    card.says("Alert 3/6 now.")
    await gm.slash("clock tick", name="Alert")
    card.says("Alert 4/6 now, and this would fill it.")
    await gm.slash("clock edit", name="Alert", hide_progress=True)
    assert "4/6" not in card
    assert "fill" not in card


async def test_the_end_of_downtime_does_not_count_a_secret_card(gm, downtime):
    await gm.slash("roll fortune", dice=1, secret=True, faces=[4])
    await gm.slash("score entanglement", secret=True, faces=[2])
    assert "still wait" not in await gm.slash("downtime end")


@pytest.mark.parametrize(
    ("game", "stress", "hint"),
    [
        ("blades", 2, "You have 2 stress, so a die over that overindulges."),
        ("blades", 6, None),
        ("blades-0.3", 0, "You have no stress to clear."),
        ("blades-0.3", 2, None),
    ],
)
async def test_the_vice_form_warns_before_it_is_submitted(vex, downtime, stress, hint):
    await vex.slash("character set", sheet=f"stress {stress}")
    form = await vex.click(downtime, "Vice")
    assert form.result.modal["components"][0].get("description") == hint


@published
async def test_a_card_that_cannot_be_rolled_names_no_pool(vex, crew):
    card = await vex.slash("roll prepare", action="prowl", bargain="Seen")
    await vex.click(card.says("Prowl 3d"), "Push")
    assert card.says("not both").title == "Prowl"


async def test_a_call_that_pings_nobody_says_that_it_is_for_the_gm(club, gm, vex, crew):
    await vex.click(await gm.slash("score start"), "Light")
    assert "Over to you" not in club.last_reply().says("Over to the GM")
