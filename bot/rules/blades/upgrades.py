"""The crew's upgrades and abilities. Most are only words; the bot applies the few named here."""

import re
from collections.abc import Collection
from enum import StrEnum

from bot.rules.blades.advancement import Track

MASTERY = "Mastery"
VAULTS = ("Vault", "Second vault")
TRAINING = {track: f"{track.label} training" for track in Track}
APPLIED = (*TRAINING.values(), *VAULTS, MASTERY)


class UpgradeKind(StrEnum):
    UPGRADE = "upgrade"
    ABILITY = "ability"


def proper_name(typed: str, owned: Collection[str] = ()) -> str:
    """An applied upgrade's own spelling, however it was typed. A vault is the next vault."""
    words = _words(typed)
    if words == _words(VAULTS[0]):
        return next((vault for vault in VAULTS if vault not in owned), VAULTS[-1])
    return next((name for name in APPLIED if _words(name) == words), typed)


def vaults(owned: Collection[str]) -> int:
    return sum(vault in owned for vault in VAULTS)


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", name.casefold()))
