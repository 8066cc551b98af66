"""The rules by which the kit, the map, graphs and SVG labels all break their lines."""

import pytest

from platebook._text.line_breaking import balance, fill, split, words
from platebook._text.scripts import columns
from platebook._text.shaping import Font
from platebook._text.spans import Span


def words_of(text):
    return words(Span(piece, Font(), "black") for piece in split(text))


def text_of(line):
    return "".join(span.text for span in line)


def measure(line):
    return columns(text_of(line))


@pytest.mark.parametrize(
    "text",
    [
        "a |policy, |(PPO)",
        "策|略|（PPO），|“好”。",
        "KL|散|度, |か|な",
        "𠀀|𠀁",
        "ภาษา\u200b|ไทย",
    ],
)
def test_where_a_line_may_break(text):
    assert "|".join(map(text_of, words_of(text.replace("|", "")))) == text


def test_balanced_lines_are_as_few_as_filled_ones_and_more_even():
    found = words_of("one two three four five")
    assert [*map(text_of, fill(found, measure, 18))] == ["one two three four", "five"]
    lines = balance(found, measure, 18, range(17, 0, -1))
    assert [*map(text_of, lines)] == ["one two three", "four five"]
