"""Finds what gives a hidden name away: the whole name, or a word of it that nobody else has."""

import re
from collections.abc import Iterable

from bot.rules import names
from bot.rules.wording import WORDS

# A word this long may stand for the whole name, as "the Choir" does for The Dim Choir.
_TELLING = 4
_FILLERS = frozenset({"from", "into", "over", "that", "their", "under", "upon", "with"})
# The bot's own text is full of these words, so there they stand for nobody.
OWN_WORDS = frozenset(
    word.removesuffix("s")
    for word in (
        *WORDS,
        *("success", "partial", "failure", "critical", "controlled", "risky", "desperate"),
        *("limited", "standard", "great", "harm", "clock", "hold", "status", "dire", "wounds"),
    )
)


def stem(word: str) -> str:
    return names.fold(word).removesuffix("s")


def telling_words(text: str) -> set[str]:
    """Return the stems of the words that are long enough to stand for a name."""
    words = set(map(names.fold, re.findall(r"\w+", text))) - _FILLERS
    return {stem(word) for word in words if len(word) >= _TELLING}


def masked(text: str, phrases: Iterable[str]) -> str:
    """Put an ellipsis in place of each of these phrases, in any case and as whole words."""
    for phrase in sorted(phrases, key=len, reverse=True):
        spelled = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", phrase)))
        text = re.sub(rf"(?i)(?<!\w){spelled}(?!\w)", "…", text)
    return text
