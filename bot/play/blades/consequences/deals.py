"""The GM deals a consequence: by command, or by a button under a roll."""

from dataclasses import replace

from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.consequences.threat import Threat
from bot.play.blades.rolls.result import DEAL, ResultCard
from bot.play.blades.table import BladesTable
from bot.play.core.presses import Stale, press
from bot.play.core.table import require_in_play
from bot.rules.blades.actions import Attribute
from bot.rules.blades.consequences import HARM_LEVEL, Kind, resist_mode
from bot.rules.blades.edition import Resist
from bot.rules.blades.effect import Position
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.clocks import Clock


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
    if kind is Kind.HARM and not threat.consequence.level:
        level = HARM_LEVEL[latest.position if latest else Position.RISKY]
        threat.consequence = replace(threat.consequence, level=level)
    card = _card(who, threat, latest)
    card.attribute, card.mode = attribute, resist_mode(resist, table.edition)
    return card.post(table)


@press(DEAL)
def deal_after_roll(table: BladesTable, result_id: int, kind: Kind) -> None:
    """At the size that fits the position. Harm and position befall everyone in a group."""
    table.require_gm("deal a consequence")
    result = ResultCard.get(table, result_id)
    fitting = next((each for each in result.result.consequences if each.kind is kind), None)
    if fitting is None:
        raise Stale
    rollers = [table.peek(BladesCharacter, each) for each in result.character_ids]
    present = [who for who in rollers if who and not who.retired]
    require(present, "Whoever made that roll is no longer in play.")
    text = f"Hurt ({result.action.label})" if kind is Kind.HARM and result.action else ""
    for who in present if kind in (Kind.HARM, Kind.POSITION) else present[:1]:
        card = _card(table.rely_on(who), Threat(consequence=fitting, text=text), result)
        require(
            all(other.threat != card.threat for other in ConsequenceCard.awaiting(table, who)),
            f"{who.name} already has that consequence to answer; /pending shows it.",
        )
        card.post(table)


def _card(who: BladesCharacter, threat: Threat, result: ResultCard | None) -> ConsequenceCard:
    card = ConsequenceCard(character_id=who.id, threat=threat)
    if result and result.action:
        card.suggested = result.action.attribute
    if result and result.band.succeeds and threat.consequence.kind is Kind.EFFECT:
        card.threat.result_id = result.id
    return card
