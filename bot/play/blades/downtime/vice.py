"""Indulging a vice, and the card on which an ability moves its die."""

from bot.play.blades.context import BladesContext
from bot.play.blades.downtime.work import Unrolled, Work
from bot.play.blades.rolls import phrases
from bot.play.blades.sheet import effects
from bot.play.blades.sheet.numbers import gauge
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.tables.rolls import overindulge
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import Stale
from bot.play.core.report import Choice, Report, Style, Tone
from bot.rules.blades import vice
from bot.rules.blades.activities import Activity
from bot.rules.blades.pool import SIDES, roll_pool
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.characters import BladesCharacter


@Work.register
class Vice(Unrolled):
    activity = Activity.VICE
    title = "Indulge vice"

    def extras(self) -> list[Choice]:
        if self.ctx.edition.vice_is_rolled:
            return self.help_on_offer()
        more = f"Clears {vice.OVERINDULGING_CLEARS} more stress, at a price"
        return [Choice("Overindulge", "overindulge", more)]

    def warning(self) -> str:
        stress = self.who.stress
        if not self.ctx.edition.vice_is_rolled:
            return "" if stress else "You have no stress to clear."
        return f"You have {stress} stress, so a die over that overindulges." * (stress < SIDES)

    def takes_bonus(self) -> bool:
        return self.ctx.edition.vice_is_rolled

    def check(self) -> None:
        request = self.request
        self.plan = vice.plan(
            self.sheet,
            use=tuple(request.use),
            overindulge=request.overindulge,
            contact=request.contact,
            bonus=request.bonus,
        )

    def require_worth_paying(self) -> None:
        refusal = f"{self.who.name} has no stress to clear, so that is not worth paying for."
        require(self.who.stress or self.ctx.edition.vice_is_rolled, refusal)

    def carry_out(self) -> Report:
        ctx, who, pool = self.ctx, self.who, self.plan.pool
        ctx.tell(*phrases.text_only(self.plan.effects))
        if pool is None:
            indulged = vice.by_level(self.sheet, self.request.overindulge)
        else:
            roll, reach = roll_pool(ctx.rng, pool.total), self.plan.effects.total("adjust")
            ctx.tell(phrases.dice(roll, pool))
            if len(vice.readings(who.stress, roll.result, reach)) > 1:
                effects.pay(ctx, self.plan.effects)
                by = listed(each.name for each in self.plan.effects.applied if each.effect.adjust)
                AdjustCard(
                    character_id=who.id, stress=who.stress, die=roll.result, reach=reach, by=by
                ).post(ctx)
                return ctx.report(
                    f"The die reads {roll.result}", byline=f"{who.name}: {self.title}"
                )
            indulged = vice.by_die(who.stress, roll.result)
        _clear_stress(ctx, who, indulged)
        effects.pay(ctx, self.plan.effects)
        report = _report(who, indulged.overindulged, ctx.take_facts())
        if indulged.overindulged:
            overindulge(ctx, who)
        return report


def _clear_stress(ctx: BladesContext, who: BladesCharacter, indulged: vice.Indulged) -> None:
    clears = indulged.clears
    if ctx.edition.vice_is_rolled and indulged.overindulged:
        ctx.tell(Line(f"{clears.total} is more than the {indulged.cleared} stress marked."))
    elif not (who.stress or indulged.overindulged):
        ctx.tell(Line("There was no stress to clear. /undo takes this back.", "warning"))
    if indulged.cleared:
        mark_stress(ctx, who, -indulged.cleared)
    else:
        ctx.tell(gauge(ctx.sheet(who), "stress", owner=who.name))
    if len(clears.parts) > 1:
        ctx.tell(Line(f"Clears up to {clears.total} stress: {clears.working}", "working"))


def _report(who: BladesCharacter, overindulged: bool, facts: list[Fact]) -> Report:
    title, tone = ("Overindulged", Tone.MIXED) if overindulged else ("Vice indulged", Tone.GOOD)
    return Report(title, facts, who.name, tone)


class AdjustCard(Card):
    kind = "vice-adjust"
    goes_stale = False
    shows_cancel = False

    character_id: int
    # The outcome goes by the stress at the roll, whatever is marked before the pick.
    stress: int
    die: int
    reach: int
    # This names the abilities that move the die.
    by: str
    overindulged: bool = False

    def view(self, ctx: BladesContext) -> Report:
        who = ctx.get(BladesCharacter, self.character_id)
        if self.is_done:
            return _report(who, self.overindulged, self.log)
        buttons = [
            self.button(
                f"{face}: {'overindulge' if each.overindulged else f'clear {each.cleared}'}",
                self.read,
                face,
                style=Style.MAIN if face == self.die else Style.PLAIN,
            )
            for face, each in vice.readings(self.stress, self.die, self.reach).items()
        ]
        facts = [
            Line(f"{self.by} moves the {self.die} by up to {self.reach}."),
            Line(f"Stress was {self.stress} at the roll."),
        ]
        return Report("Pick how the die reads", facts, who.name, Tone.WAITING, controls=buttons)

    def waits_on(self, ctx: BladesContext) -> list[BladesCharacter]:
        return [ctx.get(BladesCharacter, self.character_id)]

    @card_action()
    def read(self, ctx: BladesContext, face: int) -> None:
        who = ctx.pressed_for(self.character_id)
        indulged = vice.readings(self.stress, self.die, self.reach).get(face)
        if indulged is None:
            raise Stale
        if face != self.die:
            ctx.tell(Line(f"{self.by} moves the {self.die} to {face}.", "working"))
        _clear_stress(ctx, who, indulged)
        self.overindulged = indulged.overindulged
        self.keep_facts(ctx)
        self.close()
        if indulged.overindulged:
            overindulge(ctx, who)
