"""A campaign of each game, left in the middle of play with one card waiting.

`play` makes it. `play_on` checks, on whatever a later version makes of it, figures that were
worked from the rules, and answers the card. Released fixtures hold these very campaigns, so a new
version may add to `play` but must leave what `play_on` checks.
`since_version_2` and `since_version_3` check the additions.
"""

from tests.blades import evening

PACK = b"""format = 1
name = "Lamp Oil"
counter = [{ name = "Oil", of = "crew", most = 4, start = 3 }]

[[ability]]
name = "Trim the Wick"
effects = [{ on = "action", action = "Survey", dice = 1, spend = "Oil" }]
"""


async def keep_people_and_notes(gm):
    await gm.slash("npc create", name="Orlan", text="A ferryman", secret="He talks")
    await gm.slash("note add", title="The tide", text="Turns at four", hidden=True)
    await gm.slash("party")
    await gm.slash("counter", name="Rations", new=True, most=5, amount=2, shared=True)
    await gm.slash("roll dice", expression="2d4", save="Weather", faces=[1, 2])
    await gm.slash("clock create", name="Ambuscade")
    await gm.slash("clock edit", name="Ambuscade", hidden=True)


async def has_counters_and_hides_backwards(gm):
    (await gm.slash("party")).says("Rations 2/5")
    assert "Ambuscade" not in await gm.club.member("guest").at(gm.channel).slash("log")
    (await gm.slash("log")).says("Ambuscade")


async def has_people_and_notes(gm):
    (await gm.slash("npc show", name="Orlan")).says("A ferryman", "He talks")
    assert (await gm.slash("note show", title="The tide")).says("Turns at four").private


class Old:
    @staticmethod
    async def play(club):
        at = await evening.set_the_table(club)
        await at.gm.slash("claim layout", starter="thieves", owner="The Tallow Men")
        for step in (*evening.THE_SCORE, *evening.AFTER_THE_SCORE):
            await step(at)
        await at.gm.slash("crew cohort", name="Runners", kind="gang")
        await keep_people_and_notes(at.gm)
        return await at.gm.slash("consequence", character="Moth", kind="harm", level=2, text="Cut")

    @staticmethod
    async def play_on(gm, card):
        (await gm.slash("character show", character="Vex")).says(
            "Prowl 2", "Trauma 1/4", "Reckless", "Prowess xp 2/4", "Desperate xp 1"
        )
        (await gm.slash("character show", character="Rook")).says("Harm 1 (lesser): Stabbed")
        (await gm.slash("crew show")).says("Rep 1", "Coin 3", "Heat 3/9", "Skiff", "Runners")
        (await gm.slash("faction list")).says("The Tallow Men", "Tier 2")
        (await gm.slash("claim map")).says("Lair", "The Tallow Men")
        (await gm.slash("clock show", name="The Cipher")).says("The Cipher 2/8")
        assert (await gm.slash("clock show", name="The Informer")).private
        # Moth has no Prowess, so reads the lower of two dice, on top of the flashback's 1.
        (await gm.click(card, "Resist", faces=[6, 4])).says("Stress 3/9")

    since_version_2 = staticmethod(has_people_and_notes)
    since_version_3 = staticmethod(has_counters_and_hides_backwards)


