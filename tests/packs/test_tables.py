"""Roll tables and counters from a pack, played through the bot."""

import pytest

from tests.packs.test_packs import HEAD, add

pytestmark = pytest.mark.usefixtures("crew")

PORT = """
[[counter]]
name = "Debt"
of = "crew"

[[table]]
name = "Port"
dice = 1
column = "wanted"
rows = [
  { rolled = "1-3", column = "0-1", name = "A fine", choices = [
      { name = "Pay", change = { coin = { of = "wanted", plus = 1, times = -1 } } },
      { name = "Run", change = { heat = 2, Debt = 1 } },
  ] },
  { rolled = "4-5", column = "0-1", name = "Dues", change = { coin = -9, Debt = 2 } },
  { rolled = 6, column = "0-1", then = "next column" },
  { column = "2+", name = "Beaten up", change = { harm = 1, status = -1 } },
]
"""
WEATHER = """
[[table]]
name = "Weather"
dice = "action"
rows = [
  { rolled = "1-3", name = "Soaked", text = "It pours.", change = { stress = 2 } },
  { rolled = "4+", name = "Dry" },
]
"""


def titled(reply, title):
    """The one of a reply's messages that has this title."""
    return reply.part(reply.titles.index(title))


async def test_a_row_applies_at_once_takes_what_there_is_and_is_one_entry(club, gm, vex):
    await add(gm, HEAD + PORT)
    assert await gm.offers("roll table", "name") == ["Entanglement", "Overindulgence", "Port"]
    await club.refused(vex.slash("roll table", name="Port"), "Only the GM")
    before = await club.dump()
    rolled = await gm.slash("roll table", name="port", dice=2, faces=[5, 1])
    assert rolled.says("Dues", "Coin 0 (−2)", "Debt 2").buttons == []
    await gm.slash("undo")
    assert await club.dump() == before


async def test_a_choice_shows_its_price_and_is_refused_if_it_cant_be_paid(club, gm, vex):
    await add(gm, HEAD + PORT)
    await gm.slash("crew set", wanted=1, coin=1)
    card = await gm.slash("roll table", name="Port", faces=[2])
    await club.refused(vex.click(card, "Pay (2 coin)"), "needs 2 coin and has 1")
    (await vex.click(card, "Run (+2 heat, +1 Debt)")).says("Heat 2/9", "Debt 1")


async def test_the_card_asks_for_the_faction_and_the_character(club, gm, vex):
    await add(gm, HEAD + PORT)
    await gm.slash("faction add", name="Dockers")
    card = await gm.slash("roll table", name="Port", faces=[6, 3])
    card.says("Beaten up", "2+ (the next column)", "The GM names the faction")
    await gm.pick(card, "Dockers")
    await gm.click(await gm.click(card, "Apply (level 1 harm, −1 status)"), "Vex")
    assert card.says("Vex: Harm 1", "Status −1").buttons == []


async def test_a_player_rolls_an_action_on_a_table_that_changes_only_their_sheet(gm, vex):
    await add(gm, HEAD + WEATHER)
    rolled = await vex.slash("roll table", name="Weather", action="prowl", faces=[3, 1])
    rolled.says("Prowl 2", "Soaked", "It pours", "Stress 2/9")
    card = await vex.slash("roll table", name="Weather")
    await vex.pick(card, "Survey")
    (await vex.click(card, "Roll", faces=[4])).says("Dry")


async def test_a_secret_table_stays_secret(club, gm, vex):
    await add(gm, HEAD + PORT)
    await gm.slash("roll table", name="Port", secret=True, faces=[4])
    assert "Dues" not in club.seen_by_all() + (await vex.slash("log")).text


@pytest.mark.parametrize(
    ("step", "command"),
    [("payoff", "score payoff"), ("downtime", "downtime start"), ("session", "session end")],
)
async def test_a_table_is_offered_once_at_its_step(club, gm, vex, step, command):
    await add(
        gm, f'{HEAD}[[table]]\nname = "Toll"\nat = "{step}"\nrows = {{ change = {{ heat = 1 }} }}'
    )
    card = titled(await gm.slash(command), "Toll")
    await club.refused(vex.click(card, "Roll"), "Only the GM")
    await gm.click(card, "Roll")
    assert card.says("Heat 1/9").buttons == []


