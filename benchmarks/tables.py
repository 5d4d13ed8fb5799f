"""The campaigns that are measured, and the everyday commands played in them."""

import itertools
import sqlite3
from contextlib import closing

_CLAIMS = (
    *("Cover Operation", "Infirmary", "Warehouses", "City Records", "Secret Pathways"),
    *("Informants", "Lookouts", "Tavern", "Envoy", "Vice Den"),
)

PLAYER = 271_828_182_845_904_523
# What a large table has after a year of play. A huge campaign has ten times as much.
_LARGE = {
    "characters": 6,
    "clocks": 30,
    "factions": 19,
    "people": 50,
    "notes": 60,
    "history": 3_000,
}
_SHEETS = {
    "Blades": "prowl 2, finesse 2, sway 1, tinker 1, stress 3, coin 4, playbook xp 8",
    "BBOW": "knives 4 dodge 2 solid 3 gas 2 steel wall 10 iron gaze 2",
}
# The commands that lead to each state in which others are tried.
STAGES = {
    "Blades": (
        (),
        (("score start", {"plan": "stealth"}),),
        (("score payoff", {"coin": 4}), ("downtime start", {})),
    ),
    "BBOW": ((), (("fight start", {"fighters": "Vex, Rook, Thug"}),)),
}


def url(folder, name):
    return f"sqlite+aiosqlite:///{folder / name}.db"


async def set_a_small_table(gm):
    await gm.slash("campaign create", name="Ash and Tallow", game="blades-0.3")
    await gm.slash("character create", name="Vex", sheet="prowl 2, finesse 2, sway 1")
    await gm.slash("clock create", name="Alert", segments=8, filled=2)


async def set_a_veterans_table(gm):
    await gm.slash("campaign create", name="Ash and Tallow", game="blades-0.3")
    (await gm.slash("crew create", name="The Tallow Moths")).is_public()
    for claim in _CLAIMS:
        await gm.slash("claim add", name=claim, links="Lair")
        (await gm.slash("claim seize", name=claim)).is_public()
    for name in ("Rook", "Moth", "Vex"):
        await gm.slash("character create", name=name, sheet="prowl 2, finesse 2, sway 1")
    for ability in ("Ambush", "Daredevil", "Shadow", "Iron Will", "Mule"):
        (await gm.slash("ability add", name=ability)).is_public()
    for name in ("Perimeter", "Vault", "Alert", "Dawn", "Dogs"):
        await gm.slash("clock create", name=name, segments=8, filled=2)


