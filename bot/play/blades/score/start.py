"""Starting a score."""

from bot.play.blades.downtime import phase
from bot.play.blades.loads import LoadCard
from bot.play.blades.score.ending import end_score
from bot.play.blades.score.target import read_target
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Tone
from bot.rules.blades.score import PlanKind
from bot.store.blades.scores import Score


def start(table: BladesTable, target: str, plan: PlanKind | None, detail: str) -> LoadCard:
    table.require_gm("start a score")
    name, faction = read_target(table, target) if target else ("", None)
    phase.finish(table)
    # What ending downtime cost is no part of the plan.
    if table.story.told:
        table.also(table.report("Downtime is over", tone=Tone.SPENT))
    if table.first(Score):
        table.tell(Line("The last score ends here, with no payoff.", "aside"))
        end_score(table)
    score = table.add(Score(target="" if faction else name, plan=plan, detail=detail))
    score.faction_id = faction.id if faction else None
    if name:
        table.tell(Line(name, label="Target", secret=faction is not None and faction.hidden))
    if detail or plan:
        table.tell(Line(detail or f"say {plan and plan.detail}", label="Detail"))
    title = f"{plan.capitalize()} plan" if plan else "The score is on"
    card = LoadCard(score_id=score.id, title=title, log=table.take_facts())
    return card.post(table, done=not card.waits_on(table))
