"""A choice that a GM makes for one campaign."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    name: str
    # Each value with what it means; the first is the default.
    meanings: tuple[tuple[str, str], ...]

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(value for value, _ in self.meanings)

    @property
    def default(self) -> str:
        return self.values[0]

    def meaning(self, value: str) -> str:
        return dict(self.meanings)[value]


JOINING = Setting(
    "joining",
    (
        ("open", "anyone may make a character"),
        ("approval", "a member's first character waits for the GM"),
    ),
)
PLAYERS_TICK = Setting(
    "players_tick",
    (
        ("off", "players tick only their own projects, or by their own rolls"),
        ("on", "players may make and tick any clock they can see"),
    ),
)
