"""Starting a score."""

from contextlib import suppress

from bot.play.blades.downtime import phase
from bot.play.blades.score.ending import end_score
from bot.play.blades.score.loads import LoadCard
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Tone
from bot.rules import names
from bot.rules.blades.score import PlanKind
from bot.store.blades.scores import Score
from bot.store.factions import Faction


def start(table: BladesTable, target: str, plan: PlanKind | None, detail: str) -> LoadCard:
    table.require_gm("start a score")
    faction = None
    if target:
        # A target need not be a faction.
        with suppress(names.Missing):
            faction = table.find(Faction, target)
    phase.finish(table)
    # What ending downtime cost is no part of the plan.
    if table.record.told:
        table.also(table.report("Downtime is over", tone=Tone.SPENT))
    if table.first(Score):
        table.tell(Line("The last score ends here, with no payoff.", "aside"))
        end_score(table)
    typed = names.clean_name(target, "A target") if target and not faction else ""
    score = table.add(
        Score(target=typed, faction_id=faction.id if faction else None, plan=plan, detail=detail)
    )
    if faction or typed:
        hidden = faction is not None and faction.hidden
        table.tell(Line(faction.name if faction else typed, label="Target", secret=hidden))
    if detail or plan:
        table.tell(Line(detail or f"say {plan and plan.detail}", label="Detail"))
    title = f"{plan.capitalize()} plan" if plan else "The score is on"
    card = LoadCard(score_id=score.id, title=title, log=table.take_facts())
    return card.post(table, done=not card.waits_on(table))
