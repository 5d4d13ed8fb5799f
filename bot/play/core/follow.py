"""What keeps itself current: every open card, and the latest message of each pinned view.

What each one reads is noted as it is drawn, and it is drawn again when any of that changes. So no
feature has to say which rows its message needs.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NoReturn

from sqlalchemy import BigInteger, Integer, Text, bindparam, delete, func, insert, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import set_committed_value
from sqlalchemy.orm.util import identity_key

from bot.play.core import card_messages, cards, handlers, lookup
from bot.play.core.caller import Caller
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card
from bot.play.core.context import Context, EntryDraft, RecordedDice
from bot.play.core.report import Report, Result, Tone
from bot.play.core.rewording import Rewording
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.store import reads, sessions
from bot.store.cache import cached
from bot.store.campaigns import Campaign, ChosenSetting, Member
from bot.store.cards import CardRow, CardStatus
from bot.store.database import Database
from bot.store.journal import Change, Entry
from bot.store.pins import Pin

VIEWS: dict[str, "View"] = {}
# A set of writes may also hold these markers: that anything may have changed, and that a message
# has joined those that are kept current.
ANYTHING, NEWCOMER = "anything", "newcomer"
# The campaign's members and settings come with it, before any view is drawn.
_EVERY_VIEW_READS = frozenset({ANYTHING, Member.__tablename__, ChosenSetting.__tablename__})

# These statements are built once, since they follow most commands.
_CAMPAIGN = bindparam("campaign", type_=Integer)
_LAST_ENTRY = select(func.max(Entry.number)).filter_by(campaign_id=_CAMPAIGN).scalar_subquery()
_VERSION = select(Campaign.version, _LAST_ENTRY).where(Campaign.id == _CAMPAIGN)
# Discord's ids rise with time.
_PINS = (
    select(Pin.view, Pin.channel_id, Pin.message_id)
    .filter_by(campaign_id=_CAMPAIGN)
    .order_by(Pin.message_id.desc())
    .limit(limits.FOLLOWED)
)
_MOVE_A_PIN = update(Pin).filter_by(campaign_id=_CAMPAIGN, view=bindparam("key"))
# This adds nothing to a campaign that has been deleted meanwhile.
_ADD_A_PIN = insert(Pin).from_select(
    ["campaign_id", "view", "channel_id", "message_id"],
    select(
        Campaign.id,
        bindparam("key", type_=Text),
        bindparam("channel_id", type_=BigInteger),
        bindparam("message_id", type_=BigInteger),
    ).where(Campaign.id == _CAMPAIGN),
)
_PLACE_A_CARD = update(CardRow).filter_by(campaign_id=_CAMPAIGN, id=bindparam("card"))


@dataclass(frozen=True)
class Pinned(Result):
    """A view whose message takes the place of its earlier one as the one kept current."""

    key: str
    # The view is drawn with the remarks of the command that posted it, and without them.
    posted: Result
    plain: Result


@dataclass(frozen=True)
class View:
    name: str
    draw: Callable[..., Result]

    def post(self, ctx: CampaignContext, *arguments: object) -> Pinned:
        has_remarks = len(ctx.fact_log.told) > ctx.fact_log.taken
        posted = self.draw(ctx, *arguments)
        plain = self.draw(ctx, *arguments) if has_remarks else posted
        return Pinned(self._key(arguments), posted, plain)

    def is_posted(self, ctx: CampaignContext, *arguments: object) -> bool:
        return ctx.session.get(Pin, (ctx.campaign.id, self._key(arguments))) is not None

    def _key(self, arguments: tuple[object, ...]) -> str:
        return ":".join([self.name, *map(str, arguments)])


def pinned(name: str) -> Callable[[Callable[..., Result]], View]:
    """Register `draw(ctx, *arguments)`. Its name and arguments are stored, so never rename."""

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
    # The card is finished, so only a later write, such as an undo, can change its message.
    is_closed: bool = False


@dataclass(frozen=True)
class Redraw:
    """What a message that is already there should show now."""

    card_id: int | None
    channel_id: int | None
    message_id: int | None
    report: Result
    read: frozenset[str | int] = frozenset()

    @classmethod
    def of(cls, card: Card, report: Report) -> "Redraw":
        return cls(card.id, card.row.channel_id, card.row.message_id, replace(report, pings=()))


def written(ctx: CampaignContext, changes: list[Change]) -> reads.ReadSet:
    """Return what a command has written, to compare with what each view has read."""
    words = reads.written(changes)
    # An undo may reopen a card, and an import writes past the journal.
    return words | {ANYTHING, NEWCOMER} if ctx.entry.status else words


async def current(
    database: Database,
    guild_id: int,
    campaign_id: int,
    also: Collection[int] = (),
    but: Collection[int] = (),
) -> list[Redraw]:
    """Draw all that a campaign keeps current, and `also` these cards, `but` not these messages."""

    def read(session: Session) -> list[Redraw]:
        found = session.connection().execute(_VERSION, {"campaign": campaign_id}).first()
        if found is None:
            return []
        version, last_entry = found
        campaign = sessions.resume(session, campaign_id, version, last_entry or 0)
        ctx = public_context(session, campaign)
        followed: list[CardRow | Pin] = [*_followed_cards(ctx, also), *_followed_pins(ctx)]
        return [_drawn(session, campaign, each) for each in followed if each.message_id not in but]

    return await database.read(read, guild_id=guild_id, kept=True)


class _NoDice:
    def randint(self, a: int, b: int, /) -> NoReturn:
        raise AssertionError("a view must not roll")


def public_context(session: Session, campaign: Campaign) -> CampaignContext:
    """Return the context of someone with no character and no rights."""
    nobody = Caller(0, 0, datetime.now(UTC), guild_id=campaign.guild_id)
    return lookup.enter_campaign(
        Context(session, nobody, RecordedDice(_NoDice()), EntryDraft("")), campaign, 0
    )


def _followed_cards(ctx: CampaignContext, also: Collection[int]) -> list[CardRow]:
    """List `also` these cards, and then the open ones, newest first."""
    still_open = ctx.all(CardRow, status=CardStatus.OPEN)
    rows = [*(ctx.peek(CardRow, each) for each in also), *reversed(still_open)]
    return [row for row in dict.fromkeys(rows) if row and row.message_id][: limits.FOLLOWED]


def _followed_pins(ctx: CampaignContext) -> list[Pin]:
    """Return copies that are in no session, so that they last until `remember` moves a pin."""
    known = _known_pins(ctx.session)
    if ctx.campaign.id not in known:
        found = ctx.session.execute(_PINS, {"campaign": ctx.campaign.id}).mappings()
        known[ctx.campaign.id] = [Pin(**each) for each in found]
    return known[ctx.campaign.id]


def _known_pins(session: Session) -> dict[int, list[Pin]]:
    return cached(session, (), "pins", dict)


def _drawn(session: Session, campaign: Campaign, followed: CardRow | Pin) -> Redraw:
    # Each view gets a new context, or reads that an earlier view had cached would go unnoted.
    ctx = public_context(session, campaign)
    with reads.noting(session) as read:
        if isinstance(followed, Pin):
            redraw = Redraw(None, followed.channel_id, followed.message_id, _pinned(ctx, followed))
        else:
            card = cards.load(ctx, followed)
            redraw = Redraw.of(card, card_messages.draw(ctx, card))
            read.add(card.id)
    return replace(
        redraw, report=Rewording(ctx).result(redraw.report), read=_EVERY_VIEW_READS | read
    )


def _pinned(ctx: CampaignContext, pin: Pin) -> Result:
    name, *arguments = pin.view.split(":")
    try:
        drawn = handlers.call(VIEWS[name].draw, [ctx], arguments, {})
    except Refusal:
        # The pin stays, since an undo may bring its subject back.
        drawn = None
    return drawn or Report("No longer there", tone=Tone.SPENT)


@dataclass(frozen=True)
class Whole(Result):
    """All of a view that is too long for the one message that keeps it current."""

    view: Result


@handlers.handler("read-all", "reads")
def read_all(ctx: CampaignContext, message_id: int) -> Whole:
    """Show the whole of a long view. The button's argument is the id of its own message."""
    ctx = public_context(ctx.session, ctx.campaign)
    if row := ctx.first(CardRow, CardRow.message_id == message_id):
        return Whole(card_messages.draw(ctx, cards.load(ctx, row)))
    here = select(Pin).filter_by(campaign_id=ctx.campaign.id, message_id=message_id)
    if pin := ctx.session.scalar(here):
        return Whole(_pinned(ctx, pin))
    raise handlers.Stale


