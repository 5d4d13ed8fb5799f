"""The payoff: ends the score, pays the crew, opens downtime and offers the entanglement."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.play.blades import effects, entanglements, standing
from bot.play.blades.crew import builder
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.downtime import phase
from bot.play.blades.joint_offers import crew_offers
from bot.play.blades.score.lifecycle import end_score
from bot.play.blades.score.targets import is_secret, read_target, target_of
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.standing import add_heat, shift_status
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import tick
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Control, Report, Section, Style, Tone
from bot.play.core.table import Table
from bot.rules import names
from bot.rules.blades import payoff as rules
from bot.rules.blades.effects import On
from bot.rules.blades.status import BADLY_HURT, HELPED, HURT
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.words import signed
from bot.store.blades.characters import BladesCharacter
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
    # Pairs of a faction's id and its change of status.
    others: Sequence[tuple[int, int]] = ()
    clock: str = ""
    ticks: int | None = None


def pay_off(table: BladesTable, score: rules.Score, fallout: Fallout, use: Sequence[str]) -> Card:
    """`score` holds how it went. The Tiers and the war are filled in here."""
    table.require_gm("pay off a score")
    crew_tier = standing.tier(table)
    name, target = _target(table, fallout)
    others = [(table.get(Faction, each), change) for each, change in fallout.others]
    others += [(table.find(Faction, fallout.helped), HELPED)] if fallout.helped else []
    clock = table.find(Clock, fallout.clock) if fallout.clock else None
    _check(fallout, target, [faction for faction, _ in others])
    tier = fallout.tier
    if tier is None:
        tier = standing.faction_standing(table, target).tier if target else 0
    score = replace(score, target_tier=tier, crew_tier=crew_tier, at_war=standing.at_war(table))
    found = crew_offers(table, On.PAYOFF, use)
    found.check()
    paid, has = rules.payoff(score, table.edition, found), table.crew().coin
    require(
        has + paid.coin.total >= 0,
        f"That leaves the crew {-paid.coin.total} coin to find, and it has {has}. Name a larger "
        "take, or leave out the tithe.",
    )

    hidden = is_secret(table, name, target)
    if name:
        table.tell(Line(f"{name}, Tier {tier}", label="Target", secret=hidden))
    if fallout.tier is None and target is None and score.rep is None:
        table.tell(Line("With no faction or tier named, the target counts as Tier 0.", "aside"))
    if phase.under_way(table):
        again = "No score was open, and downtime starts afresh. If this is a repeat, /undo it."
        table.tell(Line(again, "warning"))
    title = _settle(table, paid, hidden)
    for who in _sharers(table):
        theirs = (boon for boon in found.applied if boon.owner_id in (None, who.id))
        if stash := sum(boon.effect.stash for boon in theirs):
            mark(table, who, "stash", max(stash, -who.stash))
    effects.pay(table, found)
    if target and fallout.status:
        shift_status(table, target, fallout.status)
    for each, change in others:
        shift_status(table, each, change)
    if clock:
        tick(table, clock, 1 if fallout.ticks is None else fallout.ticks)
    end_score(table)
    builder.put_away(table)
    table.entry.headline = f"Payoff: {name}" if name and not hidden else "Payoff"
    sums = table.take_facts()
    phase.begin(table)
    card = PayoffCard(log=sums, downtime=table.take_facts(), title=title, tithe=score.tithe)
    card.unsplit = max(0, paid.coin.total)
    return card.post(table)


def _settle(table: BladesTable, paid: rules.Payoff, hidden: bool) -> str:
    """Pay the three sums, and give what they came to as a title."""
    crew = table.crew()
    rep, heat, wanted = crew.rep, crew.heat, crew.wanted
    add_coin(table, paid.coin.total)
    if paid.warning:
        table.tell(Line(paid.warning, "warning"))
    standing.add_rep(table, paid.rep.total)
    add_heat(table, paid.heat.total)
    table.tell(
        Line(_working(paid.coin), "working", "Coin"),
        Line(_working(paid.rep), "working", "Rep", secret=hidden),
        Line(_working(paid.heat), "working", "Heat"),
    )
    # A full track takes less than was earned.
    heat = paid.heat.total if crew.wanted > wanted else crew.heat - heat
    return f"{signed(paid.coin.total)} coin, {signed(crew.rep - rep)} rep, {signed(heat)} heat"


def _working(total: Sum) -> str:
    return total.working if len(total.parts) > 1 else f"{total.working} {total.total}"


def _sharers(table: BladesTable) -> list[BladesCharacter]:
    return [who for who in table.player_characters() if not who.away]


def roll_entanglement(table: BladesTable, secret: bool, use: Sequence[str]) -> Card:
    """The command. It takes the place of the last payoff's button, so that none rolls twice."""
    table.require_gm("roll an entanglement")
    if card := PayoffCard.latest(table):
        card.mark_entangled(table)
    return entanglements.roll(table, secret=secret, use=use, leads_on=True)


