import pytest

pytestmark = pytest.mark.usefixtures("crew")


async def entangled(gm, heat, face, name="", **crew):
    await gm.slash("crew set", heat=heat, **crew)
    card = await gm.slash("score entanglement", faces=[face])
    if name:
        await gm.click(card, name)
    return card


async def test_a_payoff_shows_each_sum_and_one_undo_takes_it_all_back(club, gm, vex):
    await gm.slash("faction add", name="Tallow Men", tier=3)
    await gm.slash("faction add", name="Wardens", status=3)
    await gm.slash("clock create", name="Monopoly", faction="Tallow Men", segments=8, filled=5)
    await gm.slash("score start", target="Tallow Men")
    before = await club.dump()
    paid = await gm.slash(
        "score payoff",
        coin=9,
        noise="wild",
        killing=True,
        high_profile=True,
        status=-1,
        helped="Wardens",
        clock="Monopoly",
        ticks=-2,
    )
    paid.says("Rep 3", "Coin 9", "rarely pays over 8", "Heat 1/9", "Wanted 1/4", "Monopoly 3/8")
    paid.says("wild 6 + killing 2 + high profile 2", "Men: Status −1", "Wardens: Status +3")
    await club.refused(vex.slash("score item", name="Rope"), "No score")
    paid.says("2 free activities")
    await gm.slash("undo")
    assert await club.dump() == before


async def test_what_a_payoff_refuses(club, gm, vex):
    await club.refused(vex.slash("score payoff"), "Only the GM")
    await club.refused(gm.slash("score payoff", target="A bank"), "the tier option")
    await club.refused(gm.slash("score payoff", target="A bank", tier=1, status=-1), "/faction add")
    await club.refused(gm.slash("score payoff", status=2), "helped")
    await club.refused(gm.slash("score payoff", ticks=2), "Name the clock")
    (await gm.slash("score payoff", target="A bank", tier=1)).says("A bank", "Rep 1", "Coin 4")


async def test_heat_stops_at_the_highest_wanted_level(gm):
    await gm.slash("crew set", heat=8, wanted=4)
    (await gm.slash("score payoff", noise="loud")).says("Heat 9/9")


async def test_the_payoff_offers_its_entanglement_once(club, gm, vex):
    paid = await gm.slash("score payoff")
    await club.refused(vex.click(paid, "Roll entanglement"), "Only the GM")
    card = await gm.click(paid, "Roll entanglement", faces=[4])
    assert "Roll entanglement" not in paid.buttons
    await club.refused(vex.click(card, "Rivals"), "Only the GM")
    again = await gm.slash("score payoff")
    await gm.slash("score entanglement", faces=[1])
    assert "Roll entanglement" not in again.buttons


async def test_arrest(club, gm, vex):
    card = await entangled(gm, 5, 6, wanted=1, coin=3)
    await club.refused(vex.click(card, "Pay (4 coin)"), "needs 4 coin and has 3", "/crew coin")
    await club.refused(club.member("guest").click(card, "Evade them"), "need a character")
    (await gm.click(card, "Hand someone over (clears heat)")).says("Heat 0/9")


async def test_a_price_that_has_moved_is_shown_again_before_it_is_paid(club, gm, vex):
    card = await entangled(gm, 6, 6, coin=9)
    stale = await club.posted_long_ago({"Pay": card.button_ids["Pay (3 coin)"]})
    await gm.slash("crew set", wanted=2)
    await club.refused(vex.click(stale, "Pay"), "out of date")
    (await vex.click(card, "Pay (5 coin)")).says("Coin 4")


async def test_cooperation_needs_an_ally(club, gm, vex):
    await gm.slash("faction add", name="Rats", status=2)
    card = await entangled(gm, 0, 6, rep=3)
    assert vex.id not in card.pinged
    (await vex.slash("pending")).says("waits on the GM")
    await club.refused(gm.fill(await gm.click(card, "Name a faction"), faction="Rats"), "+3")
    await vex.click(card, "Nothing happens")
    await gm.slash("faction add", name="Wardens", tier=2, status=3)
    (await vex.click(await entangled(gm, 0, 6), "Lose rep (2 rep)")).says("Wardens", "Rep 1")


