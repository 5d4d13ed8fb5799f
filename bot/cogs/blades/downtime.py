"""/downtime"""

from collections.abc import Mapping
from typing import Annotated, Any

from bot.cogs.blades.options import IgnoreHarm, action_option, pool_option
from bot.cogs.common import As, Bonus, names_of
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades.downtime import phase
from bot.play.blades.downtime.request import Request
from bot.play.blades.downtime.taking import take
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Note
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.blades.actions import Action
from bot.rules.blades.advancement import Track
from bot.rules.blades.downtime import Activity, Payment
from bot.rules.clocks import ClockKind
from bot.rules.names import clean_name
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Asset, Cohort
from bot.store.clocks import Clock

group("downtime", "Blades: between scores")

_NEW_DAY = "/campaign new-day"
Pay = Annotated[Payment | None, Option("What pays for it, if your free activities are used")]
Contact = Annotated[bool, Option("A friend or contact helps, for +1d")]
Rolls = Annotated[Action, action_option("The action that you roll")]


def _healers(table: BladesTable, _others: Mapping[str, Any]) -> list[str]:
    return [*table.names(Cohort), *table.names(BladesCharacter, ~BladesCharacter.retired)]


def _projects(table: BladesTable, _others: Mapping[str, Any]) -> list[str]:
    unfinished = (Clock.kind == ClockKind.PROJECT, Clock.filled < Clock.segments)
    return table.names(Clock, *unfinished, Clock.faction_id.is_(None))


@command("downtime vice", "Indulge your vice to clear stress", instead=f"{_NEW_DAY} to rest")
def vice(
    table: BladesTable,
    overindulge: Annotated[bool, Option("Clear more, at a price (0.3)")] = False,
    pay: Pay = None,
    bonus: Bonus = 0,
    contact: Contact = False,
    character: As = "",
) -> Result:
    request = Request(activity=Activity.VICE, overindulge=overindulge, bonus=bonus, contact=contact)
    return take(table, character, request, pay)


@command("downtime recover", "Tick your healing clock", instead="/character set for wounds")
def recover(
    table: BladesTable,
    dice: Annotated[int | None, pool_option("The healer's dice; with none it is untreated")] = None,
    healer: Annotated[
        str, Option("A character rolls Tinker, a cohort its quality", _healers, longest=limits.NAME)
    ] = "",
    pay: Pay = None,
    bonus: Bonus = 0,
    contact: Contact = False,
    character: As = "",
) -> Result:
    request = Request(
        activity=Activity.RECOVER, dice=dice, healer=healer, bonus=bonus, contact=contact
    )
    return take(table, character, request, pay)


@command("downtime acquire", "Roll the crew's Tier for an asset", instead="/character edit")
def acquire(
    table: BladesTable,
    asset: Annotated[str, Option("What you are after", names_of(Asset))],
    restricted: Annotated[bool, Option("It draws heat (published edition)")] = False,
    pay: Pay = None,
    bonus: Bonus = 0,
    contact: Contact = False,
    character: As = "",
) -> Result:
    request = Request(
        activity=Activity.ACQUIRE,
        asset=clean_name(asset, "An asset's name"),
        restricted=restricted,
        bonus=bonus,
        contact=contact,
    )
    return take(table, character, request, pay)


@command("downtime gather", "Gather information, with no consequences (0.3)", instead="/roll skill")
def gather(
    table: BladesTable,
    action: Rolls,
    question: Annotated[str, Option("What you want to know")] = "",
    contact: Contact = False,
    pay: Pay = None,
    bonus: Bonus = 0,
    ignore_harm: IgnoreHarm = False,
    character: As = "",
) -> Result:
    request = Request(
        activity=Activity.GATHER,
        action=action,
        question=Note(question, table.caller.user_id) if question else None,
        contact=contact,
        bonus=bonus,
        ignore_harm=ignore_harm,
    )
    return take(table, character, request, pay)


@command("downtime heat", "Reduce the crew's heat", instead="/clock tick")
def heat(
    table: BladesTable,
    action: Annotated[
        Action | None, action_option("The action to roll (published edition)")
    ] = None,
    pay: Pay = None,
    bonus: Bonus = 0,
    contact: Contact = False,
    ignore_harm: IgnoreHarm = False,
    character: As = "",
) -> Result:
    request = Request(
        activity=Activity.HEAT, action=action, bonus=bonus, contact=contact, ignore_harm=ignore_harm
    )
    return take(table, character, request, pay)


@command("downtime project", "Work on a long-term project", instead="/roll skill and /clock tick")
def project(
    table: BladesTable,
    clock: Annotated[str, Option("The project's clock", _projects, discreet=True)],
    action: Rolls,
    pay: Pay = None,
    bonus: Bonus = 0,
    contact: Contact = False,
    ignore_harm: IgnoreHarm = False,
    character: As = "",
) -> Result:
    request = Request(
        activity=Activity.PROJECT,
        clock_id=table.find(Clock, clock).id,
        action=action,
        bonus=bonus,
        contact=contact,
        ignore_harm=ignore_harm,
    )
    return take(table, character, request, pay)


@command("downtime train", "Mark xp on a track (published edition)", instead="/character set")
def train(
    table: BladesTable,
    track: Annotated[Track, Option("The track to mark")],
    pay: Pay = None,
    character: As = "",
) -> Result:
    return take(table, character, Request(activity=Activity.TRAIN, track=track), pay)


@command("downtime start", "Open downtime without a payoff", instead=_NEW_DAY)
def start(table: BladesTable) -> Result:
    return phase.start(table)


@command("downtime status", "Who has activities left", reads=True, instead="/character list")
def status(table: BladesTable) -> Result:
    return phase.status(table)


@command("downtime end", "Close downtime", instead=_NEW_DAY)
def end(table: BladesTable) -> Result:
    return phase.end(table)
