"""What Foundry keeps in effects, flags and odd places reaches the sheet."""

import pytest

from tests.imports.test_import import bring, pages_of, upload
from tests.readers import actors
from tests.readers.actors import item, saved


@pytest.fixture
def game():
    return "blades"


def effect(name, key, mode, value, **more):
    return {"name": name, "changes": [{"key": key, "mode": mode, "value": value}], **more}


async def test_active_effects_give_dots_and_boxes_once(gm, campaign):
    dots = effect("Roofer", "system.attributes.resolve.skills.sway.min", 2, "2")
    boxes = effect("Thick Skin", "data.stress.max", 2, "1")
    off = effect("Curse", "system.stress.max", 5, "3", disabled=True)
    wick = actors.character(
        "Wick",
        item("class", "Roofer") | {"effects": [dots]},
        item("ability", "Thick Skin") | {"effects": [boxes, off]},
        stress={"value": 9, "max": 9},
    )
    await bring(gm, saved([actors.crew(), wick | {"effects": [dots]}]))
    # The crew's Composed gives one box, and the effect another.
    (await gm.slash("character show", character="Wick")).says("Sway 2", "Stress 9/11")


async def test_a_healing_clock_of_0_wins_over_the_stale_one(gm, campaign):
    clocks = {"healing_clock": {"value": 0}, "healing-clock": [3]}
    await bring(gm, actors.character("Wick", **clocks))
    assert "Healing 3" not in await gm.slash("character show", character="Wick")


async def test_each_item_is_one_and_armour_is_not_doubled(club, gm, campaign):
    items = [item("item", name, load="0") for name in ("Dice, cards", "Armor", "+ Heavy")]
    ann = club.member("ann")
    await bring(ann, actors.character("Wick", *items))
    await ann.slash("character set", sheet="Items: Rope (2)")
    rows = (await club.dump())["items"]
    assert [(row["name"], row["load"]) for row in rows] == [("Dice, cards", 0), ("Rope", 2)]


async def test_training_rooms_help_no_cohort_until_the_gm_picks_one(gm, campaign):
    crew = actors.crew()
    crew["items"][0]["system"]["turfs"]["3"]["name"] = "Training Rooms"
    preview = await upload(gm, crew)
    await gm.click(preview.says("helps one type of cohort", "/claim edit"), "Import")
    (await gm.slash("crew cohort", name="The Waders")).says("Scale 2")
    new_name = "Training Rooms (Rovers)"
    await gm.slash("claim edit", name="Training Rooms (text only)", new_name=new_name)
    (await gm.slash("crew cohort", name="The Waders")).says("Scale 3")


async def test_the_alternate_sheets_flags_and_unread_fields(gm, campaign):
    own = {"vice_purveyor": "Mother Gin", "background_details": "Ran a ferry", "notes": "Shy"}
    wick = actors.character("Wick") | {"flags": {"bitd-alternate-sheets": own}}
    progress = {"y0J5HT4aTsJs0AhP": 2, "homebrew": 1}
    theirs = {"customHuntingGrounds": "The Flats", "crewUpgradeProgress": progress}
    theirs["customReputationType"] = "Damp"
    crew = actors.crew() | {"flags": {"bitd-alternate-sheets": theirs}}
    crew["system"] |= {"deity": "The Tide", "exp_clock": {"value": 2, "size": 6}}
    crew["items"][-1]["system"]["description"] = "<p>Always wet.</p>"
    shown = await pages_of(gm, await upload(gm, saved([crew, wick])))
    for piece in (
        *("Purveyor: Mother Gin", "Background: Ran a ferry", "Shy", "Strange, Damp"),
        *("Hunting grounds: The Flats", "Mastery, with 2 boxes to fill", "names only homebrew"),
        *("Deity: The Tide", "Exp clock: 2", "The Waders description: Always wet."),
    ):
        assert piece in shown


async def test_another_systems_layout_is_refused_by_name(club, gm, campaign):
    fork = actors.faction("Bells", tier={"value": 3})
    await club.refused(upload(gm, fork), "another system", "layout")
    await club.refused(upload(gm, fork | {"_stats": {"systemId": "a-fork"}}), "a-fork")


@pytest.mark.parametrize(("answer", "keeps"), [("Use the file's map", False), ("Merge", True)])
async def test_two_claim_maps_are_merged_only_if_the_gm_says_so(club, gm, campaign, answer, keeps):
    await gm.slash("crew create", name="The Eels")
    await gm.slash("claim layout", grid="Dock, Lair, Tower")
    preview = (await upload(gm, actors.crew())).says("2 claims that the file's map lacks")
    await club.refused(gm.click(await club.posted_long_ago(preview.button_ids), "Import"))
    await gm.pick(preview, answer, menu="Which claim map")
    await gm.click(preview, "Import")
    names = {row["name"] for row in (await club.dump())["claims"]}
    assert ("Dock" in names, "Eel Traps" in names) == (keeps, True)


async def test_the_claims_that_are_not_held_and_have_no_text_share_a_line(gm, campaign):
    crew = actors.crew()
    turfs = next(each for each in crew["items"] if each["type"] == "crew_type")["system"]["turfs"]
    turfs["3"]["value"] = False
    preview = await upload(gm, crew)
    preview.says("Held: Turf", "Not held: Eel Traps (text only)", "Not held: Infirmary, Turf 2")
