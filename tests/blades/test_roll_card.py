import pytest


@pytest.fixture
async def card(vex):
    return await vex.slash("roll prepare", action="prowl")


async def more(seat, card, label):
    return await seat.click(await seat.click(card, "More"), label)


async def set_stakes(gm, card, label):
    return await gm.pick(await gm.click(card, "More"), label, menu="position")


async def test_push_assist_and_bargain_take_five_presses_and_one_undo(club, gm, vex, rook, card):
    await vex.slash("crew create", name="Lampwicks")
    untouched = await club.dump()
    await vex.click(card, "Push")
    await rook.click(card, "Assist")
    await gm.fill(await gm.click(card, "Bargain"), price="Seen", heat="1")
    card.says("Prowl 5d", "Vex pays 2 stress", "Rook pays 1 stress", "Seen, 1 heat")
    agreed = await club.dump()
    assert agreed | {"cards": None} == untouched | {"cards": None}
    rolled = await vex.click(card, "Roll", faces=[1, 2, 3, 4, 5])
    rolled.says("Vex: Stress 2/9", "Rook: Stress 1/9", "Heat 1/9")
    assert "Roll" not in card.buttons
    await gm.slash("undo")
    assert await club.dump() == agreed
    assert "Roll" in card.says("Prowl 5d").buttons


async def test_the_odds_follow_the_pool(vex, card):
    card.says("75% to succeed, 30.6% cleanly")
    card.says("fail 25% · partial 44.4% · success 27.8% · critical 2.8%")
    await vex.click(card, "Push")
    card.says("fail 12.5% · partial 45.4% · success 34.7% · critical 7.4%")
    await vex.click(card, "Push")
    card.says("Prowl 2d")


async def test_picking_an_action_on_the_sheet_posts_the_card(club, vex, rook):
    sheet = await vex.slash("character show")
    await club.refused(rook.pick(sheet, "Finesse", menu="Roll"), "can do that for Vex")
    (await vex.pick(sheet, "Finesse", menu="Roll")).says(
        "Finesse 2d", "Risky position, standard effect"
    )


@pytest.mark.parametrize("label", ["Roll", "Push", "More"])
async def test_the_wrong_person_is_refused(club, rook, card, label):
    await club.refused(rook.click(card, label), "Only")


async def test_the_gm_sets_the_stakes_and_the_roller_trades(club, gm, vex, card):
    assert (await set_stakes(gm, card, "Risky, limited")).private
    panel = await vex.click(card, "More")
    assert panel.private
    assert panel.menus == []
    await vex.click(panel, "Trade for effect")
    card.says("Desperate position, standard effect")
    await vex.click(panel, "Trade for position")
    card.says("Controlled position, zero effect")
    await vex.click(panel, "Trade for position")
    card.says("Risky position, limited effect")
    await vex.click(panel, "Cancel")
    assert (card.title, card.buttons, panel.buttons) == ("Cancelled: Prowl 2d", [], [])


async def test_ask_the_gm_pings_them_and_their_answer_pings_back(club, gm, vex, rook, card):
    await gm.steps_away()
    assert (await vex.click(card, "Ask the GM")).pinged == [gm.id]
    (await vex.slash("pending")).says("waits on the GM")
    await club.refused(vex.click(card, "GM: answer"), "has been asked")
    answered = await gm.pick(
        await gm.click(card, "GM: answer"), "Desperate, great", menu="position"
    )
    assert answered.pinged == [vex.id]
    card.says("Desperate position, great effect")
    (await vex.slash("pending")).says("waits on Vex")
    await rook.click(card, "Ask the GM")
    assert (await gm.click(await gm.click(card, "More"), "As it stands")).pinged == [vex.id]


async def test_the_gm_reaches_an_absent_players_choices(gm, card):
    await gm.click(await more(gm, card, "Player's choices"), "Push: potency")
    card.says("great effect", "Vex pays 2 stress", "The GM acted for Vex")


async def test_a_card_can_be_made_a_set_up(vex, rook, card):
    await more(vex, card, "As a set-up")
    await rook.click(card, "Assist")
    rolled = await vex.click(card, "Roll", faces=[1, 2, 4])
    await vex.click(rolled, "+1 effect")
    assert await rook.offers("roll action", "setup") == ["Vex: Prowl, +1 effect"]
    assert await vex.offers("roll action", "setup") == []
    assert await vex.offers("roll action", "setup", character="Rook")


async def test_factors_sum_unless_one_dominates(club, gm, card):
    panel = await gm.click(card, "More")
    assert panel.private
    await gm.pick(panel, "Advantage +1", "Quality +1", "Potency +1", "Scale −1", menu="for and")
    card.says("extreme effect")
    await gm.pick(panel, "Scale dominates", menu="Dominant")
    card.says("limited effect", "dominant scale −1")
    await gm.pick(panel, "Bonus +2d", menu="Bonus")
    card.says("Prowl 4d")
    await club.refused(gm.pick(panel, "Scale +1", "Scale −1", menu="for and"), "not both")


