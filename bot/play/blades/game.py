"""Blades, as the shared commands see it."""

from collections.abc import Mapping, Sequence

from bot.packs import CORE, OFFERED, shipped_text
from bot.play.blades.advancement import recap
from bot.play.blades.characters import builder, party
from bot.play.blades.characters import sheets as characters
from bot.play.blades.content import core_content
from bot.play.blades.context import BladesContext
from bot.play.blades.downtime.activities import TITLES
from bot.play.blades.factions.edits import BladesFactions
from bot.play.blades.help import next_steps
from bot.play.blades.help.topics import guide
from bot.play.blades.imports.sheets import BladesSheetReader
from bot.play.blades.packs import edits as packs
from bot.play.blades.packs import fit
from bot.play.blades.rolls.roll_card import action_menu
from bot.play.blades.sheet import counters, items, numbers, stress
from bot.play.blades.tables import rolls as tables
from bot.play.characters import roster, words
from bot.play.core.facts import Fact
from bot.play.core.game import Game
from bot.play.core.report import Control, Menu, Report, Result, Section
from bot.play.core.text_editor import TextField
from bot.rules import limits
from bot.rules.blades import reference, reference_packs, rituals
from bot.rules.blades.activities import Activity
from bot.rules.blades.edition import PUBLISHED, Edition
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.features import mentions
from bot.rules.blades.sheet_line import example_line
from bot.rules.counters import Counter, Resets
from bot.rules.drafts import Draft
from bot.rules.reference import Topic
from bot.rules.refusal import Refusal
from bot.rules.settings import JOINING, PLAYERS_TICK, REMINDERS
from bot.rules.wording import Wording
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.packs import PackRow
from bot.store.journal import Change

_WORDS = (
    words.LOOK,
    words.BACKGROUND,
    TextField("playbook", "Playbook", longest=limits.NAME),
    TextField("vice", "Vice", "What it is, and who supplies it"),
    words.CONTACTS,
    TextField("abilities", "Abilities in words", "One a line. /ability add gives one that works"),
    TextField(
        "items",
        "Items",
        "One a line, with its load: Rope (2)",
        items.items_edited,
        items.LONGEST_SECTION,
    ),
    TextField("xp_items", "XP items", "One a line. Leave it empty for the usual three"),
    TextField("trauma_names", "Traumas", "One a line", stress.traumas_edited),
    TextField(
        "away",
        "Away",
        "Why they sit out. Leave it empty when they play",
        longest=limits.NAME,
    ),
    words.PORTRAIT,
)
_RITUALS = TextField(
    "rituals",
    "Rituals",
    "One a line, with its stress: Salt ward (2)",
    lambda _ctx, who: setattr(who, "rituals", rituals.written(rituals.read(who.rituals))),
    items.LONGEST_SECTION,
    alone=True,
)


class Blades(Game[BladesContext, BladesCharacter]):
    """One edition, with the core pack's content unless it is a campaign's own."""

    context_class = BladesContext
    sheet_reader = BladesSheetReader()
    faction_rules = BladesFactions()
    ends_sessions = True
    group = "crew"
    counter_resets = (Resets.SCORE, Resets.DOWNTIME, Resets.SESSION)
    shared_projects = " Anyone works on the crew's with /downtime project."

    def __init__(self, edition: Edition, content: Content | None = None) -> None:
        self.edition = edition
        self.content = content = content or core_content(edition)
        self.key = edition.key
        self.packs = OFFERED if edition.key == PUBLISHED.key else ()
        self.title = content.edition.title[0].upper() + content.edition.title[1:]
        self.settings = (JOINING, PLAYERS_TICK, REMINDERS, *edition.settings)
        self.guide = guide(content, TITLES)
        texts = (*_WORDS, _RITUALS) if Activity.RITUAL in content.edition.activities else _WORDS
        self.words = [each for each in texts if not mentions(each.label, content.rules.without)]
        self.example_sheet = example_line(content)
        self.example_roll = f"/roll action action:{content.label(content.example_action).lower()}"

    def at(self, ctx: BladesContext) -> "Blades":
        return Blades(self.edition, ctx.content)

    def counters(self, ctx: BladesContext, character: BladesCharacter | None) -> Sequence[Counter]:
        return counters.given(ctx, character)

    def resetting_counters(self, ctx: BladesContext, moment: Resets) -> Sequence[Counter]:
        return counters.resetting(ctx, moment)

    def save_counter(self, ctx: BladesContext, counter: Counter) -> None:
        counters.save(ctx, counter)

    def counter_filled(self, ctx: BladesContext, counter: Counter, times: int) -> None:
        tables.counter_filled(ctx, counter, times)

    def wording(self, ctx: BladesContext) -> Wording | None:
        return ctx.content.wording

    def begin_with(self, ctx: BladesContext, pack: str) -> None:
        packs.begin_with(ctx, pack)

    def welcome(self, ctx: BladesContext) -> Sequence[Control]:
        ctx.add(PackRow(name=CORE, text=shipped_text(CORE)))
        return ()

    def next_steps(self, ctx: BladesContext) -> Sequence[Control]:
        return next_steps.for_caller(ctx)

    def check(self, ctx: BladesContext) -> None:
        fit.check_stored(ctx)

    def after_undo(self, ctx: BladesContext, changes: Sequence[Change]) -> None:
        fit.check_undone(ctx, changes)
        characters.tell_undone(ctx, changes)

    def draft_character(self, ctx: BladesContext, draft: Draft) -> BladesCharacter:
        return characters.draft_character(ctx, draft)

    def welcome_character(
        self, ctx: BladesContext, character: BladesCharacter, draft: Draft
    ) -> Result:
        characters.fill_in(ctx, character, draft)
        posted = roster.sheet.post(ctx, character.id)
        if not draft.sheet and ctx.owns(character):
            ctx.also(builder.first_open_step(ctx, character))
        return posted

    def set_sheet(self, ctx: BladesContext, character: BladesCharacter, line: str) -> None:
        numbers.set_sheet(ctx, character, line)

    def show_sheet(self, ctx: BladesContext, character: BladesCharacter) -> Result:
        return characters.show(ctx, character)

    def tell_retirement(self, ctx: BladesContext, character: BladesCharacter) -> None:
        stress.tell_retirement(ctx, character)

    def roll_menu(self, ctx: BladesContext, character: BladesCharacter) -> Menu:
        return action_menu(ctx, character)

    def glance(self, ctx: BladesContext, character: BladesCharacter) -> str:
        return characters.glance(ctx, character)

    def party(self, ctx: BladesContext) -> Report:
        return party.party(ctx)

    def condition(self, ctx: BladesContext, character: BladesCharacter) -> Sequence[Fact]:
        return party.condition(ctx, character)

    def session_changes(self, ctx: BladesContext) -> Sequence[Section]:
        return recap.changes(ctx)

    def topics(self, settings: Mapping[str, str]) -> Sequence[Topic]:
        return (
            *reference.topics(self.edition, settings, self.content),
            reference_packs.topic(self.content),
        )

    def new_day(self, ctx: BladesContext) -> None:
        raise Refusal(
            f"{self.at(ctx).title} counts no days. Time passes there with /downtime start."
        )
