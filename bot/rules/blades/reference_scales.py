"""The rules entries that help a GM judge: which action fits, and how large a thing is."""

from collections.abc import Iterator

from bot.rules.blades.edition import Edition
from bot.rules.blades.packs.content import Content
from bot.rules.reference import Rule, Topic

_PURPOSES = {
    "hunt": "following a trail, lying in wait, and shooting from afar",
    "study": "reading a text, an object or a person closely",
    "survey": "taking in a place, and spotting trouble or an opening",
    "tinker": "making, changing or defeating a device, such as a lock",
    "finesse": "deft hands: picking pockets, steering, and duelling with style",
    "prowl": "moving unseen, climbing, and striking from hiding",
    "skirmish": "fighting at close quarters, and holding your ground",
    "wreck": "breaking things by brute force or explosives",
    "attune": "sensing and steering ghosts and other arcane forces",
    "command": "giving orders, and making threats",
    "consort": "mixing with friends and contacts, and making new ones",
    "sway": "charming, arguing and lying",
}
# Each magnitude from 0 has a size, a number of people, a time, a distance and a quality.
_MAGNITUDES = (
    ("a cupboard", "1 or 2", "moments", "arm's length", "poor"),
    ("a small room", "3 to 6", "minutes", "twelve paces", "adequate"),
    ("a hall", "12", "an hour", "a stone's throw", "good"),
    ("some rooms", "20", "some hours", "the end of the street", "excellent"),
    ("a house", "40", "a day", "a few streets away", "superior"),
    ("a great building", "80", "some days", "the edge of the district", "impeccable"),
    ("a whole block", "160", "a week", "the edge of the city", "legendary"),
)


def topics(edition: Edition, content: Content) -> Iterator[Topic]:
    """A game with actions of its own gets no entry for them, since its book says what they do."""
    if set(content.actions) == _PURPOSES.keys():
        purposes = (f"{content.label(each)} is for {_PURPOSES[each]}." for each in content.actions)
        overlap = "Actions overlap. The player picks one, and the GM sets its position and effect."
        rules = tuple(Rule(edition.srd, text) for text in (*purposes, overlap))
        yield Topic("What each action is for", rules, ("/roll action",))
    texts = (
        "Magnitude rates a ghost, a ritual or a device from 0 to 6. Rate the feature that matters "
        "most, or add several together. It can be a fortune roll's dice or a ritual's stress.",
        *(
            f"Magnitude {number} fills {area}, affects {people} people, lasts {time}, reaches as "
            f"far as {distance}, or is of {quality} quality."
            for number, (area, people, time, distance, quality) in enumerate(_MAGNITUDES)
        ),
    )
    yield Topic("Magnitude", tuple(Rule(edition.srd, text) for text in texts), ("/roll fortune",))
