"""`/resist`: answers an open consequence where there is one, and works anywhere with dice."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.play.blades.consequences import pushes, resistance
from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.consequences.spoken import ResistedCard
from bot.play.blades.context import BladesContext, content_at, sheet_at, without_sheet
from bot.play.blades.rolls import phrases
from bot.play.blades.rolls.result import ResultCard
from bot.play.core.context import Context
from bot.play.core.handlers import handler
from bot.play.core.report import MENU_SIZE, Button, RefusalWithButtons, Result, Tone
from bot.rules import names
from bot.rules.blades.consequences import resist_mode
from bot.rules.blades.edition import Resist
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.resistance import Resistance
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.characters import BladesCharacter

INSTEAD = "Dodge or Parry on the attack's card"
# This stands in a button's id for an option that was left out.
_LEFT_OUT = "-"


@dataclass(frozen=True, kw_only=True)
class Request:
    character: str = ""
    attribute: str = ""
    dice: int | None = None
    bonus: int = 0
    consequence: str = ""
    use: str = ""
    note: str = ""

    def named_attribute(self, ctx: Context) -> str | None:
        return content_at(ctx).attribute(self.attribute) if self.attribute else None

    def sheet(self, ctx: Context, instead: str, example: str) -> BladesCharacter | None:
        """Return the character who resists, or None where plain dice will do."""
        needed = self.dice is None or bool(self.consequence or self.use or self.character)
        who = sheet_at(ctx, self.character, needed=needed)
        if needed and who is None:
            raise without_sheet(ctx, instead, example)
        self.named_attribute(ctx)
        return who

    def applied_to(self, ctx: Context, resisting: Resistance) -> Resistance:
        attribute = self.named_attribute(ctx) or resisting.attribute
        return replace(resisting, attribute=attribute, dice=self.dice, bonus=self.bonus)

    @property
    def plain_pool(self) -> Sum:
        return Sum.of("dice", self.dice or 0).plus("bonus", self.bonus)


def resist(ctx: Context, asked: Request) -> Result:
    who = asked.sheet(ctx, INSTEAD, "/resist dice:2")
    if isinstance(ctx, BladesContext) and who:
        card = _which(ctx, ctx.act_as(who), asked)
        ctx.note(asked.note)
        return _resist(ctx, who, card, asked)
    roll = roll_pool(ctx.rng, asked.plain_pool.total)
    ctx.tell(phrases.dice(roll, asked.plain_pool))
    ctx.note(asked.note)
    title = resistance.headline(ctx, resistance.plain_cost(ctx, roll))
    return ctx.report(title, byline="Resistance", tone=phrases.TONES[roll.band])


def labelled(ctx: BladesContext, who: BladesCharacter) -> dict[str, ConsequenceCard]:
    """Return a character's open consequences, by the names that autocomplete gives them."""
    found: dict[str, ConsequenceCard] = {}
    for place, card in enumerate(ConsequenceCard.awaiting(ctx, who), 1):
        label = card.threat.label
        found[f"{label} ({place})" if label in found else label] = card
    return found


def named(ctx: BladesContext, who: BladesCharacter, typed: str) -> ConsequenceCard:
    """Return the open consequence that a typed name means."""
    waiting = labelled(ctx, who)
    require(waiting, f"{who.name} has no open consequence. Leave it out, or use note.")
    by_text = [c for c in waiting.values() if names.fold(c.threat.text) == names.fold(typed)]
    return by_text[0] if len(by_text) == 1 else names.match(typed, waiting.items(), "consequence")


def _which(ctx: BladesContext, who: BladesCharacter, asked: Request) -> ConsequenceCard | None:
    if asked.consequence:
        return named(ctx, who, asked.consequence)
    waiting = labelled(ctx, who)
    if len(waiting) > 1:
        question = f"Which consequence does {who.name} resist?"
        # A button's id has no room for the names of abilities.
        require(not asked.use, f"{question} Name it with the consequence option.")
        given = (asked.named_attribute(ctx), asked.dice, asked.bonus)
        options = [_LEFT_OUT if each is None else each for each in given]
        buttons: list[Button] = [
            chosen.button(label, who.id, card.id, *options) for label, card in waiting.items()
        ]
        raise RefusalWithButtons(question, *buttons[:MENU_SIZE])
    return next(iter(waiting.values()), None)


@handler("resist")
def chosen(
    ctx: BladesContext,
    character_id: int,
    card_id: int,
    attribute: Literal["-"] | str,
    dice: int | Literal["-"],
    bonus: int,
) -> Result:
    who = ctx.pressed_for(character_id)
    card = ConsequenceCard.get(ctx, card_id) if card_id else None
    require(
        not card or (card.is_open and card.character_id == who.id),
        "That consequence has already been answered. Nothing has changed.",
    )
    given = "" if attribute == _LEFT_OUT else attribute
    asked = Request(attribute=given, dice=dice if isinstance(dice, int) else None, bonus=bonus)
    return _resist(ctx, who, card, asked)


def _resist(
    ctx: BladesContext, who: BladesCharacter, card: ConsequenceCard | None, asked: Request
) -> Result:
    if card is None:
        return _without_card(ctx, who, asked)
    attribute, use = asked.named_attribute(ctx), names.comma_list(asked.use)
    title = card.resist_by(ctx, attribute, use, asked.dice, asked.bonus)
    report = ctx.report(title, byline=f"{who.name} · {card.threat.label}")
    report.tone = Tone.MIXED if card.landed or card.is_open else Tone.GOOD
    card.log += report.facts
    return report


def _without_card(ctx: BladesContext, who: BladesCharacter, asked: Request) -> Result:
    resisting = asked.applied_to(ctx, resistance.without_card(ctx, who))
    found = resisting.ask(names.comma_list(asked.use))
    if resisting.attribute is None and asked.dice is None and not found.armour:
        known = {ctx.content.label(each): each for each in ctx.content.attributes}
        question = f"{who.name} has no open consequence. Resist with which attribute?"
        require(not asked.use, f"{question} Name {listed(known, 'or')} with the attribute option.")
        buttons = (chosen.button(k, who.id, 0, a, _LEFT_OUT, asked.bonus) for k, a in known.items())
        raise RefusalWithButtons(question, *buttons)
    resisting = resisting.using(names.comma_list(asked.use))
    latest = ResultCard.latest_of(ctx, who)
    if latest and latest.pushable:
        return pushes.push_with(ctx, latest, latest.pushable[0], resisting)
    reduces = resisting.mode(resist_mode(None, ctx.edition, ctx.settings)) is Resist.REDUCE
    needs_gm = not ctx.is_gm and (reduces or bool(latest and latest.owed))
    if latest:
        latest.owed = False
    title = resistance.roll(ctx, resisting)
    if needs_gm:
        return ResistedCard(title=title, byline=who.name, log=ctx.take_facts()).post(ctx, done=True)
    return ctx.report(title, byline=who.name, tone=Tone.GOOD)
