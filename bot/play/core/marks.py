"""Play speaks plain text, which the reply escapes. These mark the few parts that are not words.

The marks are control characters, which `clean_note` strips from all that people type.
"""

import re
from collections.abc import Callable
from datetime import datetime

_MARKED = re.compile("\x01(.)([^\x02]*)\x02")
MEMBER, ROLE, CHANNEL, MOMENT, CODE, STRONG = "@", "&", "#", "t", "`", "*"
MESSAGE = "/"
NOUNS = {MESSAGE: "a message", MEMBER: "a member", ROLE: "a role", CHANNEL: "a channel"}


def member(user_id: int | None) -> str:
    return "someone" if user_id is None else f"\x01{MEMBER}{user_id}\x02"


def role(role_id: int) -> str:
    return f"\x01{ROLE}{role_id}\x02"


def channel(channel_id: int) -> str:
    return f"\x01{CHANNEL}{channel_id}\x02"


def message(guild_id: int, channel_id: int, message_id: int) -> str:
    """A link to a message."""
    return f"\x01{MESSAGE}{guild_id}/{channel_id}/{message_id}\x02"


def moment(at: datetime) -> str:
    """A time, which each reader sees as so long ago."""
    return f"\x01{MOMENT}{int(at.timestamp())}\x02"


def code(example: str) -> str:
    """Something to type, such as a command with its options."""
    return f"\x01{CODE}{example}\x02"


def strong(words: str) -> str:
    """Words that stand out in their line."""
    return f"\x01{STRONG}{unmarked(words)}\x02"


def rewrite(text: str, words: Callable[[str], str], marked: Callable[[str, str], str]) -> str:
    """Pass each run of words through `words`, and each mark through `marked(kind, value)`."""
    if "\x01" not in text and "\x02" not in text:
        return words(text)
    pieces = _MARKED.split(text)
    written = [words(pieces[0])]
    for at in range(1, len(pieces), 3):
        written += [marked(pieces[at], pieces[at + 1]), words(pieces[at + 2])]
    return re.sub("[\x01\x02]", "", "".join(written))


def unmarked(text: str) -> str:
    """For places that show no mentions, such as a menu or a file."""
    return rewrite(text, str, lambda kind, value: NOUNS.get(kind, value))
