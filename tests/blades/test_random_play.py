"""Random play, pressing whatever the replies offer.

Between scores it runs straight on the play layer. In a score it runs through the simulated Discord,
since what is checked there is the messages.
"""

import asyncio
import random
import re
import shutil
from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace
from uuid import uuid4

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.play.core import card_messages, cards, follow, handlers
from bot.play.core.caller import Caller
from bot.play.core.dispatch import Request, perform
from bot.play.core.report import Button, RefusalWithButtons, Report
from bot.rules.refusal import Refusal
from bot.store.campaigns import Campaign
from bot.store.cards import CardRow, CardStatus
from bot.store.database import Database
from bot.ui import messages
from bot.ui.presenters import shown
from tests.club import BUTTON, MENU, Reply, dump, open_club, raw_text
from tests.dice import RandomDice
from tests.replies import parts_of
from tests.tree import COMMANDS

GM, VEX, ROOK = 1, 2, 3
players = st.sampled_from([VEX, ROOK])
factions = st.sampled_from(["Wardens", "Veiled"])
claims = st.sampled_from(["Lair", "Dock", "Tower"])
purses = st.sampled_from(["crew", "character", "stash"])
payments = st.sampled_from([None, "coin", "crew-coin", "rep"])
ACTIVITIES = [
    ("vice", {}),
    ("vice", {"overindulge": True}),
    ("recover", {"dice": 2}),
    ("acquire", {"asset": "Skiff"}),
    ("gather", {"action": "survey"}),
    ("heat", {}),
    ("heat", {"action": "sway"}),
    ("project", {"clock": "Tunnel", "action": "wreck"}),
    ("train", {"track": "insight"}),
    ("craft", {"item": "Lamp", "push": "die"}),
    ("ritual", {"name": "Ward", "stress": 2}),
    ("cohort", {"name": "Doc"}),
    ("acquire", {"asset": "Skiff", "cohort": "Doc"}),
    ("recover", {"flashback": True}),
]


