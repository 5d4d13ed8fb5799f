import pytest

pytestmark = pytest.mark.usefixtures("campaign")


async def test_a_player_with_a_character_makes_the_one_crew(club, gm, vex):
    await club.refused(gm.slash("crew show"), "/crew create")
    await club.refused(club.member("guest").slash("crew create", name="Us"), "need a character")
    made = await vex.slash("crew create", name="The Lampwicks")
    made.says("Tier 0", "Hold 0", "Rep 0", "Coin 0", "Heat 0/9", "Wanted 0/4", "Crew xp 0/8")
    await club.refused(gm.slash("crew create", name="Others"), "already has a crew")


async def test_the_gm_sets_numbers_and_hold_shows_its_parts(club, gm, vex, crew):
    await gm.slash("crew set", tier=1, rep=7, hold_lost=2, heat=7, wanted=1, coin=6, xp=3)
    (await vex.slash("crew show")).says(
        "Tier 1", "Hold 5 (rep 7 − lost 2; vulnerable)", "Heat 7/9", "Wanted 1/4", "Crew xp 3/8"
    ).says("Coin 6 (over the cap of 4)")
    await club.refused(vex.slash("crew set", coin=9), "Only the GM")
    await club.refused(gm.slash("crew set"), "at least one")
    await club.refused(gm.slash("crew set", heat=10), "0 to 9")
    await club.refused(gm.slash("crew set", strength="weak"), "hold_lost")


async def test_at_hold_minus_three_the_crew_drops_a_tier_and_its_losses_clear(gm, crew):
    (await gm.slash("crew set", tier=2, hold_lost=2)).says("Tier 2", "Hold −2")
    (await gm.slash("crew set", hold_lost=3)).says("Tier 1", "Hold 0", "Hold lost 0")
    await gm.slash("crew set", tier=0, hold_lost=2)
    (await gm.slash("crew set", hold_lost=5)).says("Hold −3")


async def test_coin_moves_between_crew_character_and_stash(club, gm, vex, rook, crew):
    await gm.slash("crew set", coin=7)
    (await rook.slash("crew coin", amount=6, to="character", character="Vex")).says(
        "Crew: Coin 1", "Vex: Coin 6 (+6, over the cap of 4)"
    )
    (await vex.slash("crew coin", amount=3, to="stash")).says("Coin 3", "Stash 3")
    (await vex.slash("crew coin", amount=1, to="crew")).says("Vex: Coin 2", "Crew: Coin 2")
    await club.refused(vex.slash("crew coin", amount=3, to="crew"), "has 2")
    await club.refused(rook.slash("crew coin", amount=1, to="crew", character="Vex"), "Only")


async def test_vaults_raise_the_cap(club, gm, crew):
    await gm.slash("crew set", coin=17)
    await gm.slash("crew upgrade", name="vault")
    (await gm.slash("crew show")).says("over the cap of 8")
    (await gm.slash("crew upgrade", name="vault")).says("Second vault")
    (await gm.slash("crew show")).says("over the cap of 16")
    await club.refused(gm.slash("crew upgrade", name="Vault"), "already has")
    await gm.slash("crew upgrade", name="Second vault", remove=True)
    (await gm.slash("crew show")).says("over the cap of 8")


async def test_upgrades_and_abilities_are_listed_apart(club, gm, vex, crew):
    await gm.slash("crew upgrade", name="Training: prowess")
    await gm.slash("crew upgrade", name="Quiet feet", kind="ability")
    (await vex.slash("crew show")).says("Abilities: Quiet feet", "Upgrades: Prowess training")
    assert "Prowess training" not in await gm.offers("crew upgrade", "name")
    await club.refused(vex.slash("crew upgrade", name="Vault"), "Only the GM")


async def test_the_words_are_edited_by_form(club, gm, vex, crew):
    form = await gm.pick(await gm.slash("crew edit"), "Name")
    await gm.fill(form, name="The Wicks", lair="Under the *old* mill")
    sheet = (await vex.slash("crew show")).says("The Wicks")
    (await vex.pick(sheet, "Words")).says("Lair: Under the *old* mill")
    await club.refused(vex.click(sheet, "Edit"), "Only the GM")


async def test_cohorts_follow_the_crews_tier(club, gm, crew):
    await gm.slash("crew set", tier=2, rep=12)
    (await gm.slash("crew cohort", name="Bruisers")).says("gang · Quality 2 · Scale 2")
    (await gm.slash("crew cohort", name="Doc", kind="expert")).says("Quality 3 · Scale 0")
    (await gm.slash("crew cohort", name="bru", harm="impaired")).says("Bruisers", "impaired")
    await club.refused(gm.slash("crew cohort", name="Brusers", harm="dead"), "Did you mean")
    await gm.slash("crew cohort", name="Doc", type="Physician", elite=True)
    (await gm.slash("crew cohort", name="Doc", harm="weakened")).says("elite expert (Physician)")
    assert "Physician" not in await gm.slash("crew cohort", name="Doc", type="-")
    await gm.slash("crew cohort", name="Doc", remove=True)
    assert "Doc" not in await gm.slash("crew show")


