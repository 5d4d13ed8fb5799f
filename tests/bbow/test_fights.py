import re

import pytest

pytestmark = pytest.mark.usefixtures("campaign")


@pytest.fixture
async def fight(gm, kestrel, thug):
    return await gm.slash("fight start", fighters="Kestrel, Thug", faces=[5, 3])


def tracker(reply):
    return reply.part(0).text


async def test_the_picker_starts_a_fight(club, gm, kestrel, ilse, thug):
    await club.refused(kestrel.slash("fight start"), "Only the GM")
    await club.refused(gm.slash("fight start", fighters="Thug, thug"), "two fighters")
    picker = await gm.slash("fight start")
    assert picker.private
    form = await gm.click(picker, "Choose")
    kestrels, _, thugs = (option["value"] for option in form.blanks["fighters"]["options"])
    started = await gm.fill(form, fighters=[thugs, kestrels], faces=[2, 4])
    started.says("▶ Thug: Points 4", "Kestrel: Points 2")
    await club.refused(gm.slash("fight start"), "already under way")
    await gm.slash("fight end")
    (await gm.click(await gm.slash("fight start"), "Everyone", faces=[1, 2, 1])).says("Ilse's turn")


async def test_the_list_of_fighters_completes_name_by_name(gm, kestrel, thug):
    assert await gm.offers("fight start", "fighters", "Thug, k") == ["Thug, Kestrel"]


async def test_ties_go_to_the_die_then_to_players_then_to_who_joined(gm, npc, kestrel, ilse, thug):
    await npc("Hare", "swiftness d8")
    began = await gm.slash("fight start", fighters="Thug, Ilse, Kestrel, Hare", faces=[3] * 4)
    names = [line.split(":")[0] for line in tracker(began).splitlines()[2:]]
    assert names == ["▶ Hare", "Ilse", "Kestrel", "Thug"]


async def test_a_turn_is_passed_by_its_owner_and_the_round_by_the_gm(club, gm, kestrel, fight):
    assert fight.pinged == [kestrel.id]
    passed = await kestrel.click(fight, "Next")
    assert "Thug's turn" in tracker(fight)
    await club.refused(kestrel.click(fight, "Next"), "Only the GM")
    old = passed.button_ids
    await gm.click(passed, "Next")
    assert not passed.buttons
    await club.refused(gm.click(await club.posted_long_ago(old), "Next"), "That turn has passed")
    await club.refused(kestrel.slash("fight next"), "Only the GM")
    await gm.slash("fight next", faces=[1, 2])
    assert "Round 2\nThug's turn" in tracker(fight)


async def test_out_of_turn_warns_and_the_round_waits_for_the_attack(club, gm, kestrel, fight):
    card = await gm.slash("attack", character="Thug", target="Kestrel", faces=[6, 6])
    card.says("out of turn")
    await gm.slash("fight next")
    await gm.slash("fight next")
    stuck = await club.refused(gm.slash("fight next"), "still waits on Kestrel")
    card = await gm.click(stuck, "Show it")
    (await gm.click(card, "Take it", faces=[5])).says("The GM acted for Kestrel")
    assert "Kestrel: Points 5\n└ Wounds 5" in tracker(fight)


async def test_joining_late_and_coming_back_roll_once(club, gm, ilse, kestrel, fight):
    await club.refused(ilse.slash("fight add", character="Ilse"), "Only the GM")
    await gm.slash("fight add", character="Ilse", side="Wolves", faces=[6])
    assert "Kestrel's turn\nIlse (Wolves): Points 6" in tracker(fight)
    await ilse.slash("fight leave", how="yield")
    assert "yielded" in tracker(fight)
    await gm.slash("fight add", character="Ilse")
    (await kestrel.slash("fight next")).says("Ilse's turn")
    await club.refused(gm.slash("fight add", character="Ilse"), "already in the fight")


async def test_with_one_side_left_upkeep_runs_once_and_no_round_follows(club, gm, npc, fight):
    await gm.slash("character set", character="Kestrel", sheet="wounds 9")
    await gm.slash("fight leave", character="Thug")
    await gm.slash("fight next")
    (await gm.slash("fight next", faces=[2])).says("Wounds 7", "decided")
    await club.refused(gm.slash("fight next"), "/fight end")
    await gm.slash("fight add", character="Thug")
    (await gm.slash("fight next", faces=[1, 2])).says("Round 2")
    assert "Wounds 7" in tracker(fight)


async def test_ending_converts_and_clears_and_can_be_undone(club, gm, kestrel, fight):
    await gm.slash("character set", character="Kestrel", sheet="wounds 27")
    await club.refused(kestrel.slash("fight end"), "Only the GM")
    before = await club.dump()
    (await gm.slash("fight end")).says("Kestrel: Dire Wounds 2/6 (+2)", "wounds are cleared")
    await club.refused(gm.slash("fight show"), "no fight under way")
    await gm.slash("undo")
    assert await club.dump() == before
    assert "Wounds 27" in tracker(fight)


async def test_an_old_fight_cannot_come_back_beside_a_new_one(club, gm, fight):
    await gm.slash("fight end")
    await gm.slash("fight start", fighters="Kestrel, Thug", faces=[1, 1])
    await club.refused(gm.slash("undo", entry="5"), "can't be undone")


