"""A consequence for a cohort, which has no stress and so can't resist."""

from bot.play.blades import teammates
from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.consequences.threat import Threat
from bot.play.blades.sheet import counters
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale
from bot.play.core.report import Report, Style, Tone
from bot.rules.blades import cohorts
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.consequences import Kind, resisted
from bot.rules.blades.edition import Resist
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort


class CohortConsequenceCard(Card):
    kind = "cohort-consequence"
    family = "Blades"

    cohort_id: int
    threat: Threat
    mode: Resist = Resist.AVOID
    # Who sent or led them. Any player may answer, but it waits on this one.
    sender_id: int | None = None
    # The ability that gives them a box of armour, once in a score.
    armoured_by: str = ""
    answer: str = ""
    landed: bool = False

    def view(self, table: BladesTable) -> Report:
        cohort, threat = table.get(Cohort, self.cohort_id), self.threat
        if self.is_done:
            said = [Line(threat.text), *self.log]
            tone = Tone.BAD if self.landed else Tone.GOOD
            return Report(f"{threat.heading}: {self.answer}", said, cohort.name, tone)
        facts: list[Fact] = [*threat.facts(table)]
        if threat.consequence.kind is Kind.HARM:
            facts.append(Line(f"{cohort.name} would be {self._harmed(cohort).label}."))
        controls = [self.button("Take it", self.take, style=Style.DANGER)]
        if self._has_armour(table):
            controls.insert(0, self.button("Armour", self.use_armour))
        if table.edition.has_protect:
            controls.append(self.button("Protect", self.protect))
        byline = f"A consequence for {cohort.name}"
        return Report(threat.heading, [*facts, *self.log], byline, Tone.WAITING, controls=controls)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter | None]:
        sender = table.peek(BladesCharacter, self.sender_id)
        return [sender if sender and not sender.retired else None]

    def _harmed(self, cohort: Cohort) -> CohortHarm:
        return cohorts.after_harm(CohortHarm(cohort.harm), self.threat.consequence.level)

    def _has_armour(self, table: BladesTable) -> bool:
        return bool(self.armoured_by) and not counters.used_once(table, self._box)

    @property
    def _box(self) -> str:
        return f"armour{self.cohort_id}"

    def _answered(self, table: BladesTable, cohort: Cohort, answer: str) -> None:
        self.answer = answer
        table.entry.headline = f"{cohort.name}: {self.threat.label}, {answer}"
        self.close()

    @verb()
    def take(self, table: BladesTable) -> None:
        table.require_player("answer for a cohort")
        cohort, size = table.get(Cohort, self.cohort_id), self.threat.size
        if size.kind is Kind.HARM:
            harmed = self._harmed(table.rely_on(cohort, "harm"))
            cohort.harm = harmed.value
            table.tell(Line(f"now {harmed.label}.", label=cohort.name))
        elif size.kind is Kind.POSITION:
            table.tell(Line("Name a position one step worse for their next roll."))
        self.threat.spread(table, cohort.name, size)
        self.landed = True
        self._answered(table, cohort, "taken")

    @verb()
    def use_armour(self, table: BladesTable) -> None:
        table.require_player("answer for a cohort")
        cohort = table.get(Cohort, self.cohort_id)
        require(self._has_armour(table), f"{cohort.name} have no armour left in this score.")
        counters.use_once(table, self._box)
        left = resisted(self.threat.size, self.mode)
        table.tell(Line(f"{'Reduced' if left else 'Avoided'} by armour ({self.armoured_by})."))
        if left is None:
            self._answered(table, cohort, "met with armour")
        else:
            table.entry.headline = f"{cohort.name}: {self.threat.label}, reduced by armour"
            self.threat.consequence = left

    @verb()
    def protect(self, table: BladesTable, character_id: int = 0) -> Report | None:
        if not table.edition.has_protect:
            raise Stale
        who = teammates.presser(table, character_id, self.target(self.protect))
        if isinstance(who, Report):
            return who
        cohort = table.get(Cohort, self.cohort_id)
        threat = self.threat.model_copy()
        card = ConsequenceCard(character_id=who.id, threat=threat, mode=self.mode, protects=True)
        card.post(table)
        self._answered(table, cohort, f"{who.name} steps in")
        return teammates.picked(who, character_id)
