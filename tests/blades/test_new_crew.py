"""The guided start of a crew."""

import pytest

from tests.club import MENU
from tests.data.files import round_trip


@pytest.fixture
def game():
    return "blades"


class Counted:
    """Stands for a seat, and counts what is done through it."""

    def __init__(self, seat, tally):
        self.seat, self.tally = seat, tally

    def __getattr__(self, verb):
        self.tally.append({"slash": "command", "fill": "form"}.get(verb, "press"))
        return getattr(self.seat, verb)


async def guide_for(seat):
    return (await seat.slash("crew create", name="The Lampwicks")).part(1)


async def pick(seat, guide, *labels):
    return await seat.pick(guide, *labels, menu="Pick")


async def statuses(gm, **expected):
    for name, status in expected.items():
        (await gm.slash("faction show", name=name)).says(f"Status {status}")


async def test_two_players_make_a_whole_crew_within_the_target(club, gm, vex, rook):
    for name in ("Wardens", "Rats", "Tallow", "Choir", "Bailiffs"):
        await gm.slash("faction add", name=name, tier=1)
    tally = []
    one, other = Counted(vex, tally), Counted(rook, tally)
    made = await one.slash("crew create", name="The Lampwicks")
    sheet, guide = made.part(0).says("Tier 0", "Hold strong", "Coin 2"), made.part(1)
    assert not guide.private
    await pick(one, guide, "Thieves")
    await pick(other, guide, "Daring")
    form = await one.click(guide.says("Where is your lair?"), "Type it")
    await one.fill(form, lair="The old mill", hunting_grounds="Silver Street")
    await pick(other, guide, "Garrity")
    assert set(guide.choices("Pick")[:6]) >= {"Second Story", "Pack Rats", "Deadly"}
    await pick(other, guide, "Pack Rats")
    await pick(one, guide, "Vault", "Rigging")
    await pick(one, guide.says("Do you start with a cohort?"), "A gang of Skulks")
    for name in ("Wardens", "Rats", "Tallow", "Choir", "Bailiffs"):
        await pick(one, guide, name)
    await other.pick(guide.says("Settle up", "Done pays 1 coin"), "Pay 0", menu="hunting")
    await other.pick(guide, "Repay", "Soothe", "Your contact", menu="more")
    await one.click(guide, "Done")
    assert [tally.count(each) for each in ("command", "press", "form")] == [1, 15, 1]

    guide.says("ready for a first score", "Coin 0")
    sheet.says("Skulks: gang", "Thieves · Daring", "Coin 0", "Abilities: Pack Rats")
    sheet.says("Upgrades: Hidden Lair, Prowess training, Vault, Rigging")
    (await vex.pick(sheet, "Words")).says(
        "Lair: The old mill", "Hunting grounds: Silver Street", "Contact: Garrity", "theft"
    )
    (await vex.slash("npc show", name="Garrity")).says("a fence", "A contact of the crew")
    (await vex.slash("claim map")).says("Pawnshop", "Chimney Row: turf")
    await statuses(gm, Wardens="−1", Rats="+2", Tallow="−1", Choir="+2", Bailiffs="−2")


