"""Loads, items and the engagement, from the score's card."""

import pytest

published = pytest.mark.parametrize("game", ["blades"])


async def test_a_score_has_loads_and_items(club, gm, vex):
    await club.refused(vex.slash("score item", name="Rope"), "/score start")
    await club.refused(vex.slash("score start"), "Only the GM")
    score = await gm.slash("score start", target="A barge", plan="transport", detail="By night")
    score.says("Transport plan", "A barge", "By night")
    assert (len(score.buttons), len(score.menus)) == (6, 2)
    asked = await club.refused(vex.slash("score item", name="Anvil", load=4), "no load yet")
    assert asked.buttons == ["Normal", "Heavy"]
    (await vex.click(asked, "Normal")).says("Anvil", "Load 4/5")
    await club.refused(vex.click(asked, "Normal"), "nothing was declared")
    await club.refused(vex.click(score, "Light"), "declared 4")
    await vex.click(score, "Heavy")
    (await vex.slash("character show")).says("Load 4/6", "Anvil")
    old = await club.posted_long_ago({"Light": score.button_ids["Light"]})
    await gm.slash("score start")
    assert score.buttons == []
    assert "Anvil" not in await vex.slash("character show")
    await club.refused(vex.click(old, "Light"), "over")


async def test_items_are_picked_from_menus_or_typed(club, gm, rook):
    ida = await club.player("Ida", "prowl 2", playbook="Burglar")
    score = await gm.slash("score start")
    await ida.click(score, "Heavy")
    form = await ida.pick(score, "Large weapon (2)", menu="item")
    assert form.fields == {"name": "Large weapon", "load": "2"}
    score.says("Ida: Load 0/6")
    (await ida.fill(form)).says("Ida brought", "Load 2/6")
    await club.refused(ida.pick(score, "Large weapon", menu="item"), "already declared")
    mine = await ida.click(score, "My items")
    assert mine.private
    assert (mine.choices()[0], mine.choices()[-1]) == ("Fine skeleton keys (0)", "Bandages (1)")
    (await ida.fill(await ida.pick(mine, "Silk line (1)"))).says("Load 3/6")
    form = await ida.click(mine, "Something else")
    (await ida.fill(form, name="Cake: iced", load="0")).says("Cake, iced", "Load 3/6")
    assert await ida.offers("score item", "name", "sledge") == ["Sledge and charges (2)"]
    asked = await club.refused(ida.slash("score item", name="Rope"), "mean Rope and grapple?")
    (await ida.click(asked, "1 load")).says("Load 4/6")
    await ida.slash("undo")
    (await ida.slash("score item", name="sledge and CHARGES")).says("Load 5/6")
    (await ida.slash("undo")).says("Sledge")
    (await ida.slash("score item", name="Sledge and charges (2)", load=1)).says("Load 4/6")
    asked = await club.refused(ida.slash("score item", name="Armor"), "Did you mean Armour")
    (await ida.click(asked, "Armour (2)")).says("Load 6/6")
    score.says("Ida: Load 6/6", "Large weapon, Silk line")
    await club.refused(ida.slash("score item", name="Air", load=-1), "from 0")
    await rook.click(score, "Light")
    (await rook.slash("score item", name="A goose", load=1)).says("Load 1/3")
    whose = await gm.pick(score, "Lantern", menu="item")
    (await gm.fill(await gm.click(whose, "Rook"))).says("Rook: Load 2/3", "The GM acted for Rook")


async def test_the_next_load_up_is_offered_and_there_is_no_dead_end(club, gm, vex, rook):
    score = await gm.slash("score start")
    await vex.click(score, "Light")
    await vex.slash("score item", name="Crate", load=3)
    steps = [
        (2, "Go normal", "Load 5/5"),
        (1, "Go heavy", "Load 6/6"),
        (3, "Go encumbered", "Load 9/9"),
        (1, "Carry it anyway", "Load 10/9"),
    ]
    for weight, label, then in steps:
        item = vex.slash("score item", name="Sack of " + "very " * 14, load=weight)
        asked = await club.refused(item, "no room")
        assert asked.buttons == [label]
        (await vex.click(asked, label)).says(then)
    await vex.slash("undo")
    await vex.slash("undo")
    score.says("Vex: Load 6/6")


