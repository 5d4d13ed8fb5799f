"""A pack's words reach everything that the bot says, and nothing that people say."""

import pytest

from tests.packs.test_builder import about
from tests.packs.test_packs import HEAD, add

WORDS = '[words]\ncoin = ["cred", "cred"]\nscore = "job"\nstress = "strain"\ntier = "rank"\n'


@pytest.fixture(autouse=True)
async def _words(gm, crew):
    await add(gm, HEAD + WORDS)


async def test_replies_buttons_forms_refusals_and_the_log(club, gm, vex):
    (await vex.slash("stress", amount=2)).says("Strain marked", "Strain 2/9")
    await club.refused(vex.slash("stress", amount=0), "0 strain would change nothing")
    score = await gm.slash("score start", target="A bank")
    form = await gm.click(score, "Payoff")
    assert "Cred" in str(form.result.modal)
    paid = await gm.fill(form, coin="4", tier="1")
    paid.says("+4 cred", "Cred 6")
    assert "Split (4 cred each)" in paid.buttons
    (await vex.slash("log")).says("Strain 2/9", "Cred 6")
    (await vex.slash("recap")).says("Cred 6 (+4)")
    (await gm.slash("undo")).says("Cred 2")


async def test_a_pinned_sheet_and_its_picture(vex, monkeypatch):
    drawn = []
    monkeypatch.setattr("bot.ui.blades.crew.paper_sheet", lambda paper: drawn.append(paper) or b"")
    sheet = await vex.slash("character show")
    await vex.slash("stress", amount=1)
    sheet.says("Strain 1/9", "Cred 0")
    await vex.slash("crew show")
    assert "'Rank'" in repr(drawn)
    assert "'Cred'" in repr(drawn)


async def test_peoples_text_stays_as_it_was_written(club, gm, vex):
    said, name = "I flip a coin to settle the score", "The Coin Lords"
    await gm.slash("faction add", name=name, tier=2)
    (await vex.slash("stress", amount=1, note=said)).says(said, "Strain 1/9")
    (await vex.slash("harm add", level=1, text="Stress fracture")).says("Stress fracture")
    (await vex.slash("character show")).says("Stress fracture", "Strain 1/9")
    await vex.slash("note add", title="Score to settle", text="They owe 2 coin.")
    (await vex.slash("note list")).says("Score to settle")
    (await vex.slash("find", text="owe")).says("They owe 2 coin")
    await gm.slash("score start", target=name, detail="A coin slot")
    paid = (await gm.slash("score payoff")).says(f"{name}, Rank 2")
    (await vex.click(paid, "Split (6 cred each)")).says("6 cred each")
    paid.says(name)
    await club.refused(gm.slash("clock tick", name="Coin toss"), "“Coin toss”")
    await gm.slash("faction delete", name=name)
    (await vex.slash("log")).says(name, "A coin slot", "Stress fracture", said)
    (await vex.slash("recap")).says(name, "Stress fracture")
    offered = str(await gm.labelled("undo", "entry"))
    assert name in offered
    assert "Strain fracture" not in offered


async def test_a_card_keeps_a_persons_text_after_its_source_has_gone(gm, vex):
    await gm.slash("score start", target="A coin press")
    paid = await gm.slash("score payoff")
    await vex.click(paid, "Split (6 cred each)")
    paid.says("Target: A coin press")


async def test_sheet_lines_and_imports_take_the_games_words(gm, vex):
    (await vex.slash("character set", sheet="cred 3, strain boxes 10")).says("Cred 3")
    (await vex.slash("character set", sheet="coin +1")).says("Cred 4")
    crew = b"Crew: The Lampwicks\nRank: 2\nCred: 5\nHeat: 1\nRep: 3"
    await gm.click(await gm.slash("import", file=("crew.txt", crew)), "Import")
    (await gm.slash("crew show")).says("Rank 2", "Cred 5")


async def test_an_option_keeps_its_name_in_a_sentence(club, gm):
    await club.refused(gm.slash("score payoff", target="A bank"), "give the tier option")


async def test_autocomplete_and_topics_use_the_games_words(gm, vex):
    (topic,) = await gm.offers("help", "topic", "A job")
    assert (await gm.slash("help", topic=topic)).title == "A job"
    await vex.slash("stress", amount=1, note="A stress test")
    assert "Strain" in str(await gm.labelled("undo", "entry"))
    for typed in (*await gm.offers("rules", "topic", "Cred and"), "cred"):
        assert (await gm.slash("rules", topic=typed)).title == "Cred and stash"
    await gm.slash("faction add", name="The Coin Lords")
    assert await gm.labelled("faction show", "name") == {"The Coin Lords": "The Coin Lords"}
    await vex.slash("harm add", level=1, text="Stress fracture")
    assert "Stress fracture" in str(await vex.labelled("harm clear", "harm"))


async def test_a_name_that_is_just_one_of_the_words_leaves_the_bots_word_alone(club, gm, vex):
    for name in ("Coin", "Stress"):
        await gm.slash("clock create", name=name)
    (await vex.slash("stress", amount=1)).says("Strain marked", "Strain 1/9")
    (await vex.slash("character show")).says("Cred 0", "Strain 1/9")
    rolled = await vex.slash("roll action", action="sway", push="die", clock="Stress", faces=[6, 1])
    rolled.says("Stress 2/4", "Strain 3/9")
    form = await gm.click(await gm.slash("score start", target="A bank"), "Payoff")
    assert "'Cred, " in str(form.result.modal)
    assert "Coin" not in (await gm.fill(form, coin="4", tier="1")).says("Cred 6").text
    assert "Cred" not in (await gm.slash("clock tick", name="Coin")).says("Coin 1/4")
    (await vex.slash("log")).says("Ticked Coin", "Coin 1/4", "Cred 6", "Stress 2/4", "Strain 3/9")
    assert "Coin" in await gm.labelled("clock tick", "name")
    await club.refused(gm.slash("clock tick", name="Coim"), "Coin")


async def test_a_counter_may_be_called_by_one_of_the_words(vex):
    (await vex.slash("character set", sheet="coin 1")).says("Cred 1")
    (await vex.slash("counter", name="Score", amount=3, new=True)).says("Score 3")
    (await vex.slash("character show")).says("Score 3")
    (await vex.slash("log")).says("Score 3")


async def test_a_name_stays_as_written_when_an_earlier_command_loaded_it(club, gm, vex):
    await vex.slash("npc create", name="Coin", tie="friend")
    for _ in range(2):
        (await about(vex)).says("Friend: Coin")


async def test_a_campaigns_name_stays_as_written_in_every_command(club, gm):
    there = gm.at(club.guild.create_text_channel("annex"))
    await there.slash("campaign create", name="The Big Score", game="blades")
    await add(there, HEAD + WORDS)
    for _ in range(2):
        (await there.slash("campaign show")).says("The Big Score")
        (await gm.slash("campaign list")).says("The Big Score")
