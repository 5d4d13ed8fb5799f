"""/session end and /advance"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from bot.cogs.common import As
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades.advancement import crew, session, spending
from bot.play.blades.crew import upgrades
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.rules.blades.advancement import Track
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.refusal import require

group("session", "Blades: the game session")

_CREW = "crew"
AnyTrack = Literal["insight", "prowess", "resolve", "playbook", "crew"]


def _choices(table: BladesTable, others: Mapping[str, Any]) -> list[str]:
    track = others.get("track")
    if track == _CREW:
        return upgrades.on_offer(table) if crew.is_ready(table) else []
    who = table.named_character(others.get("character") or "")
    tracks = [each for each in Track if track in (None, each)]
    return [action.label for each in tracks for action in spending.choices(table, who, each)]


@command("session end", "A recap, then everyone's advancement ticks", instead="/campaign new-day")
def end(table: BladesTable) -> Result:
    return session.end(table)


@command("advance", "Blades: spend a full track of ticks", instead="/character set")
def advance(
    table: BladesTable,
    track: Annotated[AnyTrack, Option("The track to spend")],
    choice: Annotated[
        str, Option("The action, ability or upgrade; leave it out to see what is legal", _choices)
    ] = "",
    kind: Annotated[UpgradeKind | None, Option("What the crew's choice is")] = None,
    character: As = "",
) -> Result:
    if track == _CREW:
        return crew.advance(table, choice, kind)
    require(kind is None, "Only the crew's advance takes a kind. Leave it out.")
    return spending.advance(table, character, Track(track), choice)
