"""Spending a full track: on a dot, on a special ability, or on the crew."""

from bot.play.blades.advancement import crew, limit
from bot.play.blades.context import BladesContext
from bot.play.blades.sheet import abilities
from bot.play.blades.sheet.numbers import keep, reading
from bot.play.core import panels
from bot.play.core.handlers import handler
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Control,
    Form,
    FormField,
    Report,
    Style,
    Tone,
)
from bot.rules import limits, names
from bot.rules.blades.advancement import Track, does_nothing
from bot.rules.blades.packs.content import PLAYBOOK, xp_field
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.refusal import require
from bot.rules.sheet_line import key
from bot.rules.words import listed
from bot.store.blades.advancement import PlaybookAdvance
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Upgrade

CREW = "crew"
_MOST_BUTTONS = 20
_MOST_MENUS = 2


def track_of(ctx: BladesContext, who: BladesCharacter, key: str) -> Track:
    return Track(ctx.sheet(who), key, limit.playbook_advances(ctx, who) if key == PLAYBOOK else 0)


def rely_on_upgrades(ctx: BladesContext, track: Track) -> Track:
    """Keep undo from taking away an upgrade that this entry's xp or dot depends on."""
    for upgrade in ctx.all(Upgrade) if track.upgrades else ():
        if key(upgrade.name) in map(key, track.upgrades):
            ctx.rely_on(upgrade, "boxes_left")
    return track


def training_ticks(ctx: BladesContext, who: BladesCharacter, track: str) -> int:
    return rely_on_upgrades(ctx, track_of(ctx, who, track)).training_ticks


def ready_tracks(ctx: BladesContext, who: BladesCharacter) -> list[str]:
    return [each for each in ctx.content.tracks if track_of(ctx, who, each).is_ready]


def choices(ctx: BladesContext, who: BladesCharacter, track: str) -> list[str]:
    """Return the actions that may take a dot right now, or the abilities that may be taken."""
    now = track_of(ctx, who, track)
    if not now.is_ready:
        return []
    if track == PLAYBOOK:
        return [name for name in abilities.on_offer(ctx, who) if not _in_text(ctx, who, name)]
    return [ctx.content.label(action) for action in now.raisable]


def advance_buttons(ctx: BladesContext, who: BladesCharacter, whose: str = "") -> list[Button]:
    return [
        offer.button(
            f"{whose}Advance {ctx.content.label(track)}",
            who.id,
            track,
            style=Style.ON,
            new_row=not place and not whose,
        )
        for place, track in enumerate(ready_tracks(ctx, who))
    ]


def advance(
    ctx: BladesContext, spent: str, *, choice: str, kind: UpgradeKind | None, character: str
) -> Report:
    track = track_named(ctx, spent)
    if track == CREW:
        return crew.advance(ctx, choice, kind)
    require(kind is None, "Only the crew's advance takes a kind. Leave it out.")
    who = ctx.character(character)
    if not choice:
        return _offer(ctx, who, track)
    if track == PLAYBOOK:
        return _new_ability(ctx, who, choice)
    return _new_dot(ctx, who, track, ctx.content.action(choice))


def tracks(ctx: BladesContext) -> list[tuple[str, str]]:
    """Return the label and key of each track that /advance can spend."""
    return [(ctx.content.label(each), each) for each in (*ctx.content.tracks, CREW)]


def track_named(ctx: BladesContext, typed: str) -> str:
    known = tracks(ctx)
    hint = f"It can be {listed((label for label, _ in known), 'or')}."
    return names.match(typed, known, "track", hint=hint)


@handler("advance.mine", "reads")
def mine(ctx: BladesContext) -> Report:
    """Offer a player their own full tracks, and the GM everyone's."""
    theirs = [who for who in ctx.player_characters() if ctx.is_gm or ctx.owns(who)]
    ready = [(who, track) for who in theirs for track in ready_tracks(ctx, who)]
    for_crew = crew.advance_buttons(ctx) if ctx.is_gm else []
    require(ready or for_crew, "You have no full track to spend. Your sheet shows your xp.")
    if len(ready) == 1 and not for_crew:
        return _offer(ctx, *ready[0])
    if not ready:
        return crew.advance(ctx)
    buttons = [
        button
        for who in theirs
        for button in advance_buttons(ctx, who, f"{who.name}: " if len(theirs) > 1 else "")
    ]
    return Report("Which advance?", controls=[*for_crew, *buttons][:_MOST_BUTTONS], private=True)


