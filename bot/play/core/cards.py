"""Cards: messages with stored state, for anything that waits on a person.

A card is a class. Its fields are its stored state, `view` says what it shows, and its actions are
its buttons. The names of kinds, actions and fields are stored or posted, so never rename one, and
give a new field a default.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self, TypeVar

from pydantic import BaseModel, Field, PrivateAttr
from sqlalchemy import bindparam, select

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.facts import Fact
from bot.play.core.report import (
    Button,
    Choice,
    Menu,
    Report,
    Result,
    Style,
    Target,
    dismissal,
)
from bot.play.core.rows import Gone
from bot.rules import limits
from bot.rules.refusal import Refusal, require
from bot.store import reads
from bot.store.cache import cached
from bot.store.cards import CardRow, CardStatus
from bot.store.characters import Character

F = TypeVar("F", bound=Callable[..., Result | None])

KINDS: dict[str, type["Card"]] = {}
# These handlers are in `card_messages`, which imports this module.
PRESS, ASK = "card", "card.form"
# In a button's id, this comes between an action's name and its stamp.
STAMP = "~"
_RECENT = (
    select(CardRow)
    .filter_by(campaign_id=bindparam("campaign"), kind=bindparam("kind"))
    .order_by(CardRow.id.desc())
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class CardAction:
    # A toggle changes only its card, and is not journalled. Its button should carry the value to
    # set rather than flip one, so that a repeat is harmless.
    toggle: bool = False
    # A form action only returns a form or a private reply.
    form: bool = False
    # The action still works when the card is done, as the buttons under a roll do.
    afterwards: bool = False

    def needs_stamp(self, name: str) -> bool:
        """Say whether it depends on the card's terms. A toggle sets what its button says."""
        return not (self.toggle or self.form or name in ("cancel", "call_off", "reveal"))


def card_action(
    *, toggle: bool = False, form: bool = False, afterwards: bool = False
) -> Callable[[F], F]:
    """Let buttons call `method(self, ctx, *arguments)`, which must check who is pressing."""

    def mark(method: F) -> F:
        method.card_action = CardAction(toggle, form, afterwards)  # type: ignore[attr-defined]
        return method

    return mark


