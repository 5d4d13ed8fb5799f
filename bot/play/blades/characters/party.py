"""The crew and each character, as the party's view has them."""

from dataclasses import replace

from bot.play.blades.advancement.advances import ready_tracks
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import sheet as crew_sheet
from bot.play.blades.sheet import harm, numbers
from bot.play.blades.sheet.loads import load_gauge
from bot.play.core.facts import Fact, Gauge, Line, Readings
from bot.play.core.report import Report
from bot.play.counters import values as counters
from bot.rules.blades.harm import harms
from bot.rules.names import comma_list
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew

_LONGEST_HARM = 24


def party(ctx: BladesContext) -> Report:
    crew = ctx.first(Crew)
    if crew is None:
        return Report("The party", counters.sheet_lines(ctx, None))
    facts = crew_sheet.numbers(ctx, crew)
    gauges = Readings(tuple(fact for fact in facts if isinstance(fact, Gauge)))
    rest = (fact for fact in facts if not isinstance(fact, Gauge))
    return Report(crew.name, [gauges, *rest], byline="The party")


def condition(ctx: BladesContext, who: BladesCharacter) -> list[Fact]:
    named = shortened(", ".join(comma_list(who.trauma_names)), 2 * _LONGEST_HARM)
    others = [replace(numbers.reading(ctx, who, "traumas"), why=named)]
    others += harm.armour_gauges(ctx, who)
    if who.load:
        others.append(replace(load_gauge(ctx, who), owner="", why=""))
    facts: list[Fact] = [numbers.reading(ctx, who, "stress"), Readings(tuple(others))]
    for each in reversed(harms(who.harm_slots)):
        facts.append(Line(shortened(each.text, _LONGEST_HARM), label=f"Harm {each.level}"))
    if who.away:
        facts.append(Line(shortened(who.away, _LONGEST_HARM), label="Away"))
    if ready_tracks(ctx, who):
        facts.append(Line("Can /advance"))
    return facts
