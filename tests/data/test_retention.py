import discord
import pytest
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import update

from bot.cogs.retention import Retention
from bot.store.campaigns import Campaign

DAY = 24 * 60 * 60

pytestmark = pytest.mark.usefixtures("vex")


async def wait(club, seconds):
    # Or a month would be spent looking for reminders every ten minutes.
    await club.bot.remove_cog("Reminders")
    await club.env.advance_time(seconds)


async def campaigns(club):
    return [row["name"] for row in (await club.dump())["campaigns"]]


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


async def test_a_campaign_in_play_is_kept_where_the_bot_is_no_member(club, gm, vex):
    await gm.at(club.guild.create_text_channel("old")).slash(
        "campaign create", name="Idle", game="blades"
    )
    await gateway(club, "GUILD_DELETE")
    await wait(club, 20 * DAY)
    await vex.slash("roll dice", expression="d6", faces=[3])
    await wait(club, 29 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]
    await vex.click(await vex.slash("privacy erase"), "Erase")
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
    await club.database.execute(update(Campaign).values(guild_id=1 << 50))
    await club.restart()
    await wait(club, 29 * DAY)
    assert await campaigns(club) == ["Ash and Tallow"]
    await wait(club, 2 * DAY)
    assert await campaigns(club) == []


async def test_an_invitation_while_offline_is_noticed_before_anything_is_deleted(club):
    long_ago = club.env.now().replace(year=2020)
    await club.database.execute(update(Campaign).values(left_at=long_ago))
    await club.restart()
    assert [row["left_at"] for row in (await club.dump())["campaigns"]] == [None]


@pytest.mark.parametrize(("shard", "left"), [(0, ["Ash and Tallow"]), (1, [])])
async def test_a_process_judges_only_the_servers_of_its_own_shards(club, shard, left):
    class Sharded(discord.AutoShardedClient):
        def is_ready(self):
            return True

    long_ago, of_shard_one = club.env.now().replace(year=2020), (1 << 50) + (1 << 22)
    await club.database.execute(update(Campaign).values(guild_id=of_shard_one, left_at=long_ago))
    client = Sharded(intents=discord.Intents.none(), shard_count=2, shard_ids=[shard])
    await Retention(client, club.database).sweep()
    assert await campaigns(club) == left
