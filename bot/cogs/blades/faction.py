"""/faction"""

from typing import Annotated

from bot.cogs.common import faction_option
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades.factions import keeping, showing, turn
from bot.play.blades.factions.keeping import Fields
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.blades.hold import Operation, Strength
from bot.rules.blades.status import ALLIED, WAR

group("faction", "Blades: the factions of the city")

Name = Annotated[str, faction_option("The faction")]
Tier = Annotated[int | None, Option("Its Tier", low=0, high=limits.POOL)]
Hold = Annotated[int | None, Option("Its hold; a new one has 6 × Tier (0.3)")]
Strong = Annotated[Strength | None, Option("Its hold (published edition)")]
Status = Annotated[int | None, Option("With the crew: −3 is war, 3 allied", low=WAR, high=ALLIED)]
Hidden = Annotated[bool | None, Option("Keep it from the players", discreet=True)]


@command("faction add", "Add a faction", instead="/npc create, or /clock create for its plans")
def add(
    table: BladesTable,
    name: Annotated[str, Option("Its name")],
    tier: Tier = None,
    hold: Hold = None,
    strength: Strong = None,
    status: Status = None,
    hidden: Hidden = None,
) -> Result:
    return keeping.add(table, name, Fields(tier, hold, strength, status, hidden))


@command("faction set", "Change a faction by hand", instead="/character set or /clock edit")
def set_fields(
    table: BladesTable,
    name: Name,
    tier: Tier = None,
    hold: Hold = None,
    strength: Strong = None,
    status: Status = None,
    hidden: Hidden = None,
    new_name: Annotated[str, Option("Rename it")] = "",
) -> Result:
    return keeping.set_fields(table, name, new_name, Fields(tier, hold, strength, status, hidden))


@command("faction weaken", "An operation strikes at a faction's hold", instead="/clock tick")
def weaken(
    table: BladesTable,
    name: Name,
    smaller: Annotated[bool, Option("It is smaller than the crew or its ally (0.3)")] = False,
    claim: Annotated[bool, Option("A claim of theirs was seized or destroyed (0.3)")] = False,
    high_profile: Annotated[bool, Option("It was high-profile or shaming (0.3)")] = False,
    amount: Annotated[int | None, Option("Your own figure instead", low=0)] = None,
) -> Result:
    return keeping.weaken(table, name, Operation(smaller, claim, high_profile, amount))


@command("faction show", "A faction, its projects and claims", reads=True, instead="/clock show")
def show(table: BladesTable, name: Name) -> Result:
    return showing.show(table, name)


@command("faction list", "Every faction", reads=True, instead="/character list or /clock list")
def show_all(table: BladesTable) -> Result:
    return showing.show_all(table)


@command("faction turn", "Roll every faction's project clocks", instead="/clock tick")
def take_turn(
    table: BladesTable, name: Annotated[str, faction_option("Only this faction")] = ""
) -> Result:
    return turn.take_turn(table, name)


@command("faction delete", "Delete a faction and its clocks", instead="/clock delete")
def delete(table: BladesTable, name: Annotated[str, faction_option("Its whole name")]) -> Result:
    return keeping.delete(table, name)