class Published:
    @staticmethod
    async def play(club):
        gm = club.gm
        await club.start("blades")
        vex = await club.player("Vex", "prowl 2, finesse 2, survey 1, tinker 1, sway 1")
        await vex.slash("crew create", name="The Lampwicks")
        await gm.slash("crew set", tier=1, strength="weak", heat=3, coin=0)
        await gm.slash("campaign setting", name="push_and_bargain", value="stack")
        await gm.slash("faction add", name="The Wardens", tier=2, status=-1)
        await gm.slash("score payoff", target="The Wardens", noise="wild", status=-2)
        await vex.slash("downtime train", track="playbook")
        await gm.slash("clock create", name="Vault", segments=6)
        await gm.slash("pack add", file=("oil.toml", PACK))
        await vex.slash("character set", sheet="Items: Fine picks\nAbilities: Trim the Wick")
        await vex.slash("npc create", name="Telda", tie="friend")
        await gm.slash("counter", name="Oil", amount=-1)
        await gm.slash("crew upgrade", name="Pack Rats")
        await vex.slash("counter", name="Bandolier", new=True, most=3, amount=1)
        await gm.slash("clock board")
        await keep_people_and_notes(gm)
        await vex.click(await gm.slash("score start", plan="stealth"), "Heavy")
        await vex.slash("score item", name="Rope", load=2)
        card = await vex.slash("roll prepare", action="prowl", clock="Vault", bargain="A witness")
        await vex.click(card, "Push")
        return card

    @staticmethod
    async def play_on(gm, card):
        # Rep 2 + 2 − 1. Heat 3 + 6 makes wanted 1. War takes a weak crew's Tier.
        (await gm.slash("crew show")).says(
            "Rep 3/12", "Coin 6", "Wanted 1/4", "Tier 0", "At war with The Wardens"
        )
        (await gm.slash("character show", character="Vex")).says(
            "Playbook xp 1/8", "Load 2/6", "Rope"
        )
        (await gm.click(card, "Roll", faces=[6, 1, 2, 3])).says("Vault 2/6", "Stress 2/9")

    @staticmethod
    async def since_version_2(gm):
        await has_people_and_notes(gm)
        (await gm.slash("npc show", name="Telda")).says("Vex")
        (await gm.slash("crew show")).says("Oil 2/4", "Pack Rats")
        looking = {"character": "Vex", "action": "survey", "use": "Trim the Wick"}
        (await gm.slash("roll action", faces=[6, 1], **looking)).says("Trim the Wick +1", "Oil 1/4")

    @staticmethod
    async def since_version_3(gm):
        await has_counters_and_hides_backwards(gm)
        (await gm.slash("character show", character="Vex")).says("Bandolier 1/3")


class Bbow:
    @staticmethod
    async def play(club):
        gm = club.gm
        await club.start("bbow")
        await gm.slash("campaign setting", name="halving", value="down")
        await gm.slash("bloodline define", name="Golem", bonuses="force +2")
        kestrel = await club.player("Kestrel", "dex d10, knives 4, dodge 2, dancing viper 2")
        await kestrel.slash("technique", name="Dancing Viper")
        await kestrel.slash("specialise", skill="knives", name="Throwing")
        await club.player("Ilse", "solid 3, gas 4", bloodline="Son of Moses")
        await gm.slash("spell define", character="Ilse", mix="solid 3", effect="Flying stones")
        await gm.slash("npc create", name="Thug", sheet="clubs 3, limit 2, wounds 4")
        await gm.slash("condition", name="Blessed", target="Ilse", gives="armour +3")
        await gm.slash("faction add", name="The Ferry Guild", status=2)
        await keep_people_and_notes(gm)
        await gm.slash("fight start", fighters="Thug, Kestrel", faces=[5, 2])
        return await gm.slash("attack", character="Thug", target="Kestrel", hit=2, faces=[6, 5])

    @staticmethod
    async def play_on(gm, card):
        sheet = (await gm.slash("character show", character="Kestrel")).says("d10")
        (await gm.pick(sheet, "Ranks", menu="Ranks")).says("Throwing")
        (await gm.slash("character show", character="Thug")).says("Wounds 4", "Dire Wounds 0/2")
        (await gm.slash("spell list", character="Ilse")).says("Solid 3", "Flying stones")
        (await gm.slash("bloodline list")).says("Golem")
        (await gm.slash("campaign show")).says("down")
        (await gm.click(card, "Dodge", faces=[5, 4])).says("+ 2 Dancing Viper = 11", "Dodged")
        (await gm.slash("fight show")).says("Kestrel: Points 2")

    since_version_2 = staticmethod(has_people_and_notes)

    @staticmethod
    async def since_version_3(gm):
        await has_counters_and_hides_backwards(gm)
        (await gm.slash("character show", character="Ilse")).says("Blessed", "Armour 3")
        (await gm.slash("faction show", name="Ferry")).says("Status +2")


TABLES = {"blades-0.3": Old, "blades": Published, "bbow": Bbow}
