"""How typed names and notes are cleaned, and matched to stored things."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.rules.words import listed, shortened

T = TypeVar("T")

# This matches colour codes, control characters, lone surrogates and text-direction overrides.
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\u202a-\u202e\ufeff]"
)
_INVISIBLE = re.compile("[\\s\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f]")
# Unicode counts these as letters or symbols, but they draw nothing.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
# Phones curl quotes as people type.
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_QUOTED = re.compile(r'["“”](.+)["“”]')
_ARTICLE = re.compile(r"(?i)^the\s+")
_AFTER_A_NAME = re.compile(r"([,:(]|\s[-–—]\s)")
# This maps each accented Latin, Greek and Cyrillic letter to its plain letter.
PLAIN_LETTERS = {
    code: plain
    for code in (*range(0xC0, 0x250), *range(0x386, 0x460), *range(0x1E00, 0x1F00))
    if (plain := ord(unicodedata.normalize("NFD", chr(code))[0])) != code
} | str.maketrans("øØłŁđĐ", "oOlLdD")
_SLIP, _NEAR_MISS = 75, 65
_MOST_LISTED = 8
# Typing this word, or a dash, for an option clears what the option sets.
NONE = "none"


class Missing(Refusal):
    """Nothing has that name."""


def fold(name: str) -> str:
    """Return the form in which names are compared, with no case, spacing or Unicode variants."""
    if name.isascii() and name.isalnum():
        return name.lower()
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _INVISIBLE.sub("", _UNPRINTABLE.sub("", plain)).translate(_STRAIGHT)


def is_none(typed: str) -> bool:
    return fold(typed) in (NONE, "-", "–", "—", "−")


def edited(stored: str, typed: str) -> str:
    """Return a text after a command's option. Leaving that out keeps it, and `none` clears it."""
    return "" if is_none(typed) else typed or stored


def unaccented(text: str) -> str:
    """Take the accents off. Each letter stays one letter, so places in the text still hold."""
    return text.translate(PLAIN_LETTERS)


def in_quotes(typed: str) -> str:
    """Return the name inside quotes, which is taken as it stands, or "" if it has none."""
    quoted = _QUOTED.fullmatch(typed.strip())
    return quoted[1] if quoted else ""


def clean_name(typed: str, what: str = "A name") -> str:
    name = " ".join(clean_note(typed, what, longest=None).split())
    if not any(map(_is_visible, name)):
        raise Refusal(f"{what} can't be blank.")
    return clean_note(name, what, longest=limits.NAME)


def _is_visible(letter: str) -> bool:
    unseen = unicodedata.category(letter).startswith(("Cc", "Cf", "M", "Z"))
    return not unseen and letter not in _BLANK_LETTERS


def clean_note(typed: str | None, what: str = "A note", longest: int | None = limits.NOTE) -> str:
    note = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", typed or "")).strip()
    if longest is not None and len(note) > longest:
        raise Refusal(f"{what} may have {longest:,} characters at most; this has {len(note):,}.")
    return note


def slip_for(typed: str, names: Iterable[str]) -> str:
    """Return the name of which `typed` is a likely typo, or an empty string."""
    return _closest(typed, names, fuzz.ratio, _SLIP)


def near_miss(typed: str, names: Iterable[str]) -> str:
    """Return a sentence that suggests the closest name, or an empty string."""
    known = list(names)
    # A typo is likelier than a part of a longer name.
    found = slip_for(typed, known) or _closest(typed, known, fuzz.WRatio, _NEAR_MISS)
    return f" Did you mean {found}?" if found else ""


def _closest(typed: str, names: Iterable[str], scorer: Callable[..., float], least: int) -> str:
    found = process.extractOne(
        typed[: limits.NAME], list(names), scorer=scorer, processor=fold, score_cutoff=least
    )
    return str(found[0]) if found else ""


