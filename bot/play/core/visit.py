"""One command or press, before any campaign is needed: who asks, the dice, and what was said."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from bot.play.core.caller import Caller
from bot.play.core.facts import Fact, Note
from bot.play.core.report import Report
from bot.rules.dice import Rng
from bot.rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.play.core.cards import Card
    from bot.play.core.table import Table


class RecordedDice:
    """Passes dice through, and keeps them for the journal."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self.drawn: list[tuple[int, int]] = []

    def randint(self, a: int, b: int, /) -> int:
        face = self._rng.randint(a, b)
        self.drawn.append((b, face))
        return face


@dataclass
class Record:
    """What gathers during one command, for its replies and its journal entry."""

    act: str
    rng: RecordedDice
    # The campaign that gets the entry, and the number of its latest one.
    table: "Table[Any] | None" = None
    last_entry: int = 0
    # Every fact, and how many of them a report or a card has taken.
    told: list[Fact] = field(default_factory=list)
    taken: int = 0
    # Those that say for whom the GM acted.
    stood_in: list[Fact] = field(default_factory=list)
    relied_on: set[str] = field(default_factory=set)
    cards: "dict[int, Card]" = field(default_factory=dict)
    posted: list[int] = field(default_factory=list)
    redrawn: list[int] = field(default_factory=list)
    mirrors_redrawn: bool = False
    # Replies after the main one, and last looks of cards that an undo removed.
    further: list[object] = field(default_factory=list)
    removed: "list[tuple[Card, Report]]" = field(default_factory=list)
    # Set to give the entry other words than the reply's, or a status other than live.
    headline: str = ""
    status: str = ""
    # Keeps the entry from the players where the reply is no report that could say so.
    secret: bool = False
    # A toggle changed only its card, and gets no entry.
    toggled: bool = False
    # The command's own options name a hidden thing.
    named_hidden: bool = False


class Visit:
    def __init__(self, session: Session, caller: Caller, record: Record) -> None:
        self.session = session
        self.caller = caller
        self.record = record
        self.rng = record.rng

    @property
    def guild_id(self) -> int:
        if self.caller.guild_id is None:
            raise Refusal(
                "Campaigns live in servers that have added the bot. Here, try /roll dice."
            )
        return self.caller.guild_id

    def tell(self, *facts: Fact) -> None:
        """Say what happened. The facts reach the next report or card, and the journal."""
        self.record.told += facts

    def note(self, text: str) -> None:
        if text:
            self.tell(Note(text, self.caller.user_id))

    def take_facts(self) -> list[Fact]:
        facts = self.record.told[self.record.taken :]
        self.record.taken = len(self.record.told)
        return facts

    def report(self, title: str, **rest: Any) -> Report:
        """A report of all that was told since the last one."""
        return Report(title, self.take_facts(), **rest)

    def also(self, result: object) -> None:
        """Send one more reply after the main one."""
        self.record.further.append(result)
