import pytest

pytestmark = pytest.mark.usefixtures("campaign")


@pytest.fixture
async def bram(club):
    return await club.player("Bram", "axes 2, dodge 1, parry 2, armour 1")


@pytest.mark.parametrize(
    ("hit", "sides", "title"),
    [(3, [10, 10, 10, 8], "Hit 9 · Damage 5"), (1, [10, 8, 8, 8], "Hit 2 · Damage 12")],
)
async def test_four_knives_split_either_way(club, kestrel, hit, sides, title):
    (await kestrel.slash("attack", hit=hit, faces=[2, 3, 4, 5])).says(title)
    assert club.dice.sides == sides


async def test_the_split_is_even_and_then_remembered_for_each_skill(kestrel):
    await kestrel.slash("character set", sheet="bows 5")
    (await kestrel.slash("attack", skill="bows", faces=[1] * 5)).says("Hit 3 · Damage 2")
    await kestrel.slash("attack", skill="knives", hit=1, faces=[1] * 4)
    (await kestrel.slash("attack", faces=[1] * 4)).says("with Knives", "Hit 1 · Damage 3")
    (await kestrel.slash("attack", skill="bows", faces=[1] * 5)).says("Hit 3 · Damage 2")


async def test_ranks_one_and_zero_roll_untrained(kestrel):
    await kestrel.slash("character set", sheet="whips 1")
    (await kestrel.slash("attack", skill="whips", faces=[7, 7])).says("Hit 7 · Damage 4")
    (await kestrel.slash("attack", skill="whips", hit=0, faces=[7, 7])).says("Hit 4 · Damage 7")
    (await kestrel.slash("attack", skill="fists", faces=[7, 7])).says("Hit 4 · Damage 4")


async def test_bad_attacks_are_refused(club, gm, kestrel, thug):
    await club.refused(kestrel.slash("attack", hit=4), "rank 4, put 1 to 3 on hitting, not 4")
    await club.refused(kestrel.slash("attack", target="Kestrel"), "someone else")
    await club.refused(kestrel.slash("attack", target="Thog"), "Did you mean Thug?")
    await club.refused(kestrel.slash("attack", character="Thug", hit=9), "Only the GM")
    await kestrel.slash("character set", sheet="bows 1")
    await club.refused(kestrel.slash("attack"), "Knives or Bows")
    await gm.slash("character set", character="Kestrel", sheet="dire wounds 6")
    await club.refused(kestrel.slash("attack", skill="bows"), "is down")


@pytest.mark.parametrize(
    ("choice", "faces", "outcome"),
    [
        ("Dodge", [5], "Dodged"),
        ("Dodge", [4, 3, 3], "A hit for 5 wounds"),
        ("Parry", [3, 3, 1, 1], "A hit for 3 wounds"),
        ("Both", [6], "Dodged"),
        ("Both", [4, 3, 3, 1, 2], "A hit for 2 wounds"),
        ("Take it", [3, 3], "A hit for 5 wounds"),
    ],
)
async def test_the_defender_chooses(club, kestrel, bram, choice, faces, outcome):
    card = await kestrel.slash("attack", target="Bram", faces=[2, 3])
    await club.refused(kestrel.click(card, choice), "Only")
    await club.refused(kestrel.click(card, "Cancel"), "Only the GM")
    await bram.click(card, choice, faces=faces + [1] * (outcome != "Dodged"))
    card.says(outcome)
    assert not card.buttons


async def test_outside_a_fight_upkeep_follows_at_once_and_defences_are_fresh(kestrel, bram):
    await bram.slash("defend", mode="auto")
    first = await kestrel.slash("attack", target="Bram", faces=[9, 9, 1, 8, 8, 1, 1, 2])
    first.says("16 − 2 Parry − 1 Armour = 13", "Wounds 1 · Dire Wounds 1/6")
    again = await kestrel.slash("attack", target="Bram", faces=[1, 1, 3, 6])
    again.says("Dodged", "[3] − 1 Dire Wounds = 2", "Wounds 0")


async def test_a_hit_total_of_zero_misses_and_asks_nobody(kestrel, bram):
    (await kestrel.slash("attack", target="Bram", bonus=-5, faces=[2, 3])).says("A miss")


async def test_a_card_loses_the_defence_that_another_attack_spent(gm, kestrel, bram, thug):
    await gm.slash("fight start", fighters="Kestrel, Bram, Thug", faces=[6, 1, 3])
    first = await kestrel.slash("attack", target="Bram", faces=[1, 1])
    second = await gm.slash("attack", character="Thug", target="Bram", faces=[1, 1])
    await bram.click(first, "Both", faces=[6])
    assert second.buttons == ["Parry", "Take it", "Cancel"]
    await bram.click(second, "Parry", faces=[1, 1, 1])
    third = await gm.slash("attack", character="Thug", target="Bram", faces=[1, 1, 4])
    third.says("A hit for 3 wounds")