async def test_everything_can_be_typed_and_a_form_keeps_what_others_answered(club, gm, vex, rook):
    await gm.slash("faction add", name="The Wardens", status=3)
    guide = await guide_for(vex)
    form = await vex.click(guide, "Type it")
    await rook.pick(guide, "Reputation", menu="Go to")
    await pick(rook, guide, "Subtle")
    await vex.fill(
        form, type="Bravos", lair="A barge", hunting_grounds="Docks", contact="Ulf, a cook"
    )
    guide.says("Reputation: Subtle", "Type: Bravos", "Pick a crew ability")
    for typed, cause in (
        ({"ability": "Vault"}, "Vault is an upgrade"),
        ({"upgrades": "Vault, Quarters, Workshop"}, "picks 2 upgrades"),
        ({"ability": "Fiends", "map": "Dock, Tower"}, "called Lair"),
    ):
        await club.refused(vex.fill(await vex.click(guide, "Type it"), **typed), cause)
    form = await vex.click(guide, "Type it")
    await vex.fill(
        form, ability="Dangerous", upgrades="composed", map="Turf, Lair, turf, Infirmary"
    )
    guide.says("Ability: Dangerous", "Composed 2/3")
    await vex.fill(await vex.click(guide, "Type it"), cohort="Pell, an expert physicker")
    (await vex.slash("crew show")).says("Pell: expert (physicker) · Quality 1")
    (await vex.slash("claim map")).says("Turf: turf", "Turf 2: turf", "Infirmary: +1d to recover")
    await club.refused(vex.fill(await vex.click(guide, "Type it"), owner="Wardins"), "The Wardens?")
    form = await vex.click(guide, "Type it")
    await vex.fill(form, owner="Rats", helper="the wardens", victim="Eels", enemy="Eels")
    await statuses(gm, Rats="0", Eels="−3")
    await vex.fill(await vex.click(guide, "Type it"), helper="", enemy="", friend="Rats")
    await statuses(gm, Rats="+1", Eels="−2", The="+3")


async def test_a_changed_answer_takes_back_the_old_one_and_undo_the_change(club, gm, vex):
    await gm.slash("faction add", name="Rats")
    guide = await guide_for(vex)
    await pick(vex, guide, "Thieves")
    await vex.pick(guide, "Upgrades", menu="Go to")
    await pick(vex, guide, "Quarters", "Vault")
    await vex.pick(guide, "Owns", menu="Go to")
    await pick(vex, guide, "Rats")
    await pick(vex, guide, "Rats")
    await vex.pick(guide, "Terms", menu="Go to")
    await vex.pick(guide, "Pay 2", menu="hunting")
    await vex.pick(guide, "Repay", menu="more")
    await club.refused(vex.click(guide.says("Pay less"), "Done"), "3 coin, and the crew has 2")
    await vex.pick(guide, menu="more")
    await vex.click(guide.says("Status +2", "Done pays 2 coin"), "Done")
    await vex.click(guide.says("steps left", "reputation, lair and ability"), "Carry on")
    await vex.click(guide.says("What are you known for?"), "Back")
    before = await club.dump()
    await pick(vex, guide, "Cult")
    sheet = (await vex.slash("crew show")).says("Upgrades: Quarters, Vault, Resolve training")
    assert "Hidden Lair" not in sheet
    assert "Pawnshop" not in (await vex.slash("claim map")).says("Bell Tower")
    await vex.slash("undo")
    assert await club.dump() == before


async def test_who_may_answer_and_what_they_may_know(club, gm, vex):
    await gm.slash("faction add", name="Veiled", hidden=True)
    made = await gm.slash("crew create", name="The Lampwicks", type="thieves")
    assert len(made.messages) == 1
    assert "Upgrades" not in made
    await club.refused(club.member("guest").click(made, "Guide us"), "need a character")
    guide = (await vex.click(made, "Guide us")).says("known for", "Hidden Lair")
    await gm.pick(guide, "Owns", menu="Go to")
    assert guide.menus == ["Go to a step"]
    await club.refused(gm.fill(await gm.click(guide, "Type it"), owner="Veiled"), "is hidden")
    await gm.slash("crew set", rep=1)
    await club.refused(vex.click(guide, "Skip"), "Only the GM")
    assert "Guide us" not in made.buttons


@pytest.mark.parametrize("game", ["blades-0.3"])
async def test_a_crew_with_no_coin_pays_nothing_and_counts_no_boxes(gm, vex):
    guide = await guide_for(vex)
    await vex.pick(guide, "Upgrades", menu="Go to")
    assert {"Mastery", "Playbook training", "Workshop"} & {*guide.choices("Pick")} == {"Workshop"}
    await pick(vex, guide, "Composed", "Vault")
    (await vex.slash("character show")).says("Stress 0/10")
    await vex.pick(guide, "Owns", menu="Go to")
    await vex.fill(await vex.click(guide, "Type it"), owner="Rats")
    await gm.slash("crew set", coin=2)
    assert "paid" not in guide
    await vex.fill(await vex.click(guide, "Type it"), helper="Eels")
    await statuses(gm, Rats="0", Eels="+1")
    await vex.pick(guide, "Terms", menu="Go to")
    assert "hunt there" not in str(guide.controls(MENU))


