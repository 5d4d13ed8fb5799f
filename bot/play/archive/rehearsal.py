"""Tries an archive out in a scratch database, so that the real one never gets one that breaks.

The tables' own constraints judge the rows, and the real sheets and cards judge the rest.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from operator import itemgetter
from typing import Any

from sqlalchemy import CheckConstraint, Connection, create_engine, insert
from sqlalchemy import Table as SqlTable
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from bot.play.archive import imports
from bot.play.archive.layout import Archive
from bot.play.archive.parser import BadFile, quoted
from bot.play.core import acts, cards, presses
from bot.play.core.acts import Act
from bot.play.core.caller import Caller
from bot.play.core.report import Button, Report, Result, Target
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store.base import Base, Row
from bot.store.campaigns import Campaign, Member, Standing
from bot.store.cards import CardRow, CardStatus
from bot.store.characters import Character
from bot.store.journal import Values

log = logging.getLogger(__name__)

_CAMPAIGN = 1
# No file can bar an id below zero.
_GM = Caller(-1, 1, datetime(2000, 1, 1, tzinfo=UTC), guild_id=1)
# Every card is drawn, but only so many have their buttons pressed: open and new ones first.
_MOST_PRESSED = 100


def rehearse(archive: Archive, lay_out: Callable[[object], None]) -> None:
    """`lay_out` does with a result what the ui would, short of sending it."""
    engine = create_engine("sqlite://")
    try:
        with engine.connect() as connection:
            _fill(connection, archive)
            _Stage(connection, lay_out).try_out(archive)
    finally:
        engine.dispose()


def _fill(connection: Connection, archive: Archive) -> None:
    Base.metadata.create_all(connection)
    campaign = {"name": archive.name, "game": archive.game, "last_id": archive.last_id}
    connection.execute(insert(Campaign).values(id=_CAMPAIGN, guild_id=1, folded="", **campaign))
    gm = {"discord_id": _GM.user_id, "standing": Standing.GM}
    connection.execute(insert(Member).values(campaign_id=_CAMPAIGN, id=1, **gm))
    for cls, row, place in archive.each_row():
        for stored, values in imports.as_stored(cls, row):
            try:
                connection.execute(stored.insert(), values | {"campaign_id": _CAMPAIGN})
            except IntegrityError as error:
                raise _broken(str(error.orig), cls, stored, row, place) from None
    connection.commit()


def _broken(error: str, cls: type[Row], stored: SqlTable, row: Values, place: str) -> BadFile:
    for check in stored.constraints:
        if isinstance(check, CheckConstraint) and error.endswith(f": {check.name}"):
            rule, column = str(check.sqltext), str(check.name).removeprefix(f"ck_{stored.name}_")
            if column not in row:
                return BadFile(f"this breaks the rule {rule}", place)
            allowed = rule.replace(" BETWEEN ", " must be from ").replace(" AND ", " to ")
            allowed = allowed.replace(" IN ", " must be one of ").replace("'", "")
            return BadFile(f"{allowed}, not {quoted(row[column])}", f"{place}.{column}")
    if ".folded" in error and "name" in row:
        return BadFile(f"there is already a {cls.noun} called {quoted(row['name'])}", place)
    return BadFile(f"this repeats an earlier {cls.noun}", place)


class _Dice:
    """Faces in turn, and no more of them than any command may roll."""

    def __init__(self) -> None:
        self._faces = iter(range(3, 10 * limits.DICE))

    def randint(self, a: int, b: int, /) -> int:
        return a + next(self._faces) % (b - a + 1)


class _Stage:
    def __init__(self, connection: Connection, lay_out: Callable[[object], None]) -> None:
        self._connection = connection
        self._lay_out = lay_out

    def try_out(self, archive: Archive) -> None:
        with _blaming("these contradict one another", "tables"):
            self._run(_game)
        buttons: list[tuple[bool, list[Target], str]] = []
        for cls, row, place in archive.each_row():
            if issubclass(cls, Character):
                with _blaming("this sheet can't be shown", place):
                    self._run(partial(_sheet, row["id"], place))
            if cls is CardRow:
                with _blaming("this card can't be shown. Remove it from the file", place):
                    (shown,) = self._run(partial(_card, row["id"]))
                    buttons.append((row["status"] == CardStatus.OPEN, list(_targets(shown)), place))
        for _, targets, place in sorted(buttons, key=itemgetter(0))[-_MOST_PRESSED:]:
            for target in targets:
                with _blaming("this card's buttons fail. Remove it from the file", place):
                    self._run(partial(_press, target))

    def _run(self, play: Callable[[Table[Any]], Result | None]) -> list[Any]:
        with Session(self._connection) as session:  # Never committed.
            here = Act("", play, campaign_id=_CAMPAIGN)
            outcome = acts.play_out(session, _Dice(), _GM, here)
            results = [reply.result for reply in outcome.replies]
            for result in (*results, *(redraw.report for redraw in outcome.redraws)):
                self._lay_out(result)
            return results


@contextmanager
def _blaming(cause: str, place: str) -> Iterator[None]:
    """A refusal is an answer like any other. Anything else would have been a crash."""
    try:
        yield
    except BadFile:
        raise
    except Refusal:
        pass
    except Exception:
        log.warning("A file failed its rehearsal at %s", place, exc_info=True)
        raise BadFile(cause, place) from None


def _game(table: Table[Any]) -> None:
    try:
        table.game.check(table)
    except Refusal as refused:
        raise BadFile(str(refused), "tables") from None


def _sheet(character_id: int, place: str, table: Table[Any]) -> Result | None:
    who = table.get(table.characters, character_id)
    for words in table.game.words:
        try:
            if words.changed and getattr(who, words.column):
                words.changed(table, who)
        except Refusal as refused:
            raise BadFile(str(refused), f"{place}.{words.column}") from None
    return table.game.show_sheet(table, who)


def _card(card_id: int, table: Table[Any]) -> Report:
    return cards.draw(table, cards.Card.get(table, card_id))


def _targets(report: Report) -> Iterator[Target]:
    for control in report.controls:
        if not isinstance(control, Button):
            picked = (choice.value for choice in control.choices[: max(control.fewest, 1)])
            yield Target(control.target.press, (*control.target.arguments, *picked))
        elif not control.disabled:
            yield control.target


def _press(target: Target, table: Table[Any]) -> Result | None:
    texts = [str(int(each) if isinstance(each, bool) else each) for each in target.arguments]
    return presses.call(presses.PRESSES[target.press].function, [table], texts, {})
