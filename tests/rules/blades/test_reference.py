import pytest

from bot.play.blades.content import core_content
from bot.rules.blades import reference
from bot.rules.blades.edition import PUBLISHED, V03
from bot.rules.reference import Source


def topics(edition, settings):
    return reference.topics(edition, settings, core_content(edition))


def text(edition, **settings):
    return " ".join(rule.text for topic in topics(edition, settings) for rule in topic.rules)


@pytest.mark.parametrize("edition", [V03, PUBLISHED], ids=lambda edition: edition.key)
def test_entries_are_few_and_short(edition):
    found = topics(edition, {})
    assert len({topic.name for topic in found}) == len(found) <= 24
    assert all(0 < sum(len(rule.text) for rule in topic.rules) < 1_500 for topic in found)
    assert "None" not in text(edition)


def test_the_srd_stands_in_only_for_0_3():
    def sources(edition):
        return {rule.source for topic in topics(edition, {}) for rule in topic.rules}

    assert sources(V03) == set(Source)
    assert Source.STAND_IN not in sources(PUBLISHED)


def test_entries_follow_the_edition_and_the_setting():
    assert "4 ticks in an attribute" in text(V03)
    assert "6 xp in an attribute" in text(PUBLISHED)
    assert "not both" not in text(V03)
    assert "not both" in text(V03, push_and_bargain="either")
    assert "not both" in text(PUBLISHED)


@pytest.mark.parametrize("edition", [V03, PUBLISHED], ids=lambda edition: edition.key)
def test_each_action_and_magnitude_is_explained(edition):
    said = text(edition)
    assert all(f"{action.title()} is for" in said for action in core_content(edition).actions)
    assert "Magnitude 2 fills a hall, affects 12 people, lasts an hour" in said
    assert "Magnitude 6" in said
