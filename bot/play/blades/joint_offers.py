"""Effects on what the whole crew does: its engagement, its payoff and its entanglement."""

from collections.abc import Iterable

from bot.play.blades.effects import effects_for
from bot.play.blades.table import BladesTable
from bot.rules.blades.effects import Boon, Effects, On
from bot.store.blades.scores import Score


def crew_offers(
    table: BladesTable, on: On, use: Iterable[str] = (), plan: str | None = None
) -> Effects:
    """The plan is the score's, unless another is named."""
    score = None if plan else table.first(Score)
    return effects_for(table, None, on, use=use, plan=score.plan if score else plan)


def require_may_pay(table: BladesTable, boons: Iterable[Boon]) -> None:
    """Anyone may call on a teammate's ability, but not on one that costs them something."""
    for boon in boons:
        effect = boon.effect
        if boon.owner_id and (effect.stress or effect.spend or (effect.is_offered and effect.uses)):
            table.pressed_for(boon.owner_id)
