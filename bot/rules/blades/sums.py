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

    def __str__(self) -> str:
        return ", ".join(f"{part.label} {signed(part.amount)}" for part in self.parts)
