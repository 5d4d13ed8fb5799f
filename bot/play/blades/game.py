"""Blades, as the shared commands see it."""

from collections.abc import Mapping, Sequence

from bot.packs import CORE, shipped_text
from bot.play.blades import builder, characters, next_steps, packs, party
from bot.play.blades.advancement import recap
from bot.play.blades.content import core_content
from bot.play.blades.guide import guide
from bot.play.blades.imports.sheets import BladesSheetReader
from bot.play.blades.rolls.roll_card import action_menu
from bot.play.blades.sheet import items, numbers, stress
from bot.play.blades.table import BladesTable
from bot.play.characters import roster, words
from bot.play.core.facts import Fact
from bot.play.core.game import Game
from bot.play.core.report import Control, Menu, Report, Result, Section
from bot.play.core.sections import Words
from bot.rules import limits
from bot.rules.blades import reference
from bot.rules.blades.edition import Edition
from bot.rules.blades.packs import reference as reference_packs
from bot.rules.blades.packs.content import Content
from bot.rules.blades.sheet import example_line
from bot.rules.drafts import Draft
from bot.rules.reference import Topic
from bot.rules.refusal import Refusal
from bot.rules.settings import JOINING, PLAYERS_TICK, REMINDERS
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.packs import PackRow
from bot.store.journal import Change

_WORDS = (
    words.LOOK,
    words.BACKGROUND,
    Words("playbook", "Playbook", longest=limits.NAME),
    Words("vice", "Vice", "What it is, and who supplies it"),
    words.CONTACTS,
    Words("abilities", "Abilities in words", "One a line. /ability add gives one that works"),
    Words(
        "items",
        "Items",
        "One a line, with its load: Rope (2)",
        items.items_edited,
        items.LONGEST_SECTION,
    ),
    Words("xp_items", "XP items", "One a line. Leave it empty for the usual three"),
    Words("trauma_names", "Traumas", "One a line", stress.traumas_edited),
    Words(
        "away",
        "Away",
        "Why they sit out. Leave it empty when they play",
        longest=limits.NAME,
    ),
    words.PORTRAIT,
)


class Blades(Game[BladesTable, BladesCharacter]):
    """One edition, with the core pack's content unless it is a campaign's own."""

    table = BladesTable
    words = _WORDS
    sheet_reader = BladesSheetReader()
    ends_sessions = True
    shared_projects = " Anyone works on the crew's with /downtime project."

    def __init__(self, edition: Edition, content: Content | None = None) -> None:
        self.edition = edition
        self.content = content = content or core_content(edition)
        self.key = edition.key
        self.title = edition.title[0].upper() + edition.title[1:]
        self.settings = (JOINING, PLAYERS_TICK, REMINDERS, *edition.settings)
        self.guide = guide(edition, content)
        self.example_sheet = example_line(content)
        self.example_roll = f"/roll action action:{content.label(content.example_action).lower()}"

    def at(self, table: BladesTable) -> "Blades":
        return Blades(self.edition, table.content)

    def welcome(self, table: BladesTable) -> Sequence[Control]:
        table.add(PackRow(name=CORE, text=shipped_text(CORE)))
        return ()

    def next_steps(self, table: BladesTable) -> Sequence[Control]:
        return next_steps.for_caller(table)

    def check(self, table: BladesTable) -> None:
        packs.check_stored(table)

    def after_undo(self, table: BladesTable, changes: Sequence[Change]) -> None:
        packs.check_undone(table, changes)
        characters.tell_undone(table, changes)

    def draft_character(self, table: BladesTable, draft: Draft) -> BladesCharacter:
        return characters.draft_character(table, draft)

    def welcome_character(
        self, table: BladesTable, character: BladesCharacter, draft: Draft
    ) -> Result:
        characters.fill_in(table, character, draft)
        posted = roster.sheet.post(table, character.id)
        if not draft.sheet and table.owns(character):
            table.also(builder.first_open_step(table, character))
        return posted

    def set_sheet(self, table: BladesTable, character: BladesCharacter, line: str) -> None:
        numbers.set_sheet(table, character, line)

    def show_sheet(self, table: BladesTable, character: BladesCharacter) -> Result:
        return characters.show(table, character)

    def roll_menu(self, table: BladesTable, character: BladesCharacter) -> Menu:
        return action_menu(table, character)

    def glance(self, table: BladesTable, character: BladesCharacter) -> str:
        return characters.glance(table, character)

    def party(self, table: BladesTable) -> Report:
        return party.party(table)

    def condition(self, table: BladesTable, character: BladesCharacter) -> Sequence[Fact]:
        return party.condition(table, character)

    def session_changes(self, table: BladesTable) -> Sequence[Section]:
        return recap.changes(table)

    def topics(self, settings: Mapping[str, str]) -> Sequence[Topic]:
        return (
            *reference.topics(self.edition, settings, self.content),
            reference_packs.topic(self.content),
        )

    def new_day(self, table: BladesTable) -> None:
        raise Refusal(f"{self.title} counts no days. Time passes there with /downtime start.")
