import pytest


@pytest.mark.parametrize(
    ("faces", "headline", "colour"),
    [
        ([3, 1], "Failure", 0xD9534F),
        ([2, 4], "Partial success", 0xE8A33D),
        ([6, 5], "Success", 0x43A865),
        ([6, 6], "Critical success", 0x22C7D6),
    ],
)
async def test_the_outcome_comes_first_and_is_coloured(vex, faces, headline, colour):
    rolled = await vex.slash("roll action", action="prowl", faces=faces)
    assert (rolled.title, rolled.colour) == (headline, colour)
    assert not rolled.private
    rolled.says(f"[{max(faces)}]", "2d: Prowl 2")


async def test_zero_dice_read_the_lower_and_never_crit(vex):
    (await vex.slash("roll action", action="hunt", faces=[6, 2])).says("Failure", "[2]", "lower")
    sixes = await vex.slash("roll action", action="hunt", faces=[6, 6])
    assert sixes.title == "Success"


async def test_every_die_has_a_source_and_a_price_and_one_undo(club, gm, vex, rook):
    await vex.slash("crew create", name="Lampwicks")
    await gm.slash("clock create", name="Wall", segments=8)
    before = await club.dump()
    rolled = await vex.slash(
        "roll action",
        action="prowl",
        position="desperate",
        effect="great",
        push="die",
        assist="Rook",
        bargain="Seen",
        bargain_heat=2,
        bonus=-1,
        clock="Wall",
        note="over the top",
        faces=[6, 6, 1, 2],
    )
    rolled.says("4d: Prowl 2, push +1, assist +1, bargain +1, bonus −1", "extreme effect")
    rolled.says("Wall 5/8", "Vex: Stress 2/9", "Rook: Stress 1/9", "Heat 2/9", "Desperate xp 1")
    rolled.says("Seen", "over the top")
    assert rolled.pinged == [rook.id]
    await gm.slash("undo")
    assert await club.dump() == before
    rolled.says("Undone")
    assert rolled.buttons == []


@pytest.mark.parametrize(
    ("effect", "ticks"),
    [("zero", 0), ("limited", 1), ("standard", 2), ("great", 3), ("extreme", 5)],
)
async def test_effect_is_worth_ticks_on_4_or_more(gm, vex, effect, ticks):
    await gm.slash("clock create", name="Wall", segments=8)
    options = {"action": "sway", "effect": effect, "clock": "Wall"}
    (await vex.slash("roll action", faces=[3], **options)).says("Wall 0/8")
    (await vex.slash("roll action", faces=[4], **options)).says(f"Wall {ticks}/8")


async def test_a_push_for_potency_raises_the_effect_not_the_pool(vex):
    rolled = await vex.slash("roll action", action="sway", push="potency", faces=[5])
    rolled.says("great effect", "Stress 2/9")


async def test_each_level_of_harm_costs_once(club, vex, rook):
    for level in (1, 1, 2, 2):
        await vex.slash("harm add", level=level, text="Hurt")
    rolled = await vex.slash("roll action", action="prowl", faces=[6])
    rolled.says("limited effect", "standard harm −1")
    unhindered = await vex.slash("roll action", action="prowl", ignore_harm=True, faces=[6, 1])
    unhindered.says("standard effect")
    await vex.slash("harm add", level=3, text="Broken leg")
    await club.refused(vex.slash("roll action", action="prowl"), "severe harm", "assist", "endure")
    await club.refused(vex.slash("roll action", action="prowl", push="die"), "severe harm")
    (await vex.slash("roll action", action="prowl", push="endure", faces=[4])).says("Stress 2/9")
    await vex.slash("roll action", action="prowl", assist="Rook", faces=[4, 1])


async def test_a_named_helper_may_decline(club, vex, rook, moth):
    rolled = await vex.slash("roll action", action="sway", assist="rook", faces=[1, 2])
    await club.refused(moth.click(rolled, "Decline"), "can do that for Rook")
    await rook.click(rolled, "Decline")
    rolled.says("Rook: Stress 0/9", "Vex: Stress 1/9")
    assert "Decline" not in rolled.buttons


async def test_nobody_is_named_into_a_trauma_or_assists_themselves(club, vex, rook):
    await rook.slash("stress", amount=8)
    await club.refused(vex.slash("roll action", action="sway", assist="Rook"), "trauma", "prepare")
    await club.refused(vex.slash("roll action", action="sway", assist="Vex"), "their own roll")


async def test_a_controlled_partial_ticks_only_on_pressing_on(club, gm, vex, rook):
    await gm.slash("clock create", name="Wall")
    options = {"action": "sway", "position": "controlled", "clock": "Wall"}
    await vex.click(await vex.slash("roll action", faces=[4], **options), "Withdraw")
    rolled = (await vex.slash("roll action", faces=[5], **options)).says("Wall 0/4")
    (await vex.slash("pending")).says("waits on Vex")
    await club.refused(rook.click(rolled, "Press on"), "can do that for Vex")
    (await vex.click(rolled, "Press on")).says("Wall 2/4")


