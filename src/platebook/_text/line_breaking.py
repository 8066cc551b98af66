"""Break text into lines, for everything that Platebook draws itself and not through HTML.

Text is `split` into pieces, which the caller gives their styles. The pieces are grouped into
`words`, which stay whole, and those `fill` the lines. The caller says how a line is measured.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from platebook._text.scripts import CJK, has_cjk

ZERO_WIDTH_SPACE = "\u200b"
"""With this an author marks the end of a word in a language that has no spaces."""
CLOSING = tuple("，。、；：？！）》〉】」』”’％")
PUNCTUATION = tuple("—·%,;:?!)]")
_OPENING = tuple("（《〈【「『“‘([")
_SPACES = (" ", ZERO_WIDTH_SPACE)

split = re.compile(rf"\n| +|\u200b+|[{CJK}]|[^ \n\u200b{CJK}]+").findall
"""Cuts text into line ends, runs of spaces, single East Asian characters, and the words between."""


class Piece(Protocol):
    @property
    def text(self) -> str: ...


P = TypeVar("P", bound=Piece)
Measure = Callable[[list[P]], float]


def may_break(word: Sequence[Piece], following: Piece) -> bool:
    """A line may end after a space, or beside an East Asian character if that leaves no
    punctuation on the wrong side of the break. A change of style is no place for one."""
    before, after = word[-1].text, following.text
    if after.startswith(_SPACES + CLOSING) or before.endswith(_OPENING):
        return False
    if before.endswith(_SPACES):
        return True
    return has_cjk(before[-1:] + after[:1]) and not after.startswith((*PUNCTUATION, ".", "…"))


def words(pieces: Iterable[P], rule: Callable[[list[P], P], bool] = may_break) -> list[list[P]]:
    """The groups of pieces between the places where `rule` allows a break."""
    found: list[list[P]] = []
    for piece in pieces:
        if not found or rule(found[-1], piece):
            found.append([])
        found[-1].append(piece)
    return found


def fill(words: Iterable[list[P]], measure: Measure[P], limit: float) -> list[list[P]]:
    """As much on each line as fits. A word that is wider than `limit` sticks out."""
    lines: list[list[P]] = []
    for word in words:
        if not lines or measure(trimmed(lines[-1] + word)) > limit:
            lines.append([])
        lines[-1] += word
    return [trimmed(line) for line in lines]


def balance(
    words: Sequence[list[P]], measure: Measure[P], limit: float, narrower: Iterable[float]
) -> list[list[P]]:
    """As few lines as `fill` gives, evened by trying `narrower` limits until one takes more."""
    lines = fill(words, measure, limit)
    # A long text is not balanced: nobody would notice, and each try measures every word again.
    for tighter in narrower if len(lines) <= 20 else ():
        if len(evened := fill(words, measure, tighter)) > len(lines):
            break
        lines = evened
    return lines


def trimmed(line: list[P]) -> list[P]:
    """The line without its trailing spaces, which take no room."""
    end = len(line)
    while end and not line[end - 1].text.strip(" "):
        end -= 1
    return line[:end]
