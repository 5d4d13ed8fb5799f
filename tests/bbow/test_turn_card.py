"""The card at the foot of the channel, from which a turn is taken with no typing."""

import pytest

from tests.data.files import round_trip


@pytest.fixture
async def turn(gm, kestrel, ilse, thug):
    """Kestrel, then Ilse, then the Thug."""
    return await gm.slash("fight start", fighters="Kestrel, Ilse, Thug", faces=[6, 5, 1])


async def test_an_attack_is_one_press_and_calls_whoever_is_next(club, kestrel, ilse, turn):
    assert "Cast" not in turn.buttons
    await club.refused(ilse.click(turn, "Attack Thug"), "for Kestrel")
    # Two dice each way. 11 beats a dodge of 1; 10 less a parry of 1.
    struck = await kestrel.click(turn, "Attack Thug", faces=[5, 6, 2, 5, 5, 2])
    struck.says("Thug: Wounds 9", "Ilse's turn")
    assert struck.pinged == [ilse.id]
    assert struck.buttons == ["Attack Thug", "Split dice", "Cast", "Next"]
    assert turn.buttons == ["Next", "GM"], "only the tracker's is left"


async def test_undo_brings_the_turn_card_back_to_the_foot(club, gm, kestrel, turn):
    struck = await kestrel.click(turn, "Attack Thug", faces=[5, 6, 2, 5, 5, 2])
    await gm.slash("undo")
    assert not struck.buttons
    await kestrel.click(club.last_reply().says("Kestrel's turn"), "Attack Thug", faces=[1, 1, 6])


async def test_undo_brings_a_reopened_attack_back_to_the_foot(club, gm, kestrel, turn):
    card = await gm.slash("attack", character="Thug", target="Kestrel", faces=[3, 3])
    await kestrel.click(card, "Take it", faces=[2])
    await gm.slash("undo")
    assert "Dodge" in club.last_reply().says("how does Kestrel defend?").buttons


async def test_picking_a_target_rolls_nothing_and_the_last_one_is_kept(club, gm, kestrel, npc):
    await npc("Rat", "bite 1", copies=2)
    turn = await gm.slash("fight start", fighters="Kestrel, Rats", faces=[6, 2, 1])
    await club.refused(club.member("passer").pick(turn, "Rat 2"), "for Kestrel")
    await kestrel.pick(turn, "Rat 2")
    await kestrel.click(turn, "Attack Rat 2", faces=[1, 1, 6])
    for faces in ([], [], [6, 2, 1]):
        again = await gm.slash("fight next", faces=faces)
    assert "Attack Rat 2" in again.buttons


async def test_a_cast_begins_from_the_card_and_only_once(club, kestrel, ilse, turn):
    hers = await kestrel.slash("fight next")
    old = hers.button_ids
    (await ilse.click(hers, "Cast", faces=[5])).says("5 points to spend")
    assert hers.buttons == ["Next"]
    await club.refused(ilse.click(await club.posted_long_ago(old), "Cast"), "already acted")


async def test_one_with_several_skills_is_asked_which(club, kestrel, turn):
    await kestrel.slash("character set", sheet="bows 2")
    form = await kestrel.click(turn, "Attack")
    (await kestrel.fill(form, skill="Bows", faces=[1, 6])).says("attacks Thug with Bows", "Dodged")


async def test_a_gm_acts_as_the_npc_whose_turn_it_is(club, gm, kestrel, turn):
    await club.refused(gm.slash("attack", target="Thug"), "no character of your own")
    for _ in range(2):
        await gm.slash("fight next")
    assert "Clubs" in await gm.offers("attack", "skill")
    (await gm.slash("attack", target="Kestrel", faces=[3, 3])).says("Thug attacks Kestrel")
    await club.refused(gm.slash("character delete"), "no character of your own")


async def test_drought_leaves_no_second_try_in_the_same_round(club, ilse, turn):
    (await ilse.slash("cast", faces=[1])).says("until round 3")
    await club.refused(ilse.slash("cast"), "Cast again in round 3")


async def test_a_name_brings_in_all_its_copies(gm, kestrel, npc):
    await npc("Rat", "bite 1", copies=2)
    await npc("Rat King", "bite 3")
    began = await gm.slash("fight start", fighters="Kestrel, rat", faces=[6, 2, 1])
    assert began.choices("Target") == ["Rat 1", "Rat 2"]


async def test_one_far_past_their_limit_hears_how_much_healing_it_takes(club, gm, kestrel):
    await kestrel.slash("character set", sheet="dire wounds 8")
    await club.refused(kestrel.slash("attack"), "heals 3 Dire Wounds")
    (await gm.slash("character set", character="Kestrel", sheet="dire wounds -1")).says(
        "still down"
    )


async def test_wounds_from_a_late_ruling_are_told_at_the_foot(gm, ilse, thug):
    card = await ilse.slash("cast", mix="solid 1", target="Thug", faces=[5])
    form = await gm.click(card, "Write effect")
    written = await gm.fill(form, effect="A dart", formula="4", does=["wound"], faces=[1])
    assert "Wounds 4" in written.part(1)
    assert "4 = 4" not in card


async def test_no_card_is_posted_twice(club, gm, kestrel, thug):
    await kestrel.slash("character set", sheet="bows 2")
    began = await gm.click(await gm.slash("fight start"), "Everyone", faces=[6, 1])
    assert began.text.count("Fight · Round 1") == 1
    form = await kestrel.click(began, "Attack")
    assert (await kestrel.fill(form, skill="Bows", faces=[1, 6])).text.count("attacks Thug") == 1


