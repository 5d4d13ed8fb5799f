"""Lines of the game's notes, played through the bot. Techniques have their own file."""

import pytest

pytestmark = pytest.mark.usefixtures("campaign")

STATS = ("Swiftness", "Dexterity", "Force", "Physique", "Willpower", "Cognition", "Personality")


async def test_each_stat_is_rolled_for_its_own_job(club, gm, npc, kestrel):
    await npc(
        "Ogre", "swift d4, dex d8, force d12, phys d10, will d12, clubs 2, dodge 1, parry 1, heat 1"
    )
    await gm.slash("fight start", fighters="Ogre, Kestrel", faces=[4, 1])
    assert club.dice.sides[-2:] == [4, 6]
    await kestrel.click(await gm.slash("attack", target="Kestrel", faces=[1]), "Take it", faces=[1])
    assert club.dice.sides[-2:] == [8, 12]
    await kestrel.slash("attack", target="Ogre", faces=[5, 5, 1, 1, 1, 1])
    assert club.dice.sides[-6:] == [10, 10, 8, 8, 8, 10]
    await gm.slash("cast", character="Ogre", faces=[2])
    assert club.dice.sides[-1] == 12


async def test_every_ten_wounds_convert_and_then_a_d6_heals_in_every_round(club, gm, thug):
    ada = await club.player("Ada", "wounds 29")
    await gm.slash("fight start", fighters="Ada, Thug", faces=[2, 1])
    for face, left in ((6, 3), (2, 1), (5, 0)):
        await gm.slash("fight next")
        await gm.slash("fight next")
        await gm.slash("fight next", faces=[face, 2, 1])
        assert club.dice.sides[-3] == 6
        (await ada.slash("character show")).says(f"Wounds {left}\n", "Dire Wounds 2/6")


async def test_the_limit_is_physique_with_all_its_bonuses(club):
    line = "phys d10, life 5, returning blades 10, cain phys dex will"
    ada = await club.player("Ada", line)
    (await ada.slash("character show")).says("Dire Wounds 0/14")


async def test_each_dire_wound_is_one_off_every_action(club, gm, thug):
    ada = await club.player("Ada", "dire 2, axes 2, dodge 1, parry 1, heat 1")
    (await ada.slash("roll skill", skill="axes", stat="cog", faces=[3, 3])).says("Total 4")
    (await ada.slash("attack", faces=[5, 5])).says("Hit 3 · Damage 5")
    card = await gm.slash("attack", character="Thug", target="Ada", faces=[2, 2])
    await ada.click(card, "Both", faces=[5, 4, 6])
    card.says("[5] − 2 Dire Wounds = 3", "4 − 4 Parry = 0")
    (await ada.slash("cast", faces=[5])).says("3 points to spend")


@pytest.mark.parametrize(
    ("bloodline", "line", "bonuses"),
    [
        ("Jumper", "jump speed 3", {"Physique": -2, "Force": -1, "Swiftness": 1}),
        ("Vamp", "clarity 5", {}),
        ("Son of Cain", "cain swift cog pers", {"Swiftness": 1, "Cognition": 1, "Personality": 1}),
        ("Son of Joseph", "control 5", {"Willpower": 1, "Cognition": 1, "Personality": -2}),
        ("Son of Moses", "", {"Willpower": 4}),
    ],
)
async def test_a_bloodline_changes_its_own_stats_and_no_other(club, bloodline, line, bonuses):
    ada = await club.player("Ada", f"lore 1 {line}", bloodline=bloodline)
    for stat in STATS:
        rolled = await ada.slash("roll skill", skill="lore", stat=stat, faces=[4])
        assert rolled.title == f"Total {4 + bonuses.get(stat, 0)}", stat


async def test_each_of_josephs_powers_takes_ranks(club):
    powers = ("Control", "Hindsight", "Foresight", "Insight")
    ada = await club.player("Ada", " 2, ".join(powers) + " 2", bloodline="Son of Joseph")
    for power in powers:
        (await ada.slash("roll skill", skill=power, stat="dex", faces=[1, 2])).says("Total 3")
        await club.refused(ada.slash("specialise", skill=power, name="Far"), "no specialisations")


async def test_a_vamp_in_clarity_is_mortal(club, gm, kestrel):
    ada = await club.player("Ada", "clarity 1", bloodline="Vamp")
    await kestrel.click(await ada.slash("bloodline clarity", victim="Kestrel"), "Confirm")
    down = await gm.slash("character set", character="Ada", sheet="dire 6")
    assert "beheaded" not in down.says("is down")
