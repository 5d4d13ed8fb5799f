"""/fight"""

from typing import Annotated

from bot.cogs.bbow.options import Others
from bot.cogs.common import As, character_option
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.bbow.fight import joining, rounds, tracker
from bot.play.bbow.table import BbowTable
from bot.play.core.report import Result
from bot.rules import limits, names
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Leaving

group("fight", "BBOW: action points, turns and upkeep")

_INSTEAD = "/roll action and /clock create"
_LONGEST_CHOICE = 100


def _one_more(table: BbowTable, others: Others) -> list[str]:
    """The list so far, with each name that could come next."""
    listed = names.comma_list(str(others.get("fighters") or "") + "…")[:-1]
    taken = set(map(names.fold, listed))
    everyone = table.names(BbowCharacter, ~BbowCharacter.retired)
    lists = (", ".join([*listed, name]) for name in everyone if names.fold(name) not in taken)
    return [each for each in lists if len(each) <= _LONGEST_CHOICE]


@command("fight start", "Roll action points and post the tracker (GM)", instead="/score start")
def start(
    table: BbowTable,
    fighters: Annotated[
        str,
        Option(
            "Names with commas between; leave out to pick", _one_more, longest=limits.SHEET_LINE
        ),
    ] = "",
) -> Result:
    return joining.start(table, fighters)


@command("fight add", "Bring someone in, or move them to another side (GM)", instead=_INSTEAD)
def add(
    table: BbowTable,
    character: Annotated[str, character_option("Who joins")],
    side: Annotated[
        str, Option("Players, NPCs, or any other name", lambda table, _: joining.sides(table))
    ] = "",
) -> Result:
    return joining.add(table, character, side)


@command(
    "fight next", "Pass the turn; after the last, run upkeep and a new round", instead=_INSTEAD
)
def go_on(table: BbowTable) -> Result:
    return rounds.go_on(table)


@command("fight show", "Bring the tracker to the foot of the channel", reads=True, instead=_INSTEAD)
def show(table: BbowTable) -> Result:
    return tracker.show(table)


@command("fight leave", "Flee or yield", instead=_INSTEAD)
def leave(
    table: BbowTable,
    how: Annotated[Leaving, Option("By default, flee")] = Leaving.FLEE,
    character: As = "",
) -> Result:
    return joining.leave(table, character, how)


@command("fight end", "Convert wounds once more and clear the rest (GM)", instead="/score payoff")
def end(table: BbowTable) -> Result:
    return rounds.end(table)