class Play(RuleBasedStateMachine):
    def __init__(self, url, game):
        super().__init__()
        self.loop, self.database, self.game = asyncio.new_event_loop(), Database(url), game
        self.dice, self.interactions, self.offered = random.Random(7), count(1), []
        self.must(GM, "campaign create", name="Ash", game=game)
        sheet = "wreck 2, sway 1, coin 3, stash 4, stress 6, trauma 1, insight xp 5, playbook xp 7"
        self.must(VEX, "character create", name="Vex", sheet=sheet)
        self.must(ROOK, "character create", name="Rook", sheet=sheet)
        self.must(VEX, "harm add", level=2, text="Cut")
        self.must(GM, "crew create", name="Wicks")
        self.must(GM, "crew set", tier=1, rep=9, coin=16, heat=3, xp=9)
        self.must(GM, "faction add", name="Wardens", tier=2, status=3)
        self.must(GM, "faction add", name="Veiled", tier=3, status=-2, hidden=True)
        self.must(GM, "clock create", name="Tunnel", kind="project", segments=8)
        self.must(GM, "clock create", name="Ritual", faction="Veiled", segments=8)
        self.must(GM, "claim layout", grid="Lair, Dock, Tower")
        self.must(GM, "claim edit", name="Tower", **({"hold": 4} if "0.3" in game else {"turf": 1}))
        self.must(GM, "crew cohort", name="Doc", kind="expert", harm="impaired")
        for name in ("All Hands", "High Society", "No Traces"):
            self.must(GM, "crew upgrade", name=name)
        for name in ("Calculating", "Analyst", "A Little Something on the Side"):
            self.must(VEX, "ability add", name=name)
        self.must(GM, "downtime start")
        self.start, self.first_entry = self.state(), len(self.entries())

    def perform(self, user, act):
        caller = Caller(user, next(self.interactions), datetime.now(UTC), guild_id=1, channel_id=1)
        return self.loop.run_until_complete(perform(self.database, self.dice, caller, act))

    def must(self, user, command, /, **options):
        return self.perform(user, self.act(command, options))

    def act(self, command, options):
        return COMMANDS[command].act(**options)

    def attempt(self, user, act):
        """Whether it went through. Whatever it offers may be pressed later."""
        try:
            outcome = self.perform(user, act)
        except Refusal as refused:
            self.offered += refused.controls if isinstance(refused, RefusalWithButtons) else ()
            return False
        if outcome.form:
            self.press(user, outcome.form.target, [], self.filled(outcome.form))
        reports = [reply.result for reply in outcome.replies] + [r.report for r in outcome.redraws]
        for report in reports:
            self.offered += report.controls if isinstance(report, Report) else ()
        return True

    def filled(self, form):
        def answer(blank):
            if blank.kind != "text":
                return False if blank.kind == "checkbox" else ""
            if not blank.choices:
                return blank.value or self.dice.choice(["2"] if blank.required else ["", "", "2"])
            value = str(self.dice.choice(blank.choices).value)
            return [value] * self.dice.randint(0, 1) if blank.most > 1 else value

        return {blank.name: answer(blank) for blank in form.fields}

    def slash(self, user, command, /, **options):
        return self.attempt(user, self.act(command, options))

    def state(self, history=False):
        return self.loop.run_until_complete(self.database.read(lambda s: dump(s, history)))

    def entries(self):
        return self.state(history=True)["entries"]

    def wealth(self):
        state = self.state()
        people = state["blades_characters"]
        return state["crews"][0]["coin"] + sum(who["coin"] + who["stash"] for who in people)

    @rule(user=players, amount=st.integers(1, 5), source=purses, to=purses)
    def move_coin(self, user, amount, source, to):
        before = self.wealth()
        moved = self.slash(user, "crew coin", amount=amount, source=source, to=to)
        # The published rules themselves take two stash for each coin drawn.
        assert self.wealth() == before - amount * (moved and source == "stash")

    @rule(
        target_name=factions,
        noise=st.sampled_from(["quiet", "loud", "wild"]),
        status=st.integers(-2, 0),
    )
    def pay_off(self, target_name, noise, status):
        self.must(GM, "score payoff", target=target_name, noise=noise, status=status)

    @rule(target_name=factions, user=players, weight=st.integers(0, 7))
    def set_out(self, target_name, user, weight):
        self.slash(user, "roll gather", action="sway", position="controlled" if weight else None)
        self.must(GM, "score start", target=target_name)
        self.slash(user, "score item", name=f"Crate ({weight})")

    @rule(user=players, activity=st.sampled_from(ACTIVITIES), pay=payments)
    def take_an_activity(self, user, activity, pay):
        self.slash(user, f"downtime {activity[0]}", pay=pay, **activity[1])

    @rule(
        command=st.sampled_from(
            [
                *("score entanglement", "downtime start", "downtime end", "faction turn"),
                *("session end", "crew incarcerate", "crew tier", "downtime status"),
            ]
        )
    )
    def run_the_table(self, command):
        self.slash(GM, command)

    @rule(command=st.sampled_from(["seize", "lose", "delete"]), name=claims)
    def fight_over_a_claim(self, command, name):
        self.slash(GM, f"claim {command}", name=name)

    @rule(name=factions, amount=st.integers(1, 9), route=st.sampled_from(["patron", "exploit"]))
    def weaken_and_rise(self, name, amount, route):
        self.slash(GM, "faction weaken", name=name, amount=amount)
        self.slash(GM, "crew tier", route=route, faction=name)

    @rule(lost=st.integers(0, 14))
    def lose_hold(self, lost):
        self.slash(GM, "crew set", hold_lost=lost)

    @rule(user=players, choice=st.sampled_from([("insight", ""), ("playbook", "Daring")]))
    def advance(self, user, choice):
        self.slash(user, "advance", track=choice[0], choice=choice[1])
        self.slash(GM, "advance", track="crew", choice="Vault", kind="ability")

    @rule(presses_made=st.lists(st.tuples(st.integers(1, 3), st.integers(0, 99)), min_size=3))
    def press_what_is_offered(self, presses_made):
        for user, which in presses_made[:8] if self.offered else ():
            control = self.offered[-1 - which % min(len(self.offered), 8)]
            picked = (
                []
                if isinstance(control, Button)
                else [control.choices[which % len(control.choices)].value]
            )
            self.press(user, control.target, picked)

    def press(self, user, target, picked, fields=None):
        press = handlers.HANDLERS[target.handler]
        arguments = [str(each) for each in (*target.arguments, *picked)]
        needs = press.needs

        def play(table):
            return handlers.call(press.function, [table], arguments, fields or {})

        self.attempt(user, Request(press.name, play, needs, press.mode == "writes"))

    @rule(back=st.integers(0, 5))
    def undo_out_of_order(self, back):
        number = len(self.entries()) - back
        if number > self.first_entry:
            self.slash(GM, "undo", entry=str(number))

    @invariant()
    def every_value_is_in_its_range(self):
        state = self.state()
        (crew,) = state["crews"]
        assert 0 <= crew["heat"] <= 9
        assert 0 <= crew["wanted"] <= 4
        assert min(crew[column] for column in ("tier", "rep", "coin", "xp", "hold_lost")) >= 0
        assert "0.3" in self.game or crew["rep"] <= 12
        for faction in state["factions"]:
            assert -3 <= faction["status"] <= 3
            assert faction["tier"] >= 0
            assert faction["hold"] >= (-2 if faction["tier"] else -3)
        for who in state["blades_characters"]:
            assert 0 <= who["stress"] < 9
            assert 0 <= who["healing"] < 4
            assert min(who["coin"], who["stash"], who["playbook_xp"]) >= 0
            taken = [
                each for each in state["activities_taken"] if each["character_id"] == who["id"]
            ]
            assert sum(each["paid"] is None and not each["spare"] for each in taken) <= 2
        assert all(rating["value"] >= 0 for rating in state["ratings"])
        # One from Calculating, and one from All Hands.
        assert sum(each["spare"] for each in state["activities_taken"]) <= 2
        sheet = self.must(VEX, "crew show").replies[0].result.report
        holds = [fact.value for fact in sheet.facts if getattr(fact, "label", "") == "Hold"]
        # At −3 a Tier is lost, but Tier 0 has none to lose.
        assert all(hold >= (-2 if crew["tier"] else -3) for hold in holds)

    def teardown(self):
        try:
            for entry in reversed(self.entries()[self.first_entry :]):
                if entry["status"] == "live":
                    self.must(GM, "undo", entry=str(entry["number"]))
            assert self.state() == self.start
        finally:
            self.loop.run_until_complete(self.database.close())
            self.loop.close()


