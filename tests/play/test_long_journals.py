"""An undo far back, or hiding a name, searches the journal before it takes the write lock."""

import random

import pytest

from bot.play.core.caller import Caller
from bot.play.core.dispatch import perform
from bot.store import searches
from tests.club import Refused
from tests.tree import COMMANDS


@pytest.fixture
async def made(gm, campaign, monkeypatch):
    """The number of the entry that made a clock, with an unrelated entry after it."""
    monkeypatch.setattr(searches, "MOST_SEARCHED_IN_A_WRITE", 0)
    await gm.slash("clock create", name="Alarm")
    await gm.slash("clock create", name="Vault")
    return "2"


@pytest.fixture
def meanwhile(club, monkeypatch):
    """Play something between the search and the write that follows it."""

    def arrange(play, after=1):
        read, searched = club.bot.database.read, []

        async def interrupted(work, **options):
            answer = await read(work, **options)
            searched.extend([work] if work.__name__.startswith("search") else [])
            if len(searched) == after:
                monkeypatch.setattr(club.bot.database, "read", read)
                await play()
            return answer

        monkeypatch.setattr(club.bot.database, "read", interrupted)

    return arrange


def elsewhere(club, gm, name, /, **options):
    """Play a command without Discord, which would wait for the undo to be answered."""
    caller = Caller(gm.id, 1, club.env.now(), guild_id=club.guild.id)
    return lambda: perform(club.database, random.Random(), caller, COMMANDS[name].act(**options))


async def test_it_undoes_or_names_what_is_in_the_way(club, gm, made):
    await gm.slash("clock tick", name="Alarm")
    await club.refused(gm.slash("undo", entry=made), "later entry #4", "depends on it")
    await gm.slash("undo")
    (await gm.slash("undo", entry=made)).says("Undone", "Alarm")


async def test_an_entry_written_after_the_search_is_in_the_way(club, gm, made, meanwhile):
    meanwhile(elsewhere(club, gm, "clock tick", name="Alarm"))
    with pytest.raises(Refused, match="later entry #4"):
        await gm.slash("undo", entry=made)
    (await gm.slash("clock show", name="Alarm")).says("Alarm 1/4")


async def test_an_obstacle_undone_after_the_search_uncovers_the_next(club, gm, made, meanwhile):
    await gm.slash("clock tick", name="Alarm")
    await gm.slash("clock tick", name="Alarm")
    meanwhile(elsewhere(club, gm, "undo"))
    with pytest.raises(Refused, match="later entry #4"):
        await gm.slash("undo", entry=made)


async def test_hiding_covers_an_entry_written_after_the_search(club, gm, vex, made, meanwhile):
    meanwhile(elsewhere(club, gm, "clock tick", name="Alarm"), after=2)
    await gm.slash("clock edit", name="Alarm", hidden=True)
    (await gm.slash("clock show", name="Alarm")).says("Alarm 1/4")
    assert "Alarm" not in (await vex.slash("log")).says("Vault").text
    await gm.slash("clock edit", name="Alarm", hidden=False)
    (await vex.slash("log")).says("Ticked Alarm")
