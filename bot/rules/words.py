"""Small pieces of English that refusals and replies share."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    """Write `1 tick` or `3 ticks`. Give `many` where the plural is not made with an s."""
    return f"{number:,} {one if abs(number) == 1 else many or one + 's'}"


def taken_from(number: int, counter: str) -> str:
    """Write `1 Luck` or `2 Gambits`, but `1 from Gambits`, since a name has no known singular."""
    return f"{number} {'from ' * (number == 1 and counter.endswith('s'))}{counter}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(items: Iterable[str], joiner: str = "and", *, most: int | None = None) -> str:
    """Write `A, B and C`. Any items past the `most` are only counted, as in `A, B and 3 more`."""
    shown = list(items) or [""]
    if most and len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    *first, last = shown
    return f"{', '.join(first)} {joiner} {last}" if first else last


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