async def test_a_roll_kept_from_an_earlier_turn_spends_this_one(gm, ilse, thug):
    await gm.slash("spell define", character="Ilse", mix="solid 2", effect="A wall")
    await gm.slash("fight start", fighters="Ilse, Thug", faces=[6, 1])
    await ilse.slash("cast", faces=[5])
    for faces in ([], [], [6, 1]):
        await gm.slash("fight next", faces=faces)
    (await ilse.slash("cast", mix="solid 2")).says("A wall", "Thug's turn")


async def test_an_imported_fight_shows_its_turn_card(gm, turn):
    assert len((await gm.slash("fight show")).messages) == 1
    other = await round_trip(gm)
    assert "Attack Thug" in (await other.slash("fight show")).buttons


async def test_the_turn_card_follows_a_new_name(kestrel, turn):
    await kestrel.slash("character rename", name="Merlin")
    assert "Kestrel's turn" not in turn


async def test_a_lone_skill_that_is_no_weapon_is_asked_about(club, gm, thug):
    ada = await club.player("Ada", "cooking 4")
    turn = await gm.slash("fight start", fighters="Ada, Thug", faces=[6, 1])
    form = await ada.click(turn, "Attack")
    assert [each["value"] for each in form.blanks["skill"]["options"]] == ["Cooking", "Untrained"]
    (await ada.fill(form, skill="Untrained", faces=[1, 6])).says("attacks Thug, untrained")


async def test_the_card_names_the_skill_and_split_that_it_will_use(turn):
    turn.says("Knives: 2 on hitting, 2 on damage.")


async def test_one_form_has_all_the_choices_of_an_attack(club, kestrel, ilse, turn):
    await kestrel.slash("specialise", skill="knives", name="Throwing")
    await club.refused(ilse.click(turn, "Split dice"), "for Kestrel")
    form = await kestrel.click(turn, "Split dice")
    assert form.fields["skill"] == ["Knives"]
    await club.refused(kestrel.fill(form, hit="4"), "put 1 to 3 on hitting")
    form = await kestrel.click(turn, "Split dice")
    chosen = {"hit": "1", "using": ["Throwing"], "bonus": "2"}
    struck = await kestrel.fill(form, **chosen, faces=[1, 6, 2, 2, 2, 2])
    struck.says("+ 1 Specialisations + 2 Bonus = 4", "A hit for 5 wounds", "Ilse's turn")


async def test_a_technique_is_switched_and_aimed_from_the_card(club, gm, kestrel, turn):
    assert "Technique" not in turn.buttons
    await kestrel.slash("character set", sheet="iron gaze 2, steel wall 1")
    form = await kestrel.click(turn, "Technique")
    (thug,) = (o["value"] for o in form.blanks["target"]["options"] if o["label"] == "Thug")
    (await kestrel.fill(form, name=["Iron Gaze"], target=[thug])).says("aimed at Thug")
    for _ in range(3):
        await gm.slash("fight next")
    (await gm.slash("fight next", faces=[1, 1, 5])).says("Thug [5] − 2 Iron Gaze = 3")


async def test_iron_gaze_comes_off_someone_who_is_down_and_is_aimed_again(club, gm, kestrel, npc):
    await npc("Rat", "bite 1, limit 1", copies=2)
    await kestrel.slash("character set", sheet="iron gaze 2")
    await kestrel.slash("technique", name="Iron Gaze", target="Rat 1")
    turn = await gm.slash("fight start", fighters="Kestrel, Rat", faces=[6, 1, 1])
    assert "Aim Iron Gaze" not in turn.menus
    await gm.slash("character set", character="Rat 1", sheet="dire 1")
    (await kestrel.slash("character show")).says("Iron Gaze, on nobody")
    await club.refused(kestrel.slash("technique", name="Iron Gaze", target="Rat 1"), "is down")
    assert turn.says("aimed at nobody").choices("Aim") == ["Rat 2"]
    await kestrel.pick(turn, "Rat 2", menu="Aim")
    for faces in ([], [], [6, 5]):
        last = await gm.slash("fight next", faces=faces)
    last.says("Rat 2 [5] − 2 Iron Gaze = 3")


async def test_cast_is_not_offered_during_a_drought(gm, ilse, thug):
    await gm.slash("fight start", fighters="Ilse, Thug", faces=[6, 1])
    await ilse.slash("cast", faces=[1])
    await gm.slash("fight next")
    assert "Cast" not in (await gm.slash("fight next", faces=[6, 1])).says("Ilse's turn").buttons


async def test_undoing_an_attack_out_of_turn_posts_no_turn_card(club, gm, kestrel, turn):
    await gm.slash("defend", character="Thug", mode="auto")
    await kestrel.click(turn, "Next")
    await kestrel.slash("attack", target="Thug", faces=[5, 5, 1, 4, 4, 1])
    assert len((await gm.slash("undo")).messages) == 1


async def test_iron_gaze_stays_off_someone_who_has_yielded(gm, kestrel, thug):
    await kestrel.slash("character set", sheet="iron gaze 2")
    await kestrel.slash("technique", name="Iron Gaze", target="Thug")
    await gm.slash("fight start", fighters="Kestrel, Thug", faces=[6, 5])
    await gm.slash("fight leave", character="Thug", how="yield")
    await gm.slash("fight end")
    (await kestrel.slash("character show")).says("Iron Gaze, on nobody")
    for _ in range(2):
        await gm.slash("undo")
    (await kestrel.slash("character show")).says("Iron Gaze, on Thug")
