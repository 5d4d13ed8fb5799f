"""Options that the rolls of Blades share."""

from collections.abc import Callable, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.cogs.blades.content import USE, ActionName, AttributeName, in_blades, offers_on
from bot.cogs.core.client import Interaction
from bot.cogs.core.signatures import Option
from bot.cogs.core.transformers import Between, Completer, Number, OneOf, Others, Suggested, Text
from bot.cogs.options import CHARACTER, REMARK, CharacterName, ClockName
from bot.play.blades.context import BladesContext, sheet_at
from bot.play.blades.rolls.terms import set_ups
from bot.play.counters import values
from bot.rules import limits
from bot.rules.blades.effect import Effect, Position, Push
from bot.rules.blades.packs.format import MOST_BOXES
from bot.rules.blades.packs.vocabulary import On
from bot.rules.blades.rolls import MOST_THREATS
from bot.rules.names import comma_list
from bot.store.blades.characters import BladesCharacter


def of_character(offers: Callable[[BladesContext, BladesCharacter], Iterable[str]]) -> Completer:
    """Autocomplete from the sheet of the character that the command acts as."""
    return in_blades(
        lambda ctx, others: offers(ctx, ctx.named_character(others.get("character") or ""))
    )


def use_on(*on: On) -> Option:
    return Option(offers_on(*on), USE, "")


@in_blades
def _counters(ctx: BladesContext, others: Others) -> Iterable[str]:
    first = next(iter(comma_list(others.get("character"))), "")
    return [each.name for each in values.within_reach(ctx, sheet_at(ctx, first, needed=False))]


@in_blades
def _teammates_set_ups(ctx: BladesContext, others: Others) -> Iterable[str]:
    who = sheet_at(ctx, others.get("character") or "", needed=False)
    return [k for k, each in set_ups(ctx).items() if not who or each.character_id != who.id]


class _Pushes(OneOf):
    """The editions have two words for the push that adds a level of effect."""

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=word, value=word) for word in (*map(str, Push), "effect")]

    async def read(self, interaction: Interaction, option: str, value: str) -> str:
        return Push.POTENCY if value == "effect" else value


Pool = Between(low=0, high=limits.POOL)
CounterName = Suggested(_counters)

ROLL = {
    "action": Option(ActionName, "Takes its dots from your sheet"),
    "attribute": Option(AttributeName, "The attribute that resists", ""),
    "dice": Option(Pool, "Roll this many dice instead of the sheet's", None),
    "position": Option(OneOf(Position), "How dangerous it is; usually risky", None),
    "effect": Option(OneOf(Effect), "How much it can do; standard by default", Effect.STANDARD),
    "push": Option(
        _Pushes(Push), "Take stress for a die, for effect (potency), or to endure severe harm", None
    ),
    "assist": Option(CharacterName, "A teammate who takes 1 stress to add a die", ""),
    "setup": Option(Suggested(_teammates_set_ups), "A teammate's set-up to follow", ""),
    "bonus": Option(
        Between(low=-limits.POOL, high=limits.POOL), "Extra dice; negative for fewer", 0
    ),
    "ignore_harm": Option(bool, "Your harm doesn't interfere with this", False),
    "clock": Option(ClockName, "The clock that a 4+ ticks", ""),
    "use": use_on(On.ACTION),
    "note": REMARK,
    "character": CHARACTER,
    "bargain": Option(Text, "The price of a Devil's Bargain, for a die", ""),
    "bargain_heat": Option(Between(low=0, high=MOST_BOXES), "Heat that it adds", 0),
    "bargain_coin": Option(Between(low=0), "Coin that the bargain costs you", 0),
    "bargain_clock": Option(ClockName, "A clock that the bargain ticks", ""),
    "bargain_counter": Option(CounterName, "A counter that the bargain marks", ""),
    "bargain_amount": Option(
        Number, "What goes on that clock or counter: 1 by default, or negative", None
    ),
    "threats": Option(
        Between(low=1, high=MOST_THREATS),
        "In a game with threat rolls, how many threats the GM has named",
        1,
    ),
}


def roll_options(names: str) -> dict[str, Option]:
    """Pick shared options from a space-separated list of their names."""
    return {name: ROLL[name] for name in names.split()}
