"""The payoff: ends the score, pays the crew, opens downtime and offers the entanglement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import NonNegativeInt

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import builder
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.downtime import phase
from bot.play.blades.rolls import phrases
from bot.play.blades.score import clocks
from bot.play.blades.score.lifecycle import end_score
from bot.play.blades.score.targets import is_secret, read_target, target_of
from bot.play.blades.sheet import effects
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.standing import add_heat, shift_status
from bot.play.blades.tables import rolls as tables
from bot.play.blades.tables.actions import show_downtime
from bot.play.blades.tables.card import to_downtime
from bot.play.clocks.ticks import tick
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Control, Report, Section, Style, Tone
from bot.rules import names
from bot.rules.blades import payoff as rules
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.packs.vocabulary import At, Feature, On
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.status import BADLY_HURT, HELPED, HURT
from bot.rules.words import signed
from bot.store.blades.downtime import ActivityTaken, BenefitTaken
from bot.store.blades.scores import Score
from bot.store.clocks import Clock
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fallout:
    """Whom the score touched, as typed or as picked on the form."""

    target: str = ""
    tier: int | None = None
    status: int = 0
    helped: str = ""
    # Each pair is a faction's id and its change of status.
    others: Sequence[tuple[int, int]] = ()
    clock: str = ""
    ticks: int | None = None


def pay_off(ctx: BladesContext, score: rules.Score, fallout: Fallout, use: Sequence[str]) -> Card:
    """Pay off a score. `score` says how it went, and the Tiers and the war are filled in here."""
    ctx.require_gm("pay off a score")
    if score.heat is not None:
        ctx.require(Feature.HEAT)
    rules.require_figures(score, ctx.edition, has_heat=ctx.content.has(Feature.HEAT))
    crew_tier = standing.tier(ctx)
    name, target = _target(ctx, fallout)
    others = [(ctx.get(Faction, each), change) for each, change in fallout.others]
    others += [(ctx.find(Faction, fallout.helped), HELPED)] if fallout.helped else []
    clock = ctx.find(Clock, fallout.clock) if fallout.clock else None
    _check(fallout, target, [faction for faction, _ in others])
    tier, has_tier = fallout.tier, bool(target) or fallout.tier is not None
    if tier is None:
        tier = standing.faction_standing(ctx, target).tier if target else 0
    score = replace(score, target_tier=tier, crew_tier=crew_tier, at_war=ctx.crew_sheet().at_war)
    found = effects.crew_offers(ctx, On.PAYOFF, use)
    found.check()
    builder.put_away(ctx)
    paid, has = rules.payoff(score, ctx.edition, found), ctx.crew().coin
    require(
        has + paid.coin.total >= 0,
        f"That leaves the crew {-paid.coin.total} coin to find, and it has {has}. Name a larger "
        "take, or leave out the tithe.",
    )

    hidden = is_secret(ctx, name, target)
    if name:
        said = f"{name}, Tier {tier}" if has_tier else name
        ctx.tell(Line(said, label="Target", secret=hidden))
    if not has_tier and score.rep is None and ctx.content.has(Feature.REP):
        ctx.tell(Line("With no faction or tier named, the target counts as Tier 0.", "aside"))
    if phase.under_way(ctx):
        again = "No score was open, and downtime starts afresh. If this is a repeat, /undo it."
        ctx.tell(Line(again, "warning"))
    title = _settle(ctx, paid, hidden)
    for who in ctx.present():
        if stash := rules.stash_for(ctx.sheet(who), found):
            mark(ctx, who, "stash", stash)
    ctx.tell(*phrases.text_only(found))
    effects.pay(ctx, found)
    if target and fallout.status:
        shift_status(ctx, target, fallout.status)
    for each, change in others:
        shift_status(ctx, each, change)
    if clock:
        tick(ctx, clock, 1 if fallout.ticks is None else fallout.ticks)
    end_score(ctx)
    ctx.crew().on_grounds = False
    ctx.entry.headline = f"Payoff: {name}" if name and not hidden else "Payoff"
    sums = ctx.take_facts()
    phase.begin(ctx)
    card = PayoffCard(log=sums, downtime=ctx.take_facts(), title=title, tithe=score.tithe)
    card.follows_id = last.id if (last := PayoffCard.latest(ctx)) else 0
    card.unsplit = max(0, paid.coin.total)
    card.left = ctx.crew().heat, ctx.crew().wanted
    card.post(ctx)
    tables.offer(ctx, At.PAYOFF)
    if not ctx.content.table(At.ENTANGLEMENT):
        card.mark_entangled(ctx)
        show_downtime(ctx)
    return card


def _settle(ctx: BladesContext, paid: rules.Payoff, hidden: bool) -> str:
    """Pay the three sums, and give what they came to as a title."""
    crew = ctx.crew()
    rep, heat, wanted = crew.rep, crew.heat, crew.wanted
    add_coin(ctx, paid.coin.total)
    if paid.warning:
        ctx.tell(Line(paid.warning, "warning"))
    standing.add_rep(ctx, paid.rep.total)
    add_heat(ctx, paid.heat.total)
    # A full track takes less than was earned.
    heat = paid.heat.total if crew.wanted > wanted else crew.heat - heat
    gains = [f"{signed(paid.coin.total)} coin"]
    ctx.tell(*_working(paid.coin, "Coin"))
    if ctx.content.has(Feature.REP):
        gains.append(f"{signed(crew.rep - rep)} rep")
        ctx.tell(*_working(paid.rep, "Rep", secret=hidden))
    if ctx.content.has(Feature.HEAT):
        gains.append(f"{signed(heat)} heat")
        ctx.tell(*_working(paid.heat, "Heat"))
    return ", ".join(gains)


def _working(total: Sum, label: str, *, secret: bool = False) -> list[Line]:
    """Show how a sum came about, unless it is just the figure that the GM named."""
    said = total.working if len(total.parts) > 1 else f"{total.working} {total.total}"
    return [] if total.working == rules.NAMED else [Line(said, "working", label, secret=secret)]


def roll_entanglement(ctx: BladesContext, secret: bool, use: Sequence[str]) -> Card:
    """Roll by command. This uses up the last payoff's button, so that nobody rolls twice."""
    ctx.require_gm("roll an entanglement")
    crew = None
    if card := PayoffCard.latest(ctx):
        crew = card.crew_to_entangle(ctx)
        card.mark_entangled(ctx)
    return tables.entanglement(ctx, secret=secret, use=use, crew=crew)


