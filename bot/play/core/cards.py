"""Cards: the one mechanism for anything that waits on a person, or that has buttons with memory.

A card is a class. Its fields are its stored state, `view` says what it shows, and its verbs are
its buttons. Kinds, verbs and fields are all released: add to them, with defaults; never rename.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, PrivateAttr

from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale, call, digest, press
from bot.play.core.report import (
    Button,
    Choice,
    Control,
    Menu,
    Report,
    Result,
    Stuck,
    Style,
    Target,
    Tone,
    dismissal,
)
from bot.play.core.rows import Gone
from bot.play.core.table import Table
from bot.play.core.visit import Visit
from bot.rules.refusal import Refusal, require
from bot.store.cards import CardRow, CardStatus
from bot.store.characters import Character

F = TypeVar("F", bound=Callable[..., Result | None])

KINDS: dict[str, type["Card"]] = {}


@dataclass(frozen=True)
class Verb:
    # Changes nothing but its card, and is not journalled. Its button should carry the value to
    # set rather than flip one, so that a repeat is harmless.
    toggle: bool = False
    # Only returns a form or a private reply.
    form: bool = False
    # Still works when the card is done, as the buttons under a roll do.
    afterwards: bool = False


def verb(*, toggle: bool = False, form: bool = False, afterwards: bool = False) -> Callable[[F], F]:
    """Make `method(self, table, *arguments)` pressable. It must check who is pressing."""

    def mark(method: F) -> F:
        method.verb = Verb(toggle, form, afterwards)  # type: ignore[attr-defined]
        return method

    return mark


class Card(BaseModel, Result):
    kind: ClassVar[str]
    # The family of the game that it belongs to. Without one it is every game's.
    family: ClassVar[str] = ""
    # Whether an open one is listed by /pending, and whether it shows a Cancel button.
    pending: ClassVar[bool] = True
    shows_cancel: ClassVar[bool] = True

    # What its verbs have told, unless they took the facts for a report of their own.
    log: list[Fact] = []
    # Only its author and the GM may know of it.
    secret: bool = False

    _row: CardRow = PrivateAttr()
    _was_open: bool = PrivateAttr(default=False)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls):
            assert cls.kind not in KINDS, cls.kind
            KINDS[cls.kind] = cls

    def view(self, table: Any) -> Report:
        """What it shows. Everyone sees the same, so this must not depend on who is calling."""
        raise NotImplementedError

    def waits_on(self, table: Any) -> Sequence[Character | None]:
        """Whose answer it needs while open; None is the GM. They are pinged."""
        return ()

    def is_stranded(self, table: Any, gone: Character) -> bool:
        """Whether it has nothing left to wait for, once this character is out of play."""
        return list(self.waits_on(table)) == [gone]

    def agreed(self, table: Any) -> str | None:
        """What a presser agrees to. A press is refused if it has changed since it was shown.

        None means all the text and buttons of the view, and "" that a press never waits.
        """
        return None

    def may_cancel(self, table: Any) -> bool:
        return bool(table.is_gm)

    def cancelled(self, table: Any) -> None:
        """Tidy up after Cancel."""

    def revealed(self, table: Any) -> None:
        """Carry on after Reveal."""

    @property
    def row(self) -> CardRow:
        return self._row

    @property
    def id(self) -> int:
        return self._row.id

    @property
    def is_open(self) -> bool:
        return self._row.status == CardStatus.OPEN

    @property
    def is_done(self) -> bool:
        """For a view to ask: a cancelled card must keep the title that it had while open."""
        return self._row.status == CardStatus.DONE

    @property
    def just_ended(self) -> bool:
        """It was answered or cancelled during this command."""
        return self._was_open and not self.is_open

    def just_posted(self, table: Table[Any]) -> bool:
        """This command sends it as a new message."""
        return self.id in hand(table).posted

    def post(self, table: Table[Any], *, done: bool = False, unseen: bool = False) -> Self:
        """Store it and send it. Return it from a command to make it the main reply.

        An `unseen` one is not sent, and is secret even from the caller: the GM's inbox has it.
        """
        self.secret |= unseen
        status = CardStatus.DONE if done else CardStatus.OPEN
        author = None if unseen else table.caller.user_id
        state = self.model_dump(mode="json")
        self._row = table.add(CardRow(kind=self.kind, status=status, state=state, author_id=author))
        hand(table).cards[self.id] = self
        return self if unseen else self.repost(table)

    def repost(self, table: Table[Any]) -> Self:
        """Send it again at the foot of the channel. That message is the one kept current."""
        hand(table).posted.append(self.id)
        return self

    def redraw(self, table: Table[Any]) -> None:
        """Bring its message up to date. Only a finished card whose own state stays needs this."""
        hand(table).redrawn.append(self.id)

    def close(self) -> None:
        self._row.status = CardStatus.DONE

    def withdraw(self, table: Table[Any]) -> None:
        self._row.status = CardStatus.CANCELLED
        self.cancelled(table)

    def keep_facts(self, table: Table[Any]) -> None:
        self.log += table.take_facts()

    @classmethod
    def get(cls, table: Table[Any], card_id: int | None) -> Self:
        card = load(table, table.get(CardRow, card_id))
        if not isinstance(card, cls) or not card.known_to(table):
            raise Gone("That card is no longer there. Nothing has changed.")
        return card

    @classmethod
    def open_ones(cls, table: Table[Any]) -> list[Self]:
        """Oldest first. On a class that several kinds extend, those of them all."""
        kind = [CardRow.kind == cls.kind] if "kind" in vars(cls) else []
        rows = table.all(CardRow, CardRow.status == CardStatus.OPEN, *kind)
        return [card for row in rows if isinstance(card := load(table, row), cls)]

    @classmethod
    def loose_ends(cls, table: Any) -> Sequence[Self]:
        """Finished cards of its kind that still wait on someone, for /pending to list."""
        return ()

    @classmethod
    def latest(cls, table: Table[Any]) -> Self | None:
        """The newest of its kind, open or not."""
        newest = table.select(CardRow, CardRow.kind == cls.kind).order_by(CardRow.id.desc())
        row = table.session.scalar(newest.limit(1))
        return card if row and isinstance(card := load(table, row), cls) else None

    def known_to(self, table: Table[Any]) -> bool:
        return not self.secret or table.is_gm or self._row.author_id == table.caller.user_id

    def target(self, method: Callable[..., Result | None], *arguments: object) -> Target:
        opens = asked if method.verb.form else pressed  # type: ignore[attr-defined]
        return opens.target(self.id, method.__name__, *arguments)

    def button(
        self,
        label: str,
        method: Callable[..., Result | None],
        *arguments: object,
        style: Style = Style.PLAIN,
        **rest: bool,
    ) -> Button:
        return Button(label, self.target(method, *arguments), style, **rest)

    def menu(
        self,
        prompt: str,
        choices: Sequence[Choice],
        method: Callable[..., Result | None],
        *arguments: object,
        **rest: int,
    ) -> Menu:
        return Menu(prompt, self.target(method, *arguments), choices, **rest)

    @verb()
    def cancel(self, table: Table[Any]) -> None:
        if not self.may_cancel(table):
            raise Refusal("Only the GM can cancel this card.")
        self.withdraw(table)

    @verb(afterwards=True)
    def reveal(self, table: Table[Any]) -> Report:
        require(self.secret, "That has already been revealed.")
        self.secret = False
        self.revealed(table)
        self.repost(table)
        table.entry.headline = f"Revealed: {self.view(table).title}"
        return dismissal("Revealed to the table")


@dataclass
class Hand:
    """The cards that one command has loaded, and what it does with their messages."""

    cards: dict[int, Card] = field(default_factory=dict)
    posted: list[int] = field(default_factory=list)
    redrawn: list[int] = field(default_factory=list)
    # The last looks of cards that an undo removed.
    removed: list[tuple[Card, Report]] = field(default_factory=list)


def hand(visit: Visit) -> Hand:
    """A session lasts for one command, so the hand is kept there."""
    held: Hand = visit.session.info.setdefault("hand", Hand())
    return held


def load(table: Table[Any], row: CardRow) -> Card:
    """The card in a row. Changes to its fields are saved when the command ends."""
    if row.id not in hand(table).cards:
        card = KINDS[row.kind].model_validate(row.state)
        card._row, card._was_open = row, row.status == CardStatus.OPEN
        hand(table).cards[row.id] = card
    return hand(table).cards[row.id]


def see_off(table: Table[Any], character: Character) -> None:
    """Withdraw the cards that wait on this character alone, but for any just posted to them."""
    for card in Card.open_ones(table):
        try:
            stranded = card.is_open and card.is_stranded(table, character)
        except Gone:
            continue
        if stranded and not card.just_posted(table):
            card.withdraw(table)


def draw(table: Table[Any], card: Card) -> Report:
    """A card's view, with what all cards share."""
    try:
        report = card.view(table)
        stamp = _stamp(card.agreed(table), report)
    except Refusal:
        gone = Line("Something that this card needs has been deleted.")
        report = Report("Out of date", [*card.log, gone], tone=Tone.SPENT)
        stamp = ""
    if card.secret:
        report = replace(report, secret=True)
    if card.row.status == CardStatus.CANCELLED:
        return spent(report, "Cancelled")
    if card.secret:
        report.controls = [*report.controls, card.button("Reveal", card.reveal, style=Style.MAIN)]
    if card.is_open and card.shows_cancel:
        report.controls = [*report.controls, card.button("Cancel", card.cancel)]
    report.controls = [_stamped(card, control, stamp) for control in report.controls]
    return report


