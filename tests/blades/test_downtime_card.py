"""From the payoff to the session's end by buttons, and the activities of the published edition."""

import pytest

pytestmark = pytest.mark.usefixtures("crew")
published = pytest.mark.parametrize("game", ["blades"])


async def awaited(gm):
    return (await gm.slash("pending")).text


async def test_nobody_types_between_the_payoff_and_the_advances(club, gm, vex, rook):
    await vex.slash("character set", sheet="stress 7, prowess xp 2, playbook xp 7")
    await rook.slash("harm add", level=1, text="Cut")
    await gm.slash("faction add", name="Wardens", tier=1)
    await gm.slash("clock create", name="Curfew", faction="Wardens")
    await gm.slash("crew set", xp=7)
    paid = await gm.slash("score payoff", noise="loud")
    card = await gm.click(paid, "Downtime")
    assert set(card.pinged) == {vex.id, rook.id}
    assert len(card.buttons) <= 6

    indulged = (await vex.fill(await vex.click(card, "Vice"))).says("Stress 5/9")
    card.says("Vex: Activities left 1/2", "Rook: Activities left 2/2", "Stress 5/9")
    form = await vex.pick(indulged, "Work on a project")
    work = await vex.fill(form, project="new 8", asset="Cipher", action="prowl", faces=[6, 1])
    assert not work.says("Cipher 3/8", "Activities left 0/2").menus
    assert "waits on Rook" in await awaited(gm)
    healed = await rook.fill(await rook.click(card, "Recover"), healer="Vex", faces=[6])
    healed.says("Healing 3/4")
    await club.refused(rook.click(card, "End downtime"), "Only the GM")
    await club.refused(gm.click(card, "End downtime"), "Rook still has")
    await gm.steps_away()
    last = await rook.fill(await rook.click(card, "Reduce heat"), faces=[4, 5])
    assert last.says("Heat 2/9").pinged == [gm.id]
    card.says("everyone is done")
    form = await rook.pick(card, "Acquire", menu="Another")
    extra = await rook.fill(form, asset="Skiff", price="pay crew-coin", faces=[6, 6])
    extra.says("A good asset", "Coin 3")

    over = await gm.click(card, "End downtime")
    assert card.says("Rook: recover, heat, extra acquire").buttons == []
    form = await gm.pick(await gm.click(over, "Factions' turn"), "Wardens")
    (await gm.fill(form, faces=[4])).says("Curfew 2/4")
    session = await gm.click(over, "End the session")
    await club.refused(gm.click(over, "End the session"), "already ended")
    await rook.pick(await rook.click(session, "Vote"), "Vex: Prowess", menu="Vex")
    await vex.pick(await vex.click(session, "Vote"), "Rook: Insight", menu="Rook")
    panel = await vex.click(session, "My ticks")
    await vex.click(panel, "Prowess")
    await vex.pick(panel, "Met a challenge")
    assert "waits on Rook\n" in await awaited(gm) + "\n"
    await gm.steps_away()
    assert (await rook.click(await rook.click(session, "My ticks"), "Resolve")).pinged == [gm.id]
    await gm.pick(await gm.click(session, "Crew ticks"), "Pulled off")
    await gm.click(session, "Finish")

    await club.refused(rook.click(session, "Advance"), "no full track")
    which = await vex.click(session, "Advance")
    (await vex.click(await vex.click(which, "Advance Prowess"), "Wreck 1")).says("Wreck 1")
    offered = await vex.click(session, "Advance")
    form = await vex.pick(offered, "Mule", menu="Pick an")
    assert form.fields == {"ability": "Mule"}
    (await vex.fill(form)).says("A new ability: Mule", "heavy 8")
    form = await gm.pick(await gm.click(session, "Advance"), "Pack Rats", menu="ability")
    payout = await gm.fill(form)
    payout.says("New ability: Pack Rats")
    await vex.click(payout, "Stash")
    (await rook.click(payout, "Coin")).says("Vex: Stash 2", "Rook: Coin 2")
    assert "No card is waiting" in await awaited(gm)


