"""Reads `name value` pairs, such as `prowl 2, stress +1, dex d10`. Each game gives them meaning."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from bot.rules import limits
from bot.rules.names import clean_note, fold
from bot.rules.refusal import Unreadable
from bot.rules.sheet_tokens import FILLED, Token, plain, tokens
from bot.rules.words import shortened

_AMERICAN = {"armor": "armour", "specialization": "specialisation", "defense": "defence"}
_MOST_DIGITS = 9
_MOST_WORDS_IN_A_KEY = 4
_VALUES = ("number", "signed", "die", "dots")
_NAMES = ("name", "quoted")
_NOWHERE = Token("name", "", 0)

Form = Literal["number", "signed", "die", "words"]


@dataclass(frozen=True)
class Pair:
    """A name as it was typed, and its value."""

    name: str
    form: Form
    number: int = 0
    words: tuple[str, ...] = ()
    # `top` is the 9 of `stress 2/9`, and `remark` is any text in brackets after the value.
    top: int | None = None
    remark: str = ""
    # These tokens say where the name and the value stand in the text.
    name_at: Token = _NOWHERE
    value_at: Token = _NOWHERE

    @property
    def key(self) -> str:
        return key(self.name)

    def applied_to(self, current: int) -> int:
        """A signed value adjusts; any other replaces."""
        return current + self.number if self.form == "signed" else self.number

    def __str__(self) -> str:
        """Write a sheet line that reads back as this pair."""
        if self.form == "words":
            return " ".join((self.name, *self.words))
        value = {"die": f"d{self.number}", "signed": f"{self.number:+}"}.get(self.form, self.number)
        return f'"{self.name}" {value}'


class Unread(NamedTuple):
    """A piece of text that is not a pair. `spot` is the position that a refusal points at."""

    text: str
    why: str
    spot: int


@dataclass(frozen=True)
class Keys:
    """The names that a game's sheets can hold, as keys. By default any words are a name."""

    known: Collection[str] = ()
    # Names that are not listed are taken too, as BBOW's skills are.
    takes_any_name: bool = True
    headings: Collection[str] = ()
    # These headings show a number worked out from those below, such as an attribute's rating.
    totals: Collection[str] = ()
    # This maps a key to the number of words that it takes, as `cain` takes three stats.
    takes_words: Mapping[str, int] = field(default_factory=dict)


@dataclass
class Scan:
    pairs: list[Pair] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    has_headings: bool = False


@lru_cache(maxsize=2_000)
def key(name: str) -> str:
    """Return a name without case, spacing, joining marks or American spelling."""
    folded = fold(name).replace("-", "").replace("_", "").replace("'", "")
    for american, british in _AMERICAN.items():
        folded = folded.replace(american, british)
    return folded


def normalised(line: str) -> str:
    """Return the line with plain digits, letters and dashes. Refuse one that is too long."""
    return plain(unicodedata.normalize("NFKC", clean_note(line, "A sheet line", limits.SHEET_LINE)))


def read_pairs(line: str, takes_words: Mapping[str, int] | None = None) -> tuple[Pair, ...]:
    """Read every pair, or refuse at the first piece that is not one."""
    text = normalised(line)
    found = scan(text, Keys(takes_words=takes_words or {}))
    for unread in found.unread:
        raise Unreadable(unread.why, text, unread.spot)
    return tuple(found.pairs)


def scan(text: str, keys: Keys) -> Scan:
    """Find the pairs in text from `plain`, however they are laid out, and what is left over."""
    found = Scan()
    items = list(_names(text, tokens(text), keys, found))
    items = [item for item in _without_totals(items, keys, found) if item.kind != "gap"]
    if _dots_come_first(items):
        items = _dots_put_last(items)
    at = 0
    while at < len(items):
        at = _read_run(text, items, at, keys, found)
    found.pairs.sort(key=lambda pair: pair.name_at.start)
    found.unread.sort(key=lambda unread: unread.spot)
    return found


