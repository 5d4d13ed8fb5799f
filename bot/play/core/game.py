"""What a game gives the shared commands. Its `game` module registers one of these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bot.play.core.report import Control
from bot.play.core.sections import Words
from bot.rules.reference import Topic
from bot.rules.settings import JOINING, PLAYERS_TICK, Setting

if TYPE_CHECKING:
    from bot.play.core.table import Table


@dataclass(frozen=True)
class Draft:
    """What `/character create` was given."""

    name: str
    owner_id: int | None
    sheet: str = ""
    playbook: str = ""
    bloodline: str = ""


def _nothing(*_: Any) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Game:
    """Each function takes the game's own kind of table first."""

    key: str
    title: str
    table: "type[Table[Any]]"
    # (table, draft): checks the draft and gives the character, not yet added.
    draft_character: Callable[..., Any]
    # (table, character, draft): adds the rest once the character has an id, and gives the reply.
    welcome_character: Callable[..., object]
    # (table, character, line): applies a sheet line whole, telling what changed.
    set_sheet: Callable[..., None]
    # (table, character): the result that the ui shows as a sheet.
    show_sheet: Callable[..., object]
    # (table, character): a few words for `/character list`.
    glance: Callable[..., str]
    words: Sequence[Words]
    # (settings): the rules as the bot applies them.
    topics: Callable[[Mapping[str, str]], Sequence[Topic]]
    # Examples for `/help` and for the step that comes next.
    example_sheet: str
    example_roll: str
    # Help topics: a heading, and commands with what each is for.
    guide: Mapping[str, Sequence[tuple[str, str]]]
    own_settings: Sequence[Setting] = ()
    # How a player works on a project that is not their own, as the end of a refusal.
    shared_projects: str = ""
    # (table): tells what a new GM should know, and gives buttons for it.
    welcome: Callable[..., Sequence[Control]] = _nothing
    # (table): what `/character create` offers for its bloodline option.
    bloodlines: Callable[..., Sequence[str]] = _nothing
    # (table): ends what lasts a day. None where the game has no days.
    new_day: Callable[..., None] | None = None
    # (table, character): before a character is retired or deleted.
    farewell: Callable[..., object] = _nothing

    @property
    def settings(self) -> tuple[Setting, ...]:
        return (JOINING, PLAYERS_TICK, *self.own_settings)


GAMES: dict[str, Game] = {}


def register(game: Game) -> None:
    GAMES[game.key] = game
