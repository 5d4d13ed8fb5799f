"""A server's loaded rows last between its commands, and never outlast a change."""

import gc
import weakref
from contextlib import contextmanager

import pytest
from sqlalchemy import update

from bot.play.blades import content
from bot.play.core.report import Report
from bot.rules.clocks import ClockKind
from bot.store import sessions
from bot.store.blades.characters import Rating
from bot.store.cache import cache_of
from bot.store.campaigns import Campaign
from bot.store.clocks import Clock
from bot.store.journal import Entry
from tests import kept as checks
from tests.packs.test_packs import GRIT, add
from tests.statements import statements


def reads(sent):
    """PostgreSQL also takes its lock by a SELECT."""
    return sum(n for sql, n in sent.items() if sql.startswith("SELECT") and "set_config" not in sql)


async def rolls(seat, dice):
    await seat.slash("roll action", action="prowl", faces=[6] + [1] * (dice - 1))


@contextmanager
def in_another_process(club):
    """Two processes share nothing but the database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(club.bot.database, "_sessions", sessions.KeptSessions())
        yield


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
        kept.lend("reading", 1, kept=True, writes=False) as read,
        kept.lend("writing", 1, kept=True, writes=True) as written,
    ):
        assert written is not read
    with kept.lend("later", 1, kept=True, writes=False) as later:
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


@pytest.mark.parametrize("game", ["bbow"])
async def test_an_undone_skill_comes_back_with_its_specialisations(club, gm, campaign):
    ada = await club.player("Ada", "knives 4")
    await ada.slash("specialise", skill="knives", name="Throwing")
    await gm.slash("character set", character="Ada", sheet="knives 0")
    await club.restart()
    await ada.slash("character show")
    await gm.slash("undo")
    (await ada.slash("character show")).says("Throwing")


@pytest.fixture
async def annex(club, campaign):
    """The GM's seat in a second campaign, whose rows the bot has loaded."""
    there = club.gm.at(club.guild.create_text_channel("annex"))
    await there.slash("campaign create", name="Second", game="blades")
    await there.slash("clock create", name="Alarm")
    await there.slash("clock tick", name="Alarm")
    return there


async def test_moving_a_campaign_does_not_hide_what_another_process_did_in_it(club, gm, annex):
    with in_another_process(club):
        await annex.slash("clock tick", name="Alarm")
        await annex.slash("clock create", name="Siren")
    await gm.slash("campaign channel", name="Second")
    (await annex.slash("clock tick", name="Alarm")).says("Alarm 3/4")
    (await annex.slash("clock create", name="Bell")).says("Bell 0/4")


async def test_a_gm_removed_by_another_process_cannot_delete_from_elsewhere(club, gm, annex):
    ada = club.member("ada")
    await annex.slash("campaign gm", member=ada)
    await annex.slash("campaign show")
    with in_another_process(club):
        await annex.slash("campaign gm", member=ada, remove=True)
    await club.refused(ada.slash("campaign delete", name="Second"), "Only the GM")


async def test_a_view_that_another_process_posted_is_the_one_kept_current(club, vex):
    await vex.slash("character show")
    await vex.slash("stress", amount=1)
    with in_another_process(club):
        sheet = await vex.slash("character show")
    await vex.slash("stress", amount=1)
    sheet.says("Stress 2/9")


async def test_kept_sheets_let_go_of_a_pack_that_left_its_cache(gm, vex):
    await add(gm, GRIT + "# Only this test has this pack.")
    await vex.slash("stress", amount=1)
    parsed = [weakref.ref(each) for _, each in content._contents.values()]
    ours = [each for each in parsed if "Très têtu" in repr(each())]
    while content._contents:
        content._contents.popitem()
    gc.collect()
    assert ours[-1]() is None


async def test_the_check_notices_a_write_behind_the_session(checked_cache, club, vex):
    await rolls(vex, 2)
    behind = update(Rating).filter_by(name="prowl").values(value=3)
    await club.database.execute(behind)

    def resume(session):
        ((campaign_id, known),) = cache_of(session).versions.items()
        sessions.resume(session, campaign_id, *known)

    with pytest.raises(AssertionError, match="Rating"):
        await club.bot.database.read(resume, guild_id=club.guild.id, kept=True)


def test_the_check_notices_a_row_in_a_result():
    row = Rating(name="prowl", value=2)
    with pytest.raises(AssertionError, match="holds"):
        checks.without_rows(Report, "Prowl", [lambda: row.value])


def test_a_kept_row_holds_plain_values_as_a_loaded_one_does():
    """Otherwise a view's digest would differ after a restart, and its message be edited."""
    assert repr(Clock(kind=ClockKind.DANGER).kind) == "'danger'"
