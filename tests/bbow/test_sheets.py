import pytest

from bot.demo import bbow as sample
from tests.bbow.pages import ranks

pytestmark = pytest.mark.usefixtures("campaign")


async def test_a_sheet_traces_each_bonus_and_shows_what_is_unspent(club):
    ada = club.member("ada")
    made = await ada.slash(
        "character create",
        name="Ada",
        sheet="force d8, steel wall 5, solid 10, knives 3, armor 1",
        bloodline="jumper",
    )
    traced = await ada.pick(made, "Ranks", menu="Ranks")
    traced.says("Force d8 − 1 Jumper + 1 Steel Wall + 2 Solid", "Physique d6 − 2 Jumper")
    assert traced.says("Total ranks 18").private
    assert len(made.pictures) == 1
    made.says("Force d8+2", "Steel Wall 5")
    made.says("Raises left 3", "New skill: Knives", "Dire Wounds 0/4", "Armour 1")


@pytest.mark.parametrize(
    "line", ["dex d12, force d8", "dex d12, force d10, personality d4", "dex d10 force d10"]
)
async def test_four_raises_or_five_with_a_d4(club, line):
    assert "Raises left" not in await club.member("a").slash(
        "character create", name="A", sheet=line
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sheet": "dex d12, force d10"}, "take 5 raises, and you have 4"),
        ({"sheet": "dex d12, force d12, will d4"}, "take 6 raises, and you have 5"),
        ({"sheet": "dex d4, force d4"}, "Only one stat"),
        ({"sheet": "dex d7"}, "not d7"),
        ({"sheet": "dodge 101"}, "from 0 to 100"),
        ({"sheet": "limit 40"}, "Only the GM"),
        ({"bloodline": "Jumpr"}, "Did you mean Jumper?"),
        ({"playbook": "Lurk"}, "no playbooks"),
    ],
)
async def test_a_bad_character_is_refused(club, options, cause):
    await club.refused(club.member("a").slash("character create", name="A", **options), cause)


async def test_the_gm_is_free_of_the_budget_and_the_player_may_still_edit_ranks(club, gm, kestrel):
    await club.refused(kestrel.slash("character set", sheet="will d10"), "5 raises")
    (await gm.slash("character set", character="Kestrel", sheet="will d12")).says("Willpower d12")
    (await kestrel.slash("character set", sheet="knives +1, dodge 0")).says("Knives 5", "Dodge 0")


async def test_undo_cannot_overspend_the_raises(club, kestrel):
    await kestrel.slash("character set", sheet="dex d6")
    await kestrel.slash("character set", sheet="will d12")
    await club.refused(kestrel.slash("undo", entry="2"), "depends on it")


async def test_the_builder_counts_raises_down(club, kestrel):
    ada = club.member("ada")
    built = await ada.slash("character create", name="Ada")
    assert built.part(1).private
    for die in ("Dexterity to d8", "Dexterity to d10", "Dexterity to d12", "Force to d8"):
        await ada.pick(built, die, menu="Raise")
    assert built.part(1).title == "Raises left 0"
    assert "Raise a stat" not in built.menus
    await ada.pick(built, "Willpower to d4", menu="Lower")
    assert built.part(1).title == "Raises left 1"
    await ada.pick(built, "Son of Cain", menu="Bloodline")
    await ada.pick(built, "Force", "Physique", "Cognition", menu="3 stats")
    await ada.fill(await ada.click(built, "Ranks"), line="axes 3, cain's mark 1")
    done = await ada.click(built, "Done")
    done.says("Dexterity d12", "Force d8+1", "Axes 3", "Cain's Mark 1")
    await club.refused(kestrel.click(built, "Build"), "Only")


async def test_specialisations_nest_and_follow_the_rank(club, kestrel):
    await kestrel.slash("specialise", skill="kni", name="Throwing")
    await kestrel.slash("specialise", skill="knives", name="Daggers")
    assert await kestrel.offers("specialise", "within", "th", skill="Knives") == ["Throwing"]
    third = await kestrel.slash("specialise", skill="knives", name="Blind", within="Throwing")
    third.says("Specialisations 3/3")
    (await ranks(kestrel)).says("Knives 4\n› Throwing\n›› Blind\n› Daggers")
    await club.refused(kestrel.slash("specialise", skill="knives", name="More"), "allows 3")
    before = await club.dump()
    (await kestrel.slash("character set", sheet="knives 2")).says("loses Daggers and Blind")
    await kestrel.slash("undo")
    assert await club.dump() == before


async def test_a_skill_roll_sums_its_dice_and_a_tie_succeeds(club, kestrel):
    roll = {"skill": "kn", "stat": "dex", "specialisations": 2, "bonus": -1, "faces": [1, 2, 3, 10]}
    (await kestrel.slash("roll skill", difficulty=17, **roll)).says("Success: 17", "Knives 4d10")
    (await kestrel.slash("roll skill", difficulty=18, **roll)).says("Failure: 17")
    too_many = kestrel.slash("roll skill", skill="dodge", stat="dex", specialisations=2)
    await club.refused(too_many, "has 1 specialisation")
    await club.refused(kestrel.slash("roll skill", skill="dodge", stat="luck"), "not a stat")


async def test_a_skill_that_you_lack_is_halved_and_a_typo_is_pointed_out(club, kestrel):
    await kestrel.slash("character set", sheet="dire wounds 1")
    for typo in (
        kestrel.slash("roll skill", skill="knifes", stat="dex"),
        kestrel.slash("attack", skill="knifes"),
    ):
        await club.refused(typo, "Did you mean Knives?", "quotes")
    for lacking in ("riding", '"knifes"', "“knifes”"):
        rolled = await kestrel.slash("roll skill", skill=lacking, stat="dex", faces=[7])
        rolled.says("[7] halved, − 1 Dire Wounds = 3")


