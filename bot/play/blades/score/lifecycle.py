"""Starting a score, reading its target, and ending what lasts only as long as it does."""

import re

from bot.play.blades.downtime import phase
from bot.play.blades.loads import LoadCard
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Tone
from bot.rules import names
from bot.rules.blades.score import PlanKind
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score, SetUp
from bot.store.factions import Faction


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
        table.tell(Line(name, label="Target", secret=is_secret(table, name, faction)))
    if detail:
        table.tell(Line(detail, label="Detail", secret=is_secret(table, detail)))
    elif plan:
        table.tell(Line(f"say {plan.detail}", label="Detail"))
    title = f"{plan.capitalize()} plan" if plan else "The score is on"
    card = LoadCard(score_id=score.id, title=title, log=table.take_facts())
    return card.post(
        table,
    )


def end_score(table: BladesTable) -> None:
    """Harmless when no score was started."""
    for card in LoadCard.open_ones(table):
        card.close()
    for row in (*table.all(Score), *table.all(SetUp)):
        table.delete(row)
    for who in table.all(BladesCharacter):
        who.load, who.carried, who.declared = None, 0, ""
        who.engagement_die = who.worse_position = False


def read_target(table: BladesTable, typed: str) -> tuple[str, Faction | None]:
    try:
        faction = table.find(Faction, typed)
    except names.Missing as missing:
        # Taken for a stranger, a mistyped faction would lose its Tier, and a hidden one its cover.
        require(
            not names.nearly_one_of(typed, table.names(Faction)),
            f"{missing} For a target that is no faction, word it differently.",
        )
        return names.clean_name(typed, "A target"), None
    return faction.name, faction


def is_secret(table: BladesTable, text: str, faction: Faction | None = None) -> bool:
    """Whether a target is a hidden faction, or these words hold the name of one."""
    if faction:
        return faction.hidden
    words = _words(text)
    hidden = (_words(each.name).removeprefix(" the") for each in table.all(Faction, Faction.hidden))
    found = any(name.strip() and name in words for name in hidden)
    table.outbox.named_hidden |= found
    return found


def _words(text: str) -> str:
    """Each between spaces, so that only whole words match."""
    return " ".join(["", *map(names.fold, re.findall(r"\w+", text)), ""])
