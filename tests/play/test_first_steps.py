"""/help offers the one step that its reader can take, as a button."""

import pytest


@pytest.mark.parametrize("game", ["blades-0.3", "blades"])
async def test_buttons_lead_from_an_empty_channel_to_a_first_roll(club, gm, game):
    nothing = (await gm.slash("help")).says("This channel has no campaign")
    assert nothing.private
    form = await gm.click(nothing, "Start a campaign")
    started = (await gm.fill(form, name="Ash", game=[game])).says("Ash", "is the GM")
    (await gm.slash("help")).says("You are the GM of Ash")

    vex = club.member("vex")
    assert "Make a character" in (await vex.slash("help")).says("no character yet").buttons
    await vex.fill(await vex.click(started, "Make a character"), name="Vex", sheet="prowl 2")
    ready = (await vex.slash("help")).says("Vex is ready to roll")
    card = await vex.pick(ready, "Prowl", menu="Roll")
    assert not card.private
    (await vex.click(card, "Roll", faces=[6, 2])).says("Success")
    (await vex.click(ready, "My sheet")).says("Stress 0/9")


async def test_a_gm_with_no_character_picks_whom_to_roll_for(gm, vex, rook):
    whom = await gm.click(await gm.slash("help"), "Roll for a character")
    what = await gm.pick(whom, "Rook")
    (await gm.pick(what, "Skirmish")).says("Rook", "Skirmish")


async def test_buttons_lead_on_to_the_crew_and_a_first_score(club, gm, vex):
    offered = await vex.slash("help")
    form = await vex.click(offered, "Make the crew")
    guide = (await vex.fill(form, name="The Wicks")).part(-1).says("What kind of crew")
    await club.refused(vex.click(offered, "Make the crew"), "already has a crew")
    assert "Start a score" in (await gm.slash("help")).buttons
    assert (await vex.slash("help")).buttons == ["My sheet"]
    await vex.click(guide, "Done")
    await gm.fill(await gm.click(await gm.slash("help"), "Start a score"), target="A barge")
    assert "Start a score" not in (await gm.slash("help")).buttons


async def test_help_finds_the_topic_that_lists_a_command(vex):
    assert (await vex.slash("help", topic="undo")).title == "Mistakes and history"
