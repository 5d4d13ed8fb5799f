"""The twelve actions, and the three attributes derived from them."""

from collections.abc import Mapping
from enum import StrEnum

MOST_DOTS = 4
STARTING_DOTS = 7
MOST_STARTING_DOTS = 2

# Dots by action name. Other keys are ignored, so a whole sheet's numbers will do.
Dots = Mapping[str, int]


class Attribute(StrEnum):
    INSIGHT = "insight"
    PROWESS = "prowess"
    RESOLVE = "resolve"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def actions(self) -> tuple["Action", ...]:
        return _ACTIONS[self]


class Action(StrEnum):
    HUNT = "hunt"
    STUDY = "study"
    SURVEY = "survey"
    TINKER = "tinker"
    FINESSE = "finesse"
    PROWL = "prowl"
    SKIRMISH = "skirmish"
    WRECK = "wreck"
    ATTUNE = "attune"
    COMMAND = "command"
    CONSORT = "consort"
    SWAY = "sway"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def attribute(self) -> Attribute:
        return next(attribute for attribute in Attribute if self in attribute.actions)


_ACTIONS = {
    Attribute.INSIGHT: (Action.HUNT, Action.STUDY, Action.SURVEY, Action.TINKER),
    Attribute.PROWESS: (Action.FINESSE, Action.PROWL, Action.SKIRMISH, Action.WRECK),
    Attribute.RESOLVE: (Action.ATTUNE, Action.COMMAND, Action.CONSORT, Action.SWAY),
}


def attribute_rating(attribute: Attribute, dots: Dots) -> int:
    return sum(dots.get(action, 0) > 0 for action in attribute.actions)


def lowest_attribute(dots: Dots) -> Attribute:
    return min(Attribute, key=lambda attribute: attribute_rating(attribute, dots))
