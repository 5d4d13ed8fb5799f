"""Showing a BBOW character: the sheet, the pages behind its menu, and their lines in /party."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.play.bbow import phrases, skills
from bot.play.bbow.context import BbowContext
from bot.play.bbow.magic import spellbook
from bot.play.bbow.sheet import techniques
from bot.play.characters.words import edit_pressed
from bot.play.core import marks
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.handlers import handler
from bot.play.core.report import Button, Choice, Control, Report, Result, Style, Target
from bot.play.counters import edits as counter_edits
from bot.play.counters import values as counters
from bot.play.npcs import people
from bot.rules.bbow import stats
from bot.rules.bbow.bloodlines import CLARITY, SON_OF_CAIN
from bot.rules.bbow.magic import casts_again_in
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.techniques import Technique
from bot.store.bbow.characters import TEXT_COLUMNS, BbowCharacter

# The builder ends by showing the sheet, so the sheet knows it only by name.
BUILD = "bbow.build"


class Page(StrEnum):
    RANKS = "ranks"
    SPELLS = "spells"
    WORDS = "words"


@dataclass(frozen=True)
class ShownSheet(Result):
    """The text of a sheet, and what its picture is drawn from."""

    report: Report
    sheet: Sheet
    portrait: str


@dataclass(frozen=True)
class RanksPage(Result):
    name: str
    sheet: Sheet


def show(ctx: BbowContext, who: BbowCharacter, *more: Control) -> ShownSheet | Report:
    sheet = ctx.sheet_of(who)
    if who.npc and not ctx.is_gm:
        facts = [Line(phrases.health(who, sheet)), *phrases.conditions(sheet)]
        return Report(who.name, facts, "NPC", footer="The rest of an NPC's sheet is the GM's.")
    kinds = (who.npc and "NPC", sheet.bloodline and sheet.bloodline.name, who.retired and "Retired")
    player = marks.member(who.owner_id) if who.owner_id else "the GM"
    report = Report(
        who.name,
        [
            *ctx.take_facts(),
            *_state(ctx, who, sheet),
            *_to_do(who, sheet),
            *counters.sheet_lines(ctx, who),
        ],
        byline=" · ".join(kind for kind in kinds if kind),
        controls=[*_controls(ctx, who, sheet), *more],
        footer=f"Played by {player} · Defence: {'auto' if who.defends_on_auto else 'ask'}",
        secret=who.npc,
    )
    return ShownSheet(report, sheet, who.portrait)


def party_lines(ctx: BbowContext, who: BbowCharacter) -> list[Fact]:
    sheet = ctx.sheet_of(who)
    return [Line(phrases.health(who, sheet)), *_in_effect(ctx, who, sheet)]


def _state(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> Iterator[Fact]:
    yield phrases.wounds(sheet)
    yield Gauge("Dire Wounds", sheet.dire_wounds, sheet.limit, why="down" if sheet.is_down else "")
    if sheet.active_rank(Technique.STEEL_WALL) and sheet.hides_rank(Technique.STEEL_WALL):
        yield Line(f"Armour {sheet.worn_armour}, and more from a borrowed technique")
    elif sheet.armour_sources:
        sources = phrases.terms(sheet.armour_sources).removeprefix(" + ").strip()
        traced = sheet.armour != sheet.worn_armour
        yield Gauge("Armour", sheet.armour, why=sources.replace("Armour", "worn") if traced else "")
    yield from _in_effect(ctx, who, sheet)


def _in_effect(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> Iterator[Fact]:
    for technique in filter(sheet.active_rank, Technique):
        if sheet.hides_rank(technique) and technique is not sheet.active:
            continue  # That it is mastered would tell the NPC's rank.
        aim = ""
        if technique is Technique.IRON_GAZE:
            target = ctx.gaze_target(who)
            aim = f", on {marks.name(target.name) if target else 'nobody'}"
        yield Line(technique + aim, label="Mastered" if sheet.has_mastered(technique) else "Active")
    if sheet.clarity:
        yield Line(f"human, after drinking from {sheet.clarity.victim}", label=CLARITY)
        yield Line("Where the victim's rank is higher, a roll uses that.", "working")
    yield from phrases.conditions(sheet)
    fighter = ctx.fighter(who)
    if ctx.fight and fighter and (over := casts_again_in(ctx.fight.round, fighter.drought_round)):
        yield Line(f"Mana drought until round {over}", "warning")


def _to_do(who: BbowCharacter, sheet: Sheet) -> Iterator[Fact]:
    if not who.npc and (left := stats.raises_left(sheet.dice)) > 0:
        yield Gauge("Raises left", left, why="Build spends them")
    if sheet.bloodline == SON_OF_CAIN and not sheet.cain:
        yield Line(f"Press Build to pick the stats of a {SON_OF_CAIN.name}.", "warning")
    if sheet.idle_techniques and not any(map(sheet.active_rank, Technique)):
        yield Line("No technique is switched on.", "warning")


def _controls(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> Iterator[Control]:
    if not who.retired:
        yield skills.roll_menu(ctx, who)
    pages = [
        Choice("Ranks", Page.RANKS, "Every rank and specialisation, and each bonus's source"),
        Choice("Spellbook", Page.SPELLS, "The mixes that they know"),
        Choice("Words", Page.WORDS, "Look, background, abilities, items and contacts"),
    ]
    yield open_page.menu("Ranks, spells and words", pages, who.id)
    if who.retired:
        return
    if sheet.idle_techniques or sheet.active or sheet.active_rank(Technique.IRON_GAZE):
        style = Style.MAIN if sheet.idle_techniques and not sheet.active else Style.PLAIN
        yield techniques.ask.button("Technique", who.id, style=style)
    yield from counter_edits.sheet_buttons(ctx, who)
    yield Button("Build", Target(BUILD, (who.id,)))
    yield edit_pressed.button("Edit", who.id)


@handler("bbow.sheet.open", "reads")
def open_page(ctx: BbowContext, character_id: int, page: Page) -> Result:
    who = ctx.get(BbowCharacter, character_id)
    if who.npc:
        ctx.require_gm("read an NPC's sheet")
    if page == Page.SPELLS:
        return replace(spellbook.show(ctx, who.name), replaces=False)
    if page == Page.WORDS:
        facts = [
            Line(text, label=c.capitalize()) for c in TEXT_COLUMNS if (text := getattr(who, c))
        ]
        facts += [each for each in people.of_character(ctx, who) if ctx.is_gm or not each.secret]
        edit = [edit_pressed.button("Edit", who.id)]
        blank = [Line("Nothing is written yet.")]
        return Report(f"About {who.name}", facts or blank, controls=edit, private=True)
    return RanksPage(who.name, ctx.sheet_of(who))
