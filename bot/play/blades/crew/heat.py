"""Heat, for whatever adds or clears it."""

from bot.play.blades.table import BladesTable
from bot.play.core.facts import Gauge
from bot.rules.blades import heat as rules


def add_heat(table: BladesTable, amount: int, why: str = "") -> None:
    """A negative amount clears heat."""
    crew = table.crew()
    after = rules.add_heat(crew.heat, crew.wanted, amount)
    risen = after.wanted - crew.wanted
    change = amount if risen else after.heat - crew.heat
    crew.heat, crew.wanted = after.heat, after.wanted
    table.tell(Gauge("Heat", crew.heat, rules.HEAT_BOXES, change, why=why))
    if risen:
        wrapped = f"heat reached {rules.HEAT_BOXES} and began again"
        table.tell(Gauge("Wanted", crew.wanted, rules.MOST_WANTED, risen, why=wrapped))
