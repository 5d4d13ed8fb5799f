"""How a reply looks: a container, its dice, its tappable commands, and its pages."""

import random
import re

from hypothesis import given
from hypothesis import strategies as st

from bot.play.core import marks
from bot.play.core.facts import ClockFace, Dice, Gauge, Line, Note, Readings
from bot.play.core.report import Button, Ping, Report, Section, Target
from bot.ui import layout, messages, text
from bot.ui.presenters import Shown
from tests.replies import CONTAINER, parts_of


async def test_a_result_is_its_outcome_then_its_dice_then_small_workings(vex):
    rolled = await vex.slash("roll action", action="prowl", faces=[2, 5])
    (container,) = parts_of(rolled.messages[0], CONTAINER)
    head, picture, workings, *_ = container["components"]
    assert re.match(r"-# .*Vex.*\n## Partial success", head["content"])
    assert picture["items"][0]["description"] == "Dice: 2, 5"
    assert workings["content"].startswith("-# 🎲 2 **[5]**")
    mixed = await vex.slash("roll dice", expression="2d20kh1 + 1d4", faces=[3, 17, 2])
    assert mixed.pictures == ["Dice: 3, 17, 2"]
    other = await vex.slash("roll dice", expression="2d20kl1 + 1d4", faces=[3, 17, 2])
    assert mixed.files != other.files
    assert not (await vex.slash("roll dice", expression="40d6", faces=[1] * 40)).pictures


async def test_a_secret_roll_outside_a_campaign_is_revealed(gm):
    secret = await gm.slash("roll dice", expression="1d20", secret=True, faces=[17])
    assert (await gm.click(secret, "Reveal")).titles[1] == "17"


async def test_commands_can_be_tapped_and_a_note_stays_as_typed(club, gm):
    ids = {each["name"]: each["id"] for each in club.env.backend.commands[None].values()}
    refusal = await club.refused(gm.slash("clock list"))
    assert f"</campaign create:{ids['campaign']}>" in refusal.raw
    made = await club.start("blades")
    assert f"</help:{ids['help']}> " in made.raw
    refusal = await club.refused(gm.slash("crew set", coin=1))
    assert f"</crew create:{ids['crew']}> `name:" in refusal.raw
    ann = club.member("ann")
    typed = f"<@{ann.id}> <:big_grin:123> <#{club.channel.id}> https://example.com/a_b_/log /log"
    rolled = await gm.slash("roll dice", expression="1d6", note=f"{typed} *x* @everyone", faces=[1])
    assert f"{typed} \\*x\\*" in rolled.raw
    assert not rolled.pinged


async def test_a_kept_message_that_is_too_long_has_a_button_to_the_whole(
    club, gm, vex, monkeypatch
):
    monkeypatch.setattr(layout, "CHARACTERS", 400)
    await gm.slash("clock create", name="Secret", hidden=True)
    board = await gm.slash("clock board")
    assert not board.buttons
    for number in range(5):
        await gm.slash("clock create", name=f"{'a' * 70} {number}")
    assert "4 0/4" not in board
    whole = (await vex.click(board, "Read it all")).says("0 0/4", "4 0/4")
    assert whole.private
    assert "Secret" not in whole


async def test_any_report_fits_discords_limits_and_loses_nothing():
    rng = random.Random(3)

    def facts(count):
        for _ in range(count):
            word, filler = f"w{len(words)}w", rng.choice(["* ", "🎲", "\n", "\\"])
            words.append(word)
            said = filler * rng.choice([0, 5, 5, 400, 3_000]) + f" {word}"
            yield rng.choice([Line(said), Line(said, "aside"), Note(said, 1)])

    for _ in range(40):
        words = []
        report = Report(
            "*" * 300,
            [*facts(rng.randrange(6)), Dice((6, 2), (0,), sides=6), *facts(rng.randrange(6))],
            "_" * 300,
            sections=[Section("H", list(facts(1))) for _ in range(rng.choice([0, 3, 40]))],
            controls=[Button("B", Target("p", (n,))) for n in range(rng.choice([0, 25]))],
            footer="~" * 500,
            pings=[Ping(2**62 + n) for n in range(rng.choice([0, 30]))],
        )
        said = ""
        for message in await messages.render(1, Shown(report, portrait="https://example.com/a")):
            parts = list(message.view.walk_children())
            page = "".join(getattr(part, "content", "") for part in parts)
            assert len(parts) <= 40
            assert 0 < text.length(page) <= 4_000
            said += page
        assert sorted(re.findall(r"w\d+w", said)) == sorted(words)


def test_no_number_is_left_to_wrap_away_from_its_label():
    gauges = tuple(Gauge(f"{name} xp", 0, 6) for name in ("Insight", "Prowess", "Resolve"))
    assert text.line(Readings(gauges)) == "Insight xp 0/6 · Prowess xp 0/6\nResolve xp 0/6"
    facts = [
        Gauge("Stress", 4, 9, 2, owner="Seraphina Blackwood-Vane"),
        Gauge("Crew xp", 10, 10, 1, why="for a daring theft"),
        ClockFace("The old vault", 0, 4, "progress", why="2 ticks on a 4+"),
        Line(f"3.5 stress on average, trauma risk 0%. {marks.code('sheet:prowl 2')}"),
        Note("room 4", 1),
    ]
    assert [line.replace("\N{NO-BREAK SPACE}", "_") for line in text.lines(facts)] == [
        "Seraphina Blackwood-Vane: **Stress_4/9**_(+2)",
        "**Crew xp_10/10**_(+1, for a daring theft)",
        "**The old vault_0/4** ▱▱▱▱ (2_ticks_on_a_4+)",
        "3.5_stress on average, trauma risk_0%. `sheet:prowl 2`",
        "> room 4",
    ]


async def test_a_sheet_line_copied_from_a_reply_is_read(vex):
    line = (
        "Stress\N{NO-BREAK SPACE}4/9\N{NO-BREAK SPACE}▰▰▰▰▱▱▱▱▱ · Playbook xp\N{NO-BREAK SPACE}3/8"
    )
    (await vex.slash("character set", sheet=line)).says("Stress 4/9", "Playbook xp 3/8")


@given(st.lists(st.sampled_from([*"\\*~`|[<>#-_/ a1\n", "/log", "http://1"]), max_size=5))
def test_text_that_skips_the_escaper_has_nothing_for_it_to_find(pieces):
    words = "".join(pieces)
    if any(each.search(words) for each in (text._MARKUP, text._AS_TYPED, text._COMMAND)):
        assert text._SPECIAL.search(words)
