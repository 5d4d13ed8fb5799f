"""A number that remembers where it came from, so that a reply can show the working."""

from dataclasses import dataclass

from bot.rules.words import signed


@dataclass(frozen=True)
class Part:
    label: str
    amount: int


@dataclass(frozen=True)
class Sum:
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, label: str, amount: int) -> "Sum":
        """The first part is shown even when it is 0."""
        return cls((Part(label, amount),))

    def plus(self, label: str, amount: int, *, when: bool = True) -> "Sum":
        return Sum((*self.parts, Part(label, amount))) if when and amount else self

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def working(self) -> str:
        """As arithmetic, for where it follows its own total: `rep 7 − lost 2`."""
        terms = (f"{'−' if p.amount < 0 else '+'} {p.label} {abs(p.amount)}" for p in self.parts)
        return " ".join(terms).removeprefix("+ ")

    def __str__(self) -> str:
        return ", ".join(f"{part.label} {signed(part.amount)}" for part in self.parts)
