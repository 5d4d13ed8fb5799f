"""The GM deals a consequence: by command, or by a button under a roll."""

from dataclasses import replace

from bot.play.blades.consequences.card import UNSAID, ConsequenceCard
from bot.play.blades.consequences.threat import TICKING_KINDS, Threat
from bot.play.blades.rolls.result import DEAL, ResultCard
from bot.play.blades.sheet.harm import harm_label
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import face_of, tickable, why_shut
from bot.play.core import forms
from bot.play.core.presses import Stale, press
from bot.play.core.report import MENU_SIZE, Blank, Choice, Form
from bot.play.core.table import require_in_play
from bot.rules import limits
from bot.rules.blades.actions import Attribute
from bot.rules.blades.consequences import CLOCK_TICKS, HARM_LEVEL, Kind, resist_mode
from bot.rules.blades.edition import Resist
from bot.rules.blades.effect import Position
from bot.rules.blades.harm import FATAL, LESSER
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew
from bot.store.clocks import Clock

_NEW_CLOCKS = (4, 6, 8)
_MOST_HIDDEN = 8
# After a group action; the other kinds go to its leader.
_BEFALL_EVERYONE = (Kind.HARM, Kind.POSITION)


def deal_typed(
    table: BladesTable,
    /,
    *,
    character: str,
    kind: Kind,
    text: str,
    clock: str,
    attribute: Attribute | None,
    resist: Resist | None,
    **sizes: int | None,
) -> ConsequenceCard:
    table.require_gm("deal a consequence", "You can mark your own with /harm add or /stress.")
    who = table.named_character(character)
    require_in_play(who)
    latest = ResultCard.latest_of(table, who)
    if kind is Kind.EFFECT and clock and latest and table.find(Clock, clock).id == latest.clock_id:
        clock = ""  # The roll's own clock gives ticks back anyway.
    threat = Threat.read(table, kind, text, clock=clock, **sizes)
    require(threat.size == threat.consequence, "Name the clock as well.")
    if kind is Kind.HARM and not threat.consequence.level:
        level = HARM_LEVEL[latest.position if latest else Position.RISKY]
        threat.consequence = replace(threat.consequence, level=level)
    card = _card(table, who, threat, latest, resist)
    card.attribute = attribute
    return card.post(table)


@press(DEAL, "form")
def ask_after_roll(table: BladesTable, result_id: int, kind: Kind | None = None) -> Form:
    """One form for all of it, so that the player hears only of a finished consequence."""
    result = _costly_roll(table, result_id)
    fitting = [each.kind for each in result.consequences]
    usual_level, first = HARM_LEVEL[result.position], kind or fitting[0]
    kinds = []
    for each in dict.fromkeys([*fitting, *Kind]):
        if each is Kind.HARM:
            kinds += [
                Choice(harm_label(n, table.edition), n, chosen=(each, n) == (first, usual_level))
                for n in range(LESSER, FATAL + 1)
            ]
        elif each is not Kind.EFFECT or result.band.succeeds:
            kinds.append(Choice(each.label, each, chosen=each is first))
    hidden = [c for c in table.all(Clock, Clock.hidden) if not (c.full or why_shut(table, c))]
    clocks = [
        Choice(face_of(clock).reading, f"{clock.name} ({side})", f"{side} {clock.kind} clock")
        for side, found in (("public", tickable(table)), ("hidden", hidden[-_MOST_HIDDEN:]))
        for clock in found
    ]
    new = [Choice(f"A new clock of {n}", n, "Named by what happens") for n in _NEW_CLOCKS]
    blanks = [
        Blank("kind", "Consequence", required=True, choices=kinds),
        Blank("text", "What happens"),
        Blank("clock", "A clock that it ticks", choices=[*clocks[: MENU_SIZE - len(new)], *new]),
        Blank("ticks", "Ticks on that clock", str(CLOCK_TICKS[result.position]), longest=2),
    ]
    if table.first(Crew):
        blanks.append(Blank("heat", "Heat", longest=2))
    return Form(f"Consequence: {result.byline}", deal_after_roll.target(result_id), blanks)


@press("roll.deal")
def deal_after_roll(
    table: BladesTable,
    result_id: int,
    *,
    kind: Kind | int,
    text: str = "",
    clock: str = "",
    ticks: str = "",
    heat: str = "",
) -> None:
    """`kind` may be a level of harm. Beside another kind, a clock or heat is a second card."""
    result = _costly_roll(table, result_id)
    main = kind if isinstance(kind, Kind) else Kind.HARM
    segments = int(clock) if clock.isdecimal() else None
    require(text or not segments, "A new clock is named by what happens, so say that too.")
    trouble = Threat.read(
        table,
        main if main in TICKING_KINDS and not heat else Kind.COMPLICATION,
        text if main in TICKING_KINDS else "",
        clock=shortened(text, limits.NAME) if segments else clock,
        segments=segments,
        ticks=forms.number(ticks, "Ticks"),
        heat=forms.number(heat, "Heat"),
    )
    threats = [] if trouble.is_blank else [trouble]
    if main is Kind.HARM:
        threats.insert(0, Threat.read(table, main, text or "Hurt", level=int(kind)))
    elif main not in TICKING_KINDS:
        threats.insert(0, Threat.read(table, main, text))
    require(threats, UNSAID)
    rollers = [table.peek(BladesCharacter, each) for each in result.character_ids]
    present = [table.rely_on(who) for who in rollers if who and not who.retired]
    require(present, "Whoever made that roll is no longer in play.")
    for threat in threats:
        for who in present if threat.consequence.kind in _BEFALL_EVERYONE else present[:1]:
            card = _card(table, who, threat.model_copy(), result)
            require(
                all(other.threat != card.threat for other in ConsequenceCard.awaiting(table, who)),
                f"{who.name} already has that consequence to answer; /pending shows it.",
            )
            card.post(table)


def _costly_roll(table: BladesTable, result_id: int) -> ResultCard:
    table.require_gm("deal a consequence")
    result = ResultCard.get(table, result_id)
    require(not result.withdrew, "They withdrew, so that roll has no consequence.")
    require(not result.undecided, "They may still withdraw. Wait until they press on.")
    if not result.consequences:
        raise Stale
    return result


def _card(
    table: BladesTable,
    who: BladesCharacter,
    threat: Threat,
    result: ResultCard | None,
    resist: Resist | None = None,
) -> ConsequenceCard:
    mode = resist_mode(resist, table.edition, table.settings)
    card = ConsequenceCard(character_id=who.id, threat=threat, mode=mode)
    if result and result.action:
        card.suggested = result.action.attribute
    if result and result.band.succeeds and threat.consequence.kind is Kind.EFFECT:
        card.threat.result_id = None if result.withdrew else result.id
    return card
