"""Puts a game's own words in place of Blades' words, such as "cred" for "coin".

The code is written in Blades' words, and each reply is reworded just before it is sent. A reply
also holds people's text, which must stay as it is. So a word is left alone wherever the words
around it are those that surround it in some text that a person wrote.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

WORDS = (
    *("stress", "trauma", "coin", "stash", "rep", "heat", "wanted", "tier", "crew", "score"),
    *("downtime", "vice", "armour", "load", "faction"),
)
_WORD = rf"(?<![\w-])(?P<word>{'|'.join(WORDS)})(?P<plural>e?s)?(?!\w)"
ANY_WORD = re.compile(_WORD, re.IGNORECASE)
# Commands, their options and marked examples come first, so that a word inside one is passed over.
_REWORDED = re.compile(
    r"\x01[^*][^\x02]*\x02|(?<![\w/])/[a-z]+(?: [a-z]+)?|\b\w+:[^\s\x01]+|\b\w+ options?\b|"
    rf"(?:\b(?P<article>an?) )?{_WORD}",
    re.IGNORECASE,
)
# A stored choice such as `coin` or `crew-coin` is nobody's writing.
_IDENTIFIER = re.compile(r"[a-z_.:-]+")
_BREAK = re.compile(r"\n| · ")
_TOKEN = re.compile(r"\w*…\w*|\w+(?:/\d+)?")
# Before a number, these are the labels of the bot's own readings.
_READING = re.compile(r"(?i)(?:stress|trauma|coin|stash|rep|heat|wanted|tier|armour|load) \d")
_AROUND = 2
_REACH = 80
_LETTERS = 3


class Place(NamedTuple):
    """One use of a word, with the words on each side of it, nearest first."""

    word: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    is_cut: bool


@dataclass(frozen=True)
class Wording:
    # Each of the game's words has its singular, and then its plural if that takes no plain s.
    words: Mapping[str, Sequence[str]]
    # These are the places in which people have used each word.
    quoted: Mapping[str, frozenset[Place]] = field(default_factory=dict)

    def quoting(self, texts: Iterable[str]) -> "Wording":
        """Return a wording that also leaves these texts alone."""
        quoted = {word: set(found) for word, found in self.quoted.items()}
        for text in texts:
            for found in ANY_WORD.finditer(text) if is_writing(text) else ():
                if found["word"].lower() in self.words:
                    quoted.setdefault(found[0].lower(), set()).add(_place(text, *found.span()))
        return replace(self, quoted={word: frozenset(found) for word, found in quoted.items()})

    def __call__(self, text: str) -> str:
        return _REWORDED.sub(self._reword, text) if ANY_WORD.search(text) else text

    def _reword(self, found: re.Match[str]) -> str:
        own = self.words.get((found["word"] or "").lower())
        if not own or self._is_quoted(found.string, found.start("word"), found.end()):
            return found[0]
        word = (own[1] if len(own) > 1 else f"{own[0]}s") if found["plural"] else own[0]
        if found["word"][0].isupper():
            word = word[0].upper() + word[1:]
        elif not word[1:2].isupper():
            word = word[0].lower() + word[1:]
        if not found["article"]:
            return word
        return f"{found['article'][0]}{'n' * (word[0].lower() in 'aeiou')} {word}"

    def _is_quoted(self, text: str, start: int, end: int) -> bool:
        known: Collection[Place] = self.quoted.get(text[start:end].lower(), ())
        if _READING.match(text, start):
            # A name that is just the word, as a clock called Coin, does not make it a person's.
            known = [each for each in known if each.before or each.after]
        here = _place(text, start, end) if known else None
        return here is not None and any(_is_same(each, here) for each in known)


def is_writing(text: str) -> bool:
    """Say whether a person's text has one of Blades' words that could be changed by mistake."""
    return bool(ANY_WORD.search(text)) and not _IDENTIFIER.fullmatch(text)


def _place(text: str, start: int, end: int) -> Place:
    before = _TOKEN.findall(_BREAK.split(text[max(0, start - _REACH) : start])[-1])[::-1]
    after = _TOKEN.findall(_BREAK.split(text[end : end + _REACH])[0])
    is_cut = any("…" in each for each in (*before[:_AROUND], *after[:_AROUND]))
    return Place(text[start:end], _beginnings(before), _beginnings(after), is_cut)


def _beginnings(words: list[str]) -> tuple[str, ...]:
    """Keep only how each word begins, since a reply may change its case or drop its number."""
    whole = takewhile(lambda each: "…" not in each, words[:_AROUND])
    return tuple(each[:_LETTERS].lower() for each in whole)


def _is_same(written: Place, shown: Place) -> bool:
    """A reply may put words around a person's text, and may cut it short."""
    pairs = [
        *zip(written.before, shown.before, strict=False),
        *zip(written.after, shown.after, strict=False),
    ]
    is_whole = len(pairs) == len(written.before) + len(written.after)
    is_enough = len(pairs) >= _AROUND or ((is_whole or shown.is_cut) and written.word == shown.word)
    return is_enough and all(ours == theirs for ours, theirs in pairs)
