import discord
import pytest
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import update

from bot.cogs.retention import Retention
from bot.hosting import backups
from bot.settings import Settings
from bot.store.campaigns import Campaign
from bot.store.journal import Entry

DAY = 24 * 60 * 60

pytestmark = [pytest.mark.own_bot, pytest.mark.usefixtures("thirty_days", "vex")]


@pytest.fixture
def thirty_days(monkeypatch):
    monkeypatch.setenv("DELETE_AFTER_DAYS", "30")


async def wait(club, seconds):
    # Or a month would be spent looking for reminders every ten minutes.
    await club.bot.remove_cog("Reminders")
    await club.env.advance_time(seconds)


async def campaigns(club):
    return [row["name"] for row in (await club.dump())["campaigns"]]


async def removed_in_2020(club, guild_id):
    long_ago = club.env.now().replace(year=2020)
    await club.execute(update(Entry).values(at=long_ago))
    left = {"guild_id": guild_id, "bot_seen": True, "left_at": long_ago}
    await club.execute(update(Campaign).values(left))


async def gateway(club, event, **more):
    """Tell the bot of its server, which SimCord itself keeps as it is."""
    backend = club.env.backend
    if event == "GUILD_CREATE":
        more = guild_create_payload(backend, backend.get_guild(club.guild.id)) | more
    backend.emit(event, {"id": str(club.guild.id), **more})
    await club.env.settle()


async def test_campaigns_go_thirty_days_after_the_bot_is_removed(club):
    await club.another_server()[2].slash("campaign create", name="Other", game="blades")
    await gateway(club, "GUILD_DELETE")
    await wait(club, 30 * DAY - 60)
    assert await campaigns(club) == ["Ash and Tallow", "Other"]
    await wait(club, DAY)
    assert await campaigns(club) == ["Other"]
    stored = await club.dump(history=True)
    assert {row.get("campaign_id", 2) for rows in stored.values() for row in rows} == {2}


async def test_by_default_nothing_is_deleted(club, monkeypatch):
    monkeypatch.delenv("DELETE_AFTER_DAYS")
    await club.restart()
    await gateway(club, "GUILD_DELETE")
    await club.execute(update(Campaign).values(guild_id=1 << 50))
    await wait(club, 100 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]


async def test_a_server_that_never_had_the_bots_user_keeps_its_campaigns(club):
    await club.execute(update(Campaign).values(guild_id=1 << 50))
    await club.restart()
    await wait(club, 35 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]


async def test_play_after_a_removal_keeps_every_campaign_of_the_server(club, gm, vex):
    old = club.guild.create_text_channel("old")
    await gm.at(old).slash("campaign create", name="Idle", game="blades")
    await gateway(club, "GUILD_DELETE")
    await wait(club, 20 * DAY)
    await vex.slash("roll dice", expression="d6", faces=[3])
    await wait(club, 35 * DAY)
    assert await campaigns(club) == ["Ash and Tallow", "Idle"]


async def test_an_erasure_is_not_play(club, vex):
    (await vex.slash("privacy show")).says("for 30 days after its server removes the bot")
    await gateway(club, "GUILD_DELETE")
    await wait(club, 29 * DAY)
    await vex.click(await vex.slash("privacy erase"), "Erase")
    await wait(club, 2 * DAY)
    assert await campaigns(club) == []


async def test_a_restore_starts_the_count_again(club, database_url, tmp_path):
    await removed_in_2020(club, 1 << 50)
    settings = Settings(database_url=database_url, _env_file=None)
    await backups.backup(settings, tmp_path / "old.db")
    await club.restart()
    assert await campaigns(club) == []
    await club.bot.database.close()
    await club.database.close()
    await backups.restore(settings, tmp_path / "old.db")
    await club.restart()
    await wait(club, 29 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]
    await wait(club, 2 * DAY)
    assert await campaigns(club) == []


async def test_an_outage_is_not_a_removal(club):
    await gateway(club, "GUILD_DELETE", unavailable=True)
    await wait(club, 32 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]


@pytest.mark.parametrize("unavailable", [None, False])
async def test_rejoining_calls_it_off_and_leaving_again_starts_afresh(club, unavailable):
    await gateway(club, "GUILD_DELETE")
    await wait(club, 29 * DAY)
    await gateway(club, "GUILD_CREATE", unavailable=unavailable)
    await wait(club, 2 * DAY)
    await gateway(club, "GUILD_DELETE")
    await wait(club, 29 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]


async def test_a_removal_while_offline_is_noticed_at_the_next_start(club):
    await wait(club, DAY)
    await club.execute(update(Campaign).values(guild_id=1 << 50))
    await club.restart()
    await wait(club, 29 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]
    await wait(club, 2 * DAY)
    assert await campaigns(club) == []


async def test_an_invitation_while_offline_is_noticed_before_anything_is_deleted(club):
    await removed_in_2020(club, club.guild.id)
    await club.restart()
    assert [row["left_at"] for row in (await club.dump())["campaigns"]] == [None]


@pytest.mark.parametrize(("shard", "left"), [(0, ["Ash and Tallow"]), (1, [])])
async def test_a_process_judges_only_the_servers_of_its_own_shards(club, shard, left):
    class Sharded(discord.AutoShardedClient):
        def is_ready(self):
            return True

    await removed_in_2020(club, (1 << 50) + (1 << 22))  # A server of shard 1.
    client = Sharded(intents=discord.Intents.none(), shard_count=2, shard_ids=[shard])
    await Retention(client, club.database, 30).sweep()
    assert await campaigns(club) == left
