"""The downtime card: who has what left, a button for each activity, and one to end it."""

from collections.abc import Iterator, Sequence

from bot.play.blades import standing
from bot.play.blades.advancement import session
from bot.play.blades.context import BladesContext
from bot.play.blades.downtime import activities, forms, phase
from bot.play.blades.downtime.allowance import (
    activities_left,
    collect_benefits,
    load_allowance,
    use_benefit,
)
from bot.play.blades.downtime.rolled import projects_of
from bot.play.blades.factions import turn
from bot.play.blades.help.next_steps import NEXT_SCORE
from bot.play.blades.sheet import away, teammates
from bot.play.blades.sheet.numbers import reading
from bot.play.blades.tables import rolls as tables
from bot.play.clocks.ticks import reading_of, tick
from bot.play.core import panels
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Control,
    RefusalWithButtons,
    Report,
    Result,
    Style,
    Tone,
)
from bot.rules.blades.activities import Activity
from bot.rules.blades.allowance import Allowance, Benefit
from bot.rules.blades.downtime import extra_price
from bot.rules.blades.harm import levels
from bot.rules.blades.packs import prose
from bot.rules.blades.packs.vocabulary import At, Feature
from bot.rules.blades.sheet import Sheet
from bot.rules.refusal import require
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.clocks import Clock

_PAGE = 10
_MOST_BENEFITS_SHOWN = 8
# These activities have a button, with this label. The rest are in a menu.
_ON_BUTTONS = {
    Activity.VICE: "Vice",
    Activity.RECOVER: "Recover",
    Activity.PROJECT: "Project",
    Activity.HEAT: "Reduce heat",
}


