"""A server's loaded rows last between its commands, and never outlast a change."""

from sqlalchemy import update

from bot.store import sessions
from bot.store.blades.characters import Rating
from bot.store.campaigns import Campaign
from bot.store.journal import Entry
from tests.statements import statements


def reads(sent):
    """PostgreSQL also takes its lock by a SELECT."""
    return sum(n for sql, n in sent.items() if sql.startswith("SELECT") and "set_config" not in sql)


async def rolls(seat, dice):
    await seat.slash("roll action", action="prowl", faces=[6] + [1] * (dice - 1))


async def test_a_second_roll_reads_only_the_campaigns_version(vex):
    await rolls(vex, 2)
    assert reads(await statements(rolls(vex, 2))) == 1


async def test_each_change_and_its_undo_reach_the_next_roll(checked_cache, gm, vex, rook):
    await rolls(vex, 2)
    await vex.slash("character set", sheet="prowl 3")
    await rolls(vex, 3)
    for _ in range(2):
        await gm.slash("undo")
    await rolls(vex, 2)
    await gm.slash("crew create", name="The Lampwicks")
    await rolls(vex, 2)
    await gm.slash("crew set", heat=3)
    await gm.slash("character retire", character="Rook")
    await rolls(vex, 2)
    (await gm.slash("crew show")).says("Heat 3/9")


async def test_another_process_is_noticed_by_its_entry(club, vex):
    await rolls(vex, 2)

    def elsewhere(session):
        session.execute(update(Rating).filter_by(name="prowl").values(value=3))
        last = session.query(Entry).order_by(Entry.number.desc()).first()
        same = {"campaign_id": last.campaign_id, "at": last.at, "act": "edit", "status": "final"}
        session.add(Entry(number=last.number + 1, summary="An edit", changes=[], **same))

    await club.database.write(0, elsewhere)
    await rolls(vex, 3)


async def test_another_process_is_noticed_by_the_version(club, vex):
    await rolls(vex, 2)
    await club.execute(update(Rating).filter_by(name="prowl").values(value=3))
    await rolls(vex, 3)


async def test_a_toggle_raises_the_version_since_it_has_no_entry(club, vex):
    card = await vex.slash("roll prepare", action="prowl")
    (before,) = await club.database.read(lambda session: session.query(Campaign.version).one())
    await vex.click(card, "Push")
    (after,) = await club.database.read(lambda session: session.query(Campaign.version).one())
    assert after == before + 1


async def test_a_refused_command_leaves_nothing_in_the_kept_rows(club, vex):
    await club.refused(vex.slash("character set", sheet="prowl 3, stress 99"), "stress")
    await rolls(vex, 2)


async def test_a_read_that_a_write_overtook_is_not_kept():
    kept = sessions.KeptSessions()
    with (
        kept.lent("reading", 1, kept=True, writes=False) as read,
        kept.lent("writing", 1, kept=True, writes=True) as written,
    ):
        assert written is not read
    with kept.lent("later", 1, kept=True, writes=False) as later:
        assert later is written


async def test_a_typo_does_not_cost_the_kept_rows(club, vex):
    await rolls(vex, 2)
    await club.refused(vex.slash("clock tick", name="Nothing"), "no clock")
    assert reads(await statements(rolls(vex, 2))) == 1


async def test_a_name_follows_a_renaming_and_its_undo(checked_cache, club, gm, vex):
    await gm.slash("clock create", name="Alarm")
    await gm.slash("clock tick", name="Alarm")
    await club.refused(gm.slash("clock tick", name="Siren"), "no clock")
    await gm.slash("clock edit", name="Alarm", new_name="Siren")
    (await gm.slash("clock show", name="Siren")).says("Siren 1/4")
    await club.refused(gm.slash("clock show", name="Alarm"), "no clock")
    await gm.slash("undo")
    (await gm.slash("clock tick", name="Alarm")).says("Alarm 2/4")
