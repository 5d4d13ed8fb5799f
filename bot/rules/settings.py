"""A choice that a GM makes for one campaign."""

from dataclasses import dataclass

from bot.rules.words import counted


@dataclass(frozen=True)
class Setting:
    name: str
    # Each value comes with what it means, and the first is the default.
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


class _Hours(Setting):
    """A setting that is off, or up to two weeks in hours. Its `meanings` are only examples."""

    @property
    def values(self) -> tuple[str, ...]:
        return ("off", *map(str, range(1, 14 * 24 + 1)))

    def meaning(self, value: str) -> str:
        if value == self.default:
            return super().meaning(value)
        return f"a card that has waited {counted(int(value), 'hour')} pings once more"


REMINDERS = _Hours(
    "reminders",
    (
        ("off", "a waiting card pings each person once"),
        ("24", "or any number of hours up to 336: a card that has waited so long pings once more"),
    ),
)
