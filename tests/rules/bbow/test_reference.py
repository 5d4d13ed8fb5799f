import pytest

from bot.rules.bbow import reference, techniques
from bot.rules.bbow.settings import SETTINGS, Settings
from bot.rules.reference import Source

OTHERS = Settings.of({setting.name: setting.values[1] for setting in SETTINGS})


def text(settings):
    return " ".join(rule.text for topic in reference.topics(settings) for rule in topic.rules)


@pytest.mark.parametrize("settings", [Settings(), OTHERS])
def test_topics_are_few_short_and_marked(settings):
    topics = reference.topics(settings)
    assert len({topic.name for topic in topics}) == len(topics) <= 24
    for topic in topics:
        assert sum(len(rule.text) for rule in topic.rules) < 1500
        assert {rule.source for rule in topic.rules} <= {Source.GAME, Source.RULING}


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_only_the_chosen_value_of_a_setting_is_told(setting):
    default, other = map(setting.meaning, setting.values)
    assert (default in text(Settings()), other in text(Settings())) == (True, False)
    assert (default in text(OTHERS), other in text(OTHERS)) == (False, True)


def test_numbers_come_from_the_rules(monkeypatch):
    monkeypatch.setattr(techniques, "MASTERY_RANK", 77)
    assert "rank 77" in text(Settings())
