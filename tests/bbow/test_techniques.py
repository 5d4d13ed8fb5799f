"""Each technique's passive, active and mastery."""

import pytest

pytestmark = pytest.mark.usefixtures("campaign")


@pytest.fixture
def adept(club, gm, thug):
    """Ada, all d6, with this technique switched on."""

    async def make(technique, rank, more="", **options):
        ada = await club.player("Ada", f"{technique} {rank} {more}")
        await ada.slash("technique", name=technique, **options)
        return ada

    return make


@pytest.fixture
def start(gm):
    return lambda *faces: gm.slash("fight start", fighters="Ada, Thug", faces=faces)


@pytest.fixture
def club_ada(gm):
    """The Thug attacks with one die on hitting and two on damage."""
    return lambda *faces: gm.slash("attack", character="Thug", target="Ada", hit=1, faces=faces)


async def next_round(gm, *faces):
    while "is over" not in (await gm.slash("fight show")).title:
        await gm.slash("fight next")
    return await gm.slash("fight next", faces=faces)


@pytest.mark.parametrize(
    ("technique", "stat"),
    [
        ("Dancing Viper", "Dexterity"),
        ("Iron Gaze", "Personality"),
        ("Steel Wall", "Force"),
        ("Returning Blades", "Physique"),
        ("Turning Page", "Cognition"),
        ("Fleeting Spark", "Swiftness"),
        ("Inward Light", "Willpower"),
    ],
)
async def test_each_passive_counts_full_fives_while_inactive(club, technique, stat):
    ada = await club.player("Ada", f"{technique} 4, lore 1")
    (await ada.slash("roll skill", skill="lore", stat=stat, faces=[3])).says("Total 3")
    await ada.slash("character set", sheet=f"{technique} 9")
    (await ada.slash("roll skill", skill="lore", stat=stat, faces=[3])).says(f"+ 1 {technique} = 4")


async def test_one_is_active_and_switches_once_a_round(club, gm, adept, start):
    ada = await adept("steel wall", 1, "dancing viper 1, inward light 10")
    await club.refused(ada.slash("technique", name="iron"), "rank 0")
    await start(2, 1)
    (await ada.slash("technique", name="dan")).says("Steel Wall is no longer active")
    (await ada.slash("technique", name="inward")).says("takes no slot")
    await club.refused(ada.slash("technique", name="steel"), "once a round")
    await next_round(gm, 2, 1)
    (await ada.slash("technique", name="steel")).says("Dancing Viper is no longer active")


async def test_dancing_viper_adds_to_a_trained_dodge(adept, club_ada):
    ada = await adept("dancing viper", 2)
    (await ada.click(await club_ada(6), "Dodge", faces=[4])).says(
        "[4] + 2 Dancing Viper = 6", "Dodged"
    )


async def test_dancing_viper_mastery_dodges_every_attack(adept, start, club_ada):
    ada = await adept("dancing viper", 10)
    await start(1, 2)
    for _ in range(2):
        (await ada.click(await club_ada(6), "Dodge", faces=[1])).says("= 13", "Dodged")


async def test_iron_gaze_takes_points_from_one_opponent(gm, npc, adept):
    await npc("Rat", "bite 1")
    await adept("iron gaze", 3, target="Thug")
    began = await gm.slash("fight start", fighters="Ada, Thug, Rat", faces=[1, 5, 5])
    began.says("Thug: Points 2", "Rat: Points 5")
    (await next_round(gm, 1, 2, 2)).says("Thug [2] − 3 Iron Gaze, at least 0 = 0")


async def test_iron_gaze_mastery_stills_round_one_but_not_a_spark_master(gm, npc, adept):
    await npc("Spark", "fleeting spark 10")
    await adept("iron gaze", 10, target="Spark")
    began = await gm.slash("fight start", fighters="Ada, Thug, Spark", faces=[1, 6, 1])
    began.says(
        "Thug: Points 0", "Spark: Points 10", "Thug [6], stared down by Iron Gaze mastery = 0"
    )
    (await next_round(gm, 1, 6, 1)).says("Thug [6]\n")


async def test_steel_wall_is_two_armour_a_rank(adept, club_ada):
    ada = await adept("steel wall", 3, "armour 1")
    taken = await ada.click(await club_ada(6), "Take it", faces=[6, 6, 1])
    taken.says("12 − 1 Armour − 6 Steel Wall = 5")