class DowntimeCard(phase.PhaseCard):
    """An open card reads the activities from rows, so that each can be undone alone."""

    kind = "downtime"
    goes_stale = False
    shows_cancel = False

    # These characters have passed on the rest of their activities.
    passed_ids: frozenset[int] = frozenset()

    def view(self, ctx: BladesContext) -> Report:
        if self.is_done:
            return Report("How downtime was spent", self.log, tone=Tone.SPENT)
        allowance, everyone = load_allowance(ctx), ctx.player_characters()
        facts: list[Fact] = (
            [*standing.heat_gauges(allowance.crew)[:1]] if allowance.crew.exists else []
        )
        facts += self.lines(ctx, allowance, everyone[:_PAGE])
        if len(everyone) > _PAGE:
            facts.append(Line(f"And {len(everyone) - _PAGE} more.", "aside"))
        facts += _benefit_lines(allowance)
        busy = self._busy(ctx, allowance)
        return Report(
            "Downtime: pick an activity" if busy else "Downtime: everyone is done",
            facts,
            tone=Tone.WAITING,
            controls=self._controls(ctx, allowance, busy=bool(busy)),
            footer=f"An extra activity costs {extra_price(ctx.content)}.",
        )

    def lines(
        self, ctx: BladesContext, allowance: Allowance, shown: Sequence[BladesCharacter]
    ) -> Iterator[Fact]:
        for who in shown:
            if who.away:
                yield Line(away.in_words(who), label=who.name)
                continue
            sheet = ctx.sheet(who)
            done = _done(allowance, sheet)
            if who.id in self.passed_ids:
                done.append("passed")
            yield activities_left(allowance, sheet, who.name, ", ".join(done))
            state = [reading(ctx, who, "stress").reading]
            if harm := levels(who.harm_slots):
                state.append(f"Harm {max(harm)}")
            if stress := allowance.withdrawal(sheet):
                state.append(f"no vice costs {stress} stress")
            yield Line(" · ".join(state), "working")

    def _controls(self, ctx: BladesContext, allowance: Allowance, *, busy: bool) -> list[Control]:
        ours, gms = (Style.MAIN, Style.PLAIN) if busy else (Style.PLAIN, Style.MAIN)
        others = [each for each in activities.choices(ctx) if each.value not in _ON_BUTTONS]
        useless = None if allowance.crew.heat else Activity.HEAT
        controls: list[Control] = [
            forms.ask.button(label, False, activity, style=ours, disabled=activity == useless)
            for activity, label in _ON_BUTTONS.items()
            if activity in ctx.edition.activities
        ]
        absent = Choice("Away or back", forms.AWAY, "For a player who misses this game")
        controls.append(
            forms.ask.menu("Another activity, or away", [*others[: MENU_SIZE - 1], absent], False)
        )
        if asked := [b for b in allowance.benefits if b.can_be_claimed][:MENU_SIZE]:
            claims = " or a claim" if ctx.content.has(Feature.CLAIMS) else ""
            choices = [Choice(b.label, b.key, prose.offer(b.effect)) for b in asked]
            controls.append(offer_benefit.menu(f"Use an ability{claims}", choices))
        return [
            *controls,
            self.button("Pass", self.leave_the_rest),
            self.button("End downtime", self.end, style=gms),
        ]

    def _busy(self, ctx: BladesContext, allowance: Allowance) -> list[BladesCharacter]:
        staying = (who for who in ctx.present() if who.id not in self.passed_ids)
        return [who for who in staying if allowance.left(ctx.sheet(who))]

    def waits_on(self, ctx: BladesContext) -> Sequence[BladesCharacter | None]:
        return self._busy(ctx, load_allowance(ctx)) or [None]

    def agreed(self, ctx: BladesContext) -> str:
        """Give no terms, so that one player's activity never outdates another's button."""
        return ""

    def phase_ended(self, ctx: BladesContext) -> None:
        allowance = load_allowance(ctx)
        self.log = [
            Line(
                ", ".join(_done(allowance, ctx.sheet(who))) or away.in_words(who) or "no activity",
                label=who.name,
            )
            for who in ctx.player_characters()[:_PAGE]
        ]
        self.close()

    @card_action()
    def leave_the_rest(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        again = self.target(self.leave_the_rest)
        who = teammates.presser(ctx, character_id, again, list(self.passed_ids))
        require(who in self.waits_on(ctx), f"Downtime is not waiting on {who.name}.")
        self.passed_ids |= {who.id}
        ctx.take_facts()
        ctx.entry.headline = f"{who.name} passes"
        return teammates.picked(who, character_id)

    @card_action()
    def end(self, ctx: BladesContext, anyway: bool = False) -> Report:
        ctx.require_gm("end downtime")
        busy = [who.name for who in self._busy(ctx, load_allowance(ctx))]
        if busy and not anyway:
            raise RefusalWithButtons(
                f"{listed(busy, most=_PAGE)} still {'has' if len(busy) == 1 else 'have'} "
                "activities left. You can also end the game session, and go on with downtime in "
                "the next.",
                self.button("End anyway", self.end, True, style=Style.MAIN),
                away.ask.button("Away"),
                session.end_button(ctx),
            )
        return end(ctx)


def _done(allowance: Allowance, sheet: Sheet) -> list[str]:
    return [f"extra {t.activity}" if t.paid else t.activity for t in allowance.taken(sheet)]


def _benefit_lines(allowance: Allowance) -> list[Line]:
    lines = []
    for each in allowance.benefits:
        is_plain_activity = each.effect.activities and not each.is_spare_activity
        if each.left and not is_plain_activity:
            when = ", by the end of downtime" if each.comes_unasked else ""
            used = f" ({each.left} left)" if each.used else ""
            lines.append(Line(f"{each.label}: {prose.offer(each.effect)}{when}{used}", "working"))
    return lines[:_MOST_BENEFITS_SHOWN]


@handler(phase.START)
def start(ctx: BladesContext) -> Result:
    ctx.require_gm("start downtime")
    require(not phase.under_way(ctx), "It is downtime already. /downtime status shows its card.")
    phase.begin(ctx)
    collect_benefits(ctx, ending=False)
    return _post_card(ctx)


def _post_card(ctx: BladesContext) -> Result:
    card: Card = DowntimeCard().post(ctx)
    result = Report("Downtime begins", facts) if (facts := ctx.take_facts()) else card
    tables.offer(ctx, At.DOWNTIME)
    return result


@handler("downtime.show")
def show(ctx: BladesContext) -> Result:
    """Post the card at the foot of the channel."""
    if not phase.under_way(ctx):
        opens = [start.button("Start downtime", style=Style.MAIN)] if ctx.is_gm else []
        said = Line("The GM opens it with /score payoff or /downtime start.")
        return Report("It isn't downtime", [said], tone=Tone.SPENT, controls=opens)
    if len(ctx.player_characters()) > _PAGE:
        ctx.also(everyone(ctx, 2))
    if posted := DowntimeCard.open_ones(ctx):
        return posted[0].repost(ctx)
    phase.current(ctx)
    # The payoff does not collect these, since the entanglement comes first and reads the heat.
    collect_benefits(ctx, ending=False)
    return _post_card(ctx)


@handler("downtime.status", "reads")
def everyone(ctx: BladesContext, page: int = 1) -> Report:
    """List a party that is too large for the card."""
    phase.current(ctx)
    card = next(iter(DowntimeCard.open_ones(ctx)), None) or DowntimeCard()
    shown = page_of(ctx.player_characters(), page, _PAGE, everyone)
    facts = list(card.lines(ctx, load_allowance(ctx), shown.items))
    return shown.report("Downtime", facts, private=True)


def end(ctx: BladesContext) -> Report:
    ctx.require_gm("end downtime")
    require(phase.under_way(ctx), "It isn't downtime, so there is nothing to end.")
    phase.finish(ctx)
    if waiting := sum(card.pending and not card.secret for card in Card.open_ones(ctx)):
        still = counted(waiting, "card still waits", "cards still wait")
        ctx.tell(Line(f"{still} for an answer: see /pending.", "warning"))
    return ctx.report(
        "Downtime is over",
        controls=[
            turn.offer.button("Factions' turn", style=Style.MAIN),
            session.end_button(ctx, Style.MAIN),
            NEXT_SCORE,
        ],
    )


@handler("downtime.offer", "reads")
def offer_benefit(ctx: BladesContext, key: str) -> Report:
    benefit = _unused(ctx, key)
    if benefit.places_ticks:
        return panels.mark(ticks_to_place(ctx, key), ticks_to_place.target(key))
    use = claim.button("Use it", key, style=Style.MAIN)
    return Report(benefit.label, [Line(prose.offer(benefit.effect))], controls=[use], private=True)


@handler("downtime.benefit")
def claim(ctx: BladesContext, key: str) -> Report:
    benefit = _unused(ctx, key)
    if benefit.places_ticks:
        return offer_benefit(ctx, key)
    use_benefit(ctx, benefit)
    return ctx.report(benefit.label, tone=Tone.GOOD)


@handler("downtime.ticks", "reads")
def ticks_to_place(ctx: BladesContext, key: str) -> Report:
    benefit = _unused(ctx, key)
    choices = [Choice(reading_of(c), c.id) for c in projects_of(ctx, None)[:MENU_SIZE]]
    require(choices, "There is no project to tick. Start one with Project, on the card.")
    menu = place_tick.menu(f"{counted(benefit.left, 'tick')} to place", choices, key)
    return Report(benefit.label, [Line("Each pick is one tick.")], controls=[menu], private=True)


@handler("downtime.tick")
def place_tick(ctx: BladesContext, key: str, clock_id: int) -> Report:
    benefit, clock = _unused(ctx, key), ctx.get(Clock, clock_id)
    require(clock in projects_of(ctx, None), f"{clock.name} takes no more ticks. Pick another.")
    use_benefit(ctx, benefit)
    tick(ctx, clock, 1)
    left = f"{counted(benefit.left - 1, 'tick')} left to place."
    return ctx.report("1 tick of work", byline=benefit.label, tone=Tone.GOOD, footer=left)


def _unused(ctx: BladesContext, key: str) -> Benefit:
    phase.current(ctx)
    found = [
        each for each in load_allowance(ctx).benefits if each.key == key and each.can_be_claimed
    ]
    require(found, "That has already been used in this downtime, or is no longer in force.")
    if found[0].holder:
        ctx.pressed_for(found[0].holder.id)
    else:
        ctx.require_player("use what the crew has")
    return found[0]