def _names(text: str, pieces: list[Token], keys: Keys, found: Scan) -> Iterator[Token]:
    """Give the tokens, with each run of words made into names."""
    words: list[Token] = []
    at = 0
    while at < len(pieces):
        token = pieces[at]
        at += 1
        count = keys.takes_words.get(key(token.text), 0) if token.kind == "word" else 0
        if count and (taken := _next_words(pieces, at, count)):
            yield from _split(words, token, keys, found)
            value, at, words = taken[0], taken[1], []
            found.pairs.append(Pair(token.text, "words", words=value, name_at=token))
        elif token.kind == "word" or (token.kind == "aside" and words and keys.takes_any_name):
            words.append(token)
        elif token.kind == "colon":
            following = pieces[at] if at < len(pieces) else token
            label = words and following.kind in ("word", "quoted")
            for name in _split(words, following, keys, found):
                if label and key(name.text) not in keys.known:
                    found.has_headings = True
                yield name
            words = []
        elif not (token.kind == "aside" and words):
            yield from _split(words, token, keys, found)
            words = []
            yield token
    yield from _split(words, Token("stop", "", len(text)), keys, found)


def _next_words(pieces: list[Token], at: int, count: int) -> tuple[tuple[str, ...], int] | None:
    """Take the next `count` words, unless a value comes first, as in `cain mark 2`."""
    words: list[str] = []
    for index in range(at, len(pieces)):
        if pieces[index].kind == "word":
            words.append(pieces[index].text)
        elif pieces[index].kind not in ("stop", "gap", "colon"):
            return None
        if len(words) == count:
            return tuple(words), index + 1
    return None


def _split(words: list[Token], following: Token, keys: Keys, found: Scan) -> Iterator[Token]:
    """Give the names in a run of words, less any headings and joining words in front."""
    while words:
        if len(words) <= _MOST_WORDS_IN_A_KEY and key(_joined(words).text) in keys.known:
            break
        heading = _starting(words, keys.headings)
        if keys.takes_any_name and "".join(w.text for w in words[heading:][:1]).islower():
            # In a game that takes any name, `Powers of observation` is a skill and has no heading.
            heading = heading if _starting(words[heading:], keys.known) else 0
        is_emoji = not keys.takes_any_name and not any(map(str.isalpha, words[0].text))
        # An emoji before dots may be a dot itself, and dropping it would lower the rating.
        is_emoji &= len(words) > 1 or following.kind != "dots"
        if heading and (heading < len(words) or following.kind not in _VALUES):
            found.has_headings = True
            words = words[heading:]
        elif is_emoji or (words[0].text.lower() == "and" and len(words) > 1):
            words = words[1:]
        elif not keys.takes_any_name and (count := _starting(words, keys.known)):
            yield _joined(words[:count])
            words = words[count:]
        else:
            break
    if words:
        yield _joined(words)


def _starting(words: list[Token], wanted: Collection[str]) -> int:
    """Count the most words at the start that make one of the `wanted` keys."""
    counts = range(min(len(words), _MOST_WORDS_IN_A_KEY), 0, -1) if wanted else ()
    return next((count for count in counts if key(_joined(words[:count]).text) in wanted), 0)


def _joined(words: list[Token]) -> Token:
    return Token("name", " ".join(word.text for word in words), words[0].start)


def _without_totals(items: list[Token], keys: Keys, found: Scan) -> Iterator[Token]:
    """Drop `Insight 2` where it heads its actions. In a typed list it stays, to be explained."""
    at = 0
    while at < len(items):
        item, after = items[at], [each.kind for each in items[at + 1 : at + 3]]
        is_total = item.kind == "name" and keys.totals and key(item.text) in keys.totals
        if is_total and len(after) == 2 and after[0] in _VALUES and after[1] != "stop":
            found.has_headings = True
            at += 1 if after[0] == "dots" else 2
        else:
            yield item
            at += 1