@pytest.mark.parametrize("game", ["blades-0.3", "blades"])
@pytest.mark.slow
def test_random_play_keeps_its_ranges_and_its_coin_and_can_all_be_undone(
    game, migrated_file, tmp_path
):

    def fresh():
        file = shutil.copy(migrated_file, tmp_path / f"{uuid4()}.db")
        return Play(f"sqlite+aiosqlite:///{file}", game)

    run_state_machine_as_test(fresh, settings=settings(max_examples=8, stateful_step_count=30))


IN_A_SCORE = [
    ("roll prepare", {"action": "prowl", "clock": "Wall"}),
    ("roll prepare", {"action": "sway", "position": "desperate"}),
    ("roll group", {"action": "prowl"}),
    ("roll setup", {"action": "sway"}),
    ("roll action", {"action": "prowl", "position": "controlled", "clock": "Wall"}),
    ("roll cohort", {"name": "Thugs"}),
    ("consequence", {"kind": "harm", "level": 2}),
    ("consequence", {"kind": "position"}),
    ("consequence", {"kind": "complication", "clock": "Alert", "heat": 1}),
    ("resist", {}),
    ("stress", {"amount": 3}),
    ("harm add", {"level": 2, "text": "Cut"}),
    ("character set", {"sheet": "prowl 3, stress 1"}),
    ("ability add", {"name": "Tough as Nails"}),
    ("ability remove", {"name": "Ambush"}),
    ("crew upgrade", {"name": "Forged in the Fire"}),
    ("clock tick", {"name": "Wall"}),
    ("roll engagement", {}),
    ("undo", {}),
    ("undo", {}),
]


