"""The crew's upgrades and abilities."""

from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.rules.blades import upgrades as rules
from bot.rules.blades.advancement import Track
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.names import clean_name, fold
from bot.rules.refusal import require
from bot.store.blades.crews import Upgrade


def owned(table: BladesTable) -> list[str]:
    return table.names(Upgrade)


def has(table: BladesTable, name: str) -> bool:
    upgrade = table.first(Upgrade, Upgrade.folded == fold(name))
    return upgrade is not None and bool(table.rely_on(upgrade))


def has_training(table: BladesTable, track: Track) -> bool:
    return has(table, rules.TRAINING[track])


def on_offer(table: BladesTable) -> list[str]:
    """The upgrades that the bot applies, and that the crew lacks."""
    had = owned(table)
    return [name for name in rules.APPLIED if name not in had]


def gain(table: BladesTable, typed: str, kind: UpgradeKind) -> None:
    """Refuses one that the crew has already."""
    name = rules.proper_name(clean_name(typed), owned(table))
    require(not has(table, name), f"The crew already has {name}. Pick something else.")
    table.add(Upgrade(name=name, kind=kind))
    table.tell(Line(name, label=f"New {kind}"))


def change(table: BladesTable, typed: str, kind: UpgradeKind, remove: bool) -> Report:
    table.require_gm("change the crew's upgrades")
    crew = table.crew()
    if not remove:
        gain(table, typed, kind)
        return table.report(f"The crew gains an {kind}", byline=crew.name, tone=Tone.GOOD)
    upgrade = table.find(Upgrade, rules.proper_name(typed), exact=True)
    table.delete(upgrade)
    return table.report(f"{upgrade.name} removed", byline=crew.name, tone=Tone.SPENT)