def _target(table: BladesTable, fallout: Fallout) -> tuple[str, Faction | None]:
    if not fallout.target:
        return target_of(table, table.first(Score))
    name, faction = read_target(table, fallout.target)
    require(
        faction or fallout.tier is not None,
        f"There is no faction called “{name}”.{names.near_miss(name, table.names(Faction))} "
        "For a target that is no faction, give tier.",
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
    """Open while its entanglement or its split is still to come, until downtime ends."""

    kind = "payoff"
    family = "Blades"
    shows_cancel = False

    # What opening downtime told.
    downtime: list[Fact]
    entangled: bool = False
    title: str = ""
    tithe: bool = False
    # The take, until it has been shared out.
    unsplit: int = 0

    def waits_on(self, table: BladesTable) -> list[None]:
        return [] if self.entangled else [None]

    def withdraw(self, table: Table[Any]) -> None:
        """The end of downtime, or Cancel in /pending, keeps its sums in the channel."""
        self.unsplit = 0
        self.close()

    def mark_entangled(self, table: BladesTable) -> None:
        self.entangled = True
        if not self._share(table)[0]:
            self.close()

    def agreed(self, table: BladesTable) -> str:
        """The split's button carries its own terms."""
        return ""

    def _share(self, table: BladesTable) -> tuple[int, int]:
        """What each character would get, and how many they are."""
        heads = len(_sharers(table))
        return min(self.unsplit, table.crew().coin) // heads if heads else 0, heads

    def view(self, table: BladesTable) -> Report:
        controls: list[Control] = []
        each, heads = self._share(table)
        if each:
            controls.append(self.button(f"Split ({each} coin each)", self.split, each, heads))
        if not self.entangled:
            controls.append(self.button("Roll entanglement", self.entangle, style=Style.MAIN))
        if phase.under_way(table):
            style = Style.MAIN if self.entangled else Style.PLAIN
            controls.append(entanglements.to_downtime(style))
        crew = table.crew().name
        return Report(
            self.title or "Payoff",
            self.log,
            f"Payoff · {crew}" if self.title else crew,
            Tone.GOOD,
            sections=[Section("Downtime", self.downtime)],
            controls=controls,
        )

    @verb(afterwards=True)
    def entangle(self, table: BladesTable) -> Card:
        table.require_gm("roll the entanglement")
        require(not self.entangled, "That has been rolled. For another, use /score entanglement.")
        self.mark_entangled(table)
        return entanglements.roll(table, leads_on=True)

    @verb(afterwards=True)
    def split(self, table: BladesTable, each: int, heads: int) -> Report:
        table.require_player("share out the coin")
        require(
            self.unsplit,
            "That coin has been shared out, or downtime is over. /crew coin moves more.",
        )
        require(
            each and (each, heads) == self._share(table),
            "The crew's coin or its members have changed, so nothing was shared out. The card now "
            "shows how things stand.",
        )
        self.unsplit = 0
        if self.entangled:
            self.close()
        for who in _sharers(table):
            mark(table, who, "coin", each)
        add_coin(table, -each * heads)
        return table.report(f"{each} coin each", byline="The split", tone=Tone.GOOD)
