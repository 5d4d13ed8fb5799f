"""Blades, as the shared commands see it."""

from collections.abc import Mapping, Sequence

from bot.play.blades import away, characters
from bot.play.blades.guide import guide
from bot.play.blades.sheet import numbers, stress
from bot.play.blades.table import BladesTable
from bot.play.characters import words
from bot.play.core.game import Game
from bot.play.core.report import Result
from bot.play.core.sections import Words
from bot.rules import limits
from bot.rules.blades import reference
from bot.rules.blades.edition import Edition
from bot.rules.drafts import Draft
from bot.rules.reference import Topic
from bot.rules.refusal import Refusal
from bot.rules.settings import JOINING, PLAYERS_TICK
from bot.store.blades.characters import BladesCharacter

_WORDS = (
    words.LOOK,
    words.BACKGROUND,
    Words("playbook", "Playbook", longest=limits.NAME),
    Words("vice", "Vice", "What it is, and who supplies it"),
    words.CONTACTS,
    words.ABILITIES,
    words.ITEMS,
    Words("xp_items", "XP items", "One a line. Leave it empty for the usual three"),
    Words("trauma_names", "Traumas", "One a line", stress.traumas_edited),
    Words(
        "away",
        "Away",
        "Why they sit out. Leave it empty when they play",
        away.away_changed,
        limits.NAME,
    ),
    words.PORTRAIT,
)


class Blades(Game[BladesTable, BladesCharacter]):
    """One edition."""

    table = BladesTable
    words = _WORDS
    example_sheet = "prowl 2, finesse 2, survey 1, tinker 1, sway 1"
    example_roll = "/roll action action:prowl"
    shared_projects = " Anyone works on the crew's with /downtime project."

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.key = edition.key
        self.title = edition.title[0].upper() + edition.title[1:]
        self.settings = (JOINING, PLAYERS_TICK, *edition.settings)
        self.guide = guide(edition)

    def draft_character(self, table: BladesTable, draft: Draft) -> BladesCharacter:
        return numbers.draft_character(table, draft)

    def welcome_character(
        self, table: BladesTable, character: BladesCharacter, draft: Draft
    ) -> Result:
        return characters.show(table, character)

    def set_sheet(self, table: BladesTable, character: BladesCharacter, line: str) -> None:
        numbers.set_sheet(table, character, line)

    def show_sheet(self, table: BladesTable, character: BladesCharacter) -> Result:
        return characters.show(table, character)

    def glance(self, table: BladesTable, character: BladesCharacter) -> str:
        return characters.glance(table, character)

    def topics(self, settings: Mapping[str, str]) -> Sequence[Topic]:
        return reference.topics(self.edition, settings)

    def new_day(self, table: BladesTable) -> None:
        raise Refusal(f"{self.title} counts no days. Time passes there with /downtime start.")
