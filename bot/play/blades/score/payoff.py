"""The payoff: ends the score, pays the crew, opens downtime and offers the entanglement."""

from dataclasses import dataclass, replace

from bot.play.blades import entanglements, standing
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.downtime import phase
from bot.play.blades.score.lifecycle import end_score, is_secret, read_target
from bot.play.blades.standing import add_heat, shift_status
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import tick
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Report, Section, Style, Tone
from bot.rules import names
from bot.rules.blades import payoff as rules
from bot.rules.blades.status import BADLY_HURT, HELPED, HURT
from bot.rules.refusal import require
from bot.rules.words import signed
from bot.store.blades.scores import Score
from bot.store.clocks import Clock
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fallout:
    """Whom the score touched, as typed."""

    target: str = ""
    tier: int | None = None
    status: int = 0
    helped: str = ""
    clock: str = ""
    ticks: int | None = None


def pay_off(table: BladesTable, score: rules.Score, fallout: Fallout) -> Card:
    """`score` holds how it went. The Tiers and the war are filled in here."""
    table.require_gm("pay off a score")
    crew_tier = standing.tier(table)
    name, target = _target(table, fallout)
    helped = table.find(Faction, fallout.helped) if fallout.helped else None
    clock = table.find(Clock, fallout.clock) if fallout.clock else None
    _check(fallout, target, helped)
    tier = fallout.tier
    if tier is None:
        tier = standing.faction_standing(table, target).tier if target else 0
    score = replace(score, target_tier=tier, crew_tier=crew_tier, at_war=standing.at_war(table))
    paid = rules.payoff(score, table.edition)

    hidden = is_secret(table, name, target)
    if name:
        table.tell(Line(f"{name}, Tier {tier}", label="Target", secret=hidden))
    if fallout.tier is None and target is None and score.rep is None:
        table.tell(Line("With no faction or tier named, the target counts as Tier 0.", "aside"))
    if phase.under_way(table):
        again = "No score was open, and downtime starts afresh. If this is a repeat, /undo it."
        table.tell(Line(again, "warning"))
    why = [] if paid.rep.total else ["+0"]
    if not hidden:
        why.append(paid.rep.working)
    standing.add_rep(table, paid.rep.total, ", ".join(why))
    add_coin(table, paid.coin.total, paid.coin.working)
    if paid.warning:
        table.tell(Line(paid.warning, "warning"))
    add_heat(table, paid.heat.total, paid.heat.working)
    if target and fallout.status:
        shift_status(table, target, fallout.status)
    if helped:
        shift_status(table, helped, HELPED)
    if clock:
        tick(table, clock, 1 if fallout.ticks is None else fallout.ticks)
    end_score(table)
    table.entry.headline = f"Payoff: {name}" if name and not hidden else "Payoff"
    sums = table.take_facts()
    phase.begin(table)
    return PayoffCard(log=sums, downtime=table.take_facts()).post(table, done=True)


def roll_entanglement(table: BladesTable, secret: bool) -> Card:
    """The command. It takes the place of the last payoff's button, so that none rolls twice."""
    table.require_gm("roll an entanglement")
    if card := PayoffCard.latest(table):
        card.entangled = True
    return entanglements.roll(table, secret=secret)


def _target(table: BladesTable, fallout: Fallout) -> tuple[str, Faction | None]:
    if not fallout.target:
        score = table.first(Score)
        faction = table.peek(Faction, score.faction_id) if score else None
        return (faction.name if faction else score.target if score else ""), faction
    name, faction = read_target(table, fallout.target)
    require(
        faction or fallout.tier is not None,
        f"There is no faction called “{name}”.{names.near_miss(name, table.names(Faction))} "
        "For a target that is no faction, give tier.",
    )
    return name, faction


def _check(fallout: Fallout, target: Faction | None, helped: Faction | None) -> None:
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
        not (fallout.status and helped is target),
        "One faction can't be both hurt and helped. Leave out status or helped.",
    )
    require(fallout.clock or fallout.ticks is None, "Name the clock that takes those ticks.")


class PayoffCard(Card):
    kind = "payoff"
    family = "Blades"

    # What opening downtime told.
    downtime: list[Fact]
    entangled: bool = False

    def view(self, table: BladesTable) -> Report:
        roll = self.button("Roll entanglement", self.entangle, style=Style.MAIN)
        first = "" if self.entangled else "the entanglement, "
        return Report(
            "Payoff",
            self.log,
            table.crew().name,
            Tone.GOOD,
            sections=[Section("Downtime", self.downtime)],
            controls=[] if self.entangled else [roll],
            footer=f"Next: {first}/crew coin to share out, each player's /downtime, then "
            "/session end.",
        )

    @verb(afterwards=True)
    def entangle(self, table: BladesTable) -> Card:
        table.require_gm("roll the entanglement")
        require(not self.entangled, "That has been rolled. For another, use /score entanglement.")
        self.entangled = True
        return entanglements.roll(table)
