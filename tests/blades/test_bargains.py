import pytest


@pytest.fixture
async def alert(gm, vex):
    await gm.slash("clock create", name="Alert", kind="danger", segments=6)
    await vex.slash("character set", sheet="coin 2")
    await vex.slash("counter", name="Bandolier", amount=3, most=3, new=True)


@pytest.mark.parametrize(
    ("cost", "amount", "shown", "paid"),
    [
        ("Alert (public)", "2", "Seen, Alert +2", "Alert 2/6"),
        ("counter:Bandolier", "-1", "Seen, Bandolier −1", "Bandolier 2/3"),
        ("coin", "2", "Seen, 2 coin", "Vex: Coin 0"),
    ],
)
@pytest.mark.parametrize("command", ["roll prepare", "roll group"])
async def test_a_bargain_is_paid_whatever_the_dice_say(
    club, gm, vex, alert, command, cost, amount, shown, paid
):
    card = await vex.slash(command, action="sway")
    panel = await gm.click(card, "More") if command == "roll group" else card
    await gm.fill(await gm.click(panel, "Bargain"), price="Seen", cost=cost, amount=amount)
    before = await club.dump()
    (await vex.click(card.says(shown), "Roll", faces=[6, 1])).says("bargain +1", paid)
    await gm.slash("undo")
    assert await club.dump() == before


async def test_the_options_of_a_roll_make_the_same_bargain(vex, alert):
    assert await vex.offers("roll action", "bargain_counter") == ["Bandolier"]
    price = {"bargain_coin": 1, "bargain_clock": "alert", "bargain_amount": 3}
    (await vex.slash("odds action", action="sway", **price)).says("2d")
    rolled = await vex.slash("roll action", action="sway", faces=[1, 2], **price)
    rolled.says("Coin 1", "Alert 3/6")


async def test_a_bargain_that_cannot_be_paid_gives_no_die(club, gm, vex, alert):
    await gm.slash("clock create", name="Vault")
    await gm.slash("clock create", name="Mole", hidden=True)
    for price, cause in (
        ({"bargain_coin": 3}, "Vex has 2"),
        ({"bargain_counter": "Bandolier"}, "can't change Bandolier by +1"),
        ({"bargain_counter": "Bandolier", "bargain_amount": -4}, "can't change Bandolier"),
        ({"bargain_clock": "Vault"}, "Only the GM"),
        ({"bargain_clock": "Mole"}, "no clock"),
        ({"bargain_amount": 2}, "clock or counter"),
    ):
        await club.refused(vex.slash("roll action", action="sway", **price), cause)
    card = await vex.slash("roll prepare", action="sway", bargain_clock="Alert")
    await gm.slash("clock tick", name="Alert", ticks=6)
    await club.refused(vex.click(card.says("no room"), "Roll"), "no room")
    await vex.click(card, "Strike bargain")
    await vex.click(card, "Roll", faces=[6])


@pytest.mark.parametrize(("command", "options"), [("edit", {"hidden": True}), ("delete", {})])
async def test_a_bargains_clock_that_is_hidden_later_reads_as_a_deleted_one(
    club, gm, vex, alert, command, options
):
    card = await vex.slash("roll prepare", action="sway", bargain_clock="Alert")
    await gm.slash(f"clock {command}", name="Alert", **options)
    assert "Alert" not in card.says("Bargain: ticks on a clock", "clock is gone")
    await club.refused(vex.click(card, "Roll"), "strike the bargain")


async def test_the_gms_form_offers_any_public_clock_and_a_players_only_threats(gm, vex, alert):
    await gm.slash("clock create", name="Alarm 2/6")
    card = await vex.slash("roll prepare", action="sway")
    assert "Alarm" not in str((await vex.click(card, "Bargain")).blanks["cost"])
    await gm.fill(await gm.click(card, "Bargain"), price="Seen", cost="Alarm (public)", amount="2")
    (await vex.click(card, "Roll", faces=[6, 1])).says("Alarm 4/6")


async def test_an_amount_of_0_is_refused_and_never_read_as_1(club, gm, vex, alert):
    card = await vex.slash("roll prepare", action="sway")
    for cost in ("coin", "Alert (public)", "counter:Bandolier"):
        form = await gm.click(card, "Bargain")
        await club.refused(gm.fill(form, price="Seen", cost=cost, amount="0"), "0")
    dealt = {"character": "Vex", "kind": "complication", "counter": "Bandolier", "amount": 0}
    await club.refused(gm.slash("consequence", **dealt), "0 would change nothing")