async def test_the_card_waits_on_nobody_who_has_passed_left_or_retired(club, gm, vex, rook, moth):
    card = await gm.slash("downtime start")
    assert "waits on Vex, Rook and Moth" in await awaited(gm)
    await vex.click(card, "Pass")
    await club.refused(vex.click(card, "Pass"), "not waiting on Vex")
    lost = await rook.fill(await rook.click(card, "Vice"), extras=["overindulge"])
    await rook.click(lost, "Lost for weeks")
    await club.refused(rook.click(card, "Recover"), "is away")
    card.says("Rook: away (lost for weeks)")
    price = await moth.slash("downtime vice", overindulge=True)
    await moth.slash("character retire")
    assert "Lost for weeks" not in price.buttons
    assert (await awaited(gm)).count("waits on") == 1
    assert "waits on the GM" in await awaited(gm)
    (await gm.click(card, "End downtime")).says("left unused: Vex 2")


async def test_the_gm_acts_for_the_absent_and_a_form_refuses_slips(club, gm, vex):
    card = await gm.slash("downtime start")
    await club.refused(vex.click(card, "Recover"), "no harm")
    await vex.slash("harm add", level=1, text="Cut")
    form = await gm.click(await gm.pick(card, "Gather", menu="Another"), "Vex")
    told = await gm.fill(form, action="survey", question="Who?", extras=["contact"], faces=[6, 1])
    told.says("limited detail", "Who?", "The GM acted for Vex")
    for label, fields, cause in [
        ("Project", {"project": "new 4", "action": "sway"}, "needs a name"),
        ("Recover", {"dice": "two"}, "whole number"),
        ("Recover", {"dice": "-1"}, "0 to 30"),
    ]:
        await club.refused(vex.fill(await vex.click(card, label), **fields), cause)
    assert [b["label"] for _, b in card.controls(2) if b.get("disabled")] == ["Reduce heat"]
    assert "Help a cohort recover" not in card.choices("Another")
    await club.gm.slash("crew cohort", name="Bruisers")
    await club.refused(vex.pick(card, "Help a cohort", menu="Another"), "No cohort")
    await club.gm.slash("undo")
    missing = vex.slash("downtime project", clock="A door", action="sway")
    await club.refused(missing, "no clock called", "give its segments")
    await vex.slash("downtime vice")
    await club.refused(vex.click(card, "Vice"), "neither coin nor rep")
    await vex.slash("undo")
    card.says("Vex: Activities left 1/2")


@published
async def test_every_form_fits_and_can_be_answered(gm, vex):
    await vex.slash("character set", sheet="stress 6, coin 9")
    await vex.slash("harm add", level=1, text="Cut")
    await gm.slash("crew set", heat=8)
    await gm.slash("crew cohort", name="Doc", kind="expert", harm="impaired")
    card = await gm.slash("downtime start")
    project = {"project": "new 6", "asset": "Map", "action": "sway"}
    for place, (label, fields, faces, said) in enumerate(
        [
            ("Vice", {"extras": ["contact"], "bonus": "1"}, [1, 2, 3], "Stress 3/9"),
            ("Train", {"track": "playbook"}, [], "Playbook xp 1/8"),
            ("Recover", {"healer": "Doc"}, [4], "Healing 2/4"),
            ("Reduce heat", {"action": "sway", "extras": ["ignore_harm"]}, [6], "Heat 5/9"),
            ("Project", project | {"extras": ["push die"]}, [6, 1], "Map 2/6"),
            ("Acquire", {"asset": "Bomb", "extras": ["restricted"]}, [6, 6], "Heat 7/9"),
            ("Craft", {"asset": "Lamp", "extras": ["ignore_harm"]}, [6], "A quality 1 item"),
            ("Perform", {"asset": "Ward", "stress": "3"}, [], "Stress 8/9"),
            ("Help", {}, [], "Doc: now unharmed"),
        ]
    ):
        pressed = label in card.buttons
        form = await (vex.click(card, label) if pressed else vex.pick(card, label, menu="Another"))
        assert ("price" in form.blanks) == (place >= 2)
        if "cohort" in form.blanks:
            fields = {"cohort": form.blanks["cohort"]["options"][0]["value"]}
        price = {"price": "pay coin"} if place >= 2 else {}
        (await vex.fill(form, **fields, **price, faces=faces)).says(said)
    (await vex.slash("character show")).says("Coin 2")