async def test_nothing_buys_a_reroll(club, gm, kestrel, bram):
    card = await kestrel.slash("attack", target="Bram", faces=[1, 1])
    (await kestrel.slash("undo")).says("asks the GM")
    before = await club.dump()
    await bram.click(card, "Take it", faces=[8, 8, 1])
    await gm.slash("undo")
    assert await club.dump() == before
    card.says("Hit 2: how does Bram defend?")


async def test_deleting_the_attacker_cancels_the_card(kestrel, bram):
    card = await kestrel.slash("attack", target="Bram", faces=[1, 1])
    await kestrel.slash("character delete")
    card.says("Cancelled")
    await kestrel.slash("undo")
    assert "Dodge" in card.buttons


async def test_odds_for_each_split(club):
    ada = await club.player("Ada", "knives 3")
    # One d6 beats another 15 times in 36, and two beat one 181 times in 216.
    odds = await ada.slash("odds attack", dodge=1, hit=1)
    odds.says("1/2: 41.7% · 2.92 wounds ◀ yours", "2/1: 83.8% · 2.93 wounds ★ best")
    assert odds.private
    (await ada.slash("odds attack", armour=1)).says("1/2: 100% · 6.00 wounds ★ best")
    await club.refused(ada.slash("odds attack", dodge=1, dodge_die=7), "not d7")
    await club.refused(ada.slash("odds attack", parry_die=8), "parry option")
    await club.refused(ada.slash("odds attack", specialisations=3), "2 specialisations")


async def test_only_the_gms_odds_read_an_npcs_sheet(club, gm, npc, setting):
    ada = await club.player("Ada", "knives 3")
    await npc("Eel", "dodge 1")
    await setting("defences", "one")
    (await ada.slash("odds attack", target="Eel")).says("1/2: 100% · 7.00", "is the GM's")
    (await gm.slash("odds attack", character="Ada", target="Eel")).says("1/2: 41.7% · 2.92")


async def test_odds_answer_at_rank_100(club):
    ada = await club.player("Ada", 'dex d12, "knives" 100')
    odds = await ada.slash("odds attack", dodge=100, dodge_die=8, parry=20)
    odds.says("1/99: 0%", "99/1: >99.9%", "★ best")


async def test_a_skill_that_is_no_weapon_is_never_assumed(club):
    ada = await club.player("Ada", "cooking 4, solid 3, steel wall 2, dodge 2")
    await club.refused(ada.slash("attack"), "Cooking or Untrained")
    for other in ("solid", "steel wall", "dodge", "force"):
        await club.refused(ada.slash("attack", skill=other), "no skill to attack with")
    assert await ada.offers("attack", "skill") == ["Cooking", "Untrained"]
    for options in ({"skill": "untrained"}, {}):
        (await ada.slash("attack", faces=[4, 6], **options)).says("Hit 2 · Damage 3")
    await ada.slash("character set", sheet="cooking 0, longswords 2")
    (await ada.slash("attack", faces=[4, 6])).says("with Longswords", "Hit 4 · Damage 6")


async def test_specialisations_are_picked_by_name(club, kestrel):
    await kestrel.slash("specialise", skill="knives", name="Throwing")
    await kestrel.slash("specialise", skill="knives", name="Blind", within="Throwing")
    await kestrel.slash("specialise", skill="knives", name="Daggers")
    ones = {"faces": [1] * 4}
    (await kestrel.slash("attack", skill="throwing", **ones)).says("with Knives", "Hit 3")
    (await kestrel.slash("roll skill", skill="Blind", stat="dex", **ones)).says("Total 6")
    (await kestrel.slash("attack", using="dag, blind", **ones)).says(
        "Throwing, Blind and Daggers", "Hit 5"
    )
    assert await kestrel.offers("attack", "using", "Blind, d") == ["Blind, Daggers"]
    await club.refused(kestrel.slash("attack", skill="throwign"), "Did you mean Throwing?")
    await club.refused(kestrel.slash("attack", skill="knives", using="Forks"), "no specialisation")
    await club.refused(kestrel.slash("attack", skill="bows", using="Blind"), "Bows has no")
    await kestrel.slash("specialise", skill="dodge", name="Blind")
    await club.refused(kestrel.slash("attack", skill="blind"), "narrows Knives and Dodge")


async def test_a_defence_is_rolled_only_on_the_terms_that_were_shown(club, kestrel, bram):
    card = await kestrel.slash("attack", target="Bram", faces=[2, 2])
    old = await club.posted_long_ago(card.says("Dodge: 1d6").button_ids)
    await bram.slash("character set", sheet="dire wounds 2")
    await club.refused(bram.click(old, "Dodge"), "out of date")
    await bram.click(card.says("Dodge: 1d6 − 2 Dire Wounds"), "Dodge", faces=[5, 1, 1, 1])
    card.says("A hit for 1 wound")
