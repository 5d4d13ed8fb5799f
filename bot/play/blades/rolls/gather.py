"""Gathering information outside downtime."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.play.blades import phrases
from bot.play.blades.rolls.action import roll_now
from bot.play.blades.rolls.gather_card import GatherCard, follow
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Result
from bot.rules.blades import gather as rules
from bot.rules.blades.effect import Effect
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.rolls import ActionRoll
from bot.store.blades.characters import BladesCharacter


def gather(table: BladesTable, roll: ActionRoll, texts: Texts) -> Result:
    """The note of `texts` is the question."""
    if roll.position is None:
        return _unopposed(table, table.character(texts.character), roll, texts)
    result = roll_now(table, roll, texts)
    assert isinstance(result, ResultCard)
    follow(table, result)
    return result


def _unopposed(
    table: BladesTable, who: BladesCharacter, roll: ActionRoll, texts: Texts
) -> GatherCard:
    with _no_stakes(who):
        terms = Terms.read(table, who, roll, texts)
        planned = terms.plan(table)
        planned.require_legal()
        terms.require_helper_spared(table)
        rolled = roll_pool(table.rng, planned.size)
        table.tell(phrases.dice(rolled, planned.pool))
        if planned.effect_shifts.parts:
            table.tell(Line(str(planned.effect_shifts), "working", "Detail"))
        terms.charge(table, planned)
    levels = planned.effect_shifts.total + roll.effect.level - Effect.STANDARD.level
    card = GatherCard(
        character_id=who.id,
        byline=f"{who.name} · {terms.label(table.content)}",
        band=rolled.band,
        effect=rules.unopposed(rolled.band, levels, table.edition),
        log=table.take_facts(),
    )
    card.note_helper(table, terms, planned)
    return card.post(table)


@contextmanager
def _no_stakes(who: BladesCharacter) -> Iterator[None]:
    """What waits for their next action roll is neither applied to this one nor used up by it."""
    kept = who.engagement_die, who.worse_position, who.opening_position
    who.engagement_die, who.worse_position, who.opening_position = False, False, None
    yield
    who.engagement_die, who.worse_position, who.opening_position = kept