def _dots_come_first(items: list[Token]) -> bool:
    """Say whether dots stand before their names, as in `●● Hunt ● Sway`."""
    kinds = ["stop", *(item.kind for item in items), "stop", "stop"]
    places = [index for index, kind in enumerate(kinds) if kind == "dots"]
    if not places or kinds[places[-1] + 1] not in _NAMES:
        return False
    return kinds[places[-1] + 2] not in _VALUES and kinds[places[0] - 1] not in _NAMES


def _dots_put_last(items: list[Token]) -> list[Token]:
    swapped = list(items)
    for index in range(len(items) - 1):
        if items[index].kind == "dots" and items[index + 1].kind in _NAMES:
            swapped[index : index + 2] = items[index + 1], items[index]
    return swapped


def _read_run(text: str, items: list[Token], at: int, keys: Keys, found: Scan) -> int:
    """Read some names and the values after them, and return where the next run starts."""
    names = _run(items, at, _NAMES)
    values = _run(items, at + len(names), _VALUES)
    end = at + len(names) + len(values)
    if end == at:
        item = items[at]
        if item.kind != "stop":
            found.unread.append(Unread(item.text, f"I can't read “{item.text}” here.", item.start))
        return at + 1
    if len(values) == 2 and _are_pips(*values):
        values.pop()
    # Several names and then several values are a table's two rows, so their counts must match.
    placed = len(values) if len(values) == len(names) else min(len(names), len(values), 1)
    if len(names) > 1 and 1 < len(values) != len(names):
        placed = 0
    spot = items[end].start if end < len(items) else len(text)
    bare = names[: len(names) - placed]
    for index, name in enumerate(bare, 1):
        found.unread.append(_no_value(name, keys, names[index].start if names[index:] else spot))
    remark = "".join(item.text[1:-1] for item in items[end : end + 1] if item.kind == "aside")
    for name, value in zip(names[len(bare) :], values, strict=False):
        if len(max(re.findall(r"\d*", value.text), key=len)) > _MOST_DIGITS:
            why = f"That number is too large for “{_short(name.text)}”."
            found.unread.append(Unread(f"{name.text} {value.text}", why, value.start))
        else:
            found.pairs.append(replace(_pair(name, value), remark=remark))
    for value in values[placed:]:
        why = f"“{_short(value.text)}” needs a name before it."
        found.unread.append(Unread(value.text, why, value.start))
    return end + 1 if remark and placed else end


def _run(items: list[Token], at: int, kinds: tuple[str, ...]) -> list[Token]:
    rest = (items[index] for index in range(at, len(items)))
    return list(takewhile(lambda item: item.kind in kinds, rest))


def _are_pips(number: Token, dots: Token) -> bool:
    """Say whether the dots only draw the number before them again, as in `2/4 ●●○○`."""
    if (number.kind, dots.kind) != ("number", "dots"):
        return False
    return number.text.partition("/")[0].strip() == str(_filled(dots))


def _filled(dots: Token) -> int:
    return len([dot for dot in dots.text if dot in FILLED])


def _pair(name: Token, value: Token) -> Pair:
    typed = name.text[1:-1].strip() if name.kind == "quoted" else name.text
    pair = Pair(unicodedata.normalize("NFKC", typed), "number", name_at=name, value_at=value)
    digits, _, top = "".join(value.text.lower().rpartition("d")[2].split()).partition("/")
    match value.kind:
        case "dots":
            return replace(pair, number=_filled(value))
        case "die":
            return replace(pair, form="die", number=int(digits))
        case "signed":
            return replace(pair, form="signed", number=int(digits))
    return replace(pair, number=int(digits), top=int(top) if top else None)


def _no_value(name: Token, keys: Keys, spot: int) -> Unread:
    first = name.text.split()[0]
    if count := keys.takes_words.get(key(first)):
        return Unread(name.text, f"“{first}” takes {count} names after it.", spot)
    return Unread(name.text, f"“{_short(name.text)}” needs a value after it.", spot)


def _short(typed: str) -> str:
    return shortened(typed, limits.NAME)
