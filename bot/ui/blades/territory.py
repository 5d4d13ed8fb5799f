"""The claim map: a picture of all of it, and a page of its claims in words."""

from functools import partial

from bot.play.blades.claims.showing import Plot, Territory
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.rules.words import listed
from bot.ui.pictures.claim_map import MapClaim, claim_map
from bot.ui.presenting import Picture, Shown, present

_STATES = {"lair": "★ held", "held": "✔ held", "cut off": "✘ cut off", "other": ""}


@present.register
def _territory(territory: Territory) -> Shown:
    page = territory.page
    report = Report(
        "Claim map",
        [*map(_line, page.items), *territory.remarks],
        controls=page.buttons,
        footer=page.footer,
        replaces=True,
    )
    claims = tuple(
        MapClaim(plot.number, plot.name, plot.state, plot.owner, plot.hold, plot.at)
        for plot in territory.plots
    )
    return Shown(report, Picture(partial(claim_map, claims, territory.links), _alt(territory)))


def _line(plot: Plot) -> Line:
    whose = _STATES[plot.state] or plot.owner or "not ours"
    return Line(" · ".join(filter(None, (whose, plot.gives))), label=f"{plot.number}) {plot.name}")


def _alt(territory: Territory) -> str:
    groups = {"Held": ("lair", "held"), "Cut off": ("cut off",), "Not ours": ("other",)}
    sentences = [
        f"{heading}: {listed(names)}."
        for heading, states in groups.items()
        if (names := [plot.name for plot in territory.plots if plot.state in states])
    ]
    return " ".join(["A map of claims.", *sentences])