async def test_the_choices_come_from_the_campaigns_packs(gm, vex):
    await vex.slash("character delete", character="Vex")
    await gm.slash("pack add", name="Winter Road")
    guide = await guide_for(gm)
    await pick(gm, guide, "Caravan")
    guide.says("Upgrades: Stove Wagon, Grit training", "Claim map: Caravan")


async def test_a_guide_left_half_done_goes_on_after_an_export(gm, campaign):
    await gm.slash("faction add", name="Rats")
    guide = await guide_for(gm)
    await gm.pick(guide, "Lost out", menu="Go to")
    await pick(gm, guide, "Rats")
    other = await round_trip(gm)
    guide = await other.click(await other.slash("crew show"), "Guide us")
    await other.fill(await other.click(guide.says("Rats, Status −2"), "Type it"), victim="")
    await statuses(other, Rats="0")


async def test_the_first_payoff_puts_away_a_guide_that_was_never_finished(gm, vex):
    guide = (await vex.slash("crew create", name="The Lampwicks")).part(1)
    await gm.slash("score payoff", tier=1)
    assert (guide.title, guide.buttons) == ("How The Lampwicks began", ["Change something"])
    await gm.slash("undo")
    assert "Skip" in guide.buttons


async def test_a_crew_that_has_spent_its_rep_is_not_new_again(club, gm, vex):
    guide = (await vex.slash("crew create", name="The Lampwicks")).part(1)
    await vex.click(guide, "Done")
    await gm.slash("score payoff", tier=1)
    await gm.slash("crew set", rep=0)
    assert "Guide us" not in (await vex.slash("crew show")).buttons
    await club.refused(vex.click(guide, "Change something"), "Only the GM", "payoff")


async def test_one_small_upgrade_leaves_that_step_to_answer(vex):
    guide = await guide_for(vex)
    await vex.pick(guide, "Upgrades", menu="Go to")
    await pick(vex, guide, "Vault")
    await vex.click(guide, "Done")
    guide.says("ability and upgrades")


@pytest.mark.parametrize("game", ["blades-0.3"])
async def test_the_guide_offers_no_terms_past_the_purse_and_keeps_no_later_status(gm, vex):
    guide = await guide_for(vex)
    await vex.pick(guide, "Upgrades", menu="Go to")
    assert "Pick two" in guide.menus
    await vex.pick(guide, "Owns", menu="Go to")
    await vex.fill(await vex.click(guide, "Type it"), owner="Rats", helper="Eels", friend="Owls")
    await vex.pick(guide, "Terms", menu="Go to")
    assert guide.choices() == ["Your contact matters more"]
    await gm.slash("score payoff", target="Eels", status=-2)
    assert "Status" not in guide.says("began", "Eels")


async def test_no_pick_charges_and_done_pays_once(gm, vex):
    await gm.slash("faction add", name="Rats")
    guide = await guide_for(vex)
    await vex.pick(guide, "Owns", menu="Go to")
    await pick(vex, guide, "Rats")
    await vex.pick(guide.says("Done pays 1 coin"), "Terms", menu="Go to")
    await vex.pick(guide, "Pay 2", menu="hunting")
    await vex.click(guide.says("Coin 2", "Done pays 2 coin"), "Done")
    await vex.click(guide.says("paid 2 coin", "Coin 0"), "Carry on")
    assert "Done pays" not in guide
    await vex.pick(guide, "Terms", menu="Go to")
    await vex.pick(guide, "Pay 1", menu="hunting")
    await vex.click(guide, "Done")
    guide.says("paid 1 coin", "Coin 1")


async def test_a_payoff_takes_what_an_open_guide_still_owes(gm, vex):
    guide = await guide_for(vex)
    await vex.pick(guide, "Owns", menu="Go to")
    await vex.fill(await vex.click(guide, "Type it"), owner="Rats")
    (await gm.slash("score payoff", coin=2)).says("Coin 3", "the new crew's terms")
    guide.says("began", "paid 1 coin")