async def test_an_activity_takes_its_cost_from_the_character_and_counts(club, gm, vex):
    await add(gm, HEAD + WEATHER + 'at = "activity"\ncost = { coin = -1 }')
    downtime = await gm.slash("downtime start")
    await club.refused(vex.pick(downtime, "Weather", menu="Another"), "needs 1 coin and has 0")
    await vex.slash("character set", sheet="coin 1")
    form = await vex.pick(downtime, "Weather", menu="Another")
    done = await vex.fill(form, action="prowl", faces=[6, 1])
    done.says("Dry", "Coin 0", "Activities left 1/2")
    downtime.says("Weather")


async def test_a_packs_entanglement_takes_the_place_of_the_extra_one_too(gm, vex):
    await add(gm, HEAD + PORT.replace("dice = 1", 'at = "entanglement"\ndice = 1'))
    (await gm.slash("score entanglement", faces=[4])).says("Dues")
    card = await gm.slash("roll table", name="Overindulgence", character="Vex")
    (await vex.click(card, "An extra entanglement", faces=[4])).says("Dues", "Debt 4")


async def test_a_full_counter_applies_its_change_and_carries_the_excess(gm, vex):
    counters = """counter = [
      { name = "Rot", most = 4, full = { Scars = 1, stress = 1 } },
      { name = "Scars" },
      { name = "Noise", of = "crew", most = 2, full = { stress = 3 } },
    ]"""
    await add(gm, HEAD + counters)
    filled = await vex.slash("counter", name="Rot", amount=9)
    filled.says("Rot 1/4", "Scars 2", "Stress 2/9")
    card = titled(await gm.slash("counter", name="Noise", amount=2), "Noise is full")
    await gm.click(await gm.click(card, "Apply (+3 stress)"), "Vex")
    card.says("Stress 5/9")


async def test_only_its_holders_have_a_counter(club, gm, vex, rook):
    await add(gm, HEAD + '[[counter]]\nname = "Shots"\nstart = 2\nfor = "Ambush"')
    await vex.slash("ability add", name="Ambush")
    (await vex.slash("character show")).says("Shots 2")
    assert "Shots" not in await rook.slash("character show")


async def test_a_show_of_force_that_only_the_gm_can_answer_pings_no_player(gm, vex):
    await gm.slash("crew set", heat=4, wanted=1)
    card = await gm.slash("score entanglement", faces=[6])
    assert not card.says("Show of Force").pinged
    await gm.slash("crew set", heat=6)
    assert vex.id in (await gm.slash("score entanglement", faces=[6])).says("Arrest").pinged


async def test_downtime_before_the_entanglement_leaves_its_column_alone(gm, vex):
    await gm.slash("crew set", wanted=1)
    paid = await gm.slash("score payoff", noise="loud")
    await gm.click(paid, "Downtime")
    (await vex.slash("downtime heat", action="prowl", faces=[6, 1])).says("Heat 1/9")
    (await gm.click(paid, "Roll entanglement", faces=[6])).says("4–5 (heat 4)", "Show of Force")


async def test_a_payoff_with_no_entanglement_and_nothing_to_split_waits_for_nobody(gm, vex):
    await add(gm, HEAD + '[rules]\nwithout = "entanglements"')
    assert "Roll entanglement" not in (await gm.slash("score payoff", coin=0)).buttons
    assert "Payoff" not in await gm.slash("pending")


async def test_a_tables_row_that_needs_no_choice_is_part_of_the_story(gm, vex):
    pack = b"""format = 1
name = "Omens"
[[table]]
name = "Omen"
rows = [{ name = "Cold Sweat", change = { stress = 1 } }, { name = "Calm" }]
"""
    await gm.slash("pack add", file=("omens.toml", pack))
    card = await gm.slash("roll table", name="Omen", character="Vex")
    await gm.click(card, card.buttons[0])
    assert card.text.count("The GM acted for Vex") == 1
    (await vex.slash("recap")).says("What happened", "Cold Sweat")