@published
async def test_crafting_goes_by_tier_and_coin_raises_it_without_limit(gm, vex, downtime):
    await gm.slash("crew set", tier=2, coin=2)
    made = (await vex.slash("downtime craft", item="Bomb", bonus=1, faces=[6, 6])).says("Tinker 1")
    assert made.title == "A quality 4 item"
    await vex.click(made, "+1 level (1 crew coin)")
    await vex.click(made, "+1 level (1 crew coin)")
    (await gm.slash("crew show")).says("Bomb: quality 6", "Coin 0")
    assert "acquired before" not in await vex.slash("downtime acquire", asset="Bomb", faces=[1, 1])


@published
async def test_a_roll_of_ones_own_action_can_be_pushed(club, gm, vex, downtime):
    new = {"clock": "Map", "action": "sway", "segments": 8}
    await club.refused(vex.slash("downtime project", **new, push="endure"), "nothing to endure")
    await club.refused(vex.slash("downtime project", **new | {"segments": 99}), "2 to 24")
    pushed = await vex.slash("downtime project", **new, push="die", faces=[1, 4])
    pushed.says("push +1", "Map 2/8", "Stress 2/9")
    await vex.slash("harm add", level=3, text="Broken leg")
    await club.refused(vex.slash("downtime craft", item="Lamp"), "push to endure")
    (await vex.slash("downtime craft", item="Lamp", push="endure", faces=[6])).says("Stress 4/9")


@published
async def test_an_activity_in_a_flashback_costs_one_and_is_none_of_the_next_downtimes(
    club, gm, vex
):
    await vex.slash("character set", sheet="trauma 1, stress 5")
    await gm.slash("score start")
    stuck = await club.refused(vex.slash("downtime vice"), "isn't downtime")
    asked = await vex.click(stuck, "Do it in a flashback")
    (await vex.click(asked, "Crew coin", faces=[2])).says("Stress 3/9", "Coin 1")
    asked = await vex.slash("downtime acquire", asset="Skiff", flashback=True)
    asked.says("in a flashback costs 1")
    (await vex.click(asked, "Crew coin", faces=[6, 6])).says("quality 1 asset", "Coin 0")
    await club.refused(vex.slash("downtime vice", flashback=True), "neither coin nor rep")
    await gm.slash("score payoff")
    await club.refused(vex.slash("downtime vice", flashback=True), "needs no flashback")
    (await vex.slash("downtime status")).says("Activities left 2/2", "no vice costs 1 stress")
    (await gm.slash("downtime end")).says("Stress 4/9")


async def test_a_cohort_that_is_tended_heals_two_levels_and_no_more(club, gm, vex):
    await gm.slash("crew cohort", name="Bruisers", kind="gang", harm="broken")
    await gm.slash("downtime start")
    (await vex.slash("downtime cohort", name="Bruisers")).says("now weakened", "left 1/2")
    await club.refused(vex.slash("downtime cohort", name="Bruisers"), "already been tended")


async def test_in_0_3_one_push_buys_a_die_or_gets_past_severe_harm(club, vex, downtime):
    asked = await vex.slash("downtime gather", action="survey", push="die", faces=[2, 6])
    asked.says("Survey 1, push +1", "standard detail", "Stress 2/9")
    await vex.slash("harm add", level=3, text="Broken leg")
    card, project = await vex.slash("downtime status"), {"project": "new 4", "asset": "A door"}
    for extras, cause in [([], "push to endure"), (["push endure", "push die"], "one push")]:
        form = await vex.click(card, "Project")
        await club.refused(vex.fill(form, action="sway", extras=extras, **project), cause)
    form = await vex.click(card, "Project")
    worked = await vex.fill(form, action="sway", extras=["push endure"], faces=[4], **project)
    worked.says("A door 2/4", "Stress 4/9")