async def test_pressing_on_after_a_controlled_failure_is_a_new_risky_roll(vex):
    failed = await vex.slash(
        "roll action", action="sway", position="controlled", push="die", faces=[2, 1]
    )
    (await vex.click(failed, "Press on")).says("Sway 1d", "Risky position, standard effect")
    assert "Press on" not in failed.buttons


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Name an action"),
        ({"dice": 31}, "30"),
        ({"dice": 30, "push": "die"}, "30 dice at most"),
        ({"action": "sway", "bargain_heat": 1}, "/crew create"),
        ({"action": "sway", "clock": "Alarm"}, "Only the GM can tick Alarm"),
        ({"action": "sway", "clock": "Vault"}, "locked"),
        ({"action": "sway", "clock": "Nope"}, "no clock called"),
        ({"action": "sway", "setup": "Rook"}, "/roll setup"),
        ({"action": "sway", "character": "Rook"}, "can do that for Rook"),
    ],
)
async def test_a_bad_roll_draws_no_dice(club, gm, vex, rook, options, cause):
    await gm.slash("clock create", name="Alarm", kind="danger")
    await gm.slash("clock create", name="Vault", after="Alarm")
    await club.refused(vex.slash("roll action", **options), cause)


async def test_the_gm_rolls_for_an_absent_player_and_is_shown(gm, vex):
    rolled = await gm.slash("roll action", action="sway", character="Vex", faces=[6])
    rolled.says("The GM acted for Vex")


async def test_dice_need_no_campaign(club, gm):
    rolled = await gm.slash("roll action", dice=1, push="die", assist="Ann", faces=[1, 6, 6])
    rolled.says("Critical", "2 stress for the push", "1 stress for Ann")
    (await gm.slash("resist", dice=2, faces=[2, 4])).says("2 stress")
    (await gm.slash("roll fortune", dice=0, faces=[6, 4])).says("Mixed")
    (await gm.slash("roll engagement", faces=[2])).says("The target has the upper hand")
    await club.refused(gm.slash("roll action", action="prowl"), "dice:2", "/campaign create")
    await club.refused(gm.slash("stress", amount=1), "/campaign create")


async def test_a_member_with_no_character_is_told_how_to_make_one(club, campaign):
    newcomer = club.member("newcomer")
    await club.refused(newcomer.slash("roll action", action="prowl"), "/character create")
    (await newcomer.slash("roll action", dice=1, faces=[5])).says("Partial success")


@pytest.mark.parametrize(
    ("faces", "result", "ticks"),
    [([3, 1], "Poor", 1), ([5, 1], "Mixed", 2), ([6, 1], "Good", 3), ([6, 6], "Exceptional", 5)],
)
async def test_fortune_on_a_clock(gm, campaign, faces, result, ticks):
    await gm.slash("clock create", name="Plague", segments=8, kind="danger")
    rolled = await gm.slash("roll fortune", dice=3, bonus=-1, clock="Plague", faces=faces)
    rolled.says(result, f"Plague {ticks}/8")


async def test_a_critical_engagement_adds_a_die_to_each_first_roll(gm, vex, rook):
    await gm.slash("roll engagement", dice=2, faces=[6, 6])
    (await vex.slash("roll action", action="sway", faces=[1, 1])).says("engagement +1")
    await vex.slash("roll action", action="sway", faces=[1])
    await rook.slash("roll action", action="hunt", faces=[1, 1])


async def test_the_gm_may_name_another_engagement_bonus(club, gm, vex):
    rolled = await gm.slash("roll engagement", dice=2, faces=[6, 6])
    await club.refused(vex.click(rolled, "Another bonus"), "Only the GM")
    await gm.fill(await gm.click(rolled, "Another bonus"), bonus="The dogs are asleep")
    assert "+1d" not in rolled.says("The dogs are asleep")
    await vex.slash("roll action", action="sway", faces=[1])


async def test_a_players_critical_engagement_waits_for_the_gm(gm, vex):
    rolled = await vex.slash("roll engagement", dice=2, faces=[6, 6])
    await vex.slash("roll action", action="sway", faces=[1])
    await gm.click(rolled, "Give +1d")
    await vex.slash("roll action", action="sway", faces=[1, 1])


async def test_an_action_is_typed_as_a_name_and_offered_best_first(club, vex):
    assert (await vex.offers("roll action", "action"))[:2] == ["finesse", "prowl"]
    (await vex.slash("roll action", action=" FIN ", faces=[1, 1])).says("Finesse 2")
    await club.refused(vex.slash("roll action", action="s"), "Study", "Sway", "Which one?")
    await club.refused(vex.slash("roll action", action="prawl"), "Did you mean Prowl?")
