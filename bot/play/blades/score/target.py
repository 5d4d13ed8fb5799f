"""A score's target, which need not be a faction."""

from bot.play.blades.table import BladesTable
from bot.rules import names
from bot.rules.refusal import require
from bot.store.factions import Faction


def read_target(table: BladesTable, typed: str) -> tuple[str, Faction | None]:
    try:
        faction = table.find(Faction, typed)
    except names.Missing as missing:
        # Taken for a stranger, a mistyped faction would lose its Tier, and a hidden one its cover.
        require(
            not names.nearly_one_of(typed, table.names(Faction)),
            f"{missing} For a target that is no faction, word it differently.",
        )
        return names.clean_name(typed, "A target"), None
    return faction.name, faction
