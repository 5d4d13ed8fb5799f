"""The Consequence button under a roll: one form, so that players hear only the finished card."""

from collections.abc import Sequence
from typing import Any

from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.consequences.cohort_card import CohortConsequenceCard
from bot.play.blades.consequences.deals import MOST_VICTIMS, STILL_SWAPPING, Victim, card_for
from bot.play.blades.consequences.edits import UNSAID
from bot.play.blades.consequences.threat import TICKING_KINDS, Threat
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import counters
from bot.play.blades.rolls.result import DEAL, ResultCard
from bot.play.blades.sheet.harm import harm_label
from bot.play.clocks.ticks import reading_of, tickable, why_shut
from bot.play.core import forms
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import MENU_SIZE, Choice, Form, FormField
from bot.rules import limits
from bot.rules.blades.consequences import Kind
from bot.rules.blades.harm import FATAL, LESSER
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort, Crew
from bot.store.clocks import Clock

_NEW_CLOCKS = (4, 6, 8)
_HEATS = (1, 2, 3)
# This begins the value of an amount of heat, in the menu that also lists clocks and counters.
_HEAT = "heat:"
_MOST_HIDDEN = 6


@handler(DEAL, "form")
def ask(ctx: BladesContext, result_id: int) -> Form:
    result, party = _costly_roll(ctx, result_id), ctx.present()
    marked, clocks = [], _clocks(ctx)
    if has_heat := ctx.content.has(Feature.HEAT) and ctx.first(Crew):
        marked += [Choice(f"Heat +{n}", f"{_HEAT}{n}") for n in _HEATS]
    marked += [Choice(f"A new clock of {n}", n, "Named by what happens") for n in _NEW_CLOCKS]
    marked[:0] = counters.choices(ctx, party or [None], MENU_SIZE - len(marked) - len(clocks))
    marked[:0] = clocks[: MENU_SIZE - len(marked)]
    ticks, hint = result.result.usual_ticks, "Negative pulls a tug-of-war back, or takes away"
    fields = [
        FormField("kind", "Consequence", required=True, choices=_kinds(ctx, result)),
        FormField("text", "What happens"),
        FormField(
            "clock",
            "A clock, a counter or heat" if has_heat else "A clock or a counter",
            choices=marked,
            most=3,
            compact=True,
        ),
        FormField("ticks", "How much goes on that clock or counter", str(ticks), hint, longest=3),
    ]
    everyone = dict.fromkeys([*result.in_play(ctx), *party])
    if len(choices := [Choice(who.name, who.id) for who in everyone][:MENU_SIZE]) > 1:
        hint = "Leave it empty for whoever rolled"
        fields.append(
            FormField("who", "Who faces it", "", hint, choices=choices, most=MOST_VICTIMS)
        )
    title = "Consequence"
    for place, faced in list(result.due_threats.items())[:1]:
        title = f"{result.threat_name(place)}, {faced.step(result.position).label}"
    return Form(f"{title}: {result.byline}", filled.target(result_id), fields)


def _kinds(ctx: BladesContext, result: ResultCard) -> list[Choice]:
    """List the kinds that fit the roll first. Harm has a choice for each level."""
    usual, kinds = result.consequences[0], []
    for kind in dict.fromkeys([*(each.kind for each in result.consequences), *Kind]):
        if kind is Kind.HARM:
            levels = range(LESSER, FATAL + 1)
            kinds += [
                Choice(harm_label(n, ctx.edition), n, chosen=n == usual.level) for n in levels
            ]
        elif kind is not Kind.EFFECT or result.result.succeeds:
            kinds.append(Choice(kind.label, kind, chosen=kind is usual.kind))
    return kinds


def _clocks(ctx: BladesContext) -> list[Choice]:
    hidden = [c for c in ctx.all(Clock, hidden=True) if not (c.full or why_shut(ctx, c))]
    return [
        Choice(reading_of(clock), f"{clock.name} ({side})", f"{side} {clock.kind} clock")
        for side, found in (("public", tickable(ctx)), ("hidden", hidden[-_MOST_HIDDEN:]))
        for clock in found
    ]


