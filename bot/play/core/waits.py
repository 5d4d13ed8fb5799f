"""Whom cards wait on, and pinging those people as a wait begins, on a nudge or by a reminder."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from operator import attrgetter

from sqlalchemy import select

from bot.play.core import card_messages, cards, marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.report import Ping, Report, Tone
from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.words import listed, shortened
from bot.store.cards import CardStatus
from bot.store.characters import Character
from bot.store.journal import Entry, in_utc

# None stands for the GM.
Awaited = Character | None
# One message names at most this many cards.
MOST_CALLED = 10
# A GM who acted this recently is watching the channel, so their ping waits until they have left.
GM_IS_PRESENT = timedelta(minutes=5)


def awaited(ctx: CampaignContext, card: Card) -> Sequence[Awaited]:
    """Return whom the card waits on. A secret or out-of-date card names nobody."""
    try:
        everyone = card.waits_on(ctx) if card.can_wait and not card.secret else ()
    except Refusal:
        return ()
    return list(dict.fromkeys(None if who and who.player_is_absent else who for who in everyone))


def waiting_cards(ctx: CampaignContext) -> list[Card]:
    """Return the open cards, and the recent finished ones that still wait, oldest first."""
    kinds = [name for name, kind in cards.KINDS.items() if kind.waits_when_done]
    rows = (row for kind in kinds for row in cards.recent_rows(ctx, kind))
    done = sorted((row for row in rows if row.status == CardStatus.DONE), key=attrgetter("id"))
    recent = done[-limits.FOLLOWED :]
    finished = [card for row in recent if awaited(ctx, card := cards.load(ctx, row))]
    still_open = [card for card in Card.open_ones(ctx) if card.pending]
    return sorted([*still_open, *finished], key=lambda card: card.id)


def record(ctx: CampaignContext, card: Card) -> list[Awaited]:
    """Store whom the card waits on now, and return those whom it newly waits on."""
    row, now = card.row, {str(who.id if who else 0): who for who in awaited(ctx, card)}
    if not (card.is_open or now or row.awaited):
        return []
    fresh = [who for key, who in now.items() if key not in (row.awaited or "").split()]
    row.awaited = " ".join(now)
    if fresh or row.awaited_at is None:
        row.awaited_at, row.reminded_at = int(ctx.caller.at.timestamp()), None
    if (gm := ctx.ping(None)) in pings(ctx, fresh):
        row.gm_spared = _gm_is_present(ctx)
    elif not now or (gm and gm not in pings(ctx, now.values())):
        row.gm_spared = False
    return fresh


def first_pings(
    ctx: CampaignContext, waits: Sequence[tuple[Card, Sequence[Awaited]]]
) -> list[Ping]:
    """Return the pings for waits that have just begun, which spare a GM who is present."""
    spared = ctx.ping(None) if any(card.row.gm_spared for card, _ in waits) else None
    due = pings(ctx, (who for _, everyone in waits for who in everyone))
    return [each for each in due if each != spared]


def _gm_is_present(ctx: CampaignContext) -> bool:
    theirs = select(Entry.at).where(Entry.campaign_id == ctx.campaign.id, Entry.by_gm)
    with ctx.session.no_autoflush:
        at = ctx.session.scalar(theirs.order_by(Entry.number.desc()).limit(1))
    return at is not None and ctx.caller.at - in_utc(at) < GM_IS_PRESENT


def pings(ctx: CampaignContext, everyone: Iterable[Awaited]) -> list[Ping]:
    """Return one ping for each of these people but the caller."""
    return list(dict.fromkeys(filter(None, map(ctx.ping, everyone))))


def named(everyone: Iterable[Awaited]) -> str:
    """Return their names, such as `Vex and the GM`."""
    names = listed("the GM" if who is None else who.name for who in everyone)
    return shortened(names, 2 * limits.NAME)


def label(view: Report) -> str:
    """Describe a card in a few words."""
    said = ": ".join(filter(None, (view.byline, view.title)))
    return shortened(marks.unmarked(said), 2 * limits.NAME)


def call(
    ctx: CampaignContext, title: str, waits: Sequence[tuple[Card, Sequence[Awaited]]]
) -> Report:
    """Make a new message that links to these cards, since an edit pings nobody."""
    lines = []
    for card, everyone in waits:
        view, row = card_messages.draw(ctx, card), card.row
        said = f"“{label(view)}” waits on {named(everyone)}."
        if row.channel_id and row.message_id:
            said += f" {marks.message(ctx.guild_id, row.channel_id, row.message_id)}"
        else:
            said += " /pending shows it."
        lines.append(Line(said))
    called = pings(ctx, (who for _, everyone in waits for who in everyone))
    return Report(title, lines, tone=Tone.WAITING, pings=called)