async def test_a_question_asked_in_downtime_waits_for_the_gm(gm, vex, downtime):
    await gm.steps_away()
    asked = await vex.slash("downtime gather", action="survey", question="Who knows?", faces=[4])
    assert asked.titles == ["Learned in limited detail", "Limited detail"]
    assert gm.id in asked.pinged
    await gm.fill(await gm.click(asked, "Answer"), text="The porter")
    (await vex.slash("note show", title="Who knows?")).says("The porter")


async def test_0_3_has_no_crafting_ritual_or_flashback(club, vex, downtime):
    for command, options, cause in [
        ("craft", {"item": "Lamp"}, "no craft activity"),
        ("ritual", {"name": "Ward", "stress": 1}, "no ritual activity"),
        ("heat", {"push": "die"}, "Only a roll of your own action"),
        ("vice", {"flashback": True}, "Use /flashback"),
    ]:
        await club.refused(vex.slash(f"downtime {command}", **options), cause)


@published
async def test_someone_who_met_no_item_can_say_so(gm, vex):
    card = await gm.slash("session end")
    await gm.steps_away()
    assert (await vex.click(await vex.click(card, "My ticks"), "I met none")).pinged == [gm.id]
    (await gm.click(card, "Finish")).says("is over")


async def test_nothing_is_left_waiting_on_the_lost_or_the_retired(gm, vex, rook):
    await gm.slash("crew set", xp=8, coin=1)
    await gm.slash("downtime start")
    await vex.slash("downtime vice")
    price = await vex.slash("downtime vice", overindulge=True)
    await vex.slash("stress", amount=1)
    extra = await vex.slash("downtime vice")
    await vex.click(price, "Lost for weeks")
    assert extra.title.startswith("Cancelled")
    await gm.slash("downtime end")
    payout = await gm.slash("advance", track="crew", choice="Vault")
    await vex.click(payout, "Coin")
    await rook.slash("character retire")
    assert "No card is waiting" in await awaited(gm)


async def test_the_command_that_began_a_project_goes_on_with_it(vex, downtime):
    again = {"clock": "Bomb", "segments": 6, "action": "sway", "faces": [4]}
    (await vex.slash("downtime project", **again)).says("Bomb 2/6")
    (await vex.slash("downtime project", **again)).says("Bomb 4/6")


@published
async def test_the_flashback_button_keeps_the_command_that_was_typed(club, gm, vex, rook):
    typed = {"clock": "Map: A & B", "action": "sway", "segments": 8}
    stuck = await club.refused(gm.slash("downtime project", **typed, character="Vex"), "isn't")
    asked = (await gm.click(stuck, "Do it in a flashback")).says("Vex: Work on a project")
    (await vex.click(asked, "Crew coin", faces=[4])).says("Map: A & B 2/8", "Coin 1")

    stuck = await club.refused(vex.slash("downtime heat", action="prowl", push="die"), "isn't")
    await gm.slash("crew set", heat=4)
    asked = await vex.click(stuck, "Do it in a flashback")
    (await vex.click(asked, "Crew coin", faces=[1, 1, 6])).says("Heat 1/9", "Stress 2/9")


@published
async def test_a_command_too_long_for_the_flashback_button_opens_its_form(club, gm, vex):
    stuck = await club.refused(vex.slash("downtime acquire", asset="é" * 40), "isn't downtime")
    assert "asset" in (await vex.click(stuck, "Do it in a flashback")).fields


@published
async def test_a_form_that_outlasts_downtime_offers_a_flashback(club, gm, vex):
    await vex.slash("character set", sheet="stress 5")
    late = await vex.click(await gm.slash("downtime start"), "Vice")
    await gm.slash("downtime end")
    stuck = await club.refused(vex.fill(late), "isn't downtime")
    form = await vex.pick(await vex.click(stuck, "Do it in a flashback"), "Indulge")
    (await vex.fill(form, price="pay crew-coin", faces=[2])).says("Stress 3/9", "Coin 1")
