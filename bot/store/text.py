"""Searching text columns, with the same result on SQLite and PostgreSQL."""

import re

from sqlalchemy import ColumnElement, SQLColumnExpression

# Phones curl quotes as people type.
_QUOTES = dict.fromkeys("'‘’", "'‘’") | dict.fromkeys('"“”', '"“”')


def holds(text: SQLColumnExpression[str], word: str) -> ColumnElement[bool]:
    """Whether the word is in the text, in any case. It is only ever text, never a pattern."""
    forms = [_forms(letter) for letter in word]
    # SQLite's LIKE knows only ASCII's cases. It still spares the slower test most rows.
    loose = [len(each) > 1 and not each.isascii() for each in forms]
    escaped = (re.sub("[%_/]", r"/\g<0>", letter) for letter in word)
    pattern = "".join("_" if wild else each for wild, each in zip(loose, escaped, strict=True))
    like = text.ilike(f"%{pattern}%", escape="/")
    if not any(loose):
        return like
    return like & text.regexp_match("".join(f"[{re.escape(each)}]" for each in forms))


def names(text: SQLColumnExpression[str], name: str) -> ColumnElement[bool]:
    """Whether the text has this name as it is spelled, and not as part of a longer word."""
    whole = rf"(?<!\w){re.escape(name)}(?!\w)"
    return text.contains(name, autoescape=True) & text.regexp_match(whole)


def _forms(letter: str) -> str:
    cases = {letter, letter.lower(), letter.upper()}
    return _QUOTES.get(letter) or "".join(sorted(each for each in cases if len(each) == 1))
