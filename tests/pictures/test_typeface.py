import pytest

from bot.ui.pictures import typeface
from bot.ui.pictures.typeface import Typeface, drawable


@pytest.mark.parametrize("name", ["Café", "Тревога", "Φρουρά", "Đường hầm", "**@everyone**", "007"])
def test_names_that_the_font_has_are_drawn(name):
    assert drawable(name) == name


@pytest.mark.parametrize("name", ["警報", "Fire 🔥", "a\u202eb", "a\0", "x" + "\u0301" * 20, " "])
def test_names_that_would_come_out_wrong_are_not(name):
    assert drawable(name) == ""


def test_without_shaping_only_names_that_need_none_are_drawn(monkeypatch):
    monkeypatch.setattr(typeface, "_SHAPING", False)
    assert [drawable(name) for name in ("שלום", "إنذار", "Cafe\u0301")] == ["", "", "Café"]


def test_a_name_wraps_between_words():
    block = Typeface().fit("The Watch closes in", (30,), 200, 100)
    assert block.lines == ("The Watch", "closes in")


def test_a_word_shrinks_before_it_is_broken():
    block = Typeface().fit("Counterfeiters", (40, 20, 10), 200, 100)
    assert (block.lines, block.size) == (("Counterfeiters",), 20)


def test_what_cannot_fit_is_cut_short():
    letters = Typeface()
    block = letters.fit("W" * 80, (30, 24), 200, 100)
    assert block.lines[-1].endswith("…")
    assert block.height <= 100
    assert all(letters.width(line, block.size) <= 200 for line in block.lines)
