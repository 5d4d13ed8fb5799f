"""`/resist`: answers an open consequence where there is one, and works anywhere with dice."""

from typing import Literal

from bot.play.blades import phrases
from bot.play.blades.consequences import resistance
from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.table import BladesTable, edition_at, sheet_at, without_sheet
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Button, Report, Stuck, Tone
from bot.play.core.visit import Visit
from bot.rules import names
from bot.rules.blades.actions import Attribute
from bot.rules.blades.pool import roll_pool
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter

INSTEAD = "Dodge or Parry on the attack's card"
# Stands in a button's id for an option that was left out.
_LEFT_OUT = "-"


def resist(
    visit: Visit,
    *,
    character: str,
    attribute: Attribute | None,
    dice: int | None,
    bonus: int,
    consequence: str,
    note: str,
) -> Report:
    who = sheet_at(visit, character, needed=dice is None or bool(consequence))
    if isinstance(visit, BladesTable) and who:
        card = _which(visit, visit.act_as(who), consequence, (attribute, dice, bonus))
        visit.note(note)
        return _resist(visit, who, card, attribute, dice, bonus)
    if dice is None or character or consequence:
        raise without_sheet(visit, INSTEAD, "/resist dice:2")
    pool = resistance.pool_of(None, None, dice, bonus)
    roll = roll_pool(visit.rng, pool.total)
    visit.tell(phrases.dice(roll, pool))
    visit.note(note)
    title = f"Resisted: {resistance.price(roll, edition_at(visit))}"
    return visit.report(title, byline="Resistance", tone=phrases.TONES[roll.band])


def labelled(table: BladesTable, who: BladesCharacter) -> dict[str, ConsequenceCard]:
    """Their open consequences, as autocomplete names them."""
    found: dict[str, ConsequenceCard] = {}
    for place, card in enumerate(ConsequenceCard.awaiting(table, who), 1):
        label = card.threat.label
        found[f"{label} ({place})" if label in found else label] = card
    return found


def named(table: BladesTable, who: BladesCharacter, typed: str) -> ConsequenceCard:
    """The open consequence that a typed name means."""
    waiting = labelled(table, who)
    require(waiting, f"{who.name} has no open consequence. Leave it out, or use note.")
    by_text = [c for c in waiting.values() if names.fold(c.threat.text) == names.fold(typed)]
    return by_text[0] if len(by_text) == 1 else names.match(typed, waiting.items(), "consequence")


def _which(
    table: BladesTable, who: BladesCharacter, typed: str, given: tuple[object, object, int]
) -> ConsequenceCard | None:
    if typed:
        return named(table, who, typed)
    waiting = labelled(table, who)
    if len(waiting) > 1:
        options = [_LEFT_OUT if each is None else each for each in given]
        buttons: list[Button] = [
            chosen.button(label, who.id, card.id, *options) for label, card in waiting.items()
        ]
        raise Stuck(f"Which consequence does {who.name} resist?", *buttons[:MENU_SIZE])
    return next(iter(waiting.values()), None)


@press("resist")
def chosen(
    table: BladesTable,
    character_id: int,
    card_id: int,
    attribute: Attribute | Literal["-"],
    dice: int | Literal["-"],
    bonus: int,
) -> Report:
    who = table.pressed_for(character_id)
    card = ConsequenceCard.get(table, card_id) if card_id else None
    require(
        not card or (card.is_open and card.character_id == who.id),
        "That consequence has already been answered. Nothing has changed.",
    )
    given = attribute if isinstance(attribute, Attribute) else None
    return _resist(table, who, card, given, dice if isinstance(dice, int) else None, bonus)


def _resist(
    table: BladesTable,
    who: BladesCharacter,
    card: ConsequenceCard | None,
    attribute: Attribute | None,
    dice: int | None,
    bonus: int,
) -> Report:
    if card and card.attribute and not table.is_gm:
        require(
            attribute in (None, card.attribute),
            f"The GM named {card.attribute.label} for this one. Leave attribute out.",
        )
    attribute = attribute or (card.resisted_with if card else None)
    if attribute is None and dice is None:
        buttons = (chosen.button(a.label, who.id, 0, a, _LEFT_OUT, bonus) for a in Attribute)
        raise Stuck(f"{who.name} has no open consequence. Resist with which attribute?", *buttons)
    pool = resistance.pool_of(who, attribute, dice, bonus)
    if card is None:
        price = resistance.price(resistance.resist(table, who, pool), table.edition)
        return table.report(f"Resisted: {price}", byline=who.name, tone=Tone.GOOD)
    price = card.resist_by(table, who, pool)
    report = table.report(f"Resisted: {price}", byline=f"{who.name} · {card.threat.label}")
    report.tone = Tone.MIXED if card.landed else Tone.GOOD
    card.log += report.facts
    return report
