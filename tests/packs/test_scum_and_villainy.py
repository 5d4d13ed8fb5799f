"""Scum and Villainy at the table. A whole job is in test_whole_games.py."""

import pytest

from tests.club import BUTTON


@pytest.fixture(autouse=True)
async def added(gm, crew):
    return await gm.slash("pack add", name="Scum and Villainy")


@pytest.fixture
async def ida(club):
    return await club.player("Ida", "helm 1")


async def test_adding_it_names_nothing_that_it_lacks(added, gm):
    added.says("Parts of Blades left out: 5")
    assert not [word for word in ("rep", "ritual", "as usual") if word in added.text]
    assert "claim" not in (await gm.slash("rules", topic="Abilities and upgrades")).text
    (await gm.slash("ability show", name="Patron")).says("Text only")


async def test_a_job_begins_with_the_ships_gambits(gm):
    await gm.slash("counter", name="Starting gambits", amount=-1)
    (await gm.slash("score start")).says("Gambits 1/8")


async def test_a_consequence_can_damage_any_system(gm, ida):
    form = await gm.click(await ida.slash("roll action", action="helm", faces=[1]), "Consequence")
    assert "Weapons damage" in [each["label"] for each in form.blanks["clock"]["options"]]


async def test_undo_tells_the_counter_that_it_put_back(gm):
    await gm.slash("counter", name="Debt", amount=2)
    assert "Engines" not in (await gm.slash("undo")).says("Debt 0")


async def test_only_a_damaged_system_can_be_repaired(club, gm, ida):
    downtime = await gm.slash("downtime start")
    await club.refused(ida.pick(downtime, "Repair", menu="Another"), "would change nothing")
    await gm.slash("counter", name="Hull damage", amount=1)
    card = await ida.fill(
        await ida.pick(await gm.slash("downtime status"), "Repair", menu="Another")
    )
    offered = [each["label"] for _, each in card.controls(BUTTON) if not each.get("disabled")]
    assert "Ida: Repair" not in card
    assert offered == ["Hull (−1 Hull damage)", "Cancel"]


async def test_a_player_is_offered_no_table_that_only_the_gm_rolls(gm, ida):
    assert "Upkeep" in await gm.offers("roll table", "name")
    assert not await ida.offers("roll table", "name")


@pytest.mark.parametrize(("faction", "line"), [("The Hush", "The Hush, Tier 3"), ("X", "The Hush")])
async def test_a_target_has_a_tier_only_once_it_is_a_faction(gm, faction, line):
    await gm.slash("score start", target="The Hush")
    await gm.slash("faction add", name=faction, tier=3)
    assert "Tier 0" not in (await gm.slash("score payoff", coin=4, heat=0)).says(f"Target: {line}")


async def test_the_payoff_shows_and_uses_none_of_blades_figures(club, gm):
    form = await gm.click(await gm.slash("score start"), "Payoff")
    assert form.fields == {"coin": None, "heat": None}
    await club.refused(gm.slash("score payoff", coin=4), "names the cred and heat")
    await club.refused(gm.slash("score payoff", coin=4, heat=1, killing=True), "whole of it")
    await club.refused(gm.slash("score payoff", coin=4, heat=1, tithe=True), "no rule for a tithe")
    await gm.slash("faction add", name="The Hush", status=-3)
    (await gm.fill(form, coin="5", heat="3")).says("+5 cred, +3 heat")
    rules = (await gm.slash("rules", topic="Payoff")).says("names the cred", "names the heat")
    assert not [word for word in ("tithe", "killing", "6 cred") if word in rules]


async def test_a_typed_name_gives_nothing_of_a_blades_playbook_or_crew_type(club, gm, ida):
    made = await club.member("oke").slash("character create", name="Oke", playbook="Medium")
    assert "Attune 2" not in made.says("Medium")
    guide = await ida.click(await ida.slash("crew show"), "Guide us")
    await ida.fill(await ida.click(guide, "Type it"), type="Smugglers")
    assert "Boat House" not in (await ida.slash("crew show")).says("Smugglers")


async def test_the_tier_command_says_what_to_use_instead(club, gm):
    await club.refused(gm.slash("crew tier"), "no hold", "/crew set")


async def test_a_recap_has_the_heat_of_the_region_that_the_crew_moved_to(gm):
    await gm.slash("score start", region="Holt")
    assert "named by the GM" not in await gm.slash("score payoff", coin=1, heat=3)
    await gm.slash("crew set", heat=2)
    (await gm.slash("recap")).says("Heat 2/8", "(Holt)")


@pytest.mark.parametrize("command", ["help", "rules", "campaign show"])
async def test_the_game_goes_by_its_own_name(gm, command):
    assert "Published Blades" not in (await gm.slash(command)).says("Scum and Villainy")


async def test_the_guide_asks_for_no_lair(ida):
    guide = await ida.click(await ida.slash("crew show"), "Guide us")
    assert "Lair" not in guide.choices("Go to")
    assert "lair" not in (await ida.click(guide, "Type it")).fields


async def test_gambits_are_the_crews_and_one_is_not_plural(gm, ida):
    (await gm.slash("counter", name="Gambits", amount=1)).says("The crew")
    card = await ida.slash("roll prepare", action="helm")
    await ida.pick(card, "Gambit", menu="ability")
    card.says("Ida pays 1 from Gambits")
    assert "for 1 Gambits" not in await ida.slash("ability show", name="Gambit")
