"""Plain text and facts as Discord markdown. People's text stays text."""

import re
from collections.abc import Callable, Iterable

from bot.play.core import marks
from bot.play.core.facts import ClockFace, Dice, Fact, Gauge, Line, Note, Readings, Working
from bot.rules.refusal import Refusal, Unreadable
from bot.ui import mentions

# A lone underscore inside a word is not markup; a quote, heading or list must start its line.
_MARKUP = re.compile(
    r"[\\*~`|\[<]|(?<![^\W_])_|_(?![^\W_])|(?:^[ \t]*)(?:[>#]|-(?=[ #]))", re.MULTILINE
)
# Text with none of these holds no markup, mark, mention, link or command. Most text has none.
_SPECIAL = re.compile(r"[\\*~`|\[<_>#\x01\x02]|-[ #]|/(?![0-9])")
# Escaping would mangle a mention, a server's emoji, a time or a link.
_LINK = r"https?://[^\s<>*`|\\\[\]]+"
_AS_TYPED = re.compile(
    rf"(<(?:(?:@[!&]?|#|a?:\w{{2,32}}:)\d{{1,20}}|t:-?\d{{1,13}}(?::[a-zA-Z])?|{_LINK})>|{_LINK})"
)
_COMMAND = re.compile(r"(?<![^\s(“])/([a-z][-a-z]*)(?: ([a-z][-a-z]*))?(?![\w/])")
_EXAMPLE = re.compile(r"/([-a-z ]+?)(?: (\w+:.*))?", re.DOTALL)
_DOT, _GLUE = " · ", "\N{NO-BREAK SPACE}"
# A line on a phone holds about this many characters of plain text, and of small print.
_PHONE_LINE, _SMALL_LINE = 33, 38
_MOST_PIPS = 12
# A pip is as wide as this many letters.
_PIP = 2.1
# These spaces beside a number are made unbreakable. The pattern starts with the space, so that a
# search can skip from one to the next.
_BESIDE_A_NUMBER = re.compile(
    r" (?:(?<=[^\W\d] )(?=(?:\*\*)?[+−]?\d)"
    r"|(?:(?<=\d )|(?<=\d[d%] ))(?=(?:stress|coin|rep|heat|ticks?|xp|dots?|to)\b)"
    r"|(?:(?<=\d\*\* )|(?<=[\d▰▱] ))(?=\([+−]\d))"
)
_CODE = re.compile(r"(`[^`]*`)")
_MOST_DICE = 40
_EXCERPT = 24
_BRIEF_NAME = 18
_BEFORE_LABEL = {"current": "▶ ", "done": "✓ "}


def escaped(words: str) -> str:
    if not _SPECIAL.search(words):
        return words
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)


def plain(text: str) -> str:
    """Write play's text with no markup, for a heading or a control."""
    return marks.rewrite(text, str, _in_words)


def _in_words(kind: str, value: str) -> str:
    return _brief(value) if kind == marks.NAME else marks.NOUNS.get(kind, value)


def _brief(name: str) -> str:
    """Shorten a name in its middle, since copies of an NPC differ only at the end."""
    if len(name) <= _BRIEF_NAME:
        return name
    end = f" {name.split()[-1][-7:]}"
    start = name[: _BRIEF_NAME - len(end)]
    return f"{start.rpartition(' ')[0] or start[:-1]}…{end}"


def label(words: str) -> str:
    """Escape text for a heading, as one line with no mentions."""
    return escaped(" ".join(plain(words).split()))


def small(said: str) -> str:
    """Mark each line as Discord's small print."""
    return "\n".join(f"-# {part.strip()}" for part in said.splitlines() if part.strip())


def _as_typed(words: str, between: Callable[[str], str] = escaped) -> str:
    pieces = _AS_TYPED.split(words)
    pieces[::2] = map(between, pieces[::2])
    return "".join(pieces)


def markdown(text: str) -> str:
    """Escape play's text, write out its marks, and make its commands tappable."""
    if not _SPECIAL.search(text):
        return text
    return marks.rewrite(text, lambda words: _as_typed(words, _tappable), _marked)


def _tappable(words: str) -> str:
    def mention(found: re.Match[str]) -> str:
        if whole := mentions.command(found[0][1:]):
            return whole
        first = mentions.command(found[1])
        return first + found[0][1 + len(found[1]) :] if first else found[0]

    return _COMMAND.sub(mention, escaped(words))


def _code(example: str) -> str:
    """Write an example with a tappable command, so that only its options are left to type."""
    found = _EXAMPLE.fullmatch(example)
    if found and (command := mentions.command(found[1])):
        return f"{command} {_code(found[2])}" if found[2] else command
    return f"`{example.replace('`', 'ˋ')}`"


def _marked(kind: str, value: str) -> str:
    if kind == marks.CODE:
        return _code(value)
    if kind == marks.MEMBER and value.isdecimal() and (name := mentions.name_of(int(value))):
        return f"@{escaped(name)}"
    if kind == marks.NAME:
        return escaped(_brief(value))
    if kind == marks.STRONG:
        return f"**{escaped(value)}**"
    if kind == marks.MESSAGE:
        return f"https://discord.com/channels/{value}"
    if kind == marks.MOMENT:
        return f"<t:{value}:R>"
    return f"<{'@&' if kind == marks.ROLE else kind}{value}>"


def fitted(text: str, room: int) -> str:
    """Cut text to `room` by Discord's count, in which an emoji may be two characters."""
    if 2 * len(text) <= room or length(text) <= room:
        return text
    kept = text.encode("utf-16-le")[: 2 * room - 2].decode("utf-16-le", "ignore")
    cuts_an_escape = (len(kept) - len(kept.rstrip("\\"))) % 2
    return kept[: len(kept) - cuts_an_escape] + "…"


