from tests.blades.evening import AFTER_THE_SCORE, THE_SCORE, set_the_table


async def test_a_whole_evening_of_0_3(club):
    at = await set_the_table(club)
    for step in (*THE_SCORE, *AFTER_THE_SCORE):
        await step(at)
    assert "Informer" not in club.seen_by_all()


async def test_a_published_evening_with_a_war_and_an_overindulgence(club, gm):
    await club.start("blades")
    vex = await club.player("Vex", "prowl 2, finesse 2, survey 1, tinker 1, sway 1")
    rook = await club.player("Rook", "skirmish 2, wreck 2, prowl 1, hunt 1, command 1, trauma 1")
    await vex.slash("crew create", name="The Lampwicks")
    await gm.slash("crew set", tier=1, strength="weak", coin=2, heat=3)
    await gm.slash("faction add", name="The Tallow Men", tier=2, status=-1)
    await gm.slash("clock create", name="Vault", segments=4)

    score = await gm.slash("score start", target="The Tallow Men", plan="assault")
    await vex.click(score, "Light")
    await rook.click(score, "Heavy")
    (await gm.slash("roll engagement", faces=[2])).says("desperate")
    rolled = await vex.slash(
        "roll action", action="finesse", position="desperate", push="die", clock="Vault",
        faces=[5, 2, 1],
    )  # fmt: skip
    rolled.says("Vault 2/4", "Stress 2/9", "Prowess xp 1/6")
    harm = await gm.slash("consequence", character="Vex", kind="harm", level=3, resist="reduce")
    await rook.click(harm, "Protect")
    (await rook.click(harm, "Resist", faces=[4, 3, 1])).says("Stress 2/9", "Harm 2 (moderate)")
    (await rook.slash("roll action", action="wreck", clock="Vault", faces=[6])).says("Vault 4/4")

    # Rep 2 + 2 − 1. Heat 3 + 4 + 2 + 1 passes 9. War takes a weak crew's Tier.
    paid = await gm.slash("score payoff", noise="loud", killing=True, hostile_turf=True, status=-2)
    paid.says("Rep 3/12", "Coin 8", "Heat 1/9", "Wanted 1/4", "Status −3", "at war", "Tier 0")
    paid.says("1 free activity")
    card = await gm.click(paid, "Roll entanglement", faces=[3])
    await gm.click(card, "Gang Trouble")
    (await vex.click(card, "Lose rep (1 rep)")).says("Rep 2/12")

    indulged = (await vex.slash("downtime vice", faces=[5])).says("Overindulged", "Stress 0/9")
    (await vex.click(indulged, "Loose talk (+2 heat)")).says("Heat 3/9")
    cooled = await vex.slash("downtime heat", action="sway", pay="crew-coin", faces=[4])
    cooled.says("Heat 1/9", "Coin 7")
    healing = (await rook.slash("downtime recover", faces=[6, 6])).says("Stress 3/9", "Healing 3/4")
    await rook.click(healing, "+1 level (1 crew coin)")
    healing.says("Healing 1/4", "Harm 1 (lesser)", "Coin 6")
    asked = await rook.slash("downtime train", track="playbook")
    (await rook.click(asked, "Rep")).says("Playbook xp 1/8", "Rep 1/12")
    (await gm.slash("downtime end")).says("Rook: Stress 4/9")
    (await gm.slash("faction set", name="The Tallow Men", status=-2)).says("at peace", "Tier 1")
