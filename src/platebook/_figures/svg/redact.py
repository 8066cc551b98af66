"""Take characters out of a text, and leave the others where they were."""

import re
from collections.abc import Collection
from itertools import compress, groupby

from platebook._figures.svg import tree
from platebook._figures.svg.text import advance, font_of
from platebook._figures.svg.tree import Element, TextNode, font_size, inherited, length
from platebook._text.scripts import JOINING, has_right_to_left
from platebook._text.shaping import runs

# Removing part of such a word would change the shapes of the letters that are left.
_JOINED_WORD = re.compile(f"[{JOINING}]+")


def characters(text: Element) -> str:
    return "".join(node.text for node in tree.text_nodes(text))


def redact(text: Element, indexes: Collection[int]) -> None:
    """Replace the characters at `indexes` by spaces of the same total width.

    There is one space for each, because a text's lists of x and y positions count characters.
    """
    start = 0
    for node in list(tree.text_nodes(text)):
        string = node.text
        gone = [start + index in indexes for index in range(len(string))]
        start += len(string)
        for word in _JOINED_WORD.finditer(string):
            gone[word.start() : word.end()] = [all(gone[word.start() : word.end()])] * len(word[0])
        if not all(map(str.isspace, compress(string, gone))):
            text.set(tree.XML_SPACE, "preserve")
            _redact_node(node, gone)


def _redact_node(node: TextNode, gone: list[bool]) -> None:
    owner, string = node.owner, node.text
    node.write(None)
    spacing = length(inherited(owner, "word-spacing"), em=font_size(owner))
    start = 0
    for out, run in groupby(gone):
        end = start + len(list(run))
        if out:
            spaces = " " * (end - start)
            lost = _width(string, owner) - _width(string[:start] + spaces + string[end:], owner)
            # A space has no direction, so without marks it could move to the line's other end.
            mark = "\u200f" * has_right_to_left(string[start:end])
            gap = spacing + lost / len(spaces)
            node.insert(tree.add(owner, "tspan", mark + spaces + mark, word_spacing=gap))
        else:
            node.write(string[start:end])
        start = end


def _width(string: str, owner: Element) -> float:
    return sum(advance(part, face, owner) for face, part in runs(string, font_of(owner)))