def nearly_one_of(typed: str, names: Iterable[str]) -> bool:
    """Say whether `typed` is a typo or a part of one of the names."""
    wanted = without_article(typed)
    bare = list(map(without_article, names))
    return any(wanted in name for name in bare) or bool(slip_for(wanted, bare))


def without_article(name: str) -> str:
    """Fold a name, and drop a leading "the"."""
    return fold(_ARTICLE.sub("", name))


def match(
    typed: str, named: Iterable[tuple[str, T]], what: str, *, exact: bool = False, hint: str = ""
) -> T:
    """Find the one thing with this name or, unless `exact`, with a name that starts so.

    Accents and a leading "The" need not be typed.
    """
    candidates = list(named)
    shown, wanted = shortened(typed.strip(), limits.NAME), fold(typed)
    found = [pair for pair in candidates if fold(pair[0]) == wanted]
    if not found and wanted:
        found = _loosely_named(typed.strip(), candidates)
        if found and exact:
            raise Refusal(f"Type the {what}'s whole name: {_some(found)}.")
    if len(found) > 1:
        raise Refusal(f"“{shown}” could be {_some(found)}. Which one?")
    if not found:
        suggestion = near_miss(typed, (name for name, _ in candidates))
        raise Missing(f"There is no {what} called “{shown}”.{suggestion} {hint}".strip())
    return found[0][1]


def _loosely_named(typed: str, candidates: Sequence[tuple[str, T]]) -> list[tuple[str, T]]:
    bare = unaccented(without_article(typed))
    same = [pair for pair in candidates if unaccented(without_article(pair[0])) == bare]
    return same or [pair for pair in candidates if starts_with(pair[0], typed)]


def starts_with(name: str, typed: str, key: Callable[[str], str] = fold) -> bool:
    """Say whether a name starts with what was typed, accents and a leading "The" aside."""
    start = unaccented(key(typed))
    return any(unaccented(key(each)).startswith(start) for each in (name, _ARTICLE.sub("", name)))


def suggest(typed: str, names: Sequence[str], most: int) -> list[str]:
    """Order names for autocomplete: prefixes, then parts, then near misses."""
    wanted = unaccented(fold(typed[: limits.NAME]))
    folded = [unaccented(fold(name)) for name in names]
    order = [i for i, name in enumerate(folded) if name.startswith(wanted)]
    if len(order) < most:
        order += [i for i, name in enumerate(folded) if wanted in name[1:]]
    if not order:
        near = process.extract(wanted, folded, limit=most, score_cutoff=_NEAR_MISS)
        order = [index for _, _, index in near]
    return [names[i] for i in dict.fromkeys(order)][:most]


def numbered(name: str) -> Iterator[str]:
    """Yield the name, and then the name with 2, 3 and so on."""
    yield name
    for number in count(2):
        yield f"{shortened(name, limits.NAME - len(f' {number}'))} {number}"


def unused(name: str, taken: Container[str]) -> str:
    """Return the name, with a number if its folded form is among those `taken`."""
    return next(each for each in numbered(name) if fold(each) not in taken)


def comma_list(typed: str | None) -> list[str]:
    return [part.strip() for part in re.split("[,;\n，、]", typed or "") if part.strip()]


def one_or_several(typed: str, known: Iterable[str]) -> list[str]:
    """Split a comma list of names, unless the whole text is a known name that has a comma in it."""
    return [typed] if fold(typed) in map(fold, known) else comma_list(typed)


def name_and_description(text: str) -> tuple[str, str]:
    """Split a person as sheets list one: `Pell, a lamplighter` or `Pell (a lamplighter)`."""
    name, mark, about = [*_AFTER_A_NAME.split(text.strip(), maxsplit=1), "", ""][:3]
    return name.strip(), (about.removesuffix(")") if mark == "(" else about).strip()


def _some(found: Sequence[tuple[str, object]]) -> str:
    return listed(sorted((name for name, _ in found), key=fold), "or", most=_MOST_LISTED)
