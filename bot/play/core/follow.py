"""What keeps itself current: every open card, and the latest message of each pinned view.

After a change they are all drawn again, so no feature has to say which rows its message reads.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NoReturn

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from bot.play.core import cards, presses, seats
from bot.play.core.caller import Caller
from bot.play.core.cards import Card
from bot.play.core.report import Report, Result, Tone
from bot.play.core.table import Table
from bot.play.core.visit import EntryDraft, RecordedDice, Visit
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store.campaigns import Campaign
from bot.store.cards import CardRow, CardStatus
from bot.store.database import Database
from bot.store.pins import Pin

VIEWS: dict[str, "View"] = {}


@dataclass(frozen=True)
class Pinned(Result):
    """A view whose message takes the place of its earlier one as the one kept current."""

    key: str
    # With the remarks of the command that posted it, and without.
    posted: Result
    plain: Result


@dataclass(frozen=True)
class View:
    name: str
    draw: Callable[..., Result]

    def post(self, table: Table[Any], *arguments: object) -> Pinned:
        posted = self.draw(table, *arguments)
        return Pinned(self._key(arguments), posted, self.draw(table, *arguments))

    def is_posted(self, table: Table[Any], *arguments: object) -> bool:
        return table.session.get(Pin, (table.campaign.id, self._key(arguments))) is not None

    def _key(self, arguments: tuple[object, ...]) -> str:
        return ":".join([self.name, *map(str, arguments)])


def pinned(name: str) -> Callable[[Callable[..., Result]], View]:
    """Register `draw(table, *arguments)`. Its name and arguments are stored, so never rename."""

    def register(draw: Callable[..., Result]) -> View:
        assert name not in VIEWS, name
        VIEWS[name] = View(name, draw)
        return VIEWS[name]

    return register


@dataclass(frozen=True)
class Reply:
    """A new message. One with a card or a pin is kept current once it is `remember`ed."""

    result: Result | None
    card_id: int | None = None
    pin: str | None = None
    # The pinned view without this command's remarks.
    pinned: Result | None = None


@dataclass(frozen=True)
class Redraw:
    """What a message that is already there should show now."""

    card_id: int | None
    channel_id: int | None
    message_id: int | None
    report: Result

    @classmethod
    def of(cls, card: Card, report: Report) -> "Redraw":
        return cls(card.id, card.row.channel_id, card.row.message_id, replace(report, ping=None))


async def current(
    database: Database, guild_id: int, campaign_id: int, also: Collection[int] = ()
) -> list[Redraw]:
    """All that a campaign keeps current, and `also` these cards, open or not."""

    def read(session: Session) -> list[Redraw]:
        campaign = session.get(Campaign, campaign_id)
        if campaign is None:
            return []
        table = onlooker(session, campaign)
        return [*_cards(table, also), *_pins(table)]

    return await database.read(read, guild_id=guild_id)


class _NoDice:
    def randint(self, a: int, b: int, /) -> NoReturn:
        raise AssertionError("a view must not roll")


def onlooker(session: Session, campaign: Campaign) -> Table[Any]:
    """The table as someone with no character and no rights sees it."""
    nobody = Caller(0, 0, datetime.now(UTC), guild_id=campaign.guild_id)
    return seats.sit(Visit(session, nobody, RecordedDice(_NoDice()), EntryDraft("")), campaign, 0)


def _cards(table: Table[Any], also: Collection[int]) -> Iterator[Redraw]:
    wanted = or_(CardRow.status == CardStatus.OPEN, CardRow.id.in_(also))
    posted = table.select(CardRow, wanted, CardRow.message_id.is_not(None))
    first = (CardRow.id.in_(also).desc(), CardRow.id.desc())
    for row in table.session.scalars(posted.order_by(*first).limit(limits.FOLLOWED)).all():
        card = cards.load(table, row)
        yield Redraw.of(card, cards.draw(table, card))


def _pins(table: Table[Any]) -> Iterator[Redraw]:
    # Discord's ids rise with time.
    newest = select(Pin).where(Pin.campaign_id == table.campaign.id).order_by(Pin.message_id.desc())
    for pin in table.session.scalars(newest.limit(limits.FOLLOWED)).all():
        yield Redraw(None, pin.channel_id, pin.message_id, _pinned(table, pin))


def _pinned(table: Table[Any], pin: Pin) -> Result:
    name, *arguments = pin.view.split(":")
    try:
        drawn = presses.call(VIEWS[name].draw, [table], arguments, {})
    except Refusal:
        # The pin stays, since an undo may bring its subject back.
        drawn = None
    return drawn or Report("No longer there", tone=Tone.SPENT)


@dataclass(frozen=True)
class Whole(Result):
    """All of a view that is too long for the one message that keeps it current."""

    view: Result


@presses.press("read-all", "reads")
def read_all(table: Table[Any], message_id: int) -> Whole:
    """Its button has no argument: it is given the id of the message that it is on."""
    table = onlooker(table.session, table.campaign)
    if row := table.first(CardRow, CardRow.message_id == message_id):
        return Whole(cards.draw(table, cards.load(table, row)))
    here = select(Pin).filter_by(campaign_id=table.campaign.id, message_id=message_id)
    if pin := table.session.scalar(here):
        return Whole(_pinned(table, pin))
    raise presses.Stale


async def remember(
    database: Database,
    guild_id: int,
    campaign_id: int,
    reply: Reply,
    channel_id: int,
    message_id: int,
) -> None:
    """Note where a card or a pinned view was sent."""
    where = {"channel_id": channel_id, "message_id": message_id}

    def pin(session: Session) -> None:
        if session.get(Campaign, campaign_id):
            session.merge(Pin(campaign_id=campaign_id, view=reply.pin, **where))

    if reply.pin:
        await database.write(guild_id, pin)
    elif reply.card_id:
        card = (CardRow.campaign_id == campaign_id, CardRow.id == reply.card_id)
        await database.execute(update(CardRow).where(*card).values(where), guild_id=guild_id)


async def forget(database: Database, guild_id: int, campaign_id: int, message_id: int) -> None:
    """Stop following a message that has been deleted. /pending still has its card."""

    def drop(session: Session) -> None:
        session.execute(delete(Pin).filter_by(campaign_id=campaign_id, message_id=message_id))
        card = update(CardRow).filter_by(campaign_id=campaign_id, message_id=message_id)
        session.execute(card.values(channel_id=None, message_id=None))

    await database.write(guild_id, drop)