async def set_a_full_table(gm, game, size):
    """Set up a campaign with something of every kind, which is "new" or "huge"."""
    many = {kind: count * 10 if size == "huge" else 2 for kind, count in _LARGE.items()}
    sheet = _SHEETS["BBOW" if game == "bbow" else "Blades"]
    await gm.slash("campaign create", name="Ash and Tallow", game=game)
    for number in range(many["characters"] - 2):
        await gm.wire.seat(user=1_000 + number).slash(
            "character create", name=f"Rogue {number}", sheet=sheet
        )
    (
        await gm.wire.seat(user=PLAYER).slash("character create", name="Rook", sheet=sheet)
    ).is_public()
    await gm.slash("character create", name="Vex", sheet=sheet)
    await gm.slash("clock create", name="Alert", segments=8, filled=2)
    for number in range(many["clocks"]):
        # Most of a long campaign's clocks have filled.
        await gm.slash("clock create", name=f"Plot {number}", filled=4 if number % 5 else 1)
    for number in range(many["notes"]):
        await gm.slash("note add", title=f"Rumour {number}", text="The canals are rising. " * 20)
    tier = {} if game == "bbow" else {"tier": 2}
    for number in range(many["factions"]):
        await gm.slash("faction add", name=f"Faction {number}", **tier)
    if game == "bbow":
        await gm.slash("npc create", name="Thug", sheet=sheet, copies=4)
        await gm.slash("npc create", name="Rat", sheet=sheet, copies=many["people"] * 4 // 5 + 1)
        await gm.slash("bloodline define", name="Troll", bonuses="force +1")
        await gm.slash("spell define", mix="solid 1", name="Pebble")
        await gm.slash("roll skill", skill="knives", stat="dexterity")
    else:
        await _set_up_a_crew(gm, many)
    if size == "huge":
        file = gm.wire.bot.database.url.database
        crowd(file, entries=many["history"])
        with closing(sqlite3.connect(file)) as db, db:
            db.execute("UPDATE entries SET act = 'session end' WHERE number % 150 = 1")


async def _set_up_a_crew(gm, many):
    await gm.slash("crew create", name="The Tallow Moths")
    await gm.slash("crew set", coin=4, heat=3, rep=6)
    await gm.slash("crew cohort", name="Runners", kind="gang")
    for claim in _CLAIMS:
        await gm.slash("claim add", name=claim, links="Lair")
    for claim in _CLAIMS[:5]:
        await gm.slash("claim seize", name=claim)
    await gm.slash("clock create", name="Cipher", kind="project", segments=8)
    await gm.slash("clock create", name="Monopoly", faction="Faction 0")
    for number in range(many["people"]):
        await gm.slash("npc create", name=f"Citizen {number}")
    for ability in ("Ambush", "Daredevil", "Shadow"):
        await gm.slash("ability add", name=ability)
    await gm.slash("harm add", level=1, text="Cut")
    await gm.slash("roll action", action="prowl")


class Plays:
    """Each gives its seconds, and may be played again and again."""

    def __init__(self, gm):
        self.gm = gm
        self._ways = itertools.cycle([1, -1])

    async def tick(self):
        call = await self.gm.slash("clock tick", name="Alert", ticks=next(self._ways))
        return call.is_public().seconds

    async def roll(self):
        """Time the second of two rolls, which carries the write that the first has deferred."""
        for _ in range(2):
            call = await self.gm.slash("roll action", action="prowl", push="die")
            # Or the sheet's redrawing would be timed as part of whatever comes next.
            await self.gm.wire.redrawn()
        await self.gm.slash("stress", amount=-4)
        await self.gm.wire.redrawn()
        return call.is_public().seconds

    async def first_tick(self):
        await self._forget_rows()
        return await self.tick()

    async def first_roll(self):
        await self._forget_rows()
        call = await self.gm.slash("roll action", action="prowl", push="die")
        await self.gm.slash("stress", amount=-2)
        await self.gm.wire.redrawn()
        return call.is_public().seconds

    async def _forget_rows(self):
        """Any write that is no command ends the server's kept session."""
        await self.gm.wire.bot.database.write(self.gm.guild, lambda _session: None)

    async def autocomplete(self):
        return (await self.gm.slash("clock tick", focused="name", name="a")).says("Alert").seconds

    async def log(self):
        return (await self.gm.slash("log")).says("Vex").seconds


def crowd(file, *, campaigns=1, entries):
    """Copies the first campaign's sheets and clocks to other servers, and repeats its last roll."""
    with closing(sqlite3.connect(file)) as db, db:

        def copy(table, times, where, **replaced):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            picked = ", ".join(replaced.get(column, f'"{column}"') for column in columns)
            numbers = f"n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {times})"
            rows = f"SELECT {picked} FROM {table}, n WHERE {where}"
            db.execute(f"WITH RECURSIVE {numbers} INSERT INTO {table} {rows}")

        if campaigns > 1:
            other = {"campaign_id": "1 + i", "guild_id": "1000 + i", "interaction_id": "NULL"}
            copy("campaigns", campaigns - 1, "id = 1", id="1 + i", **other)
            for table in ("places", "members", "characters", "blades_characters", "clocks"):
                copy(table, campaigns - 1, "campaign_id = 1", **other)
            copy("entries", campaigns - 1, "campaign_id = 1 AND number < 10", **other)
        (last,) = db.execute("SELECT max(number) FROM entries WHERE campaign_id = 1").fetchone()
        latest = f"campaign_id = 1 AND number = {last}"
        copy("entries", entries - last, latest, number="number + i", interaction_id="i")
        (card,) = db.execute("SELECT max(id) FROM cards WHERE campaign_id = 1").fetchone()
        copy("cards", entries // 2, f"campaign_id = 1 AND id = {card or 0}", id="id + i")
        db.execute("UPDATE campaigns SET last_id = last_id + ? WHERE id = 1", [entries])
