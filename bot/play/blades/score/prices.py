"""Paying for a way out of an entanglement."""

from bot.play.blades.claims import owning
from bot.play.blades.consequences.cards import deal
from bot.play.blades.crew import standing
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.crew.heat import add_heat
from bot.play.blades.factions.standing import shift_status
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.rules.blades.consequences import Consequence, Kind
from bot.rules.blades.entanglements import Price
from bot.rules.blades.status import WAR
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.claims import Claim
from bot.store.factions import Faction


def pay(
    table: BladesTable,
    price: Price,
    cause: str,
    faction: Faction | None,
    who: BladesCharacter | None,
    claim: Claim | None,
) -> None:
    """The caller has checked that the crew can, and has found whom and what it falls on."""
    if price.coin:
        add_coin(table, -price.coin)
    if price.rep:
        standing.add_rep(table, -price.rep)
    if price.hold:
        standing.lose_hold(table, price.hold)
    if claim:
        table.tell(Line(claim.name, label="Given up"))
        owning.lose(table, claim, faction)
    if price.clears_heat:
        add_heat(table, -table.crew().heat)
    if faction and (price.status or price.war):
        shift_status(table, faction, WAR - faction.status if price.war else price.status)
    if price.friend_harm:
        table.tell(Line(f"The friend who was taken in suffers level {price.friend_harm} harm."))
    if who and price.resistible:
        table.tell(Line(f"{who.name} is taken in, and may resist the harm and the heat."))
        deal(table, who, Consequence(Kind.HARM, level=price.harm), cause)
        deal(table, who, Consequence(Kind.COMPLICATION, heat=price.heat), cause)
    elif price.heat:
        add_heat(table, price.heat)
