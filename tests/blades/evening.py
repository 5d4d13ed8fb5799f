"""One evening of Blades 0.3, worked on paper with chosen dice. Each step checks every figure."""

from types import SimpleNamespace


async def set_the_table(club):
    await club.start("blades-0.3")
    at = SimpleNamespace(club=club, gm=club.gm)
    at.vex = await club.player("Vex", "Prowl 2, Finesse 2, Survey 1, Tinker 1, Sway 1")
    at.rook = await club.player("Rook", "Skirmish 2, Wreck 2, Prowl 1, Hunt 1, Command 1")
    at.moth = await club.player("Moth", "Attune 2, Study 2, Consort 2, Sway 1")
    (await at.vex.slash("character show")).says("Insight 2", "Prowess 2", "Resolve 1")
    (await at.rook.slash("character show")).says("Insight 1", "Prowess 3", "Resolve 1")
    (await at.moth.slash("character show")).says("Insight 1", "Prowess 0", "Resolve 3")
    await at.vex.slash("crew create", name="The Lampwicks")
    await at.gm.slash("crew set", coin=2)
    await at.gm.slash("faction add", name="The Tallow Men", tier=2)
    await at.gm.slash("clock create", name="Perimeter", segments=4)
    await at.gm.slash("clock create", name="Vault", segments=4, after="Perimeter")
    await at.gm.slash("clock create", name="Alert", segments=6, kind="danger")
    await at.gm.slash("clock create", name="The Informer", hidden=True)
    return at


async def plan_and_engage(at):
    score = await at.gm.slash("score start", target="The Tallow Men", plan="stealth", detail="Roof")
    for seat, load in ((at.vex, "Light"), (at.rook, "Heavy"), (at.moth, "Normal")):
        await seat.click(score, load)
    score.says("Stealth", "Vex: Load 0/3", "Rook: Load 0/6", "Moth: Load 0/5")
    (await at.gm.slash("roll engagement", dice=2, faces=[4, 1])).says("Even footing")


async def prowl_as_a_group(at):
    group = await at.vex.slash("roll group", action="prowl", clock="Perimeter")
    await at.rook.click(group, "Join")
    await at.moth.click(group, "Join")
    rolled = await at.vex.click(group, "Roll", faces=[6, 3, 2, 5, 3])
    rolled.says("Success", "Vex: Stress 2/9", "Perimeter 2/4")


async def finesse_on_a_card(at):
    card = await at.vex.slash("roll prepare", action="finesse", clock="Perimeter")
    await at.vex.click(await at.vex.click(card, "More"), "Trade for effect")
    await at.vex.click(card, "Push")
    await at.rook.click(card, "Assist")
    await at.moth.fill(await at.moth.click(card, "Bargain"), price="A witness", heat="1")
    card.says("Finesse 5d", "Desperate position, great effect")
    rolled = await at.vex.click(card, "Roll", faces=[5, 4, 2, 2, 1])
    rolled.says("Vex: Stress 4/9", "Desperate xp 1", "Rook: Stress 1/9", "Heat 1/9")
    rolled.says("Perimeter 4/4", "1 tick wasted", "Vault unlocks")


async def resist_one_and_take_one(at):
    harm = await at.gm.slash("consequence", character="Vex", kind="harm", level=2, text="Cut")
    alert = await at.gm.slash(
        "consequence", character="Vex", kind="complication", clock="Alert", ticks=3
    )
    (await at.vex.click(harm, "Resist", faces=[2, 1])).says("Prowess 2", "Stress 8/9")
    (await at.vex.click(alert, "Take it")).says("Alert 3/6")
    assert "Harm" not in await at.vex.slash("character show")


async def flash_back_and_set_up(at):
    (await at.moth.slash("flashback", amount=1)).says("Stress 1/9")
    rolled = await at.moth.slash("roll setup", action="consort", faces=[6, 6])
    (await at.moth.click(rolled, "+1 effect")).says("Critical")


async def follow_through(at):
    rolled = await at.rook.slash(
        "roll action", action="wreck", setup="Moth", clock="Vault", faces=[4, 3]
    )
    rolled.says("great effect", "Vault 3/4")


