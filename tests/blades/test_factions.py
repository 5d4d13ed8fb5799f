import pytest

pytestmark = pytest.mark.usefixtures("campaign")


async def test_a_new_faction_has_six_hold_for_each_tier(club, gm, vex):
    (await gm.slash("faction add", name="Wardens", tier=2)).says("Tier 2", "Hold 12", "Status 0")
    await gm.slash("faction set", name="ward", hold=11, status=-2)
    (await vex.slash("faction list")).says("Status −2\nWardens: Tier 2 · Hold 11 (vulnerable)")
    await club.refused(gm.slash("faction add", name="wardens"), "already a faction")
    await club.refused(gm.slash("faction set", name="Wardens", status=4), "-3 to 3")
    await club.refused(gm.slash("faction set", name="Wardens"), "at least one")
    for command in ("add", "set", "weaken", "turn", "delete"):
        await club.refused(vex.slash(f"faction {command}", name="Wardens"), "Only the GM")


async def test_an_operation_takes_hold_and_at_minus_three_a_tier(gm):
    await gm.slash("faction add", name="Wardens", tier=2, hold=3)
    (await gm.slash("faction weaken", name="Wardens")).says("Hold 2")
    edges = {"smaller": True, "claim": True, "high_profile": True}
    (await gm.slash("faction weaken", name="Wardens", **edges)).says("Hold −2")
    (await gm.slash("faction weaken", name="Wardens")).says("drops a Tier", "Tier 1", "Hold 6")
    (await gm.slash("faction weaken", name="Wardens", amount=20)).says("Tier 0", "Hold 0")
    (await gm.slash("faction weaken", name="Wardens", amount=2)).says("Hold −2")
    (await gm.slash("faction weaken", name="Wardens", amount=2)).says("Hold −3")
    (await gm.slash("faction weaken", name="Wardens")).says("is no weaker", "Hold −3")


async def test_raising_a_tier_says_that_the_hold_has_not_kept_up(gm):
    await gm.slash("faction add", name="Wardens", tier=1, status=2)
    raised = await gm.slash("faction set", name="Wardens", tier=3)
    raised.says("Hold 6", "Status +2", "so it is vulnerable", "hold:18")
    assert "vulnerable" not in await gm.slash("faction set", name="Wardens", tier=4, hold=24)


@pytest.mark.parametrize("game", ["blades"])
async def test_a_faction_at_war_is_a_step_weaker_while_it_lasts(gm, crew):
    await gm.slash("faction add", name="Wardens", tier=2, strength="weak", status=-2)
    await gm.slash("clock create", name="Curfew", faction="Wardens", segments=8)
    (await gm.slash("score payoff", target="Wardens", status=-1)).says("Wardens: Tier 1")
    (await gm.slash("faction show", name="Wardens")).says("Tier 1 (2 in peace)", "lowered by war")
    (await gm.slash("faction turn", faces=[6])).says("Curfew 3/8")
    (await gm.slash("faction set", name="Wardens", strength="strong")).says("Tier 2", "Hold weak")
    (await gm.slash("faction set", name="Wardens", status=-2)).says("Tier 2", "Hold strong")


async def test_hiding_a_faction_hides_its_projects(gm, vex):
    await gm.slash("faction add", name="Veiled", tier=1)
    await gm.slash("clock create", name="Ritual", faction="Veiled")
    await gm.slash("faction set", name="Veiled", hidden=True)
    assert (await gm.slash("faction turn", faces=[4])).says("Ritual 2/4").private
    assert "Ritual" not in await vex.slash("clock list")


async def test_a_refused_undo_offers_the_command_that_corrects_it(club, gm):
    await gm.slash("faction add", name="Wardens", tier=1)
    await gm.slash("faction set", name="Wardens", status=2)
    first, *_ = await gm.offers("undo", "entry")
    await gm.slash("faction set", name="Wardens", status=3)
    await club.refused(gm.slash("undo", entry=first), "name:Wardens status:1")