@handler("roll.deal")
def filled(
    ctx: BladesContext,
    result_id: int,
    *,
    kind: Kind | int,
    text: str = "",
    clock: Sequence[str] = (),
    ticks: str = "",
    who: Sequence[int] = (),
) -> None:
    """Deal what the form holds. `kind` may be a level of harm."""
    result = _costly_roll(ctx, result_id)
    threats = _threats(ctx, kind, text, clock, forms.number(ticks, "How much"))
    require(threats, UNSAID)
    rolled = result.in_play(ctx)
    picked = [each for each in dict.fromkeys([*rolled, *ctx.present()]) if each.id in who]
    require(picked if who else rolled, "Whoever faces that is no longer in play.")
    faced = result.settle_one()
    for threat in threats:
        victims = (picked if threat is threats[0] else picked[:1]) or _befallen(threat, rolled)
        for place, victim in enumerate(victims):
            shared = place and threat.consequence.kind not in TICKING_KINDS
            theirs = threat.without_clock() if shared else threat.model_copy()
            card = card_for(ctx, ctx.rely_on(victim), theirs, result, faced)
            require(
                faced or card.threat not in _awaiting(ctx, victim),
                f"{victim.name} already has that consequence to answer; /pending shows it.",
            )
            card.post(ctx)


def _threats(
    ctx: BladesContext, kind: Kind | int, text: str, picked: Sequence[str], amount: int | None
) -> list[Threat]:
    """Read the form. Beside a kind such as harm, a clock, a counter or heat is a second card."""
    main = kind if isinstance(kind, Kind) else Kind.HARM
    heat, counter, clock = _one_of_each(picked)
    segments = int(clock) if clock.isdecimal() else None
    require(text or not segments, "A new clock is named by what happens, so say that too.")
    ticking: dict[str, Any] = {
        "clock": shortened(text, limits.NAME) if segments else clock,
        "segments": segments,
        "ticks": None if counter and not clock else amount,
    }
    threats = []
    if main not in TICKING_KINDS:
        # A second card with nothing to show would give a hidden clock away.
        hidden = bool(clock and not segments and ctx.find(Clock, clock).hidden)
        own, ticking = (ticking, {}) if hidden else ({}, ticking)
        level = int(kind) if main is Kind.HARM else None
        said = text or ("Hurt" if level else "")
        threats.append(Threat.read(ctx, main, said, level=level, **own))
    trouble = Threat.read(
        ctx,
        main if main in TICKING_KINDS and not (heat or counter) else Kind.COMPLICATION,
        text if main in TICKING_KINDS else "",
        heat=forms.number(heat, "Heat"),
        counter=counter,
        amount=amount if counter else None,
        **ticking,
    )
    return threats if trouble.is_blank else [*threats, trouble]


def _one_of_each(picked: Sequence[str]) -> list[str]:
    """Return the heat, the counter and the clock that were picked, each empty if none was."""
    found = dict.fromkeys((_HEAT, counters.IN_A_MENU, ""), "")
    for value in picked:
        is_clock = value.endswith(("(public)", "(hidden)"))
        start = "" if is_clock else next(each for each in found if value.startswith(each))
        require(not found[start], "Pick at most one clock, one counter and one amount of heat.")
        found[start] = value.removeprefix(start)
    return list(found.values())


def _befallen(threat: Threat, rolled: list[Victim]) -> list[Victim]:
    """Say whom it befalls: a whole group for harm or a worse position, or else its leader."""
    if threat.consequence.kind is Kind.HARM:
        return rolled
    others = [who for who in rolled[1:] if isinstance(who, BladesCharacter)]
    return [rolled[0], *others] if threat.consequence.kind is Kind.POSITION else rolled[:1]


def _awaiting(ctx: BladesContext, who: Victim) -> list[Threat]:
    if isinstance(who, Cohort):
        return [c.threat for c in CohortConsequenceCard.open_ones(ctx) if c.cohort_id == who.id]
    return [card.threat for card in ConsequenceCard.awaiting(ctx, who)]


def _costly_roll(ctx: BladesContext, result_id: int) -> ResultCard:
    ctx.require_gm("deal a consequence")
    result = ResultCard.get(ctx, result_id)
    require(not result.withdrew, "They withdrew, so that roll has no consequence.")
    require(not (result.threats and result.undecided), STILL_SWAPPING)
    require(not result.undecided, "They may still withdraw. Wait until they press on.")
    if not result.consequences:
        raise Stale
    return result
