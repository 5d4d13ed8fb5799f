"""The engagement roll: the questions that set its dice, and what its result gives."""

from collections.abc import Sequence
from functools import partial

from bot.play.blades.context import BladesContext, edition_at
from bot.play.blades.rolls import phrases
from bot.play.blades.score import payoff_form
from bot.play.blades.score.lifecycle import DuringScore
from bot.play.blades.sheet import effects, loads
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action, recent_rows
from bot.play.core.context import Context
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import handler
from bot.play.core.report import Choice, Control, Form, FormField, Report, Result, Style, Tone
from bot.rules.blades import offers
from bot.rules.blades.effects import Effects
from bot.rules.blades.packs.vocabulary import On
from bot.rules.blades.pool import Band, roll_pool
from bot.rules.blades.score import ENGAGEMENT_DICE, Answer, PlanKind, engagement_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.words import signed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score
from bot.store.cards import CardRow

# A card of one of these kinds shows that play has moved on from an engagement roll.
_LATER_ROLLS = ("engagement", "roll", "group", "result", "consequence")
_BONUS_DIE = "+1d on each character's first action roll of the score."


def roll_engagement(
    ctx: Context, size: int, plan: PlanKind | None, use: Sequence[str], note: str
) -> Result:
    """Roll the engagement by command, which works outside a campaign too."""
    pool = Sum.of("dice", size)
    if isinstance(ctx, BladesContext):
        return _roll(ctx, pool, effects.crew_offers(ctx, On.ENGAGEMENT, use, plan), note)
    require(not use, "Abilities live in a Blades campaign. Here, add their dice yourself.")
    roll = roll_pool(ctx.rng, size)
    result = edition_at(ctx).engagement[roll.band]
    ctx.tell(phrases.dice(roll, pool))
    if result.bonus_die:
        ctx.tell(Line(_BONUS_DIE))
    ctx.note(note)
    return ctx.report(result.headline, byline="Engagement", tone=phrases.TONES[roll.band])


def _roll(ctx: BladesContext, pool: Sum, found: Effects, note: str = "") -> "EngagementCard":
    found.check()
    effects.require_may_pay(ctx, found.applied)
    pool, score = found.pool(pool), ctx.first(Score)
    roll = roll_pool(ctx.rng, pool.total)
    result = ctx.edition.engagement[roll.band]
    ctx.tell(phrases.dice(roll, pool), *phrases.text_only(found))
    effects.pay(ctx, found)
    ctx.note(note)
    card = EngagementCard(
        band=roll.band,
        calls=True,
        unclaimed=result.bonus_die or result.position is not None,
        score_id=ctx.rely_on(score).id if score else None,
    )
    if ctx.is_gm:
        card.apply(ctx)
    card.keep_facts(ctx)
    return card.post(ctx, done=True)


@handler("score.engagement")
def ask(ctx: BladesContext, score_id: int) -> Card:
    ctx.require_gm("call for the engagement roll")
    require(
        not EngagementCard.of_score(ctx, loads.pressed_score(ctx, score_id)),
        "The engagement has been rolled. To roll it again, /undo that, or use /roll engagement.",
    )
    for card in QuestionsCard.open_ones(ctx):
        return card.repost(ctx)
    return QuestionsCard(score_id=score_id).post(ctx)


class QuestionsCard(DuringScore):
    kind = "engagement-questions"

    edges: Sequence[Answer] = ()
    use: Sequence[str] = ()

    def _found(self, ctx: BladesContext) -> Effects:
        """Return the effects, without any offer that has gone since it was taken."""
        return offers.standing(partial(effects.crew_offers, ctx, On.ENGAGEMENT), self.use)

    def view(self, ctx: BladesContext) -> Report:
        answers: list[Fact] = [Line(f"{e.meaning}: {signed(e.dice)}d") for e in self.edges]
        if not self.is_open:
            return Report("Engagement", answers, tone=Tone.SPENT)
        found = self._found(ctx)
        pool = found.pool(engagement_pool(ENGAGEMENT_DICE, self.edges))
        choices = [
            Choice(f"{e.label.capitalize()} {signed(e.dice)}d", e, e.meaning, e in self.edges)
            for e in Answer
        ]
        controls: list[Control] = [
            self.menu("GM: the four questions", choices, self.answer, fewest=0, most=len(choices))
        ]
        if ctx.get(Score, self.score_id).plan is None:
            plans = [Choice(plan.capitalize(), plan) for plan in PlanKind]
            controls.append(self.menu("GM: which plan?", plans, self.name_plan))
        elif offered := effects.offer_choices(found):
            prompt = "Abilities and claims"
            controls.append(self.menu(prompt, offered, self.take, fewest=0, most=len(offered)))
        controls.append(self.button("Roll", self.roll, style=Style.MAIN))
        asked = "Is it bold? Does it hit a weak side? Do friends help? Does anything else count?"
        facts = [
            *(answers or [Line(asked)]),
            *([Line(phrases.sources(pool), "working")] if len(pool.parts) > 1 else []),
            Line(phrases.chances(max(0, pool.total)), "working"),
        ]
        title = f"Engagement {max(0, pool.total)}d"
        return Report(title, facts, tone=Tone.WAITING, controls=controls)

    def waits_on(self, ctx: BladesContext) -> list[None]:
        return [None]

    @card_action(toggle=True)
    def answer(self, ctx: BladesContext, *edges: Answer) -> None:
        ctx.require_gm("answer the engagement's questions")
        self.edges = [edge for edge in Answer if edge in edges]

    @card_action()
    def name_plan(self, ctx: BladesContext, plan: PlanKind) -> None:
        ctx.require_gm("name the plan")
        loads.pressed_score(ctx, self.score_id).plan = plan
        ctx.entry.headline = f"{plan.capitalize()} plan"

    @card_action(toggle=True)
    def take(self, ctx: BladesContext, *use: str) -> None:
        ctx.require_player("use an ability")
        found = effects.crew_offers(ctx, On.ENGAGEMENT, use)
        found.check()
        effects.require_may_pay(ctx, [each for each in found.applied if each.name not in self.use])
        self.use = found.used

    @card_action()
    def roll(self, ctx: BladesContext) -> Card:
        ctx.require_gm("roll the engagement")
        ctx.entry.act = "roll engagement"
        self.close()
        return _roll(ctx, engagement_pool(ENGAGEMENT_DICE, self.edges), self._found(ctx))


