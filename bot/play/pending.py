"""The cards that wait on someone, and the GM's secrets that are not yet revealed."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.play.core import card_messages, inbox, marks, panels, waits
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import digest, handler
from bot.play.core.pages import page_of
from bot.play.core.report import Choice, Control, Report, Section
from bot.play.core.waits import Awaited
from bot.play.history import sessions
from bot.rules import limits
from bot.rules.refusal import require
from bot.rules.words import counted, shortened
from bot.store.clocks import Clock
from bot.store.factions import Faction
from bot.store.npcs import Npc

_PAGE = 10
_NUDGE_SECONDS = 3_600
_STALE_AFTER = timedelta(days=1)


@handler("pending", "reads")
def show(ctx: CampaignContext, page: int = 1) -> Report:
    waiting = [card for card in waits.waiting_cards(ctx) if card.known_to(ctx)]
    stale = {card.id for card in _stale(ctx, waiting)} if ctx.is_gm else set()
    shown = page_of(waiting[::-1], page, _PAGE, show)
    lines: list[Fact] = []
    choices = []
    for card in shown.items:
        label = waits.label(card_messages.draw(ctx, card))
        state = _state(ctx, card) + (" (stale)" if card.id in stale else "")
        # The ui breaks a long line at its dots, which would make one card look like several.
        lines.append(Line(f"{marks.strong(label.replace(' · ', ', '))} {state}"))
        choices.append(Choice(label, card.id, state.removeprefix("is ")))
    controls: list[Control] = [bring_back.menu("Show one again", choices)] if choices else []
    if choices and ctx.is_gm:
        controls.append(cancel.menu("Cancel one", choices))
    if _nudgeable(ctx, waiting):
        controls.append(nudge.button("Nudge"))
    if stale:
        label = f"Cancel {counted(len(stale), 'stale card')}"
        controls.append(cancel_stale.button(label, digest(str(sorted(stale)))))
    report = shown.report(
        "Pending",
        lines or [Line("No card is waiting on anyone.")],
        controls=controls,
        sections=[*_inbox(ctx), *_hidden(ctx)] if ctx.is_gm else (),
        private=True,
    )
    return panels.mark(report, show.target(page))


@handler("pending.show")
def bring_back(ctx: CampaignContext, card_id: int) -> Card:
    return _waiting_card(ctx, card_id).repost(ctx)


@handler("pending.cancel")
def cancel(ctx: CampaignContext, card_id: int) -> Report:
    card = _waiting_card(ctx, card_id)
    card.cancel(ctx)
    card.redraw(ctx)
    ctx.entry.headline = card_messages.draw(ctx, card).title
    report = show(ctx)
    report.secret = card.secret
    return report


@handler("pending.cancel_stale")
def cancel_stale(ctx: CampaignContext, shown: str) -> Report:
    """Cancel every stale card. `shown` is a digest of those that the button counted."""
    ctx.require_gm("cancel the stale cards")
    stale = _stale(ctx, waits.waiting_cards(ctx))
    require(
        shown == digest(str([card.id for card in stale])),
        "The stale cards have changed since that list was drawn, so none was cancelled.",
    )
    for card in stale:
        # Cancelling one card may already have closed another.
        if card.can_wait:
            card.withdraw(ctx)
            card.redraw(ctx)
    ctx.entry.headline = f"Cancelled {counted(len(stale), 'stale card')}"
    return replace(show(ctx), byline=ctx.entry.headline, footer="/undo brings them back.")


def _stale(ctx: CampaignContext, waiting: Sequence[Card]) -> list[Card]:
    """Pick the cards that have waited for a day, or since before the last game session ended."""
    day_ago = ctx.caller.at - _STALE_AFTER
    cutoff = max(day_ago, sessions.last_ended_at(ctx) or day_ago).timestamp()
    return [
        card
        for card in waiting
        if card.goes_stale and not card.secret and (card.row.awaited_at or 0) <= cutoff
    ]


@handler("pending.nudge")
def nudge(ctx: CampaignContext) -> Report:
    """Ping everyone else who is awaited, at most once an hour for each card."""
    ctx.require_player("nudge the others")
    waiting, now = _nudgeable(ctx, waits.waiting_cards(ctx)), int(ctx.caller.at.timestamp())
    require(waiting, "No card is waiting on anyone else.")
    due = [pair for pair in waiting if now - (pair[0].row.nudged_at or 0) >= _NUDGE_SECONDS]
    require(due, "They were nudged less than an hour ago. Give them a little longer.")
    for card, _ in (due := due[-waits.MOST_CALLED :]):
        card.row.nudged_at = now
        # The GM's own nudge does not ping the GM.
        card.row.gm_spared &= ctx.is_gm
    return waits.call(ctx, "A nudge", due)


def _nudgeable(
    ctx: CampaignContext, waiting: Sequence[Card]
) -> list[tuple[Card, Sequence[Awaited]]]:
    return [(card, who) for card in waiting if waits.pings(ctx, who := waits.awaited(ctx, card))]


def _waiting_card(ctx: CampaignContext, card_id: int) -> Card:
    card = Card.get(ctx, card_id)
    require(card.is_open or waits.awaited(ctx, card), "That card has already been answered.")
    return card


def _state(ctx: CampaignContext, card: Card) -> str:
    if card.secret:
        return "is secret, not yet revealed"
    awaited = waits.awaited(ctx, card)
    return f"waits on {waits.named(awaited)}" if awaited else "is open"


def _inbox(ctx: CampaignContext) -> list[Section]:
    latest = inbox.latest(ctx)
    return [Section("What the players were not shown", latest)] if latest else []


def _hidden(ctx: CampaignContext) -> list[Section]:
    return [
        Section(f"Hidden {plural}", [Line(shortened(" · ".join(found), limits.NOTE))])
        for cls, plural in ((Clock, "clocks"), (Faction, "factions"), (Npc, "people"))
        if (found := [row.name for row in ctx.all(cls, hidden=True)])
    ]
