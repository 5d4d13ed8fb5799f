"""Spending a full track: on a dot, on a special ability, or on the crew."""

from bot.play.blades.advancement import crew
from bot.play.blades.sheet import abilities
from bot.play.blades.sheet.numbers import mark, reading
from bot.play.blades.table import BladesTable
from bot.play.core.presses import press
from bot.play.core.report import (
    MENU_SIZE,
    Blank,
    Button,
    Choice,
    Control,
    Form,
    Report,
    Stuck,
    Style,
    Tone,
)
from bot.rules import limits, names
from bot.rules.blades import advancement as rules
from bot.rules.blades.advancement import Progress
from bot.rules.blades.effects import Occasion, On, Procedure, effects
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


def _crew_gives(table: BladesTable, procedure: Procedure, who: BladesCharacter, track: str) -> bool:
    sources = [*table.own_sources(who), *table.shared_sources()]
    boon = effects(Occasion((On.SHEET,), attribute=track), sources).by(procedure)
    for upgrade in table.kept(Upgrade):
        if boon and key(upgrade.name) == key(boon.held.name):
            table.rely_on(upgrade, "boxes_left")
    return boon is not None


def training_ticks(table: BladesTable, who: BladesCharacter, track: str) -> int:
    """For a player's own pick at the end of a game session, and for training in downtime."""
    trained = _crew_gives(table, Procedure.TRAINING, who, track)
    return rules.TRAINED_TICKS if trained else rules.UNTRAINED_TICKS


def _progress(table: BladesTable, who: BladesCharacter, track: str) -> Progress:
    content, dots = table.content, table.dots(who)
    return Progress(
        content.label(track),
        who.number(xp_field(track)),
        {content.label(action): dots[action] for action in content.attributes.get(track, ())},
        who.desperate_xp,
        trained=_crew_gives(table, Procedure.TRAINING, who, track),
        mastery=_crew_gives(table, Procedure.MASTERY, who, track),
        playbook_advances=table.count(PlaybookAdvance, PlaybookAdvance.character_id == who.id),
    )


def ready_tracks(table: BladesTable, who: BladesCharacter) -> list[str]:
    least = min(table.edition.attribute_track, table.edition.playbook_track)
    full = (t for t in table.content.tracks if who.number(xp_field(t)) + who.desperate_xp >= least)
    return [each for each in full if rules.can_advance(_progress(table, who, each), table.edition)]


def choices(table: BladesTable, who: BladesCharacter, track: str) -> list[str]:
    """The actions that may take a dot right now, or the abilities that may be taken."""
    now = _progress(table, who, track)
    if not rules.can_advance(now, table.edition):
        return []
    if track == PLAYBOOK:
        return [name for name in abilities.on_offer(table, who) if not _in_words(table, who, name)]
    return list(rules.raisable(now, table.edition))


def advance_buttons(table: BladesTable, who: BladesCharacter, whose: str = "") -> list[Button]:
    return [
        offer.button(
            f"{whose}Advance {table.content.label(track)}",
            who.id,
            track,
            style=Style.ON,
            new_row=not place and not whose,
        )
        for place, track in enumerate(ready_tracks(table, who))
    ]


def advance(
    table: BladesTable, spent: str, *, choice: str, kind: UpgradeKind | None, character: str
) -> Report:
    track = track_named(table, spent)
    if track == CREW:
        return crew.advance(table, choice, kind)
    require(kind is None, "Only the crew's advance takes a kind. Leave it out.")
    who = table.character(character)
    if not choice:
        return _offer(table, who, track)
    if track == PLAYBOOK:
        return _new_ability(table, who, choice)
    return _new_dot(table, who, track, table.content.action(choice))


def tracks(table: BladesTable) -> list[tuple[str, str]]:
    """What /advance can spend, as label and key."""
    return [(table.content.label(each), each) for each in (*table.content.tracks, CREW)]


def track_named(table: BladesTable, typed: str) -> str:
    known = tracks(table)
    way_on = f"It can be {listed((label for label, _ in known), 'or')}."
    return names.match(typed, known, "track", way_on=way_on)


@press("advance.mine", "reads")
def mine(table: BladesTable) -> Report:
    """Whatever the presser can spend: a player their own tracks, and the GM anyone's."""
    theirs = [who for who in table.player_characters() if table.is_gm or table.owns(who)]
    ready = [(who, track) for who in theirs for track in ready_tracks(table, who)]
    for_crew = crew.advance_buttons(table) if table.is_gm else []
    require(ready or for_crew, "You have no full track to spend. Your sheet shows your xp.")
    if len(ready) == 1 and not for_crew:
        return _offer(table, *ready[0])
    if not ready:
        return crew.advance(table)
    buttons = [
        button
        for who in theirs
        for button in advance_buttons(table, who, f"{who.name}: " if len(theirs) > 1 else "")
    ]
    return Report("Which advance?", controls=[*for_crew, *buttons][:_MOST_BUTTONS], private=True)


