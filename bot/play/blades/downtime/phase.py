"""Starting and ending downtime, and who has what left."""

from bot.play.blades.crew import cohorts
from bot.play.blades.sheet.harm import refill_armour
from bot.play.blades.sheet.stress import mark_stress
from bot.play.blades.standing import at_war
from bot.play.blades.table import BladesTable
from bot.play.core import marks
from bot.play.core.cards import Card
from bot.play.core.facts import Gauge, Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Report, Stuck, Style, Tone
from bot.rules.blades import downtime as rules
from bot.rules.blades.activities import FREE_ACTIVITIES, Activity
from bot.rules.blades.edition import Refill
from bot.rules.blades.vice import withdrawal_stress
from bot.rules.refusal import require
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.downtime import ActivityTaken, Downtime

_PAGE = 15


class DowntimeCard(Card):
    """One that means nothing once its downtime is over."""


def under_way(table: BladesTable) -> Downtime | None:
    return table.first(Downtime, Downtime.under_way)


def current(table: BladesTable) -> Downtime:
    """The downtime under way. Refuses outside one."""
    downtime = under_way(table)
    if downtime is None:
        buttons = [start_pressed.button("Start downtime", style=Style.MAIN)] if table.is_gm else []
        raise Stuck(
            "It isn't downtime. The GM opens it with /score payoff or /downtime start.", *buttons
        )
    return table.rely_on(downtime, "under_way", "ended_at_id")


def allowance(table: BladesTable) -> int:
    """The free activities that each character has."""
    return rules.free_activities(at_war(table), table.edition)


def taken_by(table: BladesTable, who: BladesCharacter) -> list[ActivityTaken]:
    return list(table.all(ActivityTaken, ActivityTaken.character_id == who.id))


def left_gauge(taken: list[ActivityTaken], free: int, owner: str = "", why: str = "") -> Gauge:
    left = max(0, free - sum(each.paid is None for each in taken))
    return Gauge("Activities left", left, free, owner=owner, why=why)


def begin(table: BladesTable) -> None:
    """Open downtime. One that nobody ended ends first."""
    finish(table)
    downtime = table.first(Downtime) or table.add(Downtime())
    downtime.under_way, free = True, allowance(table)
    war = ", since the crew is at war" if free < FREE_ACTIVITIES else ""
    table.tell(
        Line(f"Each character has {counted(free, 'free activity', 'free activities')}{war}.")
    )
    for who in table.player_characters():
        refill_armour(table, who, Refill.DOWNTIME)
    cohorts.heal_all(table)


def finish(table: BladesTable) -> None:
    """Close downtime, if one is under way."""
    downtime = under_way(table)
    if downtime is None:
        return
    taken = table.all(ActivityTaken)
    indulged = {each.character_id for each in taken if each.activity == Activity.VICE}
    free = allowance(table)
    unused = [
        f"{who.name} {left}"
        for who in table.player_characters()
        if not who.away and (left := left_gauge(taken_by(table, who), free).value)
    ]
    if unused:
        table.tell(Line(listed(unused), label="Activities left unused"))
    downtime.under_way, downtime.ended_at_id = False, table.campaign.last_id
    for who in table.player_characters():
        stress = withdrawal_stress(
            who.traumas, table.edition, indulged=who.id in indulged, new_trauma=who.new_trauma
        )
        table.rely_on(who, "new_trauma")
        if stress and not who.away:
            mark_stress(table, who, stress, "went without their vice")
        who.new_trauma = False
    for each in taken:
        table.delete(each)
    for card in DowntimeCard.open_ones(table):
        card.withdraw(table)


def start(table: BladesTable) -> Report:
    table.require_gm("start downtime")
    require(not under_way(table), "It is downtime already. For a fresh one, /downtime end first.")
    begin(table)
    return table.report("Downtime begins", footer=_commands(table))


start_pressed = press("downtime.start")(start)


def end(table: BladesTable) -> Report:
    table.require_gm("end downtime")
    require(under_way(table), "It isn't downtime, so there is nothing to end.")
    finish(table)
    if waiting := sum(card.pending for card in Card.open_ones(table)):
        still = counted(waiting, "card still waits", "cards still wait")
        table.tell(Line(f"{still} for an answer: see /pending.", "warning"))
    return table.report("Downtime is over", tone=Tone.SPENT, footer="Next: /score start.")


def status(table: BladesTable, page: int = 1) -> Report:
    if not under_way(table):
        opens = f"{marks.code('/score payoff')} or {marks.code('/downtime start')}"
        return Report(
            "It isn't downtime", [Line(f"The GM opens it with {opens}.")], tone=Tone.SPENT
        )
    taken, free = table.all(ActivityTaken), allowance(table)
    shown = page_of(table.player_characters(), page, _PAGE, turn_page)
    gauges = []
    for who in shown.items:
        theirs = [each for each in taken if each.character_id == who.id]
        done = ", ".join(
            f"extra {each.activity}" if each.paid else each.activity for each in theirs
        )
        gauges.append(left_gauge(theirs, free, who.name, done))
    price = rules.EXTRA_ACTIVITY_PRICE
    return Report(
        "Downtime",
        [*gauges, Line(f"An extra activity costs {price} coin or {price} rep.", "aside")],
        controls=shown.buttons,
        footer=shown.footer or _commands(table),
        replaces=True,
    )


turn_page = press("downtime.status", "reads")(status)


def _commands(table: BladesTable) -> str:
    return f"/downtime {' · '.join(table.edition.activities)}"