def length(text: str) -> int:
    """Count characters as Discord does."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def pips(value: int, top: int | None) -> str:
    if top is None or not 0 <= value <= top <= _MOST_PIPS:
        return ""
    return "▰" * value + "▱" * (top - value)


def in_order(facts: Iterable[Fact]) -> list[Fact]:
    """Sort notes and small print after the other facts."""

    def place(fact: Fact) -> int:
        if isinstance(fact, Line) and fact.style == "aside":
            return 2
        return 1 if isinstance(fact, Note) else 0

    return sorted(facts, key=place)


def lines(facts: Iterable[Fact]) -> list[str]:
    """Write the facts as markdown, in the order that they are shown."""
    said = (line(fact) if isinstance(fact, Note) else glued(line(fact)) for fact in in_order(facts))
    return [each for each in said if each.strip()]


def glued(said: str) -> str:
    """Keep each number on one line with its label, at any width. Code stays fit to copy."""
    if "`" not in said:
        return _BESIDE_A_NUMBER.sub(_GLUE, said)
    pieces = _CODE.split(said)
    pieces[::2] = (_BESIDE_A_NUMBER.sub(_GLUE, piece) for piece in pieces[::2])
    return "".join(pieces)


def line(fact: Fact) -> str:
    match fact:
        case Line():
            return _line(fact)
        case Note():
            return "\n".join(f"> {_as_typed(part)}" for part in fact.text.splitlines() if part)
        case Gauge():
            return _gauge(fact)
        case Readings():
            return markdown(_broken(str(fact)))
        case ClockFace():
            return _clock(fact)
        case Dice():
            return _dice(fact)
        case Working():
            spelled = "".join(f"~~{text}~~" if out else escaped(text) for text, out in fact.pieces)
            return f"{spelled} = **{fact.total}**" if fact.has_steps else f"**{fact.total}**"


def _broken(said: str, indent: int = 0, room: int = _PHONE_LINE) -> str:
    """Break a run of numbers at its dots, or a phone would part one from its label."""
    if _DOT not in said:
        return said
    pieces = said.split(_DOT)
    sizes = [len(plain(piece)) for piece in pieces]
    if "\n" in said or max(sizes) > _SMALL_LINE or not any(map(str.isdigit, said)):
        return said
    broken, used = pieces[0], indent + sizes[0]
    for piece, size in zip(pieces[1:], sizes[1:], strict=True):
        fits = used + len(_DOT) + size <= room
        broken += (_DOT if fits else "\n") + piece
        used = used + len(_DOT) + size if fits else size
    return broken


def _line(fact: Line) -> str:
    is_small = fact.style in ("aside", "working")
    name = _BEFORE_LABEL.get(fact.style, "") + fact.label
    indent = len(plain(name)) + 2 if name else 0
    text = markdown(_broken(fact.text, indent, _SMALL_LINE if is_small else _PHONE_LINE))
    if fact.style == "strong" and text:
        text = f"**{text}**"
    if name:
        text = f"**{markdown(name)}:** {text}"
    if is_small:
        return small(text)
    if fact.style == "detail":
        return "\n".join(f"└ {part}" for part in text.splitlines())
    return f"⚠️ {text}" if fact.style == "warning" else text


def _width(words: str, drawn: str = "") -> float:
    return len(plain(words)) + (1 + _PIP * len(drawn) if drawn else 0)


def _gauge(gauge: Gauge) -> str:
    """Write a gauge, without its pips where a phone has no room for them on the line."""
    drawn = pips(gauge.value, gauge.top)
    owner = f"{markdown(gauge.owner)}: " if gauge.owner else ""
    whose = f"{gauge.owner}: " if gauge.owner else ""
    if _width(whose + gauge.reading + gauge.remark, drawn) > _PHONE_LINE:
        drawn = ""
    beside = _GLUE + drawn if drawn else ""
    return f"{owner}**{markdown(gauge.reading)}**{beside}{markdown(gauge.remark)}"


def _clock(face: ClockFace) -> str:
    """Add a remark after pips, whole, and on the next line if need be."""
    drawn, remark = pips(face.filled, face.segments), markdown(face.remark)
    if len(face.remark) <= _PHONE_LINE:
        remark = remark[:1] + remark[1:].replace(" ", _GLUE)
    return f"**{markdown(face.reading)}**{f' {drawn}' if drawn else ''}{remark}"


def _dice(dice: Dice) -> str:
    faces = [
        f"**[{face}]**" if place in dice.counting else str(face)
        for place, face in enumerate(dice.faces)
    ]
    if len(faces) > _MOST_DICE:
        faces[_MOST_DICE:] = ["…"]
    shown = " ".join(faces) if dice.counting else f"[{', '.join(faces)}]"
    label = f"**{markdown(dice.label)}**" if dice.label else "🎲"
    said = f"{label} {shown}{markdown(dice.tail)}"
    # The numbers go in small print when the dice have a picture.
    return small(said) if dice.sides else said


def refusal(refused: Refusal) -> str:
    """Write a refusal, with a caret under the place where typed text could not be read."""
    text = markdown(str(refused))
    if not isinstance(refused, Unreadable):
        return text
    # The excerpt must not wrap on a phone, or the caret would lose its place.
    before = refused.text[max(refused.position - _EXCERPT, 0) : refused.position]
    after = refused.text[refused.position : refused.position + _EXCERPT // 2]
    excerpt = re.sub(r"\s", " ", before + after).replace("`", "ˋ")
    return f"{text}\n```\n{excerpt}\n{' ' * len(before)}^\n```"
