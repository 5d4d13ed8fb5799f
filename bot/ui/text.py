"""Plain text and facts as Discord markdown. People's text stays text."""

import re
from collections.abc import Iterable

from bot.play.core import marks
from bot.play.core.facts import ClockFace, Dice, Fact, Gauge, Line, Note, Readings, Working
from bot.rules.refusal import Refusal, Unreadable
from bot.ui import people

# A lone underscore inside a word is not markup; a quote, heading or list must start its line.
_MARKUP = re.compile(
    r"[\\*~`|\[<]|(?<![^\W_])_|_(?![^\W_])|(?:^[ \t]*)(?:[>#]|-(?=[ #]))", re.MULTILINE
)
_MOST_PIPS = 12
_MOST_DICE = 40
_EXCERPT = 24


def escaped(words: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", words)


def markdown(text: str) -> str:
    """Play's text, with its words escaped and its marks written as Discord writes them."""
    return marks.rewrite(text, escaped, _marked)


def _marked(kind: str, value: str) -> str:
    if kind == marks.CODE:
        return f"`{value.replace('`', 'ˋ')}`"
    if kind == marks.MEMBER and value.isdecimal() and (name := people.name_of(int(value))):
        return f"@{escaped(name)}"
    if kind == marks.STRONG:
        return f"**{escaped(value)}**"
    if kind == marks.MESSAGE:
        return f"https://discord.com/channels/{value}"
    if kind == marks.MOMENT:
        return f"<t:{value}:R>"
    return f"<{'@&' if kind == marks.ROLE else kind}{value}>"


def fitted(text: str, room: int) -> str:
    """Cut to Discord's count, in which an emoji may be two."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * room:
        return text
    return units[: 2 * room - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def length(text: str) -> int:
    """As Discord counts it."""
    return len(text.encode("utf-16-le")) // 2


def pips(value: int, top: int | None) -> str:
    if top is None or not 0 <= value <= top <= _MOST_PIPS:
        return ""
    return "▰" * value + "▱" * (top - value)


def lines(facts: Iterable[Fact]) -> list[str]:
    """Notes and small print go last, whenever they were told."""

    def place(fact: Fact) -> int:
        if isinstance(fact, Line) and fact.style == "aside":
            return 2
        return 1 if isinstance(fact, Note) else 0

    return [said for fact in sorted(facts, key=place) if (said := line(fact))]


def line(fact: Fact) -> str:
    match fact:
        case Line():
            return _line(fact)
        case Note():
            return "\n".join(f"> {markdown(part)}" for part in fact.text.splitlines() if part)
        case Gauge():
            owner = f"{markdown(fact.owner)}: " if fact.owner else ""
            # With a name before it and a reason after, pips would wrap the line on a phone.
            beside = "" if fact.owner and fact.why else pips(fact.value, fact.top)
            return owner + _reading(fact.reading, beside, fact.remark)
        case Readings():
            return markdown(str(fact))
        case ClockFace():
            return _reading(fact.reading, pips(fact.filled, fact.segments), fact.remark)
        case Dice():
            return _dice(fact)
        case Working():
            spelled = "".join(f"~~{text}~~" if out else escaped(text) for text, out in fact.pieces)
            return f"{spelled} = **{fact.total}**" if fact.has_steps else f"**{fact.total}**"


def _line(fact: Line) -> str:
    text = markdown(fact.text)
    if fact.style == "strong":
        text = f"**{text}**"
    if fact.label:
        text = f"**{markdown(fact.label)}:** {text}"
    if fact.style == "aside":
        return "\n".join(f"*{part.strip()}*" for part in text.splitlines() if part.strip())
    return f"⚠️ {text}" if fact.style == "warning" else text


def _reading(reading: str, beside: str, remark: str) -> str:
    drawn = f" {beside}" if beside else ""
    return f"**{markdown(reading)}**{drawn}{markdown(remark)}"


def _dice(dice: Dice) -> str:
    faces = [
        f"**[{face}]**" if place in dice.counting else str(face)
        for place, face in enumerate(dice.faces)
    ]
    if len(faces) > _MOST_DICE:
        faces[_MOST_DICE:] = ["…"]
    shown = " ".join(faces) if dice.counting else f"[{', '.join(faces)}]"
    label = f"**{markdown(dice.label)}**" if dice.label else "🎲"
    return f"{label} {shown}{markdown(dice.tail)}"


def refusal(refused: Refusal) -> str:
    """Its words, and for text that could not be read, a caret under the place."""
    text = markdown(str(refused))
    if not isinstance(refused, Unreadable):
        return text
    # Short enough not to wrap on a phone, where the caret would lose its place.
    before = refused.text[max(refused.position - _EXCERPT, 0) : refused.position]
    after = refused.text[refused.position : refused.position + _EXCERPT // 2]
    excerpt = re.sub(r"\s", " ", before + after).replace("`", "ˋ")
    return f"{text}\n```\n{excerpt}\n{' ' * len(before)}^\n```"
