"""The answers that make a new character. Each is read from the sheet and written straight to it."""

from collections.abc import Sequence
from enum import StrEnum

from bot.play.blades.context import BladesContext
from bot.play.blades.sheet import abilities, numbers
from bot.play.characters import pasted
from bot.play.core.report import MENU_SIZE, Choice
from bot.play.npcs import people
from bot.rules import limits, names
from bot.rules.blades import new_character
from bot.rules.blades.sheet import MOST_STARTING_DOTS
from bot.rules.sheet_line import key
from bot.store.blades.characters import AbilityRow, BladesCharacter
from bot.store.npcs import Npc, Tie, TieKind


class Step(StrEnum):
    PLAYBOOK = "playbook"
    DOTS = "dots"
    ABILITY = "ability"
    HERITAGE = "heritage"
    BACKGROUND = "background"
    FRIEND = "friend"
    RIVAL = "rival"
    VICE = "vice"
    PURVEYOR = "purveyor"
    ALIAS = "alias"
    LOOK = "look"


_TIES = (Step.FRIEND, Step.RIVAL, Step.PURVEYOR)
# A heritage is kept as the labelled first line of the background, and an alias of the look.
_FIRST_LINES = {Step.BACKGROUND: Step.HERITAGE, Step.LOOK: Step.ALIAS}


def answers(ctx: BladesContext, who: BladesCharacter) -> dict[Step, str]:
    """Return what the sheet says for each step, as it would be typed."""
    dots = sorted(ctx.sheet(who).dots.items(), key=lambda pair: -pair[1])
    found = {
        Step.PLAYBOOK: who.playbook,
        Step.DOTS: ", ".join(f"{ctx.content.label(action)} {n}" for action, n in dots if n),
        Step.ABILITY: ", ".join(ctx.sheet(who).ability_names),
        Step.VICE: who.vice,
    }
    for column, first in _FIRST_LINES.items():
        text, label = getattr(who, column), f"{first.capitalize()}: "
        line, _, rest = text.removeprefix(label).partition("\n")
        found[first], found[column] = (line, rest) if text.startswith(label) else ("", text)
    ties = _ties(ctx, who)
    for step in _TIES:
        found[step] = "; ".join(npc.name for tie, npc in ties if tie.kind == step)
    return found


def choices(ctx: BladesContext, who: BladesCharacter, step: Step) -> list[Choice]:
    content, playbook = ctx.content, ctx.content.playbook(who.playbook)
    if step == Step.PLAYBOOK:
        return [Choice(each.name, each.name, each.text) for each in content.playbooks.values()]
    if step == Step.DOTS:
        return [
            Choice(
                f"{content.label(action)} {dots + 1}",
                action,
                content.label(content.attribute_of(action)),
            )
            for action, dots in ctx.sheet(who).dots.items()
            if dots < MOST_STARTING_DOTS and new_character.dots_left(ctx.sheet(who))
        ]
    if step == Step.ABILITY:
        known = (content.recognise(name) for name in abilities.on_offer(ctx, who)[:MENU_SIZE])
        return [Choice(each.name, each.name, each.ability.text) for each in known if each]
    if step in (Step.FRIEND, Step.RIVAL):
        taken = {npc.folded for _, npc in _ties(ctx, who)}
        listed = people.choices(playbook.friends if playbook else ())
        return [each for each in listed if names.fold(each.label) not in taken]
    lists = {
        Step.HERITAGE: content.lists.heritages,
        Step.BACKGROUND: content.lists.backgrounds,
        Step.VICE: content.lists.vices,
    }
    return [Choice(each, each) for each in dict.fromkeys(lists.get(step, ()))]


def answer(ctx: BladesContext, who: BladesCharacter, step: Step, text: str) -> None:
    """Write one answer to the sheet, in place of the last. An empty text takes it back."""
    if step == Step.PLAYBOOK:
        _set_playbook(ctx, who, text)
    elif step == Step.DOTS:
        _set_dots(ctx, who, text)
    elif step == Step.ABILITY:
        _set_abilities(ctx, who, text)
    elif step in _TIES:
        _set_ties(ctx, who, TieKind(step), text)
    elif step == Step.VICE:
        who.vice = text
    else:
        column, first = next(pair for pair in _FIRST_LINES.items() if step in pair)
        said = answers(ctx, who) | {step: text}
        line = " ".join(said[first].split())
        lines = (f"{first.capitalize()}: {line}" if line else "", said[column])
        setattr(who, column, "\n".join(filter(None, lines)))


def add_dots(ctx: BladesContext, who: BladesCharacter, actions: Sequence[str]) -> None:
    picked = [ctx.content.action(each) for each in actions]
    new_character.check_dots(ctx.sheet(who), picked)
    for action in picked:
        numbers.mark(ctx, who, action, 1)


def reset_dots(ctx: BladesContext, who: BladesCharacter) -> None:
    playbook = ctx.content.playbook(who.playbook)
    none = dict.fromkeys(ctx.content.actions, 0)
    numbers.write(ctx, who, none | dict(playbook.dots if playbook else {}))


def _set_playbook(ctx: BladesContext, who: BladesCharacter, name: str) -> None:
    known = ctx.content.playbooks.get(key(name))
    numbers.write(ctx, who, new_character.dots_with_playbook(ctx.sheet(who), known))
    who.playbook = known.name if known else names.clean_note(name, "A playbook's name", limits.NAME)


def _set_dots(ctx: BladesContext, who: BladesCharacter, line: str) -> None:
    """Replace every dot, since the form showed them all."""
    numbers.write(ctx, who, dict.fromkeys(ctx.content.actions, 0))
    if line:
        pasted.apply(ctx, who, pasted.read(ctx, line, who.name, None))


def _set_abilities(ctx: BladesContext, who: BladesCharacter, text: str) -> None:
    had = {row.name: row for row in ctx.own(who, AbilityRow)}
    wanted = [n if n in had else abilities.settle(ctx.content, n) for n in names.comma_list(text)]
    ctx.delete_all([row for name, row in had.items() if name not in wanted])
    for name in wanted:
        if not abilities.has(ctx, who, name):
            abilities.keep(ctx, who, name)


def _set_ties(ctx: BladesContext, who: BladesCharacter, kind: TieKind, text: str) -> None:
    ctx.delete_all([tie for tie, _ in _ties(ctx, who) if tie.kind == kind])
    for each in filter(str.strip, text.split(";")):
        npc, _ = people.find_or_add(ctx, each)
        people.tie(ctx, who, kind, npc)


def _ties(ctx: BladesContext, who: BladesCharacter) -> list[tuple[Tie, Npc]]:
    """List the character's ties. Hidden people are left out, so the guide never changes theirs."""
    pairs = ((tie, ctx.peek(Npc, tie.npc_id)) for tie in ctx.all(Tie, character_id=who.id))
    return [(tie, npc) for tie, npc in pairs if npc and not npc.hidden]
