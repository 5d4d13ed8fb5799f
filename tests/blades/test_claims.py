import pytest

pytestmark = pytest.mark.usefixtures("crew")


def picture(reply):
    (attachment,) = reply.messages[0].attachments
    return attachment


async def test_a_grid_links_its_neighbours(club, gm, vex):
    (await vex.slash("claim map")).says("Only the Lair")
    await gm.slash("claim layout", grid="Dock, Lair, Market / -, -, Tower")
    await gm.slash("claim edit", name="Tower", hold=2, benefit="A view")
    await gm.slash("claim seize", name="Market")
    (await gm.slash("claim seize", name="Tower")).says("Hold 2", "A view")
    await gm.slash("claim lose", name="Market")
    shown = (await vex.slash("claim map")).says("✘ Cut off\n4) Tower: 2 hold", "Not ours\n2) Dock")
    assert "Held: Lair. Cut off: Tower. Not ours: Dock and Market." in picture(shown).description
    (await vex.slash("crew show")).says("Hold 0", "Claims: Tower (cut off)")


async def test_a_grid_of_several_lines_is_pasted_into_a_form(club, gm):
    asked = await gm.slash("claim layout")
    form = await gm.click(asked, "Paste a grid")
    await club.refused(gm.fill(form, grid="Dock\nMarket"), "called Lair")
    (await gm.fill(await gm.click(asked, "Paste a grid"), grid="Dock\nLair")).says("Dock")
    await club.refused(gm.click(asked, "Cult"), "map already")


@pytest.mark.parametrize("starter", ["thieves", "smugglers", "cult"])
async def test_a_starter_map_replaces_the_old_one_until_it_is_undone(club, gm, starter):
    await gm.slash("faction add", name="Wardens")
    await gm.slash("claim add", name="Old Dock", links="Lair")
    before = await club.dump()
    await club.refused(gm.slash("claim layout", starter=starter), "replace")
    laid = await gm.slash("claim layout", starter=starter, owner="Wardens", replace=True)
    assert "Old Dock" not in laid.says("Wardens")
    assert "Held: Lair." in picture(laid).description
    await gm.slash("undo")
    assert await club.dump() == before


async def test_a_leap_needs_confirming_and_starts_cut_off(club, gm):
    await gm.slash("claim add", name="Dock", links="Lair")
    await gm.slash("claim add", name="Tower", links="Dock", hold=2)
    asked = await club.refused(gm.slash("claim seize", name="Tower"), "touches none")
    (await gm.click(asked, "Seize anyway")).says("Cut off: Tower")
    await club.refused(gm.click(asked, "Seize anyway"), "already holds")
    (await gm.slash("claim edit", name="Tower", links="Dock, Lair")).says("Back in force", "Hold 2")


async def test_losing_a_claim_can_cost_a_tier(gm):
    await gm.slash("claim add", name="Dock", links="Lair", hold=4)
    await gm.slash("claim seize", name="Dock")
    await gm.slash("crew set", tier=1, hold_lost=3)
    (await gm.slash("claim lose", name="Dock")).says("Tier 0", "Hold 0")


async def test_undo_can_not_leave_a_collapsed_crew_standing(club, gm):
    await gm.slash("claim add", name="Dock", links="Lair", hold=4)
    await gm.slash("claim seize", name="Dock")
    seized, *_ = await gm.offers("undo", "entry")
    await gm.slash("crew set", tier=1, hold_lost=3)
    await club.refused(gm.slash("undo", entry=seized), "depends on it")


async def test_what_a_map_refuses(club, gm, vex):
    await club.refused(gm.slash("claim add", name="lair"), "already a claim")
    await club.refused(gm.slash("claim add", name="Dock", links="Moon"), "no claim called")
    await club.refused(gm.slash("claim add", name="Dock", links="Dock"), "itself")
    await club.refused(gm.slash("claim add", name="Dock", owner="Nobody"), "no faction")
    await club.refused(gm.slash("claim delete", name="Lair"), "can't be deleted")
    (await gm.slash("claim add", name="Dock")).says("no links")
    await club.refused(gm.slash("claim lose", name="Dock"), "doesn't hold")
    for command in ("add", "edit", "seize", "lose", "delete"):
        await club.refused(vex.slash(f"claim {command}", name="Dock"), "Only the GM")
    assert "Lair, Dock" in await gm.offers("claim add", "links", "Lair, D")


async def test_a_hundred_claims_come_in_pages_and_no_more_fit(club, gm):
    names = ["Lair", *(f"Plot {n}" for n in range(1, 100))]
    grid = " / ".join(", ".join(names[at : at + 10]) for at in range(0, 100, 10))
    laid = await gm.slash("claim layout", grid=grid)
    (await gm.click(laid, "Next")).says("Page 2 of 7", "Plot 15")
    await gm.slash("claim add", name="Plot 100")
    await club.refused(gm.slash("claim add", name="Plot 101"), "100 claims")


async def test_an_edit_keeps_the_rest_and_names_the_links_that_it_drops(gm):
    await gm.slash("claim add", name="Dock", links="Lair", hold=2, benefit="Boats")
    await gm.slash("claim add", name="Tower")
    edited = await gm.slash("claim edit", name="Dock", links="Tower")
    edited.says("2 hold", "Boats", "No longer linked to: Lair")


async def test_a_lost_lair_is_on_the_crews_sheet(gm):
    await gm.slash("claim lose", name="Lair")
    (await gm.slash("crew show")).says("The lair is lost")
