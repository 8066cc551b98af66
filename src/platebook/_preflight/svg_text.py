"""Where the glyphs of a `<text>` fall, in its own coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from platebook._figures.svg.geometry import lengths
from platebook._figures.svg.text import ANCHOR_SHARES, font_of
from platebook._figures.svg.tree import Element, font_size, inherited, length, lineage, name_of
from platebook._text.geometry import Edges
from platebook._text.shaping import glyph_boxes, runs

_X_HEIGHT = 0.45


@dataclass
class TextSpan:
    """Characters of one element that follow each other. Boxes count from (x, y)."""

    owner: Element
    text: str
    x: float
    y: float
    advance: float
    glyphs: list[Edges]
    spaces: list[Edges]


def text_spans(text: Element) -> list[TextSpan]:
    chunks: list[list[TextSpan]] = []
    x = y = 0.0
    for owner, words, stated in _pieces(text):
        if not chunks or stated.keys() & {"x", "y"}:
            chunks.append([])
        x, y = stated.get("x", x) + stated.get("dx", 0), stated.get("y", y) + stated.get("dy", 0)
        rise = sum(length(span.get("baseline-shift")) for span in lineage(owner))
        chunks[-1].append(span := _shape_text(owner, words, x, y - rise))
        x += span.advance
    for chunk in chunks:
        extent = chunk[-1].x + chunk[-1].advance - chunk[0].x
        shift = ANCHOR_SHARES.get(inherited(chunk[0].owner, "text-anchor"), 0) * extent
        for span in chunk:
            span.x -= shift
    return [span for chunk in chunks for span in chunk]


def is_plainly_set(text: Element) -> bool:
    """Whether it runs along a straight line at its natural width, as `text_spans` assumes."""
    return not inherited(text, "writing-mode").startswith(("tb", "vertical")) and not any(
        name_of(span) == "textPath" or {"textLength", "rotate"} & set(span.keys())
        for span in text.iter()
    )


def _pieces(text: Element) -> Iterator[tuple[Element, str, dict[str, float]]]:
    """The strings of a `<text>`, cut wherever a character has an explicit x, y, dx or dy."""
    strings: list[tuple[Element, str, int]] = []
    stated: dict[int, dict[str, float]] = {}

    def visit(element: Element, start: int) -> int:
        strings.append((element, element.text or "", start))
        end = start + len(element.text or "")
        for child in element:
            end = end if name_of(child) in {"title", "desc"} else visit(child, end)
            strings.append((element, child.tail or "", end))
            end += len(child.tail or "")
        for name in ("x", "y", "dx", "dy"):
            given = lengths(element, name, font_size(element)) if name in element.attrib else []
            for index, value in zip(range(start, end), given, strict=False):
                stated.setdefault(index, {}).setdefault(name, value)  # The innermost wins.
        return end

    visit(text, 0)
    for owner, words, start in strings:
        cuts = [i for i in range(len(words)) if i == 0 or start + i in stated]
        for begin, end in pairwise([*cuts, len(words)]):
            yield owner, words[begin:end], stated.get(start + begin, {})


def _shape_text(owner: Element, words: str, x: float, y: float) -> TextSpan:
    font = font_of(owner)
    size = font.size
    letter, word = (length(inherited(owner, f"{n}-spacing"), em=size) for n in ("letter", "word"))
    glyphs: list[Edges] = []
    gaps: list[Edges] = []
    pen = 0.0
    for face, part in runs(words, font):
        for box, advance in glyph_boxes(part, face):
            left, top, right, bottom = (side * size for side in box)
            start, pen = pen, pen + advance * size + letter
            if box[0] < box[2]:
                glyphs.append((start + left, top, start + right, bottom))
            else:
                pen += word
                gaps.append((start, -_X_HEIGHT * size, pen, 0))
    spaces = [gap for gap in gaps if glyphs and glyphs[0][0] < gap[0] < glyphs[-1][0]]
    return TextSpan(owner, words, x, y, pen, glyphs, spaces)