async def undo_a_mistake_alone(at):
    await at.gm.slash("harm add", character="Moth", level=1, text="Bruised")
    (mistake, *_) = await at.gm.offers("undo", "entry")
    harm = await at.gm.slash("consequence", character="Rook", kind="harm", level=1, text="Bruised")
    await at.rook.click(harm, "Armour")
    await at.gm.slash("undo", entry=mistake)
    assert "Bruised" not in await at.moth.slash("character show")
    assert "Bruised" not in (await at.rook.slash("character show")).says("Armour used 1/1")


async def assist_into_a_trauma(at):
    card = await at.moth.slash("roll prepare", action="attune", clock="Vault")
    (await at.vex.click(card, "Assist")).says("Stress 8/9", "brings a trauma")
    rolled = await at.moth.click(card, "Roll", faces=[6, 4, 1])
    rolled.says("Vault 4/4", "Vex: Stress 0/9", "Pick a trauma")
    await at.vex.click(rolled, "Reckless")
    (await at.vex.slash("character show")).says("Stress 0/9", "Trauma 1/4", "Reckless")


async def skirmish_desperately(at):
    rolled = await at.rook.slash(
        "roll action", action="skirmish", position="desperate", faces=[3, 2]
    )
    rolled.says("Failure", "Desperate xp 1")
    harm = await at.gm.slash("consequence", character="Rook", kind="harm", level=2, text="Stabbed")
    await at.rook.click(harm, "Take it")
    form = await at.gm.click(rolled, "Consequence")
    alert = await at.gm.fill(form, kind="complication", clock="Alert (public)", ticks="3")
    (await at.rook.click(alert, "Take it")).says("Alert 6/6", "Alert is full")
    (await at.rook.slash("character show")).says("Harm 2 (standard): Stabbed", "Stress 1/9")


THE_SCORE = [
    plan_and_engage,
    prowl_as_a_group,
    finesse_on_a_card,
    resist_one_and_take_one,
    flash_back_and_set_up,
    follow_through,
    undo_a_mistake_alone,
    assist_into_a_trauma,
    skirmish_desperately,
]


async def take_the_payoff(at):
    at.paid = await at.gm.slash("score payoff", noise="loud", killing=True, status=-2)
    at.paid.says("Rep 2", "Coin 6", "over the cap", "Heat 7/9", "The Tallow Men: Status −2")


async def pay_off_an_interrogation(at):
    card = await at.gm.click(at.paid, "Roll entanglement", faces=[2])
    card.says("Flipped or Interrogation")
    await at.gm.click(card, "Interrogation")
    (await at.vex.click(card, "Pay (3 coin)")).says("Coin 3")


async def recover_and_indulge(at):
    (await at.rook.slash("downtime recover", dice=2, faces=[6, 2])).says(
        "Healing 3/4", "Armour used 0/1"
    )
    healed = await at.rook.slash("downtime recover", dice=2, faces=[3, 1])
    healed.says("Healing 0/4", "Harm 1 (lesser): Stabbed")
    (await at.rook.slash("downtime vice", pay="rep")).says("Stress 0/9", "Rep 1", "Hold 1")


async def cool_off_and_study(at):
    (await at.moth.slash("downtime heat", faces=[5, 2])).says("Heat 6/9")
    await at.moth.slash("clock create", name="The Cipher", kind="project", segments=8)
    work = await at.moth.slash("downtime project", clock="The Cipher", action="study", faces=[5, 5])
    work.says("The Cipher 2/8")


async def acquire_and_cool_off(at):
    (await at.vex.slash("downtime acquire", asset="Skiff", faces=[6, 4])).says("A standard asset")
    (await at.vex.slash("downtime heat", faces=[6, 6])).says("Heat 3/9")
    (await at.gm.slash("crew show")).says("Rep 1", "Hold 1", "Coin 3", "Skiff: standard")


async def vote_and_pick(at):
    card = await at.gm.slash("session end")
    for seat in (at.rook, at.moth):
        await seat.pick(await seat.click(card, "Vote"), "Vex: Prowess", menu="Vex")
    await at.vex.click(await at.vex.click(card, "My ticks"), "Prowess")
    card.says("Prowess xp 2/4")
    await at.club.refused(
        at.vex.slash("advance", track="prowess"), "needs 4 ticks and has 2, and 1 desperate tick"
    )


AFTER_THE_SCORE = [
    take_the_payoff,
    pay_off_an_interrogation,
    recover_and_indulge,
    cool_off_and_study,
    acquire_and_cool_off,
    vote_and_pick,
]
