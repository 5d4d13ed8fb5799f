"""A character's special abilities: taking them, losing them, and reading them from free text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.play.blades.context import BladesContext
from bot.play.core.facts import Gauge, Line
from bot.play.core.handlers import Handler, handler
from bot.play.core.report import MENU_SIZE, Choice, RefusalWithButtons, Report, Tone
from bot.rules import limits, names
from bot.rules.blades.advancement import does_nothing
from bot.rules.blades.packs import prose
from bot.rules.blades.packs.content import Content, Source
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import Choose, Of
from bot.rules.blades.spellings import recognised
from bot.rules.blades.stress import within_boxes
from bot.rules.refusal import Refusal, require
from bot.rules.sheet_line import key
from bot.rules.words import listed
from bot.store.blades.characters import AbilityRow, BladesCharacter

# A dot from a crew ability can't raise a rating above this.
_MOST_WITH_GIVEN_DOT = 3
# This ends the name in a line such as `Mule: carries more` or `Mule - carries more`.
_DESCRIBED = re.compile(r":|\s[-–—]\s")
_BETWEEN_NAMES = re.compile(r"[,;](?![^(]*\))")
_ELSEWHERE = {
    Of.CREW: "a crew ability. The GM grants it with /crew upgrade",
    Of.UPGRADE: "a crew upgrade. The GM grants it with /crew upgrade",
    Of.CLAIM: "a claim. The GM puts it on the map with /claim add",
    Of.EVERYONE: "a rule of this game, which everyone has already",
}


class Unsettled(Refusal):
    """A refusal of a name that needs one more answer. Each choice's value is a complete name."""

    def __init__(self, question: str, hint: str, choices: list[Choice]) -> None:
        super().__init__(f"{question} {hint}")
        self.question, self.choices = question, choices[:MENU_SIZE]

    @classmethod
    def near_miss(cls, noun: str, name: str, near: Sequence[str]) -> "Unsettled":
        keep = Choice(f"Keep “{name}” as text only", f'"{name}"')
        return cls(
            f"No {noun} is called “{name}”. Did you mean {listed(near, 'or')}?",
            how_to_keep(name),
            [*(Choice(each, each) for each in near), keep],
        )

    def with_menu(self, picks: Handler, *arguments: object) -> Refusal:
        return RefusalWithButtons(self.question, picks.menu("Pick one", self.choices, *arguments))


def how_to_keep(name: str) -> str:
    return f'To keep it as text only, put it in quotes: "{name}".'


def settle(content: Content, typed: str, choice: str = "") -> str:
    """Return the name to store for a typed ability. A name in quotes is taken as it stands."""
    quoted = names.in_quotes(typed)
    name = names.clean_name(quoted or typed, "An ability's name")
    source = content.recognise(name) or (None if quoted else _by_part(content, name))
    if source is None:
        return names.clean_name(f"{name} ({choice})") if choice else name
    ability, choice = source.ability, choice or source.choice
    if ability.of != Of.CHARACTER and not ability.dot_actions:
        raise Refusal(f"{ability.name} is {_ELSEWHERE[ability.of]}.")
    if ability.choose == Choose.COHORT and choice:
        return names.clean_name(f"{ability.name} ({choice})")
    if not (ability.choose == Choose.ACTION or ability.dot_actions):
        require(not choice, f"{ability.name} takes no choice. Leave that out.")
        return ability.name
    picks = {
        a: f"{ability.name} ({content.label(a)})" for a in ability.dot_actions or content.actions
    }
    if choice and content.action(choice) in picks:
        return names.clean_name(picks[content.action(choice)])
    raise Unsettled(
        f"{ability.name} is for one action: {listed(map(content.label, picks), 'or')}.",
        f"Name it, as in {next(iter(picks.values()))}.",
        [Choice(pick, pick) for pick in picks.values()],
    )


def gain(ctx: BladesContext, who: BladesCharacter, typed: str) -> str:
    """Put an ability on the sheet, tell it, and return its name."""
    name = settle(ctx.content, typed)
    with watching_sizes(ctx, who):
        source = keep(ctx, who, name)
        if source:
            ctx.tell(Line(source.ability.text or prose.summary(source.ability), label=name))
            ctx.tell(Line(prose.status(source.ability), "aside"))
        else:
            ctx.tell(Line("No pack knows it, so it is kept as text only.", label=name))
    return name