def _stamp(agreed: str | None, view: Report) -> str:
    """A digest of the terms that a card shows, which its buttons carry."""
    if agreed is None:
        facts = (*view.facts, *(fact for section in view.sections for fact in section.facts))
        labels = (each.label for each in view.controls if isinstance(each, Button))
        said = (str(fact) for fact in facts if not fact.secret)
        agreed = "\n".join([view.byline, view.title, *said, *labels])
    return digest(agreed) if agreed else ""


def _stamped(card: Card, control: Control, stamp: str) -> Control:
    """Only a verb that acts gets one. A toggle sets what its button says, whatever has changed."""
    if not stamp or control.target.press != pressed.name:
        return control
    card_id, name, *arguments = control.target.arguments
    if card_id != card.id or name in ("cancel", "reveal") or getattr(card, str(name)).verb.toggle:
        return control
    return replace(control, target=pressed.target(card_id, f"{name}~{stamp}", *arguments))


def _require_same_terms(table: Table[Any], card: Card, stamp: str) -> None:
    relied_on = set(table.entry.relied_on)
    now = _stamp(card.agreed(table), card.view(table))
    table.entry.relied_on = relied_on  # Drawing looks rows up, without counting on them.
    require(
        now in ("", stamp),
        "That card was out of date, so nothing was done. It now shows how things stand: read it, "
        "and press again.",
    )


