"""In random fights, each button does what its card says, and somebody is always awaited."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from simcord.results import ResponseMessage

from tests.club import BUTTON, Refused, Reply

SHEETS = {
    "Ada": "axes 4, dodge 2, solid 2, life 2, iron gaze 3",
    "Bo": "force d12, axes 9, parry 3, solid 2",
    "Wall": "steel wall 10, axes 3",
}
GIVES = ["no action", "dex -2", "armour +3, wounds 1"]
# Next and End explain what is unfinished, and a form changes nothing until it is sent.
# Play goes on until each of these kinds of promise has been checked.
WANTED = {"attack", "defence", "wall"}
UNCHECKED = {"Next", "End", "GM", "Attack", "Split dice", "Technique", "New mix"}


async def state_of(club):
    """Return each character's row, with their row in the fight, by name."""
    tables = await club.dump()
    rows = {row["id"]: dict(row) for row in tables["bbow_characters"]}
    for row in tables["bbow_fighters"]:
        rows[row["character_id"]] |= row
    return {row["name"]: rows[row["id"]] for row in tables["characters"]}


async def open_cards(club):
    rows = (await club.dump(history=True))["cards"]
    ids = [row["message_id"] for row in rows if row["status"] == "open" and row["message_id"]]
    stored = (club.env.backend.get_message(club.channel.id, each) for each in ids)
    return [Reply.of(club, ResponseMessage(club.env, each)) for each in stored]


def check(label, said, done, before, after):
    """Compare what the card `said` with what was `done`, and return the kind of promise."""
    if due := re.search(r"attacks (\w+).*\n(\d+) wounds? to take", said):
        name, taken = due[1], int(due[2]) if label == "Take it" else 0
        assert after[name]["wounds"] - before[name]["wounds"] == taken
        if label == "Steel Wall":
            paid = after[name]["owes_action"] or f"{name} loses this action" in done
            assert paid == ("costs the next action" in said)
        return "wall"
    if label in ("Dodge", "Parry") and (dice := re.search(rf"{label}: (\d+d\d+)", said)):
        assert f"{label} {dice[1]} [" in done
        assert not ("can't reach" in said and "Dodged" in done)
        return "defence"
    if label.startswith("Attack ") and (split := re.search(r"(\d+) on hitting", said)):
        assert f"attacks {label.removeprefix('Attack ')} with Axes" in done
        assert f"Hit {split[1]}d" in done
        return "attack"
    if label.startswith("Cast "):
        assert label.removeprefix("Cast ") in done
        return "spell"
    return "other"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2])
async def test_cards_keep_their_word(club, gm, campaign, seed, monkeypatch):
    pick, kept = random.Random(seed), Counter()
    monkeypatch.setattr(club.dice, "randint", pick.randint)
    for name, sheet in SHEETS.items():
        await gm.slash("character create", name=name, sheet=sheet)
    await gm.slash("npc create", name="Rat", sheet="axes 5, limit 3", copies=2)
    for name in ("Ada", "Bo"):
        dart = {"mix": "solid 1", "name": "Dart", "effect": "Ow", "formula": "3d6"}
        await gm.slash("spell define", character=name, **dart)
    await gm.slash("fight start", fighters="Ada, Bo, Wall, Rat")

    for step in range(150):
        if step >= 60 and set(kept) >= WANTED:
            break
        if pick.random() < 0.2:
            target = pick.choice(["Ada", "Wall"])
            with suppress(Refused):
                await gm.slash("attack", character="Bo", target=target, hit=pick.choice([1, 6]))
        if pick.random() < 0.1:
            hexed = {"target": pick.choice(["Ada", "Rats"]), "rounds": 2}
            await gm.slash("condition", name="Hex", gives=pick.choice(GIVES), **hexed)
        *others, card = await open_cards(club)
        card = pick.choice([card, card, *others[1:]])
        before = await state_of(club)
        if card.menus and pick.random() < 0.7:
            menu = pick.choice(card.menus)
            # A die or a change of wounds would break the rule that picking is free.
            club.dice.randint, club.picked = None, set()
            await gm.pick(card, pick.choice(card.choices(menu)), menu=menu)
            club.dice.randint = pick.randint
            assert all(
                r["wounds"] == before[n]["wounds"] for n, r in (await state_of(club)).items()
            )
        enabled = [part["label"] for _, part in card.controls(BUTTON) if not part.get("disabled")]
        if labels := sorted(set(enabled) - UNCHECKED - {"Cancel", "Choose a mix"}):
            label, said = pick.choice(labels), card.text
            if label != "Cast" or "Rat" not in card.title:
                done = await gm.click(card, label)
                kept[check(label, said, done.text, before, await state_of(club))] += 1
        elif onward := {"Next", "Cancel"}.intersection(enabled):
            with suppress(Refused):
                await gm.click(card, *onward)
        assert "waits on" in await gm.slash("pending")
    assert set(kept) >= WANTED, kept
