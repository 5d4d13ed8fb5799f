"""The crew's upgrades and abilities."""

from dataclasses import dataclass

from bot.play.blades.benefits import (
    APPLY,
    apply_words,
    explain,
    recognised_words,
    watching_benefits,
)
from bot.play.blades.content import core_content
from bot.play.blades.sheet.abilities import Unsettled
from bot.play.blades.table import BladesTable
from bot.play.clocks.edits import NOTHING
from bot.play.core.facts import Gauge, Line
from bot.play.core.presses import press
from bot.play.core.report import Choice, Report, Stuck, Tone
from bot.rules import names
from bot.rules.blades import upgrades as rules
from bot.rules.blades.edition import PUBLISHED
from bot.rules.blades.effects import Held
from bot.rules.blades.imports.spellings import recognised
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import Choose, Of
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.refusal import Refusal, require
from bot.rules.sheet_line import key
from bot.rules.words import listed
from bot.store.blades.crews import Cohort, Upgrade

_QUOTES = '"“”'
_MOST_SUGGESTED = 8
_ELSEWHERE = {
    Of.CHARACTER: "a character's ability, which /ability add takes",
    Of.CLAIM: "a claim, which /claim add puts on the map",
    Of.EVERYONE: "a rule of this game, which everyone has already",
}


@dataclass(frozen=True)
class Settled:
    """What a typed name comes to."""

    name: str
    kind: UpgradeKind
    # Still to fill. None are, of one that the crew has.
    boxes: int
    # None for one that is only words.
    ability: Ability | None = None
    # What was typed, if it says more than the name.
    text: str = ""

    @property
    def idle(self) -> bool:
        """It would do nothing in this edition."""
        return self.ability is not None and _is_idle(self.ability)


def owned(table: BladesTable) -> list[str]:
    """Those with every box filled."""
    return [row.name for row in table.kept(Upgrade) if not row.boxes_left]


def row_of(table: BladesTable, name: str) -> Upgrade | None:
    return next((row for row in table.kept(Upgrade) if key(row.name) == key(name)), None)


def boxes_of(table: BladesTable, ability: Ability | None) -> int:
    """An edition whose advance buys one upgrade counts no boxes."""
    return ability.boxes if ability and table.edition.upgrades_per_advance > 1 else 1


def on_offer(table: BladesTable, kind: UpgradeKind | None = None) -> list[str]:
    """What the crew lacks: those that it has begun first, and then its type's."""
    content, had = table.content, set(map(key, owned(table)))
    crew_type = content.crew_type(table.crew().type)
    own = (*crew_type.abilities, *crew_type.upgrades) if crew_type else ()
    every = sorted(rules.catalogue(content), key=lambda ability: ability.name not in own)
    found = [r.name for r in table.kept(Upgrade) if r.boxes_left and kind in (None, r.kind)]
    for ability in every:
        first = rules.first_box(ability, content)
        fits = kind in (None, rules.kind_of(ability)) and not _is_idle(ability)
        if fits and (not first or key(first) in had):
            found += _for_cohorts(table, ability) if ability.choose else [ability.name]
    return [name for name in dict.fromkeys(found) if key(name) not in had]


def settle(table: BladesTable, typed: str, kind: UpgradeKind | None = None) -> Settled:
    """The packs say which kind a known one is. A name in quotes is taken as it stands."""
    name = names.clean_name(typed.strip().strip(_QUOTES), "An upgrade's name")
    if typed.strip()[0] in _QUOTES:
        held = rules.exactly(table.content, name)
    else:
        held = rules.recognise(table.content, name, owned(table)) or _by_part(table, name)
    if held and held.ability.choose == Choose.COHORT and not held.choice:
        raise Unsettled(
            f"{held.name} is for one type of cohort.",
            f"Name the type, as in {held.name} (Thugs).",
            [Choice(each, each) for each in _for_cohorts(table, held.ability)],
        )
    text = name if held and rules.says_more(name, held) else ""
    row, ability = row_of(table, held.name if held else name), held.ability if held else None
    kind = rules.kind_of(ability) if ability else UpgradeKind(row.kind) if row else kind
    boxes = row.boxes_left if row else boxes_of(table, ability)
    return Settled(held.name if held else name, kind or UpgradeKind.UPGRADE, boxes, ability, text)


def gain(
    table: BladesTable,
    typed: str,
    kind: UpgradeKind | None = None,
    boxes: int | None = None,
    *,
    text: str = "",
) -> int:
    """Fill so many of its boxes, or all of them, and give the number filled."""
    settled = settle(table, typed, kind)
    require(settled.boxes, f"The crew already has {settled.name}. Pick something else.")
    filled = min(boxes or settled.boxes, settled.boxes)
    with watching_benefits(table):
        row = row_of(table, settled.name) or table.add(
            Upgrade(name=settled.name, kind=settled.kind)
        )
        table.rely_on(row, "boxes_left").boxes_left = settled.boxes - filled
        row.text = text or settled.text or row.text
        if row.boxes_left:
            table.tell(_progress(table, row, filled))
        else:
            table.tell(Line(row.name, label=f"New {row.kind}"), *explain(settled.ability, row.text))
    return filled


