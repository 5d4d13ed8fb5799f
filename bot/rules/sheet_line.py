"""Reads `name value` pairs, such as `prowl 2, stress +1, dex d10`. Each game gives them meaning."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from bot.rules import limits
from bot.rules.names import clean_note, fold
from bot.rules.refusal import Refusal, Unreadable
from bot.rules.words import shortened

_NOT_WORD = r"\s\d,;:=+\-●•○◦⬤、"
_TOKEN = re.compile(
    rf"""(?P<die>1?d\d+)
    |(?P<signed>[+-][ \t]*\d+)
    |(?P<number>\d+)
    |(?P<dots>[●•⬤○◦](?:[ ]?[●•⬤○◦])*)
    |(?P<break>[,;\n、]|\.(?=\s|$))
    |(?P<skip>[\s:=])
    |(?P<word>[^{_NOT_WORD}.][^{_NOT_WORD}]*(?:-[^{_NOT_WORD}]+)*)
    |(?P<other>.)""",
    re.VERBOSE | re.IGNORECASE,
)
_DASHES = str.maketrans("−–—", "---")
_AMERICAN = {"armor": "armour", "specialization": "specialisation", "defense": "defence"}
_MOST_DIGITS = 9

Form = Literal["number", "signed", "die", "words"]


@dataclass(frozen=True)
class Pair:
    """A name as it was typed, and its value."""

    name: str
    form: Form
    number: int = 0
    words: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key(self.name)

    def applied_to(self, current: int) -> int:
        """A signed value adjusts; any other replaces."""
        return current + self.number if self.form == "signed" else self.number


def key(name: str) -> str:
    """A name without case, spacing, joining marks or American spelling."""
    folded = re.sub("[-_']", "", fold(name))
    for american, british in _AMERICAN.items():
        folded = folded.replace(american, british)
    return folded


def normalised(line: str) -> str:
    """The line with plain digits, letters and dashes. Refuses one that is too long."""
    text = clean_note(line, "A sheet line", limits.SHEET_LINE)
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def read_pairs(line: str, takes_words: Mapping[str, int] | None = None) -> tuple[Pair, ...]:
    """`takes_words` names the keys whose value is so many words, as `cain` takes three stats."""
    text = normalised(line)
    tokens = [token for token in _TOKEN.finditer(text) if token.lastgroup != "skip"]
    return tuple(_pairs(text, tokens, takes_words or {}))


def _pairs(text: str, tokens: list[re.Match[str]], takes: Mapping[str, int]) -> Iterator[Pair]:
    name: list[str] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        at += 1
        if token.lastgroup == "word":
            name.append(token[0])
            count = takes.get(key(" ".join(name)), 0)
            if count and (taken := _words(tokens, at, count)):
                words, at = taken
                yield Pair(" ".join(name), "words", words=words)
                name = []
        elif token.lastgroup == "other":
            raise Unreadable(f"I can't read “{token[0]}” here.", text, token.start())
        elif token.lastgroup == "break":
            if name:
                raise _no_value(name, takes, text, token.start())
        elif name:
            yield _valued(" ".join(name), token, text)
            name = []
        else:
            raise Unreadable(f"“{_short(token[0])}” needs a name before it.", text, token.start())
    if name:
        raise _no_value(name, takes, text, len(text))


def _words(tokens: list[re.Match[str]], at: int, count: int) -> tuple[tuple[str, ...], int] | None:
    """The next `count` words; none if a value comes first, as in `cain mark 2`."""
    words: list[str] = []
    for index in range(at, len(tokens)):
        if tokens[index].lastgroup == "word":
            words.append(tokens[index][0])
        elif tokens[index].lastgroup != "break":
            return None
        if len(words) == count:
            return tuple(words), index + 1
    return None


def _valued(name: str, token: re.Match[str], text: str) -> Pair:
    value = token[0].lower()
    if token.lastgroup == "dots":
        return Pair(name, "number", sum(value.count(dot) for dot in "●•⬤"))
    digits = "".join(value.rpartition("d")[2].split())
    if len(digits) > _MOST_DIGITS:
        raise Unreadable(f"That number is too large for “{_short(name)}”.", text, token.start())
    forms: dict[str | None, Form] = {"die": "die", "signed": "signed", "number": "number"}
    return Pair(name, forms[token.lastgroup], int(digits))


def _no_value(name: list[str], takes: Mapping[str, int], text: str, position: int) -> Refusal:
    if count := takes.get(key(name[0])):
        return Unreadable(f"“{name[0]}” takes {count} names after it.", text, position)
    return Unreadable(f"“{_short(' '.join(name))}” needs a value after it.", text, position)


def _short(typed: str) -> str:
    return shortened(typed, limits.NAME)