async def test_one_helper_who_may_step_back(club, vex, rook, moth, card):
    await club.refused(vex.click(card, "Assist"), "their own roll")
    await rook.click(card, "Assist")
    await club.refused(moth.click(card, "Assist"), "one helper")
    await rook.click(await rook.click(card, "Assist"), "Drop the assist")
    card.says("Prowl 2d")
    await moth.click(card, "Assist")
    card.says("Moth pays 1 stress")


async def test_the_gm_assists_for_an_absent_player_and_rolls_for_another(gm, rook, card):
    await gm.click(await gm.click(card, "Assist"), "Rook")
    (await gm.click(card, "Roll", faces=[1, 1, 1])).says("Rook: Stress 1/9", "The GM acted for Vex")


async def test_anyone_offers_a_bargain_and_the_gm_strikes_it(club, gm, rook, card):
    stranger = club.member("stranger")
    form = await stranger.click(card, "Bargain")
    await club.refused(stranger.fill(form, price="Seen", heat="x"), "whole number")
    await stranger.fill(await stranger.click(card, "Bargain"), price="Seen")
    card.says("Prowl 3d", "Bargain: Seen")
    await club.refused(rook.click(card, "Strike bargain"), "Only")
    await gm.click(card, "Strike bargain")
    card.says("Prowl 2d")


async def test_the_sheet_is_checked_again_on_the_press(club, vex, card):
    await vex.slash("harm add", level=3, text="Impaled")
    await club.refused(vex.click(card, "Roll"), "severe harm")
    await vex.click(card, "Push")
    card.says("push for endure")
    await vex.slash("harm add", level=2, text="Cut")
    (await vex.click(card, "Roll", faces=[4])).says("standard harm −1", "Stress 2/9")


async def test_harm_may_be_said_not_to_interfere(vex):
    await vex.slash("harm add", level=2, text="Cut")
    card = (await vex.slash("roll prepare", action="prowl")).says("Prowl 1d")
    await more(vex, card, "Ignore harm")
    card.says("Prowl 2d")


async def test_a_trauma_that_the_card_did_not_show_is_not_taken(club, vex, card):
    await vex.click(card, "Push")
    old = await club.posted_long_ago({"Roll": card.button_ids["Roll"]})
    await vex.slash("stress", amount=7)
    card.says("2 more brings a trauma")
    await club.refused(vex.click(old, "Roll"), "out of date")
    (await vex.click(card, "Roll", faces=[1, 1, 1])).says("Trauma 1/4")


async def test_a_helper_must_agree_again_to_a_trauma(club, vex, rook, card):
    await rook.click(card, "Assist")
    await rook.slash("stress", amount=8)
    (await vex.slash("pending")).says("waits on Rook")
    await club.refused(vex.click(card, "Roll"), "Rook", "press Assist")
    (await rook.click(card, "Assist")).says("brings a trauma")
    (await vex.click(card, "Roll", faces=[1, 1, 1])).says("Rook: Trauma 1/4")


async def test_the_clock_and_the_set_up_are_picked_on_the_card(club, gm, vex, moth):
    await gm.slash("clock create", name="Wall")
    set_up = await moth.slash("roll setup", action="sway", faces=[4])
    await moth.click(set_up, "Better position")
    await club.refused(moth.slash("roll action", action="sway", setup="Moth"), "for teammates")
    card = await vex.slash("roll prepare", action="prowl")
    await vex.pick(card, "Wall", menu="clock")
    await vex.pick(card, "Moth", menu="set-up")
    (await vex.click(card, "Roll", faces=[6, 1])).says("controlled", "Wall 2/4")
    await club.refused(vex.click(set_up, "Clear"), "Only the GM")
    await gm.click(set_up, "Clear")
    assert await vex.offers("roll action", "setup") == []


async def test_a_failed_set_up_gives_nothing(moth):
    assert "+1 effect" not in (await moth.slash("roll setup", action="sway", faces=[3])).buttons


async def test_the_fullest_cards_have_six_buttons_and_two_menus(gm, vex, moth, crew):
    await gm.slash("clock create", name="Wall")
    await gm.slash("crew cohort", name="Thugs", kind="gang")
    await moth.click(await moth.slash("roll setup", action="sway", faces=[6]), "+1 effect")
    await vex.slash("harm add", level=3, text="Impaled")
    await vex.slash("ability add", name="Ambush")
    for command in ("roll prepare", "roll group"):
        card = await vex.slash(command, action="prowl")
        await vex.click(card, "Ask the GM")
        assert (len(card.buttons), len(card.menus)) == (6, 2)
        assert len((await gm.click(card, "More")).menus) >= 3
        panel = await vex.click(card, "More")
        await vex.pick(panel, "Wall", menu="clock")
        await vex.pick(panel, "Moth", menu="set-up")
        card.says("Wall 0/4", "Following: Moth")


