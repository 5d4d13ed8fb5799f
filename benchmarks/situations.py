"""Short scripts that lead to the commands and presses that chance would not reach.

Each starts from `tables.set_a_full_table`, where the GM plays Vex and a player plays Rook, and is
undone afterwards. A step that an edition lacks is refused, or ends its script.
"""

from dataclasses import dataclass

from benchmarks.tables import PLAYER
from benchmarks.wire import GM, GUILD, Member, Upload
from bot.play.core.handlers import digest

_STRANGER, _ELSEWHERE = 161_803_398_874_989_484, 500


@dataclass(frozen=True)
class Step:
    # This is a command with its slash, a kind of press, or "form" for the form that is open.
    name: str
    # These are a command's options, a form's fields, or the `label` of a button or a choice.
    options: dict
    user: int
    guild: int
    faces: tuple[int, ...]


def do(name, /, *, by=GM, guild=GUILD, faces=(), **options):
    return Step(name, options, by, guild, faces)


def button(name, *arguments):
    """Press a button that only a long list, a late step or an older message would show."""
    return do(name, arguments=arguments)


_PAGED = (
    *("campaign.list", "character.list", "clock.list", "faction.list", "note.list", "npc.list"),
    "pending",
)
_LONG = "The canals are rising, and nobody will say why. " * 80
_LIST = "Name,Tier\n" + "\n".join(f"Guild {number},1" for number in range(8))


def _pasted(text, **options):
    return [do("/import", **options), do("form", text=text)]


def _in_any_game(game):
    doubtful = "wounds - 1" if game == "bbow" else "stress - 1"
    return [
        [do("/character set", sheet=doubtful)],
        [do("/campaign channel", name="Ash and Tallow")],
        [
            do("/campaign kick", member=Member(_STRANGER + 1)),
            do("/campaign kick", member=Member(_STRANGER + 1), lift=True),
        ],
        [do("/campaign session", number=500)],
        [do("/clock edit", name="Alert", segments=10)],
        [do("/clock create", name="Ambush", hidden=True), do("/clock show", name="Ambush")],
        [
            do("/faction add", name="The Unseen", hidden=True),
            do("/faction show", name="The Unseen"),
        ],
        [do("/npc create", name="The Mole", hidden=True), do("/npc show", name="The Mole")],
        [
            do("/note add", title="Heresy", text="Nobody knows.", hidden=True),
            do("/note show", title="Heresy"),
        ],
        [do("/note add", title="Canals", text=_LONG), do("/find", text="Canals")],
        [do("/counter", name="Oil", new=True, amount=2), do("/character show")],
        [do("/character create", name="Wick"), do("/character switch", character="Vex")],
        [
            do("/campaign setting", name="joining", value="approval"),
            do("/character create", by=_STRANGER, name="Moth"),
        ],
        *([button(name, 1)] for name in _PAGED),
        [button("recap.page", 1, 1)],
        [button("start.roll")],
        [do("/party"), button("read-all")],
        [do("/find", text="Rumour"), button("find.page", 0, "Notes 1 Rumour")],
        [do("/help", by=_STRANGER)],
        [do("/roll dice", expression="2d6", secret=True)],
        [do("/roll dice", by=PLAYER, expression="2d6"), do("/undo", by=PLAYER)],
        _pasted("Name,Stress\nAsh,1\nBirch,2", what="characters"),
        _pasted(_LIST, what="factions"),
        [
            *_pasted(_LIST, what="factions"),
            button("import card: turn", 1),
            button("import card: look_again"),
            button("import card: choose_claims", "merge"),
        ],
        _pasted("Name,Notes\nLyssa,Runs the Crows", what="people"),
    ]


_SCORE = do("/score start", plan="stealth", target="Faction 0")
_DOWNTIME = [do("/character set", sheet="stress 6"), do("/downtime start")]
_PREPARE = do("/roll prepare", action="prowl")
_GROUP = [do("/roll group", action="prowl"), do("group card: join", by=PLAYER)]
_THREATS = do("/pack add", name="Threat rolls")
_SET_UP = [
    do("/roll setup", character="Rook", action="sway", faces=(6,)),
    do("result card: set_up"),
]
# A table with this many rows to pick from offers them in a menu.
_GALES = ", ".join(f'{{ name = "Gale {number}" }}' for number in range(7))
_LONG_TABLE = f'format = 1\nname = "Storms"\n[[table]]\nname = "Storm"\nrows = [{_GALES}]'.encode()
_TABLE = b"""format = 1
name = "Omens"
table = [{ name = "Omen", dice = "action", rows = [{ rolled = "1-6", name = "Crows" }] }]"""
_HARM = do("/consequence", character="Vex", kind="harm", level=2, text="Stabbed")


def _ability(name):
    return do("/ability add", name=name)


def _acquiring(who):
    """One activity more than is free."""
    return [do("/downtime acquire", asset=each, character=who) for each in ("Boat", "Cart", "Gun")]


