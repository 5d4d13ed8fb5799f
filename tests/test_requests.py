"""The bot asks little of Discord: no edit that must fail or that changes nothing."""

import discord
import pytest
from sqlalchemy import update

from bot.store.pins import PostedDigests

EDIT = ("PATCH", "/channels/*/messages/*")
HOUR = 3_600


def edits(club):
    """The edits that were tried by way of a channel."""
    requests = club.env.http_requests
    return [r for r in requests if r.method == "PATCH" and r.path.startswith("/channels")]


@pytest.fixture
async def posted(club, gm, vex, rook):
    """A board, two sheets, the party and an open card."""
    await gm.slash("clock create", name="Wall", segments=24)
    found = {
        "board": await gm.slash("clock board"),
        "vex": await vex.slash("character show"),
        "rook": await rook.slash("character show"),
        "party": await gm.slash("party"),
        "card": await vex.slash("roll prepare", action="prowl"),
    }
    club.env.http_requests.clear()
    return found


async def play(gm, vex, rounds):
    for number in range(rounds):
        await gm.slash("clock tick", name="Wall")
        await vex.slash("stress", amount=-1 if number % 2 else 2)


async def test_no_edit_is_tried_that_the_permissions_rule_out(club, gm, vex, posted):
    club.wire.deny(club.channel, "view_channel")
    await play(gm, vex, 5)
    assert not edits(club)
    club.wire.allow(club.channel)
    await vex.slash("log")
    posted["board"].says("Wall 5/24")
    posted["vex"].says("Stress 4/9")


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 50083)])
async def test_a_channel_refuses_three_edits_an_hour_at_most(club, gm, vex, posted, status, code):
    club.env.inject_error(*EDIT, status=status, code=code, times=None)
    await play(gm, vex, 5)
    assert len(edits(club)) == 3
    club.env.backend.faults.clear()
    await club.env.advance_time(HOUR + 1)
    await gm.slash("clock tick", name="Wall")
    posted["board"].says("Wall 6/24")
    posted["vex"].says("Stress 4/9")


async def test_play_elsewhere_is_no_sign_that_a_channel_has_changed(club, gm, vex, posted):
    club.wire.deny(club.channel, "view_channel")
    other = club.guild.create_text_channel("other")
    await play(gm.at(other), vex.at(other), 5)
    assert len(edits(club)) == 1


async def test_play_elsewhere_tries_a_refusing_channel_again_after_an_hour(club, gm, posted):
    elsewhere = gm.at(club.guild.create_text_channel("other"))
    club.env.inject_error(*EDIT, status=403, code=50001)
    for _ in range(2):
        await elsewhere.slash("clock tick", name="Wall")
    posted["board"].says("Wall 0/24")
    await club.env.advance_time(HOUR + 1)
    await elsewhere.slash("clock tick", name="Wall")
    posted["board"].says("Wall 3/24")


async def test_a_thread_catches_up_when_it_is_unarchived(club, gm, campaign):
    await gm.slash("clock create", name="Wall")
    with club.env._bot_scope():
        parent = club.bot.get_channel(club.channel.id)
        thread = await parent.create_thread(name="Side", type=discord.ChannelType.public_thread)
    await club.env.settle()
    board = await gm.at(club.channel.threads[0]).slash("clock board")
    await thread.edit(archived=True)
    club.env.inject_error(*EDIT, status=400, code=50083, times=None)
    for _ in range(2):
        await gm.slash("clock tick", name="Wall")
    board.says("Wall 0/4")
    club.env.backend.faults.clear()
    await thread.edit(archived=False)
    await club.env.settle()
    board.says("Wall 2/4")


async def test_a_restart_edits_only_what_has_changed(club, gm, posted):
    await club.restart()
    await gm.slash("clock tick", name="Wall")
    edited = {int(request.path.rpartition("/")[2]) for request in edits(club)}
    assert posted["board"].says("Wall 1/24").messages[0].id in edited
    assert not edited & {posted[name].messages[0].id for name in ("vex", "rook", "party")}


async def test_digests_from_before_a_lost_edit_are_not_trusted(club, gm, vex, posted):
    """The edit for a command went out, and a kill came before its digest was stored."""
    await club.env.advance_time(61)
    (before,) = await club.database.read(lambda s: s.query(PostedDigests).all())
    await vex.slash("stress", amount=1)
    await club.restart()
    stored = {"digests": before.digests, "last_entry": before.last_entry}
    await club.execute(update(PostedDigests).values(stored))
    await vex.slash("undo")
    posted["vex"].says("Stress 0/9")


async def test_a_burst_of_changes_makes_one_edit(club, gm, posted, monkeypatch):
    monkeypatch.setattr(club.bot.responder.updater, "burst_seconds", 1.5)
    for _ in range(4):
        await gm.slash("clock tick", name="Wall")
    assert not edits(club)
    await club.env.advance_time(2)
    posted["board"].says("Wall 4/24")
    assert club.wire.edits[posted["board"].messages[0].id] == 1


async def test_stopping_makes_the_edits_that_were_due(club, gm, posted, monkeypatch):
    monkeypatch.setattr(club.bot.responder.updater, "burst_seconds", 1.5)
    await gm.slash("clock tick", name="Wall")
    await club.bot.responder.close()
    posted["board"].says("Wall 1/24")


async def test_an_edit_uploads_only_the_pictures_that_changed(gm, campaign):
    await gm.slash("clock create", name="Wall")
    clock = await gm.slash("clock show", name="Wall")
    board = await gm.slash("clock board")

    def uploaded(reply):
        return [file.id for file in reply.messages[0].attachments]

    before = uploaded(board), uploaded(clock)
    await gm.slash("clock create", name="Trust", segments=8, filled=3, hide_progress=True)
    assert uploaded(board.says("Trust ?/8")) == before[0]
    await gm.click(clock, "+1")
    assert uploaded(board.says("Wall 1/4")) != before[0]
    assert uploaded(clock) != before[1]


