"""A group action: others join by button, the best roll counts, and the leader pays for failures."""

from collections.abc import Callable, Iterator

from bot.play.blades import phrases, teammates
from bot.play.blades.rolls import stakes
from bot.play.blades.rolls.result import ResultCard, post_result
from bot.play.blades.rolls.terms import Terms, Texts
from bot.play.blades.sheet.stress import mark_stress, trauma_warning
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import face_of
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Control, Report, Result, Style, Tone
from bot.rules.blades import effect, harm
from bot.rules.blades.effect import Push
from bot.rules.blades.outcome import LEADER_STRESS, group_result
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.rolls import ActionRoll
from bot.rules.refusal import Refusal, refuse_all, require
from bot.rules.words import counted
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp
from bot.store.clocks import Clock

_MOST_MEMBERS = 12
_SHARED = ("action", "position", "effect", "setup_id")


def lead(table: BladesTable, roll: ActionRoll, texts: Texts) -> "GroupCard":
    """Post a group action for others to join."""
    terms = Terms.read(table, table.character(texts.character), roll, texts)
    return GroupCard(members=[terms], log=table.take_facts()).post(table)


class GroupCard(Card):
    kind = "group"
    family = "Blades"

    # The leader, then the others as they joined, which is the order of their dice.
    members: list[Terms]

    def _present(self, table: BladesTable) -> list[Terms]:
        others = ((t, table.peek(BladesCharacter, t.character_id)) for t in self.members[1:])
        return [self.members[0], *(terms for terms, who in others if who and not who.retired)]

    def view(self, table: BladesTable) -> Report:
        first = self.members[0]
        title, byline = f"Group {first.label}", f"{first.roller(table).name} leads"
        if self.is_done:
            return Report(title, byline=byline, tone=Tone.SPENT)
        controls: list[Control] = [
            stakes.menu(self, self.set_stakes),
            self.button("Roll", self.roll, style=Style.MAIN),
            self.button("Join", self.join, style=Style.ON),
            self.button("Push", self.push),
            self.button("Leave", self.leave),
        ]
        if any(harm.levels(t.roller(table).harm_slots) for t in self._present(table)):
            controls.append(self.button("Ignore harm", self.ignore_harm))
        leading = first.plan(table, self._present(table))
        title += f": {phrases.stakes(leading.position, first.effect)}"
        return Report(
            title, [*self._facts(table), *self.log], byline, Tone.WAITING, controls=controls
        )

    def _facts(self, table: BladesTable) -> Iterator[Fact]:
        present = self._present(table)
        first = present[0].plan(table, present)
        if first.position_shifts.parts:
            yield Line(f"{first.position} ({first.position_shifts})", label="Position")
        yield from present[0].following(table)
        set_up = table.peek(SetUp, present[0].setup_id)
        for terms in present:
            who, planned = terms.roller(table), terms.plan(table, present)
            if set_up and set_up.character_id == who.id:
                whom = "anyone" if set_up.gives == effect.SetUp.POSITION else "them"
                yield Line(f"With {who.name} rolling, their set-up doesn't help {whom}.", "aside")
            parts = [phrases.sources(planned.pool)]
            if planned.effect_shifts.parts:
                parts.append(f"{planned.effect} effect ({planned.effect_shifts})")
            if planned.stress:
                endures = " to endure" if Push.ENDURE in terms.pushes else ""
                parts.append(f"{planned.stress} stress{endures}")
            if terms.ignore_harm:
                parts.append("harm ignored")
            yield Line("; ".join(parts), label=who.name)
            leading = len(present) if terms is present[0] else 0
            if warning := trauma_warning(who, planned.stress + leading):
                yield warning
        if clock := table.peek(Clock, present[0].clock_id):
            yield face_of(clock)
        yield from (Line(f"{problem}.", "warning") for problem in self._problems(table))
        yield Line(
            f"The best roll counts. The leader takes {LEADER_STRESS} stress for each 1–3.", "aside"
        )

    def _problems(self, table: BladesTable) -> Iterator[str]:
        present = self._present(table)
        for terms in present:
            for problem in terms.plan(table, present).problems:
                # Nobody assists in a group.
                yield f"{terms.roller(table).name}: {problem.replace('an assist or ', '')}"

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [self.members[0].roller(table)]

    def may_cancel(self, table: BladesTable) -> bool:
        return table.is_gm or table.owns(self.members[0].roller(table))

    @verb(toggle=True)
    def set_stakes(self, table: BladesTable, picked: str) -> None:
        for terms in self.members:
            terms.position, terms.effect = stakes.read(table, picked)

    @verb(toggle=True)
    def join(self, table: BladesTable, character_id: int = 0) -> Report | None:
        inside = [terms.character_id for terms in self.members]
        who = teammates.presser(table, character_id, self.target(self.join), inside)
        if isinstance(who, Report):
            return who
        require(who.id not in inside, f"{who.name} is already in this group action.")
        require(len(inside) < _MOST_MEMBERS, f"A group holds {_MOST_MEMBERS} at most.")
        shared = {name: getattr(self.members[0], name) for name in _SHARED}
        self.members.append(Terms(character_id=who.id, **shared))
        return teammates.picked(who, character_id)

    def _own(
        self, table: BladesTable, character_id: int, again: Callable[..., Result | None]
    ) -> Terms | Report:
        """The presser's place in the group."""
        inside = {terms.character_id: terms for terms in self.members}
        outside = [who.id for who in table.player_characters() if who.id not in inside]
        who = teammates.presser(table, character_id, self.target(again), outside)
        if isinstance(who, Report):
            return who
        if who.id not in inside:
            raise Refusal(f"{who.name} is not in this group action. Press Join first.")
        return inside[who.id]

    @verb(toggle=True)
    def leave(self, table: BladesTable, character_id: int = 0) -> Report | None:
        if isinstance(terms := self._own(table, character_id, self.leave), Report):
            return terms
        require(terms is not self.members[0], "The leader can't leave. Cancel the card instead.")
        self.members.remove(terms)
        return teammates.picked(terms.roller(table), character_id)

    @verb(toggle=True)
    def push(self, table: BladesTable, character_id: int = 0) -> Report | None:
        """For a die; with severe harm, to take part at all. A second press takes it back."""
        if isinstance(terms := self._own(table, character_id, self.push), Report):
            return terms
        terms.pushes = [] if terms.pushes else [_push_for(table, terms)]
        return teammates.picked(terms.roller(table), character_id)

    @verb(toggle=True)
    def ignore_harm(self, table: BladesTable, character_id: int = 0) -> Report | None:
        if isinstance(terms := self._own(table, character_id, self.ignore_harm), Report):
            return terms
        terms.ignore_harm = not terms.ignore_harm
        terms.pushes = [_push_for(table, terms) for _ in terms.pushes]
        return teammates.picked(terms.roller(table), character_id)

    @verb()
    def roll(self, table: BladesTable) -> ResultCard:
        leader, present = table.pressed_for(self.members[0].character_id), self._present(table)
        clock = present[0].open_clock(table)
        refuse_all("This can't be rolled yet", self._problems(table))
        self.close()
        table.tell(*(fact for fact in self.log if fact not in table.story.told))
        plans = [terms.plan(table, present) for terms in present]
        rolls = [roll_pool(table.rng, planned.size) for planned in plans]
        for terms, planned, rolled in zip(present, plans, rolls, strict=True):
            table.tell(phrases.dice(rolled, planned.pool, terms.roller(table).name))
        result = group_result(rolls, [planned.effect for planned in plans])
        best = plans[result.best]
        card = post_result(
            table,
            byline=f"{leader.name} leads · Group {present[0].label}",
            roll=rolls[result.best],
            pool=None,
            position=best.position,
            effect=best.effect,
            clock=clock,
            explained=list(phrases.shifts(best)),
            rollers=present,
        )
        for terms, planned in zip(present, plans, strict=True):
            terms.charge(table, planned)
        if result.leader_stress:
            failures = counted(result.leader_stress // LEADER_STRESS, "failure")
            mark_stress(table, leader, result.leader_stress, f"leading, {failures}")
        card.keep_facts(table)
        return card


def _push_for(table: BladesTable, terms: Terms) -> Push:
    return Push.ENDURE if terms.must_endure(table) else Push.DIE