_BLADES = [
    [do("/claim layout", replace=True)],
    [do("/claim layout", starter="thieves", replace=True)],
    [do("/claim add", name="Far dock", links="Envoy"), do("/claim seize", name="Far dock")],
    [
        do("/crew set", tier=0, rep=12, coin=8),
        do("/faction set", name="Faction 0", status=3),
        do("/crew tier"),
    ],
    [do("/crew set", xp=10), do("/advance", track="crew")],
    [do("/crew upgrade", name="training")],
    [do("/crew set", wanted=2), do("/crew incarcerate", character="Vex", faces=(4,))],
    [do("/character set", sheet="prowess xp 6"), do("/advance", track="prowess")],
    [do("/advance", track="playbook")],
    [do("/stress", amount=9)],
    [do("/harm add", level=4, text="Impaled")],
    [_HARM],
    [do("/consequence", character="Runners", kind="harm", level=2)],
    [_ability("Iron Will"), _ability("Battleborn"), _HARM],
    [_PREPARE],
    [_PREPARE, do("roll card: ask_gm", by=PLAYER)],
    [_ability("Reflexes"), _PREPARE, do("roll card: show_more")],
    [do("/roll prepare", action="prowl", assist="Rook")],
    _GROUP,
    [*_GROUP, button("group card: strike", "{Vex}")],
    [*_GROUP, do("group card: show_more", by=PLAYER)],
    [do("/roll setup", action="prowl", faces=(6,))],
    [do("/roll action", action="prowl", position="controlled", faces=(2,))],
    [do("/roll action", action="prowl", position="controlled", faces=(4,))],
    [do("/roll action", by=PLAYER, action="prowl", assist="Vex", faces=(4,))],
    [do("/roll gather", by=PLAYER, action="prowl", assist="Vex", faces=(4,))],
    [do("/roll table", name="Overindulgence"), button("overindulgence card: pick", 0)],
    [do("/score grounds")],
    [_SCORE],
    [_SCORE, do("/roll engagement", dice=2, faces=(6,))],
    [_SCORE, do("/clock create", name="Guards"), do("/score payoff", coin=4)],
    [*_DOWNTIME, do("/downtime project", clock="Cipher", action="tinker", faces=(4,))],
    [*_DOWNTIME, do("/downtime acquire", asset="Boat"), do("/crew spend", asset="Boat")],
    [*_DOWNTIME, do("/downtime craft", item="Lamp")],
    [*_DOWNTIME, do("/downtime ritual", name="Ward", stress=1)],
    [*_DOWNTIME, do("/downtime train", track="prowess")],
    [
        do("/crew cohort", name="Runners", harm="impaired"),
        *_DOWNTIME,
        do("/downtime cohort", name="Runners"),
    ],
    [*_DOWNTIME, *_acquiring("Vex")],
    [_ability("Functioning Vice"), *_DOWNTIME, do("/downtime vice", faces=(3,))],
    [_ability("Analyst"), _ability("Calculating"), *_DOWNTIME],
    [_ability("Calculating"), do("/downtime start"), *_acquiring("Rook")],
    [do("/session end")],
    [do("/session end"), button("session.ballots-page", "{session}", "{Vex}", 1)],
    [button("ability.list", "{Vex}", 1), button("claim.map", 1)],
    [*_DOWNTIME, button("downtime.status")],
    [do("/downtime vice")],
    [do("/crew upgrade", name="Deadly"), do("/character show"), do("sheet.dot")],
    [
        do("/character edit"),
        do("character.section", label="Abilities"),
        do("form", abilities="Mule"),
        do("/character show"),
    ],
    [do("/crew set", xp=10), button("advance.crew")],
    [button("crew.upgrade", "upgrade", "Vault")],
    [do("/claim layout", replace=True), do("claim.ask-grid"), do("form", grid="Dock, Lair, Tower")],
    [button("claim.crew-type", 0, True, "Thieves")],
    [
        do("/crew cohort", name="Runners", armour=1),
        do("/consequence", character="Runners", kind="harm", level=2),
    ],
    [do("/crew set", tier=2, wanted=2), do("/crew incarcerate", faces=(6,))],
    [
        do("/npc create", name="Mole", hidden=True),
        do("/score start", plan="stealth", detail="Mole"),
        button("load card: reveal_plan"),
    ],
    [_SCORE, do("/pending")],
    [_PREPARE, button("roll card: show_factors")],
    [*_SET_UP, _PREPARE, do("roll card: show_more")],
    [*_SET_UP, *_GROUP, button("group card: show_choices", "{Vex}")],
    [*_GROUP, button("group card: drop_assist", "{Vex}")],
    [
        do("/faction set", name="Faction 0", status=3),
        do("/roll table", name="Entanglement"),
        button("entanglement card: set_dice", 2),
        button("entanglement card: ask_faction"),
    ],
    [button("crew.guide"), button("new-crew card: jump", "lair"), do("new-crew card: open_form")],
    [
        button("crew.guide"),
        button("new-crew card: pay", 0),
        button("new-crew card: add_extras"),
        do("new-crew card: finish"),
    ],
    [_THREATS, do("/roll action", action="prowl", faces=(2,))],
    [_THREATS, _PREPARE],
    [_THREATS, do("/roll action", action="prowl", threats=2, faces=(6, 2, 1))],
    [_THREATS, do("/pack remove", name="Threat rolls")],
    [do("/pack add", file=Upload("storms.toml", _LONG_TABLE)), do("/roll table", name="Storm")],
    [button("downtime.flashback")],
    [do("/pack add", file=Upload("omens.toml", _TABLE)), do("/roll table", name="Omen")],
    [
        *(do("/faction add", name=f"Guild {n}") for n in range(4)),
        *(do("/clock create", name=f"War {n}", faction=f"Guild {n}") for n in range(4)),
        do("/faction turn"),
    ],
    [do("/resist", by=PLAYER, attribute="prowess")],
    [do("/score start"), do("score.engagement")],
    [do("/crew upgrade", name="Predators"), _SCORE, do("score.engagement")],
    [_SCORE, do("/roll engagement", by=PLAYER, dice=2, faces=(6,))],
    [
        _SCORE,
        button("load card: pick", "normal", "{Vex}"),
        do("/score item", name="Rope", load=1),
        button("load card: show_items", "{Vex}"),
    ],
    [
        _ability("Analyst"),
        *_DOWNTIME,
        do("downtime.offer", label="Analyst"),
        button("downtime.ticks", f"{{Vex}}-{digest('Analyst')}-0"),
    ],
    [do("/claim seize", name="Vice Den"), *_DOWNTIME, do("downtime.offer")],
]