def _target(ctx: BladesContext, fallout: Fallout) -> tuple[str, Faction | None]:
    if not fallout.target:
        return target_of(ctx, ctx.first(Score))
    name, faction = read_target(ctx, fallout.target)
    require(
        faction or fallout.tier is not None,
        f"There is no faction called “{name}”.{names.near_miss(name, ctx.names(Faction))} "
        "For a target that is no faction, give the tier option.",
    )
    return name, faction


def _check(fallout: Fallout, target: Faction | None, others: Sequence[Faction]) -> None:
    require(
        BADLY_HURT <= fallout.status <= 0,
        f"Status with a hurt faction changes by {signed(HURT)} or {signed(BADLY_HURT)}. For one "
        "that gains, use helped; for anything else, /faction set.",
    )
    require(
        target or not fallout.status,
        "Only a faction has a status. Name one as the target, or add it with /faction add.",
    )
    require(
        not (fallout.status and target in others),
        "One faction can't be both hurt and helped. Leave out status or helped.",
    )
    require(fallout.clock or fallout.ticks is None, "Name the clock that takes those ticks.")


class PayoffCard(phase.PhaseCard):
    """The card is open while its entanglement or its split is to come, until downtime ends."""

    kind = "payoff"
    goes_stale = False
    shows_cancel = False

    downtime: list[Fact]
    entangled: bool = False
    title: str = ""
    tithe: bool = False
    # The payoff before this one has this id.
    follows_id: int = 0
    # This much of the take has yet to be shared out.
    unsplit: NonNegativeInt = 0
    # The score left the crew with this heat and wanted level.
    left: tuple[NonNegativeInt, NonNegativeInt] | None = None

    def waits_on(self, ctx: BladesContext) -> list[None]:
        return [] if self.entangled else [None]

    def withdraw(self, ctx: CampaignContext) -> None:
        """Close the card instead of cancelling it, so that its sums stay in the channel."""
        self.unsplit = 0
        self.close()

    def crew_to_entangle(self, ctx: BladesContext) -> CrewSheet:
        """The entanglement follows the score, so what downtime has since cleared doesn't count."""
        crew = ctx.crew_sheet()
        has_begun = bool(ctx.all(ActivityTaken)) or bool(ctx.all(BenefitTaken))
        if self.entangled or not self.left or not has_begun:
            return crew
        return replace(crew, heat=self.left[0], wanted=self.left[1])

    def mark_entangled(self, ctx: BladesContext) -> None:
        self.entangled = True
        if not self._share(ctx)[0]:
            self.close()

    def agreed(self, ctx: BladesContext) -> str:
        """Give no terms, since the split's button carries its own."""
        return ""

    def _share(self, ctx: BladesContext) -> tuple[int, int]:
        """Return what each character would get, and how many characters there are."""
        heads = len(ctx.present())
        return rules.share(self.unsplit, ctx.crew().coin, heads), heads

    def view(self, ctx: BladesContext) -> Report:
        controls: list[Control] = []
        each, heads = self._share(ctx)
        if each:
            controls.append(self.button(f"Split ({each} coin each)", self.split, each, heads))
        if not self.entangled:
            controls.append(self.button("Roll entanglement", self.entangle, style=Style.MAIN))
        if any(not clock.hidden for clock in clocks.left_over(ctx, self.id)):
            controls.append(clocks.ask.button("Clear clocks", self.id, self.follows_id))
        if phase.under_way(ctx):
            style = Style.MAIN if self.entangled else Style.PLAIN
            controls.append(to_downtime(style))
        crew = ctx.crew().name
        return Report(
            self.title or "Payoff",
            self.log,
            f"Payoff · {crew}" if self.title else crew,
            Tone.GOOD,
            sections=[Section("Downtime", self.downtime)],
            controls=controls,
        )

    @card_action(afterwards=True)
    def entangle(self, ctx: BladesContext) -> Card:
        ctx.require_gm("roll the entanglement")
        require(not self.entangled, "That has been rolled. For another, use /score entanglement.")
        crew = self.crew_to_entangle(ctx)
        self.mark_entangled(ctx)
        return tables.entanglement(ctx, crew=crew)

    @card_action(afterwards=True)
    def split(self, ctx: BladesContext, each: int, heads: int) -> Report:
        ctx.require_player("share out the coin")
        require(
            self.unsplit,
            "That coin has been shared out, or downtime is over. /crew coin moves more.",
        )
        require(
            each and (each, heads) == self._share(ctx),
            "The crew's coin or its members have changed, so nothing was shared out. The card now "
            "shows how things stand.",
        )
        self.unsplit = 0
        if self.entangled:
            self.close()
        for who in ctx.present():
            mark(ctx, who, "coin", each)
        add_coin(ctx, -each * heads)
        return ctx.report(f"{each} coin each", byline="The split", tone=Tone.GOOD)
