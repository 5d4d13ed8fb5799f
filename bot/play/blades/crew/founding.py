"""Making the crew."""

from bot.play.blades.table import BladesTable
from bot.play.core.report import Report, Tone
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal
from bot.store.blades.crews import Crew


def create(table: BladesTable, name: str, crew_type: str) -> Report:
    table.require_player("create the crew")
    if crew := table.first(Crew):
        raise Refusal(f"This campaign already has a crew, {crew.name}. /crew show has its sheet.")
    crew = table.add(Crew(name=clean_name(name), type=crew_type))
    return table.report(crew.name, byline="New crew", tone=Tone.GOOD)
