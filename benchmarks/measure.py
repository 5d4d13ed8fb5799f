"""One figure and its target."""

import statistics
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Engine, event

HEADING = "| Measure | Result | Target | From |\n|---|---|---|---|"


@dataclass(frozen=True)
class Measure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @classmethod
    def ratio(cls, name, seconds, against, **target):
        detail = f"{_rounded(seconds * 1000)} / {_rounded(against * 1000)} ms"
        return cls(name, seconds / against, "×", detail=detail, **target)

    @property
    def holds(self):
        if self.at_most is not None:
            return self.value <= self.at_most
        return self.at_least is None or self.value >= self.at_least

    def __str__(self):
        """A row of the table in docs/figures.md."""
        limits = (("At least", self.at_least), ("At most", self.at_most))
        targets = (f"{words} {limit}{self.unit}" for words, limit in limits if limit is not None)
        target = next(targets, "None")
        figure = f"{_rounded(self.value)}{self.unit}"
        if not self.holds:
            figure = f"**{figure}, missed**"
        return f"| {self.name} | {figure} | {target} | {self.detail} |"


def _rounded(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


@contextmanager
def counted_statements():
    """Collect the statements that SQLAlchemy sends, which leaves out BEGIN and COMMIT."""
    seen = []

    def count(_connection, _cursor, statement, *_):
        seen.append(statement)

    event.listen(Engine, "before_cursor_execute", count)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", count)


async def medians(rounds, *runs):
    """Interleaved, so that the machine's moods fall on all alike. A tenth warms up first."""
    taken = [[await run() for run in runs] for _ in range(rounds + rounds // 10)]
    return [statistics.median(column) for column in zip(*taken[-rounds:], strict=True)]
