"""The engagement roll: the questions that set its dice, and what its result gives."""

from collections.abc import Sequence

from bot.play.blades import effects, loads, phrases
from bot.play.blades.joint_offers import crew_offers, require_may_pay
from bot.play.blades.score import payoff_form
from bot.play.blades.score.lifecycle import DuringScore
from bot.play.blades.table import BladesTable, edition_at
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import press
from bot.play.core.report import Blank, Choice, Control, Form, Report, Result, Style, Tone
from bot.play.core.visit import Visit
from bot.rules.blades.effects import Effects, On
from bot.rules.blades.pool import Band, roll_pool
from bot.rules.blades.score import ENGAGEMENT_DICE, Edge, PlanKind, engagement_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.words import signed
from bot.store.blades.scores import Score
from bot.store.cards import CardRow

_BONUS_DIE = "+1d on each character's first action roll of the score."


def roll_engagement(
    visit: Visit, size: int, plan: PlanKind | None, use: Sequence[str], note: str
) -> Result:
    """The command, which works anywhere."""
    pool = Sum.of("dice", size)
    if isinstance(visit, BladesTable):
        return _roll(visit, pool, crew_offers(visit, On.ENGAGEMENT, use, plan), note)
    require(not use, "Abilities live in a Blades campaign. Here, add their dice yourself.")
    roll = roll_pool(visit.rng, size)
    result = edition_at(visit).engagement[roll.band]
    visit.tell(phrases.dice(roll, pool))
    if result.bonus_die:
        visit.tell(Line(_BONUS_DIE))
    visit.note(note)
    return visit.report(result.headline, byline="Engagement", tone=phrases.TONES[roll.band])


def _roll(table: BladesTable, pool: Sum, found: Effects, note: str = "") -> "EngagementCard":
    found.check()
    require_may_pay(table, found.applied)
    pool, score = found.pool(pool), table.first(Score)
    roll = roll_pool(table.rng, pool.total)
    result = table.edition.engagement[roll.band]
    table.tell(phrases.dice(roll, pool))
    effects.pay(table, found)
    table.note(note)
    card = EngagementCard(
        band=roll.band,
        unclaimed=result.bonus_die or result.position is not None,
        score_id=table.rely_on(score).id if score else None,
    )
    if table.is_gm:
        card.apply(table)
    card.keep_facts(table)
    return card.post(table, done=True)


@press("score.engagement")
def ask(table: BladesTable, score_id: int) -> Card:
    table.require_gm("call for the engagement roll")
    require(
        not EngagementCard.of_score(table, loads.pressed_score(table, score_id)),
        "The engagement has been rolled. To roll it again, /undo that, or use /roll engagement.",
    )
    for card in QuestionsCard.open_ones(table):
        return card.repost(table)
    return QuestionsCard(score_id=score_id).post(table)


class QuestionsCard(DuringScore):
    kind = "engagement-questions"

    edges: Sequence[Edge] = ()
    use: Sequence[str] = ()

    def _found(self, table: BladesTable) -> Effects:
        """Without any offer that has gone since it was taken."""
        offered = {boon.name for boon in crew_offers(table, On.ENGAGEMENT).offered}
        return crew_offers(table, On.ENGAGEMENT, [name for name in self.use if name in offered])

    def view(self, table: BladesTable) -> Report:
        answers: list[Fact] = [Line(f"{e.meaning}: {signed(e.dice)}d") for e in self.edges]
        if not self.is_open:
            return Report("Engagement", answers, tone=Tone.SPENT)
        found = self._found(table)
        pool = found.pool(engagement_pool(ENGAGEMENT_DICE, self.edges))
        choices = [
            Choice(f"{e.label.capitalize()} {signed(e.dice)}d", e, e.meaning, e in self.edges)
            for e in Edge
        ]
        controls: list[Control] = [
            self.menu("GM: the four questions", choices, self.answer, fewest=0, most=len(choices))
        ]
        if table.get(Score, self.score_id).plan is None:
            plans = [Choice(plan.capitalize(), plan) for plan in PlanKind]
            controls.append(self.menu("GM: which plan?", plans, self.name_plan))
        elif offers := effects.offer_choices(found):
            prompt = "Abilities and claims"
            controls.append(self.menu(prompt, offers, self.take, fewest=0, most=len(offers)))
        controls.append(self.button("Roll", self.roll, style=Style.MAIN))
        asked = "Is it bold? Does it hit a weak side? Do friends help? Does anything else count?"
        facts = [
            *(answers or [Line(asked)]),
            *([Line(phrases.sources(pool), "working")] if len(pool.parts) > 1 else []),
            Line(phrases.chances(max(0, pool.total)), "working"),
        ]
        title = f"Engagement {max(0, pool.total)}d"
        return Report(title, facts, tone=Tone.WAITING, controls=controls)

    def waits_on(self, table: BladesTable) -> list[None]:
        return [None]

    @verb(toggle=True)
    def answer(self, table: BladesTable, *edges: Edge) -> None:
        table.require_gm("answer the engagement's questions")
        self.edges = [edge for edge in Edge if edge in edges]

    @verb()
    def name_plan(self, table: BladesTable, plan: PlanKind) -> None:
        table.require_gm("name the plan")
        loads.pressed_score(table, self.score_id).plan = plan
        table.entry.headline = f"{plan.capitalize()} plan"

    @verb(toggle=True)
    def take(self, table: BladesTable, *use: str) -> None:
        table.require_player("use an ability")
        found = crew_offers(table, On.ENGAGEMENT, use)
        found.check()
        require_may_pay(table, [boon for boon in found.applied if boon.name not in self.use])
        self.use = found.used

    @verb()
    def roll(self, table: BladesTable) -> Card:
        table.require_gm("roll the engagement")
        table.entry.act = "roll engagement"
        self.close()
        return _roll(table, engagement_pool(ENGAGEMENT_DICE, self.edges), self._found(table))


