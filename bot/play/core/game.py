"""What a game gives the commands that all games share."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from typing_extensions import TypeVar

from bot.play.core.faction_rules import FactionRules
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Control, Menu, Report, Result, Section
from bot.play.core.sheet_reader import SheetReader
from bot.play.core.text_editor import TextField
from bot.rules.counters import Counter, Resets
from bot.rules.drafts import Draft
from bot.rules.reference import Topic
from bot.rules.refusal import Refusal
from bot.rules.settings import Setting
from bot.rules.wording import Wording
from bot.store.journal import Change

# These stand for a game's own context class and character class.
T = TypeVar("T", default=Any)
C = TypeVar("C", default=Any)


class Game(Protocol[T, C]):
    key: str
    title: str
    context_class: type[T]
    settings: Sequence[Setting]
    # /character edit offers these texts of a sheet.
    words: Sequence[TextField]
    sheet_reader: SheetReader[T, C]
    # /help and the first steps show these examples.
    example_sheet: str
    example_roll: str
    # The guide maps each /help heading to its commands, and what each is for.
    guide: Mapping[str, Sequence[tuple[str, str]]]
    # A refusal ends with this, to say how a player works on someone else's project.
    shared_projects: str = ""
    # The game has a command that ends a game session, so a recap needs no button for that.
    ends_sessions: bool = False
    # This is what the characters are called together.
    group: str = "party"

    faction_rules: FactionRules = FactionRules()
    # The form that starts a campaign offers the game with each of these packs too.
    packs: Sequence[str] = ()
    # A counter can be made to reset at any of these moments.
    counter_resets: Sequence[Resets] = (Resets.SESSION,)

    def counters(self, ctx: T, character: C | None) -> Sequence[Counter]:
        """List the counters that the game itself gives a character, or for None the party."""
        return ()

    def resetting_counters(self, ctx: T, moment: Resets) -> Sequence[Counter]:
        """List the game's own counters, on every sheet, that reset at this moment."""
        return ()

    def save_counter(self, ctx: T, counter: Counter) -> None:
        """Store the value of one of the game's own counters."""
        return

    def counter_filled(self, ctx: T, counter: Counter, times: int) -> None:
        """Apply what follows when one of the game's own counters overflows."""
        return

    def wording(self, ctx: T) -> Wording | None:
        """Return this campaign's own words, if it has any."""
        return None

    def begin_with(self, ctx: T, pack: str) -> None:
        """Add one of the bot's own packs to a campaign that is being created."""
        raise Refusal(f"{self.title} has no packs. Leave pack out.")

    def at(self, ctx: T) -> "Game[T, C]":
        """Return the game as this campaign plays it, for its examples, guide and rules."""
        return self

    def draft_character(self, ctx: T, draft: Draft) -> C:
        """Check the draft, and return its character without adding it."""

    def welcome_character(self, ctx: T, character: C, draft: Draft) -> Result:
        """Add the rest of the sheet now that the character has an id, and return the reply."""

    def set_sheet(self, ctx: T, character: C, line: str) -> None:
        """Apply a sheet line whole, telling what changed."""

    def show_sheet(self, ctx: T, character: C) -> Result: ...

    def roll_menu(self, ctx: T, character: C) -> Menu:
        """Offer what the character can roll."""

    def glance(self, ctx: T, character: C) -> str:
        """Describe a character in a few words, for /character list."""

    def party(self, ctx: T) -> Report:
        """Return the head of /party, with what the characters have in common."""
        return Report("The party")

    def condition(self, ctx: T, character: C) -> Sequence[Fact]:
        """Return a character's lines in /party."""
        return [Line(self.glance(ctx, character))]

    def session_changes(self, ctx: T) -> Sequence[Section]:
        """List for a recap the numbers that the game session under way has changed."""
        return ()

    def topics(self, settings: Mapping[str, str]) -> Sequence[Topic]:
        """Return the topics of /rules, as the bot applies them under these settings."""

    def new_day(self, ctx: T) -> None:
        """End what lasts a day, or refuse if the game counts none."""

    def welcome(self, ctx: T) -> Sequence[Control]:
        """Tell what a new GM should know, and give buttons for it."""
        return ()

    def next_steps(self, ctx: T) -> Sequence[Control]:
        """Return /help's buttons for what the group does next, if this caller can start it."""
        return ()

    def check(self, ctx: T) -> None:
        """Refuse an imported campaign whose rows contradict one another."""
        return

    def after_undo(self, ctx: T, changes: Sequence[Change]) -> None:
        """Tell what undoing these changes means, beyond the rows' own gauges."""
        return

    def tell_retirement(self, ctx: T, character: C) -> None:
        """Tell what becomes of a character who retires."""
        return

    def farewell(self, ctx: T, character: C) -> None:
        """Tidy up before a character is retired or deleted."""
        return


# `bot.play.registry` fills this in by key, since the core may not import the games.
GAMES: dict[str, Game] = {}