def boxes_filled(table: BladesTable, row: Upgrade) -> str:
    """Such as `2/4`, or nothing for one that is whole."""
    gauge = _progress(table, row)
    return f"{gauge.value}/{gauge.top}" if row.boxes_left else ""


def reading(table: BladesTable, row: Upgrade) -> str:
    """Its name, with its boxes while some are still to fill."""
    return str(_progress(table, row)) if row.boxes_left else row.name


def blurb(table: BladesTable, name: str) -> str:
    """For a menu."""
    held = rules.exactly(table.content, name)
    if held is None:
        return ""
    boxes = boxes_of(table, held.ability)
    return f"{boxes} boxes. {held.ability.text}" if boxes > 1 else held.ability.text


def needs_no_choice(table: BladesTable, name: str) -> bool:
    held = rules.exactly(table.content, name)
    return held is not None and not held.ability.choose


def change(table: BladesTable, typed: str, kind: UpgradeKind, text: str, remove: bool) -> Report:
    """/crew upgrade"""
    table.require_gm("change the crew's upgrades")
    crew = table.crew()
    if remove:
        return _remove(table, typed)
    held = rules.recognise(table.content, typed)
    row = row_of(table, held.name if held else typed)
    if row and text and not row.boxes_left:
        row.text = "" if text == NOTHING else text
        table.tell(*explain(held.ability if held and not row.words_only else None, row.text))
        return table.report(f"{row.name} updated", byline=crew.name)
    if any(row is waiting for waiting, _ in recognised_words(table)):
        raise Stuck(
            "The crew has that already, as words that the table applies by hand.",
            apply_words.button(APPLY),
        )
    try:
        settled = settle(table, typed, kind)
    except Unsettled as unsettled:
        if text or not unsettled.choices:
            raise
        raise Stuck(unsettled.question, grant.menu("Pick one", unsettled.choices, kind)) from None
    gain(table, typed, kind, text=text)
    return table.report(f"The crew gains an {settled.kind}", byline=crew.name, tone=Tone.GOOD)


@press("crew.upgrade")
def grant(table: BladesTable, kind: UpgradeKind, name: str) -> Report:
    return change(table, name, kind, "", remove=False)


def _remove(table: BladesTable, typed: str) -> Report:
    held = rules.recognise(table.content, typed)
    row = row_of(table, typed) or (row_of(table, held.name) if held else None)
    row = row or table.find(Upgrade, typed, exact=True)
    with watching_benefits(table):
        table.delete(row)
    return table.report(f"{row.name} removed", byline=table.crew().name, tone=Tone.SPENT)


def _progress(table: BladesTable, row: Upgrade, change: int = 0) -> Gauge:
    held = rules.exactly(table.content, row.name)
    top = max(boxes_of(table, held.ability if held else None), row.boxes_left)
    return Gauge(row.name, top - row.boxes_left, top, change, why="works when full")


def _is_idle(ability: Ability) -> bool:
    """Mastery is nothing without its rule, where a workshop is still a place in the story."""
    if ability.effects or not ability.needs_other_edition:
        return False
    whole = core_content(PUBLISHED).abilities.get(key(ability.name))
    return whole is not None and all(effect.rule for effect in whole.effects)


def _for_cohorts(table: BladesTable, ability: Ability) -> list[str]:
    types = (each for cohort in table.all(Cohort) for each in names.comma_list(cohort.trade))
    return [f"{ability.name} ({each})" for each in dict.fromkeys(types) if len(each) < 40]


def _by_part(table: BladesTable, name: str) -> Held | None:
    """The one that a name begins, or that the book calls so. A near miss is asked about."""
    content = table.content
    if row_of(table, name):
        return None
    quoted = f'To keep it as words, put it in quotes: "{name}".'
    if other := content.recognise(name):
        raise Refusal(f"{other.name} is {_ELSEWHERE[other.ability.of]}. {quoted}")
    if ours := recognised(content, name, Of.CREW, Of.UPGRADE):
        return ours
    known = [ability.name for ability in rules.catalogue(content)]
    begun = [each for each in known if key(each).startswith(key(name))]
    if len(begun) == 1:
        return rules.recognise(content, begun[0], owned(table))
    near = begun[:_MOST_SUGGESTED] or list(filter(None, [names.slip_for(name, known)]))
    if not near:
        return None
    raise Unsettled(
        f"No upgrade or crew ability is called “{name}”. Did you mean {listed(near, 'or')}?",
        quoted,
        [*(Choice(each, each) for each in near), Choice(f"Keep “{name}” as words", f'"{name}"')],
    )
