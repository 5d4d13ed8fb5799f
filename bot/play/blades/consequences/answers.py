"""`/resist`: answers an open consequence where there is one, and works anywhere with dice."""

from dataclasses import dataclass
from typing import Literal

from bot.play.blades import effects, phrases
from bot.play.blades.consequences import resistance
from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.consequences.resistance import Resistance
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.table import BladesTable, content_at, edition_at, sheet_at, without_sheet
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Button, Report, Stuck, Tone
from bot.play.core.visit import Visit
from bot.rules import names
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.characters import BladesCharacter

INSTEAD = "Dodge or Parry on the attack's card"
# Stands in a button's id for an option that was left out.
_LEFT_OUT = "-"


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options of /resist and /odds resist."""

    character: str = ""
    attribute: str = ""
    dice: int | None = None
    bonus: int = 0
    consequence: str = ""
    use: str = ""
    note: str = ""

    def named_attribute(self, visit: Visit) -> str | None:
        return content_at(visit).attribute(self.attribute) if self.attribute else None

    def sheet(self, visit: Visit, instead: str, example: str) -> BladesCharacter | None:
        """Whose it is, or nobody's where plain dice will do."""
        needed = self.dice is None or bool(self.consequence or self.use or self.character)
        who = sheet_at(visit, self.character, needed=needed)
        if needed and who is None:
            raise without_sheet(visit, instead, example)
        self.named_attribute(visit)
        return who

    @property
    def plain_pool(self) -> Sum:
        return Sum.of("dice", self.dice or 0).plus("bonus", self.bonus)


def resist(visit: Visit, asked: Request) -> Report:
    who = asked.sheet(visit, INSTEAD, "/resist dice:2")
    if isinstance(visit, BladesTable) and who:
        card = _which(visit, visit.act_as(who), asked)
        visit.note(asked.note)
        return _resist(visit, who, card, asked)
    roll = roll_pool(visit.rng, asked.plain_pool.total)
    visit.tell(phrases.dice(roll, asked.plain_pool))
    visit.note(asked.note)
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


def _which(table: BladesTable, who: BladesCharacter, asked: Request) -> ConsequenceCard | None:
    if asked.consequence:
        return named(table, who, asked.consequence)
    waiting = labelled(table, who)
    if len(waiting) > 1:
        question = f"Which consequence does {who.name} resist?"
        # A button's id has no room for the names of abilities.
        require(not asked.use, f"{question} Name it with the consequence option.")
        given = (asked.named_attribute(table), asked.dice, asked.bonus)
        options = [_LEFT_OUT if each is None else each for each in given]
        buttons: list[Button] = [
            chosen.button(label, who.id, card.id, *options) for label, card in waiting.items()
        ]
        raise Stuck(question, *buttons[:MENU_SIZE])
    return next(iter(waiting.values()), None)


@press("resist")
def chosen(
    table: BladesTable,
    character_id: int,
    card_id: int,
    attribute: Literal["-"] | str,
    dice: int | Literal["-"],
    bonus: int,
) -> Report:
    who = table.pressed_for(character_id)
    card = ConsequenceCard.get(table, card_id) if card_id else None
    require(
        not card or (card.is_open and card.character_id == who.id),
        "That consequence has already been answered. Nothing has changed.",
    )
    given = "" if attribute == _LEFT_OUT else attribute
    asked = Request(attribute=given, dice=dice if isinstance(dice, int) else None, bonus=bonus)
    return _resist(table, who, card, asked)


def _resist(
    table: BladesTable, who: BladesCharacter, card: ConsequenceCard | None, asked: Request
) -> Report:
    attribute, use = asked.named_attribute(table), names.comma_list(asked.use)
    if card is None:
        return _without_card(Resistance.unprompted(table, who, attribute), asked)
    title = card.resist_by(table, attribute, use, asked.dice, asked.bonus)
    report = table.report(title, byline=f"{who.name} · {card.threat.label}")
    report.tone = Tone.MIXED if card.landed or card.is_open else Tone.GOOD
    card.log += report.facts
    return report


def _without_card(resisting: Resistance, asked: Request) -> Report:
    table, who = resisting.table, resisting.who
    found = resisting.ask(names.comma_list(asked.use))
    if resisting.attribute is None and asked.dice is None and not found.armour:
        known = {table.content.label(each): each for each in table.content.attributes}
        question = f"{who.name} has no open consequence. Resist with which attribute?"
        require(not asked.use, f"{question} Name {listed(known, 'or')} with the attribute option.")
        buttons = (chosen.button(k, who.id, 0, a, _LEFT_OUT, asked.bonus) for k, a in known.items())
        raise Stuck(question, *buttons)
    found.check()
    # The GM has said aloud what their failure costs.
    if latest := ResultCard.latest_of(table, who):
        latest.owed = False
    if found.armour:
        table.tell(*phrases.abilities(found))
        effects.pay(table, found)
        return table.report("Met with special armour", byline=who.name, tone=Tone.GOOD)
    roll = resisting.roll(found, resisting.pool(found, asked.dice, asked.bonus))
    price = resistance.price(roll, table.edition, found.total("stress"))
    return table.report(f"Resisted: {price}", byline=who.name, tone=Tone.GOOD)
