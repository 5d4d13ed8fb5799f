"""Facts: the lines of a reply. `str(fact)` is its plain form in the journal.

Cards store facts, so a field may be added, with a default, but never renamed or removed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.words import counted, signed

ROUND = 1
LineStyle = Literal["plain", "strong", "aside", "warning", "working", "detail", "current", "done"]


@dataclass(frozen=True)
class Line:
    text: str
    # A strong line announces. A working is small print in its place, and an aside is small print at
    # the end. A detail hangs from the line above it. In a list of turns, one is current and others
    # are done.
    style: LineStyle = "plain"
    label: str = ""
    secret: bool = False
    fact: Literal["line"] = "line"

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


@dataclass(frozen=True)
class Note:
    """A person's own remark. It knows its author so that `/privacy erase` can find it."""

    text: str
    by: int | None
    secret: bool = False
    fact: Literal["note"] = "note"

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Gauge:
    """A number on a sheet: `Stress 4/9`, or `Rep 2` when it has no top."""

    label: str
    value: int
    top: int | None = None
    change: int = 0
    owner: str = ""
    why: str = ""
    secret: bool = False
    fact: Literal["gauge"] = "gauge"

    @property
    def reading(self) -> str:
        # A status runs both ways from 0, so it is always written with its sign.
        has_sign = self.value < 0 or (self.value > 0 and (self.label, self.top) == ("Status", None))
        number = signed(self.value) if has_sign else self.value
        return f"{self.label} {number}" + (f"/{self.top}" if self.top is not None else "")

    @property
    def remark(self) -> str:
        return _bracketed(signed(self.change) if self.change else "", self.why)

    def __str__(self) -> str:
        return (f"{self.owner}: " if self.owner else "") + self.reading + self.remark


@dataclass(frozen=True)
class Readings:
    """Several numbers on one line, where a line each would be too tall for a phone."""

    gauges: tuple[Gauge, ...]
    secret: bool = False
    fact: Literal["readings"] = "readings"

    def __str__(self) -> str:
        return " · ".join(map(str, self.gauges))


@dataclass(frozen=True)
class ClockFace:
    name: str
    filled: int
    segments: int
    kind: str
    change: int = 0
    wasted: int = 0
    why: str = ""
    secret: bool = False
    fact: Literal["clock"] = "clock"

    @property
    def reading(self) -> str:
        return f"{self.name} {self.filled}/{self.segments}"

    @property
    def remark(self) -> str:
        wasted = f"{counted(self.wasted, 'tick')} wasted" if self.wasted else ""
        return _bracketed(signed(self.change) if self.change else "", wasted, self.why)

    def __str__(self) -> str:
        return self.reading + self.remark


@dataclass(frozen=True)
class Dice:
    """Dice as they fell. If only some of them count, `counting` holds their indexes."""

    faces: tuple[int, ...]
    counting: tuple[int, ...] = ()
    label: str = ""
    # This text follows the dice, as in "+ 2 Dancing Viper = 17".
    then: str = ""
    secret: bool = False
    # Dice with sides get a picture. ROUND draws them without showing how many sides they have.
    sides: int = 0
    # The caption names them in that picture, where the label would be too long.
    caption: str = ""
    fact: Literal["dice"] = "dice"

    @property
    def tail(self) -> str:
        return f" {self.then}" if self.then and not self.then.startswith(",") else self.then

    def __str__(self) -> str:
        return f"{self.label} [{', '.join(map(str, self.faces))}]{self.tail}".strip()


@dataclass(frozen=True)
class Working:
    """Dice notation spelled out. Each piece is its text, and whether that die was dropped."""

    pieces: tuple[tuple[str, bool], ...]
    total: int
    secret: bool = False
    # The picture needs each die's face, its sides, and whether it counts.
    thrown: tuple[tuple[int, int, bool], ...] = ()
    fact: Literal["working"] = "working"

    @property
    def has_steps(self) -> bool:
        return "".join(text for text, _ in self.pieces) not in ("", str(self.total))

    def __str__(self) -> str:
        spelled = "".join(text for text, _ in self.pieces)
        return f"{spelled} = {self.total}" if self.has_steps else str(self.total)


Fact = Annotated[
    Line | Note | Gauge | Readings | ClockFace | Dice | Working, Field(discriminator="fact")
]


def lines_of(text: str) -> list[Line]:
    """Make a fact of each line of a text that is not blank."""
    return [Line(line) for line in text.splitlines() if line.strip()]


def updated(earlier: Sequence[Fact], later: Sequence[Fact]) -> list[Fact]:
    """Join two lists. A later fact replaces an earlier one on its subject, and sums the changes."""
    changes = {_subject(f): f.change for f in earlier if isinstance(f, Gauge | ClockFace)}
    renewed = set(map(_subject, later)) - {None}
    return [fact for fact in earlier if _subject(fact) not in renewed] + [
        replace(fact, change=fact.change + changes.get(_subject(fact), 0))
        if isinstance(fact, Gauge | ClockFace)
        else fact
        for fact in later
    ]


def _subject(fact: Fact) -> tuple[str, ...] | None:
    match fact:
        case Gauge():
            return fact.fact, fact.label, fact.owner
        case ClockFace():
            return fact.fact, fact.name
        case Line() if fact.label:
            return fact.fact, fact.label
    return None


def _bracketed(*parts: str) -> str:
    said = ", ".join(part for part in parts if part)
    return f" ({said})" if said else ""