async def test_pending_lists_a_card_shows_it_again_and_cancels_it(club, gm, vex, card):
    pending = (await gm.slash("pending")).says("Prowl 2d", "waits on Vex")
    again = await gm.pick(pending, "Vex", menu="Show")
    await gm.pick(pending, "Vex", menu="Cancel")
    again.says("Cancelled")
    pending.says("No card is waiting")
    await club.refused(vex.click(card, "Roll"), "cancelled")


async def test_a_group_counts_one_roll_and_sixes_of_two_make_no_critical(club, gm, vex, rook, moth):
    group = await vex.slash("roll group", action="prowl", position="desperate")
    await rook.click(group, "Join")
    await club.refused(rook.click(group, "Join"), "already")
    await club.refused(moth.click(group, "Push"), "Press Join")
    await gm.click(await gm.click(group, "Join"), "Moth")
    await more(moth, group, "Leave")
    await rook.click(group, "Push")
    await club.refused(rook.click(group, "Roll"), "can do that for Vex")
    rolled = await vex.click(group, "Roll", faces=[6, 1, 6, 2])
    assert rolled.titles[-1] == "Success"
    rolled.says("Rook: Stress 2/9", "Vex: Desperate xp 1", "Rook: Desperate xp 1")
    assert "Vex: Stress" not in rolled


async def test_a_leader_pays_for_their_own_failure_and_all_share_the_harm(gm, vex, rook):
    group = await vex.slash("roll group", action="prowl")
    await rook.click(group, "Join")
    rolled = (await vex.click(group, "Roll", faces=[3, 1, 2])).says("Failure", "Vex: Stress 2/9")
    assert (await gm.fill(await gm.click(rolled, "Consequence"), kind=["2"])).pinged == [
        vex.id,
        rook.id,
    ]


async def test_a_command_or_a_press_that_discord_delivers_twice_applies_once(
    club, vex, monkeypatch
):
    emit = club.env.backend.emit

    def stutter(event, payload, *rest, **named):
        for _ in range(2 if event == "INTERACTION_CREATE" else 1):
            emit(event, payload, *rest, **named)

    monkeypatch.setattr(club.env.backend, "emit", stutter)
    await vex.slash("stress", amount=1)
    group = await vex.slash("roll group", action="prowl")
    (await vex.click(group, "Push")).says("push +1")
    (await vex.click(group, "Roll", faces=[6, 1, 1])).says("Stress 3/9")


async def test_pressing_on_keeps_a_set_up_and_its_bonus(vex, rook):
    failed = await vex.slash("roll setup", action="prowl", position="controlled", faces=[1, 2])
    rolled = await vex.click(await vex.click(failed, "Press on"), "Roll", faces=[6, 1])
    await vex.click(rolled, "+1 effect")
    failed = await rook.slash(
        "roll action", action="wreck", position="controlled", setup="Vex", bonus=-1, faces=[1]
    )
    (await rook.click(failed, "Press on")).says("Wreck 1d", "Risky position, great effect")


async def test_a_group_presses_on_as_a_group(vex, rook):
    group = await vex.slash("roll group", action="prowl", position="controlled")
    await rook.click(group, "Join")
    failed = await vex.click(group, "Roll", faces=[1, 2, 3])
    again = (await vex.click(failed, "Press on")).says("Group Prowl", "Risky", "Rook: 1d")
    (await vex.click(again, "Roll", faces=[1, 2, 6])).says("Success")


async def test_the_gm_sets_a_groups_position_on_its_card(club, gm, vex, rook):
    group = await vex.slash("roll group", action="prowl")
    await rook.click(group, "Join")
    await set_stakes(gm, group, "Desperate, great")
    rolled = await vex.click(group, "Roll", faces=[1, 2, 6])
    rolled.says("desperate, great effect", "Rook: Desperate xp 1")


async def test_ignoring_severe_harm_never_charges_for_enduring_it(vex):
    await vex.slash("harm add", level=3, text="Impaled")
    card = await vex.slash("roll prepare", action="prowl", push="endure")
    await more(vex, card, "Ignore harm")
    assert "stress" not in card
    group = await vex.slash("roll group", action="prowl")
    await vex.click(group, "Push")
    group.says("2 stress to endure")
    await more(vex, group, "Ignore harm")
    assert "pays" not in group.says("Vex: 2d, harm ignored")


