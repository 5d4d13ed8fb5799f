"""One figure and its target."""

from dataclasses import dataclass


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
        detail = f"{seconds * 1000:.3g} ms / {against * 1000:.3g} ms"
        return cls(name, seconds / against, "×", detail=detail, **target)

    @property
    def holds(self):
        return self.value >= self.at_least if self.at_most is None else self.value <= self.at_most

    def __str__(self):
        target = f"at least {self.at_least}" if self.at_most is None else f"at most {self.at_most}"
        verdict = "ok" if self.holds else "MISSED"
        figure = f"{self.value:.3g}{self.unit}"
        return f"{self.name:<50}{figure:>8}  {target + self.unit:<14}{verdict:<8}{self.detail}"
