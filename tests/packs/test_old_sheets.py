"""Entries written while ratings were columns can still be undone now that they are rows."""

import json

import pytest
from sqlalchemy import insert, text, update

from bot.store import revisions
from bot.store.campaigns import Campaign
from bot.store.cards import CardRow
from tests.club import open_club
from tests.released.test_old_campaigns import move_in
from tests.store.test_schema import on
from tests.store.test_upgrade import install

_SHEETS = "blades_characters"


def play_on_in_the_first_release(connection):
    """Vex gains a dot of Hunt and loses her Sway, and then Moth is deleted."""

    def run(statement, **values):
        return connection.execute(text(statement), values)

    def journal(number, change):
        run(
            "INSERT INTO entries (campaign_id, number, by_gm, at, act, status, summary,"
            " secret_summary, note, dice, secret_dice, changes, relied_on) SELECT campaign_id,"
            f" {number}, by_gm, at, 'character set', 'live', 'Old', '', '', '', secret_dice,"
            " :changes, '' FROM entries WHERE number = 1",
            changes=json.dumps([{"table": _SHEETS, **change}]),
        )

    run(f"UPDATE {_SHEETS} SET hunt = 1, sway = 0, coin = 1 WHERE id = 3")
    before, after = {"hunt": 0, "sway": 1, "coin": 0}, {"hunt": 1, "sway": 0, "coin": 1}
    journal(100, {"id": 3, "before": before, "after": after})
    # She has left no row behind, and is known only to the journal.
    made = run("SELECT CAST(changes AS TEXT) FROM entries WHERE number = 4").scalar()
    moth = json.loads(made)[0]["after"] | {"name": "Old Moth", "folded": "oldmoth", "resolve_xp": 3}
    run("UPDATE campaigns SET last_id = 200")
    journal(101, {"id": 200, "before": moth, "after": None})


async def test_old_entries_are_undone_after_the_migration(empty_url):
    await install("blades-0.3", empty_url)
    await on(empty_url, play_on_in_the_first_release)
    async with open_club(empty_url) as club:
        await move_in(club)
        gm = club.gm
        await gm.slash("undo")
        (await gm.slash("character show", character="Old Moth")).says("Study 2", "Resolve xp 3/4")
        (await gm.slash("undo")).says("Hunt 0", "Sway 1", "Coin 0")
        (await gm.slash("undo", entry="56")).says("Vex: Prowess xp 1/4")
        # Then all the way back, to before anyone had a character.
        while await gm.offers("undo", "entry"):
            await gm.slash("undo")
        rows = await club.dump()
        assert [row["name"] for row in rows["characters"]] == ["Old Moth"]
        assert {row["character_id"] for row in rows["ratings"]} == {200}


def write_words_in_the_first_release(connection):
    for statement in (
        "UPDATE characters SET abilities = 'Iron Will' WHERE name = 'Vex'",
        "INSERT INTO upgrades (campaign_id, id, name, folded, kind)"
        " SELECT id, 200, 'Composed', 'composed', 'upgrade' FROM campaigns",
        "UPDATE campaigns SET last_id = 200",
    ):
        connection.execute(text(statement))


async def test_the_first_releases_words_change_no_number_until_they_are_applied(empty_url):
    await install("blades-0.3", empty_url)
    await on(empty_url, write_words_in_the_first_release)
    async with open_club(empty_url) as club:
        await move_in(club)
        gm, resisting = club.gm, {"character": "Vex", "attribute": "resolve"}
        sheet = await gm.slash("character show", character="Vex")
        assert "/10" not in sheet
        assert "Iron Will" not in await gm.slash("odds resist", **resisting)
        await gm.click(sheet, "Apply abilities")
        (await gm.slash("crew show")).says("Composed (text only)")
        await gm.slash("crew upgrade", name="Composed")
        (await gm.slash("odds resist", **resisting)).says("Iron Will +1")
        (await gm.slash("character show", character="Vex")).says("/10")


