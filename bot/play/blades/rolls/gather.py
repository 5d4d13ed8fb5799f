"""Gathering information: the roll, and the GM's answer, which is kept as a note."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.play import notes
from bot.play.blades import phrases
from bot.play.blades.rolls.action import roll_now
from bot.play.blades.rolls.result import ResultCard
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line, Note
from bot.play.core.report import Blank, Form, Report, Result, Style
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.blades import gathering
from bot.rules.blades.effect import Effect
from bot.rules.blades.pool import Band, roll_pool
from bot.rules.blades.rolls import ActionRoll
from bot.rules.names import fold
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter


def gather(table: BladesTable, roll: ActionRoll, texts: Texts) -> Result:
    """The note of `texts` is the question."""
    who, question = table.character(texts.character), texts.note
    if roll.position is None:
        return _unopposed(table, who, roll, texts)
    result = roll_now(table, roll, texts)
    assert isinstance(result, ResultCard)
    if result.band.succeeds:
        asked: list[Fact] = [Note(question, table.caller.user_id)] if question else []
        GatherCard(
            character_id=who.id,
            byline=result.byline,
            band=result.band,
            effect=result.effect,
            result_id=result.id,
            log=asked,
        ).post(table)
    return result


def _unopposed(
    table: BladesTable, who: BladesCharacter, roll: ActionRoll, texts: Texts
) -> "GatherCard":
    with _no_stakes(who):
        terms = Terms.read(table, who, roll, texts)
        planned = terms.plan(table)
        planned.require_legal()
        rolled = roll_pool(table.rng, planned.size)
        table.tell(phrases.dice(rolled, planned.pool))
        if planned.effect_shifts.parts:
            table.tell(Line(str(planned.effect_shifts), "working", "Detail"))
        terms.charge(table, planned)
    levels = planned.effect_shifts.total + roll.effect.level - Effect.STANDARD.level
    return GatherCard(
        character_id=who.id,
        byline=f"{who.name} · {terms.label(table.content)}",
        band=rolled.band,
        effect=gathering.unopposed(rolled.band, levels, table.edition),
        log=table.take_facts(),
    ).post(table)


@contextmanager
def _no_stakes(who: BladesCharacter) -> Iterator[None]:
    """What waits for their next action roll is neither applied to this one nor used up by it."""
    kept = who.engagement_die, who.worse_position, who.opening_position
    who.engagement_die, who.worse_position, who.opening_position = False, False, None
    yield
    who.engagement_die, who.worse_position, who.opening_position = kept


class GatherCard(Card):
    kind = "gather"
    family = "Blades"
    # Cancel would wipe the dice from the channel.
    shows_cancel = False

    character_id: int
    byline: str
    band: Band
    effect: Effect
    # The action roll behind it, if a position was named. A consequence may lower its effect.
    result_id: int | None = None

    def _result(self, table: BladesTable) -> ResultCard | None:
        return ResultCard.get(table, self.result_id) if self.result_id else None

    def _title(self, table: BladesTable) -> str:
        result = self._result(table)
        if result and result.withdrew:
            return "Withdrew, and learned nothing"
        return f"{gathering.detail(result.effect if result else self.effect).capitalize()} detail"

    def view(self, table: BladesTable) -> Report:
        report = Report(self._title(table), self.log, self.byline, phrases.TONES[self.band])
        result = self._result(table)
        if not self.is_open:
            return report
        if result and result.withdrew:
            report.controls = [self.button("Close", self.told_aloud)]
        elif result and result.undecided:
            report.footer = "The GM answers once they press on."
        else:
            report.footer = "The GM answers, and the answer is kept as a note."
            report.controls = [
                self.button("Answer", self.ask_answer, style=Style.MAIN),
                self.button("No note", self.told_aloud),
            ]
        return report

    def waits_on(self, table: BladesTable) -> list[None]:
        result = self._result(table)
        return [] if result and (result.undecided or result.withdrew) else [None]

    def withdraw(self, table: Table[Any]) -> None:
        """From /pending, cancelling drops the question and keeps the roll."""
        self.close()

    @verb(form=True)
    def ask_answer(self, table: BladesTable) -> Form:
        table.require_gm("answer that")
        who = table.get(BladesCharacter, self.character_id)
        question = next((fact.text for fact in self.log if isinstance(fact, Note)), "")
        title = shortened(" ".join(question.split()) or f"What {who.name} learned", limits.NAME)
        hint = "Everyone can read it"
        blanks = [
            Blank("title", "The note's title", title, required=True, longest=limits.NAME),
            Blank("text", "Answer", "", hint, required=True, longest=limits.LONG_TEXT, lines=True),
        ]
        return Form(self._title(table), self.target(self.answer), blanks)

    @verb()
    def answer(self, table: BladesTable, *, title: str = "", text: str = "") -> Report:
        table.require_gm("answer that")
        require(fold(text), "Give the answer, or press No note.")
        who = table.get(BladesCharacter, self.character_id)
        report = notes.view(table, notes.write(table, title, text))
        report.byline = f"{who.name} learns · {self._title(table).lower()} · kept as a note"
        report.ping = table.ping(who)
        table.entry.headline = f"Answered {who.name}, in a note"
        self.close()
        return report

    @verb()
    def told_aloud(self, table: BladesTable) -> None:
        if not table.is_gm:
            table.pressed_for(self.character_id)
        table.entry.headline = "Answered, with no note"
        self.close()
