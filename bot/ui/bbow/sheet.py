"""A BBOW character's sheet, with each bonus traced to its source."""

from collections.abc import Iterator, Mapping

from bot.play.bbow import phrases
from bot.play.bbow.sheet import bloodlines, clarity
from bot.play.bbow.sheet.view import ShownSheet
from bot.play.core import marks
from bot.play.core.facts import Fact, Gauge, Line
from bot.play.core.report import Report, Section
from bot.rules.bbow import stats
from bot.rules.bbow.bloodlines import CLARITY, SON_OF_CAIN
from bot.rules.bbow.schools import School
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.skills import Skill
from bot.rules.bbow.stats import Stat
from bot.rules.bbow.techniques import PAGE_RANK, Technique
from bot.rules.words import counted
from bot.ui.presenters import Shown

_WORDS = ("look", "background", "abilities", "items", "contacts")


def lay_out(shown: ShownSheet) -> Shown:
    who, sheet = shown.character, shown.sheet
    sections = [
        Section("Stats", list(_stats(shown))),
        Section("Skills", list(_skills(sheet))),
        Section("Techniques", list(_techniques(shown))),
        Section("Magic", [_ranks(sheet.schools)]),
        Section("Bloodline", list(_bloodline(shown))),
        *(Section(column.capitalize(), [Line(getattr(who, column))]) for column in _WORDS),
    ]
    kinds = (who.npc and "NPC", sheet.bloodline and sheet.bloodline.name, who.retired and "Retired")
    defence = "auto" if who.defends_on_auto else "ask"
    player = Line(f"Played by {marks.member(who.owner_id) if who.owner_id else 'the GM'}", "aside")
    report = Report(
        who.name,
        [*shown.remarks, *_condition(shown), player],
        byline=" · ".join(kind for kind in kinds if kind),
        sections=sections,
        controls=shown.controls,
        footer=f"Total ranks {sheet.total_ranks} · Defence: {defence}",
        secret=who.npc,
    )
    return Shown(report, portrait=who.portrait)


def _condition(shown: ShownSheet) -> Iterator[Fact]:
    sheet = shown.sheet
    yield phrases.wounds(sheet)
    yield Gauge("Dire Wounds", sheet.dire_wounds, sheet.limit, why="down" if sheet.is_down else "")
    if sheet.armour:
        sources = " + ".join(f"{part.amount} {part.source}" for part in sheet.armour_sources)
        traced = sheet.armour != sheet.worn_armour and not shown.character.clarity_from_npc
        yield Gauge("Armour", sheet.armour, why=sources.replace("Armour", "worn") if traced else "")


def _stats(shown: ShownSheet) -> Iterator[Fact]:
    sheet, veiled = shown.sheet, shown.character.clarity_from_npc
    for stat in Stat:
        yield Line(f"{stat} d{sheet.dice[stat]}{phrases.terms(sheet.bonuses(stat), veiled=veiled)}")
    if not shown.character.npc and (left := stats.raises_left(sheet.dice)) > 0:
        yield Gauge("Raises left", left, why="Build spends them")


def _skills(sheet: Sheet) -> Iterator[Fact]:
    for skill in sheet.skills:
        yield from _skill(skill)
    for name in sheet.lent:
        yield Line(f"{name} {PAGE_RANK} (for the day)")


def _skill(skill: Skill) -> Iterator[Fact]:
    unnamed = skill.unnamed_specialisations
    to_name = f" ({counted(unnamed, 'specialisation')} to name)" if unnamed else ""
    yield Line(f"{skill.name} {skill.rank}{to_name}")
    for depth, name in skill.nested():
        yield Line(f"{'›' * (depth + 1)} {name}")


def _techniques(shown: ShownSheet) -> Iterator[Fact]:
    sheet = shown.sheet
    for technique, rank in sheet.techniques.items():
        if not sheet.active_rank(technique):
            yield Line(f"{technique} {rank}")
            continue
        state = "mastered" if sheet.has_mastered(technique) else "active"
        if technique is Technique.IRON_GAZE:
            state += f", on {shown.gazes_at or 'nobody'}"
        yield Line(f"{technique} {rank} ({state})")
    if not sheet.active and not all(map(sheet.has_mastered, sheet.techniques)):
        yield Line(f"Switch one on with {marks.code('/technique')}.")


def _bloodline(shown: ShownSheet) -> Iterator[Fact]:
    sheet = shown.sheet
    if sheet.bloodline is None:
        return
    yield _ranks({power: sheet.powers.get(power, 0) for power in sheet.bloodline.powers})
    if sheet.clarity:
        borrowed = clarity.borrowed(shown.character, sheet)
        yield Line(f"human, borrowing {borrowed} from {sheet.clarity.victim}", label=CLARITY)
    elif sheet.bloodline != SON_OF_CAIN:
        yield Line(sheet.bloodline.gifts)
    elif not sheet.cain:
        yield bloodlines.PICK_CAIN


def _ranks(ranks: Mapping[str, int] | Mapping[School, int]) -> Line:
    return Line(" · ".join(f"{name} {rank}" for name, rank in ranks.items()))
