"""Take characters out of a text, and leave the others where they were."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby

from platebook._figures.svg.text import advance, font_of
from platebook._figures.svg.tree import XML_SPACE, Element, add, font_size, inherited, length
from platebook._text.scripts import JOINING, has_right_to_left
from platebook._text.shaping import runs

# Removing part of such a word would change the shapes of the letters that are left.
_JOINED_WORD = re.compile(f"[{JOINING}]+")


def strings(span: Element) -> Iterator[tuple[Element, Element | None, str]]:
    """Each string in order, with the element that it is in and the child that it follows."""
    if span.text:
        yield span, None, span.text
    for child in span:
        yield from strings(child)
        if child.tail:
            yield span, child, child.tail


def characters(text: Element) -> str:
    return "".join(string for *_, string in strings(text))


def redact(text: Element, indexes: Collection[int]) -> None:
    """A space stands for each, since lists of positions count characters. Its width is adjusted."""
    start = 0
    for owner, previous, string in list(strings(text)):
        gone = [start + index in indexes for index in range(len(string))]
        start += len(string)
        for word in _JOINED_WORD.finditer(string):
            gone[word.start() : word.end()] = [all(gone[word.start() : word.end()])] * len(word[0])
        if any(
            out and not character.isspace() for out, character in zip(gone, string, strict=True)
        ):
            text.set(XML_SPACE, "preserve")
            _redact_string(owner, previous, string, gone)


def _redact_string(owner: Element, previous: Element | None, string: str, gone: list[bool]) -> None:
    def write(part: str | None) -> None:
        if previous is None:
            owner.text = part
        else:
            previous.tail = part

    write(None)
    spacing = length(inherited(owner, "word-spacing"), em=font_size(owner))
    start = 0
    for out, run in groupby(gone):
        end = start + len(list(run))
        if out:
            spaces = " " * (end - start)
            lost = _width(string, owner) - _width(string[:start] + spaces + string[end:], owner)
            # A space has no direction, so without marks it could move to the line's other end.
            mark = "\u200f" * has_right_to_left(string[start:end])
            gap = add(
                owner, "tspan", mark + spaces + mark, word_spacing=spacing + lost / len(spaces)
            )
            owner.insert(0 if previous is None else owner.index(previous) + 1, gap)
            previous = gap
        else:
            write(string[start:end])
        start = end


def _width(string: str, owner: Element) -> float:
    return sum(advance(part, face, owner) for face, part in runs(string, font_of(owner)))