@pytest.mark.parametrize(
    ("heat", "face", "name", "way", "then"),
    [
        (6, 4, "Demonic Notice", "Lose rep (3 rep)", "Rep 4"),
        (6, 1, "Flipped", "They change sides", "Way out"),
        (3, 3, "Gang Trouble", "Lose rep (2 rep)", "Rep 5"),
        (4, 2, "Questioning", "Pay (2 coin)", "Coin 2"),
        (0, 5, "Unquiet Dead", "Hire an occultist", "Way out"),
        (0, 1, "The Usual Suspects", "Pay (1 coin)", "Coin 3"),
        (5, 6, "", "Lose hold (1 hold)", "Hold 6"),
    ],
)
async def test_a_way_out_is_a_button_with_its_price(gm, vex, heat, face, name, way, then):
    card = await entangled(gm, heat, face, name, tier=1, rep=7, coin=4)
    (await (gm if "hold" in way else vex).click(card, way)).says(then)
    assert card.buttons == []


async def test_reprisals_and_rivals_are_priced_by_the_factions_tier(club, gm, vex):
    await gm.slash("faction add", name="Wardens", tier=2)
    card = await entangled(gm, 4, 4, "Reprisals", rep=1, coin=1)
    await club.refused(vex.pick(card, "Wardens"), "Only the GM")
    await gm.pick(card, "Wardens")
    await club.refused(vex.click(card, "Make amends (2 rep, 2 coin)"), "2 coin and", "2 rep and")
    await gm.slash("crew set", rep=2, coin=5)
    (await vex.click(card, "Make amends (2 rep, 2 coin)")).says("Rep 0", "Coin 3")
    card = await entangled(gm, 0, 4, "Rivals")
    await gm.pick(card, "Wardens")
    (await gm.click(card, "Push back (−1 status)")).says("Status −1")


async def test_a_fortune_roll_decides_the_price(gm, vex):
    card = await entangled(gm, 4, 1, "Questioning")
    (await vex.click(card, "Roll fortune", faces=[4, 2])).says("Heat 5/9")
    card = await entangled(gm, 0, 1, "The Usual Suspects")
    await gm.pick(card, "Fortune on 1d")
    (await vex.click(card, "Roll fortune", faces=[5])).says("Level 2 harm to the friend")
    assert "Harm" not in await vex.slash("character show")


async def test_an_interrogation_is_resisted_piece_by_piece(gm, vex):
    card = await entangled(gm, 6, 1, "Interrogation")
    asked = await gm.click(card, "Suffer it (level 2 harm, +3 heat)")
    dealt = await gm.click(asked, "Vex")
    await vex.click(dealt, "Resist", faces=[6, 1])
    await vex.click(dealt, "Take it")
    assert "Harm" not in await vex.slash("character show")
    (await vex.slash("crew show")).says("Heat 0/9", "Wanted 1/4")


async def test_a_show_of_force_takes_a_claim_or_starts_a_war(gm, vex):
    await gm.slash("faction add", name="Wardens", status=1)
    await gm.slash("claim layout", grid="Dock, Lair, Market")
    await gm.slash("claim seize", name="Dock")
    await gm.slash("claim seize", name="Market")
    card = await entangled(gm, 4, 6)
    await gm.pick(card, "Wardens")
    await gm.click(await gm.click(card, "Give it up (a claim)"), "Market")
    card.says("Given up: Market", "Taken by: Wardens")
    card = await entangled(gm, 4, 6)
    await gm.pick(card, "Wardens")
    (await gm.click(card, "Stand your ground (status falls to −3)")).says("Status −3", "at war")