async def test_a_gms_press_for_a_helper_is_shown_as_such(gm, vex, rook):
    card = await vex.slash("roll prepare", action="prowl")
    await gm.click(await gm.click(card, "Assist"), "Rook")
    card.says("The GM acted for Rook")
    (await vex.click(card, "Roll", faces=[6, 1, 1])).says("The GM acted for Rook")
    (await vex.slash("log")).says("The GM acted for Rook")


async def test_declining_leaves_one_figure_for_each(vex, rook):
    rolled = await vex.slash(
        "roll action", action="sway", push="die", assist="Rook", faces=[6, 1, 1]
    )
    await rook.click(rolled, "Decline")
    assert rolled.says("Vex: Stress 3/9", "Rook: Stress 0/9").text.count("Stress") == 2


async def test_pressing_on_is_risky_even_after_a_set_up_for_position(vex, rook):
    await rook.click(await rook.slash("roll setup", action="hunt", faces=[6]), "Better position")
    failed = await vex.slash("roll action", action="prowl", setup="Rook", faces=[1, 2])
    (await vex.click(failed, "Press on")).says("Prowl 2d", "Risky")


async def test_a_follower_who_ignored_their_harm_still_does_on_pressing_on(vex, rook):
    await rook.slash("harm add", level=2, text="Deaf")
    group = await vex.slash("roll group", action="prowl", position="controlled")
    await rook.click(group, "Join")
    await more(rook, group, "Ignore harm")
    failed = await vex.click(group, "Roll", faces=[1, 2, 3])
    (await vex.click(failed, "Press on")).says("Rook: 1d")


async def test_a_group_has_one_position_whoever_rolls_best(gm, vex, rook):
    await rook.click(await gm.slash("consequence", character="Rook", kind="position"), "Take it")
    group = (await vex.slash("roll group", action="prowl")).says("Risky")
    await rook.click(group, "Join")
    group.says("Desperate", "Rook's earlier consequence −1")
    rolled = await vex.click(group, "Roll", faces=[4, 1, 2])
    rolled.says("desperate, standard effect", "Vex: Desperate xp 1", "Rook: Desperate xp 1")
    assert (await gm.click(rolled, "Consequence")).fields["kind"] == ["3"]


@pytest.mark.parametrize(
    ("faces", "effect"), [([5, 1, 4], "standard"), ([6, 1, 6], "standard"), ([6, 1, 5], "limited")]
)
async def test_a_groups_effect_is_the_best_rollers_and_on_a_tie_the_better(
    vex, rook, faces, effect
):
    await vex.slash("harm add", level=1, text="Winded")
    group = await vex.slash("roll group", action="prowl")
    await rook.click(group, "Join")
    group.says("Vex: 2d, limited effect", "lesser harm −1")
    assert f"{effect} effect" in (await vex.click(group, "Roll", faces=faces)).part(1).byline


@pytest.mark.parametrize(
    ("gift", "without", "with_maker"),
    [("+1 effect", "great effect", "standard effect"), ("Better position", "controlled", "risky")],
)
async def test_a_groups_set_up_is_shown_and_never_helps_its_maker(
    vex, rook, gift, without, with_maker
):
    await rook.click(await rook.slash("roll setup", action="hunt", faces=[6]), gift)
    group = await vex.slash("roll group", action="prowl", setup="Rook")
    group.says("Following: Rook: Hunt", without)
    await rook.click(group, "Join")
    group.says("With Rook rolling, their set-up doesn't help")
    assert with_maker in (await vex.click(group, "Roll", faces=[1, 2, 6])).part(1).byline


async def test_an_open_card_follows_the_sheet(gm, vex, card):
    await vex.slash("harm add", level=2, text="Cut")
    await vex.click(await gm.slash("consequence", character="Vex", kind="position"), "Take it")
    card.says("Prowl 1d", "Desperate")


async def test_an_assist_turns_a_push_to_endure_into_a_die(vex, rook):
    await vex.slash("harm add", level=3, text="Broken leg")
    card = await vex.slash("roll prepare", action="prowl")
    await vex.click(card, "Push")
    await rook.click(card.says("Prowl 2d"), "Assist")
    (await vex.click(card, "Roll", faces=[6, 1, 1, 1])).says("push +1", "assist +1", "Stress 2/9")


async def test_a_player_is_offered_only_the_clocks_that_they_may_tick(gm, vex):
    await gm.slash("faction add", name="Wardens")
    await gm.slash("clock create", name="Curfew", faction="Wardens")
    await gm.slash("clock create", name="Vault")
    rolled = await vex.slash("roll action", action="prowl", faces=[6, 1])
    assert (await vex.click(rolled, "Tick a clock")).choices() == ["Vault +2"]
    assert (await gm.click(rolled, "Tick a clock")).choices() == ["Vault +2", "Curfew +2"]