class Card(BaseModel, Result):
    kind: ClassVar[str]
    # A card belongs to the game whose folder it is in, unless this names a family, or "" for all.
    family: ClassVar[str | None] = None
    # These say whether /pending lists an open card, and whether the card has a Cancel button.
    pending: ClassVar[bool] = True
    shows_cancel: ClassVar[bool] = True
    # A finished card of this kind is still asked `waits_on`, as a roll may await its consequence.
    # Override `withdraw` too, so that cancelling the wait keeps the result.
    waits_when_done: ClassVar[bool] = False
    # /pending offers to cancel an old card. Turn that off for a card that runs a whole phase of
    # play, or that holds something owed to a player.
    goes_stale: ClassVar[bool] = True

    # The log keeps the facts that the card's actions told and took for no report of their own.
    log: list[Fact] = []
    # Only the GM and the card's author may know of a secret card.
    secret: bool = False
    # In a game with its own words, these are the parts of its lines that a person wrote.
    quoted: tuple[str, ...] = Field(default=(), exclude_if=lambda quoted: not quoted)
    # This maps each thing that has been hidden since to the words in the card that give it away.
    masked: dict[str, tuple[str, ...]] = Field(default={}, exclude_if=lambda words: not words)

    _row: CardRow = PrivateAttr()
    _was_open: bool = PrivateAttr(default=False)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls):
            assert cls.kind not in KINDS, cls.kind
            KINDS[cls.kind] = cls

    def view(self, ctx: Any) -> Report:
        """Return what the card shows. Everyone sees it, so it must not depend on the caller."""
        raise NotImplementedError

    def waits_on(self, ctx: Any) -> Sequence[Character | None]:
        """Return whose answer the card needs, with None for the GM. They are pinged."""
        return ()

    def is_stranded(self, ctx: Any, gone: Character) -> bool:
        """Say whether the card has nothing left to wait for once this character is out of play."""
        return list(self.waits_on(ctx)) == [gone]

    def agreed(self, ctx: Any) -> str | None:
        """Return the terms that a press agrees to. The press is refused if they have changed.

        None stands for all the view's text and buttons, and "" for no terms at all.
        """
        return None

    def may_cancel(self, ctx: Any) -> bool:
        return bool(ctx.is_gm)

    def cancelled(self, ctx: Any) -> None:
        """A subclass overrides this to tidy up after Cancel."""

    def revealed(self, ctx: Any) -> None:
        """A subclass overrides this to carry on after Reveal."""

    @classmethod
    def exported(cls, state: dict[str, Any]) -> dict[str, Any]:
        """Return a stored state as a campaign's export holds it."""
        return state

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
        """Say whether the card was answered. A cancelled card is not done, and keeps its title."""
        return self._row.status == CardStatus.DONE

    @property
    def can_wait(self) -> bool:
        return self.is_open or (self.is_done and self.waits_when_done)

    @property
    def just_ended(self) -> bool:
        """Say whether the card was answered or cancelled during this command."""
        return self._was_open and not self.is_open

    def just_posted(self, ctx: CampaignContext) -> bool:
        """Say whether this command sends the card as a new message."""
        return self.id in loaded_cards(ctx).posted

    def post(self, ctx: CampaignContext, *, done: bool = False, unseen: bool = False) -> Self:
        """Store the card and send it. Return it from a command to make it the main reply.

        An `unseen` card is not sent, and is secret even from the caller. The GM's inbox has it.
        """
        self.secret |= unseen
        status = CardStatus.DONE if done else CardStatus.OPEN
        author = None if unseen else ctx.caller.user_id
        state = self.model_dump(mode="json")
        self._row = ctx.add(CardRow(kind=self.kind, status=status, state=state, author_id=author))
        loaded_cards(ctx).cards[self.id] = self
        return self if unseen else self.repost(ctx)

    def repost(self, ctx: CampaignContext) -> Self:
        """Send the card again at the foot of the channel, as the message that is kept current."""
        loaded_cards(ctx).posted.append(self.id)
        return self

    def redraw(self, ctx: CampaignContext) -> None:
        """Draw the card again and check whom it waits on, although its own state is unchanged."""
        loaded_cards(ctx).redrawn.append(self.id)

    def skip_redraw(self, ctx: CampaignContext) -> None:
        """Save a change that is not worth an edit. A press on the old message still redraws it."""
        loaded_cards(ctx).left_as_posted.add(self.id)

    def close(self) -> None:
        self._row.status = CardStatus.DONE

    def withdraw(self, ctx: CampaignContext) -> None:
        self._row.status = CardStatus.CANCELLED
        self.cancelled(ctx)

    def keep_facts(self, ctx: CampaignContext) -> None:
        said = [fact for fact in ctx.fact_log.gm_acted_for if fact in self.log]
        self.log += [fact for fact in ctx.take_facts() if fact not in said]

    @classmethod
    def get(cls, ctx: CampaignContext, card_id: int | None) -> Self:
        card = load(ctx, ctx.get(CardRow, card_id))
        if not isinstance(card, cls) or not card.known_to(ctx):
            raise Gone("That card is no longer there. Nothing has changed.")
        return card

    @classmethod
    def open_ones(cls, ctx: CampaignContext) -> list[Self]:
        """Return the open cards of this class and its subclasses, oldest first."""
        kind = {"kind": cls.kind} if "kind" in vars(cls) else {}
        rows = ctx.all(CardRow, status=CardStatus.OPEN, **kind)
        return [card for row in rows if isinstance(card := load(ctx, row), cls)]

    @classmethod
    def latest(cls, ctx: CampaignContext) -> Self | None:
        """Return the newest card of this kind, open or not."""
        row = next(iter(recent_rows(ctx, cls.kind, 1)), None)
        return card if row and isinstance(card := load(ctx, row), cls) else None

    def known_to(self, ctx: CampaignContext) -> bool:
        return not self.secret or ctx.is_gm or self._row.author_id == ctx.caller.user_id

    def target(self, method: Callable[..., Result | None], *arguments: object) -> Target:
        """Name an action for a control. One that needs a stamp gets it if the card draws it."""
        name, action = method.__name__, method.card_action  # type: ignore[attr-defined]
        stamped = name + STAMP * action.needs_stamp(name)
        return Target(ASK if action.form else PRESS, (self.id, stamped, *arguments))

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

    @card_action()
    def cancel(self, ctx: CampaignContext) -> None:
        if not self.may_cancel(ctx):
            raise Refusal("Only the GM can cancel this card.")
        self.withdraw(ctx)

    @card_action(afterwards=True)
    def reveal(self, ctx: CampaignContext) -> Report:
        require(self.secret, "That has already been revealed.")
        self.secret = False
        self.revealed(ctx)
        self.repost(ctx)
        ctx.entry.headline = f"Revealed: {self.view(ctx).title}"
        return dismissal("Revealed to the table")


@dataclass
class LoadedCards:
    """The cards that one command has loaded, and what it does with their messages."""

    cards: dict[int, Card] = field(default_factory=dict)
    posted: list[int] = field(default_factory=list)
    redrawn: list[int] = field(default_factory=list)
    left_as_posted: set[int] = field(default_factory=set)
    # An undo removed these cards. Each comes with what its message should now show.
    removed: list[tuple[Card, Report]] = field(default_factory=list)


def loaded_cards(ctx: Context) -> LoadedCards:
    """Return this command's cards. They are kept on the session, which lasts for one command."""
    held: LoadedCards = ctx.session.info.setdefault("cards", LoadedCards())
    return held


def load(ctx: CampaignContext, row: CardRow) -> Card:
    """Load the card in a row. Changes to its fields are saved when the command ends."""
    if row.id not in loaded_cards(ctx).cards:
        card = KINDS[row.kind].model_validate(ctx.hold(row).state)
        card._row, card._was_open = row, row.status == CardStatus.OPEN
        loaded_cards(ctx).cards[row.id] = card
    return loaded_cards(ctx).cards[row.id]


def recent_rows(ctx: CampaignContext, kind: str, most: int = limits.FOLLOWED) -> Sequence[CardRow]:
    """Return the rows of the latest cards of a kind, open or not, newest first."""

    def load_rows() -> Sequence[CardRow]:
        values = {"campaign": ctx.campaign.id, "kind": kind, "most": most}
        return ctx.session.scalars(_RECENT, values).all()

    reads.note(ctx.session, CardRow)
    return cached(ctx.session, (CardRow.id,), ("recent", ctx.campaign.id, kind, most), load_rows)


def withdraw_stranded(ctx: CampaignContext, character: Character) -> None:
    """Withdraw the cards that wait on this character alone, except any that were just posted."""
    for card in Card.open_ones(ctx):
        try:
            stranded = card.is_open and card.is_stranded(ctx, character)
        except Gone:
            continue
        if stranded and not card.just_posted(ctx):
            card.withdraw(ctx)