def open_cards(session):
    table = follow.public_context(session, session.scalar(select(Campaign)))
    rows = table.all(CardRow, CardRow.status == CardStatus.OPEN)
    return [
        (
            row.kind,
            row.campaign_id,
            row.message_id,
            card_messages.draw(table, cards.load(table, row)),
        )
        for row in rows
    ]


def reading(message):
    """Its words and its controls, but for whom it pinged on arriving."""
    words = [
        line for line in raw_text(message).splitlines() if not re.fullmatch(r"(<@\d+> ?)+", line)
    ]
    buttons = [(each["label"], each["custom_id"]) for each in parts_of(message, BUTTON)]
    return words, buttons, [[o["label"] for o in m["options"]] for m in parts_of(message, MENU)]


async def one_step(club, pick, seats, replies, command):
    """The command, or with none a press on one of these replies."""
    seat = pick(seats)
    offered = [
        pair for reply in replies for pair in (*reply.controls(BUTTON), *reply.controls(MENU))
    ]
    offered = [(message, control) for message, control in offered if not control.get("disabled")]
    if offered and not command:
        message, control = pick(offered)
        if control["type"] == BUTTON:
            return await seat.actor.click(message, custom_id=control["custom_id"])
        picked = [pick(control["options"])["value"]]
        return await seat.actor.select(message, picked, custom_id=control["custom_id"])
    name, options = command or pick(IN_A_SCORE)
    if any(option.name == "character" for option in COMMANDS[name].options):
        options = {"character": pick(["Vex", "Rook"]), **options}
    return await club.gm.actor.slash(club.channel, name, **options)


@pytest.mark.parametrize(("game", "seed"), [("blades-0.3", 1), ("blades", 2)])
@pytest.mark.slow
@pytest.mark.usefixtures("checked_cache")
async def test_after_any_step_each_open_cards_message_is_its_view_now(database_url, game, seed):
    async with open_club(database_url, RandomDice(seed)) as club:
        gm, pick, seen = club.gm, random.Random(seed).choice, set()
        await club.start(game)
        sheet = "prowl 2, sway 1, trauma boxes 9"
        vex = await club.player("Vex", sheet, abilities="Ambush, Daredevil, Battleborn, Leader")
        rook = await club.player("Rook", sheet, abilities="Ambush, Foresight, Mastermind")
        for name, options in (
            ("crew create", {"name": "Wicks"}),
            ("crew cohort", {"name": "Thugs", "kind": "gang"}),
            ("clock create", {"name": "Wall", "segments": 24}),
            ("clock create", {"name": "Alert", "segments": 24, "kind": "danger"}),
            ("score start", {}),
        ):
            await gm.actor.slash(club.channel, name, **options)
        pressable = []
        commands = random.Random(seed).sample(IN_A_SCORE, len(IN_A_SCORE))
        for command in [step for each in commands for step in (each, None, None, None, None)]:
            await one_step(club, pick, [gm, vex, rook], pressable[-3:], command)
            pressable = []
            for kind, campaign_id, message_id, view in await club.database.read(open_cards):
                stored = club.env.backend.get_message(club.channel.id, message_id)
                pressable.append(Reply.of(club, message := ResponseMessage(club.env, stored)))
                due, *_ = await messages.render(
                    campaign_id, (await shown(view)).public(), kept=True
                )
                drawn = SimpleNamespace(content="", embeds=[], components=due.view.to_components())
                assert reading(message) == reading(drawn)
                seen.add(kind)
        assert seen >= {"roll", "group", "consequence"}
