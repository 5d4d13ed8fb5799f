"""The cards that wait on someone, and the GM's secrets that are not yet revealed."""

from collections.abc import Sequence
from typing import Any

from bot.play.core import cards, inbox, waits
from bot.play.core.cards import Card
from bot.play.core.facts import Fact, Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Choice, Control, Report, Section
from bot.play.core.table import Table
from bot.play.core.waits import Awaited
from bot.rules import limits
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.clocks import Clock
from bot.store.factions import Faction

_PAGE = 10
_NUDGE_SECONDS = 3_600


def show(table: Table[Any], page: int = 1) -> Report:
    waiting = [card for card in _waiting(table) if card.known_to(table)]
    shown = page_of(waiting[::-1], page, _PAGE, turn_page)
    lines: list[Fact] = []
    choices = []
    for card in shown.items:
        label = waits.label(cards.draw(table, card))
        lines.append(Line(_state(table, card), label=label))
        choices.append(Choice(label, card.id, _state(table, card)))
    controls: list[Control] = [bring_back.menu("Show one again", choices)] if choices else []
    if choices and table.is_gm:
        controls.append(cancel.menu("Cancel one", choices))
    if _nudgeable(table):
        controls.append(nudge.button("Nudge"))
    return Report(
        "Pending",
        lines or [Line("No card is waiting on anyone.")],
        sections=[*_news(table), *_hidden(table)] if table.is_gm else (),
        controls=[*controls, *shown.buttons],
        footer=shown.footer,
        private=True,
        replaces=True,
    )


turn_page = press("pending", "reads")(show)


@press("pending.show")
def bring_back(table: Table[Any], card_id: int) -> Card:
    return _open_card(table, card_id).repost(table)


@press("pending.cancel")
def cancel(table: Table[Any], card_id: int) -> Report:
    card = _open_card(table, card_id)
    card.cancel(table)
    card.redraw(table)
    table.entry.headline = cards.draw(table, card).title
    report = show(table)
    report.secret = card.secret
    return report


def _waiting(table: Table[Any]) -> list[Card]:
    """Oldest first."""
    kinds = (kind for kind in cards.KINDS.values() if kind.family in ("", table.family))
    loose = [card for kind in kinds for card in kind.loose_ends(table)]
    still_open = [card for card in Card.open_ones(table) if card.pending]
    return sorted([*still_open, *loose], key=lambda card: card.id)


@press("pending.nudge")
def nudge(table: Table[Any]) -> Report:
    """Ping everyone else who is awaited, but for cards that had a nudge within the hour."""
    table.require_player("nudge the others")
    waiting, now = _nudgeable(table), int(table.caller.at.timestamp())
    require(waiting, "No card is waiting on anyone else.")
    due = [pair for pair in waiting if now - (pair[0].row.nudged_at or 0) >= _NUDGE_SECONDS]
    require(due, "They were nudged less than an hour ago. Give them a little longer.")
    for card, _ in (due := due[-waits.MOST_CALLED :]):
        card.row.nudged_at = now
    return waits.call(table, "A nudge", due)


def _nudgeable(table: Table[Any]) -> list[tuple[Card, Sequence[Awaited]]]:
    waiting = ((card, waits.awaited(table, card)) for card in _waiting(table))
    return [(card, who) for card, who in waiting if waits.pings(table, who)]


def _open_card(table: Table[Any], card_id: int) -> Card:
    card = Card.get(table, card_id)
    require(card.is_open or card in card.loose_ends(table), "That card has already been answered.")
    return card


def _state(table: Table[Any], card: Card) -> str:
    if card.secret:
        return "secret, not yet revealed"
    awaited = waits.awaited(table, card)
    return f"waits on {waits.named(awaited)}" if awaited else "open"


def _news(table: Table[Any]) -> list[Section]:
    news = inbox.latest(table)
    return [Section("What the players were not shown", news)] if news else []


def _hidden(table: Table[Any]) -> list[Section]:
    return [
        Section(f"Hidden {cls.noun}s", [Line(shortened(" · ".join(found), limits.NOTE))])
        for cls in (Clock, Faction)
        if (found := [row.name for row in table.all(cls, cls.hidden.is_(True))])
    ]
