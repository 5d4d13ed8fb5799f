"""The cards that wait on someone, and the GM's secrets that are not yet revealed."""

from typing import Any

from bot.play.core import cards, inbox
from bot.play.core.cards import Card
from bot.play.core.facts import Fact, Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Choice, Control, Report, Section
from bot.play.core.rows import Gone
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.refusal import require
from bot.rules.words import listed, shortened
from bot.store.clocks import Clock
from bot.store.factions import Faction

_PAGE = 10


def show(table: Table[Any], page: int = 1) -> Report:
    waiting = [card for card in _waiting(table) if card.known_to(table)]
    shown = page_of(waiting[::-1], page, _PAGE, turn_page)
    lines: list[Fact] = []
    choices = []
    for card in shown.items:
        report = cards.draw(table, card)
        label = shortened(": ".join(filter(None, (report.byline, report.title))), 2 * limits.NAME)
        lines.append(Line(_state(table, card), label=label))
        choices.append(Choice(label, card.id, _state(table, card)))
    controls: list[Control] = [bring_back.menu("Show one again", choices)] if choices else []
    if choices and table.is_gm:
        controls.append(cancel.menu("Cancel one", choices))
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


def _open_card(table: Table[Any], card_id: int) -> Card:
    card = Card.get(table, card_id)
    require(card.is_open or card in card.loose_ends(table), "That card has already been answered.")
    return card


def _state(table: Table[Any], card: Card) -> str:
    if card.secret:
        return "secret, not yet revealed"
    try:
        awaited = ["the GM" if who is None else who.name for who in card.waits_on(table)]
    except Gone:
        return "out of date"
    return shortened(f"waits on {listed(awaited)}", 2 * limits.NAME) if awaited else "open"


def _news(table: Table[Any]) -> list[Section]:
    news = inbox.latest(table)
    return [Section("What the players were not shown", news)] if news else []


def _hidden(table: Table[Any]) -> list[Section]:
    return [
        Section(f"Hidden {cls.noun}s", [Line(shortened(" · ".join(found), limits.NOTE))])
        for cls in (Clock, Faction)
        if (found := [row.name for row in table.all(cls, cls.hidden.is_(True))])
    ]