async def test_a_secret_entanglement_waits_for_reveal(club, gm, vex):
    card = await gm.slash("score entanglement", secret=True, faces=[1])
    await gm.click(card, "Gang Trouble")
    seen = [club.seen_by_all(), (await vex.slash("log")).text, (await vex.slash("pending")).text]
    assert "Gang Trouble" not in "".join(seen)
    revealed = await gm.click(card, "Reveal")
    assert "Usual Suspects" not in club.seen_by_all()
    (await vex.click(revealed, "Make an example")).says("Gang Trouble")


@pytest.mark.parametrize("typed", ["Choir", "The Gray Choir"])
async def test_a_target_that_is_nearly_a_faction_is_not_taken_for_a_stranger(club, gm, crew, typed):
    await gm.slash("faction add", name="The Grey Choir", tier=2, hidden=True)
    hint = "Did you mean The Grey Choir?"
    await club.refused(gm.slash("score start", target=typed), hint)
    await club.refused(gm.slash("score payoff", target=typed, tier=2), hint)
    assert "Choir" not in club.seen_by_all()
    (await gm.slash("score start", target="The Grey Bank")).says("Target: The Grey Bank")


async def test_heat_that_passes_nine_says_where_it_went(gm, crew):
    await gm.slash("crew set", heat=7)
    (await gm.slash("score payoff", noise="loud")).says(
        "Heat 2/9", "Wanted 1/4", "heat reached 9 and began again"
    )


async def test_a_hidden_name_inside_a_target_or_a_detail_stays_hidden(club, gm, vex):
    await gm.slash("faction add", name="The Grey Choir", tier=2, hidden=True)
    started = await gm.slash("score start", target="A vault of the GREY choir's", detail="Roof")
    assert "Roof" in started.says("vault").public_text
    await gm.slash("score payoff")
    await gm.slash("score start", target="A barge", detail="Grey Choir uniforms")
    await gm.slash("score payoff", target="A boat, for Grey Choir", tier=1)
    assert "choir" not in (club.seen_by_all() + (await vex.slash("log")).text).lower()


async def test_one_word_of_a_hidden_name_is_kept_back_until_it_is_revealed(club, gm, vex):
    await gm.slash("faction add", name="The Dim Choir", hidden=True)
    await gm.slash("faction add", name="Harbour Ghosts", hidden=True)
    await gm.slash("faction add", name="Harbour Guild")
    assert "office" in (await gm.slash("score start", target="A harbour office")).public_text
    started = await gm.slash("score start", target="The Choir's vault")
    assert "Choir" not in club.seen_by_all()
    await gm.click(started, "Reveal")
    assert "The Choir's vault" in club.seen_by_all()
    assert "Dim" not in club.seen_by_all() + (await vex.slash("faction list")).text


@pytest.mark.parametrize(
    ("hidden", "typed"),
    [("The Grey Choir", "Two GreyChoirs' boats"), ("灰色", "灰色の金庫"), ("☠", "The ☠ house")],
)
async def test_a_hidden_name_is_found_however_it_is_joined(club, gm, vex, hidden, typed):
    await gm.slash("faction add", name=hidden, hidden=True)
    await gm.slash("npc create", name="Orlan", hidden=True)
    score = await gm.slash("score start", target=typed, detail="Orlan's key")
    await vex.click(score.says(typed, "Orlan"), "Light")
    await gm.fill(await gm.click(score, "Payoff"))
    await gm.slash("undo")
    seen = [await vex.slash(name) for name in ("log", "pending", "recap")]
    seen = club.seen_by_all() + "".join(reply.text for reply in seen)
    assert typed not in seen
    assert "Orlan" not in seen


