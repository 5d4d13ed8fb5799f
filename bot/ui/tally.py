"""The faces rolled against the expected, and whether the difference means anything."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.report import Report, Section
from bot.play.history.tally import Tally
from bot.rules import fairness
from bot.rules.fairness import Group
from bot.rules.words import listed
from bot.ui.pictures.tally import tally_chart
from bot.ui.presenters import Picture, Shown

_UNUSUAL, _VERY_UNUSUAL, _RAREST_NAMED = 0.05, 0.001, 1_000_000
_MOST_OTHERS = 8


async def lay_out(tally: Tally) -> Shown:
    dice = await asyncio.to_thread(_by_sides, tally.rolled)
    totals = Counter({sides: faces.total() for sides, faces in sorted(dice.items())})
    sides = tally.sides or next((sides for sides, _ in totals.most_common(1)), None)
    who = marks.member(tally.player_id) if tally.player_id else "the whole table"
    others = [f"d{n} × {count:,}" for n, count in totals.most_common() if n != sides]
    aside = [Line(f"Also rolled: {listed(others[:_MOST_OTHERS])}.", "aside")] if others else []
    report = Report("Dice tally", byline=tally.campaign, private=tally.with_secrets)
    report.footer = f"Undone rolls count; secret ones {'too' if tally.with_secrets else 'do not'}."
    if others:
        report.footer += " The sides option picks another die."
    if sides is None or sides not in dice:
        report.facts = [Line(f"No {f'd{sides}' if sides else 'dice'} rolled yet by {who}."), *aside]
        return Shown(report)
    rolls, groups = totals[sides], fairness.grouped(sides, dice[sides])
    report.facts = [
        Line(_verdict(sides, rolls, groups), "strong"),
        Line(f"d{sides} × {rolls:,}, rolled by {who}."),
        Line(_average(sides, dice[sides])),
        *aside,
    ]
    counts = [f"{group.count:,} (expected {_rounded(group.expected)})" for group in groups]
    lines = [Line(said, label=_faces(group)) for said, group in zip(counts, groups, strict=True)]
    report.sections = [Section("Faces", lines)]
    if sides % len(groups):
        return Shown(report)  # Bars for unequal runs would look uneven with any dice.
    draw = partial(tally_chart, sides, tuple(group.count for group in groups))
    return Shown(
        report, Picture(draw, f"A bar chart of d{sides} faces. " + "; ".join(map(str, lines)))
    )


def _by_sides(rolled: Iterable[str]) -> dict[int, Counter[int]]:
    dice: dict[int, Counter[int]] = defaultdict(Counter)
    for die, count in Counter(die for entry in rolled for die in entry.split()).items():
        sides, face = map(int, die.split(":"))
        if sides > 1:
            dice[sides][face] = count
    return dict(dice)


def _verdict(sides: int, rolls: int, groups: Sequence[Group]) -> str:
    if rolls < (needed := fairness.rolls_needed(sides)):
        return f"Too few to tell: a test needs {needed:,} dice, and has only {rolls:,}."
    chance = fairness.chance(groups)
    if chance >= _UNUSUAL:
        often = "nearly always" if chance >= 0.95 else f"about {chance:.0%} of the time"
        return f"Nothing unusual: fair dice come out at least this uneven {often}."
    if chance < 1 / _RAREST_NAMED:
        return f"Very unusual: fair dice come out this uneven less than once in {_RAREST_NAMED:,}."
    rarity = f"fair dice come out this uneven about once in {float(f'{1 / chance:.2g}'):,.0f}"
    if chance < _VERY_UNUSUAL:
        return f"Very unusual: {rarity}."
    return f"Unusual: {rarity}. Look often enough and any dice will do that."


def _average(sides: int, by_face: Mapping[int, int]) -> str:
    average = sum(face * count for face, count in by_face.items()) / sum(by_face.values())
    return f"Average {average:,.2f}, expected {(sides + 1) / 2:,.2f}."


def _faces(group: Group) -> str:
    first, last = group.faces[0], group.faces[-1]
    return str(first) if first == last else f"{first}–{last}"


def _rounded(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")