async def remember(
    database: Database, guild_id: int, campaign_id: int, sent: Sequence[tuple[Reply, int, int]]
) -> None:
    """Note the channel and the message of each card or pinned view that was sent."""

    def work(session: Session) -> None:
        sessions.note_plain_write(session, campaign_id)
        for reply, channel_id, message_id in sent:
            where = {"channel_id": channel_id, "message_id": message_id}
            if reply.pin:
                _move_pin(session, campaign_id, reply.pin, where)
            elif reply.card_id:
                _place_card(session, campaign_id, reply.card_id, where)

    if all(reply.is_closed for reply, _, _ in sent):
        await database.defer(guild_id, work)
    else:
        await database.write(guild_id, work, kept=True)


def _move_pin(session: Session, campaign_id: int, view: str, where: dict[str, int]) -> None:
    _known_pins(session).pop(campaign_id, None)
    values = {"campaign": campaign_id, "key": view, **where}
    if not session.connection().execute(_MOVE_A_PIN, values).rowcount:
        session.connection().execute(_ADD_A_PIN, values)


def _place_card(session: Session, campaign_id: int, card_id: int, where: dict[str, int]) -> None:
    session.connection().execute(_PLACE_A_CARD, {"campaign": campaign_id, "card": card_id, **where})
    # The card may be gone, so a plain statement is used, and a kept row is told of it.
    if row := session.identity_map.get(identity_key(CardRow, (campaign_id, card_id))):
        for column, value in where.items():
            set_committed_value(row, column, value)


async def forget(database: Database, guild_id: int, campaign_id: int, message_id: int) -> None:
    """Stop following a message that has been deleted. /pending still has its card."""

    def drop(session: Session) -> None:
        session.execute(delete(Pin).filter_by(campaign_id=campaign_id, message_id=message_id))
        card = update(CardRow).filter_by(campaign_id=campaign_id, message_id=message_id)
        session.execute(card.values(channel_id=None, message_id=None))

    await database.write(guild_id, drop)