async def test_loads_go_through_effects(club, gm, vex, crew):
    score = await gm.slash("score start")
    await vex.slash("ability add", name="Mule")
    for load, limit in (("Light", 5), ("Normal", 7), ("Heavy", 8)):
        await vex.click(score, load)
        score.says(f"Load 0/{limit}")
    await gm.slash("crew upgrade", name="Rigging")
    await vex.slash("character set", sheet="extra load 1")
    (await vex.slash("score item", name="Safe", load=11)).says("Load 11/11")
    await vex.slash("ability remove", name="Mule")
    score.says("Load 11/9")
    await club.refused(vex.slash("score item", name="Knife"), "Going encumbered carries 12")
    await vex.slash("undo")
    score.says("Load 11/11")


@published
async def test_the_engagement_asks_four_questions_and_sets_the_position(club, gm, vex, rook, crew):
    await gm.slash("crew upgrade", name="Second Story")
    await gm.slash("claim add", name="City Records", links="Lair")
    await gm.slash("claim seize", name="City Records")
    score = await gm.slash("score start")
    await vex.click(score, "Light")
    await gm.steps_away()
    assert (await rook.click(score, "Light")).pinged == [gm.id]
    await club.refused(vex.click(score, "Engagement"), "Only the GM")
    card = (await gm.click(score, "Engagement")).says("Engagement 1d")
    await club.refused(vex.pick(card, "Bold", menu="questions"), "Only the GM")
    await gm.pick(card, "Bold", "Weak side", "Enemies", menu="questions")
    await gm.pick(card, "Stealth", menu="plan")
    await vex.pick(card, "Second Story", menu="Abilities")
    card.says(
        "Engagement 4d", "bold +1, weak side +1, enemies −1, City Records +1, Second Story +1"
    )
    await gm.slash("crew upgrade", name="Second Story", remove=True)
    await club.refused(vex.click(card.says("Engagement 3d"), "Roll"), "Only the GM")
    rolled = await gm.click(card, "Roll", faces=[1, 2, 3])
    assert rolled.titles[-1] == "The crew starts in a desperate position"
    score.says("Stealth plan", "Engagement: The crew starts in a desperate")
    assert "Engagement" not in score.buttons
    assert card.buttons == []
    await gm.slash("undo")
    assert "Engagement" in score.buttons
    assert "first action roll" not in await vex.slash("character show")
    rolled = await gm.click(card, "Roll", faces=[1, 2, 6])
    (await vex.slash("character show")).says("first action roll is controlled")
    await gm.fill(await gm.click(rolled, "Payoff"))
    assert "first action roll" not in await vex.slash("character show")


@published
async def test_a_players_engagement_counts_once_accepted_and_only_in_its_score(club, gm, vex):
    await gm.slash("score start")
    first = await vex.slash("roll engagement", faces=[1])
    second = await vex.slash("roll engagement", faces=[6])
    assert "first action roll" not in await vex.slash("character show")
    await club.refused(vex.click(second, "Start there"), "Only the GM")
    await gm.click(first, "Start there")
    (await vex.slash("character show")).says("first action roll is desperate")
    await gm.slash("score start")
    await club.refused(gm.click(second, "Start there"), "That score is over")


async def test_a_second_engagement_replaces_the_first(gm, vex):
    asking = await gm.click(await gm.slash("score start"), "Engagement")
    await gm.slash("roll engagement", dice=2, faces=[6, 6])
    assert asking.buttons == []
    await gm.slash("roll engagement", faces=[4])
    await vex.slash("roll action", action="sway", faces=[1])


async def test_a_blind_fortune_roll_reaches_only_the_gm(club, gm, vex):
    rolled = await vex.slash("roll fortune", dice=2, blind=True, faces=[6, 6])
    assert "Exceptional" not in rolled.text + club.seen_by_all() + (await vex.slash("log")).text
    assert not rolled.pictures
    news = (await gm.slash("log")).says("Exceptional")
    await gm.click(news, next(label for label in news.buttons if label.startswith("Reveal")))
    assert "Exceptional" in club.seen_by_all()


@pytest.mark.parametrize(("game", "declares"), [("blades", True), ("blades-0.3", False)])
async def test_using_armour_declares_it_in_the_published_rules(club, gm, vex, declares):
    score = await gm.slash("score start")
    await vex.click(score, "Light")
    harm = await gm.slash("consequence", character="Vex", kind="harm", level=3, text="Shot")
    await vex.click(harm, "Armour")
    score.says(f"Load {2 * declares}/3")
    if declares:
        asked = await club.refused(vex.click(harm, "Armour"), "no room for Heavy armour (3)")
        (await vex.click(asked, "Go normal")).says("Load 5/5")
        (await vex.click(harm, "Armour")).says("Armour used 2/2")
        score.says("Load 5/5", "Armour, Heavy armour")