async def test_a_cohort_rolls_its_quality_and_heals_a_level_each_downtime(club, gm, vex, crew):
    await gm.slash("crew set", tier=1, rep=6)
    await gm.slash("crew cohort", name="Doc", kind="expert", elite=True)
    await gm.slash("clock create", name="Gate", segments=6)
    (await vex.slash("roll cohort", name="Doc", clock="Gate", faces=[1, 2, 6])).says("Gate 2/6")
    await gm.slash("crew cohort", name="Doc", harm="broken")
    await club.refused(vex.slash("roll cohort", name="Doc"), "broken")
    (await gm.slash("downtime start")).says("now impaired")
    (await vex.slash("roll cohort", name="Doc", faces=[1, 2])).says("impaired −1")
    await gm.slash("downtime end")
    await gm.slash("downtime start")
    weakened = await vex.slash("roll cohort", name="Doc", clock="Gate", faces=[1, 2, 6])
    weakened.says("limited", "Gate 3/6")


async def test_a_rise_is_refused_with_all_that_is_missing(club, gm, vex, crew):
    await gm.slash("faction add", name="Wardens", tier=3, status=1)
    await club.refused(
        gm.slash("crew tier", route="patron", faction="Wardens"),
        *("hold 6 and has 0", "4 coin and has 0", "Tier 1 or 2", "status +3"),
    )
    await club.refused(gm.slash("crew tier", route="exploit", faction="Wardens"), "not vulnerable")
    await club.refused(gm.slash("crew tier"), "name a route", "name a faction")
    await club.refused(vex.slash("crew tier"), "Only the GM")


async def test_from_tier_0_to_tier_2_once_by_each_route(club, gm, crew):
    await gm.slash("faction add", name="Wardens", tier=2, status=1)
    await gm.slash("faction add", name="Tallow Men", tier=3)
    await gm.slash("claim add", name="Dock", links="Lair", hold=1, owner="Tallow Men")
    await gm.slash("claim add", name="Market", links="Dock", hold=3, owner="Tallow Men")
    for rep in (3, 6):
        (await gm.slash("score payoff", target="Tallow", helped="Wardens")).says(f"Rep {rep}")
    (await gm.slash("claim seize", name="Dock")).says("Hold 7")
    risen = await gm.slash("crew tier", route="patron", faction="Wardens")
    risen.says("Tier 1", "Rep 0", "Hold 1", "vulnerable", "Coin 4")

    (await gm.slash("claim seize", name="Market")).says("Hold 4")
    for hold in (7, 10, 13):
        (await gm.slash("score payoff", target="Tallow", coin=0)).says(f"Hold {hold}")
    (await gm.slash("claim lose", name="Dock", to="Tallow")).says("Cut off: Market", "Hold 9")
    await club.refused(
        gm.slash("crew tier", route="exploit", faction="Tallow"),
        *("hold 12 and has 9", "not vulnerable"),
    )
    (await gm.slash("claim seize", name="Dock")).says("Back in force: Market", "Hold 13")
    (await gm.slash("faction weaken", name="Tallow", claim=True)).says("Hold 16", "vulnerable")
    await gm.slash("crew tier", route="exploit", faction="Tallow")
    (await gm.slash("crew show")).says("Tier 2", "Rep 0", "Hold 4", "Coin 0", "Dock, Market")
    (await gm.slash("faction show", name="Tallow")).says("Tier 2", "Hold 12")


async def test_a_cohort_has_edges_and_flaws_and_an_edit_keeps_the_rest(gm, crew):
    made = await gm.slash("crew cohort", name="Doc", kind="expert", type="Leech", edges="Loyal")
    made.says("Edges: loyal", "as many flaws")
    assert "usually" not in await gm.slash("crew cohort", name="Doc", flaws="Drunk", elite=True)
    edited = await gm.slash("crew cohort", name="Doc", harm="weakened")
    edited.says("elite expert (Leech)", "weakened", "Edges: loyal", "Flaws: Drunk")
    assert "Edges" not in (await gm.slash("crew cohort", name="Doc", edges="-")).says("weakened")
    assert "loyal, fearsome" in await gm.offers("crew cohort", "edges", "loy")


async def test_each_form_of_the_sheet_opens_on_what_is_there_and_changes_no_more(club, gm, crew):
    labels = (await gm.slash("crew edit")).choices()
    for label in labels:
        form = await gm.pick(await gm.slash("crew edit"), label)
        await gm.fill(form, **{name: f"Our {name}" for name in form.fields})
    before = await club.dump()
    for label in labels:
        form = await gm.pick(await gm.slash("crew edit"), label)
        assert form.fields == {name: f"Our {name}" for name in form.fields}
        await gm.fill(form)
    await gm.slash("crew set", heat=0)
    assert await club.dump() == before


