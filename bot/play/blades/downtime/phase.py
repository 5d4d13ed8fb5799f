"""Starting and ending downtime."""

from bot.play.blades.crew import cohorts
from bot.play.blades.downtime import benefits
from bot.play.blades.downtime.allowance import Allowance
from bot.play.blades.sheet import counters
from bot.play.blades.sheet.harm import refill_armour
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.report import Button, Stuck, Style, Target
from bot.rules.blades.activities import FREE_ACTIVITIES, Activity
from bot.rules.blades.edition import Refill
from bot.rules.blades.packs.vocabulary import Resets
from bot.rules.blades.vice import withdrawal_stress
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.downtime import ActivityTaken, BoonTaken, Downtime
from bot.store.bulk import flush_alike

# Presses that live with the card and the forms, which build on this module.
START, FLASHBACK, NEXT_ACTIVITY = "downtime.start", "downtime.flashback", "downtime.next"


class PhaseCard(Card):
    """One that takes no more presses once downtime has started or ended."""

    def phase_ended(self, table: BladesTable) -> None:
        self.withdraw(table)

    def went_away(self, table: BladesTable, who: BladesCharacter) -> None:
        """They will take no more activities, so it may now wait on someone else."""
        self.redraw(table)


def under_way(table: BladesTable) -> Downtime | None:
    return table.first(Downtime, Downtime.under_way)


def current(table: BladesTable) -> Downtime:
    """The downtime under way. Refuses outside one."""
    downtime = under_way(table)
    if downtime is None:
        buttons = [Button("Start downtime", Target(START), Style.MAIN)] if table.is_gm else []
        if table.edition.activity_in_flashback:
            buttons.append(Button("Do it in a flashback", Target(FLASHBACK)))
        raise Stuck(
            "It isn't downtime. The GM opens it with /score payoff or /downtime start.", *buttons
        )
    return table.rely_on(downtime, "under_way", "ended_at_id")


def begin(table: BladesTable) -> None:
    """Open downtime. One that nobody ended ends first."""
    finish(table)
    _clear(table)
    downtime = table.first(Downtime) or table.add(Downtime())
    downtime.under_way, free = True, Allowance(table).usual
    war = ", since the crew is at war" if free < FREE_ACTIVITIES else ""
    table.tell(
        Line(f"Each character has {counted(free, 'free activity', 'free activities')}{war}.")
    )
    for who in table.player_characters():
        refill_armour(table, who, Refill.DOWNTIME)
    flush_alike(table.session)
    counters.reset(table, Resets.DOWNTIME)
    cohorts.heal_all(table)


def finish(table: BladesTable) -> None:
    """Close downtime, if one is under way."""
    downtime = under_way(table)
    if downtime is None:
        return
    allowance = Allowance(table)
    if left := unused(table, allowance):
        table.tell(Line(listed(left), label="Activities left unused"))
    for card in PhaseCard.open_ones(table):
        card.phase_ended(table)
    downtime.under_way, downtime.ended_at_id = False, table.campaign.last_id
    benefits.collect(table, ending=True)
    for who in table.player_characters():
        table.rely_on(who, "new_trauma")
        if stress := going_without(table, allowance, who):
            mark_stress(table, who, stress, "went without their vice")
        who.new_trauma = False
    flush_alike(table.session)
    _clear(table)


def unused(table: BladesTable, allowance: Allowance) -> list[str]:
    """Each who has activities left, and how many."""
    present = (who for who in table.player_characters() if not who.away)
    return [f"{who.name} {left}" for who in present if (left := allowance.left(who))]


def going_without(table: BladesTable, allowance: Allowance, who: BladesCharacter) -> int:
    """The stress that they would mark if downtime ended now."""
    indulged = any(each.activity == Activity.VICE for each in allowance.taken(who))
    stress = withdrawal_stress(
        who.traumas, table.edition, indulged=indulged, new_trauma=who.new_trauma
    )
    return 0 if who.away else stress


def _clear(table: BladesTable) -> None:
    """Forget what was taken, in downtime or in flashbacks."""
    for card in PhaseCard.open_ones(table):
        card.phase_ended(table)
    if rows := [*table.all(ActivityTaken), *table.all(BoonTaken)]:
        table.delete_all(rows)
