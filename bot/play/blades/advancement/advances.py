"""Spending a full track: on a dot, on a special ability, or on the crew."""

from bot.play.blades.advancement import crew
from bot.play.blades.crew import upgrades
from bot.play.blades.sheet.numbers import gauge, mark
from bot.play.blades.table import BladesTable
from bot.play.characters.words import ABILITIES
from bot.play.core.presses import press
from bot.play.core.report import Blank, Button, Form, Report, Style, Tone
from bot.rules import limits, names
from bot.rules.blades import advancement as rules
from bot.rules.blades.actions import Action
from bot.rules.blades.advancement import Progress, Track
from bot.rules.blades.upgrades import MASTERY, UpgradeKind
from bot.rules.refusal import require
from bot.store.blades.advancement import PlaybookAdvance
from bot.store.blades.characters import BladesCharacter

CREW = "crew"


def _progress(table: BladesTable, who: BladesCharacter, track: Track) -> Progress:
    return Progress(
        track,
        getattr(who, track.field),
        who.desperate_xp,
        who.dots,
        trained=upgrades.has_training(table, track),
        mastery=upgrades.has(table, MASTERY),
        playbook_advances=table.count(PlaybookAdvance, PlaybookAdvance.character_id == who.id),
    )


def ready_tracks(table: BladesTable, who: BladesCharacter) -> list[Track]:
    full = (
        track
        for track in Track
        if getattr(who, track.field) + who.desperate_xp >= rules.track_size(track, table.edition)
    )
    return [each for each in full if rules.can_advance(_progress(table, who, each), table.edition)]


def choices(table: BladesTable, who: BladesCharacter, track: Track) -> list[Action]:
    """The actions that may take a dot right now."""
    now = _progress(table, who, track)
    return list(rules.raisable(now, table.edition)) if rules.can_advance(now, table.edition) else []


def advance_buttons(table: BladesTable, who: BladesCharacter) -> list[Button]:
    return [
        offer.button(f"Advance {track.label}", who.id, track, style=Style.ON, new_row=not place)
        for place, track in enumerate(ready_tracks(table, who))
    ]


def advance(
    table: BladesTable, spent: str, *, choice: str, kind: UpgradeKind | None, character: str
) -> Report:
    if spent == CREW:
        return crew.advance(table, choice, kind)
    require(kind is None, "Only the crew's advance takes a kind. Leave it out.")
    who, track = table.character(character), Track(spent)
    if not choice:
        return _offer(table, who, track)
    if track is Track.PLAYBOOK:
        return _new_ability(table, who, choice)
    action = names.match(choice, ((each.label, each) for each in Action), "action")
    return _new_dot(table, who, track, action)


@press("advance.offer", "reads")
def offer(table: BladesTable, character_id: int, track: Track) -> Report:
    return _offer(table, table.pressed_for(character_id), track)


def _offer(table: BladesTable, who: BladesCharacter, track: Track) -> Report:
    now = _progress(table, who, track)
    rules.check_advance(now, table.edition)
    controls = [
        take_dot.button(f"{action.label} {who.dots[action] + 1}", who.id, action, who.dots[action])
        for action in rules.raisable(now, table.edition)
    ] or [ask_ability.button("Name the ability", who.id, style=Style.MAIN)]
    facts = [gauge(who, track.field, table.edition)]
    if now.xp < rules.track_size(track, table.edition):
        facts.append(gauge(who, "desperate_xp", table.edition))
    return Report(f"Advance {track.label}", facts, who.name, controls=controls, private=True)


@press("advance.dot")
def take_dot(table: BladesTable, character_id: int, action: Action, had: int) -> Report:
    who = table.pressed_for(character_id)
    require(who.dots[action] == had, f"{action.label} has changed since. Use /advance again.")
    return _new_dot(table, who, Track(action.attribute), action)


@press("advance.ask-ability", "form")
def ask_ability(table: BladesTable, character_id: int) -> Form:
    who = table.pressed_for(character_id)
    blank = Blank("ability", "The special ability", required=True, longest=limits.NAME)
    return Form(f"Advance {who.name}", take_ability.target(who.id), [blank])


@press("advance.ability")
def take_ability(table: BladesTable, character_id: int, *, ability: str) -> Report:
    return _new_ability(table, table.pressed_for(character_id), ability)


def _new_dot(table: BladesTable, who: BladesCharacter, track: Track, action: Action) -> Report:
    _spend(table, who, track, action)
    mark(table, who, action, 1)
    return table.report(f"A new dot in {action.label}", byline=who.name, tone=Tone.CRITICAL)


def _new_ability(table: BladesTable, who: BladesCharacter, typed: str) -> Report:
    _spend(table, who, Track.PLAYBOOK, None)
    ability = names.clean_name(typed, "An ability's name")
    who.abilities = f"{who.abilities}\n{ability}".strip()
    require(
        len(who.abilities) <= ABILITIES.longest,
        f"{who.name}'s abilities would run past {ABILITIES.longest:,} characters. Shorten them "
        "with /character edit.",
    )
    table.add(PlaybookAdvance(character_id=who.id))
    return table.report(f"A new ability: {ability}", byline=who.name, tone=Tone.CRITICAL)


def _spend(table: BladesTable, who: BladesCharacter, track: Track, action: Action | None) -> None:
    before = _progress(table, who, track)
    after = rules.advance(before, action, table.edition)
    mark(table, who, track.field, after.xp - before.xp)
    if after.desperate != before.desperate:
        mark(table, who, "desperate_xp", after.desperate - before.desperate)