@press("advance.offer", "reads")
def offer(table: BladesTable, character_id: int, track: str) -> Report:
    return _offer(table, table.pressed_for(character_id), table.content.track(track))


def _offer(table: BladesTable, who: BladesCharacter, track: str) -> Report:
    now, content = _progress(table, who, track), table.content
    rules.check_advance(now, table.edition)
    controls: list[Control] = [
        take_dot.button(
            f"{name} {now.dots[name] + 1}", who.id, content.action(name), now.dots[name]
        )
        for name in rules.raisable(now, table.edition)
    ]
    if track == PLAYBOOK:
        controls = [*_ability_menus(table, who), ask_ability.button("Name the ability", who.id)]
    facts = [reading(table, who, xp_field(track))]
    if now.xp < rules.track_size(now, table.edition):
        facts.append(reading(table, who, "desperate_xp"))
    return Report(f"Advance {now.track}", facts, who.name, controls=controls, private=True)


def _ability_menus(table: BladesTable, who: BladesCharacter) -> list[Control]:
    known = table.content.abilities
    every = [Choice(name, name, known[key(name)].text) for name in choices(table, who, PLAYBOOK)]
    parts = [every[at : at + MENU_SIZE] for at in range(0, len(every), MENU_SIZE)][:_MOST_MENUS]
    return [
        pick_ability.menu("More abilities" if place else "Pick an ability", part, who.id, place)
        for place, part in enumerate(parts)
    ]


@press("advance.dot")
def take_dot(table: BladesTable, character_id: int, action: str, had: int) -> Report:
    who, content = table.pressed_for(character_id), table.content
    track, label = content.attribute_of(action), content.label(action)
    require(table.dots(who)[action] == had, f"{label} has changed since. Press Advance again.")
    return _new_dot(table, who, track, action)


@press("advance.ask-ability", "form")
def ask_ability(table: BladesTable, character_id: int) -> Form:
    who = table.pressed_for(character_id)
    blank = Blank("ability", "The special ability", required=True, longest=limits.NAME)
    return Form(f"Advance {who.name}", take_ability.target(who.id), [blank])


@press("advance.ability")
def take_ability(table: BladesTable, character_id: int, *, ability: str) -> Report:
    return _new_ability(table, table.pressed_for(character_id), ability)


@press("advance.pick-ability")
def pick_ability(table: BladesTable, character_id: int, _menu: int, name: str) -> Report:
    """`_menu` keeps the ids of two menus in one message apart."""
    table.entry.act = take_ability.name
    return _new_ability(table, table.pressed_for(character_id), name)


def _new_dot(table: BladesTable, who: BladesCharacter, track: str, action: str) -> Report:
    label = table.content.label(action)
    before = _progress(table, who, track)
    after = rules.advance(before, label, table.edition)
    mark(table, who, action, 1)
    _spend(table, who, track, before, after)
    return table.report(f"A new dot in {label}", byline=who.name, tone=Tone.CRITICAL)


def _new_ability(table: BladesTable, who: BladesCharacter, typed: str) -> Report:
    before = _progress(table, who, PLAYBOOK)
    after = rules.advance(before, None, table.edition)
    try:
        name = abilities.settle(table.content, typed)
    except abilities.Unsettled as unsettled:
        menu = pick_ability.menu("Pick one", unsettled.choices, who.id, 0)
        raise Stuck(unsettled.question, menu) from None
    held = table.content.recognise(name)
    require(
        not (held and held.ability.dot_actions),
        f"{name} comes from the crew, and takes no advance. /ability add places its dot.",
    )
    require(not _in_words(table, who, name), f"{who.name} already has {name}. Pick another.")
    abilities.gain(table, who, f'"{name}"')
    _spend(table, who, PLAYBOOK, before, after)
    table.add(PlaybookAdvance(character_id=who.id))
    return table.report(f"A new ability: {name}", byline=who.name, tone=Tone.CRITICAL)


def _in_words(table: BladesTable, who: BladesCharacter, name: str) -> bool:
    """Whether it is among the abilities that their sheet holds only as words."""
    if not who.abilities:
        return False
    written = (*names.comma_list(who.abilities), *abilities.recognised_words(table, who).values())
    return key(name) in map(key, written)


def _spend(
    table: BladesTable, who: BladesCharacter, track: str, before: Progress, after: rules.Advanced
) -> None:
    mark(table, who, xp_field(track), after.xp - before.xp)
    if after.desperate != before.desperate:
        mark(table, who, "desperate_xp", after.desperate - before.desperate)
