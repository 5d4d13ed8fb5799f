"""The rules as the bot applies them, in short entries, for one edition and its settings."""

from collections.abc import Mapping

from bot.rules.blades import reference_crew, reference_downtime, reference_score
from bot.rules.blades.edition import Edition
from bot.rules.reference import Topic


def topics(edition: Edition, settings: Mapping[str, str]) -> tuple[Topic, ...]:
    return (
        *reference_score.topics(edition, settings),
        *reference_downtime.topics(edition),
        *reference_crew.topics(edition),
    )