@pytest.mark.parametrize("game", ["blades"])
async def test_the_payoff_is_one_form_filled_in_from_the_score(club, gm, vex, rook):
    await gm.slash("crew set", tier=1, coin=0)
    await gm.slash("faction add", name="Tallow Men", tier=3)
    await gm.slash("faction add", name="Wardens")
    await gm.slash("claim add", name="Envoy", links="Lair")
    await gm.slash("claim seize", name="Envoy")
    score = await gm.slash("score start", target="Tallow Men")
    await club.refused(vex.click(score, "Payoff"), "Only the GM")
    form = await gm.click(score, "Payoff")
    assert form.fields == {"coin": "6", "tier": "3", "noise": ["quiet"], "true": [], "status": []}
    wardens = next(o["value"] for o in form.blanks["status"]["options"] if "Helped" in o["label"])
    for fields, why in (
        ({"coin": "lots"}, "whole number"),
        ({"status": ["-1", "-2"]}, "not two of those"),
        ({"coin": "1", "true": ["tithe"]}, "leave out the tithe"),
    ):
        await club.refused(gm.fill(await gm.click(score, "Payoff"), **fields), why)
    late = await gm.click(score, "Payoff")
    true = ["killing", "tithe", "use Envoy"]
    paid = await gm.fill(form, noise=["loud"], true=true, status=["-2", wardens])
    # Coin 6 + 2 − (Tier 1 + 1). Rep 2 + 3 − 1. Heat 4 + 2.
    assert paid.title == "+6 coin, +4 rep, +6 heat"
    paid.says("usual take 6 + Envoy 2 − tithe 2", "Men: Status −2", "Wardens: Status +1")
    assert score.buttons == []
    await club.refused(gm.fill(late), "That score is over")
    (await vex.slash("pending")).says("Payoff", "waits on the GM")
    again = await gm.click(await gm.slash("score start"), "Payoff")
    assert again.fields["true"] == ["tithe"]


async def test_one_press_splits_the_take_once(club, gm, vex, rook, moth):
    paid = await gm.slash("score payoff", coin=7)
    await club.refused(club.member("guest").click(paid, "Split (2 coin each)"), "need a character")
    stale = await club.posted_long_ago(paid.button_ids)
    await gm.slash("crew set", coin=5)
    await club.refused(vex.click(stale, "Split (2 coin each)"), "nothing was shared")
    before, old = await club.dump(), await club.posted_long_ago(paid.button_ids)
    split = await vex.click(paid, "Split (1 coin each)")
    split.says("Vex: Coin 1", "Rook: Coin 1", "Moth: Coin 1", "Crew: Coin 2")
    await club.refused(rook.click(old, "Split (1 coin each)"), "has been shared out")
    await vex.slash("undo")
    assert await club.dump() == before
    await gm.slash("score start")
    assert paid.says("+7 coin").buttons == ["Roll entanglement"]


async def test_the_payoff_offers_to_clear_the_scores_clocks(club, gm, vex, crew):
    await gm.slash("clock create", name="The Inspector", kind="danger")
    await gm.slash("score payoff")
    await gm.slash("clock create", name="Tunnel", kind="project")
    await gm.slash("clock create", name="Perimeter")
    await gm.slash("score start")
    await gm.slash("clock create", name="Vault", after="Perimeter")
    await gm.slash("clock create", name="Mole", hidden=True)
    paid = await gm.slash("score payoff")
    await club.refused(vex.click(paid, "Clear clocks"), "Only the GM")
    before, form = await club.dump(), await gm.click(paid, "Clear clocks")
    offered = {
        each["label"]: bool(each.get("default")) for each in form.blanks["clocks"]["options"]
    }
    picked = dict.fromkeys(("Mole 0/4", "Vault 0/4", "Perimeter 0/4"), True)
    assert offered == {**picked, "The Inspector 0/4": False}
    assert "Mole" not in (await gm.fill(form)).says("Vault is deleted").public_text
    assert sorted(await gm.offers("clock show", "name")) == ["The Inspector", "Tunnel"]
    await gm.slash("undo")
    assert await club.dump() == before