_FIGHT = do("/fight start", fighters="Vex, Rook, Thug")
_SPELL = do("/spell define", mix="gas 1", name="Breeze", effect="A cold wind")
_BBOW = [
    [_SPELL, do("/spell forget", mix="gas 1")],
    [_SPELL, do("/cast", faces=(4,))],
    [do("/cast", mix="gas 1", faces=(4,))],
    [
        do("/spell define", mix="gas 1", formula="1d6", does="wound", effect="A bolt"),
        do("/cast", mix="gas 1", faces=(4,)),
    ],
    [do("/bloodline set", name="Vamp"), do("/bloodline clarity", victim="Rook")],
    [button("bbow.bloodlines", 1), button("bbow.spells", "{Vex}", 1)],
    [do("/fight start")],
    [
        do("/bloodline set", name="Vamp", character="Rook"),
        do("/bloodline clarity", by=PLAYER, victim="Vex"),
    ],
    [
        do("/bloodline set", name="Vamp"),
        do("/character set", sheet="clarity 1"),
        do("/bloodline set", name="Cain"),
    ],
    [do("/attack", target="Rook", skill="knives", faces=(6, 1))],
    [
        do("/character set", sheet="steel wall 100"),
        do("/attack", target="Rook", skill="knives", faces=(6,)),
        do("bbow-attack card: defend", label="Take"),
    ],
    [
        do("/spell define", mix="gas 1", formula="50", does="wound", armour=True, effect="A bolt"),
        do("/cast", mix="gas 1", target="Rook", faces=(4,)),
    ],
    [
        do("/attack", target="Rook", skill="knives"),
        do("/campaign session", number=600),
        button("recap.end", 600),
        do("/pending"),
    ],
    [do("/character set", sheet="clarity 1"), button("bbow.build.bloodline", "{Vex}", "Vamp")],
    [button("bbow.build.bloodline", "{Vex}", "Cain")],
    [_FIGHT, button("bbow.fight.everyone"), button("bbow.fight.everyone.page", 1)],
    [do("/cast", faces=(4,)), do("bbow-cast card: ask_mix"), do("form", mix="gas 1")],
    [do("/character create", name="Wick"), do("bbow.build.ranks"), do("form", line="knives 2")],
    [_FIGHT, do("/npc create", name="Latecomer", sheet="knives 1")],
    [do("/character set", character="Thug 1", sheet="dire wounds 6"), _FIGHT, do("/fight end")],
]


def of(game):
    return [*_in_any_game(game), *(_BBOW if game == "bbow" else _BLADES)]


def elsewhere(game):
    """Return what needs a server with no campaign or no crew. None of it is undone."""
    return [
        [do("/help", guild=_ELSEWHERE + 1)],
        [do("/campaign create", guild=_ELSEWHERE, name="Second", game=game)],
        [do("/character create", guild=_ELSEWHERE, name="Wick"), do("/help", guild=_ELSEWHERE)],
        [
            do("/campaign create", guild=_ELSEWHERE + 2, name="Third", game=game),
            do("/crew create", guild=_ELSEWHERE + 2, name="The Wicks"),
        ],
    ]