class EngagementCard(Card):
    kind = "engagement"
    family = "Blades"

    band: Band
    # A player rolled it, so its position or its die waits for the GM.
    unclaimed: bool = False
    other_bonus: str = ""
    score_id: int | None = None

    @classmethod
    def of_score(cls, table: BladesTable, score: Score) -> "EngagementCard | None":
        """The one that counts, if it has been rolled."""
        since = table.all(CardRow, CardRow.id > score.id, CardRow.kind == cls.kind)
        return next(
            (cls.get(table, r.id) for r in since[::-1] if not r.state.get("unclaimed")), None
        )

    def view(self, table: BladesTable) -> Report:
        result = table.edition.engagement[self.band]
        controls: list[Control] = []
        if self.unclaimed:
            label = "Give +1d" if result.bonus_die else "Start there"
            controls.append(self.button(label, self.grant, style=Style.MAIN))
        if result.bonus_die and not self.other_bonus:
            controls.append(self.button("Another bonus", self.ask_bonus))
        if self.score_id and not self.unclaimed:
            controls.append(payoff_form.ask.button("Payoff", self.score_id))
        return Report(
            result.headline,
            self.log,
            "Engagement",
            phrases.TONES[self.band],
            controls=controls,
            footer="It counts once the GM accepts it." if self.unclaimed else "",
        )

    def apply(self, table: BladesTable) -> None:
        """It takes the place of any earlier engagement's result."""
        result = table.edition.engagement[self.band]
        self.unclaimed = False
        for who in table.player_characters():
            who.engagement_die, who.opening_position = result.bonus_die, result.position
        if result.bonus_die:
            table.tell(Line(f"{_BONUS_DIE} The bot adds it."))
        if result.position:
            first = f"Each character's first action roll is {result.position}"
            table.tell(Line(f"{first}, unless another position is named."))
        for card in DuringScore.open_ones(table):
            if isinstance(card, QuestionsCard):
                card.close()
            card.redraw(table)

    def _require_gm_in_its_score(self, table: BladesTable, to: str) -> None:
        table.require_gm(to)
        if self.score_id:
            loads.pressed_score(table, self.score_id)

    @verb(afterwards=True)
    def grant(self, table: BladesTable) -> None:
        self._require_gm_in_its_score(table, "accept an engagement roll")
        require(self.unclaimed, "That has already been given.")
        self.apply(table)

    @verb(form=True, afterwards=True)
    def ask_bonus(self, table: BladesTable) -> Form:
        self._require_gm_in_its_score(table, "name another bonus")
        blank = Blank("bonus", "In place of the extra die", required=True)
        return Form("Another bonus", self.target(self.name_bonus), [blank])

    @verb(afterwards=True)
    def name_bonus(self, table: BladesTable, *, bonus: str) -> None:
        self._require_gm_in_its_score(table, "name another bonus")
        require(bonus, "Say what the bonus is.")
        self.unclaimed, self.other_bonus = False, bonus
        for who in table.player_characters():
            who.engagement_die = False
        self.log = [fact for fact in self.log if _BONUS_DIE not in str(fact)]
        table.tell(Line(bonus, label="Bonus"))