async def test_steel_wall_mastery_trades_the_next_action_for_the_wounds(club, gm, npc, adept):
    ada = await adept("steel wall", 10)
    await npc("Ogre", "force d12, clubs 3")
    await gm.slash("fight start", fighters="Ada, Ogre", faces=[1, 6])

    async def smash(*faces):
        card = await gm.slash("attack", character="Ogre", target="Ada", hit=1, faces=[6])
        await ada.click(card, "Take it", faces=[12, 12, *faces])
        return card

    card = await smash()
    assert card.buttons[:2] == ["Steel Wall", "Take it"]
    walled = await ada.click(card, "Steel Wall")
    walled.says("Stopped by Steel Wall", "Ada loses this action", "Round 1 is over")
    await ada.click(await smash(), "Steel Wall")
    (await smash()).says("Ada: Wounds 4")  # The price is not yet paid.
    (await gm.slash("fight next", faces=[6, 6, 1])).says("Ada loses this action", "Ogre's turn")
    (await ada.click(await smash(), "Take it")).says("Ada: Wounds 4")


async def test_returning_blades_adds_to_a_trained_parry(adept, club_ada):
    ada = await adept("returning blades", 2)
    parried = await ada.click(await club_ada(6), "Parry", faces=[3, 3, 4])
    parried.says("[4] + 2 Returning Blades = 6", "No wounds")


async def test_returning_blades_mastery_parries_every_attack(adept, start, club_ada):
    ada = await adept("returning blades", 10)
    await start(1, 2)
    for _ in range(2):
        (await ada.click(await club_ada(6), "Parry", faces=[6, 6, 1])).says("12 − 13 Parry = 0")


async def test_turning_page_lends_a_skill_for_the_day(gm, adept):
    ada = await adept("turning page", 3)

    def roll(skill, *faces):
        return ada.slash("roll skill", skill=skill, stat="force", faces=faces)

    (await roll("Smithing", 6, 5)).says("Smithing 1 for the day", "Total 5")
    (await roll("Smithing", 5)).says("Total 5")
    (await roll("Rowing", 5, 5)).says("stays untrained", "Total 3")
    (await roll("Rowing", 5)).says("Total 3")
    await gm.slash("campaign new-day")
    (await roll("Smithing", 1, 5)).says("Total 3")
    (await roll("Rowing", 6, 5)).says("Total 5")


async def test_turning_page_is_tried_for_attacks_and_defences(adept, club_ada):
    ada = await adept("turning page", 3)
    (await ada.slash("attack", skill="Spears", faces=[6, 5, 5])).says("Hit 5 · Damage 3")
    (await ada.click(await club_ada(5), "Dodge", faces=[6, 5])).says(
        "Dodge 1 for the day", "Dodged"
    )


async def test_turning_page_mastery_teaches_for_good(gm, adept):
    ada = await adept("turning page", 13)
    (await ada.slash("roll skill", skill="Law", stat="dex", faces=[6, 1])).says("= 21", "for good")
    (await ada.slash("roll skill", skill="Art", stat="dex", faces=[5, 1])).says("for the day")
    await gm.slash("campaign new-day")
    sheet = await ada.slash("character show")
    assert "Law 1" in sheet
    assert "Art" not in sheet


async def test_fleeting_spark_adds_points(adept, start):
    await adept("fleeting spark", 3)
    (await start(2, 4)).says("[2] + 3 Fleeting Spark = 5", "Ada's turn")


async def test_fleeting_spark_mastery_opens_at_twenty_and_never_passes_it(gm, adept, start):
    await adept("fleeting spark", 14)
    (await start(1, 4)).says("Ada: Points 20")
    (await next_round(gm, 1, 1)).says("Fleeting Spark = 17")
    (await next_round(gm, 6, 1)).says("at most 20 = 20")


async def test_inward_light_adds_to_casting(adept):
    ada = await adept("inward light", 3, "heat 9")
    (await ada.slash("cast", faces=[2])).says("5 points to spend")


async def test_inward_light_mastery_casts_with_two_dice(adept):
    ada = await adept("inward light", 10, "heat 9")
    (await ada.slash("cast", faces=[1, 1])).says("Mana drought")
    (await ada.slash("cast", faces=[1, 2])).says("15 points to spend")