def keep(ctx: BladesContext, who: BladesCharacter, name: str, text: str = "") -> Source | None:
    """Put an ability on the sheet silently. `text` is kept if no pack knows the name."""
    source, rows = ctx.content.recognise(name), ctx.own(who, AbilityRow)
    require(len(rows) < limits.ABILITIES, f"A sheet holds {limits.ABILITIES} abilities at most.")
    require(not has(ctx, who, name), f"{who.name} already has {name}. Pick another.")
    if source and source.ability.dot_actions:
        _check_given_dot(ctx, who, source)
    ctx.add(AbilityRow(character_id=who.id, name=name, text="" if source else text))
    return source


def has(ctx: BladesContext, who: BladesCharacter, name: str) -> bool:
    return any(key(row.name) == key(name) for row in ctx.own(who, AbilityRow))


def on_offer(ctx: BladesContext, who: BladesCharacter) -> list[str]:
    """List the abilities that a character lacks and this game can use, their playbook's first."""
    content = ctx.content
    playbook = content.playbook(who.playbook)
    every = content.abilities_of(Of.CHARACTER)
    skipped = {*ctx.sheet(who).ability_names, *(a.name for a in every if does_nothing(a))}
    skipped = set(map(key, skipped))
    ordered = dict.fromkeys([*(playbook.abilities if playbook else ()), *(a.name for a in every)])
    return [name for name in ordered if key(name) not in skipped]


def dots_to_pick(ctx: BladesContext, who: BladesCharacter) -> list[Choice]:
    """List where the character could place each dot that a crew ability gives."""
    content, dots = ctx.content, ctx.sheet(who).dots
    return [
        Choice(
            f"{source.name}: {content.label(action)} {dots[action] + 1}",
            f"{source.name} ({content.label(action)})",
        )
        for source in ctx.crew_sheet().sources
        if source.ability.dot_actions and not _picked(ctx, who, source.ability)
        for action in source.ability.dot_actions
        if dots[action] < _MOST_WITH_GIVEN_DOT
    ][:MENU_SIZE]


def has_special_armour(ctx: BladesContext, who: BladesCharacter) -> bool:
    """Say whether the character may spend the box freely, for an ability that is text only."""
    sheet = ctx.sheet(who)
    unknown = len(sheet.abilities.recognised) < len(sheet.ability_names)
    return ctx.edition.special_armour_refill is not None and (unknown or bool(who.abilities))


def shows_special_armour(ctx: BladesContext, who: BladesCharacter) -> bool:
    sources = ctx.sheet(who).sources
    needed = any(effect.special_armour for source in sources for effect in source.ability.effects)
    return needed or bool(who.special_armour_used) or has_special_armour(ctx, who)


def recognised_words(ctx: BladesContext, who: BladesCharacter) -> dict[str, str]:
    """Map each part of the Abilities text that a pack knows to that ability's name."""
    parts = (part for line in who.abilities.splitlines() for part in _parts(line))
    return {part: name for part in parts if (name := _known_name(ctx.content, part))}


@handler("ability.apply")
def apply_words(ctx: BladesContext, character_id: int) -> Report:
    who = ctx.pressed_for(character_id, even_retired=True)
    found = recognised_words(ctx, who)
    require(found, f"Nothing in {who.name}'s words is left to apply. Nothing has changed.")
    left = []
    for line in who.abilities.splitlines():
        rest = [part for part in _parts(line) if part not in found]
        if rest:
            left.append(line if rest == _parts(line) else ", ".join(rest))
    who.abilities = "\n".join(left).strip()
    for words, name in found.items():
        if not has(ctx, who, name):
            gain(ctx, who, name)
            # The player's own description is kept beside the pack's.
            ctx.own(who, AbilityRow)[-1].text = words.strip() if _says_more(words, name) else ""
    footer = "Stop adding these by hand. /undo makes them words again."
    return ctx.report("Abilities applied", byline=who.name, tone=Tone.GOOD, footer=footer)


def add(ctx: BladesContext, character: str, typed: str, choice: str = "") -> Report:
    return _add(ctx, ctx.character(character), typed, choice)


@handler("ability.add")
def add_pressed(ctx: BladesContext, character_id: int, name: str) -> Report:
    return _add(ctx, ctx.pressed_for(character_id), name)