class EngagementCard(Card):
    kind = "engagement"
    waits_when_done = True

    band: Band
    # A player made the roll, so its position or its die waits for the GM to accept it.
    unclaimed: bool = False
    other_bonus: str = ""
    score_id: int | None = None
    # The card calls whoever is next, until the score's first roll or until it is dismissed.
    calls: bool = False

    @classmethod
    def of_score(cls, ctx: BladesContext, score: Score) -> "EngagementCard | None":
        """Return the score's latest accepted engagement roll, if there is one."""
        since = [row for row in recent_rows(ctx, cls.kind) if row.id > score.id]
        return next((cls.get(ctx, r.id) for r in since if not r.state.get("unclaimed")), None)

    def waits_on(self, ctx: BladesContext) -> Sequence[BladesCharacter | None]:
        """Wait on the GM to accept a player's roll, and then on everyone for the first action."""
        since = (CardRow.id > self.id, CardRow.kind.in_(_LATER_ROLLS))
        if not self.calls or ctx.first(CardRow, *since):
            return []
        if not ctx.peek(Score, self.score_id):
            return [None] if self.unclaimed and not self.score_id else []
        return [None] if self.unclaimed else [*ctx.present(), None]

    def withdraw(self, ctx: CampaignContext) -> None:
        self.calls = False

    def view(self, ctx: BladesContext) -> Report:
        result = ctx.edition.engagement[self.band]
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
            wanted="Accept the engagement roll?"
            if self.unclaimed
            else "The score has begun. What do you do?",
        )

    def apply(self, ctx: BladesContext) -> None:
        """Give the result to the crew, in place of any earlier engagement's."""
        result = ctx.edition.engagement[self.band]
        self.unclaimed = False
        for who in ctx.player_characters():
            who.engagement_die, who.opening_position = result.bonus_die, result.position
        if result.bonus_die:
            ctx.tell(Line(f"{_BONUS_DIE} The bot adds it."))
        if result.position:
            first = f"Each character's first action roll is {result.position}"
            ctx.tell(Line(f"{first}, unless another position is named."))
        for card in DuringScore.open_ones(ctx):
            if isinstance(card, QuestionsCard):
                card.close()
            card.redraw(ctx)

    def _require_gm_in_its_score(self, ctx: BladesContext, to: str) -> None:
        ctx.require_gm(to)
        if self.score_id:
            loads.pressed_score(ctx, self.score_id)

    @card_action(afterwards=True)
    def grant(self, ctx: BladesContext) -> None:
        self._require_gm_in_its_score(ctx, "accept an engagement roll")
        require(self.unclaimed, "That has already been given.")
        self.apply(ctx)

    @card_action(form=True, afterwards=True)
    def ask_bonus(self, ctx: BladesContext) -> Form:
        self._require_gm_in_its_score(ctx, "name another bonus")
        field = FormField("bonus", "In place of the extra die", required=True)
        return Form("Another bonus", self.target(self.name_bonus), [field])

    @card_action(afterwards=True)
    def name_bonus(self, ctx: BladesContext, *, bonus: str) -> None:
        self._require_gm_in_its_score(ctx, "name another bonus")
        require(bonus, "Say what the bonus is.")
        self.unclaimed, self.other_bonus = False, bonus
        for who in ctx.player_characters():
            who.engagement_die = False
        self.log = [fact for fact in self.log if _BONUS_DIE not in str(fact)]
        ctx.tell(Line(bonus, label="Bonus"))