async def test_the_turn_rolls_tier_on_each_open_project(club, gm):
    await gm.slash("faction add", name="Wardens", tier=2)
    await gm.slash("faction add", name="Rats")
    await club.refused(gm.slash("faction turn"), "/clock create")
    await gm.slash("clock create", name="Tunnel", faction="Rats", segments=6)
    await gm.slash("clock create", name="Curfew", faction="Wardens", segments=4)
    await gm.slash("clock create", name="Purge", faction="Wardens", segments=8, after="Curfew")
    (await gm.slash("faction turn", faces=[6, 6, 6, 4])).says("Curfew 4/4", "Tunnel 2/6")
    (await gm.slash("faction turn", faces=[6, 1, 2, 6])).says("Purge 3/8", "Tunnel 3/6")
    (await gm.slash("faction turn", name="Rats", faces=[6, 6])).says("Tunnel 6/6")


async def test_a_deleted_faction_takes_its_projects_and_undo_brings_both_back(club, gm):
    await gm.slash("faction add", name="Wardens", tier=1)
    await gm.slash("clock create", name="Curfew", faction="Wardens")
    await gm.slash("claim add", name="Dock", owner="Wardens")
    before = await club.dump()
    await club.refused(gm.slash("faction delete", name="Ward"), "whole name")
    await gm.slash("faction delete", name="Wardens")
    assert "Curfew" not in await gm.slash("clock list")
    await gm.slash("undo")
    assert await club.dump() == before


async def test_a_hidden_faction_reaches_no_player_by_any_route(club, gm, vex, crew):
    missing = await club.refused(vex.slash("faction show", name="Veiled"))
    made = await gm.slash("faction add", name="Veiled", tier=1, status=3, hidden=True)
    await gm.slash("faction add", name="Wardens", tier=1)
    await gm.slash("clock create", name="Ritual", faction="Veiled", segments=8)
    await gm.slash("clock create", name="Omens", faction="Veiled", hidden=False, segments=8)
    await gm.slash("clock create", name="Curfew", faction="Wardens")
    (await gm.slash("faction turn", faces=[6, 4, 1])).says("Ritual 3/8", "Omens 2/8", "Curfew 1/4")
    await gm.slash("claim add", name="Crypt", links="Lair", owner="Veiled")
    (await gm.slash("claim map")).says("Veiled owns Crypt")
    await gm.slash("claim seize", name="Crypt")
    await gm.slash("claim lose", name="Crypt", to="Veiled")
    await gm.slash("faction weaken", name="Veiled")
    await gm.slash("crew set", rep=6, coin=4)
    await gm.slash("crew tier", route="patron", faction="Veiled")
    asked = await gm.slash("score entanglement", faces=[6])
    assert "Do the favour" not in asked.buttons
    await gm.fill(await gm.click(asked, "Name a faction"), faction="Veiled")
    answered = await gm.click(asked, "Turn them down (−1 status)")
    await gm.slash("score payoff", target="Veiled", status=-2)
    await gm.slash("faction set", name="Veiled", status=-3)
    await gm.slash("undo")
    await gm.slash("faction set", name="Veiled", status=-3)
    await gm.slash("faction list")
    await gm.slash("session end")

    seen = [club.seen_by_all(), answered.public_text, *await vex.offers("faction show", "name")]
    for command in ("faction list", "claim map", "crew show", "clock list", "pending"):
        seen.append((await vex.slash(command)).text)
    log = await vex.slash("log")
    seen.append(log.text)
    (await vex.click(log, "Older")).says("New campaign")
    for secret in ("Veiled", "Ritual"):
        assert secret not in "\n".join([*seen, log.text])
    assert (await club.refused(vex.slash("faction show", name="Veiled"))).text == missing.text

    await gm.click(made, "Reveal")
    (await vex.slash("faction show", name="Veiled")).says("Tier 1", "Hold 5", "Status −3")


