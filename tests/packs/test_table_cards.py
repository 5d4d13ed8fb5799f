"""A pack's table shows each price in full, and charges only on a button."""

import pytest

from tests.packs.test_packs import HEAD, add

pytestmark = pytest.mark.usefixtures("crew")

TABLE = HEAD + '[[counter]]\nname = "Debt"\nof = "crew"\n[[table]]\nname = "Storm"\n'
WRECK = (
    '{ name = "Wreck", change = { stress = 2, '
    'harm = 1, "crew coin" = 3, stash = 2, rep = 2, heat = 3, wanted = 1, Debt = 7 } }'
)


async def test_picking_among_many_rows_charges_nothing_until_it_is_confirmed(club, gm, vex):
    row = '{ name = "Gale #", text = "Force #", change = { heat = # } }'
    rows = (row.replace("#", n) for n in "1234567")
    await add(gm, TABLE + f"rows = [{', '.join(rows)}]")
    card = (await gm.slash("roll table", name="Storm")).says("Force 6", "1 more in the menu")
    before = await club.dump()
    await club.refused(vex.pick(card, "Gale 7"), "Only the GM")
    asked = (await gm.pick(card, "Gale 7")).says("Force 7", "+7 heat")
    assert asked.private
    assert asked.text.index("Gale 7") < asked.text.index("Force 7")
    assert await club.dump() == before
    await gm.click(asked, "Pick it")
    card.says("Gale 7", "Heat 7/9")


@pytest.mark.parametrize("others", ["", ', { name = "Calm" }'])
async def test_a_price_too_long_for_its_button_is_on_the_card(gm, vex, others):
    await add(gm, TABLE + f"rows = [{WRECK}{others}]")
    (await gm.slash("roll table", name="Storm")).says("+1 wanted", "+7 Debt")


async def test_an_amount_sums_adds_divides_and_then_multiplies(gm, vex):
    amount = '{ of = ["traumas", "heat"], plus = 2, per = 2, times = 3 }'
    await add(gm, TABLE + f"rows = {{ change = {{ Debt = {amount} }} }}")
    await vex.slash("character set", sheet="trauma 2")
    await gm.slash("crew set", heat=1)
    # 2 + 1 + 2 is 5, which halves down to 2.
    (await gm.slash("roll table", name="Storm", character="Vex")).says("Debt 6")


async def test_a_packs_overindulgence_spends_the_characters_own_coin(gm, vex):
    rows = '[{ name = "Spend", change = { coin = -1 } }, { name = "Owe", change = { Debt = 2 } }]'
    await add(gm, TABLE + f'at = "overindulgence"\nrows = {rows}')
    await vex.slash("character set", sheet="stress 1, coin 3")
    await gm.slash("downtime start")
    card = await vex.slash("downtime vice", faces=[4])
    (await vex.click(card, "Spend (1 coin)")).says("Vex: Coin 2 (−1)")