async def test_an_npc_and_the_builder_take_pasted_sheets(club, gm, npc):
    asked = await npc("Rat", "dexterty 8, bite 2", copies=2)
    asked.says("did you mean Dexterity")
    assert "dexterty" not in club.seen_by_all()
    (await gm.click(asked, asked.buttons[0])).says("Rat 1 and Rat 2", "Dexterity d8")
    await npc("Thug", "Skills: Knives 4 | Dodge 2 and **Parry** 1 Defence: ask", copies=2)
    second = await gm.slash("character show", character="Thug 2")
    second.says("Knives 4", "Dodge 2", "Parry 1", "Defence: ask")
    ada = club.member("ada")
    built = await ada.slash("character create", name="Ada")
    await ada.fill(await ada.click(built, "Ranks"), line="Skills:\n- Knives (3)\n- **Dodge** 2")
    built.part(1).says("Ranks: Knives 3, Dodge 2")


async def test_a_secret_roll_waits_for_reveal(club, kestrel):
    rolled = await kestrel.slash("roll skill", skill="Lore", stat="cog", secret=True, faces=[6])
    assert "Lore" not in club.seen_by_all()
    await kestrel.click(rolled, "Reveal")
    assert "Total 3" in club.seen_by_all()


async def test_copies_are_numbered_past_the_names_in_use(club, npc, kestrel):
    (await npc("Rat", "bite 1", copies=2)).says("Rat 1 and Rat 2")
    (await npc("Rat", "bite 2, dex d12, force d12", copies=2)).says("Rat 3 and Rat 4")
    await club.refused(npc("Rat", "bite 1", copies=500), "500 characters at most")
    await club.refused(kestrel.slash("npc create", name="Pet"), "Only the GM")


async def test_the_sample_campaign_sets_itself_up(club, gm):
    seats = {n: await club.player(n, line, **rest) for n, line, rest in sample.CHARACTERS}
    for command, options in sample.GM_COMMANDS:
        await gm.slash(command, **options)
    for name, command, options in sample.PLAYER_COMMANDS:
        await seats[name].slash(command, **options)
    (await seats["Ilse"].slash("character show")).says("Active: Iron Gaze, on Captain")


async def test_help_and_rules_are_for_this_game(kestrel):
    (await kestrel.slash("help", topic="Magic")).says("/cast")
    (await kestrel.slash("rules", topic="Wounds")).says("every-round")


async def test_a_skill_is_rolled_from_the_sheet_in_one_form(club, kestrel, ilse):
    await kestrel.slash("specialise", skill="knives", name="Throwing")
    await kestrel.slash("specialise", skill="knives", name="Far, far off", within="Throwing")
    sheet = await kestrel.slash("character show")
    assert sheet.choices("Roll") == ["Knives 4", "Dodge 2", "Another skill"]
    await club.refused(ilse.pick(sheet, "Knives", menu="Roll"), "for Kestrel")
    form, dex = await kestrel.pick(sheet, "Knives", menu="Roll"), {"stat": ["Dexterity"]}
    await club.refused(kestrel.fill(form, **dex, difficulty="hard"), "whole number")
    form = await kestrel.pick(sheet, "Knives", menu="Roll")
    asked = {"using": ["Far, far off"], "difficulty": "11", "bonus": "-1"}
    rolled = await kestrel.fill(form, **dex, **asked, faces=[1, 2, 3, 4])
    assert rolled.title == "Success: 11 against 11"
    assert rolled.pictures == ["Dice: 1, 2, 3, 4"]
    form = await kestrel.pick(sheet, "Another", menu="Roll")
    (await kestrel.fill(form, **dex, skill="riding", faces=[7])).says("untrained", "Total 4")


async def test_the_sheets_menu_has_spells_and_words(gm, ilse, kestrel):
    await gm.slash("spell define", character="Ilse", mix="gas 1", effect="A breeze")
    sheet = await ilse.slash("character show")
    (await kestrel.pick(sheet, "Spellbook", menu="Ranks")).says("A breeze")
    (await kestrel.pick(sheet, "Words", menu="Ranks")).says("Nothing is written")
    assert sheet.title == "Ilse"


async def test_a_blind_roll_reaches_only_the_gm(club, gm, kestrel):
    blind = {"skill": "knives", "stat": "dex", "difficulty": 30, "blind": True}
    rolled = await kestrel.slash("roll skill", **blind, faces=[9, 9, 9, 8])
    seen = rolled.text + club.seen_by_all() + (await kestrel.slash("log")).text
    assert not any(each in seen for each in ("Success", "= 35", "9, 9"))
    assert not rolled.pictures
    news = await gm.slash("character list")
    await gm.click(news.says("Success: 35 against 30"), news.buttons[-1])
    assert "Success: 35 against 30" in club.seen_by_all()


async def test_the_party_shows_wounds_technique_and_drought(gm, kestrel, ilse, thug):
    party = await gm.slash("party")
    await kestrel.slash("character set", sheet="wounds 4, dire 1, steel wall 1")
    await kestrel.slash("technique", name="steel")
    await gm.slash("fight start", fighters="Ilse, Thug", faces=[6, 1])
    await ilse.slash("cast", faces=[1])
    party.says("Wounds 4 · Dire Wounds 1/6", "Active: Steel Wall", "Mana drought until round 3")
    for faces in ([], [6, 1], [], []):
        await gm.slash("fight next", faces=faces)
    party.says("Mana drought")
    await gm.slash("fight next", faces=[6, 1])
    assert "drought" not in party
