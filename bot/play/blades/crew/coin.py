"""The crew's coin, and moving coin between crew, character and stash."""

from bot.play.blades.sheet.numbers import mark
from bot.play.blades.standing import coin_cap
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge
from bot.play.core.report import Report
from bot.play.core.table import require_in_play
from bot.rules.blades import coin as rules
from bot.rules.blades.coin import Purse
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew

_FIELDS = {Purse.CHARACTER: "coin", Purse.STASH: "stash"}


def coin_gauge(
    table: BladesTable, crew: Crew, change: int = 0, why: str = "", owner: str = ""
) -> Gauge:
    if crew.coin > (most := coin_cap(table)):
        why = "; ".join(filter(None, (why, f"over the cap of {most}")))
    return Gauge("Coin", crew.coin, None, change, owner, why)


def add_coin(table: BladesTable, amount: int, why: str = "") -> None:
    """A negative amount spends. The caller has checked that the crew can pay."""
    crew = table.crew()
    crew.coin += amount
    table.tell(coin_gauge(table, crew, amount, why, owner="Crew"))


def move(
    table: BladesTable, amount: int, *, to: Purse, source: Purse | None, character: str
) -> Report:
    table.require_player("move coin")
    source = source or (Purse.CREW if to is Purse.CHARACTER else Purse.CHARACTER)
    # Anyone may hand out the crew's coin, but only its owner spends a character's.
    who = table.named_character(character) if source is Purse.CREW else table.character(character)
    require_in_play(who)
    has = table.crew().coin if source is Purse.CREW else getattr(who, _FIELDS[source])
    moved = rules.transfer(source, to, amount, has, table.edition)
    _add(table, who, source, -moved.taken)
    _add(table, who, to, moved.given)
    places = {Purse.CREW: "the crew", Purse.CHARACTER: who.name, Purse.STASH: "the stash"}
    return table.report(f"{amount} coin from {places[source]} to {places[to]}")


def _add(table: BladesTable, who: BladesCharacter, purse: Purse, amount: int) -> None:
    if purse is Purse.CREW:
        add_coin(table, amount)
    else:
        mark(table, who, _FIELDS[purse], amount)