@handler("advance.offer", "reads")
def offer(ctx: BladesContext, character_id: int, track: str) -> Report:
    return _offer(ctx, ctx.pressed_for(character_id), ctx.content.track(track))


def _offer(ctx: BladesContext, who: BladesCharacter, track: str) -> Report:
    now, dots = track_of(ctx, who, track), ctx.sheet(who).dots
    now.check()
    controls: list[Control] = [
        take_dot.button(f"{ctx.content.label(each)} {dots[each] + 1}", who.id, each, dots[each])
        for each in now.raisable
    ]
    if track == PLAYBOOK:
        controls = [*_ability_menus(ctx, who), ask_ability.button("Name the ability", who.id)]
    facts = [reading(ctx, who, xp_field(track))]
    if now.xp < now.size:
        facts.append(reading(ctx, who, "desperate_xp"))
    report = Report(f"Advance {now.label}", facts, who.name, controls=controls, private=True)
    return panels.mark(report, offer.target(who.id, track))


def _ability_menus(ctx: BladesContext, who: BladesCharacter) -> list[Control]:
    known = ctx.content.abilities
    every = [Choice(name, name, known[key(name)].text) for name in choices(ctx, who, PLAYBOOK)]
    parts = [every[at : at + MENU_SIZE] for at in range(0, len(every), MENU_SIZE)][:_MOST_MENUS]
    return [
        pick_ability.menu("More abilities" if place else "Pick an ability", part, who.id, place)
        for place, part in enumerate(parts)
    ]


@handler("advance.dot")
def take_dot(ctx: BladesContext, character_id: int, action: str, had: int) -> Report:
    who, content = ctx.pressed_for(character_id), ctx.content
    track, label = content.attribute_of(action), content.label(action)
    require(ctx.sheet(who).dots[action] == had, f"{label} has changed since. Pick again.")
    return _new_dot(ctx, who, track, action)


@handler("advance.ask-ability", "form")
def ask_ability(ctx: BladesContext, character_id: int, name: str = "") -> Form:
    who, longest = ctx.pressed_for(character_id), max(len(name), limits.NAME)
    field = FormField("ability", "The special ability", name, required=True, longest=longest)
    return Form(f"Advance {who.name}", take_ability.target(who.id), [field])


@handler("advance.ability")
def take_ability(ctx: BladesContext, character_id: int, *, ability: str) -> Report:
    return _new_ability(ctx, ctx.pressed_for(character_id), ability)


@handler("advance.pick-ability", "form")
def pick_ability(ctx: BladesContext, character_id: int, _menu: int, name: str) -> Form:
    """Open the picked ability's form. `_menu` keeps two menus' ids in one message apart."""
    return ask_ability(ctx, character_id, name)


def _new_dot(ctx: BladesContext, who: BladesCharacter, track: str, action: str) -> Report:
    after = rely_on_upgrades(ctx, track_of(ctx, who, track)).spend(action)
    keep(ctx, who, after, action, xp_field(track), "desperate_xp")
    title = f"A new dot in {ctx.content.label(action)}"
    return ctx.report(title, byline=who.name, tone=Tone.CRITICAL)


def _new_ability(ctx: BladesContext, who: BladesCharacter, typed: str) -> Report:
    track_of(ctx, who, PLAYBOOK).check()
    try:
        name = abilities.settle(ctx.content, typed)
    except abilities.Unsettled as unsettled:
        raise unsettled.with_menu(pick_ability, who.id, 0) from None
    source = ctx.content.recognise(name)
    require(
        not (source and source.ability.dot_actions),
        f"{name} comes from the crew, and takes no advance. /ability add places its dot.",
    )
    require(
        not (source and does_nothing(source.ability)),
        f"{name} does nothing in this game, so the advance would be wasted. Pick something else.",
    )
    require(not _in_text(ctx, who, name), f"{who.name} already has {name}. Pick another.")
    abilities.gain(ctx, who, f'"{name}"')
    keep(ctx, who, track_of(ctx, who, PLAYBOOK).spend(), xp_field(PLAYBOOK), "desperate_xp")
    ctx.add(PlaybookAdvance(character_id=who.id))
    return ctx.report(f"A new ability: {name}", byline=who.name, tone=Tone.CRITICAL)


def _in_text(ctx: BladesContext, who: BladesCharacter, name: str) -> bool:
    """Say whether the free text of their Abilities section already names this ability."""
    if not who.abilities:
        return False
    written = (*names.comma_list(who.abilities), *abilities.recognised_words(ctx, who).values())
    return key(name) in map(key, written)
