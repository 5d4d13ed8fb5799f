"""The card at the foot of the channel, from which a turn is taken with no typing."""

import pytest

from tests.data.files import round_trip


@pytest.fixture
async def turn(gm, kestrel, ilse, thug):
    """Kestrel, then Ilse, then the Thug."""
    return await gm.slash("fight start", fighters="Kestrel, Ilse, Thug", faces=[6, 5, 1])


async def test_an_attack_is_one_pick_and_calls_whoever_is_next(club, kestrel, ilse, turn):
    assert turn.choices("Attack") == ["Thug"]
    assert "Cast" not in turn.buttons
    await club.refused(ilse.pick(turn, "Thug"), "for Kestrel")
    # Two dice each way. 11 beats a dodge of 1; 10 less a parry of 1.
    struck = await kestrel.pick(turn, "Thug", faces=[5, 6, 2, 5, 5, 2])
    struck.says("Thug: Wounds 9", "Ilse's turn")
    assert struck.pinged == [ilse.id]
    assert struck.buttons == ["Split dice", "Cast", "Next"]
    assert turn.buttons == ["Next", "GM"], "only the tracker's is left"


async def test_undo_gives_the_turn_card_back(gm, kestrel, turn):
    struck = await kestrel.pick(turn, "Thug", faces=[5, 6, 2, 5, 5, 2])
    await gm.slash("undo")
    assert not struck.buttons
    await kestrel.pick(turn, "Thug", faces=[1, 1, 6])


async def test_a_cast_begins_from_the_card_and_only_once(club, kestrel, ilse, turn):
    hers = await kestrel.slash("fight next")
    old = hers.button_ids
    (await ilse.click(hers, "Cast", faces=[5])).says("5 points to spend")
    assert hers.buttons == ["Next"]
    await club.refused(ilse.click(await club.posted_long_ago(old), "Cast"), "already acted")


async def test_one_with_several_skills_is_asked_which(club, kestrel, turn):
    await kestrel.slash("character set", sheet="bows 2")
    asked = await club.refused(kestrel.pick(turn, "Thug"), "which skill")
    (await kestrel.pick(asked, "Bows", faces=[1, 6])).says("attacks Thug with Bows", "Dodged")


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
    assert began.choices("Attack") == ["Rat 1", "Rat 2"]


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
    asked = await club.refused(kestrel.pick(began, "Thug"), "which skill")
    assert (await kestrel.pick(asked, "Bows", faces=[1, 6])).text.count("attacks Thug") == 1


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
    assert (await other.slash("fight show")).choices("Attack") == ["Thug"]


async def test_the_turn_card_follows_a_new_name(kestrel, turn):
    await kestrel.slash("character rename", name="Merlin")
    assert "Kestrel's turn" not in turn


async def test_a_lone_skill_that_is_no_weapon_is_asked_about(club, gm, thug):
    ada = await club.player("Ada", "cooking 4")
    turn = await gm.slash("fight start", fighters="Ada, Thug", faces=[6, 1])
    asked = await club.refused(ada.pick(turn, "Thug"), "which skill")
    assert asked.choices() == ["Cooking", "Untrained"]
    (await ada.pick(asked, "Untrained", faces=[1, 6])).says("attacks Thug, untrained")


async def test_the_attack_menu_names_the_skill_that_it_will_use(turn):
    assert turn.choices("Attack (Knives)") == ["Thug"]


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
    assert "Technique" not in turn.buttons
    for _ in range(3):
        await gm.slash("fight next")
    (await gm.slash("fight next", faces=[1, 1, 5])).says("Thug [5] − 2 Iron Gaze = 3")