async def test_stress_harm_and_coin_change_a_sheets_text_and_not_its_picture(club, vex):
    sheet = await vex.slash("character show")
    uploaded = club.wire.uploaded
    await vex.slash("character set", sheet="stress 3, coin 2")
    await vex.slash("harm add", level=1, text="Cut")
    assert sheet.says("Stress 3/9", "Coin 2", "Cut").pictures
    assert club.wire.uploaded == uploaded
    await vex.slash("character set", sheet="hunt 2")
    assert club.wire.uploaded > uploaded


async def test_a_press_keeps_the_pictures_of_its_card(club, gm, vex):
    await gm.slash("clock create", name="Wall")
    rolled = await vex.slash("roll action", action="prowl", clock="Wall", faces=[4, 1])
    uploaded = club.wire.uploaded
    await gm.click(rolled, "No consequence")
    assert rolled.says("No consequence.").pictures == ["Dice: 4, 1", "A clock face: Wall 2/4"]
    assert club.wire.uploaded == uploaded


async def test_pictures_are_uploaded_again_where_discord_will_not_keep_them(club, gm, vex):
    club.wire.keeps_pictures = False
    for _ in range(3):
        rolled = await vex.slash("roll action", action="prowl", faces=[4, 1])
        pressed = await gm.click(rolled, "No consequence")
        assert rolled.says("No consequence.").pictures == ["Dice: 4, 1"]
        assert [each.id for each in pressed.messages] == [rolled.messages[0].id]
    assert club.wire.refused_keeping == 1


async def test_a_press_never_waits_behind_a_slow_edit_of_its_card(club, vex, rook):
    card = await vex.slash("roll group", action="prowl")
    await club.wire.overtake(
        EDIT,
        vex.actor.slash(club.channel, "character rename", name="Wren"),
        rook.clicking(card, "Join"),
    )
    card.says("Wren", "Rook")


@pytest.mark.parametrize("later", ["log", "roll dice"])
async def test_any_later_command_mends_what_a_network_error_left(club, gm, posted, later):
    club.env.inject_error(*EDIT, status=503, times=None)
    await gm.slash("clock tick", name="Wall")
    await club.env.advance_time(HOUR)
    assert len(edits(club)) <= 8
    club.env.backend.faults.clear()
    posted["board"].says("Wall 0/24")
    await gm.slash(later, **({} if later == "log" else {"expression": "1d6", "faces": [1]}))
    posted["board"].says("Wall 1/24")


async def test_an_edit_whose_connection_was_lost_is_made_again_unprompted(club, gm, posted):
    club.wire.drops_edits = True
    await gm.slash("clock tick", name="Wall")
    club.wire.drops_edits = False
    posted["board"].says("Wall 0/24")
    await club.env.advance_time(31)
    posted["board"].says("Wall 1/24")


async def test_a_ping_says_what_is_wanted(gm, vex):
    card = await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    ((user_id, words),) = card.notifications
    assert user_id == vex.id
    assert words.startswith(f"<@{vex.id}> Vex has a consequence to answer.")
    assert card.title in words
    assert len(card.messages) == 1
    await vex.click(card, "Take it")


async def test_a_card_is_sent_anew_if_its_ping_cannot_be_edited(club, gm, vex):
    club.env.inject_error("PATCH", "/webhooks/*", status=503)
    sent = await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    assert sent.pinged == [vex.id]
    await vex.slash("stress", amount=8)
    assert "trauma risk 0%" not in sent.part(1)


async def test_a_roll_is_shown_without_pictures_where_they_are_not_permitted(club, vex):
    sheet = await vex.slash("character show")
    club.wire.deny(club.channel, "attach_files")
    rolled = await vex.slash("roll action", action="prowl", push="die", faces=[6, 1, 1])
    assert not rolled.says("Success").pictures
    assert not sheet.says("Stress 2/9").pictures
    club.wire.allow(club.channel)
    assert (await vex.slash("roll action", action="prowl", faces=[6, 1])).pictures


async def test_a_roll_is_shown_without_pictures_where_uploads_are_off(club, vex):
    club.wire.refuse_uploads()
    for _ in range(3):
        rolled = await vex.slash("roll action", action="prowl", faces=[6, 1])
        assert not rolled.says("Success").pictures
    assert club.wire.refused_uploads == 1


async def test_a_roll_is_shown_without_pictures_that_are_too_large(club, vex):
    club.wire.refuse_uploads(status=413, code=40005)
    rolled = await vex.slash("roll action", action="prowl", faces=[6, 1])
    assert not rolled.says("Success").pictures


async def test_a_roll_that_pings_is_shown_whole_where_uploads_are_off(club, vex, rook):
    club.wire.refuse_uploads()
    rolled = await vex.slash("roll action", action="prowl", assist="Rook", faces=[6, 1, 1])
    assert rolled.says("Success").pinged == [rook.id]
    assert len(rolled.messages) == 1


async def test_a_file_that_is_refused_is_said_to_be(club, gm, campaign):
    club.wire.refuse_uploads()
    assert not (await gm.slash("campaign export")).says("refused the file", "Attach Files").files


async def test_a_new_score_edits_only_the_latest_of_the_rolls_that_it_closes(club, gm, vex):
    rolls = [await vex.slash("roll action", action="prowl", faces=[4, 1]) for _ in range(8)]
    await gm.slash("score start")
    assert ["No consequence" in roll.buttons for roll in rolls] == [True] * 5 + [False] * 3
    await club.refused(gm.click(rolls[0], "No consequence"), "out of date")
    assert "No consequence" not in rolls[0].buttons