def remove(ctx: BladesContext, character: str, typed: str) -> Report:
    who = ctx.character(character)
    rows = ctx.own(who, AbilityRow)
    # An ability with a choice answers to its bare name too.
    same = [row for row in rows if key(typed) in (key(row.name), key(row.name.partition("(")[0]))]
    hint = "/ability list shows theirs, and /character edit changes those that are text only."
    known = ((row.name, row) for row in rows)
    row = same[0] if len(same) == 1 else names.match(typed, known, "ability", exact=True, hint=hint)
    with watching_sizes(ctx, who):
        ctx.delete(row)
    return ctx.report(f"{row.name} removed", byline=who.name, tone=Tone.SPENT)


@contextmanager
def watching_sizes(ctx: BladesContext, who: BladesCharacter) -> Iterator[None]:
    """Tell how the enclosed code changes a character's tracks, loads or dots."""
    was, had = ctx.sheet(who).sizes, ctx.sheet(who).dots
    yield
    sheet = ctx.sheet(who)
    now = sheet.sizes
    if now.stress_boxes != was.stress_boxes:
        ctx.save(within_boxes(sheet))
        lost = sheet.stress - who.stress
        why = "losing a box brings no trauma" if lost else ""
        ctx.tell(Gauge("Stress", who.stress, now.stress_boxes, -lost, who.name, why))
    if now.trauma_boxes != was.trauma_boxes:
        ctx.tell(Gauge("Trauma", who.traumas, now.trauma_boxes, owner=who.name))
    if now.loads != was.loads and sheet.has("extra_load"):
        ctx.tell(Line(", ".join(ctx.content.loads_in_words(now.loads)), label=f"{who.name}: Loads"))
    for action, dots in ctx.sheet(who).dots.items():
        if dots != had.get(action, 0):
            ctx.tell(
                Gauge(ctx.content.label(action), dots, None, dots - had.get(action, 0), who.name)
            )


def _add(ctx: BladesContext, who: BladesCharacter, typed: str, choice: str = "") -> Report:
    try:
        name = settle(ctx.content, typed, choice)
    except Unsettled as unsettled:
        raise unsettled.with_menu(add_pressed, who.id) from None
    gain(ctx, who, f'"{name}"')
    return ctx.report(f"A new ability: {name}", byline=who.name, tone=Tone.GOOD)


def _by_part(content: Content, name: str) -> Source | None:
    """Find an ability by a prefix or by the book's name for it. Ask about a near miss."""
    if ours := recognised(content, name, Of.CHARACTER):
        return ours
    known = [ability.name for ability in content.abilities_of(Of.CHARACTER)]
    begun = [each for each in known if names.starts_with(each, name, key)]
    if len(begun) == 1:
        return content.recognise(begun[0])
    near = begun or [each for each in known if names.nearly_one_of(name, [each])]
    if near:
        raise Unsettled.near_miss("ability", name, near[:5])
    return None


def _picked(ctx: BladesContext, who: BladesCharacter, ability: Ability) -> bool:
    return any(each.ability.name == ability.name for each in ctx.sheet(who).abilities.recognised)


def _check_given_dot(ctx: BladesContext, who: BladesCharacter, source: Source) -> None:
    name, action = source.ability.name, names.fold(source.choice)
    require(
        any(each.ability.name == name for each in ctx.crew_sheet().sources),
        f"{name} is {_ELSEWHERE[Of.CREW]}, and then each character places its dot.",
    )
    require(not _picked(ctx, who, source.ability), f"{who.name} already has the dot from {name}.")
    require(
        ctx.sheet(who).dots[action] < _MOST_WITH_GIVEN_DOT,
        f"{name} raises an action to {_MOST_WITH_GIVEN_DOT} at most. Pick another.",
    )


def _known_name(content: Content, words: str) -> str:
    """Return the name of the character's ability that this text begins with, or nothing."""
    bare = words.strip(" \t-•*.")
    named = _DESCRIBED.split(bare)[0].strip("* ")
    tries = (bare, named, named.partition("(")[0])
    source = next(filter(None, map(content.recognise, tries)), None)
    if source is None or source.ability.of != Of.CHARACTER:
        return ""
    try:
        return settle(content, source.name)
    except Refusal:
        return ""


def _parts(line: str) -> list[str]:
    """A line is one ability with its description, or else a list of names."""
    parts = [part.strip() for part in _BETWEEN_NAMES.split(line)]
    described = len(_DESCRIBED.split(parts[0])) > 1
    return [line] if described else parts


def _says_more(words: str, name: str) -> bool:
    return len(words.strip(" \t-•*.")) > len(name)