async def test_the_tracker_follows_its_fighters_sheets(club, gm, kestrel, fight):
    await kestrel.slash("character rename", name="Kes")
    assert "Kes's turn" in tracker(fight)
    await gm.slash("character set", character="Kes", sheet="limit 1, dire wounds 1")
    assert "Thug's turn" in tracker(fight)
    before = await club.dump()
    await gm.slash("character delete", character="Thug")
    assert "Thug" not in tracker(fight)
    await gm.slash("undo")
    assert await club.dump() == before


async def test_show_moves_the_tracker_down(kestrel, fight):
    moved = await kestrel.slash("fight show")
    await kestrel.slash("fight next")
    assert "Thug's turn" in tracker(moved)


async def test_a_crowd_fits_the_tracker(gm, npc, kestrel):
    await npc("*" * 70, "bite 1", copies=60)
    began = await gm.click(await gm.slash("fight start"), "Everyone", faces=[3] * 61)
    began.says("And 45 more")
    listing, counted = await kestrel.click(began, "Everyone"), []
    for _ in range(2):
        counted.append(listing.text.count("Points 3"))
        await kestrel.click(listing, "Next")
    assert [*counted, listing.text.count("Points 3")] == [25, 25, 11]


async def test_an_undo_says_whose_turn_it_is(gm, kestrel, fight):
    await kestrel.slash("fight next")
    (await gm.slash("undo")).says("Now: Kestrel's turn")


async def test_the_end_says_who_left(gm, kestrel, fight):
    await gm.slash("fight leave", character="Thug")
    await kestrel.slash("fight leave", how="yield")
    (await kestrel.slash("attack", faces=[1] * 4)).says("has yielded, so this is outside")
    (await gm.slash("fight end")).says("Thug fled", "Kestrel yielded")


async def test_copies_with_a_long_name_keep_their_numbers(gm, npc, kestrel):
    name = "Sworn Brother of the Order of the Ashen Lantern"
    await npc(name, "bite 1", copies=2)
    began = await gm.slash("fight start", fighters=f"Kestrel, {name}", faces=[6, 2, 1])
    began.says("… 1: Points 2", "… 2: Points 1")


async def test_a_masters_defence_is_never_used_up(gm, kestrel, fight):
    await kestrel.slash("character set", sheet="dancing viper 10")
    card = await gm.slash("attack", character="Thug", target="Kestrel", bonus=15, faces=[1, 1])
    await kestrel.click(card, "Both", faces=[1, 1, 1, 1])
    assert "parry used" in tracker(fight)
    assert "dodge used" not in tracker(fight)


async def test_pending_knows_on_whom_each_step_of_a_fight_waits(club, gm, kestrel, fight):
    async def awaited():
        return re.findall("waits on (.*)", (await gm.slash("pending")).text)

    assert await awaited() == ["Kestrel"]
    listing = await gm.slash("pending")
    await club.refused(gm.pick(listing, "Round 1", menu="Cancel"), "/fight next")
    await kestrel.slash("fight next")
    card = await gm.slash("attack", target="Kestrel", faces=[1, 1])
    assert await awaited() == ["Kestrel"]
    await gm.click(card, "Cancel")
    assert await awaited() == ["Thug"]
    card = await gm.slash("attack", target="Kestrel", faces=[1, 1])
    assert "out of turn" not in card
    await gm.steps_away()
    assert (await kestrel.click(card, "Dodge", faces=[5, 5])).pinged == [gm.id]
    assert await awaited() == ["the GM"]


async def test_new_npcs_start_or_join_a_fight_by_a_button(club, gm, npc, kestrel):
    picker = await gm.click(await npc("Ogre", "clubs 3"), "Start a fight")
    fight = await gm.click(picker, "Everyone", faces=[6, 5])
    made = await npc("Rat", "bite 1", copies=2)
    (await gm.click(made, "Join the fight", faces=[2, 3])).says("2 join the fight")
    fight.says("Rat 1: Points 2", "Rat 2: Points 3")
    await club.refused(gm.click(made, "Join the fight"), "already in the fight")
    (await gm.slash("fight add", character="Rat", side="Pests")).says("2 change sides")
    seen = await gm.click(fight, "GM")
    await gm.pick(seen, "Rat 1", "Rat 2", menu="yield")
    fight.says("Rat 1 (Pests): yielded", "Rat 2 (Pests): yielded")
    assert seen.title == "1 NPC standing"
    (await kestrel.slash("log")).says("2 have yielded")
    assert "0/6" not in club.seen_by_all().partition("Fight ·")[2]


async def test_a_long_name_is_short_on_the_tracker_and_whole_in_the_log(gm, npc, kestrel):
    await npc("Warden of the Seventh Gate", "clubs 2", copies=2)
    fight = await gm.slash(
        "fight start", fighters="Kestrel, Warden of the Seventh Gates", faces=[6, 2, 1]
    )
    fight.says("▶ Kestrel: Points 6", "Warden of the… 2: Points 1")
    await kestrel.slash("fight next")
    fight.says("✓ Kestrel: Points 6", "▶ Warden of the… 1: Points 2")
    (await gm.slash("log", character="Warden of the Seventh Gate 2")).says("A fight starts")