@pytest.mark.parametrize("game", ["blades"])
async def test_the_latest_sheet_has_a_picture_and_follows_every_change(gm, vex, crew):
    crew.says("Coin 2", "Hold strong", "Rep 0/12")
    sheet = await vex.slash("crew show")
    assert sheet.pictures == [
        "The sheet of The Lampwicks, as on paper. Its numbers are in the text."
    ]
    await gm.slash("score payoff", tier=1, noise="loud")
    sheet.says("Rep 3/12", "Coin 8", "Heat 4/9")
    await gm.slash("undo")
    sheet.says("Rep 0/12", "Coin 2", "Heat 0/9")


async def test_a_hidden_contact_is_on_the_sheet_for_the_gm_alone(gm, vex, crew):
    await gm.slash("npc create", name="The Mole", hidden=True, tie="crew contact")
    assert "The Mole" not in await vex.pick(crew, "Words")
    assert "The Mole" in await gm.pick(crew, "Words")


async def test_at_tier_0_lost_hold_goes_down_to_minus_three_and_stays(gm, crew):
    await gm.slash("crew set", hold_lost=2)
    for lost in (3, 4):
        (await gm.slash("crew set", hold_lost=lost)).says("Hold lost 3")
        crew.says("Tier 0", "Hold −3")


async def test_a_crew_that_can_rise_is_offered_each_mission_that_would_do(club, gm, crew):
    await gm.slash("faction add", name="Wardens", tier=2, status=3)
    await gm.slash("faction add", name="Rats", tier=1, hold=5)
    await gm.slash("faction add", name="Crown", tier=3, status=3, hold=0)
    await gm.slash("faction add", name="Guild", tier=1)
    await gm.slash("crew set", rep=6, coin=4)
    asked = await club.refused(gm.slash("crew tier"), "Which mission")
    exploit, patron = "Exploit, 4 coin: Rats", "Patron, 4 coin: Wardens"
    assert sorted(asked.buttons) == [exploit, patron]
    assert (await club.refused(gm.slash("crew tier", route="patron"))).buttons == [patron]
    (await gm.click(asked, exploit)).says("Tier 1", "Rep 0", "Coin 0", "Rats: Tier 0")
    (await gm.slash("recap")).says("The crew rises a Tier")


async def test_losing_a_stress_box_leaves_the_last_one_free(gm, vex, rook, crew):
    await gm.slash("crew upgrade", name="Composed")
    await vex.slash("stress", amount=9)
    await rook.slash("stress", amount=8)
    lost = await gm.slash("crew upgrade", name="Composed", remove=True)
    lost.says("Vex: Stress 8/9", "brings no trauma", "Rook: Stress 8/9")
    await gm.slash("undo")
    (await vex.slash("character show")).says("Stress 9/10", "Trauma 0/4")


async def test_a_cohort_with_a_type_can_join_already_hurt(gm, crew):
    joined = await gm.slash("crew cohort", name="Bruisers", type="Thugs", harm="impaired")
    joined.says("New cohort", "impaired")


async def test_a_payoff_can_hurt_a_faction_that_was_not_its_target(club, gm, crew):
    await gm.slash("faction add", name="Wardens", tier=2)
    score = await gm.slash("score start", target="The Mint")
    form = await gm.click(score, "Payoff")
    values = {each["label"]: each["value"] for each in form.blanks["status"]["options"]}
    assert list(values) == ["Helped Wardens", "Hurt Wardens", "Badly hurt Wardens"]
    await club.refused(gm.fill(form, status=list(values.values())[:2]), "not two of those")
    paid = await gm.fill(await gm.click(score, "Payoff"), status=[values["Badly hurt Wardens"]])
    paid.says("Wardens: Status −2")


async def test_a_payoff_among_many_factions_offers_friends_and_enemies(gm, crew):
    rows = "".join(f"Gang {n},1,{n % 5 - 2}\n" for n in range(15))
    await gm.click(
        await gm.slash("import", file=("f.csv", f"Name,Tier,Status\n{rows}".encode())), "Import"
    )
    form = await gm.click(await gm.slash("score start", target="The Mint"), "Payoff")
    labels = [each["label"] for each in form.blanks["status"]["options"]]
    assert {"Helped Gang 4", "Helped Gang 14", "Hurt Gang 0", "Hurt Gang 10"} <= set(labels)
    assert "/faction set" in str(form.result.modal)


async def test_a_collapse_of_hold_says_why_the_tier_went(gm, crew):
    await gm.slash("crew set", tier=1)
    (await gm.slash("crew set", hold_lost=20)).says("collapses", "Tier 0")


async def test_a_tier_set_by_hand_stands_when_the_crews_hold_had_collapsed(gm, campaign):
    await gm.slash("crew create", name="The Moths", type="Thieves")
    (await gm.slash("crew set", hold_lost=3)).says("Hold −3")
    (await gm.slash("crew set", tier=2)).says("Tier 2", "Hold 0")


async def test_a_name_that_only_ends_in_quotes_keeps_them(gm):
    await gm.slash("crew create", name="The Lampwicks", type="Wreckers")
    (await gm.slash("crew upgrade", name='Cannon "Bess"')).says('Cannon "Bess"')