async def test_with_many_factions_the_gm_picks_who_moves_and_a_pick_acts_once(club, gm, vex):
    for name, status in (("Eels", 0), ("Rats", -2), ("Wardens", 1), ("Veiled", 0)):
        await gm.slash("faction add", name=name, tier=1, status=status, hidden=name == "Veiled")
        await gm.slash("clock create", name=f"Plot {name[0]}", faction=name, segments=8)
    asked = await gm.slash("faction turn")
    assert asked.private
    assert asked.choices() == ["Rats", "Wardens", "Eels", "Veiled (hidden)"]
    moved = await gm.fill(await gm.pick(asked, "Rats", "Wardens", "Veiled"), faces=[6, 4, 5])
    assert moved.public_text.splitlines()[1:] == [
        "Plot R 3/8 ▰▰▰▱▱▱▱▱ (+3, Rats)",
        "Plot W 2/8 ▰▰▱▱▱▱▱▱ (+2, Wardens)",
        "Rats [6] · Wardens [4]",
    ]
    moved.says("Plot V 2/8")
    again = await club.refused(gm.click(asked, "All of them"), "moved since")
    (await gm.click(again, "All of them", faces=[1, 1, 1, 1])).says("Plot E 1/8", "Plot R 4/8")
    (await gm.slash("faction turn", name="rats, eels", faces=[6, 1])).says("Plot R 7/8")
    assert "Veiled" not in club.seen_by_all() + (await vex.slash("log")).text


async def test_the_turn_gives_away_no_hidden_progress(gm):
    await gm.slash("faction add", name="Rats", tier=1)
    await gm.slash("clock create", name="Tunnel", faction="Rats", segments=8, hide_progress=True)
    moved = await gm.slash("faction turn", faces=[6])
    assert moved.says("Tunnel 3/8").public_text.splitlines()[1:] == ["Tunnel ?/8"]


async def test_the_list_groups_by_status(gm, vex):
    for name, status in (("Eels", 0), ("Rats", -3), ("Wardens", 2), ("Choir", 2)):
        await gm.slash("faction add", name=name, status=status)
    listed = await vex.slash("faction list")
    assert [line.partition(":")[0] for line in listed.text.splitlines()[1:]] == [
        *("At war · Status −3", "Rats"),
        *("Friendly · Status +2", "Choir", "Wardens"),
        *("Neutral · Status 0", "Eels"),
    ]
    assert (await vex.pick(listed, "Rats")).says("Status −3").private


async def test_a_faction_has_words_and_people_and_an_edit_keeps_the_rest(club, gm, vex):
    await gm.slash("faction add", name="Rats", tier=2, text="Sewer folk", secret="Led by a ghost")
    await gm.slash("npc create", name="Nib", faction="Rats")
    await gm.slash("npc create", name="The Mole", faction="Rats", hidden=True)
    await gm.slash("faction set", name="Rats", status=1)
    shown = (await gm.slash("faction show", name="Rats")).says("Led by a ghost", "The Mole")
    await club.refused(vex.click(shown, "Edit"), "Only the GM")
    (await gm.fill(await gm.click(shown, "Edit"), name="The Rats")).says("Led by a ghost")
    theirs = await vex.slash("faction show", name="The Rats")
    theirs.says("Tier 2", "Status +1", "Sewer folk", "People: Nib")
    seen = "\n".join([theirs.text, club.seen_by_all(), (await vex.slash("log")).text])
    assert "ghost" not in seen
    assert "Mole" not in seen
    assert "ghost" not in await gm.slash("faction set", name="The Rats", secret="-")


async def test_more_factions_than_a_menu_holds_are_picked_by_pages(gm):
    for number in range(10, 36):
        await gm.slash("faction add", name=f"Gang {number}", tier=1)
        await gm.slash("clock create", name=f"Plot {number}", faction=f"Gang {number}")
    asked = await gm.slash("faction turn")
    await gm.click(asked, "Next")
    form = await gm.pick(asked, "Gang 35")
    assert "Plot 10" not in (await gm.fill(form, faces=[4])).says("Plot 35 2/4")


async def test_a_tier_set_by_hand_stands_when_hold_had_collapsed(gm, campaign):
    await gm.slash("faction add", name="Rats", hold=-3)
    (await gm.slash("faction set", name="Rats", tier=3)).says("Tier 3", "Hold 18")
    (await gm.slash("faction set", name="Rats", tier=3, hold=-3)).says("collapsed", "Tier 2")