def flag_rows_in_the_second_release(connection):
    """Composed is flagged. Patron was flagged and then applied, and a flagged claim was deleted."""

    def journal(number, table, row_id, before, after):
        change = {"table": table, "id": row_id, "before": before, "after": after}
        connection.execute(
            text(
                "INSERT INTO entries (campaign_id, number, by_gm, at, act, status, summary,"
                " secret_summary, note, dice, secret_dice, changes, relied_on) SELECT campaign_id,"
                f" {number}, by_gm, at, 'crew upgrade', 'live', 'Old', '', '', '', secret_dice,"
                " :changes, '' FROM entries WHERE number = 1"
            ),
            {"changes": json.dumps([change])},
        )

    revisions.upgrade(connection, "0002")
    for row_id, name, flag in (
        (200, "Composed", True),
        (201, "Patron", False),
        (202, "Skiff", True),
    ):
        values = f"{row_id}, '{name}', '{name.lower()}', 'upgrade', '', 0, {flag}"
        columns = "campaign_id, id, name, folded, kind, text, boxes_left, words_only"
        connection.execute(
            text(f"INSERT INTO upgrades ({columns}) SELECT id, {values} FROM campaigns")
        )
    connection.execute(text("UPDATE campaigns SET last_id = 203"))
    journal(100, "upgrades", 201, {"words_only": True}, {"words_only": False})
    claim = {"name": "Infirmary", "folded": "infirmary", "benefit": "", "hold": 0, "turf": False}
    journal(101, "claims", 203, claim | {"held": True, "words_only": True}, None)


async def test_flagged_rows_become_text_only_and_their_entries_still_undo(empty_url):
    await install("blades-0.3", empty_url)
    await on(empty_url, flag_rows_in_the_second_release)
    async with open_club(empty_url) as club:
        await move_in(club)

        async def names(table):
            return {row["name"] for row in (await club.dump())[table]}

        assert {"Composed (text only)", "Patron", "Skiff"} <= await names("upgrades")
        await club.gm.slash("undo")
        assert {"Infirmary (text only)", "Lair"} <= await names("claims")
        await club.gm.slash("undo")
        assert "Patron (text only)" in await names("upgrades")


# The second release stored these cards in a 0.3 campaign at heat 6, and posted these buttons.
DICE = {"fact": "dice", "faces": [6], "counting": [0], "then": "(1d)", "sides": 6}
COLUMN = {"fact": "line", "text": "6+ (heat 6 + wanted 0)", "style": "working", "label": "Table"}
OLD = {"log": [DICE, COLUMN], "faction_id": None, "fortune_dice": 2, "leads_on": False}
OLD_CARDS = [
    ("entanglement", OLD | {"options": ["Arrest"], "picked": "Arrest"}, "take~76e8a64e:pay:3:0"),
    ("entanglement", OLD | {"options": ["Flipped", "Interrogation"], "picked": None}, "pick:1"),
    ("overindulgence", {"log": [], "picked": ""}, "pick~5ae14ea4:broke"),
]


async def old_card(club, card_id, kind, state, pressed):
    """Store an open card, and return a message with one of its buttons."""
    campaign = (await club.dump())["crews"][0]["campaign_id"]
    row = {"campaign_id": campaign, "id": card_id, "kind": kind, "state": state, "status": "open"}
    spent = update(Campaign).filter_by(id=campaign).values(last_id=card_id)
    for statement in (spent, insert(CardRow).values(row)):
        await club.execute(statement)
    return await club.posted_long_ago({"Press": f"tw:{campaign}:card:{card_id}:{pressed}"})


@pytest.mark.parametrize("game", ["blades-0.3"])
async def test_the_open_cards_of_the_tables_that_were_python_still_work(club, gm, vex, crew):
    await gm.slash("crew set", heat=6, coin=5)
    await vex.slash("character set", sheet="coin 2")
    (who,), said = (await club.dump())["characters"], []
    for number, (kind, state, pressed) in enumerate(OLD_CARDS, 9):
        state = state if kind == "entanglement" else state | {"character_id": who["id"]}
        old = await old_card(club, number * 100, kind, state, pressed)
        said.append(await gm.click(old, "Press"))
    said[0].says("Way out: Pay", "Coin 2 (−3)")
    assert "Suffer it (level 2 harm, +3 heat)" in said[1].buttons
    said[2].says("Broke", "Coin 0 (−2)")


@pytest.mark.parametrize(
    ("picked", "column", "stamp", "face", "result"),
    [
        ("Questioning", "4–5 (heat 4)", "37f7254a", 4, "Heat 1/9"),
        ("The Usual Suspects", "0–3 (heat 0)", "9321d595", 3, "Heat 2/9"),
    ],
)
async def test_an_old_cards_fortune_roll_works_at_the_first_press(
    club, gm, crew, picked, column, stamp, face, result
):
    dice = DICE | {"faces": [1, 1], "then": "(0d: wanted 0; the lower of two)"}
    log = [dice, COLUMN | {"text": column}]
    state = OLD | {"log": log, "options": ["Gang Trouble", picked], "picked": picked}
    old = await old_card(club, 900, "entanglement", state, f"take~{stamp}:fortune:0:0")
    (await gm.click(old, "Press", faces=[face, 1])).says(result)