def spent(report: Report, why: str) -> Report:
    """A card's last look. Its figures go, since they no longer hold."""
    hidden = {"private": report.private, "secret": report.secret}
    return Report(f"{why}: {report.title}", byline=report.byline, tone=Tone.SPENT, **hidden)  # type: ignore[arg-type]


def _press(
    table: Table[Any], card_id: int, name: str, /, *arguments: str, **fields: str
) -> Result | None:
    card = Card.get(table, card_id)
    # Buttons from before there were stamps have none, and act as they did.
    name, _, stamp = name.partition("~")
    method = getattr(type(card), name, None)
    rules: Verb | None = getattr(method, "verb", None)
    if method is None or rules is None:
        raise Stale
    if card.row.status == CardStatus.CANCELLED:
        raise Refusal("That card was cancelled. Nothing has changed.")
    if not card.is_open and not rules.afterwards:
        raise Refusal("That card has already been answered. Nothing has changed.")
    if stamp:
        _require_same_terms(table, card, stamp)
    table.entry.act = f"{card.kind}.{name}"
    table.entry.toggled = rules.toggle
    if not rules.form:
        card.redraw(table)
    try:
        result = call(method, [card, table], arguments, fields)
    except Stuck as stuck:
        # Its way on, such as Roll anyway, holds only for the same terms.
        stuck.controls = tuple(_stamped(card, control, stamp) for control in stuck.controls)
        raise
    if rules.toggle:
        table.take_facts()
        card.log += [fact for fact in table.story.stood_in if fact not in card.log]
    elif not rules.form:
        card.keep_facts(table)
    return result


pressed = press("card")(_press)
asked = press("card.form", "form")(_press)
