"""Nobody has more than their share under way, and slow work says that it is."""

import asyncio

from bot.cogs.core import responder
from tests.club import raw_text


async def test_a_member_has_twenty_commands_under_way_at_most(club, gm, vex):
    await gm.slash("clock create", name="Wall", segments=24)
    ticks = (gm.actor.slash(club.channel, "clock tick", name="Wall") for _ in range(23))
    *own, other = await club.at_once(*ticks, vex.actor.slash(club.channel, "stress", amount=1))
    refused = [reply for reply in own if "20 commands under way" in reply]
    assert [reply.private for reply in refused] == [True] * 3
    other.says("Stress 1/9")
    (await gm.slash("clock tick", name="Wall")).says("Wall 21/24")


async def test_a_queue_too_long_for_a_token_refuses_all_but_autocomplete(
    club, gm, vex, monkeypatch
):
    monkeypatch.setattr(club.bot.database, "backlog", lambda: 900)
    await club.refused(vex.slash("stress", amount=1), "Try in a few minutes", "Nothing was changed")
    assert await gm.offers("stress", "character") == ["Vex"]


async def test_slow_work_says_that_it_is_under_way_until_it_is_done(club, gm, vex, monkeypatch):
    clock = await gm.slash("clock create", name="Wall")
    perform, seen = responder.perform, []

    def on_screen():
        return "\n".join(map(raw_text, club.channel.history(viewer=gm.actor)))

    async def slow(*arguments):
        await asyncio.sleep(0.05)
        seen.append(on_screen())
        return await perform(*arguments)

    monkeypatch.setattr(responder, "DEFER_AFTER", 0)
    monkeypatch.setattr(responder, "REASSURE_AFTER", 0.001)
    monkeypatch.setattr(responder, "perform", slow)
    (await gm.slash("roll dice", expression="1d6", faces=[4])).says("4")
    await gm.actor.click(clock.messages[0], label="+1")
    clock.says("Wall 1/4")
    assert [each.count("under way") for each in seen] == [1, 1]
    assert "under way" not in on_screen()


async def test_no_file_is_fetched_for_a_member_without_the_right(club, vex, monkeypatch):
    monkeypatch.setattr("discord.Attachment.read", None)
    await club.refused(vex.slash("campaign import", file=("a.json", b"{}")), "Only its GM")
    await club.refused(vex.slash("pack add", file=("a.toml", b"")), "Only the GM")
