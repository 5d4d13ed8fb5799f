"""/crew, and /roll cohort"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from bot.cogs.blades.options import AtPosition, ForEffect, OnClock
from bot.cogs.common import Bonus, Note, character_option, faction_option, names_of
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades.crew import assets, cohorts, founding, prison, showing, tier, upgrades, words
from bot.play.blades.crew import coin as purses
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.blades.cohorts import CohortHarm, CohortKind
from bot.rules.blades.coin import Purse
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.heat import HEAT_BOXES, MOST_WANTED
from bot.rules.blades.hold import Route, Strength
from bot.rules.blades.upgrades import UpgradeKind
from bot.store.blades.crews import Asset, Cohort

group("crew", "Blades: the crew")

Remove = Annotated[bool, Option("Take it off the sheet")]
Harm = Literal["unharmed", "weakened", "impaired", "broken", "dead"]


def _upgrades(table: BladesTable, others: Mapping[str, Any]) -> list[str]:
    return upgrades.owned(table) if others.get("remove") else upgrades.on_offer(table)


def _assets(table: BladesTable, _others: Mapping[str, Any]) -> list[str]:
    return table.names(Asset, ~Asset.spent)


@command("crew create", "Make the campaign's crew", instead="/character create")
def create(
    table: BladesTable,
    name: Annotated[str, Option("The crew's name")],
    type: Annotated[str, Option("What kind of crew it is", longest=limits.NAME)] = "",  # noqa: A002
) -> Result:
    return founding.create(table, name, type)


@command("crew show", "The crew's sheet", reads=True, instead="/character list")
def show(table: BladesTable) -> Result:
    return showing.show(table)


@command("crew set", "Set the crew's numbers by hand", instead="/character set")
def set_numbers(
    table: BladesTable,
    tier: Annotated[int | None, Option("Its Tier in peace", low=0, high=limits.POOL)] = None,
    rep: Annotated[int | None, Option("Its rep", low=0)] = None,
    heat: Annotated[int | None, Option("Its heat", low=0, high=HEAT_BOXES)] = None,
    wanted: Annotated[int | None, Option("Its wanted level", low=0, high=MOST_WANTED)] = None,
    coin: Annotated[int | None, Option("Its coin", low=0)] = None,
    xp: Annotated[int | None, Option("Ticks on its advancement track", low=0)] = None,
    hold_lost: Annotated[int | None, Option("Hold lost to enemies (0.3)", low=0)] = None,
    strength: Annotated[Strength | None, Option("Its hold in peace (published edition)")] = None,
) -> Result:
    numbers = founding.Numbers(tier, rep, heat, wanted, coin, xp, hold_lost)
    return founding.set_numbers(table, numbers, strength)


@command("crew coin", "Move coin between crew, character and stash", instead="/character edit")
def move_coin(
    table: BladesTable,
    amount: Annotated[int, Option("How much arrives", low=1)],
    to: Annotated[Purse, Option("Where it goes")],
    source: Annotated[
        Purse | None, Option("By default the crew pays a character, and a character pays the rest")
    ] = None,
    character: Annotated[str, character_option("Whose; by default your active character")] = "",
) -> Result:
    return purses.move(table, amount, to, source, character)


@command("crew upgrade", "Add or remove an upgrade or ability", instead="/character edit")
def upgrade(
    table: BladesTable,
    name: Annotated[str, Option("Any name; the bot applies training, vaults, Mastery", _upgrades)],
    kind: Annotated[UpgradeKind, Option("An upgrade by default")] = UpgradeKind.UPGRADE,
    remove: Remove = False,
) -> Result:
    return upgrades.change(table, name, kind, remove)


@command("crew cohort", "Add, change, harm or remove a gang or an expert", instead="/npc create")
def cohort(
    table: BladesTable,
    name: Annotated[str, Option("A new name, or one to change", names_of(Cohort))],
    kind: Annotated[CohortKind | None, Option("A new one is a gang by default")] = None,
    type: Annotated[str, Option("What it is good at", longest=limits.NAME)] = "",  # noqa: A002
    elite: Annotated[bool | None, Option("An elite cohort rolls +1d")] = None,
    harm: Annotated[Harm | None, Option("How hurt it is now")] = None,
    remove: Remove = False,
) -> Result:
    if remove:
        return cohorts.remove(table, name)
    return cohorts.change(
        table, name, kind, type, elite, CohortHarm[harm.upper()] if harm else None
    )


@command("crew spend", "Use up an asset that was acquired in downtime", instead="/character edit")
def spend(table: BladesTable, asset: Annotated[str, Option("The asset", _assets)]) -> Result:
    return assets.spend(table, asset)


@command(
    "crew edit",
    "Change the crew's name, words and xp items",
    reads=True,
    private=True,
    instead="/character edit",
)
def edit(table: BladesTable) -> Result:
    return words.edit(table)


@command("crew tier", "Rise a Tier, or hear all that is missing", instead="/character set")
def rise(
    table: BladesTable,
    route: Annotated[Route | None, Option("The mission that you vouch for (0.3)")] = None,
    faction: Annotated[str, faction_option("The patron, or the faction exploited (0.3)")] = "",
) -> Result:
    return tier.rise(table, route, faction)


@command(
    "crew incarcerate",
    "Someone serves time to lower the wanted level (published edition)",
    instead="/character retire",
)
def incarcerate(
    table: BladesTable,
    character: Annotated[str, character_option("Who; by default a friend with no sheet")] = "",
    faction: Annotated[str, faction_option("Whose status rises if it goes well")] = "",
) -> Result:
    return prison.serve_time(table, character, faction)


@command("roll cohort", "Blades: a gang or an expert rolls its quality", instead="/roll skill")
def roll_cohort(
    table: BladesTable,
    name: Annotated[str, Option("The cohort", names_of(Cohort))],
    position: AtPosition = Position.RISKY,
    effect: ForEffect = Effect.STANDARD,
    bonus: Bonus = 0,
    clock: OnClock = "",
    note: Note = "",
) -> Result:
    return cohorts.roll(table, name, position, effect, bonus, clock, note)
