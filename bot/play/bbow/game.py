"""BBOW, as the shared commands see it."""

from collections.abc import Mapping, Sequence

from bot.play.bbow import phrases, skills, turns
from bot.play.bbow.context import BbowContext
from bot.play.bbow.fight import departures
from bot.play.bbow.fight.tracker import TrackerCard
from bot.play.bbow.guide import GUIDE
from bot.play.bbow.imports.sheets import BbowSheetReader
from bot.play.bbow.sheet import builder, changes, view
from bot.play.bbow.turns import ActionCard, TurnCard
from bot.play.campaigns import settings
from bot.play.characters import words
from bot.play.core import marks
from bot.play.core.facts import Fact, Line
from bot.play.core.game import Game
from bot.play.core.report import Control, Menu, Report, Result
from bot.play.counters import values as counters
from bot.rules.bbow import reference
from bot.rules.bbow.conditions import read_gives
from bot.rules.bbow.settings import SETTINGS, WOUND_RECOVERY, Settings
from bot.rules.counters import Resets
from bot.rules.drafts import Draft
from bot.rules.names import clean_name
from bot.rules.reference import Topic
from bot.rules.refusal import require
from bot.rules.settings import JOINING, PLAYERS_TICK, REMINDERS
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.conditions import ConditionRow
from bot.store.bbow.spells import Spell
from bot.store.journal import Change


class Bbow(Game[BbowContext, BbowCharacter]):
    key = "bbow"
    title = "BBOW"
    context_class = BbowContext
    settings = (JOINING, PLAYERS_TICK, REMINDERS, *SETTINGS)
    words = (
        words.LOOK,
        words.BACKGROUND,
        words.CONTACTS,
        words.ABILITIES,
        words.ITEMS,
        words.PORTRAIT,
    )
    example_sheet = "dex d10, force d8, swiftness d8, knives 4, dodge 2"
    example_roll = "/roll skill skill:knives stat:dex"
    counter_resets = (Resets.FIGHT, Resets.DAY, Resets.SESSION)
    guide = GUIDE
    sheet_reader = BbowSheetReader()

    def draft_character(self, ctx: BbowContext, draft: Draft) -> BbowCharacter:
        changes.drafted(ctx, draft)
        return BbowCharacter()

    def welcome_character(self, ctx: BbowContext, character: BbowCharacter, draft: Draft) -> Result:
        return builder.welcome(ctx, character, draft)

    def set_sheet(self, ctx: BbowContext, character: BbowCharacter, line: str) -> None:
        changes.set_sheet(ctx, character, line)

    def show_sheet(self, ctx: BbowContext, character: BbowCharacter) -> Result:
        return view.show(ctx, character)

    def roll_menu(self, ctx: BbowContext, character: BbowCharacter) -> Menu:
        return skills.roll_menu(ctx, character)

    def glance(self, ctx: BbowContext, character: BbowCharacter) -> str:
        return phrases.health(character, ctx.sheet_of(character))

    def condition(self, ctx: BbowContext, character: BbowCharacter) -> Sequence[Fact]:
        return view.party_lines(ctx, character)

    def party(self, ctx: BbowContext) -> Report:
        return Report("The party", counters.sheet_lines(ctx, None))

    def topics(self, settings: Mapping[str, str]) -> Sequence[Topic]:
        return reference.topics(Settings.of(settings))

    def new_day(self, ctx: BbowContext) -> None:
        changes.new_day(ctx)
        counters.reset(ctx, Resets.DAY)

    def farewell(self, ctx: BbowContext, character: BbowCharacter) -> None:
        departures.farewell(ctx, [character])

    def after_undo(self, ctx: BbowContext, changes: Sequence[Change]) -> None:
        if ctx.fight:
            ctx.tell(Line(turns.headline(ctx), label="Now"))
            _bring_controls_down(ctx, changes)

    def check(self, ctx: BbowContext) -> None:
        for gives, rounds in {(each.gives, each.rounds) for each in ctx.all(ConditionRow)}:
            read_gives(gives, rounds)
        for spell in ctx.all(Spell):
            read_gives(spell.gives, spell.rounds)
            if spell.condition_name:
                clean_name(spell.condition_name, "A condition's name")
        if ctx.fight:
            has_one = len(TrackerCard.open_ones(ctx)) == 1
            require(has_one, f"A fight needs one open card of the kind {TrackerCard.kind}")

    def welcome(self, ctx: BbowContext) -> list[Control]:
        _, harsher = WOUND_RECOVERY.values
        ctx.tell(
            Line(
                "Everyone recovers wounds every round, so a duel of low ranks may never end. With "
                f"{marks.code(harsher)}, {WOUND_RECOVERY.meaning(harsher)}.",
                label="One choice for the GM",
            )
        )
        return [settings.change.button(f"Use {harsher}", WOUND_RECOVERY.name, harsher)]


def _bring_controls_down(ctx: BbowContext, changes: Sequence[Change]) -> None:
    """Post again the cards that an undo has reopened, since their messages are out of sight."""
    ids, fight = {each["id"] for each in changes}, turns.under_way(ctx)
    reopened = [card for card in ActionCard.open_ones(ctx) if card.id in ids]
    actor = {row.id for row in ctx.fighters() if row.character_id == fight.turn_id}
    turn_moved = not ids.isdisjoint({fight.id, *actor})
    for card in reopened or (TurnCard.open_ones(ctx) if turn_moved else []):
        card.repost(ctx)
