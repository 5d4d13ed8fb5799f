"""The fortune roll, which a faction's turn also uses."""

from dataclasses import dataclass

from bot.rules.blades.pool import TICKS, Band, ByBand

RESULTS = ByBand("poor", "mixed", "good", "exceptional")


@dataclass(frozen=True)
class Fortune:
    result: str
    ticks: int


def fortune(band: Band) -> Fortune:
    return Fortune(RESULTS[band], TICKS[band])
