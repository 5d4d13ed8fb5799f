"""Where dice come from."""

from typing import Protocol


class Rng(Protocol):
    """Every die is one `randint(1, sides)`, and nothing else draws from it."""

    def randint(self, a: int, b: int, /) -> int: ...


def roll(rng: Rng, count: int, sides: int) -> tuple[int, ...]:
    return tuple(rng.randint(1, sides) for _ in range(count))
